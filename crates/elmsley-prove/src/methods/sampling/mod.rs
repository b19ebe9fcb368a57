//! Sampling: many random runs through the plain player. No number of runs is a proof.

mod sample;
mod sampler;

use std::sync::{Arc, Mutex};

use elmsley_core::budget::Budget;
use elmsley_core::parallel;
use elmsley_core::random::Random;
use elmsley_core::source::Diagnostic;
use elmsley_core::text::grouped;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use sample::Sample;
use sampler::Sampler;

use crate::program_facts::require_something_to_prove;
use crate::proof::{Estimate, Proof, Unfinished};
use crate::witness::FailingRun;

/// Each batch has its own random stream, so the result does not depend on the number of cores.
const BATCH: u64 = 500;
/// For the samples that nobody asked for.
const SEED: u64 = 1;
/// Fewer runs than this say too little to be shown unasked.
const FEWEST_RUNS: u64 = 100;

/// The verdict is `fails` or `unknown`.
pub fn estimate(program: &Arc<Program>, runs: u64, seed: u64, budget: &Budget) -> Result<Proof, Diagnostic> {
    require_something_to_prove(program)?;
    if let Some(claim) = program.tree.determination() {
        return crate::determines::sample(program, claim, runs, seed, budget);
    }
    let mut all = Sample::default();
    let batch = |index: u64| {
        let mut sampler = Sampler::new(program, Random::with_stream(seed, index), budget);
        sampler.sample(BATCH.min(runs - index * BATCH), u64::MAX)
    };
    let finished = parallel::stream(0..runs.div_ceil(BATCH), 16 * parallel::cores(), batch, |sample| {
        all.add(sample);
        budget.progress(|| format!("{} of {} runs", grouped(all.runs()), grouped(runs)));
        all.trouble.take().map_or(Ok(()), Err)
    });
    let stopped = match finished {
        Err(Trouble::Error(error)) => return Err(error),
        Err(Trouble::Stopped(stop)) => Some(Unfinished::Stopped { stop, line: None }),
        Ok(()) => None,
    };
    let mut proof = Proof { has_no_claim: program.claims.is_empty(), is_only_sampled: true, ..Proof::default() };
    if let Some(run) = all.failing_run() {
        proof.refute(program, &run, budget)?;
    }
    proof.unfinished = stopped.or(all.endless.map(|(_, pc)| Unfinished::Endless { line: program.line(pc) }));
    proof.estimate = Some(all.into_estimate(program, seed));
    Ok(proof)
}

/// The budget for a proof. It keeps a little time back for [`at_limit`], and its progress gains a running estimate.
pub(crate) fn alongside(program: &Arc<Program>, budget: &Budget) -> Budget {
    const MOST_SECONDS_KEPT: f64 = 0.5;
    const SECONDS_BEFORE_ESTIMATING: f64 = 2.0;
    const POLLS_FOR_EACH_LINE: u64 = 40;
    let (program, whole) = (program.clone(), budget.clone());
    let so_far = Mutex::new((Sample::default(), 0));
    let reword = move |line: String| {
        let mut so_far = match so_far.try_lock() {
            Ok(so_far) if whole.elapsed() >= SECONDS_BEFORE_ESTIMATING && !program.may(Effects::DETERMINES) => so_far,
            _ => return line,
        };
        let (all, stream) = &mut *so_far;
        *stream += 1;
        let mut sample =
            Sampler::new(&program, Random::with_stream(SEED, *stream), &whole).sample(u64::MAX, POLLS_FOR_EACH_LINE);
        sample.reports.clear();
        all.add(sample);
        match all.odds(&program).filter(|_| all.runs() >= FEWEST_RUNS && !program.claims.is_empty()) {
            Some([mean, ..]) => {
                format!("works in about {:.1}% of sampled runs, which is no proof; {line}", 100.0 * mean)
            }
            None => line,
        }
    };
    budget.keeping_back(MOST_SECONDS_KEPT.min(budget.seconds() / 10.0)).rewording_progress(reword)
}

/// An estimate in place of a proof that has run out, if there is one worth giving, and a run that failed.
pub(crate) fn at_limit(
    program: &Arc<Program>,
    budget: &Budget,
) -> Result<(Option<Estimate>, Option<FailingRun>), Diagnostic> {
    const RUNS: u64 = 100_000;
    /// About a third of a second.
    const POLLS: u64 = 3000;
    let mut all = Sampler::new(program, Random::new(SEED), budget).sample(RUNS, POLLS);
    if let Some(Trouble::Error(error)) = all.trouble.take() {
        return Err(error);
    }
    all.forget_scattered_reports();
    let says_something = all.works + all.fails >= FEWEST_RUNS && !(program.claims.is_empty() && all.reports.is_empty());
    let failure = all.failing_run();
    Ok((says_something.then(|| all.into_estimate(program, SEED)), failure))
}

/// A brief hunt for a failure, for when a search could not reach every run.
pub(crate) fn hunt(program: &Arc<Program>, budget: &Budget) -> Option<FailingRun> {
    const POLLS: u64 = 600;
    let (caps, budget) = (budget.caps().prover, budget.renewed());
    let mut sampler = Sampler::new(program, Random::new(0), &budget).giving_up_after(caps.steps_in_a_hunted_run as u64);
    sampler.sample(caps.hunted_runs as u64, POLLS).failing_run()
}
