//! One riffle, and then looks anywhere in the deck, and moves that depend on them.
//!
//! Whatever depends on the riffle is kept as a decision diagram over how each card fell. A run forks only where it needs
//! such a value in order to move cards. `docs/prover/riffles.md` explains why that is sound.

mod algebra;
mod diagrams;
mod key;
mod odds;
mod riffle;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use odds::Fate;
use search::Search;

use crate::methods::general::Flow;
use crate::outcome::{Covered, Outcome};
use crate::program_facts::repeats_freely;

breakages!(InterleavingBreakage {
    /// Two stretches of a riffle are taken to be alike if their upper packets are.
    ForgetsTheLowerPacket,
    /// A packet may give more cards than it has.
    TakesAnyRowForARiffle,
    /// Cards that lie different ways are riffled, and the sides stay at their places.
    LeavesTheSides,
    /// Runs merge at the riffle though they differ in a field that is read, or in a face that is.
    ForgetsAField,
    ForgetsAWholeLook,
    /// A choice from a list that depends on the riffle is weighed as if the list had one item.
    IgnoresTheSizeOfAList,
    /// A card that was named before the riffle is taken to lie as it did, though cards have been turned since.
    TrustsAnOldName,
});

pub(crate) fn attempt(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    if !program.may(Effects::RIFFLES) || program.may(Effects::SHUFFLES) {
        return Ok(Outcome::Cannot);
    }
    let flow = Flow::of(program, budget)?;
    let mut search = Search::new(program, &flow, budget);
    let is_finished = search.go_through_all().is_ok();
    let has = |fate: Fate| search.endings.iter().any(|ending| ending.fate == fate);
    let (may_drop_runs, may_work) = (has(Fate::Dropped), has(Fate::Works));
    let needs_odds = search.failure.is_some() || !program.reports.is_empty();
    let wants_odds = is_finished && !repeats_freely(program) && (needs_odds || may_drop_runs);
    let diagrams = &mut search.runner.algebra.diagrams;
    let odds = wants_odds.then(|| odds::weigh(&search.endings, &search.starts, diagrams)).flatten();
    Ok(match search.failure {
        Some(run) if odds.is_none() => Outcome::Fails(run),
        None if !is_finished || !may_work || needs_odds && odds.is_none() => Outcome::Cannot,
        failure => Outcome::Covered(Covered {
            coverage: search.extents.coverage(program, &flow),
            failure,
            odds,
            may_drop_runs,
        }),
    })
}
