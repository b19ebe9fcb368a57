//! Shuffling and riffling without branching, and keeping the pools as simple as they can be.

use elmsley_lang::program::Value;
use rustc_hash::FxHashMap;

use super::layout::{Content, Facing, PoolId, Slot, SlotId, is_label};
use super::{Aspects, Knowledge, TrailStep};
use crate::sabotage::Fault;

/// The slots that variables still name. Nothing can tell the others from their like.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<bool>);

impl Names {
    fn has(&self, slot: SlotId) -> bool {
        self.0.get(slot as usize) == Some(&true)
    }

    fn set(&mut self, slot: SlotId, is_named: bool) {
        if is_named && !is_label(slot) && self.0.len() <= slot as usize {
            self.0.resize(slot as usize + 1, false);
        }
        self.0.get_mut(slot as usize).into_iter().for_each(|flag| *flag = is_named);
    }
}

/// Slots of one kind can change places without changing the odds of anything.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Class(u32, u8),
    Unseen(PoolId, u8),
    Unique(SlotId),
}

impl Knowledge {
    pub fn names<'v>(&self, live: impl Iterator<Item = &'v Value>) -> Names {
        let mut names = Names::default();
        for value in live {
            value.for_each_card(&mut |mut slot| {
                names.set(slot, true);
                while let Content::Moved(next) = self.layout.slot(slot).content {
                    slot = next;
                    names.set(slot, true);
                }
            });
        }
        names
    }

    #[inline]
    pub(super) fn kind(&mut self, id: SlotId, names: &Names) -> Kind {
        let slot = self.layout.slot(id);
        match slot.content {
            _ if names.has(id) && !Fault::IgnoresNames.is_on() => Kind::Unique(id),
            Content::Card { face, .. } => Kind::Class(self.classes().of(face), slot.facing as u8),
            Content::Drawn { pool, .. } if self.layout.pool(pool).upper.is_none() => {
                Kind::Unseen(pool, slot.facing as u8)
            }
            _ => Kind::Unique(id),
        }
    }

    /// Whether mixing these cards could make no difference.
    pub fn is_mixing_idle(&mut self, cards: &[SlotId], names: &Names) -> bool {
        self.read_mixed(cards);
        self.are_alike(cards, names)
    }

    pub(super) fn are_alike(&mut self, slots: &[SlotId], names: &Names) -> bool {
        let [first, others @ ..] = slots else { return true };
        let kind = (!others.is_empty()).then(|| self.kind(*first, names));
        others.iter().all(|&other| Some(self.kind(other, names)) == kind)
    }

    /// Gives the slots that take the places of `cards`. With `upper`, it is a riffle of that many into the rest.
    pub fn mix(&mut self, cards: &[SlotId], upper: Option<usize>, names: &mut Names) -> Vec<SlotId> {
        self.read_mixed(cards);
        if upper.is_none() && !self.are_alike(cards, names) {
            self.flatten(cards, names);
        }
        let mixed =
            if self.is_trivial(cards, upper, names) { cards.to_vec() } else { self.new_pool(cards, upper, names) };
        self.trail.push(TrailStep::Mixed { order: mixed.as_slice().into(), upper });
        mixed
    }

    /// Whatever is later read of the result could be any of these.
    fn read_mixed(&mut self, cards: &[SlotId]) {
        for &card in cards.iter().filter(|_| !Fault::ForgetsWhatWasShuffled.is_on()) {
            self.read(card, Aspects::ALL);
        }
    }

    /// The index of the one card that is unlike all the others.
    pub fn odd_one_out(&mut self, cards: &[SlotId], names: &Names) -> Option<usize> {
        self.read_mixed(cards);
        let kinds: Vec<Kind> = cards.iter().map(|&card| self.kind(card, names)).collect();
        let common = if kinds.first()? == kinds.get(1)? { kinds[0] } else { *kinds.get(2)? };
        let odd: Vec<usize> = (0..kinds.len()).filter(|&index| kinds[index] != common).collect();
        (odd.len() == 1 || odd.len() == 2 && Fault::CarriesOneOfTwo.is_on()).then(|| odd[0])
    }

    /// One of the riffles that take the odd card out from index `from` to index `to`.
    pub fn carry(&mut self, cards: &mut Vec<SlotId>, from: usize, to: usize) {
        self.read_mixed(cards);
        let card = cards.remove(from);
        cards.insert(to, card);
        self.trail
            .push(TrailStep::Mixed { order: cards.as_slice().into(), upper: Some(from + usize::from(to > from)) });
    }

    fn is_trivial(&mut self, members: &[SlotId], upper: Option<usize>, names: &Names) -> bool {
        upper == Some(0) || upper == Some(members.len()) || self.are_alike(members, names)
    }

    /// Buries the members under new holders.
    pub(super) fn new_pool(&mut self, members: &[SlotId], upper: Option<usize>, names: &Names) -> Vec<SlotId> {
        for (id, slot) in (0..).zip(&mut self.layout.slots) {
            if matches!(slot.content, Content::Moved(_)) && !names.has(id) {
                slot.content = Content::Free;
            }
        }
        let first = self.layout.slot(members[0]);
        let lie_alike =
            first.facing.is_outright() && members.iter().all(|&id| self.layout.slot(id).facing == first.facing);
        let facing = if lie_alike { first.facing } else { Facing::AsMember };
        let holders = self.layout.spare_slots(members.len(), Slot { facing, ..first });
        self.layout.add_pool(&holders, members.to_vec(), upper);
        holders
    }

    /// Lets these holders draw on these members, settling it at once if the order could make no difference.
    pub(super) fn pool_or_link(
        &mut self,
        holders: &[SlotId],
        members: Vec<SlotId>,
        upper: Option<usize>,
        names: &mut Names,
    ) {
        if self.is_trivial(&members, upper, names) {
            self.link_in_order(holders, &members, names);
        } else {
            self.layout.add_pool(holders, members, upper);
        }
    }

    fn link_in_order(&mut self, holders: &[SlotId], members: &[SlotId], names: &mut Names) {
        for (&holder, &member) in holders.iter().zip(members) {
            let is_named = names.has(member);
            self.layout.link(holder, member, is_named);
            names.set(holder, names.has(holder) || is_named);
            self.trail.push(TrailStep::Link { holder, member });
        }
    }

    /// Picks one of the orders that a pool allows.
    pub(super) fn dissolve(&mut self, pool: PoolId, names: &mut Names) {
        let (holders, members) = (self.layout.holders(pool), self.layout.pool(pool).clone());
        self.layout.remove_pool(pool);
        self.link_in_order(&holders, &members.members, names);
    }

    /// `cards` are about to be, or have been, shuffled. An earlier mixing of some of them then makes no difference,
    /// provided that nothing marks out one of its holders. Tells whether any was undone.
    pub fn flatten(&mut self, cards: &[SlotId], names: &mut Names) -> bool {
        let mut has_changed = false;
        while let Some(pool) = self.swallowed_pool(cards, names) {
            self.dissolve(pool, names);
            has_changed = true;
        }
        has_changed
    }

    fn swallowed_pool(&self, cards: &[SlotId], names: &Names) -> Option<PoolId> {
        let mut counts: FxHashMap<(PoolId, u8), usize> = FxHashMap::default();
        cards.iter().filter(|&&card| !names.has(card)).find_map(|&card| {
            let pool = self.layout.pool_of(card)?;
            let facing = if Fault::FlattensTurnedCards.is_on() { 0 } else { self.layout.slot(card).facing as u8 };
            let count = counts.entry((pool, facing)).or_default();
            *count += 1;
            (*count == self.layout.pool(pool).members.len()).then_some(pool)
        })
    }
}
