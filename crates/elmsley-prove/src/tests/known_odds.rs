//! Full decks, where enumeration cannot go: against answers worked out by hand, and against sampling.

use elmsley_core::budget::Budget;
use num_traits::ToPrimitive;

use super::{compiled, proved};
use crate::{Unfinished, Verdict, estimate};

#[track_caller]
fn assert_odds(cases: &[(&str, &str)]) {
    for (text, odds) in cases {
        let proof = proved(text);
        assert_eq!(proof.probability.map(|odds| odds.to_string()).as_deref(), Some(*odds), "{text}");
        assert_eq!(proof.verdict == Verdict::Holds, *odds == "1", "{text}");
    }
}

#[test]
fn one_line_programs() {
    assert_odds(&[
        ("shuffle; claim deck[1].value == 1 or deck[2].value == 1", "33/221"),
        ("shuffle; while deck[1].value != 1 { deal }; deal; claim deck[1] == AS", "1/52"),
        ("shuffle; claim count(c.value == 1 for c in deck[1..5]) == 0", "35673/54145"),
    ]);
}

#[test]
fn traps_for_a_lazy_prover() {
    assert_odds(&[
        ("let c = deck[1]; deal face up; claim not c.up", "0"),
        ("let x = deck[choose 52..53]; claim true", "1/2"),
        ("deal choose 1..2; put deck[1] into table at 3; claim true", "1/2"),
        ("deck = [AS, AS]; let c = deck[1]; cut choose 0..1; flip deck[1]; claim c.up", "1/2"),
        ("flip deck[1]; shuffle; claim deck[1].up", "1/52"),
        ("shuffle; assume count(c.colour == red for c in deck[1..2]) == 1; claim deck[1].colour == red", "1/2"),
        ("shuffle; let c = deck[1]; shuffle; claim deck[2] != c", "51/52"),
        ("let n = choose 1..2; claim (choose 1..n) == 1", "3/4"),
        ("riffle; let s = deck; claim s[1] == deck[1]", "1"),
    ]);
}

#[test]
fn a_run_that_never_ends_is_not_a_proof() {
    for text in [
        "let k = choose 1..2; while k == 2 { cut 1 }; claim k == 1",
        "while true { }; claim true",
        "let k = choose 1..2; while k == 2 { repeat any { cut 1 } }; claim true",
        "let n = 0; while choose [true, false] { n = n + 1 }; claim n >= -n",
    ] {
        let limited = Budget::new(60.0, 16, std::sync::Arc::new(elmsley_core::budget::StoppedClock));
        let proof = crate::prove(&compiled(text), &limited).unwrap();
        assert_eq!((proof.verdict, proof.probability), (Verdict::Unknown, None), "{text}");
    }
}

#[test]
fn a_failure_is_found_beside_an_endless_run() {
    let proof = proved("let n = 0; while choose [true, false] { n = n + 1 }; claim 2 * n < 6");
    assert_eq!((proof.verdict, proof.probability), (Verdict::Fails, None));
    assert!(matches!(proof.unfinished, Some(Unfinished::GivenUp { line: 1, .. })));
    assert_eq!(proof.counterexample.unwrap().answers.len(), 4);
}

#[test]
fn a_run_must_meet_a_claim() {
    assert_odds(&[("if choose [true, false] { claim true }", "1/2")]);
}

#[test]
fn textbook_odds() {
    let pattern = "sorted(count(c.suit == s for c in deck[1..13]) for s in [clubs, hearts, spades, diamonds])";
    let tallies = "sorted(count(d.value == c.value for d in deck[1..5]) for c in deck[1..5])";
    assert_odds(&[
        // A flush, straight flushes included: 4·C(13,5) of C(52,5).
        ("shuffle; claim all(c.suit == deck[1].suit for c in deck[1..5])", "33/16660"),
        // A full house: 3744 of 2598960.
        (&format!("shuffle; claim {tallies} == [2, 2, 3, 3, 3]"), "6/4165"),
        // A 4-3-3-3 bridge hand: 4·C(13,4)·C(13,3)³ of C(52,13).
        (&format!("shuffle; claim {pattern} == [3, 3, 3, 4]"), "836323202/7937669495"),
        // An ace for each of four players: 13⁴ of C(52,4).
        ("piles h[4]; shuffle; deal all to h; claim all(any(c.value == 1 for c in p) for p in h)", "2197/20825"),
        // Two given cards side by side: 2 in 52.
        ("shuffle; claim abs(position(AS, deck) - position(KS, deck)) == 1", "1/26"),
        // The second of two decks' top cards matches the first: 1 in 103.
        ("deck = standard + standard; shuffle; claim deck[1] == deck[2]", "1/103"),
        // The top card stays on top of a riffle when its coin says so, or when nothing is cut off.
        ("riffle; claim deck[1] == AH", "2251799813685249/4503599627370496"),
    ]);
}

/// Each of these also stands in the benchmark.
#[test]
fn exact_odds_agree_with_sampling() {
    const RUNS: u64 = 4000;
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 8);
    elmsley_core::parallel::map(files, |file| {
        let text = std::fs::read_to_string(&file).unwrap();
        let proof = proved(&text);
        let sampled = estimate(&compiled(&text), RUNS, 1, &Budget::untimed()).unwrap().estimate.unwrap();
        let assert_near = |exact: f64, share: f64, runs: u64| {
            let deviation = (exact * (1.0 - exact) / runs as f64).sqrt();
            assert!(
                (share - exact).abs() <= 5.0 * deviation + 2.0 * deviation.ceil() / runs as f64,
                "{file:?}: {exact} and {share}"
            );
        };
        let counted = sampled.works + sampled.fails;
        assert_near(proof.probability.unwrap().to_f64().unwrap(), sampled.works as f64 / counted as f64, counted);
        for (exact, sampled) in proof.reports.iter().zip(&sampled.reports) {
            for (value, share) in &sampled.values {
                let (_, odds) =
                    exact.values.iter().find(|(known, _)| known == value).expect("a value that cannot happen");
                assert_near(odds.to_f64().unwrap(), share.to_f64().unwrap(), counted);
            }
        }
    });
}

#[test]
fn a_counterexample_does_not_wait_for_odds_that_are_out_of_reach() {
    let sound = include_str!("../../tests/programs/shuffle-bored.trick");
    let slips = [("\nturn left", ""), ("turn x", ""), ("= deck[1..23]", "= deck[1..22]"), ("turn y", "turn y[2..-1]")];
    for (right, wrong) in slips {
        let clock = std::sync::Arc::new(elmsley_core::budget::StoppedClock);
        let proof = crate::prove(&compiled(&sound.replace(right, wrong)), &Budget::new(60.0, 256, clock)).unwrap();
        assert!(proof.counterexample.is_some(), "{right}");
        assert!(matches!(proof.unfinished, Some(Unfinished::OutOfReach { .. })), "{right}");
    }
}

#[test]
fn a_verdict_is_finished_though_the_share_that_is_dropped_is_not() {
    let text = "deck = [2S, KD, AS]; shuffle; while deck[2].value == 2 { shuffle deck[1..2] }
        assume deck[1] != KD; claim deck[2].value != 2";
    for size in 1..=3 {
        let caps = elmsley_core::caps::Caps::each(|_, _| size);
        let proof = crate::prove(&compiled(text), &Budget::untimed().with_caps(caps)).unwrap();
        assert_eq!(proof.unfinished.is_none(), proof.verdict == crate::Verdict::Holds);
    }
}

#[test]
fn duplicates_that_arrive_late_count_however_soon_the_search_loses_patience() {
    let text = "deck = choose [[2S, JOKER, 3D, AH], [KD, AS, AH, AC]]; cut choose 0..2; let spare = choose 1..2
        pile a = [AS]; put a under deck; pile b = [AS, KD]; claim deck[2] != b[1]";
    let caps = elmsley_core::caps::Caps::each(|name, usual| if name.ends_with("patience") { 1 } else { usual });
    let proof = crate::prove(&compiled(text), &Budget::untimed().with_caps(caps)).unwrap();
    assert_eq!(proof.probability.unwrap().to_string(), "5/6");
}
