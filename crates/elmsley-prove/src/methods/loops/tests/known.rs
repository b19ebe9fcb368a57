//! Tricks at full size, whose answers come from a formula, a plain count, or Storm.

use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock};
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::compile::{Settings, compile};
use num_rational::BigRational;
use num_traits::Zero;

use crate::{Proof, Verdict, prove};

fn attempted(text: &str) -> Result<Proof, Diagnostic> {
    let budget = Budget::new(50_000.0, 256, Arc::new(CountingClock::default()));
    prove(&compile(&Source::new("test", text), &Settings::default()).unwrap(), &budget)
}

fn proved(text: &str) -> Proof {
    attempted(text).unwrap()
}

fn trick(name: &str) -> Proof {
    proved(&std::fs::read_to_string(format!("{}/tests/loops/{name}.trick", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn odds(proof: &Proof) -> String {
    proof.probability.as_ref().map_or("none".into(), BigRational::to_string)
}

fn first_report(proof: &Proof) -> Vec<String> {
    proof.reports[0].values.iter().map(|(value, share)| format!("{value}: {share}")).collect()
}

#[test]
fn games_have_their_known_odds() {
    for (name, right) in [
        ("penney", "2/3"),
        ("small-war", "8581607991625/13570757282612"),
        ("craps", "244/495"),
        ("first-to-cut-an-ace", "13/25"),
        ("collect-the-suits", "195/512"),
        ("snap-with-redeals", "84555274/143708329"),
        ("pair-with-redeals", "305643414088783/594044297070298"),
        // (1 - r^20) / (1 - r^60), where r is 7/6.
        ("gamblers-ruin", "13367494538843734067838845976576/6671906423323638386873070838575553"),
    ] {
        let proof = trick(name);
        assert_eq!((odds(&proof).as_str(), proof.verdict), (right, Verdict::Fails), "{name}");
        assert!(proof.counterexample.is_some() && proof.endless.unwrap().is_zero(), "{name}");
    }
}

#[test]
fn a_list_that_is_only_searched_has_a_state_for_each_set() {
    assert_eq!(odds(&trick("collect-the-values")), "1/13");
}

#[test]
fn a_list_that_grows_in_one_long_run_does_not_hold_up_the_proof() {
    let text = include_str!("../../../../tests/loops/collect-the-suits.trick");
    // Counted work, which is less than the general search alone would spend on its first run.
    let budget = Budget::new(120.0, Budget::DEFAULT_MIB, Arc::new(CountingClock::default()));
    let proof = prove(&compile(&Source::new("test", text), &Settings::default()).unwrap(), &budget).unwrap();
    assert_eq!(odds(&proof), "195/512");
}

#[test]
fn odds_of_hundreds_of_digits_are_exact() {
    let right = "\
        4230652413634017984076698486424171096219222559022818260623356970260483780225998855113636129235678523\
        4640513828695323078784156291055917447297948732467597916584064254555332567593648141725541174739608165\
        18876597447974026639847353574593039601024/1369501496753969735278819830814652610288496214551701455881\
        6970417447562499596134218010682960040621100128843035896092754726586095146707661874610207769199503399\
        916034899441971752711026065074547425963280116793932135816011334619917335124655949485";
    assert_eq!(odds(&trick("riffle-to-the-top")), right);
}

#[test]
fn reports_after_a_loop_are_exact() {
    let aces = first_report(&trick("redeal-without-an-ace"));
    assert_eq!(aces, ["1: 16215/18472", "2: 1081/9236", "3: 47/9236", "4: 1/18472"]);
    let places: Vec<String> = (1..=52).map(|place| format!("{place}: 1/52")).collect();
    assert_eq!(first_report(&trick("top-to-random")), places);
}

#[test]
fn a_trick_that_ends_with_probability_one_holds_and_says_so() {
    for text in [
        "while deck[1] != AS { shuffle }; claim deck[1] == AS",
        "shuffle; while deck[1] != AS { riffle }; claim deck[1] == AS",
        "repeat any { cut 1; while deck[1].value != 1 { shuffle } }; claim deck[1].value == 1",
    ] {
        let proof = proved(text);
        assert_eq!((proof.verdict, odds(&proof).as_str()), (Verdict::Holds, "1"), "{text}");
        assert!(proof.headline().contains("ends with probability 1"), "{text}");
    }
}

#[test]
fn a_trick_that_may_never_end_has_three_shares_and_no_probability() {
    for (name, verdict, shares) in [
        ("stuck-on-even-places", Verdict::Unknown, ["1/2", "0", "1/2"]),
        ("beggar-my-neighbour", Verdict::Fails, ["9/22", "14/33", "1/6"]),
    ] {
        let proof = trick(name);
        assert_eq!((proof.verdict, odds(&proof).as_str()), (verdict, "none"), "{name}");
        let ([works, fails], endless) = (proof.ended.unwrap(), proof.endless.unwrap());
        assert_eq!([works, fails, endless].map(|share| share.to_string()), shares, "{name}");
    }
}

#[test]
fn an_endless_while_is_no_repeat() {
    for text in [
        "deck = numbered(4); repeat any { cut 1; while deck[1].value == 3 { shuffle deck[2..4] } }; claim true",
        "deck = numbered(4); while deck[1].value != 2 { repeat any { cut 2 } }; claim true",
    ] {
        let budget = Budget::new(300.0, 256, Arc::new(CountingClock::default()));
        let proof = prove(&compile(&Source::new("test", text), &Settings::default()).unwrap(), &budget);
        assert_eq!(proof.unwrap().verdict, Verdict::Unknown, "{text}");
    }
}

#[test]
fn a_number_that_soon_overflows_is_no_counter() {
    for (start, step) in [("1", "n * 2"), ("1", "n + n"), ("9_223_372_036_854_775_000", "n + 1")] {
        let text = format!("let n = {start}; while (choose 1..2) == 1 {{ n = {step} }}; claim true");
        assert!(attempted(&text).unwrap_err().message.contains("overflows"), "{text}");
    }
}

#[test]
fn a_failure_that_sampling_would_miss_is_shown() {
    let proof = proved(
        "let run = 0
        while run < 20 and (run > 0 or (choose 1..2) == 1) { shuffle; run = if deck[1].value == 1 then run + 1 else 0 }
        claim run < 20",
    );
    assert_eq!(proof.verdict, Verdict::Fails);
    assert_eq!(odds(&proof), format!("{}/{}", 13_u128.pow(20), 13_u128.pow(20) + 1));
}
