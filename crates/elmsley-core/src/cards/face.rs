//! What is printed on a card.

use std::fmt;

/// In the CHaSeD order that stacks cycle through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Suit {
    Clubs,
    Hearts,
    Spades,
    Diamonds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    Red,
    Black,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds];

    pub fn name(self) -> &'static str {
        ["clubs", "hearts", "spades", "diamonds"][self as usize]
    }

    pub fn letter(self) -> char {
        ['C', 'H', 'S', 'D'][self as usize]
    }

    pub fn symbol(self) -> char {
        ['♣', '♥', '♠', '♦'][self as usize]
    }

    pub fn colour(self) -> Colour {
        if matches!(self, Suit::Hearts | Suit::Diamonds) { Colour::Red } else { Colour::Black }
    }
}

impl Colour {
    pub fn name(self) -> &'static str {
        ["red", "black"][self as usize]
    }
}

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// One of the 52 playing cards, a joker, or a numbered card. Faces sort by value, then by suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face(u32);

impl Face {
    pub const JOKER: Face = Face(52);
    /// The highest numbered card.
    pub const MAX_NUMBER: u32 = 4_000_000_000;

    /// `value` runs from 1 for an ace to 13 for a king.
    pub fn playing(value: u32, suit: Suit) -> Face {
        debug_assert!((1..=13).contains(&value));
        Face((value - 1) * 4 + suit as u32)
    }

    /// `number` runs from 0 to [`Face::MAX_NUMBER`].
    pub fn numbered(number: u32) -> Face {
        debug_assert!(number <= Self::MAX_NUMBER);
        Face(Self::JOKER.0 + 1 + number)
    }

    /// Reads the notation of the trick language: `AS`, `10H`, `TH` or `JOKER`.
    pub fn from_literal(text: &str) -> Option<Face> {
        if text == "JOKER" {
            return Some(Face::JOKER);
        }
        let (rank, suit) = Suit::ALL.into_iter().find_map(|suit| Some((text.strip_suffix(suit.letter())?, suit)))?;
        let rank = if rank == "T" { "10" } else { rank };
        RANKS.iter().position(|&name| name == rank).map(|index| Face::playing(index as u32 + 1, suit))
    }

    /// A dense number for tables: the playing cards, the joker, then the numbered cards.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_index(index: usize) -> Face {
        Face(index as u32)
    }

    /// A joker's value is 0.
    pub fn value(self) -> u32 {
        if self < Self::JOKER { self.0 / 4 + 1 } else { self.0.saturating_sub(Self::JOKER.0 + 1) }
    }

    pub fn suit(self) -> Option<Suit> {
        (self < Self::JOKER).then(|| Suit::ALL[self.0 as usize % 4])
    }

    pub fn colour(self) -> Option<Colour> {
        self.suit().map(Suit::colour)
    }

    /// The face of the same value and colour. One with no suit is its own.
    pub fn mate(self) -> Face {
        if self < Self::JOKER { Face(self.0 ^ 2) } else { self }
    }

    pub fn is_numbered(self) -> bool {
        self > Self::JOKER
    }

    /// `A`, `2` … `10`, `J`, `Q`, `K`, for a playing card.
    pub fn rank(self) -> Option<&'static str> {
        RANKS.get(self.0 as usize / 4).copied()
    }

    /// `ace`, `two` … `king`, for a playing card.
    pub fn rank_word(self) -> Option<&'static str> {
        RANK_WORDS.get(self.0 as usize / 4).copied()
    }

    /// As it is said aloud: `ten of hearts`, `joker`, `7`.
    pub fn name(self) -> String {
        match (self.rank_word(), self.suit()) {
            (Some(rank), Some(suit)) => format!("{rank} of {}", suit.name()),
            _ => self.to_string().to_lowercase(),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rank(), self.suit()) {
            (Some(rank), Some(suit)) => f.pad(&format!("{rank}{}", suit.letter())),
            _ if *self == Self::JOKER => f.pad("JOKER"),
            _ => self.value().fmt(f),
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Face {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
