//! Each way of judging fairness against the definition, which the oracle applies to every pair of runs.

mod generator;
mod stories;

use elmsley_core::budget::Budget;
use elmsley_oracle::Oracle;
use elmsley_oracle::trial::{Compared, Trial, try_seeds};

use super::reasoning::{Breakage, Care, doubts};
use super::{Fairness, fairness};
use crate::tests::compiled;

const MOST_RUNS: usize = 150;

fn is_fair(text: &str) -> Option<bool> {
    Oracle::new(text).with_most_work(20_000).is_fair(MOST_RUNS).ok()
}

fn compare(trial: &Trial, text: &str) -> Compared {
    let Some(is_fair) = is_fair(text) else { return Ok("too big to compare") };
    let (program, budget) = (trial.compiled(text, &Default::default())?, trial.budget(100_000));
    // Small decks need no more, and a fair performer who is in doubt takes all that there is.
    let mut caps = *budget.caps();
    caps.prover.longest_comparison = caps.prover.longest_comparison.min(20_000);
    caps.prover.quick_comparison = caps.prover.quick_comparison.min(5000);
    let budget = budget.with_caps(caps);
    let passes = |care| doubts(&program, &budget, care, 1 << 20).is_ok_and(|doubts| doubts.is_empty());
    let is_reasoned = passes(Care::Broad) | passes(Care::CaseByCase);
    let found = fairness(&program, &budget).map_err(|error| error.message.clone())?;
    // The oracle goes round a `repeat any` only so often, and a near clash is a refusal.
    let is_sure = |peek: &super::Peek| peek.is_certain && !text.contains("repeat any");
    match (found, is_fair) {
        (_, false) if is_reasoned => Err("reasoning passes an unfair performer".into()),
        (Fairness::Fair, false) => Err("an unfair performer is passed".into()),
        (Fairness::Unfair(peeks), true) if peeks.iter().any(is_sure) => {
            Err("two runs are said to differ, and do not".into())
        }
        _ if !trial.has_usual_caps() => Ok("with other caps"),
        (Fairness::Fair, true) => Ok(if is_reasoned { "fair by reasoning" } else { "fair by every run" }),
        (_, true) => Ok("fair, and refused"),
        (Fairness::Unfair(_), false) => Ok("unfair"),
        (Fairness::Undecided { .. }, false) => Ok("unfair, and undecided"),
    }
}

#[test]
fn no_unfair_performer_is_passed() {
    let tally = try_seeds("fair play", 4, |trial| {
        let text = generator::program(trial.seed);
        trial.compare(&text, || compare(trial, &text))
    });
    tally.require("fair by reasoning", 100);
    tally.require("unfair", 40);
}

#[test]
fn reasoning_is_sound_for_the_programs_of_every_other_test() {
    let tally = try_seeds("fair play in any program", 16, |trial| {
        let text = elmsley_oracle::generator::small(trial.seed);
        trial.compare(&text, || compare(trial, &text))
    });
    tally.require("fair by reasoning", 20);
}

#[test]
fn each_rule_of_reasoning_is_needed() {
    for &breakage in Breakage::ALL {
        let unfair = match breakage {
            Breakage::FollowsCardsThroughAShuffle => "let c = deck[1]; shuffle; flip c",
            Breakage::KnowsEverySize => {
                "secret pile a = [5S], b; spectator { deal choose 0..1 from a to b; cut size(b) }; say \"{deck[1]}\""
            }
            Breakage::SeesIntoPockets => {
                "shuffle; secret pile p; deal face up to p; spectator { deal face down from p }; say \"{table[1]}\""
            }
            Breakage::SeesTheSpectatorsBranch => "spectator { if choose [true, false] { cut 1 } }; say \"{deck[1]}\"",
            Breakage::SeesTheSpectatorTurnACard => "shuffle; spectator { flip deck; flip deck }; say \"{deck[1]}\"",
            Breakage::TakesDuplicatesForOneCard => "pile more = [AS]; shuffle; say \"{deck[1] == more[1]}\"",
            Breakage::GoesRoundOnce => "shuffle; glimpse deck[1]; repeat choose 1..2 { say \"{deck[1]}\"; duck }",
        };
        let text = format!("deck = [AS, 2H, 3C]; {unfair}");
        let passes = |broken| {
            Breakage::switch(broken);
            let doubts = doubts(&compiled(&text), &Budget::untimed(), Care::Broad, 1 << 20);
            Breakage::switch(None);
            doubts.is_ok_and(|doubts| doubts.is_empty())
        };
        assert_eq!((is_fair(&text), passes(None), passes(Some(breakage))), (Some(false), false, true), "{breakage:?}");
    }
}
