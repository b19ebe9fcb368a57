//! The record of which cards a run has depended on.

use super::Knowledge;
use super::layout::{Content, Facing, Layout, SlotId};

/// Which things about a slot a run has depended on.
pub(crate) struct Aspects;

impl Aspects {
    /// Which other places and names stand for the same card. Every aspect includes it.
    pub const IDENTITY: u8 = 1;
    pub const FACE: u8 = 2 | Self::IDENTITY;
    pub const FACING: u8 = 4 | Self::IDENTITY;
    pub const ALL: u8 = Self::FACE | Self::FACING;
}

/// For each slot, the [`Aspects`] that have been read.
#[derive(Default)]
pub(crate) struct Reads(Vec<u8>);

/// A slot whose reading is on record. No other code can make one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct ReadSlot(SlotId);

impl ReadSlot {
    pub fn id(self) -> SlotId {
        self.0
    }
}

impl Knowledge {
    /// Notes that the run depends on this card, and gives the slot that now stands for it.
    #[inline(always)]
    pub fn read(&mut self, slot: SlotId, aspects: u8) -> ReadSlot {
        match (self.reads.0.get_mut(slot as usize), self.layout.slots.get(slot as usize)) {
            (Some(read), Some(found)) if !matches!(found.content, Content::Moved(_)) => *read |= aspects,
            _ => return self.follow_and_read(slot, aspects),
        }
        ReadSlot(slot)
    }

    #[inline(never)]
    fn follow_and_read(&mut self, mut slot: SlotId, mut aspects: u8) -> ReadSlot {
        let reads = &mut self.reads.0;
        if reads.len() < self.layout.slots.len() {
            reads.resize(self.layout.slots.len(), 0);
        }
        // Where a named member turned up depended on its pool, so each slot on the way counts as read in full.
        while let Content::Moved(next) = self.layout.slot(slot).content {
            aspects = Aspects::ALL;
            reads[slot as usize] = aspects;
            slot = next;
        }
        // A label has no entry, since it is always part of a description.
        if let Some(read) = reads.get_mut(slot as usize) {
            *read |= aspects;
        }
        ReadSlot(slot)
    }

    pub fn read_everything(&mut self) {
        self.reads.0.resize(self.reads.0.len().max(self.layout.slots.len()), 0);
        self.reads.0.fill(Aspects::ALL);
    }

    /// Which way up a card in a pile lies, where that needs no look.
    #[inline(always)]
    pub fn read_plain_facing(&mut self, card: SlotId) -> Option<bool> {
        // A slot that is not buried has not moved either, since only members move.
        let slot = self.layout.slots.get(card as usize).filter(|slot| slot.facing.is_outright() && !slot.is_buried)?;
        *self.reads.0.get_mut(card as usize)? |= Aspects::FACING;
        Some(slot.facing == Facing::Up)
    }

    /// What has been read, since the last fork, of the card that a site had in an earlier layout.
    pub fn aspects_read(&self, earlier: &Layout, site: SlotId) -> u8 {
        self.reads.0.get(earlier.follow(site) as usize).copied().unwrap_or(0)
    }

    /// Starts a new record for a fork, and puts the old one by.
    pub fn open_reads(&mut self, outer: &mut Reads) {
        std::mem::swap(outer, &mut self.reads);
        self.reads.0.clear();
    }

    /// What a fork read was also read by the fork around it.
    pub fn close_reads(&mut self, outer: &Reads) {
        let reads = &mut self.reads.0;
        reads.resize(reads.len().max(outer.0.len()), 0);
        reads.iter_mut().zip(&outer.0).for_each(|(inner, outer)| *inner |= outer);
    }
}
