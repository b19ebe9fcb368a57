//! Poker hands as sums. A *census* of some cards is a number with an octal digit for each value, which counts the cards
//! of that value. Aces have the lowest digit and the highest.

use elmsley_lang::program::poker::{Counts, HAND, Strength};

use super::code::{Code, face_of, truth};

const DIGIT: usize = 3;
pub(crate) const MOST_OF_A_VALUE: usize = (1 << DIGIT) - 1;
/// The census of one card of each value.
const ONE_OF_EACH: Code = 0o11_111_111_111_111;
/// That of an ace, which is the greatest of any one card.
pub(crate) const ACE: Code = 1 | 1 << (13 * DIGIT);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PokerStep {
    /// Of one face.
    Census,
    /// These three are of a census.
    KindWithoutSuits,
    StrengthWithoutSuits,
    StrengthInOneSuit,
    /// Of a hand's census and one card's: the card's own if it is part of a straight, moved down so that all
    /// straights look alike, and otherwise 0.
    PartInStraight,
    /// Of a census, or of a sum of those parts.
    HasStraight,
}

impl PokerStep {
    pub fn cost(self) -> usize {
        match self {
            Self::KindWithoutSuits | Self::StrengthWithoutSuits => 40,
            _ => 6,
        }
    }

    /// `first` and `last` are the same where there is one operand.
    pub fn apply(self, first: Code, last: Code) -> Code {
        match self {
            Self::Census => match face_of(first).value() as usize {
                value @ 2..=13 => 1 << ((value - 1) * DIGIT),
                _ => ACE,
            },
            Self::KindWithoutSuits => Strength::without_suits(&counts(first)).kind().into(),
            Self::StrengthWithoutSuits => Strength::without_suits(&counts(first)).0.into(),
            Self::StrengthInOneSuit => Strength::in_one_suit(&counts(first)).0.into(),
            Self::PartInStraight => match lowest_of_straights(first) {
                0 => 0,
                lowest => {
                    let members = (0..HAND).fold(0, |members, step| members | lowest << (step * DIGIT));
                    (last & members) >> lowest.trailing_zeros()
                }
            },
            Self::HasStraight => truth(lowest_of_straights(first) != 0),
        }
    }
}

fn counts(census: Code) -> Counts {
    std::array::from_fn(|value| (census >> (value * DIGIT)) as u8 & MOST_OF_A_VALUE as u8)
}

/// A 1 in the digit at which each straight starts.
fn lowest_of_straights(census: Code) -> Code {
    let present = (census | census >> 1 | census >> 2) & ONE_OF_EACH;
    (1..HAND).fold(present, |lowest, step| lowest & present >> (step * DIGIT))
}
