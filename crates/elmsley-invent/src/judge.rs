//! The last word on a filling: the prover's, on its text.

use elmsley_core::budget::Stop;
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::compile::Parsed;
use elmsley_lang::play::Answer;
use elmsley_prove::{Fairness, Proof, Unfinished, Verdict, prove, prove_fair};
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::invention::Solution;
use crate::problem::Problem;
use crate::text::Filled;

/// So much of the time that is left is kept from any one proof, for the fillings after it.
const KEPT_FOR_OTHERS: f64 = 1.0 / 3.0;

/// What has come of some of the fillings.
#[derive(Default)]
pub(crate) struct Findings {
    /// For the best odds, each is better than the one before.
    pub solutions: Vec<Solution>,
    pub holding: BigUint,
    pub ruled_out: BigUint,
    /// Why the first that was left open was.
    pub unfinished: Option<Unfinished>,
    /// The first that some filling has.
    pub mistake: Option<Diagnostic>,
    /// Some filling is a sound program that does not hold.
    pub has_plain_failure: bool,
}

pub(crate) enum Judgement {
    /// It holds, or the best odds are wanted and it has some.
    Stands(Solution),
    /// With the decisions of the runs that show it.
    Fails(Vec<Vec<Answer>>),
    Mistaken,
    Open,
}

impl Findings {
    /// Adds those of later fillings, and gives the solutions that are new.
    pub fn add(&mut self, later: Findings, problem: &Problem) -> &[Solution] {
        let mut known = self.solutions.len();
        for solution in later.solutions {
            if problem.wanted.best && self.is_beaten_by(&solution.probability) {
                (self.solutions, known) = (vec![solution], 0);
            } else if self.solutions.len() < problem.wanted.most {
                self.solutions.push(solution);
            }
        }
        self.holding += later.holding;
        self.ruled_out += later.ruled_out;
        self.unfinished = self.unfinished.take().or(later.unfinished);
        self.mistake = self.mistake.take().or(later.mistake);
        self.has_plain_failure |= later.has_plain_failure;
        &self.solutions[known..]
    }

    pub fn best_odds(&self) -> Option<&BigRational> {
        self.solutions.last().map(|best| &best.probability)
    }

    fn is_beaten_by(&self, odds: &BigRational) -> bool {
        self.best_odds().is_none_or(|best| odds > best)
    }

    /// Notes why a filling is no solution, but counts nothing.
    pub fn judge(&mut self, problem: &Problem, filled: Filled) -> Result<Judgement, Stop> {
        problem.budget.check()?;
        let proof = match proof_of(problem, &filled.text) {
            Ok(proof) => proof,
            Err(mistake) => {
                self.note_mistake(mistake, &filled);
                return Ok(Judgement::Mistaken);
            }
        };
        let never_ends = proof.endless.is_some_and(|share| !share.is_zero());
        let odds = proof.probability.filter(|odds| problem.wanted.best && !odds.is_one());
        let odds = if proof.verdict == Verdict::Holds { Some(BigRational::one()) } else { odds };
        if let Some(probability) = odds {
            return Ok(Judgement::Stands(Solution { program: filled.text, holes: filled.holes, probability }));
        }
        let is_settled = never_ends || proof.verdict == Verdict::Fails && !problem.wanted.best;
        if let Some(mut unfinished) = proof.unfinished.filter(|_| !is_settled) {
            problem.budget.check()?;
            if let Unfinished::Stopped { line: Some(line), .. }
            | Unfinished::Endless { line }
            | Unfinished::GivenUp { line, .. }
            | Unfinished::OutOfReach { line }
            | Unfinished::TableTooLong { line, .. } = &mut unfinished
            {
                *line = filled.origin_line(problem, *line);
            }
            self.unfinished.get_or_insert(unfinished);
            return Ok(Judgement::Open);
        }
        if proof.verdict == Verdict::Unknown && !never_ends {
            return Ok(Judgement::Open);
        }
        self.has_plain_failure = true;
        Ok(Judgement::Fails(
            std::iter::successors(proof.counterexample.as_ref(), |run| run.other.as_deref())
                .map(|run| run.answers.clone())
                .collect(),
        ))
    }

    pub fn note_mistake(&mut self, mistake: Diagnostic, filled: &Filled) {
        self.mistake.get_or_insert_with(|| {
            let placed = |span| Diagnostic::at(filled.origin(span), &mistake.message).maybe_hint(mistake.hint.clone());
            mistake.span.map_or(mistake.clone(), placed)
        });
    }
}

fn proof_of(problem: &Problem, text: &str) -> Result<Proof, Diagnostic> {
    let source = Source::new(problem.source.name(), text);
    let program = Parsed::new(&source)?.with_caps(problem.budget.caps()).compile(problem.settings)?;
    if program.claims.is_empty() {
        return Err(Diagnostic::unplaced("there is nothing to prove: a filling leaves the program with no claim"));
    }
    let kept = if problem.fillings().is_one() { 0.0 } else { problem.budget.seconds_left() * KEPT_FOR_OTHERS };
    let budget = problem.budget.keeping_back(kept).rewording_progress(|line| format!("proving one filling: {line}"));
    if !problem.wanted.fair {
        return prove(&program, &budget);
    }
    let mut proof = prove_fair(&program, &budget)?;
    // Its odds count only if it is shown to be fair.
    proof.probability = proof.probability.take().filter(|_| matches!(proof.fairness, Some(Fairness::Fair)));
    Ok(proof)
}

pub(crate) fn contradiction() -> Diagnostic {
    Diagnostic::unplaced("the search found a solution that the prover does not confirm")
        .hint("this is a fault in Elmsley and not in your trick; please report it with the program")
}
