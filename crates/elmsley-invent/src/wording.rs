//! An invention in sentences.

use elmsley_core::text::{counted, grouped};
use elmsley_prove::percent;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::invention::{Invention, Verdict};

/// A longer number is given by its first digits and its size.
const MOST_DIGITS: usize = 24;

pub(crate) fn large(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS {
        return grouped(digits);
    }
    format!("about {}.{} × 10^{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

impl Invention {
    fn all_fillings(&self) -> String {
        if self.fillings.is_one() { "1 filling".into() } else { format!("{} fillings", large(&self.fillings)) }
    }

    pub fn headline(&self) -> String {
        let fillings = self.all_fillings();
        let Some(first) = self.solutions.first() else {
            return match self.verdict() {
                Verdict::Impossible if self.fillings.is_one() => "Impossible: the only filling does not hold.".into(),
                Verdict::Impossible => format!("Impossible: there are {fillings}, and none holds."),
                _ => "Unknown: no solution was found, but not every filling was ruled out.".into(),
            };
        };
        if !first.probability.is_one() {
            let odds = format!("works {} of the time ({})", first.probability, percent(&first.probability));
            return match self.verdict() {
                Verdict::Found => format!("None holds. The best of {fillings} {odds}."),
                _ => format!("Unknown: the best filling so far {odds}, but not every one was tried."),
            };
        }
        match (self.count(), self.solutions.len()) {
            (Some(count), _) => format!("Found {} among {fillings}.", counted(count, "solution")),
            (None, 1) if self.wanted.most == 1 => format!("Found a solution among {fillings}."),
            (None, listed) => format!("Found {} among {fillings}.", counted(listed, "solution")),
        }
    }

    /// What follows the headline: how much is listed, and at a limit what was ruled out.
    pub fn details(&self) -> Vec<String> {
        let mut details = Vec::new();
        if self.has_no_odds && self.solutions.is_empty() {
            details.push("A trick with `repeat any` has no odds when it fails, so no filling is the best.".into());
        }
        if let Some(unfinished) = &self.unfinished {
            details.extend([unfinished.sentence(), self.so_far()]);
        } else if self.wanted.fair && (self.verdict() == Verdict::Unknown || self.wanted.count && !self.is_exhaustive())
        {
            details.extend(["In some fillings the performer could not be shown to be fair.".into(), self.so_far()]);
        } else if self.wanted.most > 1 && !self.solutions.is_empty() {
            let listed = self.solutions.len();
            details.push(match (self.is_exhaustive(), self.holding == listed.into()) {
                (true, true) => "There are no others.".into(),
                (_, true) => "They are the simplest, and there may be more.".into(),
                _ if self.count().is_some() => format!("These are the {} simplest.", grouped(listed)),
                _ => "They are the simplest, and there are more.".into(),
            });
        }
        details
    }

    fn so_far(&self) -> String {
        let ruled_out = match &self.ruled_out {
            none if none.is_zero() => "none is ruled out".into(),
            one if one.is_one() => "1 is ruled out".into(),
            many => format!("{} are ruled out", large(many)),
        };
        let holding = match &self.holding {
            none if none.is_zero() => String::new(),
            some => format!(", and there are at least {} that hold", large(some)),
        };
        let shorter = self.open_from.map_or(String::new(), |(line, steps)| {
            format!(" Every filling with fewer than {} on line {line} is settled.", counted(steps, "step"))
        });
        format!("Of {}, {ruled_out}{holding}.{shorter}", self.all_fillings())
    }
}
