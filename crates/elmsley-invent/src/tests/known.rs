//! Tasks whose answers are known, at full size.

use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock};
use num_bigint::BigUint;

use super::{BEST, COUNT, FIRST, invented, try_with};
use crate::Verdict;

macro_rules! task {
    ($name:literal) => {
        include_str!(concat!("../../tasks/", $name, ".trick"))
    };
}

#[track_caller]
fn count(text: &str, set: &[(&str, &str)]) -> String {
    invented(text, set, COUNT).count().expect("it finishes").to_string()
}

fn factorial(number: u32) -> BigUint {
    (1..=number).map(BigUint::from).product()
}

#[test]
fn values_and_moves_are_counted() {
    assert_eq!(["21", "27", "33"].map(|cards| count(task!("pick-ups"), &[("cards", cards)])), ["9", "27", "0"]);
    assert_eq!(count(task!("three-words"), &[]), "1102");
    let hummer = |before, after| count(task!("new-hummer"), &[("before", before), ("after", after)]);
    assert_eq!([hummer("2", "3"), hummer("4", "4"), hummer("10", "10")], ["6", "2046", "1342675335480"]);
}

#[test]
fn the_best_odds_are_found() {
    let best = invented(task!("best-stop"), &[], BEST);
    assert_eq!((best.verdict(), &best.solutions[0].holes[0].text[..]), (Verdict::Found, "3"));
    assert_eq!(best.solutions[0].probability.to_string(), "459/1120");
}

#[test]
fn a_shuffled_deck_is_no_obstacle() {
    // Elmsley's binary rule takes the top card down 13 places by in, in, out, in.
    let text = "shuffle; let card = deck[1]; ?? 0..20 { faro in | faro out }; claim deck[14] == card";
    assert_eq!(invented(text, &[], FIRST).solutions[0].holes[0].text, "faro in; faro in; faro out; faro in");
    // Any 9 cuts can be undone by just one more.
    let text = "shuffle; let card = deck[1]; ?? 10 { cut ?? 0..51 }; claim deck[1] == card";
    assert_eq!(count(text, &[]), 52_u64.pow(9).to_string());
    // Gilbreath's principle needs one packet to be reversed, and the cut before it may be anywhere.
    let text = "deck = si_stebbins; cut ?? 0..5; ?? { deal 20 | put deck[1..20] on table | put deck[1..21] on table }
        riffle table; claim all(deck[2 * i - 1].colour != deck[2 * i].colour for i in 1..26)";
    assert_eq!(count(text, &[]), "12");
}

#[test]
fn stacks_are_found_counted_and_ruled_out() {
    assert_eq!(invented(task!("colour-stack"), &[], FIRST).verdict(), Verdict::Found);
    assert_eq!(invented(task!("colour-stack"), &[("people", "5")], FIRST).verdict(), Verdict::Impossible);
    assert_eq!(count(task!("spelling-stack"), &[]), "1");
    let alternate = "deck = ?? orders(standard); cut choose 0..51; claim deck[1].colour != deck[2].colour";
    assert_eq!(count(alternate, &[]), (factorial(26).pow(2) * 2_u8).to_string());
    let aces =
        "deck = ?? orders(standard); piles hand[4]; deal 20 to hand; claim count(c.value == 1 for c in hand[4]) == 4";
    assert_eq!(count(aces, &[]), (factorial(48) * 120_u8).to_string());
}

#[test]
fn a_limit_leaves_what_was_found_and_ruled_out() {
    let budget = Budget::new(12.0, 256, Arc::new(CountingClock::default()));
    let text = "let start = deck\n?? 0..30 { faro in | faro out | cut 5 | reverse }\nclaim deck[1..9] == start[44..52]";
    let stopped = try_with(text, &[], COUNT, &budget).unwrap();
    assert_eq!((stopped.verdict(), stopped.count()), (Verdict::Unknown, None));
    let (line, steps) = stopped.open_from.unwrap();
    assert!(line == 2 && stopped.ruled_out >= ((4_u64.pow(steps as u32) - 1) / 3).into());
    assert!(stopped.details()[1].contains("are ruled out. Every filling with fewer than"), "{:?}", stopped.details());
}
