//! Poker, by trying every five of the cards.

use std::cmp::Reverse;

use elmsley_core::cards::Face;

use super::value::Value;
use super::{Step, Work, mistake};

/// A better hand is greater: first its place among the kinds of hand, then the values that settle a tie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hand {
    place: u8,
    values: Vec<u32>,
    pub name: &'static str,
}

pub(super) fn best_hand(cards: &Value, work: &mut Work) -> Step<Hand> {
    let cards = cards.items()?.iter().map(Value::face).collect::<Step<Vec<_>>>()?;
    if let Some(odd) = cards.iter().find(|card| card.suit().is_none()) {
        return Err(mistake(format!("{odd} is not in poker")));
    }
    best_with(&mut Vec::new(), &cards, work)
}

fn best_with(taken: &mut Vec<Face>, rest: &[Face], work: &mut Work) -> Step<Hand> {
    work.spend(1)?;
    let Some((&next, rest)) = rest.split_first().filter(|_| taken.len() < 5) else { return Ok(as_it_is(taken)) };
    taken.push(next);
    let with = best_with(taken, rest, work)?;
    taken.pop();
    Ok(if taken.len() + rest.len() < 5 { with } else { with.max(best_with(taken, rest, work)?) })
}

fn as_it_is(cards: &[Face]) -> Hand {
    let mut by_value: Vec<u32> = cards.iter().map(|card| if card.value() == 1 { 14 } else { card.value() }).collect();
    by_value.sort_by_key(|&value| Reverse(value));
    let copies = |value: u32| by_value.iter().filter(|&&other| other == value).count();
    let mut by_copies = by_value.clone();
    by_copies.sort_by_key(|&value| Reverse(copies(value)));
    let shape: Vec<usize> = by_copies.iter().map(|&value| copies(value)).collect();
    let is_flush = cards.len() == 5 && cards.iter().all(|card| card.suit() == cards[0].suit());
    let run = match by_value[..] {
        [14, 5, 4, 3, 2] => Some(vec![5]),
        [top, _, _, _, bottom] if shape[0] == 1 && top == bottom + 4 => Some(vec![top]),
        _ => None,
    };
    let (place, name, values) = match (&shape[..], run) {
        (_, Some(top)) if is_flush => (8, "straight flush", top),
        ([4 | 5, ..], _) => (7, "four of a kind", by_copies),
        ([3, 3, 3, 2, 2], _) => (6, "full house", by_copies),
        _ if is_flush => (5, "flush", by_value),
        (_, Some(top)) => (4, "straight", top),
        ([3, ..], _) => (3, "three of a kind", by_copies),
        ([2, 2, 2, 2, ..], _) => (2, "two pair", by_copies),
        ([2, ..], _) => (1, "pair", by_copies),
        _ => (0, "high card", by_value),
    };
    Hand { place, values, name }
}
