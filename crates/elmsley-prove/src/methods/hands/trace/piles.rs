//! Reading piles and moving their cards. The machine does every move, one step at a time.

use elmsley_core::source::Span;
use elmsley_lang::checked::{self, Expr, Move, VariableId};
use elmsley_lang::machine::{Block, Event, Machine};
use elmsley_lang::program::{CardId, Deal, Function, Op, Position, Program, Reg, Selection, Value};

use super::symbol::{Entry, Symbol};
use super::{Mishap, Traced, Tracer};
use crate::methods::hands::effort::{Cannot, Tried, require};

/// A machine, and a program that is only ever the step in hand.
pub(super) struct Mover {
    machine: Machine,
    program: Program,
}

impl Mover {
    pub fn new(program: &Program) -> Mover {
        Mover { machine: Machine::new(program), program: program.clone() }
    }
}

impl Tracer<'_, '_> {
    /// A value that a move or a position needs. If it is a number that depends on the cards, the trace forks.
    fn plain(&mut self, expression: &Expr) -> Traced<Value> {
        match self.expression(expression)? {
            Symbol::Known(value) => Ok(value),
            Symbol::Card(card) => Ok(Value::Card(card)),
            Symbol::Term(term) => {
                let (least, greatest) = self.terms.range(term)?;
                for number in least..greatest {
                    let is_it = self.terms.number(number).and_then(|number| self.terms.same(term, number))?;
                    if self.steer(is_it)? {
                        return Ok(Value::Int(number));
                    }
                }
                Ok(Value::Int(greatest))
            }
            Symbol::List(..) => Err(Cannot.into()),
        }
    }

    fn plain_number(&mut self, expression: &Expr) -> Traced<i64> {
        self.plain(expression)?.as_int().map_err(|halt| self.halt(halt))
    }

    pub(super) fn pile(&mut self, pile: &Expr) -> Traced<usize> {
        if let Value::Pile(pile) = self.plain(pile)? { Ok(pile as usize) } else { Err(Cannot.into()) }
    }

    fn held(&mut self, pile: usize, index: usize) -> Symbol {
        let card: CardId = self.world.piles[pile][index];
        self.world.cards.0[card as usize].is_held = true;
        Symbol::Card(card)
    }

    fn held_block(&mut self, pile: usize, indexes: std::ops::Range<usize>) -> Tried<Symbol> {
        let cards = indexes.map(|index| Entry::sure(self.held(pile, index))).collect();
        self.list(cards)
    }

    pub(super) fn read(&mut self, piles: &Symbol) -> Tried<Symbol> {
        match *piles {
            Symbol::Known(Value::Pile(pile)) => {
                self.held_block(pile as usize, 0..self.world.piles[pile as usize].len())
            }
            Symbol::Known(Value::List(_)) | Symbol::List(..) => {
                let entries = self.entries(piles)?;
                let read = entries.iter().map(|entry| Ok(Entry { item: self.read(&entry.item)?, ..*entry }));
                read.collect::<Tried<_>>().and_then(|entries| self.list(entries))
            }
            _ => Ok(piles.clone()),
        }
    }

    pub(super) fn card_at(&mut self, pile: &Expr, at: &checked::Position) -> Traced<Symbol> {
        let (pile, position) = (self.pile(pile)?, self.plain_number(&at.number)?);
        let index = Function::index(position, at.from_bottom, self.world.piles[pile].len());
        let index = index.ok_or_else(|| self.end(Mishap::Fails))?;
        Ok(self.held(pile, index))
    }

    pub(super) fn cards_at(&mut self, pile: &Expr, ends: [&checked::Position; 2]) -> Traced<Symbol> {
        let pile = self.pile(pile)?;
        let positions = [self.plain_number(&ends[0].number)?, self.plain_number(&ends[1].number)?];
        let block = Function::block(positions, ends.map(|end| end.from_bottom), self.world.piles[pile].len());
        let block = block.map_err(|_| self.end(Mishap::Fails))?;
        Ok(self.held_block(pile, block)?)
    }

    /// Does a step whose registers hold these values.
    fn step(&mut self, op: Op, registers: Vec<Value>) -> Traced<Option<Event>> {
        require(self.conditions.is_empty())?;
        self.terms.effort.spend(2 + self.world.piles.len() / 16)?;
        let Mover { machine, program } = &mut self.mover;
        (program.ops, machine.registers, machine.pc) = (vec![op], registers, 0);
        std::mem::swap(&mut machine.piles, &mut self.world.piles);
        let result = loop {
            match machine.run_one(program, &mut self.world.cards) {
                Ok(Some(Event::Poll)) => {}
                result => break result,
            }
        };
        std::mem::swap(&mut machine.piles, &mut self.world.piles);
        result.map_err(|halt| self.halt(halt))
    }

    fn operand(&mut self, expression: &Expr, registers: &mut Vec<Value>) -> Traced<Reg> {
        registers.push(self.plain(expression)?);
        Ok(Reg(registers.len() as u32 - 1))
    }

    fn optional(&mut self, expression: Option<&Expr>, registers: &mut Vec<Value>) -> Traced<Option<Reg>> {
        expression.map(|expression| self.operand(expression, registers)).transpose()
    }

    fn operands(&mut self, expressions: &[Expr], registers: &mut Vec<Value>) -> Traced<Vec<Reg>> {
        expressions.iter().map(|expression| self.operand(expression, registers)).collect()
    }

    fn at(&mut self, position: &checked::Position, registers: &mut Vec<Value>) -> Traced<Position> {
        Ok(Position { number: self.operand(&position.number, registers)?, from_bottom: position.from_bottom })
    }

    fn selection(&mut self, cards: &checked::Selection, registers: &mut Vec<Value>) -> Traced<Box<Selection>> {
        Ok(Box::new(match cards {
            checked::Selection::Pile(pile) => Selection::Pile(self.operand(pile, registers)?),
            checked::Selection::Card(card) => Selection::Card(self.operand(card, registers)?),
            checked::Selection::One(pile, at) => {
                Selection::One(self.operand(pile, registers)?, self.at(at, registers)?)
            }
            checked::Selection::Block(pile, first, last) => {
                Selection::Block(self.operand(pile, registers)?, self.at(first, registers)?, self.at(last, registers)?)
            }
        }))
    }

    pub(super) fn built_in_move(&mut self, a_move: &Move, span: Span) -> Traced<()> {
        let mut values = Vec::new();
        let registers = &mut values;
        let op = match a_move {
            Move::Deal { count, source, targets, from, face_up } => Op::Deal(Box::new(Deal {
                count: self.optional(count.as_ref(), registers)?,
                source: self.operand(source, registers)?,
                targets: self.operands(targets, registers)?,
                from: *from,
                face_up: *face_up,
            })),
            Move::Put { cards, target, at, under } => Op::Put {
                cards: self.selection(cards, registers)?,
                target: self.operand(target, registers)?,
                at: at.as_ref().map(|at| self.at(at, registers)).transpose()?,
                under: *under,
            },
            Move::Gather { sources, target } => Op::Gather {
                sources: self.operands(sources, registers)?.into(),
                target: self.operand(target, registers)?,
            },
            Move::Turn { cards, order, faces } => {
                Op::Turn { cards: self.selection(cards, registers)?, order: *order, faces: *faces }
            }
            Move::Rearrange { kind, operands: [first, second], pile } => Op::Rearrange {
                kind: *kind,
                operands: [self.optional(first.as_ref(), registers)?, self.optional(second.as_ref(), registers)?],
                pile: self.operand(pile, registers)?,
            },
            Move::Swap(sides) => {
                Op::Swap([*self.selection(&sides[0], registers)?, *self.selection(&sides[1], registers)?].into())
            }
            Move::Shuffle(cards) => Op::Shuffle { cards: self.selection(cards, registers)? },
            Move::Riffle { other, pile } => {
                Op::Riffle { other: self.optional(other.as_ref(), registers)?, pile: self.operand(pile, registers)? }
            }
        };
        let mixed = match self.step(op, values)? {
            Some(Event::Shuffle(Block { pile, range })) => {
                self.shuffle(pile as usize, range.clone()).map(|()| range.len())?
            }
            Some(Event::Riffle { pile, other }) => self.riffle(pile as usize, other.map(|other| other as usize))?,
            _ => return Ok(()),
        };
        self.note_extent(span, mixed as u64);
        Ok(())
    }

    pub(super) fn declare(&mut self, variable: VariableId, count: Option<&Expr>) -> Traced<()> {
        let mut registers = vec![Value::Int(0)];
        let count = self.optional(count, &mut registers)?;
        self.step(Op::Declare { to: Reg(0), count }, registers)?;
        self.world.variables[variable.index()] = Some(Symbol::Known(self.mover.machine.get(Reg(0)).clone()));
        Ok(())
    }

    pub(super) fn release(&mut self, variable: VariableId) -> Traced<()> {
        let Some(Symbol::Known(piles)) = self.world.variables[variable.index()].take() else {
            return Err(Cannot.into());
        };
        self.step(Op::Release { piles: Reg(0) }, vec![piles]).map(drop)
    }

    pub(super) fn create(&mut self, pile: &Expr, faces: &Expr, numbered: bool) -> Traced<()> {
        let mut registers = Vec::new();
        let (pile, faces) = (self.operand(pile, &mut registers)?, self.operand(faces, &mut registers)?);
        // A physical card is no face to make a card from, and once it is a term the difference is lost.
        require(!self.world.has_read_a_face)?;
        let Some(Event::Create { pile, cards }) = self.step(Op::Create { pile, faces, numbered }, registers)? else {
            return Err(Cannot.into());
        };
        Ok(self.fill(pile as usize, &cards)?)
    }
}
