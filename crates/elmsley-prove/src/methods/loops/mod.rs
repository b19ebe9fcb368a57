//! Loops that end by chance. The states in which a pass can start make a Markov chain, which is solved exactly.
//! `docs/prover/loops.md` explains it.

mod chain;
mod marks;
mod solve;
#[cfg(test)]
mod tests;
mod variables;

use std::sync::Arc;

use chain::Chain;
use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use marks::Marked;
use num_bigint::BigUint;
use variables::Summary;

use super::general::{Flow, Passes, Progress};
use crate::outcome::{Coverage, Covered, Outcome};
use crate::program_facts::{all_runs_dropped, assumes, repeats_freely};
use crate::proof::Unfinished;
use crate::witness::FailingRun;

breakages!(Breakage {
    /// A counter that has passed every number that it is compared with is taken for the last of them.
    CountsTooFew,
    ForgetsRemainders,
    /// A counter that also goes down is cut short as if it only went up.
    IgnoresFalls,
    /// A list whose size is read loses its repeats.
    DropsRepeatedItems,
    /// A list is sorted though its order is read.
    SortsEveryList,
    /// Every state is taken to lead to an end.
    OverlooksTraps,
    /// A run is not followed to a report if it can never end.
    LosesReportsBeforeATrap,
    /// Going round a `while` is taken for going round a `repeat any`.
    TakesPassesForRepeats,
    /// The first fractions that fit the digits so far are taken for the solution.
    TrustsTheFirstGuess,
});

// Each gives up unless some run comes full circle within its patience, since other methods do better on any other loop.
// If it has seen a circle and cannot finish, it says `Unfinished::Endless`, and no other method can finish either.

/// Before the general search, which can be lost in one endless run and never lose patience.
pub(crate) fn attempt_first(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    let caps = &budget.caps().loops;
    attempt_with(program, budget, |marked| {
        Some(match marked.has_chance() {
            true => caps.glance,
            false if marked.has_summary(Summary::is_unbounded) => caps.long_patience,
            false => caps.short_patience,
        })
    })
}

/// Once the general search has gone deep into one run, where each branch can cost more than the last. The loop may
/// only be long, so this takes no more branches than that search has patience for.
pub(crate) fn attempt_when_deep(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    attempt_with(program, budget, |marked| marked.has_chance().then_some(budget.caps().prover.patience))
}

/// Once the general search has run out of patience.
pub(crate) fn attempt(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    attempt_with(program, budget, |marked| marked.has_chance().then_some(budget.caps().loops.long_patience))
}

/// Once it has met a run that does not end.
pub(crate) fn attempt_in_full(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    attempt_with(program, budget, |_| Some(usize::MAX))
}

fn attempt_with(
    program: &Program,
    budget: &Budget,
    patience: impl FnOnce(&Marked) -> Option<usize>,
) -> Result<Outcome, Trouble> {
    let Some(marked) = Marked::of(program) else { return Ok(Outcome::Cannot) };
    let Some(patience) = patience(&marked) else { return Ok(Outcome::Cannot) };
    let mut attempt = Attempt { program, marked: &marked, budget, failure: None, circle: None };
    let settled = attempt.explore(patience as u64).and_then(|found| found.map_or(Ok(None), |it| attempt.settle(it)));
    match (settled, attempt.failure, attempt.circle) {
        (Ok(Some(outcome)), ..) => Ok(outcome),
        (Ok(None), failure, Some(pc)) => {
            Ok(Outcome::Unfinished { why: Unfinished::Endless { line: marked.program.line(pc) }, failure })
        }
        (Ok(None) | Err(Trouble::Stopped(_)), Some(run), _) => Ok(Outcome::Fails(run)),
        (unsettled, ..) => unsettled.map(|_| Outcome::Cannot),
    }
}

struct Attempt<'a> {
    program: &'a Program,
    marked: &'a Marked,
    budget: &'a Budget,
    failure: Option<FailingRun>,
    /// A step at which some run can go round for ever.
    circle: Option<usize>,
}

impl Attempt<'_> {
    fn explore(&mut self, patience: u64) -> Result<Option<(Chain, Coverage)>, Trouble> {
        let (marked, budget) = (self.marked, self.budget);
        let flow = Flow::of(&marked.program, budget)?;
        let new_search = || Passes::new(&marked.program, &flow, marked, budget);
        let (mut passes, mut chain) = (new_search(), Chain::default());
        loop {
            let progress = passes.next(if self.circle.is_some() { u64::MAX } else { patience })?;
            if self.failure.is_none() && passes.has_met_failure() && !matches!(progress, Progress::Restarted) {
                self.failure = new_search().failing_run()?;
                if self.failure.is_none() || repeats_freely(self.program) {
                    self.circle = None;
                    return Ok(None);
                }
            }
            match progress {
                Progress::Searched(exits) => chain.add(exits),
                Progress::Restarted => chain = Chain::default(),
                Progress::Paused | Progress::GaveUp | Progress::Finished => {
                    self.circle = self.circle.or(passes.shortest_circle()).or_else(|| chain.circle());
                    if self.circle.is_none() || !matches!(progress, Progress::Paused) {
                        return Ok(matches!(progress, Progress::Finished).then(|| (chain, passes.coverage())));
                    }
                }
            }
            budget.check_memory((passes.bytes() + chain.bytes()) as u64)?;
        }
    }

    fn settle(&self, (chain, coverage): (Chain, Coverage)) -> Result<Option<Outcome>, Trouble> {
        let (program, has_trap) = (self.program, chain.has_trap());
        // The real list may well reach the limit on lists, unless that takes a long run of bad luck.
        if self.marked.has_summary(Summary::drops_items) && (has_trap || self.circle.is_none()) {
            return Ok(Some(self.failure.clone().map_or(Outcome::Cannot, Outcome::Fails)));
        }
        if !has_trap && self.failure.is_none() && !chain.some_run_works() {
            return Err(all_runs_dropped(program).into());
        }
        // That no run fails and each can end is plain from the chain's shape alone.
        let is_plain = !has_trap && self.failure.is_none() && !program.may(Effects::REPORTS);
        let wants_odds = !repeats_freely(program) && (!is_plain || assumes(program));
        let solved = if wants_odds { chain.odds(self.budget)? } else { None };
        if solved.is_none() && !is_plain {
            return Ok(None);
        }
        let (odds, endless) = solved.map_or((None, BigUint::ZERO), |(odds, endless)| (Some(odds), endless));
        let (failure, may_drop_runs) = (self.failure.clone(), chain.some_run_is_dropped());
        let covered = Covered { coverage, failure, odds, may_drop_runs };
        Ok(Some(match self.circle {
            Some(_) => Outcome::EndsByChance { covered, endless },
            None => Outcome::Covered(covered),
        }))
    }
}
