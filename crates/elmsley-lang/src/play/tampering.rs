//! Changing a run behind its program's back, to see what would follow.

use super::Player;
use crate::machine::{Cards, Pile};
use crate::program::{CardId, Reg, Value};

impl Player {
    /// Cards may change places, but none may be made or lost.
    pub fn piles_mut(&mut self) -> &mut [Pile] {
        &mut self.machine.piles
    }

    pub fn flip(&mut self, card: CardId) {
        self.cards.flip(card);
    }

    /// Has a name hold another card.
    pub fn rename(&mut self, name: Reg, card: CardId) {
        self.machine.registers[name.index()] = Value::Card(card);
    }
}
