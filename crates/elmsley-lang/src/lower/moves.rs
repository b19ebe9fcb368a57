//! The built-in moves.

use super::Lowerer;
use crate::checked::{self, Move};
use crate::program::{Deal, Op, Selection};

impl Lowerer<'_> {
    pub(super) fn built_in_move(&mut self, a_move: &Move) {
        let op = match a_move {
            Move::Deal { count, source, targets, from, face_up } => {
                let count = count.as_ref().map(|count| self.expression(count));
                let (source, targets) = (self.expression(source), self.expressions(targets));
                Op::Deal(Box::new(Deal { count, from: *from, face_up: *face_up, source, targets }))
            }
            Move::Put { cards, target, at, under } => {
                let (cards, target) = (self.selection(cards), self.expression(target));
                Op::Put { cards, target, at: at.as_ref().map(|at| self.position(at)), under: *under }
            }
            Move::Gather { sources, target } => {
                Op::Gather { sources: self.expressions(sources).into(), target: self.expression(target) }
            }
            Move::Turn { cards, order, faces } => {
                Op::Turn { cards: self.selection(cards), order: *order, faces: *faces }
            }
            Move::Rearrange { kind, operands, pile } => {
                let operands = operands.each_ref().map(|operand| operand.as_ref().map(|one| self.expression(one)));
                Op::Rearrange { kind: *kind, pile: self.expression(pile), operands }
            }
            Move::Swap(sides) => Op::Swap(sides.each_ref().map(|side| *self.selection(side)).into()),
            Move::Shuffle(cards) => Op::Shuffle { cards: self.selection(cards) },
            Move::Riffle { other, pile } => {
                Op::Riffle { other: other.as_ref().map(|other| self.expression(other)), pile: self.expression(pile) }
            }
        };
        self.emit(op);
    }

    fn selection(&mut self, cards: &checked::Selection) -> Box<Selection> {
        Box::new(match cards {
            checked::Selection::Pile(pile) => Selection::Pile(self.expression(pile)),
            checked::Selection::Card(card) => Selection::Card(self.expression(card)),
            checked::Selection::One(pile, position) => {
                let (pile, position) = (self.expression(pile), self.position(position));
                self.note_position_in(pile, position);
                Selection::One(pile, position)
            }
            checked::Selection::Block(pile, first, last) => {
                Selection::Block(self.expression(pile), self.position(first), self.position(last))
            }
        })
    }
}
