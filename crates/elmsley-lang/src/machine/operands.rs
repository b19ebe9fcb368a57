//! Reading a step's operands out of the registers.

use elmsley_core::moves::{MoveKind, Pattern, Rearrangement};

use super::{Block, Cards, Machine};
use crate::program::{CardId, Failure, Function, Halt, PileId, Position, Reg, Selection, Value};

impl Machine {
    #[inline(always)]
    pub(super) fn number(&self, register: Reg, cards: &mut impl Cards) -> Result<i64, Halt> {
        match *self.get(register) {
            Value::Int(number) => Ok(number),
            _ => self.settled(register, cards)?.as_int(),
        }
    }

    #[inline(always)]
    pub(super) fn truth(&self, register: Reg, cards: &mut impl Cards) -> Result<bool, Halt> {
        match *self.get(register) {
            Value::Bool(truth) => Ok(truth),
            _ => self.settled(register, cards)?.as_bool(),
        }
    }

    #[inline(never)]
    fn settled(&self, register: Reg, cards: &mut impl Cards) -> Result<Value, Halt> {
        let value = self.get(register);
        if value.is_deferred() { cards.look(value) } else { Ok(value.clone()) }
    }

    #[inline(always)]
    pub(super) fn pile(&self, register: Reg) -> Result<PileId, Halt> {
        match *self.get(register) {
            Value::Pile(pile) => Ok(pile),
            ref other => Err(other.is_not("a pile")),
        }
    }

    #[inline(always)]
    pub(super) fn size(&self, pile: PileId) -> usize {
        self.piles[pile as usize].len()
    }

    #[inline(always)]
    pub(super) fn card(&self, register: Reg) -> Result<CardId, Halt> {
        match *self.get(register) {
            Value::Card(card) => self.allow_look(&[self.get(register)]).map(|()| card),
            Value::Face(face) => Err(Halt::error_with_hint(
                format!("`{face}` names a face, and this needs a physical card"),
                "find the card in a pile, as in `deck[position(AS, deck)]`",
            )),
            ref other => Err(other.is_not("a card")),
        }
    }

    /// The piles in the registers, with each row spread out.
    pub(super) fn all_piles(&self, registers: &[Reg]) -> Result<Vec<PileId>, Halt> {
        fn spread(value: &Value, piles: &mut Vec<PileId>) -> Result<(), Halt> {
            match value {
                &Value::Pile(pile) => piles.push(pile),
                Value::List(row) => row.iter().try_for_each(|item| spread(item, piles))?,
                other => return Err(other.is_not("a pile")),
            }
            Ok(())
        }
        let mut piles = Vec::new();
        registers.iter().try_for_each(|&register| spread(self.get(register), &mut piles))?;
        Ok(piles)
    }

    /// The value with each pile in it replaced by the list of its cards.
    pub fn read(&self, value: &Value) -> Result<Value, Halt> {
        match value {
            &Value::Pile(pile) => Value::list(self.piles[pile as usize].iter().copied().map(Value::Card)),
            Value::List(items) => {
                let mut read = crate::program::List::default();
                items.iter().try_for_each(|item| read.push(self.read(item)?))?;
                Ok(Value::List(read.into()))
            }
            _ => Ok(value.clone()),
        }
    }

    #[inline(always)]
    pub(super) fn index_in(&self, pile: PileId, position: Position, cards: &mut impl Cards) -> Result<usize, Halt> {
        let number = self.number(position.number, cards)?;
        let index = Function::index(number, position.from_bottom, self.size(pile));
        index.ok_or_else(|| Failure::NoSuchCard { position: number, pile }.into())
    }

    pub(super) fn block_in(
        &self,
        pile: PileId,
        first: Position,
        last: Position,
        cards: &mut impl Cards,
    ) -> Result<Block, Halt> {
        let ends = [self.number(first.number, cards)?, self.number(last.number, cards)?];
        let range = Function::block(ends, [first.from_bottom, last.from_bottom], self.size(pile));
        Ok(Block { pile, range: range.map_err(|position| Failure::NoSuchCard { position, pile })? })
    }

    pub(super) fn select(&mut self, selection: &Selection, cards: &mut impl Cards) -> Result<Block, Halt> {
        let (pile, index) = match *selection {
            Selection::Pile(pile) => return self.pile(pile).map(|pile| Block { pile, range: 0..self.size(pile) }),
            Selection::Block(pile, first, last) => return self.block_in(self.pile(pile)?, first, last, cards),
            Selection::One(pile, position) => (self.pile(pile)?, self.index_in(self.pile(pile)?, position, cards)?),
            Selection::Card(card) => {
                let place = match self.settled(card, cards)? {
                    Value::Face(face) => Some(self.find_face(face, cards)?),
                    _ => self.find(cards.surface(self.card(card)?)?),
                };
                self.charge(self.piles.iter().map(|pile| pile.len()).sum());
                place.ok_or_else(|| Halt::error("this card belongs to the deck that `deck = …` replaced"))?
            }
        };
        Ok(Block { pile, range: index..index + 1 })
    }

    /// The move that an [`Op::Rearrange`](crate::program::Op::Rearrange) stands for just now.
    pub fn rearrangement(
        &self,
        kind: MoveKind,
        operands: [Option<Reg>; 2],
        cards: &mut impl Cards,
    ) -> Result<Rearrangement, Halt> {
        if let (MoveKind::Pattern, Some(letters)) = (kind, operands[0]) {
            return match self.settled(letters, cards)? {
                Value::Text(letters) => Pattern::parse(&letters).map(Rearrangement::Pattern).map_err(Halt::error),
                other => Err(other.is_not("a string such as \"DU\"")),
            };
        }
        let mut number = |index: usize| operands[index].map(|operand| self.number(operand, cards)).transpose();
        let (first, second) = (number(0)?, number(1)?);
        let count = first.unwrap_or(1);
        Ok(match kind {
            MoveKind::Cut => Rearrangement::Cut(count),
            MoveKind::Duck => Rearrangement::Duck(count),
            MoveKind::Faro(style) => Rearrangement::Faro { style, cut: first, at: second.unwrap_or(1) },
            MoveKind::Monge { under_first } => Rearrangement::Monge { under_first },
            MoveKind::Milk => Rearrangement::Milk,
            MoveKind::Pattern => return Err(Halt::error("a pattern needs its letters")),
            MoveKind::Increment => Rearrangement::Increment(count),
            MoveKind::Run => Rearrangement::Run(count),
            MoveKind::CountAndDrop => Rearrangement::CountAndDrop(count),
            MoveKind::ElmsleyCount => Rearrangement::ElmsleyCount,
            MoveKind::JordanCount => Rearrangement::JordanCount,
        })
    }
}
