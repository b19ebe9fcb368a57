//! One proof against the oracle. The oracle's own tests use this file too, on the prover as it is shipped.

use elmsley_oracle::trial::{Compared, Trial, same};
use elmsley_oracle::{Ending, Oracle, Run, Truth};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::{Proof, Unfinished, Verdict, prove};

const MOST_WORK: u64 = 80_000;
const SAMPLES: u64 = 200;
const DEPTH: u32 = 20;
const WORK_IN_A_RUN: u64 = 50_000;

pub const FALSE_PROOF: &str = "the prover says that it holds, and it does not";

/// A program, and the truth about it if that is within reach.
pub struct Case {
    text: String,
    oracle: Oracle,
    truth: Option<Truth>,
}

impl Case {
    pub fn new(text: String) -> Case {
        let oracle = Oracle::new(&text).with_most_work(MOST_WORK).with_depth(DEPTH);
        Case { truth: oracle.truth().ok(), oracle: oracle.with_most_work(WORK_IN_A_RUN), text }
    }

    /// The proof must be right or unknown. With the usual caps, only a loop or the budget may leave it unknown.
    /// The prover may look at its budget `checks` times.
    pub fn compare(&self, trial: &Trial, checks: u32) -> Compared {
        trial.compare(&self.text, || {
            let proof = prove(&trial.compiled(&self.text, &Default::default())?, &trial.budget(checks));
            if let Ok(proof) = &proof {
                check_shape(proof, &self.oracle)?;
            }
            match (proof, &self.truth) {
                (Err(error), _) if error.message.contains("does not confirm") => Err(error.message.clone()),
                (Err(error), Some(truth)) => compare_error(&error.message, truth),
                (Ok(proof), Some(truth)) if proof.unfinished.is_some() => compare_unfinished(&proof, truth, trial),
                (Ok(proof), Some(truth)) => compare_finished(&proof, truth),
                (Ok(proof), None) if proof.unfinished.is_none() => compare_with_samples(&proof, &self.oracle),
                (_, None) => Ok("too big to compare"),
            }
        })
    }
}

fn check_shape(proof: &Proof, oracle: &Oracle) -> Result<(), String> {
    same("having a counterexample", proof.counterexample.is_some(), proof.verdict == Verdict::Fails)?;
    if let Some(counterexample) = &proof.counterexample {
        let ending = oracle.replay(&counterexample.answers).map(|run| run.ending);
        same("the end of the counterexample", Ok(Ending::Fails), ending)?;
    }
    let says_more = proof.verdict == Verdict::Holds || proof.probability.is_some() || !proof.reports.is_empty();
    match &proof.unfinished {
        Some(reason) if says_more => Err(format!("the proof gives an answer, though it is unfinished: {reason:?}")),
        None if proof.verdict == Verdict::Unknown && proof.endless.as_ref().is_none_or(Zero::is_zero) => {
            Err("the verdict is unknown for no reason".into())
        }
        _ => Ok(()),
    }
}

fn compare_error(message: &str, truth: &Truth) -> Compared {
    // The runs that the oracle cut off may be dropped too.
    let drops_all =
        truth.error.is_none() && [&truth.works, &truth.fails, &truth.endless].iter().all(|share| share.is_zero());
    let is_right = if message.contains("drops every run") { drops_all } else { truth.error.is_some() };
    if is_right { Ok("an error") } else { Err(format!("only the prover finds this error: {message}")) }
}

fn compare_unfinished(proof: &Proof, truth: &Truth, trial: &Trial) -> Compared {
    match proof.unfinished {
        Some(Unfinished::Endless { .. }) if truth.every_run_ends() => {
            Err("only the prover finds an endless run".into())
        }
        Some(Unfinished::Stopped { .. } | Unfinished::OutOfReach { .. }) => Ok("out of budget"),
        _ if !trial.has_usual_caps() => Ok(if truth.every_run_ends() { "unknown at a cap" } else { "endless" }),
        _ if truth.every_run_ends() => Err(format!("the prover gives up: {:?}", proof.unfinished)),
        _ if proof.verdict == Verdict::Unknown && !truth.fails.is_zero() => Err("the prover misses a failure".into()),
        _ => Ok("endless"),
    }
}

fn compare_finished(proof: &Proof, truth: &Truth) -> Compared {
    if proof.verdict == Verdict::Holds && !(truth.fails.is_zero() && truth.endless.is_zero()) {
        return Err(FALSE_PROOF.into());
    }
    // With no odds to find, the prover may stop at a failing run, which has been replayed.
    if !truth.has_odds && proof.verdict == Verdict::Fails && proof.coverage.is_empty() {
        return same("the probability", &proof.probability, &None).map(|()| "fails after some repeats");
    }
    same("the error", &None, &truth.error)?;
    if !truth.every_run_ends() {
        return compare_with_bounds(proof, truth);
    }
    same("whether a run may never end", proof.endless.as_ref().is_some_and(|share| !share.is_zero()), false)?;
    same("whether it holds", proof.verdict == Verdict::Holds, truth.holds())?;
    same("the probability", &proof.probability, &truth.probability())?;
    if !truth.has_odds {
        if let Some(dropped) = &proof.dropped {
            same("whether a run is dropped", dropped.is_zero(), truth.dropped.is_zero())?;
        }
        return Ok(if truth.holds() { "holds after any repeats" } else { "fails after some repeats" });
    }
    if must_tell_dropped(proof) {
        same("the dropped share", proof.dropped.as_ref(), Some(&truth.dropped))?;
    }
    same_reports(proof, truth)?;
    Ok(match (truth.holds(), truth.works.is_zero()) {
        (true, _) => "holds",
        (false, true) => "never works",
        (false, false) => "fails at odds",
    })
}

/// The runs that the oracle cut off could add to any share.
fn compare_with_bounds(proof: &Proof, truth: &Truth) -> Compared {
    if !truth.has_odds {
        return Ok("ends by chance");
    }
    let is_within = |what: &str, share: Option<&BigRational>, [least, most]: [BigRational; 2]| match share {
        Some(share) if (&least..=&most).contains(&share) => Ok(()),
        _ => Err(format!("the prover gives {what} as {share:?}, and it lies from {least} to {most}")),
    };
    let from = |least: &BigRational| [least.clone(), least + &truth.cut_off];
    is_within("the endless share", proof.endless.as_ref(), from(&truth.endless))?;
    if must_tell_dropped(proof) {
        is_within("the dropped share", proof.dropped.as_ref(), from(&truth.dropped))?;
    }
    if truth.cut_off.is_zero() {
        same_reports(proof, truth)?;
    }
    if let Some([works, fails]) = &proof.ended {
        same("the probability", &proof.probability, &None)?;
        is_within("the share that works", Some(works), from(&truth.works))?;
        return is_within("the share that fails", Some(fails), from(&truth.fails)).map(|()| "endless");
    }
    is_within("the probability", proof.probability.as_ref(), truth.bounds().ok_or("no run counts")?)?;
    Ok("ends by chance")
}

/// A trick can be shown to hold without any odds.
fn must_tell_dropped(proof: &Proof) -> bool {
    proof.dropped.is_some() || proof.verdict != Verdict::Holds
}

fn same_reports(proof: &Proof, truth: &Truth) -> Result<(), String> {
    same("the reports", reports(proof), truth.reports.iter().map(|report| report.values.clone()).collect())
}

fn reports(proof: &Proof) -> Vec<Vec<(String, BigRational)>> {
    let values = proof.reports.iter().map(|report| report.values.iter());
    values.map(|values| values.map(|(value, share)| (value.to_string(), share.clone())).collect()).collect()
}

fn compare_with_samples(proof: &Proof, oracle: &Oracle) -> Compared {
    if proof.verdict != Verdict::Holds && (proof.ended.is_some() || oracle.repeats_freely()) {
        return Ok("no odds to sample");
    }
    // Passing over the long runs would bend the odds.
    let Ok(runs) = (0..SAMPLES).map(|seed| oracle.sample(seed)).collect::<Result<Vec<Run>, _>>() else {
        return Ok("too big to compare");
    };
    if let Some(run) = runs.iter().find(|run| matches!(run.ending, Ending::Error(_) | Ending::Endless)) {
        return Err(format!("the prover misses a run that ends as {:?}: {:?}", run.ending, run.decisions));
    }
    let count = |ending: Ending| runs.iter().filter(|run| run.ending == ending).count();
    let (works, fails) = (count(Ending::Works), count(Ending::Fails));
    if proof.verdict == Verdict::Holds && fails > 0 {
        return Err(FALSE_PROOF.into());
    }
    if oracle.repeats_freely() {
        return Ok("sampled, and holds");
    }
    is_likely("the probability", proof.probability.as_ref(), works, works + fails)?;
    if must_tell_dropped(proof) {
        is_likely("the dropped share", proof.dropped.as_ref(), count(Ending::Dropped), runs.len())?;
    }
    for (index, shares) in reports(proof).iter().enumerate() {
        let seen: Vec<&String> = runs.iter().filter_map(|run| run.reported.get(index)).collect();
        for value in seen.iter().copied().collect::<std::collections::BTreeSet<_>>() {
            let share = shares.iter().filter(|(known, _)| known == value).map(|(_, share)| share).sum();
            let times = seen.iter().filter(|&&other| other == value).count();
            is_likely(&format!("the share of {value} in report {index}"), Some(&share), times, seen.len())?;
        }
    }
    Ok(if proof.verdict == Verdict::Holds { "sampled, and holds" } else { "sampled, and fails" })
}

/// By Chernoff's bound, a right share is refused less than once in 10^10 times.
fn is_likely(what: &str, share: Option<&BigRational>, times: usize, tries: usize) -> Result<(), String> {
    let exact = share.ok_or_else(|| format!("the prover does not give {what}"))?;
    let surprise = |times: usize, share: BigRational| match times as f64 {
        0.0 => 0.0,
        times => times * (times / tries as f64 / share.to_f64().unwrap_or(f64::NAN)).ln(),
    };
    if surprise(times, exact.clone()) + surprise(tries - times, BigRational::from_integer(1.into()) - exact) < 24.0 {
        return Ok(());
    }
    Err(format!("the prover gives {what} as {exact}, but it happens {times} times in {tries}"))
}
