//! `claim determines(SEEN, SECRET)`, which is about all the runs together and so needs the table of both values.
//!
//! The claim is rewritten as a report or an ordinary claim, so whichever method suits the trick does the work.

mod crib;
mod rewrite;
mod runs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use crib::{Crib, CribLine};
use crib::{Pair, Table};
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Diagnostic;
use elmsley_lang::checked::{Determination, Effects};
use elmsley_lang::play::{Answer, Trouble};
use elmsley_lang::program::Program;
use num_rational::BigRational;
use num_traits::One;
use rewrite::Instead;
use runs::Runs;

use crate::methods::hands;
use crate::planner::prove;
use crate::program_facts::repeats_freely;
use crate::proof::{Proof, Unfinished, Verdict};
use crate::witness::unconfirmed;

/// For the samples that nobody asked for.
const SEED: u64 = 1;

struct Judge<'p> {
    program: &'p Arc<Program>,
    claim: &'p Determination,
    budget: &'p Budget,
    runs: Runs<'p>,
}

pub(crate) fn judge(program: &Arc<Program>, claim: &Determination, budget: &Budget) -> Result<Proof, Diagnostic> {
    let mut judge = Judge { program, claim, budget, runs: Runs::new(program, budget) };
    let proof = if repeats_freely(program) { judge.without_odds() } else { judge.with_odds() };
    judge.conclude(proof)
}

/// A sample can show two runs that look alike. It says nothing of the best guess, which it would flatter.
pub(crate) fn sample(
    program: &Arc<Program>,
    claim: &Determination,
    runs: u64,
    seed: u64,
    budget: &Budget,
) -> Result<Proof, Diagnostic> {
    let mut judge = Judge { program, claim, budget, runs: Runs::new(program, budget) };
    let sampled = judge.runs.sample(runs, seed, |runs| runs.clash().is_some() || runs.failure().is_some());
    let proof = sampled.and_then(|()| {
        let mut proof = Proof { is_partial: true, ..Proof::default() };
        judge.runs.failure().map_or(Ok(()), |run| proof.refute(program, &run, budget))?;
        Ok(proof)
    });
    Ok(Proof { is_only_sampled: true, ..judge.conclude(proof)? })
}

impl Judge<'_> {
    fn prove(&self, instead: Instead) -> Result<Proof, Diagnostic> {
        prove(&rewrite::with(self.program, instead), self.budget)
    }

    fn with_odds(&mut self) -> Result<Proof, Trouble> {
        let caps = self.budget.caps().prover;
        let is_small = |runs: &Runs| runs.repeats() >= caps.repeats_in_a_small_table;
        self.runs.sample(caps.sampled_runs as u64, SEED, is_small)?;
        let large_table = if is_small(&self.runs) { None } else { self.table_of_deals() };
        let (mut proof, table) = if large_table.is_some() {
            (self.prove(Instead::Nothing)?, large_table)
        } else {
            let mut proof = self.prove(Instead::Report)?;
            let table = proof.reports.pop().map(|report| Table::of_shares(&report.values));
            (proof, table)
        };
        proof.estimate = None;
        let Some(table) = table.filter(|_| proof.unfinished.is_none()) else {
            let verdict = if proof.counterexample.is_some() { Verdict::Fails } else { Verdict::Unknown };
            return Ok(Proof { verdict, probability: None, ended: None, reports: Vec::new(), ..proof });
        };
        let crib = table.into_crib(self.program, self.claim, self.budget)?;
        if let Some(pairs) = crib.clash() {
            self.allow_for_wrong_guesses(&mut proof, &crib)?;
            if proof.counterexample.is_none() && self.runs.clash().is_none() {
                pairs.iter().try_for_each(|pair| self.find_run(pair))?;
                self.runs.clash().ok_or_else(unconfirmed)?;
            }
        }
        Ok(Proof { crib: (!crib.is_empty()).then(|| crib.into()), ..proof })
    }

    fn table_of_deals(&self) -> Option<Table> {
        let mut table = Table::default();
        let weights = hands::each_report(self.runs.reporting(), self.budget, |pair, weight| table.add(pair, weight))?;
        Some(table.with_weights(weights))
    }

    /// So far the odds are those of a performer who is never wrong.
    fn allow_for_wrong_guesses(&self, proof: &mut Proof, crib: &Crib) -> Result<(), Trouble> {
        let body = &self.program.tree.body;
        let later = body.iter().skip_while(|statement| !statement.effects.contains(Effects::DETERMINES)).skip(1);
        let later = later.fold(Effects::empty(), |all, statement| all | statement.effects);
        let may_end_otherwise = later.intersects(Effects::ASSUMES | Effects::LOOPS_WHILE)
            || later.contains(Effects::MAY_FAIL) && proof.verdict == Verdict::Fails;
        if may_end_otherwise {
            let guesses = Vec::from_iter(crib.lines().map(|line| Pair { seen: line.seen, secret: line.guess }));
            let guessing = self.prove(Instead::OneOf(&guesses))?;
            (proof.probability, proof.ended) = (guessing.probability, guessing.ended);
            (proof.dropped, proof.endless) = (guessing.dropped, guessing.endless);
            return Ok(());
        }
        proof.probability = proof.probability.take().map(|works| works * crib.odds());
        if let Some([works, fails]) = &mut proof.ended {
            *fails += &*works * (BigRational::one() - crib.odds());
            *works *= crib.odds();
        }
        Ok(())
    }

    /// For a pair that is in the table.
    fn find_run(&mut self, pair: &Pair) -> Result<(), Trouble> {
        if self.runs.has(pair) || self.runs.clash().is_some() {
            return Ok(());
        }
        match self.prove(Instead::AnyBut(pair))? {
            Proof { counterexample: Some(run), .. } => self.runs.add(&run.answers).map(drop),
            Proof { unfinished: Some(Unfinished::Stopped { stop, .. }), .. } => Err(stop.into()),
            // The table is right, but a run that bears it out is out of reach.
            _ => Err(Stop::Memory { limit_mib: self.budget.memory_bytes() >> 20 }.into()),
        }
    }

    /// No report has odds under `repeat any`. So it claims that the pairs met so far are all, until that holds.
    fn without_odds(&mut self) -> Result<Proof, Trouble> {
        let caps = self.budget.caps().prover;
        self.runs.sample(caps.sampled_runs as u64, SEED, |runs| runs.clash().is_some())?;
        let mut unfinished = None;
        for missing in 0.. {
            if self.runs.clash().is_some() {
                break;
            }
            let pairs = self.runs.pairs();
            if missing > caps.most_missing_rows {
                let line = self.program.source.line(self.claim.condition);
                unfinished = Some(Unfinished::TableTooLong { line, rows: pairs.len() });
                break;
            }
            let mut proof = Proof { estimate: None, ..self.prove(Instead::OneOf(&pairs))? };
            let answers: Option<&[Answer]> = proof.counterexample.as_ref().map(|run| &run.answers[..]);
            if answers.map_or(Ok(false), |answers| self.runs.add(answers))? {
                continue;
            }
            if proof.verdict == Verdict::Holds {
                proof.crib = Some(Table::of_pairs(&pairs).into_crib(self.program, self.claim, self.budget)?.into());
            }
            return Ok(proof);
        }
        Ok(Proof { unfinished, is_partial: true, ..Proof::default() })
    }

    /// Two runs that look alike settle the verdict, however far the proof got.
    fn conclude(&self, proof: Result<Proof, Trouble>) -> Result<Proof, Diagnostic> {
        let mut proof = Proof { is_about_a_guess: true, ..Proof::or_stopped(proof)? };
        if let (None, Some(clash)) = (&proof.counterexample, self.runs.clash()) {
            proof = Proof::or_stopped(runs::told(self.program, clash, &self.budget.renewed()).map(|both| Proof {
                verdict: Verdict::Fails,
                counterexample: Some(both),
                ..proof
            }))?;
        }
        Ok(proof)
    }
}
