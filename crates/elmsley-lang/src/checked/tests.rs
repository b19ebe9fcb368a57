use std::sync::Arc;

use elmsley_core::source::{Diagnostic, Source};

use super::{Actor, Effects, Tree};
use crate::compile::{Parsed, Settings, compile};
use crate::lower::{Claims, Lowering, Probes, lower};
use crate::play::{Happening, Player};

fn checked(text: &str) -> Result<Arc<Tree>, Diagnostic> {
    Parsed::new(&Source::new("", text))?.check(&Settings::default())
}

fn places(text: &str, faults: &[Diagnostic]) -> Vec<String> {
    faults.iter().map(|fault| text[fault.span.unwrap().range()].to_string()).collect()
}

fn errors(text: &str) -> Vec<String> {
    let first = checked(text).unwrap_err();
    places(text, &[std::slice::from_ref(&first), &first.others].concat())
}

fn warnings(text: &str) -> Vec<String> {
    places(text, &checked(text).unwrap().warnings)
}

#[test]
fn several_errors_are_reported_at_once() {
    assert_eq!(errors("cut AS; deal to hand; if 3 { cut true }"), ["AS", "hand", "3", "true"]);
    assert_eq!(errors("for x in 5 { cut x; cut oops }"), ["5", "oops"]);
    assert_eq!(errors(&"cut AS\n".repeat(50)).len(), 10);
}

#[test]
fn one_mistake_is_reported_once() {
    assert_eq!(errors("let x = nothing; let y = x + 1; x = 2; cut y; deal to x"), ["nothing"]);
    assert_eq!(errors("param n = deck[1]; cut n"), ["deck[1]"]);
    assert_eq!(errors("piles row[AS]; deal all to row; gather row"), ["AS"]);
    assert_eq!(errors("move bad { cut AS }; bad; bad"), ["AS"]);
}

#[test]
fn a_definition_that_is_never_called_gets_warnings() {
    assert_eq!(warnings("move never { cut AS; bogus = 3 }; claim true"), ["AS", "bogus"]);
    assert_eq!(warnings("let f(c) = c.valeu; if true { let g(x) = x + nothing }"), ["nothing", "valeu"]);
    assert_eq!(warnings("move a { cut AS }; move b { a; a }"), ["AS"]);
}

#[test]
fn a_definition_that_some_call_would_suit_gets_none() {
    let text = "secret k = 1; let n = 1
        move m(p, row, c) { put p[1..k] on row[2]; for q in row { deal to q }; with p { flip c }; n = \"a\"; k = 2 }
        let f(a, b) = a[1].value + size(b) + (choose a)
        cut n";
    assert_eq!(warnings(text), [""; 0]);
}

#[test]
fn uncalled_definitions_cannot_make_a_program_too_long() {
    let doubling: String = (1..60).map(|k| format!("move m{k} {{ m{0}; m{0} }}\n", k - 1)).collect();
    assert_eq!(warnings(&format!("move m0 {{ cut 1 }}\n{doubling}")), [""; 0]);
}

#[test]
fn statements_know_their_effects_and_who_does_them() {
    let last = |text: &str| checked(text).unwrap().body.last().unwrap().clone();
    let effects = |text: &str| last(text).effects - Effects::MAY_FAIL;
    assert_eq!(effects("cut 3"), Effects::MOVES);
    assert_eq!(effects("flip deck[1]"), Effects::TURNS);
    assert_eq!(effects("let n = size(deck)"), Effects::READS_SIZE);
    assert_eq!(effects("let c = deck[1]; let v = c.value"), Effects::READS_FACE);
    assert_eq!(effects("let c = deck[1]; let v = c.up"), Effects::READS_SIDE);
    assert_eq!(effects("move m { riffle }; repeat 2 { m }"), Effects::MOVES | Effects::RIFFLES);
    assert_eq!(effects("secret k = choose 1..2"), Effects::CHOOSES | Effects::CHOOSES_IN_SECRET);
    assert!(!last("let c = deck[1]; let v = c.value + 1 > 3").effects.contains(Effects::MAY_FAIL));
    assert!(last("let k = choose 0..1; let v = 1 / k").effects.contains(Effects::MAY_FAIL));
    assert_eq!(last("move m { cut 1 }; spectator { m }").blocks()[0][0].blocks()[0][0].actor, Actor::Spectator);
    assert_eq!([last("cut 1").actor, last("claim true").actor], [Actor::Performer, Actor::Nobody]);
}

#[test]
fn a_comment_does_not_change_the_steps() {
    let steps = |text: &str| format!("{:?}", compile(&Source::new("", text), &Settings::default()).unwrap().ops);
    let text = "shuffle; claim count(c.value > 10 or c.suit == hearts for c in deck[1..9]) > 0";
    assert_eq!(steps(text), steps(&format!("{text} # numbered")));
}

#[test]
fn lowering_can_leave_claims_out() {
    let tree = checked("claim deck[1] == AS and deck[2] == KS; faro out").unwrap();
    let steps = |claims| lower(&tree, Lowering { claims, ..Lowering::default() }).ops.len();
    assert_eq!([steps(Claims::All), steps(Claims::Only(1)), steps(Claims::None)], [9, 7, 3]);
}

#[test]
fn determines_is_the_whole_of_the_last_claim_outside_any_block() {
    let claim = "claim determines(1, 2)";
    assert!(checked(&format!("claim true; {claim} as \"it\"; report 1 as \"one\"")).unwrap().determination().is_some());
    assert_eq!(errors(&format!("if true {{ {claim} }}")), [claim]);
    assert_eq!(errors(&format!("move m {{ {claim} }}; m")), [claim]);
    assert_eq!(errors(&format!("{claim}; repeat 2 {{ claim true }}")), ["claim true"]);
    assert_eq!(errors(&format!("{claim} and true")), ["determines(1, 2)"]);
    assert_eq!(errors("let x = determines(1, 2)"), ["determines(1, 2)"]);
    assert_eq!(errors("claim determines(1)"), ["determines(1)"]);
    assert!(checked(&format!("let determines(a, b) = a < b; {claim}")).unwrap().determination().is_none());
}

#[test]
fn a_glimpse_is_the_performers_and_of_cards() {
    assert!(checked("glimpse deck[1..2]; glimpse deck").unwrap().effects.contains(Effects::GLIMPSES));
    assert_eq!(errors("glimpse 3"), ["3"]);
    assert_eq!(errors("spectator { glimpse deck[1] }"), ["glimpse deck[1]"]);
    assert_eq!(errors("secret pile pocket; glimpse pocket"), ["pocket"]);
    assert!(!checked("move glimpse { cut 1 }; glimpse").unwrap().effects.contains(Effects::GLIMPSES));
}

#[test]
fn a_watch_is_seen_at_each_step_to_the_end_of_its_block() {
    let text =
        "secret n = 1; cut 1; if true { watch deck[n] as \"top\"; let n = 9; cut 1; n = 0; deal all }; flip table";
    let (source, budget) = (Source::new("", text), elmsley_core::budget::Budget::untimed());
    let tree = Parsed::new(&source).unwrap().check_watching(&Settings::default(), &[]).unwrap();
    let program = lower(&tree, Lowering { probes: Probes::PausesWithWatches, ..Lowering::default() });
    let (mut player, mut seen) = (Player::narrating(&program.into()), Vec::new());
    while !matches!(player.next(&budget).unwrap(), Happening::Ended(_)) {
        let watched = player.watched(&budget).unwrap().into_iter();
        seen.extend(watched.map(|(_, value)| value.map_or("none".into(), |value| player.shown(&value).to_string())));
    }
    assert_eq!(seen, ["2H", "2H", "3H", "3H", "none"]);
    assert_eq!(checked(text).unwrap().watches[0].label, "top");
    assert_eq!(checked("watch deck[99] as \"x\"").unwrap().body.len(), 1);
    assert_eq!(errors("watch choose 1..2 as \"x\""), ["choose 1..2"]);
}

#[test]
fn holes_are_read_and_refused() {
    let text = "deck = ?? orders(standard)\n?? 1..2 { cut ?? 1..3 |\n turn; flip | }\nsay \"{?? [1]}\"";
    let script = crate::syntax::parse(&Source::new("", text)).unwrap();
    let crate::syntax::tree::StatementKind::Hole(hole) = &script.statements[1].kind else { panic!("no hole") };
    let alternatives: Vec<&str> = hole.alternatives.iter().map(|one| &text[one.span.range()]).collect();
    assert_eq!((alternatives, script.holes.len()), (vec!["cut ?? 1..3", "turn; flip", ""], 4));
    assert!(checked(text).unwrap_err().hint.as_ref().unwrap().contains("elmsley invent"));
    assert_eq!(errors("?? { cut 1 }; if true { cut 1 | cut 2 }"), ["|"]);
}

#[test]
fn only_a_staged_program_has_its_shows() {
    let source = Source::new("", "secret card = deck[1]; predict \"{deck[2]}\"; show [card]");
    let parsed = Parsed::new(&source).unwrap();
    let [plain, staged] =
        [Parsed::compile, Parsed::compile_staged].map(|make| make(&parsed, &Settings::default()).unwrap());
    assert_eq!([&plain, &staged].map(|it| (it.tree.predictions.len(), it.tree.shows.len())), [(1, 0), (1, 1)]);
    assert_eq!(plain.tree.body.len() + 1, staged.tree.body.len());
    assert_eq!(errors("show 3; show choose deck; secret n = 1; predict \"{n}\""), ["3", "choose deck", "n"]);
}
