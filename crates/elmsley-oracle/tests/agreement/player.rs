//! The player must do just what the oracle does, given the same decisions.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::cards::{Face, Suit};
use elmsley_core::random::Random;
use elmsley_lang::compile::Settings;
use elmsley_lang::play::{self, Answer, Happening, Player, Trouble};
use elmsley_lang::program::Program;
use elmsley_oracle::trial::{Compared, Trial, same, try_seeds};
use elmsley_oracle::{Card, Ending, Oracle, Run, generator};

const RUNS: u64 = 3;

#[test]
fn the_player_agrees_with_the_oracle() {
    let tally = try_seeds("the player", 4, |trial| {
        let text = if trial.seed % 3 == 0 { generator::large(trial.seed) } else { generator::small(trial.seed) };
        trial.compare(&text, || compare(&text, trial))
    });
    tally.require("works", 200);
    tally.require("fails", 200);
}

#[test]
fn the_player_agrees_on_poker() {
    let tally = try_seeds("poker", 2, |trial| {
        // Few values and few suits make the rare hands common, and ties too. A face may come twice.
        let mut random = Random::new(trial.seed);
        let (lowest, values, suits) = (random.index(13), 1 + random.index(9), 1 + random.index(4));
        let mut hand = || {
            let size = random.index(9);
            let card =
                |_| Face::playing(((lowest + random.index(values)) % 13) as u32 + 1, Suit::ALL[random.index(suits)]);
            format!("{:?}", Vec::from_iter((0..size).map(card)))
        };
        let text = format!(
            "let a = {}; let b = {}; say \"{{[poker(a), poker(b), beats(a, b), beats(b, a)]}}\"",
            hand(),
            hand()
        );
        trial.compare(&text, || compare(&text, trial))
    });
    tally.require("works", 200);
}

fn compare(text: &str, trial: &Trial) -> Compared {
    let oracle = Oracle::new(text).with_most_work(20_000);
    let (program, mut kind) = (trial.compiled(text, &Settings::default())?, "too long");
    for seed in 0..RUNS {
        let Ok(expected) = oracle.sample(trial.seed * RUNS + seed) else { continue };
        // A long cycle can take many polls to come round.
        let (narrates, budget) = (seed == 0, trial.budget(if trial.has_usual_caps() { 50_000 } else { 300 }));
        let in_this_run = |difference| format!("{difference}\ndecisions: {:?}", expected.decisions);
        kind = match played(&program, &expected.decisions, narrates, &budget).map_err(in_this_run)? {
            Some(found) => compare_runs(found, &expected, narrates).map_err(in_this_run)?,
            None if expected.ending == Ending::Endless && !trial.has_usual_caps() => "too long",
            None if expected.ending == Ending::Endless => return Err("the player misses an endless loop".into()),
            None => return Err(in_this_run("the player does not end".into())),
        };
    }
    Ok(kind)
}

fn compare_runs(found: Run, expected: &Run, narrates: bool) -> Compared {
    let kind = |ending: &Ending| match ending {
        Ending::Works => "works",
        Ending::Fails => "fails",
        Ending::Dropped => "dropped",
        Ending::Endless => "endless",
        Ending::Error(_) => "an error",
    };
    if kind(&found.ending) != kind(&expected.ending) {
        same("the ending", &found.ending, &expected.ending)?;
    }
    same("the reports", &found.reported, &expected.reported)?;
    if expected.ending != Ending::Endless {
        same("the decisions", &found.decisions, &expected.decisions)?;
        if narrates {
            same("the patter", &found.said, &expected.said)?;
        }
    }
    if matches!(expected.ending, Ending::Works | Ending::Dropped) {
        // Only the order in which the cards were made is shared, not the numbers themselves.
        let from_zero = |piles: &[Vec<Card>]| {
            let first = piles.iter().flatten().map(|card| card.id).min().unwrap_or(0);
            let pile = |pile: &Vec<Card>| pile.iter().map(|card| (card.id - first, card.face, card.is_up)).collect();
            piles.iter().map(pile).collect::<Vec<Vec<_>>>()
        };
        same("the layout", from_zero(&found.piles), from_zero(&expected.piles))?;
    }
    Ok(kind(&expected.ending))
}

/// `None` if the budget runs out.
fn played(
    program: &Arc<Program>,
    decisions: &[Answer],
    narrates: bool,
    budget: &Budget,
) -> Result<Option<Run>, String> {
    let mut player = if narrates { Player::narrating(program) } else { Player::new(program) };
    let (mut made, mut said, mut reported) = (Vec::new(), Vec::new(), Vec::new());
    let ending = loop {
        match player.next(budget) {
            Err(Trouble::Stopped(_)) => return Ok(None),
            Err(Trouble::Error(error)) => break Ending::Error(error.message.clone()),
            Ok(Happening::Ended(play::Ending::Works)) => break Ending::Works,
            Ok(Happening::Ended(play::Ending::Fails(_))) => break Ending::Fails,
            Ok(Happening::Ended(play::Ending::Dropped)) => break Ending::Dropped,
            Ok(Happening::Ended(play::Ending::Endless)) => break Ending::Endless,
            Ok(Happening::Question(question)) => match decisions.get(made.len()) {
                Some(answer) if player.decide(answer) => made.push(answer.clone()),
                _ => return Err(format!("only the player asks {question:?}, after {} decisions", made.len())),
            },
            Ok(Happening::Said(words)) => said.push(words),
            Ok(Happening::Reported(_, value)) => reported.push(value.to_string()),
            Ok(_) => {}
        }
    };
    let card = |card: &play::LaidCard| Card { id: card.id, face: card.face, is_up: card.is_up };
    let piles = player.tabletop().piles.iter().map(|pile| pile.cards.iter().map(card).collect()).collect();
    Ok(Some(Run { ending, decisions: made, piles, said, reported }))
}
