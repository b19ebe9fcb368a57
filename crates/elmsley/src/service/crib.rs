//! The best guess for each thing that can be seen, from a `determines`.

use std::sync::Arc;

use elmsley_prove as prove;
use serde::Serialize;

use super::Fraction;

/// A reply carries this many lines, which is some pages of print.
const MOST_LINES: usize = 2000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Crib {
    /// The two sides of the claim, as they are written.
    pub seen: String,
    pub secret: String,
    /// How many lines the whole crib has.
    pub size: usize,
    /// The first of them, sorted by what is seen.
    pub lines: Vec<CribLine>,
    #[serde(skip)]
    whole: Arc<prove::Crib>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CribLine {
    pub seen: String,
    pub guess: String,
    /// How often the guess is right when this is seen.
    pub probability: Fraction,
}

impl Crib {
    pub(super) fn of(whole: Arc<prove::Crib>) -> Crib {
        let lines = whole.lines().take(MOST_LINES).map(CribLine::of).collect();
        Crib { seen: whole.seen.clone(), secret: whole.secret.clone(), size: whole.len(), lines, whole }
    }

    pub fn every_line(&self) -> impl Iterator<Item = CribLine> {
        self.whole.lines().map(CribLine::of)
    }
}

impl CribLine {
    fn of(line: prove::CribLine) -> CribLine {
        CribLine { seen: line.seen.to_string(), guess: line.guess.to_string(), probability: Fraction(line.probability) }
    }
}
