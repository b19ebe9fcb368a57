//! How solutions are written, and how bad holes are refused.

use elmsley_core::budget::Budget;
use elmsley_core::source::Source;

use super::{ALL, FIRST, invented, try_with};

fn first(text: &str) -> String {
    invented(text, &[], FIRST).solutions.remove(0).program
}

#[test]
fn comments_and_layout_are_kept() {
    let text = "# Top.\nrepeat 1 {\n    ?? 2 {\n        # Why.\n        cut ?? 1..9  # Twice.\n      | turn\n    }  # After.\n}\n\
                ?? 0..1 { duck }\nclaim deck[1] == 3H # End.\n";
    let filled = "# Top.\nrepeat 1 {\n    # Why.\n    cut 1  # Twice.\n    # Why.\n    cut 1  # Twice.  # After.\n}\n\
                  claim deck[1] == 3H # End.\n";
    assert_eq!(first(text), filled);
    assert_eq!(first("cut??1..3;?? 2 {duck}; claim deck[1] == 5H"), "cut 2;duck; duck; claim deck[1] == 5H");
}

#[test]
fn values_are_written_so_that_they_mean_the_same() {
    assert_eq!(first("claim deck[?? -3..3] == AS"), "claim deck[-1] == AS");
    assert_eq!(first(r#"claim letters(?? ["a", "\{b\"c"]) == 2"#), r#"claim letters("\{b\"c") == 2"#);
    assert_eq!(first("deck = ?? [standard, mnemonica]; claim deck[1] == 4C"), "deck = mnemonica; claim deck[1] == 4C");
    assert_eq!(first("pile a, b; deal to ?? [a, b]; claim size(b) == 1"), "pile a, b; deal to b; claim size(b) == 1");
    assert_eq!(first("param n = ?? 1..4; cut n; claim deck[1] == 3H"), "param n = 2; cut n; claim deck[1] == 3H");
    assert_eq!(
        first("deck = ?? orders(numbered(3)); claim deck[1].value == 3"),
        "deck = [3, 1, 2]; claim deck[1].value == 3"
    );
    let hidden = "let k = 1; ?? { let k = 2; cut k }; cut k; claim deck[1] == 4H";
    assert_eq!(first(hidden), "let k = 1; repeat 1 { let k = 2; cut k }; cut k; claim deck[1] == 4H");
}

#[test]
fn a_setting_is_written_into_the_program() {
    let found = invented(
        "param to_place = 2 # Set.\ncut ?? 1..9; claim deck[1].value == to_place",
        &[("to_place", "5")],
        FIRST,
    );
    assert_eq!(found.solutions[0].program, "param to_place = 5 # Set.\ncut 4; claim deck[1].value == to_place");
}

#[test]
fn the_simplest_come_first_and_none_twice() {
    let found = invented("?? 1..2 { duck; duck | cut ?? [1, 2, 2] }; claim deck[1] == 3H", &[], ALL);
    let texts = Vec::from_iter(found.solutions.iter().map(|solution| &solution.holes[0].text[..]));
    assert_eq!(texts, ["cut 2", "duck; duck", "cut 1; cut 1"]);
}

#[test]
fn an_error_names_its_hole() {
    let cases = [
        ("cut ?? []", "the list of this hole is empty", "?? []"),
        ("cut ?? 5..1", "the list of this hole is empty", "?? 5..1"),
        ("cut ?? 1..size(deck)", "the list of this hole is not constant", "?? 1..size(deck)"),
        ("let k = ?? 1..3; cut ?? 1..k", "the list of this hole is not constant", "?? 1..k"),
        ("cut ?? [choose 1..2]", "the list of this hole is not constant", "?? [choose 1..2]"),
        ("cut ?? 4", "this hole needs a list to pick from, but is given a number", "?? 4"),
        (
            "cut ?? 0..1_000_000_000_000",
            "the list of this hole is longer than the limit of 100,000",
            "?? 0..1_000_000_000_000",
        ),
        ("?? 101 { duck }", "this hole has 101 steps, and the limit is 100", "?? 101 { duck }"),
        ("?? 3..2 { duck }", "the range of steps in this hole, 3..2, is empty", "?? 3..2 { duck }"),
        ("?? size(deck) { duck }", "the number of steps in this hole is not constant", "?? size(deck) { duck }"),
        ("?? 99 { ?? 99 { duck } }", "with this hole there are more than the limit of 2,000", "?? 99 { duck }"),
        ("move m { cut ?? 1..2 }", "this hole is in a move or a function that is never called", "??"),
        (
            "move m(k) { cut ?? 1..k }; m(2); m(3)",
            "this hole has one value for every call, but the calls give it different options",
            "?? 1..k",
        ),
        (
            "let s = ?? orders(standard)",
            "`?? orders` stands for the order of a whole pile of new cards",
            "?? orders(standard)",
        ),
        (
            "deck = ?? orders([true])",
            "this hole can only order cards, and `true` is true or false",
            "?? orders([true])",
        ),
        ("cut ?? 1..3; cut 1 / 0", "this divides by zero", "1 / 0"),
    ];
    for (start, message, place) in cases {
        let text = format!("{start}\nclaim deck[1] == AS");
        let error = try_with(&text, &[], FIRST, &Budget::untimed()).expect_err(start);
        assert_eq!((&error.message[..], Source::new("", &text).slice(error.span.unwrap())), (message, place));
    }
}
