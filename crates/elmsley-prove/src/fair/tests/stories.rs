//! Whole decks, with the verdict and the words that a designer gets.

use elmsley_core::budget::Budget;
use elmsley_core::caps::Caps;

use crate::fair::reasoning::{Care, doubts};
use crate::tests::compiled;
use crate::{Fairness, Verdict, fairness_at_a_glance, prove_fair};

#[track_caller]
fn refusal(text: &str) -> String {
    let proof = prove_fair(&compiled(text), &Budget::untimed()).unwrap();
    let run = proof.counterexample.unwrap_or_else(|| panic!("{text} is not refused: {:?}", proof.fairness));
    assert!(proof.verdict == Verdict::Fails && run.other.is_some_and(|other| other.answers != run.answers));
    let words = run
        .failure
        .message
        .split(' ')
        .filter(|word| !word.starts_with(|first: char| !first.is_lowercase() && first != '`'));
    format!("{}: {}", run.failure.line, Vec::from_iter(words).join(" "))
        + run.failure.message.rsplit("line").next().unwrap()
}

#[test]
fn a_refusal_names_the_reading_the_card_and_when_it_was_lost() {
    assert_eq!(
        refusal("shuffle\nglimpse deck[-1]\ncut 3\nlet guess = deck[1].name\nclaim true"),
        "4: the performer reads the face of which lies face down at `deck[1]`, and which they lost sight of at `shuffle` on line 1"
    );
    let side = refusal(
        "let c = deck[1]; secret pile p; deal to p\nspectator { if choose [true, false] { flip p } }\nsay \"{c.up}\"; claim true",
    );
    assert!(
        side.starts_with("3: the performer reads the side of which is in the secret pile `p`") && side.ends_with(" 2"),
        "{side}"
    );
    let place =
        refusal("let c = deck[1]\nspectator { cut 1 }\nspectator { cut choose 1..9 }\nput c on table; claim true");
    assert!(place.starts_with("4: the performer reads the place of") && place.ends_with(" 3"), "{place}");
}

#[test]
fn peeks_are_found_however_they_are_worded() {
    for reading in [
        "put AS on deck",
        "let key = deck[-1]; spectator { repeat any { cut } }; flip deck; cut position(key, deck)",
        "let key = deck[-1]; spectator { cut; riffle }; flip deck; put key on table",
        "if deck[1] == AS { cut 1 }",
        "if deck[1..5] == mnemonica[1..5] { cut 1 }",
        "let hand = poker(deck[1..5])",
        "predict \"{deck[3]}\"",
        "glimpse deck[1..50]; spell deck[-1]",
        "if (choose 1..500) == 7 { say \"{deck[1]}\" }",
        "swap deck[1].mate, deck[2]",
    ] {
        assert!(refusal(&format!("shuffle\n{reading}\nclaim true")).starts_with("2: "), "{reading}");
    }
}

#[test]
fn the_usual_ways_of_knowing_a_card_are_reasoned_out() {
    for trick in [
        "secret card = deck[1]; let guess = deck[1]",
        "glimpse deck[-1]; let key = deck[-1]; spectator { cut }; flip deck; cut position(key, deck)",
        "glimpse deck[-1]; let key = deck[-1]; spectator { cut }; deal face up; while table[1] != key { deal face up }",
        "let k = choose 1..52; flip deck[k]; say \"{deck[k]}\"",
        "let c = choose deck; flip c; cut; say \"{c} is at {position(c, deck)}\"",
        "spectator { deal choose 1..20 }; glimpse table[1]; deal table[1].value",
        "repeat any { cut; turn deck[1..2] }; say \"{[c for c in deck if c.up]}\"",
        "flip deck; shuffle; flip deck; faro out; cut; say \"{deck}\"",
        "glimpse deck[-1]; spectator { shuffle deck[1..26] }; say \"{deck[-1]}\"",
        "secret pile hand; deal 5 to hand; spectator { shuffle hand; deal 4 face up from hand }; say \"{sorted(table)}\"",
        "pile reds; repeat 52 { flip deck[1]; if deck[1].colour == red { deal to reds } else { deal } }",
    ] {
        let program = compiled(&format!("shuffle; {trick}"));
        let passes = |care| doubts(&program, &Budget::untimed(), care, 1 << 22).is_ok_and(|doubts| doubts.is_empty());
        assert!(passes(Care::Broad) || passes(Care::CaseByCase), "{trick}");
    }
}

const DEDUCED: &str = "deck = mnemonica; spectator { cut }; glimpse deck[-1]; say \"{deck[1]}\"; claim true";

#[test]
fn a_deduction_is_fair_if_every_run_bears_it_out_and_unknown_at_a_cap() {
    let (program, mut caps) = (compiled(DEDUCED), Caps::USUAL);
    assert_eq!(prove_fair(&program, &Budget::untimed()).unwrap().verdict, Verdict::Holds);
    (caps.prover.longest_enumeration, caps.prover.longest_comparison) = (1000, 1000);
    let proof = prove_fair(&program, &Budget::untimed().with_caps(caps)).unwrap();
    assert_eq!((proof.verdict, proof.probability), (Verdict::Unknown, None));
}

#[test]
fn a_glance_finds_each_line_with_a_peek_if_there_is_a_secret() {
    let glance = |text: &str| fairness_at_a_glance(&compiled(text), &Budget::untimed());
    let peeking = "shuffle\nlet one = deck[1].value\nlet again = deck[1].value\nlet two = deck[2].suit";
    assert!(glance(peeking).is_none());
    let Some(Fairness::Unfair(peeks)) = glance(&format!("{peeking}; secret card = deck[1]")) else { panic!("no peek") };
    assert_eq!(Vec::from_iter(peeks.iter().map(|peek| peek.runs.failure.line)), [2, 4]);
    assert!(!matches!(glance(&format!("secret n = 1; {DEDUCED}")), Some(Fairness::Unfair(_))));
}
