//! Counts, lists and best odds against trying every filling with the oracle.

use elmsley_core::budget::Budget;
use elmsley_lang::compile::Settings;
use elmsley_oracle::Oracle;
use elmsley_oracle::trial::{Compared, Trial, same, try_seeds};
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::generator::{Part, program};
use super::{BEST, COUNT, try_with};
use crate::sabotage::{BROKEN, Breakage};
use crate::{Verdict, Wanted};

/// The oracle follows a loop that goes by chance to a depth. One that has not nearly always ended by then never will.
const DEPTH: u32 = 40;

/// `None` if the oracle cannot tell.
struct Truth {
    holds: bool,
    odds: Option<Option<BigRational>>,
}

fn truth_of(text: &str, trial: &Trial) -> Option<Truth> {
    if !trial.compiled(text, &Settings::default()).is_ok_and(|program| !program.claims.is_empty()) {
        return Some(Truth { holds: false, odds: Some(None) });
    }
    let truth = Oracle::new(text).with_most_work(60_000).with_depth(DEPTH).truth().ok()?;
    let is_sound = truth.error.is_none()
        && truth.endless.is_zero()
        && truth.fails.is_zero()
        && !truth.works.is_zero()
        && truth.determination.as_ref().is_none_or(|claim| claim.holds);
    let ends_by_chance = truth.has_odds && truth.cut_off < BigRational::new(1.into(), 1_000_000.into());
    if truth.cut_off.is_zero() {
        let guessed = truth.determination.as_ref().map(|claim| &claim.guessed / (&truth.works + &truth.fails));
        let odds = truth.probability().filter(|_| truth.has_odds || truth.holds()).map(|odds| guessed.unwrap_or(odds));
        Some(Truth { holds: truth.holds(), odds: Some(odds) })
    } else {
        (!is_sound || ends_by_chance).then_some(Truth { holds: is_sound, odds: None })
    }
}

/// Without spaces, separators and round brackets, in which the two ways of filling differ.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && !";()".contains(*c)).collect()
}

fn truths(part: &Part, trial: &Trial) -> Option<Vec<Truth>> {
    part.fillings.iter().map(|(text, _)| truth_of(text, trial)).collect()
}

fn compare(part: &Part, truths: &[Truth], trial: &Trial) -> Compared {
    let budget = || {
        let mut caps = *trial.budget(1).caps();
        // A prover that is cut short would only hide what the search does.
        if trial.seed % 8 < 6 {
            caps = elmsley_core::caps::Caps { invent: caps.invent, ..*Budget::untimed().caps() };
        }
        caps.invent.fewest_sifted = if trial.seed.is_multiple_of(5) { usize::MAX } else { 1 };
        trial.budget(20_000).with_caps(caps)
    };
    let mut holding = Vec::from_iter(part.fillings.iter().zip(truths).filter(|(_, truth)| truth.holds).map(|it| it.0));
    holding.sort_by_key(|(_, steps)| steps);
    let most = [1, 3, 100][(trial.seed / 8 % 3) as usize];
    let found = match try_with(&part.text, &[], Wanted { most, ..COUNT }, &budget()) {
        Ok(found) => found,
        Err(error) if error.message.contains("never called") => return Ok("refused"),
        Err(error) if holding.is_empty() && !error.message.contains("confirm") => return Ok("a mistake"),
        Err(error) => return Err(format!("an error: {}", error.message)),
    };
    same("the number of fillings", &found.fillings, &BigUint::from(part.fillings.len()))?;
    if found.holding > holding.len().into() || found.ruled_out > (part.fillings.len() - holding.len()).into() {
        return Err(format!(
            "{} hold and {} are ruled out, but {} hold",
            found.holding,
            found.ruled_out,
            holding.len()
        ));
    }
    if found.unfinished.is_some() {
        let is_excused = !trial.has_usual_caps() || part.text.contains("while");
        return if is_excused { Ok("unfinished") } else { Err(found.details().join(" ")) };
    }
    same("the count", found.count(), Some(&holding.len().into()))?;
    same("the number listed", found.solutions.len(), holding.len().min(most))?;
    let mut unlisted = holding.clone();
    for solution in &found.solutions {
        let is_it =
            |(text, steps): &&(String, usize)| *steps == unlisted[0].1 && squeezed(text) == squeezed(&solution.program);
        let index =
            unlisted.iter().position(is_it).ok_or(format!("this is not the next solution:\n{}", solution.program))?;
        unlisted.remove(index);
    }
    if !holding.is_empty() {
        return Ok(if holding.len() < part.fillings.len() { "some hold" } else { "all hold" });
    }
    same("the verdict", found.verdict(), Verdict::Impossible)?;
    let Some(odds) = truths.iter().map(|truth| truth.odds.clone()).collect::<Option<Vec<_>>>() else {
        return Ok("none holds");
    };
    let (best, expected) = (try_with(&part.text, &[], BEST, &budget()), odds.into_iter().flatten().max());
    match best {
        Ok(best) if best.unfinished.is_some() && !trial.has_usual_caps() => Ok("unfinished"),
        Ok(best) => {
            same("whether all were tried", best.is_exhaustive(), true)?;
            same("the best odds", best.solutions.first().map(|best| &best.probability), expected.as_ref())?;
            Ok(if expected.is_some_and(|odds| !odds.is_zero() && !odds.is_one()) { "best odds" } else { "none holds" })
        }
        Err(error) => same("an error", Some(&error.message), expected.map(|_| &part.text).or(Some(&error.message)))
            .map(|()| "a mistake"),
    }
}

#[test]
fn every_filling_is_judged_as_the_oracle_judges_it() {
    let tally = try_seeds("inventing", 8, |trial| {
        let part = program(trial.seed);
        trial.compare(&part.text, || {
            truths(&part, trial).map_or(Ok("too much for the oracle"), |truths| compare(&part, &truths, trial))
        })
    });
    tally.require("some hold", 150);
    tally.require("best odds", 100);
}

#[test]
fn the_random_programs_notice_each_broken_shortcut() {
    use Breakage::*;
    let mut unnoticed = vec![
        ForgetsDecisions,
        MixesNamedCardsWithTheRest,
        TakesEveryLoopToEnd,
        TrustsASample,
        KeepsWhatWasSeenOnAnotherBranch,
    ];
    for trial in (0..3000).map(Trial::new) {
        let part = program(trial.seed);
        // The oracle is slow, so it is asked only about programs that have what a breakage needs.
        let has = |words: &[&str]| words.iter().any(|word| part.text.contains(word));
        let may_show = |breakage: &Breakage| match breakage {
            _ if has(&["trick"]) => false,
            KeepsWhatWasSeenOnAnotherBranch => has(&["orders"]) && has(&["determines"]),
            _ if has(&["orders", "inverse"]) => false,
            ForgetsDecisions => has(&["repeat", "while"]),
            MixesNamedCardsWithTheRest => has(&["shuffle", "riffle"]) && !has(&[".value", "determines", "while"]),
            TakesEveryLoopToEnd => has(&["while deck"]),
            TrustsASample => trial.budget(1).caps().invent.sampled_runs <= 3 && !has(&["while"]),
        };
        let Some(truths) = unnoticed.iter().any(may_show).then(|| truths(&part, &trial)).flatten() else { continue };
        unnoticed.retain(|breakage| {
            BROKEN.set(Some(*breakage));
            !may_show(breakage) || compare(&part, &truths, &trial).is_ok()
        });
        if unnoticed.is_empty() {
            return;
        }
    }
    panic!("no program shows {unnoticed:?}");
}
