//! Turning a waiting `choose` or an `ask` into options that point at the cards and piles they mean.

use elmsley_lang::play::Player;
use elmsley_lang::program::{Act, Among, AskSite, Value};

use super::options::{Choice, Options};

/// A longer range of positions is offered as plain numbers.
const MOST_POINTED_AT: u64 = 10_000;

/// The `count` options of the waiting `choose`. With `shows_faces`, face-down cards go by their faces too.
/// `piles` has what each pile is called.
pub(super) fn of_choice(player: &Player, count: u64, shows_faces: bool, piles: &[String]) -> Options {
    let Act::Choice(site) = player.program().act(player.step()) else { return Options::Listed { choices: Vec::new() } };
    let counts_in = site.position_in.map(|whole| player.machine().get(whole));
    if site.among == Among::Numbers
        && (counts_in.is_none() || count > MOST_POINTED_AT)
        && let (Some(Value::Int(first)), Some(Value::Int(last))) = (player.option(0), player.option(count - 1))
    {
        return Options::Numbers { first, last };
    }
    let mut choices = labelled(player, (0..count).filter_map(|index| player.option(index)), shows_faces, piles);
    if let Some(whole) = counts_in {
        choices.iter_mut().for_each(|choice| point(choice, whole, player));
    }
    Options::Listed { choices }
}

/// Makes a number point at the card or the pile that stands at that position.
fn point(choice: &mut Choice, whole: &Value, player: &Player) {
    let Value::Int(position @ 1..) = choice.value else { return };
    let Ok(index) = usize::try_from(position - 1) else { return };
    match whole {
        &Value::Pile(pile) => choice.card = player.machine().piles[pile as usize].get(index).copied(),
        Value::List(items) => match items.get(index) {
            Some(&Value::Pile(pile)) => choice.pile = Some(pile),
            Some(&Value::Card(card)) => choice.card = Some(card),
            _ => {}
        },
        _ => {}
    }
}

pub(super) fn labelled(
    player: &Player,
    values: impl Iterator<Item = Value>,
    shows_faces: bool,
    piles: &[String],
) -> Vec<Choice> {
    let name = |value: &Value| {
        if let Value::Pile(pile) = *value { piles[pile as usize].clone() } else { player.describe(value) }
    };
    let is_visible = |value: &Value| {
        let mut are_up = true;
        value.for_each_card(&mut |card| are_up &= player.laid_card(card).is_up);
        shows_faces || are_up
    };
    let label = |(index, value): (usize, Value)| {
        let number = (index + 1).to_string();
        let numbered = |label: String| Choice { key: number.clone(), label, ..Choice::plain(value.clone()) };
        match value {
            Value::Card(card) if is_visible(&value) => {
                let face = player.laid_card(card).face.to_string();
                Choice { key: face.clone(), card: Some(card), ..numbered(face) }
            }
            Value::Card(card) => Choice { card: Some(card), ..numbered(format!("card {number}")) },
            Value::Pile(pile) => Choice { pile: Some(pile), ..numbered(name(&value)) },
            Value::List(ref items) => numbered(match items.first() {
                Some(Value::Pile(_)) => items.iter().map(name).collect::<Vec<_>>().join(", "),
                _ if is_visible(&value) && !holds_piles(&value) => player.describe(&value),
                _ => format!("option {number}"),
            }),
            _ => Choice::plain(value.clone()),
        }
    };
    let mut options: Vec<(Value, u64)> = values.zip(0..).collect();
    options.dedup_by(|(later, _), (earlier, _)| later == earlier);
    let choice = |(place, (value, index))| Choice { index, ..label((place, value)) };
    let mut choices: Vec<Choice> = options.into_iter().enumerate().map(choice).collect();
    // Two cards with one face can only be told apart by where they stand.
    let mut meanings = rustc_hash::FxHashMap::default();
    if !choices.iter().all(|choice| **meanings.entry(&choice.key).or_insert(&choice.value) == choice.value) {
        choices.iter_mut().zip(1..).for_each(|(choice, number)| choice.key = format!("{number}"));
    }
    choices
}

fn holds_piles(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(holds_piles),
        other => matches!(other, Value::Pile(_)),
    }
}

/// What may be said to the `ask` that has just been worked out. `answers` are the true ones.
pub(super) fn of_ask(player: &Player, answers: &[Value]) -> Options {
    let Act::Ask(&AskSite { position_in: Some(searched), .. }) = player.program().act(player.step()) else {
        return Options::like(answers);
    };
    let whole = player.machine().get(searched);
    let size = match whole {
        &Value::Pile(pile) => player.machine().piles[pile as usize].len(),
        other => other.as_list().map_or(0, <[Value]>::len),
    } as i64;
    // A secret list may be longer in another possibility.
    if !answers.iter().all(|answer| matches!(*answer, Value::Int(number) if number <= size)) {
        return Options::like(answers);
    }
    if size as u64 > MOST_POINTED_AT {
        return Options::Numbers { first: 1, last: size };
    }
    let mut choices: Vec<Choice> = (1..=size).map(|position| Choice::plain(Value::Int(position))).collect();
    choices.iter_mut().for_each(|choice| point(choice, whole, player));
    Options::Listed { choices }
}
