//! Symmetry, formulas and piles out of reach, against the oracle.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use elmsley_core::budget::Budget;
use elmsley_core::source::Diagnostic;
use elmsley_lang::compile::Settings;
use elmsley_lang::program::Program;
use elmsley_oracle::trial::{Compared, Trial, same, try_seeds};
use elmsley_oracle::{Ending, Oracle};
use num_traits::Zero;

use super::generator;
use crate::methods::general::{Flow, Search};
use crate::methods::shares::search_in_shares;
use crate::outcome::Outcome;
use crate::program_facts::repeats_freely;
use crate::proof::{Proof, Report, Verdict, fraction};
use crate::sabotage::{FIRED, Fault};

/// Two thirds start symbolic. The rest change over or not, as their caps have it.
fn budget_for(trial: &Trial) -> Budget {
    let budget = trial.budget(20_000);
    let mut caps = *budget.caps();
    caps.prover.plain_patience = [0, 0, caps.prover.plain_patience.min(3)][trial.seed as usize % 3];
    // A whole table for each of 52 × 52 × 52 faces would take most of the test's time.
    caps.prover.largest_formula = caps.prover.largest_formula.min(3000);
    budget.with_caps(caps)
}

fn searched(program: &Program, budget: &Budget) -> Result<Outcome, Diagnostic> {
    let Ok(flow) = Flow::of(program, budget) else { return Ok(Outcome::Cannot) };
    let shares = budget.caps().prover.shares as u64;
    if shares > 0 && !repeats_freely(program) {
        return search_in_shares(program, &flow, budget, shares);
    }
    Search::new(program, &flow, budget).conclude()?.into_outcome(program, &flow)
}

fn compare(trial: &Trial, text: &str) -> Compared {
    let (oracle, program) = (Oracle::new(text).with_most_work(300_000), trial.compiled(text, &Settings::default())?);
    let Ok(truth) = oracle.truth() else { return Ok("too big") };
    if !truth.every_run_ends() {
        return Ok("endless");
    }
    let outcome = searched(&program, &budget_for(trial));
    let is_mistaken = truth.error.is_some() || truth.works.is_zero() && truth.fails.is_zero();
    let covered = match outcome {
        Err(_) if is_mistaken => return Ok("a mistake"),
        Err(error) => return Err(format!("only the prover finds a mistake: {}", error.message)),
        Ok(Outcome::Covered(covered)) if !is_mistaken => covered,
        Ok(Outcome::Unfinished { .. }) if !trial.has_usual_caps() => return Ok("unfinished"),
        Ok(_) => return Err("the prover misses a mistake, or does not finish".into()),
    };
    same("failing", covered.failure.is_some(), !truth.fails.is_zero())?;
    if let Some(run) = &covered.failure {
        let mut proof = Proof::new(Verdict::Unknown);
        proof.refute(&program, run, &Budget::untimed()).map_err(|error| error.message.clone())?;
        let replayed = oracle.replay(&proof.counterexample.ok_or("no counterexample")?.answers);
        same("the counterexample's failing", replayed.is_ok_and(|run| run.ending == Ending::Fails), true)?;
    }
    let Some(odds) = covered.odds else { return same("having odds", false, truth.has_odds).map(|()| "repeats") };
    let all = &odds.works + &odds.fails + &odds.dropped;
    same("the shares", [&odds.works, &odds.fails].map(|part| fraction(part, &all)), [truth.works, truth.fails])?;
    let written = |report: Report| report.values.into_iter().map(|(value, share)| (value.to_string(), share)).collect();
    let reports: Vec<Vec<_>> = Report::tabulate(&program, odds.reports.into_iter()).into_iter().map(written).collect();
    let is_certain = (odds.fails.is_zero() || odds.works.is_zero()) && reports.iter().all(|values| values.len() < 2);
    same("the reports", reports, truth.reports.into_iter().map(|report| report.values).collect())?;
    Ok(if is_certain { "certain" } else { "at odds" })
}

fn check(trial: &Trial, text: &str) -> Compared {
    trial.compare(text, || compare(trial, text))
}

#[test]
fn the_symbolic_search_agrees_with_the_oracle_on_any_program() {
    try_seeds("the symbolic search, on any program", 16, |trial| {
        check(trial, &elmsley_oracle::generator::small(trial.seed))
    });
}

#[test]
fn the_symbolic_search_agrees_with_the_oracle_on_comparisons() {
    let counted = [
        ("a renaming with marks", Fault::LeavesMarksAsTheyAre),
        ("twin branches", Fault::SkipsAnUnlikeBranch),
        ("a chosen label", Fault::IgnoresWhatWasOffered),
        ("a formula of several cards", Fault::FormulaSkipsACard),
        ("a stride with two ways", Fault::StrideKeepsTheOtherWay),
        ("an item that is not wanted", Fault::SkipsAWantedItem),
        ("cards out of reach", Fault::ReachesTooLittle),
    ]
    .map(|(name, fault)| (name, fault, AtomicU64::new(0)));
    let programs = AtomicU64::new(0);
    let tally = try_seeds("the symbolic search", 16, |trial| {
        FIRED.set(0);
        let compared = check(trial, &generator::program(trial.seed));
        programs.fetch_add(1, Ordering::Relaxed);
        for (_, fault, count) in &counted {
            count.fetch_add((FIRED.get() >> *fault as u32 & 1) as u64, Ordering::Relaxed);
        }
        compared
    });
    tally.require("at odds", 400);
    for (name, _, count) in counted {
        let count = count.into_inner();
        println!("{name}: in {count} programs");
        assert!(count >= programs.load(Ordering::Relaxed) / 100, "{name} is met in only {count} programs");
    }
}

/// The odds, which are far quicker to get than the oracle's.
fn quick_answer(trial: &Trial, text: &str) -> Option<String> {
    let (program, budget) = (trial.compiled(text, &Settings::default()).ok()?, budget_for(trial));
    let Outcome::Covered(covered) = catch_unwind(AssertUnwindSafe(|| searched(&program, &budget))).ok()?.ok()? else {
        return None;
    };
    let shares = covered.odds.map(|odds| {
        (
            fraction(&odds.works, &(&odds.works + odds.fails + odds.dropped)),
            Report::tabulate(&program, odds.reports.into_iter()),
        )
    });
    Some(format!("{} {shares:?}", covered.failure.is_some()))
}

/// Where the hunt for a fault starts, so that the test is quick. With any other generator it only takes longer.
fn first_seed(fault: Fault) -> u64 {
    match fault {
        Fault::IgnoresComparisons => 9,
        Fault::StrideKeepsTheOtherWay | Fault::SkipsAWantedItem => 30,
        Fault::ReachesTooLittle | Fault::ForgetsWhereAPileGoes => 17,
        Fault::KeepsABrokenSymmetry => 929,
        Fault::IgnoresWhatWasRevealed | Fault::IgnoresWhatWasOffered => 78,
        Fault::LeavesMarksAsTheyAre => 111,
        Fault::ForgetsThatLoopsGoBack => 96,
        Fault::MixesInAbsoluteAnswers => 94,
        _ => 0,
    }
}

#[test]
fn the_oracle_catches_each_rare_fault() {
    let is_missed = |&fault: &Fault| {
        let is_caught = |&seed: &u64| {
            let (trial, text) = (&Trial::new(0), &generator::program(seed));
            let unbroken = quick_answer(trial, text);
            Fault::switch(Some(fault));
            let is_caught = quick_answer(trial, text) != unbroken && check(trial, text).is_err();
            Fault::switch(None);
            is_caught
        };
        let caught = (first_seed(fault)..).take(400).find(is_caught);
        println!("{fault:?} is caught at seed {caught:?}");
        caught.is_none()
    };
    assert_eq!(Fault::rare().iter().copied().filter(is_missed).collect::<Vec<_>>(), []);
}
