//! What is true of some runs that stand at one place in the text. With each run it covers all that look the same.

use elmsley_lang::checked::VariableId;

use super::packet::{Packet, Slot, UP};
use super::thought::{Set, Thought, Vague, only};
use super::{Breakage, Cannot};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pile {
    pub cards: Packet,
    pub is_secret: bool,
    /// It may have different sizes in runs that look the same. Then nothing in it is followed.
    pub is_size_hidden: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    pub piles: Vec<Pile>,
    /// Innermost last.
    pub variables: Vec<(VariableId, Thought)>,
}

impl Situation {
    /// About how much work it is to go through it.
    pub fn bulk(&self) -> usize {
        let cards = self.piles.iter().map(|pile| 1 + pile.cards.slots.len());
        let lists =
            self.variables.iter().map(|(_, value)| if let Thought::List(_, bulk) = value { 1 + bulk } else { 1 });
        cards.chain(lists).sum::<usize>() / 8
    }

    pub fn variable(&mut self, id: VariableId) -> Option<&mut Thought> {
        self.variables.iter_mut().rev().find(|(name, _)| *name == id).map(|(_, value)| value)
    }

    pub fn piles_in(&self, piles: Set) -> Vec<usize> {
        (0..self.piles.len()).filter(|&pile| piles & only(pile) != 0).collect()
    }

    /// For any card of these piles.
    pub fn any_in(&self, piles: &[usize]) -> Slot {
        piles.iter().fold(Slot::default(), |all, &pile| all.or(self.piles[pile].cards.any()))
    }

    /// For any card in these places, and the piles that they are in.
    pub fn at(&self, places: Set) -> (Slot, Vec<usize>) {
        let (mut any, mut piles) = (Slot::default(), Vec::new());
        for (index, pile) in self.piles.iter().enumerate() {
            let found = pile.cards.slots.iter().filter(|slot| slot.from & places != 0).copied().reduce(Slot::or);
            any = found.map_or(any, |found| any.or(found));
            piles.extend(found.map(|_| index));
        }
        (any, piles)
    }

    pub fn slots_at(&mut self, places: Set) -> impl Iterator<Item = &mut Slot> {
        self.piles.iter_mut().flat_map(|pile| &mut pile.cards.slots).filter(move |slot| slot.from & places != 0)
    }

    /// The pile and the index of the one slot that these places are, if it is for one card.
    pub fn one_slot(&self, places: Set) -> Option<(usize, usize)> {
        let mut found = self.piles.iter().enumerate().flat_map(|(number, pile)| {
            let slots = pile.cards.slots.iter().enumerate().filter(|(_, slot)| slot.from & places != 0);
            slots.map(move |(index, _)| (number, index))
        });
        found.next().filter(|&(pile, index)| found.next().is_none() && self.piles[pile].cards.gap != Some(index))
    }

    fn unread_places(&self) -> Set {
        let slots = self.piles.iter().flat_map(|pile| &pile.cards.slots);
        slots.fold(0, |all, slot| if slot.is_unread { all | slot.from } else { all })
    }

    pub fn knows_faces(&self, value: Vague) -> bool {
        !value.is_hidden && (!value.is_unread || !value.is_lost && value.places & self.unread_places() == 0)
    }

    /// A card that was lost is found again by its face, if that is its own and every place where it may lie is read.
    pub fn knows_places(&self, value: Vague, are_distinct: bool) -> bool {
        let is_found_again = || !value.is_unread && are_distinct && value.places & self.unread_places() == 0;
        !value.is_hidden && (!value.is_lost || is_found_again())
    }

    /// The cards in these places are about to move in a way that the performer does not see.
    pub fn lose(&mut self, places: Set) {
        let unread = self.unread_places();
        self.change_values(|value| {
            if value.places & places != 0 {
                value.is_unread &= value.is_lost || value.places & unread != 0;
                value.is_lost = !Breakage::FollowsCardsThroughAShuffle.is_on();
            }
        });
        self.slots_at(places).for_each(|slot| slot.is_unread = true);
    }

    pub fn lose_piles(&mut self, piles: &[usize]) {
        self.lose(self.any_in(piles).from);
    }

    pub fn hide_sizes(&mut self, piles: &[usize]) {
        piles.iter().for_each(|&pile| self.piles[pile].is_size_hidden = !Breakage::KnowsEverySize.is_on());
    }

    /// The performer looks at the table.
    pub fn look(&mut self) {
        for pile in &mut self.piles {
            pile.is_size_hidden &= pile.is_secret && pile.cards.gap.is_some();
            if !pile.is_secret || Breakage::SeesIntoPockets.is_on() {
                pile.cards.slots.iter_mut().for_each(|slot| slot.is_unread &= slot.sides != UP);
            }
        }
    }

    /// Ends a step that has moved cards: each value now names the slots that its cards may have come to.
    pub fn settle(&mut self) {
        let hidden = Vec::from_iter((0..self.piles.len()).filter(|&pile| self.piles[pile].is_size_hidden));
        if !hidden.is_empty() {
            self.lose_piles(&hidden);
        }
        let mut has_cards = false;
        self.change_values(|value| has_cards |= value.places != 0);
        let mut destinations = [0; Set::BITS as usize];
        for (index, slot) in self.piles.iter_mut().flat_map(|pile| &mut pile.cards.slots).enumerate() {
            if has_cards {
                members(slot.from).for_each(|origin| destinations[origin] |= only(index));
            }
            slot.from = only(index);
        }
        if has_cards {
            self.change_values(|value| value.places = members(value.places).fold(0, |all, at| all | destinations[at]));
        }
    }

    fn change_values(&mut self, mut change: impl FnMut(&mut Vague)) {
        self.variables.iter_mut().for_each(|(_, value)| value.change(&mut change));
    }

    /// For the runs of both.
    pub fn or(mut self, mut other: Situation) -> Result<Situation, Cannot> {
        if (self.piles.len(), self.variables.len()) != (other.piles.len(), other.variables.len()) {
            return Err(Cannot);
        }
        let mut is_reshaped = false;
        for (ours, theirs) in self.piles.iter_mut().zip(&mut other.piles) {
            if ours.is_secret != theirs.is_secret {
                return Err(Cannot);
            }
            if !ours.cards.has_shape_of(&theirs.cards) {
                (ours.cards, theirs.cards) = (Packet::loose(ours.cards.any()), Packet::loose(theirs.cards.any()));
                is_reshaped = true;
            }
        }
        if is_reshaped {
            self.settle();
            other.settle();
        }
        for (ours, theirs) in self.piles.iter_mut().zip(&other.piles) {
            ours.is_size_hidden |= theirs.is_size_hidden;
            ours.cards.slots.iter_mut().zip(&theirs.cards.slots).for_each(|(ours, &theirs)| *ours = ours.or(theirs));
        }
        self.variables.iter_mut().zip(&other.variables).for_each(|((_, ours), (_, theirs))| *ours = ours.or(theirs));
        Ok(self)
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
