//! What `explain` finds by itself, and what it shows of a program's watches.

use serde_json::{Value, json};

use crate::support::{elmsley, elmsley_with_input};

/// Each invariant as a condition, with the text of its first and last lines.
fn invariants(text: &str) -> Vec<(String, String, String)> {
    let is_help = |line: &&str| line.starts_with("##") || line.trim_start().starts_with("watch ");
    let lines: Vec<&str> = text.lines().filter(|line| !is_help(line)).collect();
    let result = elmsley_with_input(&["explain", "-", "--json", "--time-limit", "600"], lines.join("\n")).json();
    let line = |number: &Value| lines[number.as_u64().unwrap() as usize - 1].trim().to_string();
    let invariant = |it: &Value| {
        let condition = format!("{} == {}", it["expression"].as_str().unwrap(), it["value"]);
        (condition, line(&it["first_line"]), line(&it["last_line"]))
    };
    result["invariants"].as_array().unwrap().iter().map(invariant).collect()
}

fn assert_finds(text: &str, condition: &str, first: &str, last: &str) {
    let found = invariants(text);
    let is_it = |it: &(String, String, String)| it.0 == condition && it.1.starts_with(first) && it.2.starts_with(last);
    assert!(found.iter().any(is_it), "{found:#?}");
}

fn catalogued(name: &str) -> String {
    elmsley(&["show", name]).out
}

#[test]
fn penelope_rests_on_a_position_that_matches_a_size() {
    let text = include_str!("../../programs/penelope.trick");
    assert_finds(text, "position(card, deck) - size(pocket) == 0", "faro", "claim");
    let out = elmsley_with_input(&["explain", "-"], text).out.replace("\n ", "");
    assert!(
        out.contains("Lines 9 to 11. The position of `card` in `deck` equals the number of cards in `pocket`."),
        "{out}"
    );
}

#[test]
fn hummer_rests_on_two_counts() {
    let count = |parity| format!("count(deck[i].up for i in 1..size(deck) if i % 2 == {parity})");
    assert_finds(&catalogued("hummer"), &format!("{} - {} == 0", count(1), count(0)), "deck =", "}");
}

#[test]
fn gilbreath_rests_on_pairs() {
    let pairs = "all(deck[2 * i - 1].colour != deck[2 * i].colour for i in 1..size(deck) / 2) == true";
    assert_finds(&catalogued("gilbreath"), pairs, "deck =", "deal 2");
}

#[test]
fn remote_control_rests_on_a_balance() {
    let balance = "count(c.colour == red for c in by_reds) - count(c.colour == black for c in by_blacks) == 0";
    assert_finds(&catalogued("remote-control"), balance, "}", "claim");
}

#[test]
fn a_key_card_rests_on_a_distance_that_cuts_keep() {
    let text = include_str!("../../../../elmsley-prove/tests/programs/key-card.trick");
    assert_finds(text, "(position(key, deck) - position(card, deck)) % 52 == 51", "spectator", "claim");
}

#[test]
fn a_watch_that_is_constant_only_in_a_loop_is_said_to_be() {
    let program =
        "deck = numbered(6)\nflip deck[1]\nflip deck[1]\nrepeat any {\ncut 1\nturn deck[1..2]\n}\nflip deck[1]";
    let result = elmsley(&["explain", program, "--watch", "count(c.up for c in deck) % 2", "--json"]).json();
    let remark = "`count(c.up for c in deck) % 2` varies, but after each step on lines 3 to 7 it is always 0.";
    assert_eq!(result["remarks"], json!([remark]));
}

#[test]
fn a_program_s_own_watches_are_shown_at_every_step() {
    let program = "deck = numbered(4)\npiles row[2]\nwatch [size(p) for p in row] as \"sizes\"\n\
                   watch deck[1] as \"top\"\nwatch size(deck) as \"left\"\ndeal 3 to row";
    let result = elmsley(&["explain", program, "--json"]).json();
    assert_eq!(result["run"]["steps"][3]["watched"], json!({"sizes": [2, 1], "top": "4", "left": 1}));
    assert_eq!(result["watches"][0]["label"], "left");
    let out = elmsley(&["explain", program]).out;
    assert!(["deck    4+", "row[1]  3 1 │ 2", "+ top: 4"].iter().all(|line| out.contains(line)), "{out}");
}
