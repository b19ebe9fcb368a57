//! The piles and the cards that a move acts on.

use std::ops::Range;

use elmsley_lang::checked::{Expr, ExprKind, Position, Selection, Type};
use elmsley_lang::program::{Function, Value};

use super::packet::Packet;
use super::thought::{Set, Thought, Vague, only};
use super::{Cannot, Halt, Reasoner};

pub(super) struct Piles {
    /// Those that are meant, in order, if `is_exact`. Otherwise all that may be.
    pub all: Vec<usize>,
    pub is_exact: bool,
    pub is_hidden: bool,
}

impl Piles {
    pub fn in_order<const COUNT: usize>(&self) -> Option<[usize; COUNT]> {
        self.all[..].try_into().ok().filter(|_| self.is_exact)
    }
}

pub(super) enum Part {
    /// Of the one pile.
    Slots(Range<usize>),
    /// In one of these places.
    SomeCard(Set),
    SomeBlock,
}

impl Part {
    /// The block between two positions. In a pile of unknown size, its cards are first given slots of their own.
    pub fn between(ends: [(&Thought, &Position); 2], cards: &mut Packet, longest: usize) -> Result<Part, Halt> {
        let ([Some(first), Some(last)], from_bottom) =
            (ends.map(|end| end.0.as_number()), ends.map(|end| end.1.from_bottom))
        else {
            return Ok(Part::SomeBlock);
        };
        if cards.gap.is_some() {
            let depth = if from_bottom[0] { first.saturating_neg() } else { last };
            if from_bottom[0] != from_bottom[1] || last < first || !(1..=longest as i64).contains(&depth) {
                return Ok(Part::SomeBlock);
            }
            cards.expose(depth as usize, from_bottom[0]);
        }
        Function::block([first, last], from_bottom, cards.slots.len()).map(Part::Slots).map_err(|_| Halt::Fails)
    }
}

pub(super) struct Picked {
    /// Those in which the cards may lie.
    pub piles: Vec<usize>,
    pub part: Part,
    /// They may be in other places in runs that look the same.
    pub is_hidden: bool,
}

impl Reasoner<'_> {
    /// Each is a pile or a row.
    pub(super) fn piles<'e>(&mut self, written: impl IntoIterator<Item = &'e Expr>) -> Result<Piles, Cannot> {
        let values = written.into_iter().map(|one| self.expression(one)).collect::<Result<Vec<_>, _>>()?;
        Ok(self.piles_of(&values))
    }

    pub(super) fn piles_of(&self, values: &[Thought]) -> Piles {
        fn spread(value: &Value, piles: &mut Vec<usize>) {
            match value {
                &Value::Pile(pile) => piles.push(pile as usize),
                Value::List(row) => row.iter().for_each(|item| spread(item, piles)),
                _ => {}
            }
        }
        if values.iter().all(|value| value.as_fixed().is_some()) {
            let mut all = Vec::new();
            values.iter().filter_map(Thought::as_fixed).for_each(|value| spread(value, &mut all));
            return Piles { all, is_exact: true, is_hidden: false };
        }
        let any = Vague::among(values);
        Piles { all: self.now.piles_in(any.piles), is_exact: false, is_hidden: any.is_hidden }
    }

    /// Notes too that a move acts on them.
    pub(super) fn piles_to_move<'e>(&mut self, written: impl IntoIterator<Item = &'e Expr>) -> Result<Piles, Cannot> {
        let mut piles = self.piles(written)?;
        piles.is_hidden |= self.context.is_hidden;
        self.touched.0 |= piles.all.iter().fold(0, |all, &pile| all | only(pile));
        Ok(piles)
    }

    pub(super) fn is_any_size_hidden(&self, piles: &Piles) -> bool {
        piles.all.iter().any(|&pile| self.now.piles[pile].is_size_hidden)
    }

    pub(super) fn size_of_one(&self, piles: &Piles) -> Option<usize> {
        piles.in_order().and_then(|[pile]| self.now.piles[pile].cards.size())
    }

    /// It may number the slots anew, so no value with cards in it may be held across it.
    pub(super) fn select(&mut self, selection: &Selection) -> Result<Picked, Halt> {
        match selection {
            Selection::Pile(pile) => self.whole(pile),
            Selection::One(pile, position) => self.one(pile, position),
            Selection::Block(pile, first, last) => self.several(pile, first, last),
            Selection::Card(card) => self.wherever(card),
        }
    }

    fn picked(&self, piles: Piles, part: Part, is_hidden: bool) -> Picked {
        Picked { is_hidden: is_hidden || piles.is_hidden || self.is_any_size_hidden(&piles), piles: piles.all, part }
    }

    fn whole(&mut self, pile: &Expr) -> Result<Picked, Halt> {
        let piles = self.piles_to_move([pile])?;
        let all = |[pile]: [usize; 1]| Part::Slots(0..self.now.piles[pile].cards.slots.len());
        let part = piles.in_order().map_or(Part::SomeBlock, all);
        Ok(self.picked(piles, part, false))
    }

    fn one(&mut self, pile: &Expr, position: &Position) -> Result<Picked, Halt> {
        let piles = self.piles_to_move([pile])?;
        let number = self.position_among(&position.number, position.from_bottom, self.size_of_one(&piles))?;
        let part = match self.part_of(&piles, [(&number, position), (&number, position)])? {
            Part::SomeBlock => Part::SomeCard(self.now.any_in(&piles.all).from),
            slots => slots,
        };
        Ok(self.picked(piles, part, number.is_hidden()))
    }

    fn several(&mut self, pile: &Expr, first: &Position, last: &Position) -> Result<Picked, Halt> {
        let piles = self.piles_to_move([pile])?;
        let ends = [self.expression(&first.number)?, self.expression(&last.number)?];
        let part = self.part_of(&piles, [(&ends[0], first), (&ends[1], last)])?;
        Ok(self.picked(piles, part, ends.iter().any(Thought::is_hidden)))
    }

    fn part_of(&mut self, piles: &Piles, ends: [(&Thought, &Position); 2]) -> Result<Part, Halt> {
        let Some([pile]) = piles.in_order() else { return Ok(Part::SomeBlock) };
        let part = Part::between(ends, &mut self.now.piles[pile].cards, self.caps.longest_pile)?;
        if self.now.piles[pile].cards.gap.is_some() {
            // So that the slots which it has added can be told apart.
            self.now.settle();
        }
        Ok(part)
    }

    /// A physical card, or the one card with a face.
    fn wherever(&mut self, written: &Expr) -> Result<Picked, Halt> {
        let mut card = self.expression(written)?.vague();
        let mut is_known = self.now.knows_places(card, self.are_distinct);
        if card.has_faces {
            card = Vague { places: Set::MAX, is_lost: true, is_unread: false, ..card };
            is_known &= self.now.knows_places(card, true);
        }
        if !is_known && self.context.is_performer {
            self.doubts.insert(written.span);
            is_known = true;
        }
        let piles = Piles { all: self.now.at(card.places).1, is_exact: false, is_hidden: self.context.is_hidden };
        let slot = self.now.one_slot(card.places);
        let part = slot.map_or(Part::SomeCard(card.places), |(_, index)| Part::Slots(index..index + 1));
        Ok(self.picked(piles, part, !is_known))
    }

    pub(super) fn glimpse(&mut self, cards: &Expr) -> Result<(), Halt> {
        let picked = match &cards.kind {
            ExprKind::Read(pile) if pile.ty == Type::Pile => self.whole(pile)?,
            ExprKind::CardAt(parts) => self.one(&parts.0, &parts.1)?,
            ExprKind::CardsAt(parts) => self.several(&parts.0, &parts.1, &parts.2)?,
            _ => {
                let value = self.expression(cards)?;
                self.spend(value.bulk())?;
                if !self.now.knows_places(value.vague(), self.are_distinct) {
                    self.doubts.insert(cards.span);
                }
                self.learn(cards, &value);
                return Ok(());
            }
        };
        if let Picked { piles, part: Part::Slots(block), is_hidden: false } = picked {
            self.now.piles[piles[0]].cards.slots[block].iter_mut().for_each(|slot| slot.is_unread = false);
        }
        Ok(())
    }
}
