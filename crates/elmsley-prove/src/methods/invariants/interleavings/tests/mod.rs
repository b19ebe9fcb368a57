mod generator;

use elmsley_core::budget::Budget;
use elmsley_lang::compile::Settings;
use elmsley_oracle::trial::{Compared, Trial, same, try_seeds};
use elmsley_oracle::{Ending, Oracle};
use num_traits::{ToPrimitive, Zero};

use super::{InterleavingBreakage, attempt};
use crate::outcome::{Covered, Outcome};
use crate::proof::{Report, fraction};
use crate::tests::compiled;
use crate::witness::Decision;

fn compare(text: &str, trial: &Trial) -> Compared {
    let program = trial.compiled(text, &Settings::default())?;
    let (failure, covered) = match attempt(&program, &trial.budget(100_000)).map_err(|it| format!("{it:?}"))? {
        Outcome::Covered(mut covered) => (covered.failure.take(), Some(covered)),
        Outcome::Fails(run) => (Some(run), None),
        _ => return Ok("cannot"),
    };
    let (oracle, fails) = (Oracle::new(text).with_most_work(3_000_000), failure.is_some());
    if let Some(run) = failure {
        let answer = |decision| if let Decision::Answer(answer) = decision { Some(answer) } else { None };
        let replayed = oracle.replay(&run.into_iter().filter_map(answer).collect::<Vec<_>>());
        same("the end of the failing run", Ok(Ending::Fails), replayed.map(|run| run.ending))?;
    }
    let Some(covered) = covered else { return Ok("a failing run") };
    let Ok(truth) = oracle.truth() else { return Ok("too big") };
    same("the mistake", &None, &truth.error)?;
    same("ending", true, truth.every_run_ends())?;
    same("failing", fails, !truth.fails.is_zero())?;
    same("dropping runs", covered.may_drop_runs, !truth.dropped.is_zero())?;
    let Some(odds) = covered.odds else { return same("holding", true, truth.holds()).map(|()| "holds") };
    let all = &odds.works + &odds.fails + &odds.dropped;
    let shares = [&odds.works, &odds.fails, &odds.dropped].map(|weight| fraction(weight, &all));
    same("the odds", shares, [truth.works, truth.fails, truth.dropped])?;
    let written = |report: Report| report.values.into_iter().map(|(value, share)| (value.to_string(), share)).collect();
    let reports: Vec<Vec<_>> = Report::tabulate(&program, odds.reports.into_iter()).into_iter().map(written).collect();
    same("the reports", reports, truth.reports.into_iter().map(|report| report.values).collect())?;
    Ok("at odds")
}

#[test]
fn interleavings_agree_with_the_oracle() {
    let tally = try_seeds("interleavings", 8, |trial| {
        let text = generator::program(trial.seed);
        trial.compare(&text, || compare(&text, trial).and_then(|_| compare(&text, &Trial::new(0))))
    });
    tally.require("at odds", 400);
    tally.require("holds", 50);
    tally.require("a failing run", 20);
}

#[test]
fn each_broken_shortcut_for_interleavings_is_noticed() {
    for &breakage in InterleavingBreakage::ALL {
        InterleavingBreakage::switch(Some(breakage));
        let is_noticed = (0..5000).any(|seed| compare(&generator::program(seed), &Trial::new(0)).is_err());
        InterleavingBreakage::switch(None);
        assert!(is_noticed, "{breakage:?} goes unnoticed");
    }
}

fn on_a_full_deck(name: &str) -> Covered {
    let path = format!("{}/tests/interleavings/{name}.trick", env!("CARGO_MANIFEST_DIR"));
    let program = compiled(&std::fs::read_to_string(path).unwrap());
    let Ok(Outcome::Covered(covered)) = attempt(&program, &Budget::untimed()) else { panic!("{name} is not covered") };
    covered
}

#[test]
fn gilbreaths_cut_holds_however_it_is_worded() {
    let wordings =
        ["at-first-pair", "at-any-pair", "at-last-pair", "assumed", "until-alike"].map(|it| format!("cut-{it}"));
    for name in wordings.iter().map(String::as_str).chain(["suits-cut-at-a-set"]) {
        assert!(on_a_full_deck(name).failure.is_none(), "{name}");
    }
}

#[test]
fn a_careless_cut_works_only_when_no_two_neighbours_are_alike() {
    let odds = on_a_full_deck("cut-carelessly").odds.unwrap();
    let works = fraction(&odds.works, &(&odds.works + odds.fails)).to_f64().unwrap();
    assert!(works > 0.0 && works < 1e-3, "{works}");
}
