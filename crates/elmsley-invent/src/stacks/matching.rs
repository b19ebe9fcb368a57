//! Keeps one way of giving each place a card of its own, which shows that what is known of the places can be so.

use std::sync::Arc;

pub(super) struct Matching {
    card_at: Vec<u32>,
    place_of: Vec<u32>,
    is_tried: Vec<bool>,
}

impl Matching {
    /// Each place starts with the card of the same number.
    pub fn new(cards: usize) -> Self {
        let same = Vec::from_iter(0..cards as u32);
        Matching { card_at: same.clone(), place_of: same, is_tried: vec![false; cards] }
    }

    pub fn place_of(&self, card: u32) -> usize {
        self.place_of[card as usize] as usize
    }

    /// After the cards that one place may have are narrowed. False, with nothing changed, if there is no way.
    pub fn repair(&mut self, place: usize, allowed: &[Arc<[u32]>]) -> bool {
        self.is_tried.fill(false);
        self.move_on(place, self.card_at[place], allowed)
    }

    /// Finds the place a card: the spare one, or one whose holder can be found another.
    fn move_on(&mut self, place: usize, spare: u32, allowed: &[Arc<[u32]>]) -> bool {
        self.is_tried[place] = true;
        let mut can_be_freed = |card: &u32| {
            let holder = self.place_of(*card);
            !self.is_tried[holder] && self.move_on(holder, spare, allowed)
        };
        let cards = &allowed[place];
        let found = if cards.contains(&spare) { Some(spare) } else { cards.iter().copied().find(&mut can_be_freed) };
        if let Some(card) = found {
            (self.card_at[place], self.place_of[card as usize]) = (card, place as u32);
        }
        found.is_some()
    }
}
