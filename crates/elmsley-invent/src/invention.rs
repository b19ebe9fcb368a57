//! What is asked for, and what comes of it, as plain data.

use elmsley_core::budget::Budget;
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::compile::Settings;
use elmsley_lang::program::Param;
use elmsley_prove::Unfinished;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::problem::Problem;
use crate::search;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// How many solutions to list. One is listed even if this is 0.
    pub most: usize,
    pub count: bool,
    /// The one filling with the best odds, whether or not it holds. It takes the place of `most` and `count`.
    pub best: bool,
    pub fair: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found,
    Impossible,
    Unknown,
}

/// A program that has been proved from this very text.
#[derive(Clone, Debug)]
pub struct Solution {
    pub program: String,
    /// Those that are inside no other, in the order of the text.
    pub holes: Vec<FilledHole>,
    pub probability: BigRational,
}

#[derive(Clone, Debug)]
pub struct FilledHole {
    /// In the text that has the holes.
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Invention {
    pub wanted: Wanted,
    /// Simplest first.
    pub solutions: Vec<Solution>,
    pub fillings: BigUint,
    /// How many fillings are known to hold, and how many not to. For the best odds, the second are those that are
    /// known to do no better.
    pub holding: BigUint,
    pub ruled_out: BigUint,
    /// Where one hole has a range of steps: its line, and the fewest steps with which a filling is still open.
    pub open_from: Option<(usize, usize)>,
    /// Why some filling was left open although it was wanted.
    pub unfinished: Option<Unfinished>,
    pub params: Vec<Param>,
    pub warnings: Vec<Diagnostic>,
    /// The best odds were asked for, but `repeat any` leaves none.
    pub(crate) has_no_odds: bool,
}

/// `on_found` is told of each solution as soon as its place in the list is known, and of each best so far.
pub fn invent(
    source: &Source,
    settings: &Settings,
    wanted: Wanted,
    budget: &Budget,
    on_found: &(dyn Fn(&Solution) + Sync),
) -> Result<Invention, Diagnostic> {
    let wanted = if wanted.best { Wanted { most: 1, count: false, ..wanted } } else { wanted };
    let problem = Problem::new(source, settings, Wanted { most: wanted.most.max(1), ..wanted }, budget)?;
    let (found, open_steps) = search::run(&problem, on_found)?;
    let tree = &problem.outline.tree;
    let mut warnings = tree.warnings.clone();
    if let Some(mistake) = found.mistake {
        if found.solutions.is_empty() && found.unfinished.is_none() && !found.has_plain_failure {
            return Err(mistake);
        }
        warnings.extend(found.solutions.is_empty().then(|| mistake.into_warning()));
    }
    Ok(Invention {
        wanted: Wanted { best: wanted.best, ..problem.wanted },
        solutions: found.solutions,
        fillings: problem.fillings(),
        holding: found.holding,
        ruled_out: found.ruled_out,
        open_from: open_steps.and_then(|steps| problem.steps_in_only_range(steps)),
        unfinished: found.unfinished,
        params: tree.params.clone(),
        warnings,
        has_no_odds: wanted.best && !problem.wanted.best,
    })
}

impl Invention {
    /// Every filling is accounted for.
    pub fn is_exhaustive(&self) -> bool {
        &self.holding + &self.ruled_out == self.fillings
    }

    pub fn verdict(&self) -> Verdict {
        match self.solutions.first() {
            Some(best) if best.probability.is_one() || self.is_exhaustive() => Verdict::Found,
            None if self.holding.is_zero() && self.is_exhaustive() => Verdict::Impossible,
            _ => Verdict::Unknown,
        }
    }

    /// The number of solutions, if it was asked for and is known.
    pub fn count(&self) -> Option<&BigUint> {
        (self.wanted.count && self.is_exhaustive()).then_some(&self.holding)
    }
}
