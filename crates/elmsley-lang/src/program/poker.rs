//! The best poker hand of up to five cards.

use elmsley_core::cards::Suit;

use super::{Halt, Value};

/// Weakest first.
pub const NAMES: [&str; 9] = [
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
];

/// Indexes in [`NAMES`].
const HIGH_CARD: u32 = 0;
const PAIR: u32 = 1;
const TWO_PAIR: u32 = 2;
const THREE_OF_A_KIND: u32 = 3;
const STRAIGHT: u32 = 4;
pub const FLUSH: u32 = 5;
const FULL_HOUSE: u32 = 6;
const FOUR_OF_A_KIND: u32 = 7;
pub const STRAIGHT_FLUSH: u32 = 8;

pub const HAND: usize = 5;
const ACE_HIGH: usize = 14;
const BITS_PER_CARD: usize = 4;

/// How many cards there are of each value, from aces to kings.
pub type Counts = [u8; 13];

/// The stronger hand has the greater number: its kind, and then the values that break a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength(pub u32);

impl Strength {
    pub const MOST: Strength = Strength(((STRAIGHT_FLUSH + 1) << (HAND * BITS_PER_CARD)) - 1);

    /// Its index in [`NAMES`].
    pub fn kind(self) -> u32 {
        self.0 >> (HAND * BITS_PER_CARD)
    }

    fn new(kind: u32, values: impl Iterator<Item = usize>) -> Strength {
        let values = values.chain(std::iter::repeat(0)).take(HAND);
        Strength(values.fold(kind, |strength, value| strength << BITS_PER_CARD | value as u32))
    }

    /// Of a list of faces.
    pub(super) fn of(cards: &[Value]) -> Result<Strength, Halt> {
        let (mut all, mut by_suit) = (Counts::default(), [Counts::default(); Suit::ALL.len()]);
        for card in cards {
            let face = card.as_face()?;
            let Some(suit) = face.suit() else {
                let what = if face.is_numbered() { "a numbered card" } else { "a joker" };
                let hint = "only the 52 playing cards count, and none is wild";
                return Err(Halt::error_with_hint(format!("{what} has no place in a poker hand"), hint));
            };
            for counts in [&mut all, &mut by_suit[suit as usize]] {
                let count = &mut counts[face.value() as usize - 1];
                *count = count.saturating_add(1);
            }
        }
        Ok(by_suit.iter().map(Strength::in_one_suit).fold(Strength::without_suits(&all), Strength::max))
    }

    /// The best that is no flush.
    pub fn without_suits(counts: &Counts) -> Strength {
        let highest = |least: u8, other_than: usize| {
            (2..=ACE_HIGH).rev().find(|&value| value != other_than && count_of(counts, value) >= least)
        };
        let (pair, three) = (highest(2, 0), highest(3, 0));
        let second_pair = |first| Some((first, highest(2, first)?));
        let (kind, groups) = if let Some(four) = highest(4, 0) {
            (FOUR_OF_A_KIND, [(four, 4), (0, 0)])
        } else if let Some((three, pair)) = three.and_then(second_pair) {
            (FULL_HOUSE, [(three, 3), (pair, 2)])
        } else if let Some(top) = top_of_straight(counts) {
            return Strength::new(STRAIGHT, [top].into_iter());
        } else if let Some(three) = three {
            (THREE_OF_A_KIND, [(three, 3), (0, 0)])
        } else if let Some((upper, lower)) = pair.and_then(second_pair) {
            (TWO_PAIR, [(upper, 2), (lower, 2)])
        } else {
            pair.map_or((HIGH_CARD, [(0, 0); 2]), |pair| (PAIR, [(pair, 2), (0, 0)]))
        };
        let mut kickers = *counts;
        groups.iter().filter(|group| group.1 > 0).for_each(|&(value, size)| kickers[index_of(value)] -= size);
        let grouped = groups.into_iter().flat_map(|(value, size)| std::iter::repeat_n(value, size.into()));
        Strength::new(kind, grouped.chain(highest_first(&kickers)))
    }

    /// The best flush among cards of one suit, or the least strength if they are too few.
    pub fn in_one_suit(counts: &Counts) -> Strength {
        if counts.iter().map(|&count| usize::from(count)).sum::<usize>() < HAND {
            return Strength::default();
        }
        match top_of_straight(counts) {
            Some(top) => Strength::new(STRAIGHT_FLUSH, [top].into_iter()),
            None => Strength::new(FLUSH, highest_first(counts)),
        }
    }
}

/// An ace is both 1 and 14.
fn index_of(value: usize) -> usize {
    (value - 1) % 13
}

fn count_of(counts: &Counts, value: usize) -> u8 {
    counts[index_of(value)]
}

fn highest_first(counts: &Counts) -> impl Iterator<Item = usize> {
    (2..=ACE_HIGH).rev().flat_map(|value| std::iter::repeat_n(value, count_of(counts, value).into()))
}

fn top_of_straight(counts: &Counts) -> Option<usize> {
    (HAND..=ACE_HIGH).rev().find(|&top| (top + 1 - HAND..=top).all(|value| count_of(counts, value) > 0))
}
