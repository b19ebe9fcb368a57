//! The moves. Where a number is not known, the cards concerned are taken to lie in any order. Where the performer
//! does not know it either, they are lost first.

use std::collections::VecDeque;
use std::mem::take;

use elmsley_core::moves::{DealFrom, MoveKind};
use elmsley_lang::checked::{Expr, Move, Position, Selection};
use elmsley_lang::play::Concrete;
use elmsley_lang::program::{Function, Reg};

use super::packet::{Packet, Slot};
use super::selection::{Part, Picked, Piles};
use super::thought::Thought;
use super::{Breakage, Halt, Reasoner};

type Moved = Result<(), Halt>;

impl Reasoner<'_> {
    pub(super) fn a_move(&mut self, a_move: &Move) -> Moved {
        match a_move {
            Move::Deal { count, source, targets, from, face_up } => {
                let (source, targets) = (self.piles_to_move([source])?, self.piles_to_move(targets)?);
                self.deal(count.as_ref(), &source, &targets, *from, *face_up)
            }
            Move::Put { cards, target, at, under } => self.put(cards, target, at.as_ref(), *under),
            Move::Gather { sources, target } => {
                let (sources, target) = (self.piles_to_move(sources)?, self.piles_to_move([target])?);
                self.gather(&sources, &target);
                Ok(())
            }
            Move::Turn { cards, order, faces } => self.turn(cards, *order, *faces),
            Move::Swap(both) => self.swap(both),
            Move::Rearrange { kind, operands, pile } => self.rearrange(*kind, operands, pile),
            Move::Shuffle(cards) => self.select(cards).map(|picked| self.reorder(&picked, true, Packet::blurred)),
            Move::Riffle { other, pile } => {
                let (other, pile) = (self.piles_to_move(other)?, self.piles_to_move([pile])?);
                if !other.all.is_empty() {
                    self.gather(&other, &pile);
                }
                self.reorder(
                    &Picked { piles: pile.all, part: Part::SomeBlock, is_hidden: true },
                    true,
                    Packet::blurred,
                );
                Ok(())
            }
        }
    }

    fn cards(&mut self, pile: usize) -> &mut Packet {
        &mut self.now.piles[pile].cards
    }

    fn change(&mut self, pile: usize, change: impl FnOnce(Packet) -> Packet) {
        *self.cards(pile) = change(take(self.cards(pile)));
    }

    /// The performer does not see how cards pass between these piles, nor how many.
    fn pass_unseen(&mut self, piles: &[&[usize]]) {
        let piles = piles.concat();
        self.touched.1 = true;
        self.now.lose_piles(&piles);
        if piles.iter().any(|&pile| pile != piles[0]) {
            self.now.hide_sizes(&piles);
        }
    }

    /// Each of these piles may have lost any cards, and gained any like this one.
    fn loosen(&mut self, piles: &[usize], gained: Slot) {
        piles.iter().for_each(|&pile| self.change(pile, |cards| Packet::loose(cards.any().or(gained))));
    }

    /// Changes the order of the cards that are picked: by `exactly`, if their slots are known.
    fn reorder(&mut self, picked: &Picked, is_hidden: bool, exactly: impl FnOnce(Packet) -> Packet) {
        self.touched.1 |= is_hidden;
        match &picked.part {
            Part::SomeCard(_) => {}
            Part::Slots(block) => {
                let pile = picked.piles[0];
                if is_hidden && (block.len() > 1 || self.cards(pile).gap == Some(block.start)) {
                    let places = self.cards(pile).slots[block.clone()].iter().fold(0, |all, slot| all | slot.from);
                    self.now.lose(places);
                }
                self.change(pile, |cards| {
                    let (above, block, below) = parts(cards, block);
                    above.on(exactly(block)).on(below)
                });
            }
            Part::SomeBlock => {
                if is_hidden {
                    self.now.lose_piles(&picked.piles);
                }
                picked.piles.iter().for_each(|&pile| self.change(pile, Packet::blurred));
            }
        }
    }

    fn turn(&mut self, selection: &Selection, order: bool, faces: bool) -> Moved {
        let picked = self.select(selection)?;
        // Of a card that is turned in the open, the face is seen either before or after.
        let is_open = picked.piles.iter().all(|&pile| !self.now.piles[pile].is_secret) && !picked.is_hidden;
        let is_seen = is_open && (!self.context.is_spectator || Breakage::SeesTheSpectatorTurnACard.is_on());
        match &picked.part {
            _ if !faces => {}
            Part::Slots(block) => {
                for slot in &mut self.cards(picked.piles[0]).slots[block.clone()] {
                    *slot = Slot { is_unread: slot.is_unread && !is_seen, ..slot.flipped() };
                }
            }
            part => {
                let places =
                    if let Part::SomeCard(places) = *part { places } else { self.now.any_in(&picked.piles).from };
                self.now.slots_at(places).for_each(|slot| *slot = slot.or(slot.flipped()));
            }
        }
        if let (Selection::Card(card), true) = (selection, faces && is_seen) {
            self.learn_what_it_names(card);
        }
        if order {
            self.reorder(&picked, picked.is_hidden, Packet::reversed);
        }
        Ok(())
    }

    fn rearrange(&mut self, kind: MoveKind, operands: &[Option<Expr>; 2], pile: &Expr) -> Moved {
        let piles = self.piles_to_move([pile])?;
        let cuts = self.size_of_one(&piles).filter(|_| kind == MoveKind::Cut);
        let (first, count) = (-(cuts.unwrap_or(0) as i64), cuts.map(|size| 2 * size + 1));
        let numbers = operands.iter().flatten().map(|operand| self.number_among(operand, first, count));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        let is_hidden = piles.is_hidden || self.is_any_size_hidden(&piles) || numbers.iter().any(Thought::is_hidden);
        let values = numbers.iter().map(|number| number.as_fixed().cloned()).collect::<Option<Vec<_>>>();
        let (Some(size), Some(registers)) = (self.size_of_one(&piles), values) else {
            self.reorder(&Picked { piles: piles.all, part: Part::SomeBlock, is_hidden }, is_hidden, Packet::blurred);
            return Ok(());
        };
        let mut places = 0..;
        let operands = operands.each_ref().map(|operand| operand.as_ref().and_then(|_| places.next().map(Reg)));
        self.machine.registers = registers;
        let rearrangement = self.machine.rearrangement(kind, operands, &mut Concrete::default());
        let rearrangement = rearrangement.ok().filter(|it| it.check(size as u64).is_ok()).ok_or(Halt::Fails)?;
        self.reorder(&Picked { piles: piles.all, part: Part::Slots(0..size), is_hidden }, is_hidden, |cards| {
            let mut slots = VecDeque::from(cards.slots);
            rearrangement.apply(&mut slots).ok();
            Packet::of(slots.into())
        });
        Ok(())
    }

    fn take_out(&mut self, picked: &Picked) -> Result<Packet, Halt> {
        let any = self.now.any_in(&picked.piles);
        let (pile, block) = match (&picked.part, &picked.piles[..]) {
            (Part::Slots(block), &[pile]) => (pile, block.clone()),
            (Part::SomeCard(_), &[pile]) if self.cards(pile).size().is_some_and(|size| size > 0) => {
                self.change(pile, Packet::blurred);
                (pile, 0..1)
            }
            (part, piles) => {
                self.loosen(piles, Slot::default());
                return Ok(if let Part::SomeCard(_) = part { Packet::of(vec![any]) } else { Packet::loose(any) });
            }
        };
        let (above, taken, below) = parts(take(self.cards(pile)), &block);
        *self.cards(pile) = above.on(below);
        Ok(taken)
    }

    fn put(&mut self, selection: &Selection, target: &Expr, at: Option<&Position>, under: bool) -> Moved {
        let (target, number) = (self.piles_to_move([target])?, at.map(|at| self.expression(&at.number)).transpose()?);
        let picked = self.select(selection)?;
        let is_count_plain = match &picked.part {
            Part::Slots(block) => self.cards(picked.piles[0]).gap.is_none_or(|gap| !block.contains(&gap)),
            part => matches!(part, Part::SomeCard(_)),
        };
        if target.is_hidden || number.as_ref().is_some_and(Thought::is_hidden) || picked.is_hidden && !is_count_plain {
            self.pass_unseen(&[&picked.piles, &target.all]);
        } else if picked.is_hidden {
            self.pass_unseen(&[&picked.piles]);
        }
        let Some([pile]) = target.in_order() else {
            let taken = self.take_out(&picked)?;
            self.loosen(&target.all, taken.any());
            return Ok(());
        };
        if matches!(picked.part, Part::SomeBlock) && picked.piles == [pile] {
            self.change(pile, Packet::blurred);
            return Ok(());
        }
        let taken = self.take_out(&picked)?;
        let others = take(self.cards(pile));
        *self.cards(pile) = match (at, number.and_then(|number| number.as_number()), taken.size(), others.size()) {
            (None, ..) if under => others.on(taken),
            (None, ..) => taken.on(others),
            (Some(at), Some(number), Some(count), Some(size)) => {
                let index = Function::landing(number, at.from_bottom, count, size, 0).map_err(|_| Halt::Fails)?;
                let (above, below) = others.split(index);
                above.on(taken).on(below)
            }
            _ => taken.on(others).blurred(),
        };
        Ok(())
    }

    fn swap(&mut self, both: &[Selection; 2]) -> Moved {
        let [one, other] = [self.select(&both[0])?, self.select(&both[1])?];
        let piles = [&one.piles[..], &other.piles].concat();
        let are_sizes_plain = piles.iter().all(|&pile| self.now.piles[pile].cards.gap.is_none());
        if one.is_hidden || other.is_hidden {
            self.pass_unseen(&[&piles]);
        }
        let any = self.now.any_in(&piles);
        let is_one_card = |cards: &Selection| matches!(cards, Selection::One(..) | Selection::Card(_));
        match (one.part, other.part) {
            (Part::Slots(ours), Part::Slots(theirs)) if are_sizes_plain && ours.len() == theirs.len() => {
                for (ours, theirs) in ours.zip(theirs) {
                    let moved = self.cards(piles[0]).slots[ours];
                    let returned = std::mem::replace(&mut self.cards(piles[1]).slots[theirs], moved);
                    self.cards(piles[0]).slots[ours] = returned;
                }
            }
            _ if both.iter().all(is_one_card) || piles.iter().all(|&pile| pile == piles[0]) => {
                piles.iter().for_each(|&pile| self.cards(pile).slots.fill(any));
            }
            _ => self.loosen(&piles, any),
        }
        Ok(())
    }

    fn gather(&mut self, sources: &Piles, target: &Piles) {
        if sources.is_hidden || target.is_hidden || self.is_any_size_hidden(sources) {
            self.pass_unseen(&[&sources.all, &target.all]);
        }
        let (Some([pile]), true) = (target.in_order(), sources.is_exact) else {
            self.loosen(&target.all, self.now.any_in(&sources.all));
            return self.loosen(&sources.all, Slot::default());
        };
        let gathered = sources.all.iter().fold(Packet::default(), |upper, &source| upper.on(take(self.cards(source))));
        self.change(pile, |lower| gathered.on(lower));
    }

    fn deal(
        &mut self,
        count: Option<&Expr>,
        source: &Piles,
        targets: &Piles,
        from: DealFrom,
        up: Option<bool>,
    ) -> Moved {
        let size = self.size_of_one(source);
        let written = count.map(|count| self.number_among(count, 0, size.map(|size| size + 1))).transpose()?;
        let number = written.as_ref().map_or(size.map(|size| size as i64), Thought::as_number);
        let is_source_hidden = source.is_hidden || self.is_any_size_hidden(source);
        if targets.is_hidden || written.as_ref().is_some_and(Thought::is_hidden) || is_source_hidden && number.is_none()
        {
            self.pass_unseen(&[&source.all, &targets.all]);
        } else if is_source_hidden {
            self.pass_unseen(&[&source.all]);
        }
        let number = number.filter(|&number| number <= self.caps.longest_pile as i64);
        let (Some([pile]), Some(number)) = (source.in_order(), number) else {
            let dealt = self.now.any_in(&source.all).laid(up);
            match source.in_order() {
                Some([pile]) if count.is_none() => *self.cards(pile) = Packet::default(),
                _ => self.loosen(&source.all, Slot::default()),
            }
            for &target in &targets.all {
                self.change(target, |lower| Packet::loose(dealt).on(lower));
            }
            return Ok(());
        };
        for turn in 0..usize::try_from(number).map_err(|_| Halt::Fails)? {
            self.spend(1)?;
            let dealt = dealt_from(self.cards(pile), from).ok_or(Halt::Fails)?.laid(up);
            match targets.all.get(turn % targets.all.len().max(1)) {
                Some(&target) if targets.is_exact => self.change(target, |lower| Packet::of(vec![dealt]).on(lower)),
                _ => targets.all.iter().for_each(|&target| self.change(target, |lower| Packet::loose(dealt).on(lower))),
            }
        }
        Ok(())
    }
}

/// What lies above a block, the block, and what lies below it.
fn parts(cards: Packet, block: &std::ops::Range<usize>) -> (Packet, Packet, Packet) {
    let (above, rest) = cards.split(block.start);
    let (block, below) = rest.split(block.len());
    (above, block, below)
}

fn dealt_from(cards: &mut Packet, from: DealFrom) -> Option<Slot> {
    if from == DealFrom::Second && cards.gap.is_some() {
        *cards = take(cards).blurred();
    }
    cards.expose(1, from == DealFrom::Bottom);
    let last = cards.slots.len().checked_sub(1)?;
    let index = match from {
        DealFrom::Second if cards.gap.is_none() => last.min(1),
        DealFrom::Top | DealFrom::Second => 0,
        DealFrom::Bottom => last,
    };
    cards.gap = cards.gap.map(|gap| gap - usize::from(index < gap));
    Some(cards.slots.remove(index))
}
