//! Whatever is stated must be true, by an interpreter that shares nothing with the search.

use elmsley_core::budget::Budget;
use elmsley_core::caps::Caps;
use elmsley_core::random::Random;
use elmsley_core::source::Source;
use elmsley_lang::compile::Settings;
use elmsley_oracle::Oracle;

use super::{Reason, reasons_alone};

const OPENING: &str =
    "deck = [AS, 2H, 3C, 4D, 5S, 6H]\npile side\nlet card = deck[2]\nlet k = choose 1..2\ndeal 2 to side";
const STEPS: [&str; 14] = [
    "cut choose 1..3",
    "cut k",
    "turn deck[1..2]",
    "flip deck[k]",
    "reverse deck",
    "faro out",
    "riffle",
    "k = 3 - k",
    "put side[1] under deck\nput deck[1] on side",
    "if choose [true, false, false, false, false] {\nturn deck\n}",
    "repeat any {\ncut 1\nturn deck[1..2]\n}",
    "for card in side {\nlet value = card.value\n}",
    "with side {\ncut 1\n}",
    "assume deck[1] != 3C",
];
const CLAIMS: [&str; 5] = [
    "count(c.up for c in deck) % 2 == 0",
    "card in side",
    "count(c.colour == red for c in deck) == 2",
    "deck[1].colour != deck[2].colour",
    "sum(c.value for c in side) < 5",
];

fn found(text: &str, budget: &Budget) -> Vec<Reason> {
    reasons_alone(&Source::new("", text), &Settings::default(), budget).unwrap()
}

/// The steps, with the reason claimed after each of its lines.
fn claiming(steps: &str, reason: &Reason) -> String {
    let line = |(line, number): (&str, usize)| {
        let is_covered = reason.lines.iter().any(|lines| lines.contains(&number)) && !line.ends_with('{');
        if is_covered { format!("{line}\nclaim {}\n", reason.code()) } else { format!("{line}\n") }
    };
    steps.lines().zip(1..).map(line).collect::<String>() + "claim true"
}

#[test]
fn what_is_stated_is_true_however_few_runs_were_sifted() {
    let (mut random, mut stated) = (Random::new(1), 0);
    for program in 0..60 {
        let steps = (0..3).fold(OPENING.to_string(), |text, _| text + "\n" + STEPS[random.index(STEPS.len())]);
        let text = format!("{steps}\nclaim {}", CLAIMS[program % CLAIMS.len()]);
        let mut caps = Caps::USUAL;
        // So few that most of what fits them is false.
        (caps.explain.sifted_runs, caps.explain.most_tampered_steps) = (1 + program % 3, 1 << 12);
        for reason in found(&text, &Budget::untimed().with_caps(caps)) {
            let claimed = claiming(&format!("{steps}\nsay \"\""), &reason);
            assert!(Oracle::new(&claimed).truth().unwrap().holds(), "{reason:?} of\n{text}");
            stated += 1;
        }
    }
    assert!(stated > 30, "{stated}");
}

#[test]
fn a_fact_that_one_run_in_a_thousand_breaks_is_not_stated() {
    let text =
        "deck = numbered(9)\nshuffle\nlet card = deck[3]\nif choose 1..1000 == 7 {\ncut 1\n}\nclaim deck[3] == card";
    let reasons = found(text, &Budget::untimed());
    assert_eq!(Vec::from_iter(reasons.iter().map(|reason| reason.when.as_str())), ["Line 3"]);
}

#[test]
fn words_are_not_given_to_a_name_that_the_program_has_taken() {
    let text = |first: &str| {
        let steps = "deck = standard[10..17]\nshuffle\npile half\ndeal 4 to half\n";
        format!("{first}\n{steps}claim count(c.colour == red for c in half) == count(c.colour != red for c in deck)")
    };
    let speaks_of_red =
        |first| found(&text(first), &Budget::untimed()).iter().any(|it| it.sentence.contains("red cards"));
    assert_eq!(["", "let red = black"].map(speaks_of_red), [true, false]);
}
