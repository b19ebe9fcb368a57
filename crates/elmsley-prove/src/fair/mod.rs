//! Fair play: whether a person could do what the performer does. `docs/fair-play.md` has the definition.
//!
//! Reasoning shows a performer to be fair, and two real runs show one to be unfair. Neither is the other's default.

mod comparison;
mod odometer;
mod readings;
mod reasoning;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use comparison::Comparison;
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::{Diagnostic, Span};
use elmsley_lang::checked::{Actor, StatementKind};
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use reasoning::Care;

use crate::planner::prove;
use crate::program_facts::require_something_to_prove;
use crate::proof::{Counterexample, Proof, Unfinished, Verdict};

#[derive(Clone, Debug)]
pub enum Fairness {
    /// Any two runs that have looked the same to the performer have them do the same next.
    Fair,
    /// One peek for each line on which any was found, in the order of the text.
    Unfair(Vec<Peek>),
    /// No peek was found, but this reading could not be shown to be fair.
    Undecided { doubt: Option<Span>, stop: Option<Stop> },
}

/// The performer reads something that they cannot know.
#[derive(Clone, Debug)]
pub struct Peek {
    /// Two runs that have looked the same, told as far as the peek. The player fails on neither for that.
    pub runs: Counterexample,
    pub hint: &'static str,
    /// The two readings came to different things. If not, they were only of different faces.
    pub is_certain: bool,
    readings_before: usize,
}

impl Peek {
    pub fn warning(&self) -> Diagnostic {
        Diagnostic::at(self.runs.failure.span, &self.runs.failure.message).hint(self.hint).into_warning()
    }
}

/// Like [`prove`], but a run fails where the performer peeks, and the trick holds only if they are shown to be fair.
pub fn prove_fair(program: &Arc<Program>, budget: &Budget) -> Result<Proof, Diagnostic> {
    require_something_to_prove(program)?;
    let fairness = fairness(program, budget)?;
    let proof = match &fairness {
        Fairness::Fair => prove(program, budget)?,
        Fairness::Unfair(peeks) => {
            let counterexample = peeks.iter().min_by_key(|peek| peek.readings_before).map(|peek| peek.runs.clone());
            Proof { counterexample, is_partial: true, ..Proof::new(Verdict::Fails) }
        }
        Fairness::Undecided { stop, .. } => {
            let mut proof = prove(program, budget)?;
            if proof.verdict == Verdict::Holds {
                (proof.verdict, proof.probability) = (Verdict::Unknown, None);
                proof.unfinished = stop.clone().map(|stop| Unfinished::Stopped { stop, line: None });
            }
            proof
        }
    };
    Ok(Proof { fairness: Some(fairness), must_be_fair: true, ..proof })
}

pub fn fairness(program: &Arc<Program>, budget: &Budget) -> Result<Fairness, Diagnostic> {
    let mut check = Check::new(program, budget, budget.caps().prover.longest_reasoning);
    let found = check.in_full();
    check.conclude(found)
}

/// What can be found in a small part of the time of any proof, if the program has a secret to peek at.
pub fn fairness_at_a_glance(program: &Arc<Program>, budget: &Budget) -> Option<Fairness> {
    if !has_a_secret(program) {
        return None;
    }
    let check = Check::new(program, budget, budget.caps().prover.quick_reasoning);
    let found = check.briefly().map(|comparison| comparison.filter(Comparison::has_found_a_peek));
    check.conclude(found).ok()
}

pub fn has_a_secret(program: &Program) -> bool {
    let (tree, mut is_so) = (&program.tree, false);
    for outermost in &tree.body {
        outermost.walk(&mut |statement| match &statement.kind {
            StatementKind::Declare { is_secret, .. } => is_so |= is_secret,
            StatementKind::Let(binding) if statement.actor == Actor::Performer => {
                is_so |= tree.variable(binding.variable).is_secret;
            }
            _ => {}
        });
    }
    is_so
}

struct Check<'p> {
    program: &'p Arc<Program>,
    budget: &'p Budget,
    /// The readings that are not yet shown to be fair, or none if that is all of them.
    doubts: Option<BTreeSet<Span>>,
}

impl<'p> Check<'p> {
    fn new(program: &'p Arc<Program>, budget: &'p Budget, work: usize) -> Self {
        Check { program, budget, doubts: reasoning::doubts(program, budget, Care::Broad, work).ok() }
    }

    fn is_fair(&self) -> bool {
        self.doubts.as_ref().is_some_and(BTreeSet::is_empty)
    }

    fn doubted_lines(&self) -> Option<BTreeSet<usize>> {
        self.doubts.as_ref().map(|spans| spans.iter().map(|&span| self.program.source.line(span)).collect())
    }

    fn briefly(&self) -> Result<Option<Comparison<'p>>, Stop> {
        if self.is_fair() {
            return Ok(None);
        }
        let mut comparison = Comparison::new(self.program, self.budget);
        comparison.sample(self.doubted_lines().as_ref(), self.budget.caps().prover.quick_comparison)?;
        Ok(Some(comparison))
    }

    /// The cheaper ways come first. It gives a comparison only if that has found a peek.
    fn in_full(&mut self) -> Result<Option<Comparison<'p>>, Stop> {
        let caps = self.budget.caps().prover;
        let Some(mut comparison) = self.briefly()? else { return Ok(None) };
        if !comparison.has_found_a_peek() {
            let careful = reasoning::doubts(self.program, self.budget, Care::CaseByCase, caps.longest_reasoning);
            self.doubts = careful.ok().or(self.doubts.take());
            if self.is_fair() || comparison.go_through_every_run(caps.longest_enumeration)? {
                self.doubts = Some(BTreeSet::new());
            } else if !comparison.has_found_a_peek() {
                comparison.sample(self.doubted_lines().as_ref(), caps.longest_comparison)?;
                if !comparison.has_found_a_peek() {
                    comparison.count_near_clashes(self.doubted_lines().as_ref());
                }
            }
        }
        Ok(Some(comparison).filter(Comparison::has_found_a_peek))
    }

    fn conclude(&self, found: Result<Option<Comparison>, Stop>) -> Result<Fairness, Diagnostic> {
        let doubt = self.doubts.as_ref().and_then(|doubts| doubts.first().copied());
        match found.map_err(Trouble::from).and_then(|found| found.as_ref().map(Comparison::peeks).transpose()) {
            Ok(Some(peeks)) => Ok(Fairness::Unfair(peeks)),
            Ok(None) if self.is_fair() => Ok(Fairness::Fair),
            Ok(None) => Ok(Fairness::Undecided { doubt, stop: None }),
            Err(Trouble::Stopped(stop)) => Ok(Fairness::Undecided { doubt, stop: Some(stop) }),
            Err(Trouble::Error(error)) => Err(error),
        }
    }
}
