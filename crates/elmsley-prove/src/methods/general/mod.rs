//! The general method, which takes any program: a depth-first search on cards that are only as definite as the
//! program has forced them to be.

mod cards;
mod conclusion;
mod flow;
mod odds;
mod search;
mod share;
mod sightings;
#[cfg(test)]
mod tests;

pub(crate) use conclusion::{Searched, first_failure};
pub use flow::Flow;
pub(crate) use search::Search;
#[cfg(test)]
pub(crate) use search::passes::PassBreakage;
pub(crate) use search::passes::{Exits, Loops, Passes, Progress};
pub(crate) use share::Share;
pub use sightings::{Place, SurveyStep, Watched};
