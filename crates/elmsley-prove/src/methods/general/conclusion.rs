//! From a search that has ended to an outcome.

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Diagnostic;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;

use super::flow::Flow;
use super::odds::Weights;
use super::search::{Search, SearchFindings};
use crate::outcome::{Covered, Outcome};
use crate::program_facts::{all_runs_dropped, repeats_freely};
use crate::proof::Unfinished;
use crate::witness::FailingRun;
use crate::wording;

/// What a search, or a share of one, has come to.
pub(crate) struct Searched {
    findings: SearchFindings,
    /// Absent where there are no odds to weigh.
    weights: Result<Option<Weights>, Stop>,
}

impl Search<'_> {
    /// Searches whatever is left, and weighs the result.
    pub(crate) fn conclude(mut self) -> Result<Searched, Diagnostic> {
        let (root, program, budget) = (self.finish()?, self.program, self.budget);
        let (graph, findings) = self.into_results();
        let has_odds = findings.endless.is_none() && findings.given_up.is_none() && !repeats_freely(program);
        let weights = root.and_then(|root| has_odds.then(|| graph.weigh(root, budget)).transpose());
        Ok(Searched { findings, weights })
    }
}

impl Searched {
    /// For two shares of one search.
    pub fn plus(mut self, other: Searched) -> Searched {
        self.findings.add(other.findings);
        let both = |ours: Option<Weights>| Ok(ours.zip(other.weights?).map(|(ours, theirs)| ours.plus(theirs)));
        Searched { weights: self.weights.and_then(both), ..self }
    }

    pub fn into_outcome(self, program: &Program, flow: &Flow) -> Result<Outcome, Diagnostic> {
        let Searched { findings, weights } = self;
        if let Some(why) = unfinished(program, &findings, weights.as_ref().err().cloned()) {
            return Ok(Outcome::Unfinished { why, failure: findings.failure });
        }
        if findings.failure.is_none() && !findings.some_run_works {
            return Err(all_runs_dropped(program));
        }
        Ok(Outcome::Covered(Covered {
            coverage: wording::coverage(program, findings.extents.into_iter().collect(), &flow.in_loop),
            failure: findings.failure,
            odds: weights.ok().flatten().map(|weights| weights.odds),
            may_drop_runs: findings.some_run_is_dropped,
        }))
    }
}

fn unfinished(program: &Program, findings: &SearchFindings, stop: Option<Stop>) -> Option<Unfinished> {
    let stopped =
        stop.map(|stop| Unfinished::Stopped { stop, line: findings.busiest_step().map(|pc| program.line(pc)) });
    let endless = findings.endless.map(|pc| Unfinished::Endless { line: program.line(pc) });
    stopped.or(endless).or(findings.given_up.map(|(pc, forks)| Unfinished::GivenUp { line: program.line(pc), forks }))
}

/// Searches only until a run fails.
pub(crate) fn first_failure(program: &Program, budget: &Budget) -> Result<Option<FailingRun>, Trouble> {
    let flow = Flow::of(program, budget)?;
    let mut search = Search::new(program, &flow, budget);
    let ended = search.run_until(&|findings, _| findings.failure.is_some())?;
    match (search.into_results().1.failure, ended) {
        (None, Some(Err(stop))) => Err(stop.into()),
        (failure, _) => Ok(failure),
    }
}
