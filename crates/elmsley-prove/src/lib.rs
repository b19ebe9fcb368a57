//! Internal to Elmsley: the prover. Only the API of the `elmsley` crate is promised.
//!
//! All runs at once. The planner decides which of the methods gets a program, and each method gives an outcome.
//! `docs/prover.md` explains the methods and why each shortcut is safe.

#[macro_use]
mod switches;

mod determines;
mod fair;
mod invariant;
mod methods;
mod outcome;
mod planner;
mod program_facts;
mod proof;
mod remembered;
mod sabotage;
mod survey;
#[cfg(test)]
mod tests;
mod witness;
mod wording;

pub use determines::{Crib, CribLine};
pub use fair::{Fairness, Peek, fairness, fairness_at_a_glance, has_a_secret, prove_fair};
pub use invariant::Invariant;
pub use methods::general::{Flow, Place, SurveyStep, Watched};
pub use methods::sampling::estimate;
pub use planner::prove;
pub use program_facts::require_something_to_prove;
pub use proof::{Counterexample, Estimate, Proof, Report, Unfinished, Verdict};
pub use survey::{Survey, survey};
pub use wording::percent;
