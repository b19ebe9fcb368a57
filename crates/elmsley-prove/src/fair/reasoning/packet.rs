//! What is known of some cards in a row, without playing a run.

use std::ops::Range;

use super::thought::{Set, Vague};

pub(super) const DOWN: u8 = 1;
pub(super) const UP: u8 = 2;

/// A place for a card. The default is for no card at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    /// It may hold different faces in runs that look the same.
    pub is_unread: bool,
    /// Those that it may have.
    pub sides: u8,
    /// The slots in which its card may have lain before this step. Between steps that is only itself.
    pub from: Set,
}

impl Slot {
    pub fn or(self, other: Slot) -> Slot {
        Slot {
            is_unread: self.is_unread || other.is_unread,
            sides: self.sides | other.sides,
            from: self.from | other.from,
        }
    }

    pub fn laid(self, face_up: Option<bool>) -> Slot {
        Slot { sides: face_up.map_or(self.sides, |is_up| if is_up { UP } else { DOWN }), ..self }
    }

    pub fn flipped(self) -> Slot {
        Slot { sides: (self.sides & DOWN) << 1 | self.sides >> 1, ..self }
    }

    pub fn card(self) -> Vague {
        Vague { places: self.from, is_unread: self.is_unread, is_one_card: true, ..Vague::default() }
    }
}

/// Top first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Packet {
    pub slots: Vec<Slot>,
    /// The slot that stands for any number of cards, none included.
    pub gap: Option<usize>,
}

impl Packet {
    pub fn of(slots: Vec<Slot>) -> Packet {
        Packet { slots, gap: None }
    }

    pub fn loose(like: Slot) -> Packet {
        Packet { slots: vec![like], gap: Some(0) }
    }

    pub fn size(&self) -> Option<usize> {
        self.gap.is_none().then_some(self.slots.len())
    }

    /// For any of its cards.
    pub fn any(&self) -> Slot {
        self.slots.iter().fold(Slot::default(), |all, &slot| all.or(slot))
    }

    /// For some order of the same cards.
    pub fn blurred(mut self) -> Packet {
        let any = self.any();
        self.slots.fill(any);
        self
    }

    pub fn reversed(mut self) -> Packet {
        self.slots.reverse();
        Packet { gap: self.gap.map(|gap| self.slots.len() - 1 - gap), ..self }
    }

    pub fn on(mut self, lower: Packet) -> Packet {
        let lower_gap = lower.gap.map(|gap| gap + self.slots.len());
        self.slots.extend(lower.slots);
        if let (Some(first), Some(last)) = (self.gap, lower_gap) {
            self.widen_gap(first..last + 1);
        }
        Packet { gap: self.gap.or(lower_gap), ..self }
    }

    fn widen_gap(&mut self, to: Range<usize>) {
        let any = self.slots[to.clone()].iter().fold(Slot::default(), |all, &slot| all.or(slot));
        self.gap = Some(to.start);
        self.slots.splice(to, [any]);
    }

    /// The slots above `index`, and the rest.
    pub fn split(mut self, index: usize) -> (Packet, Packet) {
        let lower = Packet { slots: self.slots.split_off(index), gap: self.gap.and_then(|gap| gap.checked_sub(index)) };
        (Packet { gap: self.gap.filter(|&gap| gap < index), ..self }, lower)
    }

    /// Gives each of so many cards from one end a slot of its own. It is right for the runs that have so many.
    pub fn expose(&mut self, count: usize, from_bottom: bool) {
        if from_bottom {
            let mut turned = std::mem::take(self).reversed();
            turned.expose(count, false);
            *self = turned.reversed();
        } else if let Some(gap) = self.gap.filter(|&gap| gap < count) {
            // The gap may be empty, and then these cards are those below it.
            self.widen_gap(gap..self.slots.len());
            self.slots.resize(count + 1, self.slots[gap]);
            self.gap = Some(count);
        }
    }

    pub fn has_shape_of(&self, other: &Packet) -> bool {
        (self.slots.len(), self.gap) == (other.slots.len(), other.gap)
    }
}
