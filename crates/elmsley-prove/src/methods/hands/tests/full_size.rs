//! Tricks at full size, against published tables and against answers that were counted another way.

use std::path::Path;
use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock};
use elmsley_lang::compile::Settings;
use elmsley_lang::program::Program;
use elmsley_oracle::trial::Trial;
use num_rational::BigRational;

use super::{USUAL_CAPS, covered};
use crate::proof::{Report, Verdict, fraction};

fn compiled(name: &str) -> Arc<Program> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/hands/{name}.trick"));
    Trial::new(USUAL_CAPS).compiled(&std::fs::read_to_string(path).unwrap(), &Settings::default()).unwrap()
}

#[track_caller]
fn assert_odds(name: &str, expected: &str) {
    let odds = covered(&compiled(name), &Budget::untimed()).and_then(|covered| covered.odds).expect(name);
    assert_eq!(fraction(&odds.works, &(&odds.works + &odds.fails)).to_string(), expected, "{name}");
}

/// How many of so many `deals` give each value of the report, in the order of the values.
#[track_caller]
fn assert_table(name: &str, deals: u32, expected: &[u32]) {
    let program = compiled(name);
    let odds = covered(&program, &Budget::untimed()).and_then(|covered| covered.odds).expect(name);
    let shares = Report::tabulate(&program, odds.reports.into_iter()).remove(0).values.into_iter().map(|it| it.1);
    let expected = expected.iter().map(|&count| BigRational::new(count.into(), deals.into()));
    assert_eq!(shares.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{name}");
}

#[test]
fn the_poker_table_however_it_is_worded() {
    for name in ["poker-hands", "poker-by-counts", "poker-by-pairs", "poker-in-a-word"] {
        assert_table(name, 2_598_960, &[5108, 624, 3744, 1_302_540, 1_098_240, 10_200, 40, 54_912, 123_552]);
    }
}

#[test]
fn seven_card_stud() {
    let table = [4_047_644 + 41_584, 224_848, 3_473_184, 23_294_460, 58_627_800, 6_180_020, 6_461_620, 31_433_400];
    assert_table("seven-card-stud", 133_784_560, &table);
}

#[test]
fn seven_cards_with_their_straight_flushes() {
    let table = [4_047_644, 224_848, 3_473_184, 23_294_460, 58_627_800, 6_180_020, 41_584, 6_461_620, 31_433_400];
    assert_table("seven-cards-in-a-word", 133_784_560, &table);
}

#[test]
fn cribbage_scores() {
    let table = [
        1_009_008, 99_792, 2_813_796, 505_008, 2_855_676, 697_508, 1_800_268, 751_324, 1_137_236, 361_224, 388_740,
        51_680, 317_340, 19_656, 90_100, 9168, 58_248, 11_196, 2708, 8068, 2496, 444, 356, 3680, 76, 4,
    ];
    assert_table("cribbage", 12_994_800, &table);
}

#[test]
fn other_hands() {
    assert_odds("one-no-trump", "3862151523/79376694950");
    assert_odds("four-hands", "1265472/112559125");
    assert_odds("short-deck", "5/899");
}

#[test]
fn the_five_card_code_holds() {
    assert_odds("five-card-code", "1");
}

#[test]
fn clocks() {
    for name in ["clocking-the-deck", "clock-by-subtracting", "clock-with-suits", "clock-two-cards", "clock-riffled"] {
        assert_odds(name, "1");
    }
    assert_odds("clock-by-tens", "10/13");
}

#[test]
fn solitaires() {
    let frustration = "4610507544750288132457667562311567997623087869/284025438982318025793544200005777916187500000000";
    assert_odds("frustration", frustration);
    assert_odds("frustration-until-a-match", frustration);
    assert_odds("frustration-first-match", frustration);
    assert_odds("treize", "17244702296022529/26816424180170625");
    assert_odds("calling-suits", "753427183949741705283/1986842139462547882934720000");
    assert_odds("menages", "541906887915859116761470242683/4144575934565485291192320000000");
    assert_odds(
        "against-a-stack",
        "333239808909468890675694068318655265019682314241643033726180828783/\
         527177615496365219422618541545122659969212453861982208000000000000",
    );
}

#[test]
fn a_rare_failure_comes_with_its_run() {
    let proof = crate::prove(&compiled("frustration-matches"), &Budget::untimed()).unwrap();
    assert_eq!((proof.verdict, proof.counterexample.is_some()), (Verdict::Fails, true));
    assert_eq!(
        proof.probability.unwrap().to_string(),
        "15337373705045173390652907947555399063791233431821/15337373705045173392851386800312007474125000000000"
    );
    assert_eq!(proof.reports[0].mean().unwrap().to_string(), "4");
    assert_eq!(proof.coverage, [("all 52! orders".to_string(), 2)]);
}

#[test]
fn a_loop_that_always_ends_does_not_wait_for_the_method_for_loops() {
    let counted = Budget::new(2000.0, Budget::DEFAULT_MIB, Arc::new(CountingClock::default()));
    let odds = crate::prove(&compiled("treize"), &counted).unwrap().probability.unwrap();
    assert_eq!(odds.to_string(), "17244702296022529/26816424180170625");
}
