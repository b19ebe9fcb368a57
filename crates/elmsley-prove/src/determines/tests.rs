//! `determines` against the oracle, which goes through every run.

use elmsley_core::budget::Budget;
use elmsley_core::random::Random;
use elmsley_lang::program::Value;
use elmsley_oracle::trial::{Compared, Trial, same, try_seeds};
use elmsley_oracle::{Ending, Oracle, Truth};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::Crib;
use crate::tests::{compiled, proved};
use crate::{Proof, Verdict, estimate, prove};

const DECKS: &[&str] =
    &["[AS, 2H, 3C, 4D]", "[AS, AH, 2S, 2H, 3D]", "[KS, KS, 5H, 7D]", "[AC, 9D, JOKER]", "[2C, 3H, 3S, 8D, 8C]"];
const STEPS: &[&str] = &[
    "shuffle",
    "shuffle",
    "shuffle",
    "shuffle deck[1..3]",
    "riffle",
    "spectator { cut choose 0..2 }",
    "cut k",
    "k = choose 1..3",
    "k = choose [1, 1, 2]",
    "if deck[1].colour == red { duck }",
    "flip deck[k]",
    "assume deck[2].value != 3",
    "claim deck[-1].value != 8 or k != 2",
    "repeat any { cut 1 }",
    "repeat any { faro out }",
    "while deck[1].value == 2 { cut choose 1..2 }",
];
const VALUES: &[&str] = &[
    "deck",
    "deck[1]",
    "deck[-1]",
    "deck[k]",
    "deck[2..-1]",
    "deck[1..k]",
    "k",
    "[k, deck[1].suit]",
    "deck[2].colour",
    "sorted(deck[1..2])",
    "sorted(deck[2..-1])",
    "[c.colour for c in deck]",
    "[c for c in deck[1..3] if c.colour == red]",
    "[[c.value for c in sorted(deck[1..3])], deck[-1].up]",
    "sum(c.value for c in deck[2..-1])",
    "\"{deck[1].rank}\"",
    "choose [deck[1].value, 0]",
    "deck[k + 2]",
];
const ENDINGS: &[&str] = &["", "", "", "", "flip deck", "deal k + 2", "assume k != 2", "cut choose 1..2"];

fn program(seed: u64) -> String {
    let mut random = Random::new(seed);
    let steps = 1 + random.index(3);
    let mut pick = |options: &[&'static str]| options[random.index(options.len())];
    let (deck, steps) = (pick(DECKS), Vec::from_iter((0..steps).map(|_| pick(STEPS))).join("\n"));
    let (seen, secret, ending) = (pick(VALUES), pick(VALUES), pick(ENDINGS));
    format!("deck = {deck}\nlet k = 1\n{steps}\nclaim determines({seen}, {secret})\n{ending}")
}

fn compare(trial: &Trial, text: &str) -> Compared {
    let oracle = Oracle::new(text).with_most_work(400_000).with_depth(12);
    let Ok(truth) = oracle.truth() else { return Ok("too big to compare") };
    let proof = match prove(&trial.compiled(text, &Default::default())?, &trial.budget(3000)) {
        Err(error) if error.message.contains("drops every run") && truth.works.is_zero() => return Ok("an error"),
        proof => proof.map_err(|error| error.message.clone())?,
    };
    same("having a counterexample", proof.counterexample.is_some(), proof.verdict == Verdict::Fails)?;
    if let Some(run) = &proof.counterexample {
        let fails = oracle.replay(&run.answers).map_err(|why| format!("{why:?}"))?.ending == Ending::Fails;
        let has_clash = truth.determination.as_ref().is_some_and(|all| !all.holds);
        same("the reason for failing", true, if run.other.is_some() { has_clash } else { fails })?;
    }
    if proof.unfinished.is_some() {
        same("whether it holds", proof.verdict == Verdict::Holds, false)?;
        return if trial.has_usual_caps() && truth.every_run_ends() {
            Err("it gives up".into())
        } else {
            Ok("unknown")
        };
    }
    if !truth.every_run_ends() {
        let is_refuted = !truth.fails.is_zero() || truth.determination.is_some_and(|all| !all.holds);
        return same("a false proof", proof.verdict == Verdict::Holds && is_refuted, false).map(|()| "ends by chance");
    }
    same("whether it holds", proof.verdict == Verdict::Holds, truth.holds())?;
    proof.crib.as_deref().map_or(Ok(()), |crib| compare_crib(crib, &truth))?;
    compare_odds(&proof, &truth, text)
}

fn compare_odds(proof: &Proof, truth: &Truth, text: &str) -> Compared {
    if truth.holds() {
        same("the odds and the crib", (&proof.probability, proof.crib.is_some()), (&Some(BigRational::one()), true))?;
        return Ok(if truth.has_odds { "holds" } else { "holds after any repeats" });
    }
    if !truth.has_odds {
        return same("the probability", &proof.probability, &None).map(|()| "fails after some repeats");
    }
    let guessed = truth.determination.as_ref().map_or(BigRational::zero(), |all| all.guessed.clone());
    if text.ends_with("deal k + 2") || text.ends_with("assume k != 2") {
        return same("having odds", proof.probability.is_some(), true).map(|()| "may end otherwise");
    }
    same("the probability", &proof.probability, &Some(guessed / (&truth.works + &truth.fails)))
        .map(|()| "fails at odds")
}

fn compare_crib(crib: &Crib, truth: &Truth) -> Result<(), String> {
    let table = truth.determination.iter().flat_map(|all| &all.table);
    let best = table.map(|(seen, secrets)| {
        let (guess, share) = secrets.iter().rev().max_by_key(|(_, share)| share).unwrap();
        (seen.clone(), guess.clone(), share / secrets.iter().map(|(_, share)| share).sum::<BigRational>())
    });
    let lines = crib.lines().map(|line| (line.seen.to_string(), line.guess.to_string(), line.probability));
    same("the crib", Vec::from_iter(lines), best.collect())
}

#[test]
fn verdicts_odds_and_cribs_agree_with_the_oracle() {
    let tally = try_seeds("determines", 8, |trial| {
        let text = program(trial.seed);
        trial.compare(&text, || compare(trial, &text))
    });
    tally.require("holds", 100);
    tally.require("fails at odds", 100);
    tally.require("holds after any repeats", 20);
}

#[test]
fn a_run_with_a_wrong_guess_has_failed_before_a_later_assume_can_drop_it() {
    let proof = proved("let k = choose [1, 1, 2, 3]; claim determines(0, k); assume k != 2; deal 50 + k");
    assert_eq!(proof.probability.unwrap().to_string(), "1/2");
    let proof = proved("let k = choose [1, 1, 2]; claim determines(0, k); deal 54 - k");
    assert_eq!(proof.probability.unwrap().to_string(), "0");
}

#[test]
fn twelve_colours_of_mnemonica_name_the_top_card() {
    let with = |people| {
        let colours = format!("[c.colour for c in deck[1..{people}]]");
        proved(&format!("deck = mnemonica; spectator {{ cut choose 0..51 }}; claim determines({colours}, deck[1])"))
    };
    let odds = [6, 11, 12].map(|people| with(people).probability.unwrap().to_string());
    assert_eq!(odds, ["11/26", "51/52", "1"]);
    let run = with(11).counterexample.unwrap();
    let (ours, theirs) = (&run.failure.found, &run.other.as_ref().unwrap().failure.found);
    assert!(ours[0] == theirs[0] && ours[1] != theirs[1], "{run:?}");
}

#[test]
fn a_table_of_many_deals_is_made_without_a_report() {
    let proof = proved("shuffle; let hand = sorted(deck[1..3]); claim determines(hand[1..2], hand[3])");
    // Each of the C(51, 2) lower pairs is guessed right for one of the C(52, 3) hands.
    assert_eq!((proof.probability.unwrap().to_string(), proof.crib.unwrap().len()), ("3/52".into(), 1275));
}

#[test]
fn a_rare_clash_is_found_by_proof() {
    let proof = proved("let n = choose 1..3000; claim determines(if n == 3000 then 1234 else n, n)");
    assert_eq!(proof.probability.unwrap().to_string(), "2999/3000");
    assert_eq!(proof.crib.unwrap().lines().nth(1233).unwrap().guess, Value::Int(1234));
    assert!(proof.counterexample.unwrap().other.is_some());
}

#[test]
fn sampling_finds_a_clash_and_never_gives_odds() {
    let sampled = |text| estimate(&compiled(text), 200, 1, &Budget::untimed()).unwrap();
    let [clash, none] =
        ["shuffle; claim determines(deck[1], deck[2])", "shuffle; claim determines(deck, deck[2])"].map(sampled);
    assert_eq!((clash.verdict, none.verdict), (Verdict::Fails, Verdict::Unknown));
    assert!(clash.estimate.is_none() && none.estimate.is_none() && clash.probability.is_none());
}
