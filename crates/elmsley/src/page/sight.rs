//! The rings and the watches of one frame, as the page is sent them.

use elmsley_teach::explain::run;
use serde::Serialize;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sight {
    rings: Vec<Ring>,
    readings: Vec<Reading>,
}

/// Where a named card can be, for all that the performer knows.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ring {
    name: String,
    is_secret: bool,
    words: String,
    cards: Vec<u32>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reading {
    /// The same for a watch in every frame.
    watch: usize,
    label: String,
    words: String,
    cards: Vec<u32>,
    trail: Vec<u32>,
    beside: Option<Beside>,
}

/// A list with an item for each pile of a row, or for each column.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Beside {
    /// The first of the row.
    pile: u32,
    is_by_column: bool,
    items: Vec<String>,
}

impl Sight {
    /// How many things it holds.
    pub fn bulk(&self) -> usize {
        let items = |reading: &Reading| reading.beside.as_ref().map_or(0, |beside| beside.items.len());
        let readings = self.readings.iter().map(|reading| 1 + (reading.cards.len() + items(reading)) / 8);
        readings.sum()
    }
}

impl From<run::Sight> for Sight {
    fn from(sight: run::Sight) -> Sight {
        let ring = |run::Ring { name, is_secret, cards, words }| Ring { name, is_secret, words, cards };
        let beside = |run::Beside { pile, is_by_column, items }| Beside { pile, is_by_column, items };
        let reading = |run::Reading { watch, label, words, cards, trail, beside: list, .. }| Reading {
            watch,
            label,
            words,
            cards,
            trail,
            beside: list.map(beside),
        };
        Sight {
            rings: sight.rings.into_iter().map(ring).collect(),
            readings: sight.readings.into_iter().map(reading).collect(),
        }
    }
}
