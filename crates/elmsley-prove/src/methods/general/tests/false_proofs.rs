//! Programs on which a cap or an unrecorded read could pass for an answer.

use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock};
use elmsley_core::caps::Caps;

use super::proved;
use crate::Verdict;
use crate::sabotage::Fault;

fn odds(text: &str, caps: Caps) -> String {
    proved(text, &Budget::untimed().with_caps(caps)).probability.map_or("none".into(), |odds| odds.to_string())
}

/// The odds are right, and wrong with the fault on.
#[track_caller]
fn assert_guarded(text: &str, caps: Caps, right: &str, fault: Fault) {
    assert_eq!(odds(text, caps), right, "{text}");
    Fault::switch(Some(fault));
    let broken = odds(text, caps);
    Fault::switch(None);
    assert_eq!(broken, "1", "{text}");
}

#[test]
fn a_look_through_many_pools_is_exact() {
    let text = |riffles: usize| {
        format!(
            "let s = deck; repeat {riffles} {{ deal 26; riffle table }}; let seen = deck; shuffle
            claim deck[1] not in seen; claim size(s) == 52"
        )
    };
    assert_guarded(&text(202), Caps::USUAL, "0", Fault::TakesTooDeepForOpen);
    for deepest in 1..=3 {
        let mut caps = Caps::USUAL;
        caps.prover.deepest_look = deepest;
        assert_guarded(&text(5), caps, "0", Fault::TakesTooDeepForOpen);
    }
}

#[test]
fn a_duplicate_that_arrives_late_is_seen_in_every_branch() {
    let one_card = "deck = [choose [KS, AS]]; let x = choose 1..2; pile p = [AS]; claim deck[1] != p[1]";
    let one_suit = "deck = (choose [standard[1..13], standard[40..52]]); shuffle; cut choose 1..12; pile env = [AS]
        claim deck[1] != env[1]";
    assert_guarded(one_card, Caps::USUAL, "1/2", Fault::ForgetsWhatWasMade);
    assert_guarded(one_suit, Caps::USUAL, "25/26", Fault::ForgetsWhatWasMade);
}

#[test]
fn no_face_is_renamed_while_cards_are_still_to_be_made() {
    let mut caps = Caps::USUAL;
    caps.prover.plain_patience = 0;
    for late in ["[AS]", "[AD]"] {
        let text = format!(
            "deck = [KS, AS]; cut choose 0..1; let spare = choose 1..2; pile late = {late}
            claim deck[1].value != late[1].value"
        );
        assert_guarded(&text, caps, "1/2", Fault::RenamesBeforeNewCards);
    }
}

#[test]
fn a_repeat_goes_on_though_only_cards_out_of_reach_had_to_be_settled() {
    let text = "deck = choose [[AH, AS, AS], [AH, 2H, AS]]; shuffle
        repeat any { shuffle deck[1..2]; repeat 2 { put deck[1] on table } }
        claim deck[-1] in deck[2..3] or true";
    assert_guarded(text, Caps::USUAL, "none", Fault::TakesQueuedForSearched);
}

#[test]
fn a_failure_of_one_claim_is_kept_when_the_whole_search_runs_out() {
    let text = "shuffle; claim count(deck[i].colour == deck[i+1].colour for i in 1..51) >= 0
        claim count(deck[i].colour == deck[53-i].colour for i in 1..26) % 2 == 0
        claim not all(c.colour == red for c in deck[27..52])";
    let proof = proved(text, &Budget::new(4000.0, 256, Arc::new(CountingClock::default())));
    assert_eq!(proof.verdict, Verdict::Fails);
    assert_eq!(proof.counterexample.unwrap().failure.line, 3);
}

#[test]
fn a_total_of_more_items_than_may_wait_is_still_right() {
    let mut caps = Caps::USUAL;
    caps.prover.most_waiting_items = 2;
    assert_eq!(odds("shuffle; claim count(c.value == 1 for c in deck[1..5]) == 0", caps), "35673/54145");
}
