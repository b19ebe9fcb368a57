//! Lets a card be touched in place of typing its name, its row and column, or its depth. Nothing in a program says
//! what a number is for, so every answer is tried to see what it does to the cards.

use elmsley_core::budget::Budget;
use elmsley_lang::program::{CardId, PileId, Value};
use elmsley_teach::perform::{CueKind, Need, Options, Performance, Request};
use elmsley_teach::view::{Layout, SeenPile, View};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// Numbers in the first request, and in a second.
const MOST_TRIED: [i64; 2] = [104, 13];
/// Cues between an answer and the move that it leads to.
const MOST_CUES: usize = 4;
/// This is only a convenience, so it must not keep the spectator waiting.
const MOST_SECONDS: f64 = 0.5;

/// A card or a pile that stands for one or two replies.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Touch {
    card: Option<CardId>,
    pile: Option<PileId>,
    replies: Vec<String>,
    /// The cues that come between the replies.
    skips: usize,
}

/// Empty unless each way to answer singles out a different card.
pub(super) fn touches(performance: &Performance, request: &Request, in_sight: &View, budget: &Budget) -> Vec<Touch> {
    if let Options::Typed { sample: Value::Face(_), .. } = request.options {
        let named = in_sight.cards().filter_map(|card| Some((card.id, card.face?.to_string())));
        return named.map(|(id, face)| Touch { card: Some(id), pile: None, replies: vec![face], skips: 0 }).collect();
    }
    let before = performance.view();
    if let Some(piles) = numbered_piles(&before, request) {
        return piles;
    }
    let trial = Trial { before, deadline: budget.elapsed() + MOST_SECONDS, budget };
    let all = trial.each_answer(performance, request, &[], 0).unwrap_or_default();
    let cards: FxHashSet<CardId> = all.iter().filter_map(|touch| touch.card).collect();
    if cards.len() == all.len() && all.len() > 1 { all } else { Vec::new() }
}

/// Patter that asks "which pile", with one row of piles on the table, means them by their numbers.
fn numbered_piles(view: &View, request: &Request) -> Option<Vec<Touch>> {
    request.prompt.as_ref().filter(|prompt| prompt.to_lowercase().contains("which pile"))?;
    let rows = view.groups.iter().filter(|group| group.layout != Layout::Single && group.cards().next().is_some());
    let [row] = Vec::from_iter(rows)[..] else { return None };
    let touch = |reply: String| {
        let pile = row.piles.get(reply.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(Touch { card: None, pile: Some(pile.id), replies: vec![reply], skips: 0 })
    };
    match &request.options {
        &Options::Numbers { first, last } => (first..=last).map(|number| touch(number.to_string())).collect(),
        Options::Listed { choices } => {
            let plain = choices.iter().map(|choice| choice.card.or(choice.pile).is_none().then(|| choice.key.clone()));
            plain.map(|key| touch(key?)).collect()
        }
        Options::Typed { .. } => None,
    }
}

fn piles(view: &View) -> impl Iterator<Item = &SeenPile> {
    view.groups.iter().flat_map(|group| &group.piles)
}

/// The only card that has been turned over, or has gone to another pile.
fn lone_change(before: &View, after: &View) -> Option<CardId> {
    let lie = |view| -> FxHashSet<(CardId, PileId, bool)> {
        piles(view).flat_map(|pile| pile.cards.iter().map(|card| (card.id, pile.id, card.is_up))).collect()
    };
    if let [&(card, ..)] = Vec::from_iter(lie(before).difference(&lie(after)))[..] { Some(card) } else { None }
}

/// The last of `count` cards that have been cut or dealt from the top of a pile.
fn cut_point(before: &View, after: &View, count: usize) -> Option<CardId> {
    piles(before).find_map(|pile| {
        let top = piles(after).find(|later| later.id == pile.id)?.cards.first();
        let last = pile.cards.get(count.checked_sub(1)?)?;
        (top.map(|card| card.id) == pile.cards.get(count).map(|card| card.id)).then_some(last.id)
    })
}

struct Trial<'b> {
    before: View,
    deadline: f64,
    budget: &'b Budget,
}

impl Trial<'_> {
    fn each_answer(&self, from: &Performance, request: &Request, given: &[String], skips: usize) -> Option<Vec<Touch>> {
        let (Need::Choice | Need::Secret, &Options::Numbers { first, last }) = (request.need, &request.options) else {
            return None;
        };
        (last.checked_sub(first)? < *MOST_TRIED.get(given.len())?).then_some(())?;
        let mut touches = Vec::new();
        for number in first..=last {
            (self.budget.elapsed() < self.deadline).then_some(())?;
            let mut performance = from.clone();
            performance.reply(&number.to_string(), self.budget).ok()?;
            touches.extend(self.follow(performance, [given, &[number.to_string()]].concat(), skips)?);
        }
        Some(touches)
    }

    fn follow(&self, mut performance: Performance, replies: Vec<String>, skips: usize) -> Option<Vec<Touch>> {
        for heard in 0..MOST_CUES {
            match performance.next(self.budget).ok()?.kind {
                CueKind::Say { .. } | CueKind::Seal => {}
                CueKind::Request(request) => return self.each_answer(&performance, &request, &replies, heard),
                CueKind::Move { .. } => {
                    let after = performance.view();
                    let count = if let [count] = &replies[..] { count.parse().ok() } else { None };
                    let card = lone_change(&self.before, &after).or_else(|| cut_point(&self.before, &after, count?));
                    return match card {
                        Some(card) => Some(vec![Touch { card: Some(card), pile: None, replies, skips }]),
                        // Cutting no cards, or all of them, is left to its button.
                        None => (count.is_some() && after == self.before).then(Vec::new),
                    };
                }
                _ => return None,
            }
        }
        None
    }
}
