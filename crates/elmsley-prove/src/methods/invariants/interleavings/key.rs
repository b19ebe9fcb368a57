//! Writing a run down, so that two which read the same have the same future.

use elmsley_lang::program::{CardId, Value};
use rustc_hash::FxHashMap;

use super::super::runner::Run;
use super::algebra::{Card, Interest, Situation};
use crate::methods::general::Flow;

/// It is good for as long as no more of a face is read than the interest says.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key {
    numbers: [usize; 2],
    interest: Interest,
    values: Vec<Value>,
    piles: Vec<Vec<CardId>>,
    cards: Vec<Value>,
}

impl Key {
    pub fn of(run: &Run, now: &Situation, flow: &Flow, interest: Interest) -> Option<Key> {
        let (mut numbers, mut cards) = (FxHashMap::default(), Vec::new());
        let mut number = |card: CardId| {
            let next = numbers.len() as CardId;
            *numbers.entry(card).or_insert_with(|| {
                cards.push(run.sides[card as usize].clone());
                match now.cards[card as usize] {
                    Card::Known(face) => cards.extend(interest.in_face(face)),
                    Card::At(place) => cards.push(Value::Card(place as CardId)),
                }
                next
            })
        };
        let piles = run.machine.piles.iter().map(|pile| pile.iter().copied().map(&mut number).collect()).collect();
        let mut renumber =
            |part: &Value| Ok(if let Value::Card(card) = *part { Value::Card(number(card)) } else { part.clone() });
        let live = flow.live(run.machine.pc).iter().map(|&register| run.machine.get(register));
        let values = live.chain([&run.met_claim]).map(|value| value.map_cards(&mut renumber).ok());
        let (values, numbers) = (values.collect::<Option<_>>()?, [run.machine.pc, now.facts as usize]);
        Some(Key { numbers, interest, values, piles, cards })
    }
}
