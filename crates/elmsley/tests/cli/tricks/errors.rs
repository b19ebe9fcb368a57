//! Each error, as a tiny program and its whole message.

use elmsley::Trick;

const MISTAKES: &[&str] = &[
    "shufle deck",
    "shuffle\nclaim deck[0] == AS",
    "deal 3 to hand",
    "pile hands\ndeal to hand",
    "secret card = choose deck\nput card on table",
    "secret pile pocket\nmove hide { put pocket on deck }\nhide",
    "let k = 1\nspectator { k = 2 }",
    "claim deck[1] = AS",
    "if size(deck) = 52 { cut 1 }",
    "claim deck[1] == as",
    "claim deck[1] == 10h",
    "claim deck[1] == kd",
    "say “Pick a card”",
    "say \"Pick a card”",
    "cut –2",
    "Shuffle",
    "let k = choose 1..6 + choose 1..6",
    "claim 1 < 2 < 3",
    "cut 1\nelse { cut 2 }",
    "repeat 3 {\n  cut 1",
    "let x = [1, 2\nshuffle",
    "let on = 1",
    "faro",
    "pattern \"UU\"",
    "claim deck[1] == 1",
    "claim deck[1].suit == red",
    "claim deck[1].valeu == 1",
    "claim deck[1].value == K",
    "claim len(deck) == 52",
    "claim AS.up",
    "let start = deck\ndeal from start",
    "pile p = deck[1..5]",
    "shuffle\ndeck = mnemonica",
    "param n = 3\nn = 4",
    "param n = size(deck)",
    "move again { again }",
    "let f(x) = f(x)\nclaim f(1)",
    "say \"{choose 1..3}\"",
    "repeat 2 { report 1 as \"one\" }",
    "repeat any { cut 1 }\nreport deck[1] as \"top\"",
    "inverse { shuffle }",
    "inverse { cut deck[1].value }; claim true",
    "deal to deck; claim true",
    "riffle deck; claim true",
    "deck = numbered(4)\nclaim deck[1].suit == hearts",
    "claim 1 / (choose 0..1) == 1",
    "claim 9223372036854775807 + size(deck) > 0",
    "claim size(1..10_000_000_000) > 0",
    "shuffle",
    "assume deck[1] == AS; claim true",
];

#[test]
fn errors_show_the_place_and_hint_at_the_fix() {
    let message = |text: &&str| Trick::new(text).and_then(|trick| trick.prove()).expect_err(text).to_string();
    insta::assert_snapshot!("errors", MISTAKES.iter().map(message).collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn programs_past_the_limits_are_refused() {
    let doubling_moves: String = (1..40).map(|k| format!("move m{k} {{ m{0}; m{0} }}\n", k - 1)).collect();
    let chained_functions: String = (1..2000).map(|k| format!("let f{k}(x) = f{}(x)\n", k - 1)).collect();
    for (text, words) in [
        (format!("claim {}", "(".repeat(100_000)), "nested more deeply"),
        (format!("claim {}", "[".repeat(100_000)), "nested more deeply"),
        ("repeat 1 {".repeat(100_000), "nested more deeply"),
        (format!("claim {}1", "-".repeat(100_000)), "nested more deeply"),
        (format!("claim 1{}", " + 1".repeat(100_000)), "nested more deeply"),
        (format!("claim deck{}", "[1..2]".repeat(100_000)), "nested more deeply"),
        (format!("say {}", "\"{".repeat(100_000)), "never closed"),
        (format!("move m0 {{ }}\n{doubling_moves}m39"), "longer than the limit"),
        (format!("let f0(x) = x\n{chained_functions}claim f1999(true)"), "too deeply"),
        ("let x = []; repeat 100 { x = [x] }; claim true".into(), "nested deeper"),
        ("let x = [1]; repeat 30 { x = [x, x, x] }; claim true".into(), "longer than the limit"),
        ("let s = \"ab\"; repeat 100 { s = \"{s}{s}\" }; claim true".into(), "longer than the limit"),
        ("piles p[1_000_000_000_000]; claim true".into(), "more piles"),
        ("deck = numbered(1_000_000_000_000); claim true".into(), "at most"),
    ] {
        let error = Trick::new(&text).and_then(|trick| trick.prove()).unwrap_err();
        assert!(error.message().contains(words), "{}: {}", &text[..30], error.message());
        assert!(error.to_string().len() < 2000, "{}", &text[..30]);
    }
}
