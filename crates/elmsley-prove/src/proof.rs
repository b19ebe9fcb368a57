//! The result of proving, as plain data.

use std::sync::Arc;

use elmsley_core::budget::Stop;
use elmsley_core::source::Diagnostic;
use elmsley_lang::compile::Settings;
use elmsley_lang::play::{Answer, Beat, FailedStep, Replay, Trouble};
use elmsley_lang::program::{Program, Value};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use crate::determines::Crib;
use crate::fair::Fairness;
use crate::invariant::Invariant;

/// Whether a trick works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No run fails, and it ends with probability 1.
    Holds,
    /// Some run fails.
    Fails,
    /// No run was seen to fail, but not every run was followed to its end.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Proof {
    pub verdict: Verdict,
    /// The share of the runs that count in which the trick works.
    pub probability: Option<BigRational>,
    /// The share of all runs that `assume` dropped.
    pub dropped: Option<BigRational>,
    /// The probability of never ending.
    pub endless: Option<BigRational>,
    /// Where that is above 0: the shares of all runs that work and that fail.
    pub ended: Option<[BigRational; 2]>,
    pub reports: Vec<Report>,
    pub counterexample: Option<Counterexample>,
    /// What a finished search went through, such as `all 21! orders`, each with its line.
    pub coverage: Vec<(String, usize)>,
    pub unfinished: Option<Unfinished>,
    /// What the search had to keep apart where it ran out.
    pub remembered: Vec<String>,
    pub estimate: Option<Estimate>,
    pub invariants: Vec<Invariant>,
    /// For a `determines`.
    pub crib: Option<Arc<Crib>>,
    /// If it was looked into.
    pub fairness: Option<Fairness>,
    /// The verdict depends on it.
    pub must_be_fair: bool,
    /// The last claim is a `determines`, so the odds are those of the best guess.
    pub(super) is_about_a_guess: bool,
    /// No proof was tried.
    pub is_only_sampled: bool,
    /// Some run could go on for ever, however unlikely that is.
    pub(super) ends_by_chance: bool,
    /// The program only reports, and promises nothing.
    pub(super) has_no_claim: bool,
    /// Not every run was accounted for, so an empty `coverage` does not mean that there is only one.
    pub(super) is_partial: bool,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub label: String,
    /// Sorted by value. The shares are of the runs that reach the report.
    pub values: Vec<(Value, BigRational)>,
}

/// A failing run that the player has confirmed.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub answers: Vec<Answer>,
    pub story: Vec<Beat>,
    pub failure: FailedStep,
    /// A second run that looks the same, where the fault lies in the two together. Neither need fail by itself.
    pub other: Option<Box<Counterexample>>,
}

/// Why not every run was followed to its end.
#[derive(Clone, Debug)]
pub enum Unfinished {
    /// `line` is where the most branches were taken.
    Stopped {
        stop: Stop,
        line: Option<usize>,
    },
    Endless {
        line: usize,
    },
    GivenUp {
        line: usize,
        forks: usize,
    },
    /// A run fails, and the odds would take far longer than the time limit. `line` is where the most branches were taken.
    OutOfReach {
        line: usize,
    },
    /// The `determines` on this line kept meeting something new.
    TableTooLong {
        line: usize,
        rows: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Estimate {
    /// All that were played, those that did not count included.
    pub runs: u64,
    pub works: u64,
    pub fails: u64,
    pub seed: u64,
    /// The share that worked, then the ends of its 95% interval.
    pub interval: Option<[f64; 3]>,
    pub reports: Vec<Report>,
    /// For each value of each report, in the same order: its share, then the ends of its 95% interval.
    pub report_intervals: Vec<Vec<[f64; 3]>>,
}

pub(super) fn fraction(part: &BigUint, whole: &BigUint) -> BigRational {
    BigRational::new(part.clone().into(), whole.clone().into())
}

impl Report {
    /// From each report's index, value and weight.
    pub(super) fn tabulate(program: &Program, weights: impl Iterator<Item = ((u32, Value), BigUint)>) -> Vec<Report> {
        let mut tables = vec![Vec::new(); program.reports.len()];
        weights
            .filter(|entry| !entry.1.is_zero())
            .for_each(|((report, value), weight)| tables[report as usize].push((value, weight)));
        let report = |(label, mut weights): (&String, Vec<(Value, BigUint)>)| {
            weights.sort_unstable();
            let total: BigUint = weights.iter().map(|(_, weight)| weight).sum();
            Report {
                label: label.clone(),
                values: weights.into_iter().map(|(value, weight)| (value, fraction(&weight, &total))).collect(),
            }
        };
        program.reports.iter().zip(tables).map(report).collect()
    }

    /// For a report of numbers.
    pub fn mean(&self) -> Option<BigRational> {
        // Adding fractions one by one would cost a gcd each time.
        let mut denominator = BigInt::from(1);
        for (_, share) in &self.values {
            if !(&denominator % share.denom()).is_zero() {
                denominator = num_integer::lcm(denominator, share.denom().clone());
            }
        }
        let term = |(value, share): &(Value, BigRational)| {
            Some(&denominator / share.denom() * share.numer() * value.as_int().ok()?)
        };
        let total = self.values.iter().map(term).sum::<Option<BigInt>>().filter(|_| !self.values.is_empty())?;
        Some(BigRational::new(total, denominator))
    }
}

impl Proof {
    pub(super) fn new(verdict: Verdict) -> Proof {
        Proof { verdict, ..Proof::default() }
    }

    /// Work that was stopped has found nothing.
    pub(super) fn or_stopped(proof: Result<Proof, Trouble>) -> Result<Proof, Diagnostic> {
        proof.or_else(|trouble| match trouble {
            Trouble::Error(error) => Err(error),
            Trouble::Stopped(stop) => {
                Ok(Proof { unfinished: Some(Unfinished::Stopped { stop, line: None }), ..Proof::default() })
            }
        })
    }
}

impl Counterexample {
    pub fn replay(&self, settings: &Settings) -> Replay {
        Replay { settings: settings.clone(), answers: self.answers.clone() }
    }
}
