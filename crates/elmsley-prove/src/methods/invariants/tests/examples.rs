//! Published tricks on whole decks, and others of their kinds. The oracle cannot go through these.

use elmsley_core::budget::Budget;
use elmsley_lang::program::Value;
use elmsley_oracle::Oracle;

use super::random_programs::check_failure;
use crate::outcome::{Covered, Outcome};
use crate::proof::fraction;
use crate::tests::compiled;

macro_rules! program {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/", $name, ".trick"))
    };
}

fn outcome(text: &str) -> Outcome {
    let (program, budget) = (compiled(text), Budget::untimed());
    match super::super::bits::attempt(&program, &budget).unwrap() {
        Outcome::Cannot => super::super::attempt(&program, &budget).unwrap(),
        outcome => outcome,
    }
}

/// `holds`, `fails`, `cannot`, or the odds of a trick that fails. The oracle confirms each failure.
#[track_caller]
fn verdict(text: &str) -> String {
    match outcome(text) {
        Outcome::Covered(Covered { failure: None, .. }) | Outcome::CoveredBy(..) => "holds".into(),
        Outcome::Covered(Covered { failure: Some(run), odds: Some(odds), .. }) => {
            check_failure(&compiled(text), &Oracle::new(text), &run).unwrap();
            fraction(&odds.works, &(&odds.works + &odds.fails)).to_string()
        }
        Outcome::Fails(run) => {
            check_failure(&compiled(text), &Oracle::new(text), &run).map(|()| "fails".into()).unwrap()
        }
        _ => "cannot".into(),
    }
}

/// Each variant puts one piece of text in place of another.
#[track_caller]
fn check(text: &str, variants: &[(&str, &str, &str)]) {
    assert_eq!(verdict(text), "holds");
    for &(old, new, expected) in variants {
        assert!(text.contains(old), "{old}");
        assert_eq!(verdict(&text.replace(old, new)), expected, "with {new:?} for {old:?}");
    }
}

#[test]
fn the_parity_grid() {
    check(program!("big-grid"), &[("careless = false", "careless = true", "1/2")]);
}

#[test]
fn hummers_cut_and_turn() {
    let variants =
        [("= 52", "= 104", "holds"), ("= 52", "= 51", "fails"), ("= 2", "= 4", "holds"), ("= 2", "= 3", "fails")];
    check(program!("hummer-full-deck"), &variants);
    check(program!("royal-hummer"), &[("turn a", "", "fails"), ("2 * (choose", "(choose", "fails")]);
}

#[test]
fn the_stay_stack() {
    let claim = "claim all(deck[i].value == deck[53 - i].value for i in 1..26)";
    let claims = "for i in 1..26 { claim deck[i].value == deck[53 - i].value }";
    check(program!("stay-stack"), &[(claim, claims, "holds"), ("faro in", "cut 1", "fails"), ("[4]", "[3]", "fails")]);
}

#[test]
fn shuffle_bored() {
    let counted = "count(c.up for c in right) == 23 and all(c.up";
    let variants =
        [("all(c.up", counted, "holds"), ("let predicted", "shuffle; let predicted", "holds"), ("turn y", "", "fails")];
    check(program!("shuffle-bored"), &variants);
}

#[test]
fn a_loop_that_reads_its_cards_is_not_taken_for_one_that_does_not() {
    let reading = "turn deck[1..together]\nif deck[1].up and deck[30].up { flip deck[2] }";
    check(program!("hummer-full-deck"), &[("turn deck[1..together]", reading, "cannot")]);
}

#[test]
fn the_proof_keeps_the_invariant() {
    let invariants = crate::prove(&compiled(program!("hummer-full-deck")), &Budget::untimed()).unwrap().invariants;
    let [invariant] = &invariants[..] else { panic!("{invariants:?}") };
    let [odd, even] = [1, 0].map(|rest| format!("count(deck[i].up for i in 1..52 if i % 2 == {rest})"));
    assert_eq!(invariant.expression, format!("{odd} - {even}"));
    assert_eq!((&invariant.value, invariant.first_line, invariant.last_line), (&Value::Int(0), 5, 8));
}

#[test]
fn a_hamming_code_finds_the_turned_card() {
    let text = "deck = numbered(63)
        let is_odd(p) = count(deck[i].up for i in 1..63 if (i / p) % 2 == 1) % 2 == 1
        for i in 1..63 { if choose [true, false] { flip deck[i] } }
        for p in [1, 2, 4, 8, 16, 32] { if is_odd(p) { flip deck[p] } }
        secret k = choose 1..63
        spectator { flip deck[k] }
        claim sum(p for p in [1, 2, 4, 8, 16, 32] if is_odd(p)) == k";
    check(text, &[("8, 16, 32] { if", "8] { if", "1/4")]);
}

#[test]
fn all_but_the_first_prisoner_call_their_hats() {
    let text = "let hats = [choose [red, black] for i in 1..100]
        let heard = count(hats[i] == red for i in 2..100) % 2
        for i in 2..100 {
            let guess = if (heard + count(hats[j] == red for j in i + 1..100)) % 2 == 1 then red else black
            claim guess == hats[i]
            if guess == red { heard = heard + 1 }
        }";
    check(text, &[("for i in 2..100) % 2", "for i in 1..100) % 2", "1/2")]);
}

#[test]
fn parity_survives_any_shuffles() {
    let text = "repeat any { shuffle; flip deck[choose 1..52]; flip deck[choose 1..52] }
        claim count(c.up for c in deck) % 2 == 0";
    check(text, &[("% 2", "% 4", "fails")]);
}

const CUTS_AND_TURNS: &str = "for i in 1..26 { flip deck[2 * i] }
    repeat any { cut choose 0..51; turn deck[1..2] }
    for i in 1..26 { flip deck[2 * i] }";

#[test]
fn a_chosen_card_is_the_only_one_that_faces_the_other_way() {
    let claim = "[c for c in deck if c.up] == [card] or [c for c in deck if not c.up] == [card]";
    let text =
        format!("shuffle; secret card = choose deck; spectator {{ flip card }}\n{CUTS_AND_TURNS}\nclaim {claim}");
    let counted = "count(c.up == card.up for c in deck) == 1";
    check(&text, &[(claim, counted, "holds"), ("[1..2]", "[1..3]", "fails"), ("if not c.up", "if c.up", "fails")]);
}

#[test]
fn a_count_is_as_it_was_before() {
    let text = "shuffle
        for c in deck { if c.colour == red { flip c } }
        let in_step(cards) = count(cards[i].up == (i % 2 == 0) for i in 1..52)
        let before = in_step(deck)
        repeat any { cut 2 * (choose 0..25); turn deck[1..2] }
        claim in_step(deck) == before";
    check(text, &[("2 * (", "(", "fails")]);
}

#[test]
fn mates_stay_mirrored_whichever_way_it_is_said() {
    let claim = "claim all(position(standard[i], deck) + position(standard[53 - i], deck) == 53 for i in 1..26)";
    let text = format!("repeat any {{ if choose [true, false] {{ faro out }} else {{ faro in }} }}\n{claim}");
    let by_card = "for c in standard { claim deck[53 - position(c, deck)] == standard[53 - position(c, standard)] }";
    check(&text, &[(claim, by_card, "holds"), ("faro in", "cut 1", "fails")]);
}
