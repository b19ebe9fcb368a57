//! What each step does.

use super::{Among, Block, Cards, Choices, Event, Machine, NewCards};
use crate::program::{Failure, Function, Halt, Op, Options, Program, Reg, Value};

impl Machine {
    /// Runs until the engine is needed.
    pub fn run(&mut self, program: &Program, cards: &mut impl Cards) -> Result<Event, Halt> {
        loop {
            self.run_fast(program, cards);
            if let Some(event) = self.run_one(program, cards)? {
                return Ok(event);
            }
        }
    }

    /// Does one step, for an engine that does some kinds of step by itself.
    #[inline(always)]
    pub fn run_one(&mut self, program: &Program, cards: &mut impl Cards) -> Result<Option<Event>, Halt> {
        if self.fuel < 0 {
            self.fuel = self.caps.work_between_polls as isize;
            return Ok(Some(Event::Poll));
        }
        self.step(program, cards)
    }

    fn set(&mut self, register: Reg, value: Value) {
        self.registers[register.index()] = value;
    }

    /// The step to go to, if this one jumps.
    fn destination(&mut self, op: &Op, cards: &mut impl Cards) -> Result<Option<u32>, Halt> {
        Ok(match *op {
            Op::JumpIf { condition, is, target } => (self.truth(condition, cards)? == is).then_some(target),
            Op::NextNumber { to, next, last, body } => {
                let number = self.number(next, cards)?;
                if number > self.number(last, cards)? {
                    return Ok(None);
                }
                let following = number.checked_add(1).ok_or_else(|| Halt::error("this range overflows"))?;
                self.set(next, Value::Int(following));
                self.set(to, Value::Int(number));
                Some(body)
            }
            Op::NextItem { to, list, done, body } => {
                let count = self.get(done).as_int()?;
                let item = match self.get(list) {
                    &Value::Pile(pile) => self.piles[pile as usize].get(count as usize).copied().map(Value::Card),
                    list => list.as_list()?.get(count as usize).cloned(),
                };
                item.map(|item| {
                    self.set(to, item);
                    self.set(done, Value::Int(count + 1));
                    body
                })
            }
            _ => op.target().map(|target| target as u32),
        })
    }

    #[inline(always)]
    fn step(&mut self, program: &Program, cards: &mut impl Cards) -> Result<Option<Event>, Halt> {
        let op = &program.ops[self.pc];
        match *op {
            Op::Copy { to, from } => match self.get(from) {
                Value::List(items) if items.is_empty() => self.refill(to, |_, _| Ok(()))?,
                value => self.set(to, value.clone()),
            },
            Op::Binary { function: Function::Add, to, left, right } if to == left && self.are_lists(left, right) => {
                self.extend(to, right)?;
            }
            Op::Binary { function, to, left, right } => self.apply(function, to, &[left, right], cards)?,
            Op::Tally { fold, tally, item } => match (self.get(tally), self.get(item)) {
                (Value::List(_), item) | (_, item @ Value::Deferred(..)) => {
                    let item = item.clone();
                    cards.tally(fold, &mut self.registers[tally.index()], Some(&item))?;
                }
                (total, item) => self.set(tally, fold.add(total, item)?),
            },
            Op::Total { fold, to, tally } => {
                cards.tally(fold, &mut self.registers[tally.index()], None)?;
                self.set(to, self.get(tally).clone());
            }
            Op::PileSize { to, pile } => self.set(to, Value::Int(self.size(self.pile(pile)?) as i64)),
            Op::CardAt { to, pile, position } => {
                let pile = self.pile(pile)?;
                let index = self.index_in(pile, position, cards)?;
                self.set(to, Value::Card(self.piles[pile as usize][index]));
            }
            Op::IsUp { to, card } => self.set(to, Value::Bool(cards.is_up(self.card(card)?)?)),
            Op::Jump { .. } | Op::JumpIf { .. } | Op::NextNumber { .. } | Op::NextItem { .. } => {
                if let Some(target) = self.destination(op, cards)? {
                    self.charge(self.pc.saturating_sub(target as usize) + 1);
                    self.pc = target as usize;
                    return Ok(None);
                }
            }
            Op::Apply { function: Function::ListOf, to, ref arguments } => {
                self.refill(to, |this, list| arguments.iter().try_for_each(|&item| list.push(this.get(item).clone())))?;
            }
            Op::Apply { function, to, ref arguments } => self.apply(function, to, arguments, cards)?,
            Op::Append { list, item } => {
                let item = self.get(item).clone();
                self.list_to_change(list)?.push(item)?;
            }
            Op::Store { list, value, ref path } => self.store(list, path, value, cards)?,
            Op::Read { to, from } => match *self.get(from) {
                Value::Pile(pile) => self.read_block(to, Block { pile, range: 0..self.size(pile) })?,
                _ => self.set_bulky(to, self.read(self.get(from))?),
            },
            Op::CardsAt { to, pile, first, last } => {
                let block = self.block_in(self.pile(pile)?, first, last, cards)?;
                self.read_block(to, block)?;
            }
            Op::Declare { to, count } => {
                let declared = self.declare(count, cards)?;
                self.set_bulky(to, declared);
            }
            Op::Release { piles } => self.release(piles)?,
            Op::BeginInverse { ref uses } => self.begin_inverse(uses, cards)?,
            Op::Assume { condition } if !self.truth(condition, cards)? => return Err(Halt::Dropped),
            Op::Assume { .. } => {}
            Op::Create { .. }
            | Op::Shuffle { .. }
            | Op::Riffle { .. }
            | Op::Choose { .. }
            | Op::Again { .. }
            | Op::Report { .. }
            | Op::Probe { .. }
            | Op::Observe { .. } => return self.event(op, cards).map(Some),
            Op::End if !self.met_claim && !program.claims.is_empty() => return Err(Failure::NoClaimMet.into()),
            Op::End => return Ok(Some(Event::End)),
            _ => {
                self.visible_step(op, cards)?;
                self.advance();
                return Ok((self.narrates && self.inverses.is_empty()).then_some(Event::Did(self.pc - 1)));
            }
        }
        self.advance();
        Ok(None)
    }

    /// The steps that an audience would see or hear.
    fn visible_step(&mut self, op: &Op, cards: &mut impl Cards) -> Result<(), Halt> {
        match *op {
            Op::Deal(ref deal) => self.deal(deal, cards),
            Op::Put { cards: ref selection, target, at, under } => self.put(selection, target, at, under, cards),
            Op::Swap(ref sides) => self.swap(sides, cards),
            Op::Gather { target, ref sources } => self.gather(sources, target),
            Op::Turn { cards: ref selection, order, faces } => self.turn(selection, order, faces, cards),
            Op::Rearrange { kind, pile, operands } => self.rearrange(kind, pile, operands, cards),
            Op::EndInverse => self.end_inverse(cards),
            Op::Claim { condition, claim } => {
                if !self.truth(condition, cards)? {
                    return Err(Failure::Claim(claim).into());
                }
                self.met_claim = true;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn event(&mut self, op: &Op, cards: &mut impl Cards) -> Result<Event, Halt> {
        Ok(match *op {
            Op::Create { pile, faces, numbered } => {
                Event::Create { pile: self.pile(pile)?, cards: self.new_cards(faces, numbered, cards)? }
            }
            Op::Shuffle { cards: ref selection } => Event::Shuffle(self.select(selection, cards)?),
            Op::Riffle { pile, other } => {
                let (pile, other) = (self.pile(pile)?, other.map(|other| self.pile(other)).transpose()?);
                if other == Some(pile) {
                    let hint = "a plain `riffle` cuts the pile and riffles its halves together";
                    return Err(Halt::error_with_hint("a pile cannot be riffled into itself", hint));
                }
                Event::Riffle { pile, other }
            }
            Op::Choose { to, options, .. } => Event::Choose(self.choices(to, options, cards)?),
            Op::Again { exit } => Event::Again { exit: exit as usize },
            Op::Report { value, report } => Event::Report { report, value: cards.reveal(self.get(value))? },
            Op::Probe { resume } => Event::Probe { resume: resume as usize },
            _ => Event::Observe,
        })
    }

    fn set_bulky(&mut self, register: Reg, value: Value) {
        self.charge(value.weight());
        self.set(register, value);
    }

    #[inline(never)]
    fn apply(&mut self, function: Function, to: Reg, arguments: &[Reg], cards: &mut impl Cards) -> Result<(), Halt> {
        let mut work = 0;
        let mut apply = |values: &[&Value]| {
            if !function.keeps_cards() {
                work = values.iter().map(|value| value.weight()).sum();
            }
            if !function.looks_at(values) {
                return function.apply(values);
            }
            self.allow_look(values)?;
            cards.apply(function, values)
        };
        let result = match *arguments {
            [only] => apply(&[self.get(only)]),
            [left, right] => apply(&[self.get(left), self.get(right)]),
            [first, second, third] => apply(&[self.get(first), self.get(second), self.get(third)]),
            _ => apply(&arguments.iter().map(|&argument| self.get(argument)).collect::<Vec<_>>()),
        }?;
        self.charge(work);
        self.set_bulky(to, result);
        Ok(())
    }

    fn new_cards(&self, faces: Reg, numbered: bool, cards: &mut impl Cards) -> Result<NewCards, Halt> {
        if numbered {
            return Ok(NewCards::Numbered(Function::card_count(self.number(faces, cards)?)?));
        }
        let mut face = |item: &Value| match item {
            Value::Deferred(..) => cards.look(item)?.as_face(),
            Value::Card(_) => Err(Halt::error_with_hint(
                "these cards are already in a pile, and no move copies a card",
                "declare an empty pile and move them there with `put`",
            )),
            _ => item.as_face(),
        };
        let items = self.get(faces).as_list()?;
        let mut faces = Vec::with_capacity(items.len());
        items.iter().try_for_each(|item| face(item).map(|face| faces.push(face)))?;
        Ok(NewCards::Listed(faces))
    }

    fn choices(&self, to: Reg, options: Options, cards: &mut impl Cards) -> Result<Choices, Halt> {
        let (among, count) = match options {
            Options::Between(first, last) => {
                let (first, last) = (self.number(first, cards)?, self.number(last, cards)?);
                let count = if last < first { Some(0) } else { last.abs_diff(first).checked_add(1) };
                (Among::NumbersFrom(first), count.ok_or_else(|| Halt::error("this range overflows"))?)
            }
            Options::Items(items) => (Among::List(items), self.get(items).as_list()?.len() as u64),
            Options::Cards(pile) => self.pile(pile).map(|pile| (Among::Pile(pile), self.size(pile) as u64))?,
        };
        if count == 0 { Err(Failure::NothingToChoose.into()) } else { Ok(Choices { count, to, among }) }
    }
}
