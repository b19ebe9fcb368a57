//! Choosing a run to show when none has been asked for.

use std::collections::BTreeSet;
use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::random::Random;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::{Answer, Ending, Happening, Player, Question, Trouble};
use elmsley_lang::program::Program;

const SEEDS: u64 = 32;
/// Enough passes of a `repeat any` to see what it does.
const PASSES: usize = 3;

struct Trial {
    seed: u64,
    works: bool,
    /// How many different moves of the program it does.
    variety: usize,
    passes: usize,
    /// How many of its choices are near an end of their options, where a trick is often at its dullest.
    extremes: usize,
    length: usize,
}

/// One of the seeds from `first` on. Its run ends as most do, shows most of the program, and is on the short side.
pub fn typical_seed(program: &Arc<Program>, first: u64, budget: &Budget) -> Result<u64, Stop> {
    let mut trials = Vec::new();
    for seed in (0..if program.may(Effects::VARIES) { SEEDS } else { 0 }).map(|index| first.wrapping_add(index)) {
        trials.extend(trial(program, seed, budget)?);
    }
    let most_work = 2 * trials.iter().filter(|trial| trial.works).count() >= trials.len();
    trials.retain(|trial| trial.works == most_work);
    trials.sort_by_key(|trial| trial.length);
    let short = trials.get(trials.len() / 3).map_or(0, |trial| trial.length);
    let oddness =
        |trial: &&Trial| (!trial.variety, trial.passes.abs_diff(PASSES), trial.extremes, trial.length.abs_diff(short));
    Ok(trials.iter().min_by_key(oddness).map_or(first, |trial| trial.seed))
}

/// `None` for a run that does not count, or is long.
fn trial(program: &Arc<Program>, seed: u64, budget: &Budget) -> Result<Option<Trial>, Stop> {
    let (mut player, mut random) = (Player::narrating(program), Random::new(seed));
    let (mut moves, mut passes, mut extremes, mut length) = (BTreeSet::new(), 0, 0, 0);
    while length < budget.caps().explain.longest_run {
        length += 1;
        match player.advance(budget) {
            Err(Trouble::Stopped(stop)) => return Err(stop),
            Err(Trouble::Error(_)) | Ok(Some(Happening::Ended(Ending::Dropped))) => break,
            Ok(Some(Happening::Ended(ending))) => {
                return Ok(Some(Trial {
                    seed,
                    works: ending == Ending::Works,
                    variety: moves.len(),
                    passes,
                    extremes,
                    length,
                }));
            }
            Ok(Some(Happening::Question(question))) => {
                let answer = question.at_random(&mut random);
                if let (Question::Choose { options }, &Answer::Choose(index)) = (question, &answer) {
                    extremes += usize::from(index.min(options - 1 - index) < options / 3 && options > 4);
                }
                passes += usize::from(player.decide(&answer) && answer == Answer::Again(true));
            }
            Ok(Some(Happening::Moved)) => _ = moves.insert(player.step()),
            // A long stretch of work with nothing to show.
            Ok(None) => length += budget.caps().explain.longest_run / 16,
            Ok(_) => {}
        }
    }
    Ok(None)
}
