//! Each trick's result, and a wrong way of doing it.

use serde_json::Value;

use super::catalogue_names;
use crate::support::{elmsley, elmsley_with_input};

/// `holds`, or else the odds of a trick that fails, or `fails` where it has none.
fn result(proof: &Value) -> &str {
    match proof["verdict"].as_str().unwrap() {
        "fails" => proof["probability"].as_str().unwrap_or("fails"),
        verdict => verdict,
    }
}

fn ask(command: &str, name: &str, settings: &str, flags: &[&str]) -> Value {
    let settings = settings.split_whitespace().flat_map(|setting| ["--set", setting]);
    elmsley(&[command, name, "--json"].into_iter().chain(settings).chain(flags.to_vec()).collect::<Vec<_>>()).json()
}

#[test]
fn each_trick_has_its_result_and_so_does_each_change_that_its_notes_suggest() {
    let results: &[(&str, &[(&str, &str)])] = &[
        ("twenty-one", &[("", "holds"), ("cards=27", "holds"), ("rounds=2", "3/7"), ("cards=24", "1/2")]),
        ("twenty-one", &[("cards=33", "9/11"), ("cards=33 rounds=4", "holds")]),
        ("gergonne", &[("", "holds"), ("base=2 rounds=5", "holds"), ("base=7 rounds=2", "holds")]),
        ("out-of-body", &[("n=2", "holds"), ("n=3", "holds")]),
        ("remote-control", &[("", "holds"), ("last=4", "26/51")]),
        ("carry-on", &[("", "holds"), ("least=15", "16/17"), ("most=32", "16/17"), ("least=10 most=40", "16/31")]),
        ("lottery", &[("", "holds"), ("prediction=1666", "0")]),
        ("square-of-fortune", &[("", "holds"), ("row_seeds=[1,4,8,2] prediction=29", "holds"), ("prediction=21", "0")]),
        ("baby-hummer", &[("", "holds"), ("together=1", "fails"), ("together=3", "fails")]),
        ("hummer", &[("", "holds"), ("cards=10", "holds"), ("together=4", "holds"), ("together=3", "fails")]),
        ("gilbreath", &[("", "holds")]),
        ("gemini-twins", &[("", "holds"), ("most=25", "624/625")]),
        ("stay-stack", &[("", "holds"), ("hands=13", "holds"), ("hands=3", "fails")]),
        (
            "nine-card-spelling",
            &[("", "holds"), ("noted=2 found=4", "3/4"), ("noted=4 found=6", "9/13"), ("found=4", "0")],
        ),
        ("low-down-deal", &[("", "holds"), ("deals=7", "holds"), ("cards=8", "holds"), ("deals=2", "0")]),
        ("birthday", &[("", "holds"), ("word=candles", "holds"), ("word=happy", "4/7"), ("cards=15", "4/7")]),
        ("de-bruijn", &[("", "holds"), ("people=4", "1/2")]),
        ("key-card", &[("", "holds"), ("cuts=1", "holds")]),
        ("five-card", &[("values=5", "holds")]),
        ("binary-faro", &[("", "holds"), ("cards=37", "holds")]),
        ("eight-faros", &[("", "holds"), ("faros=4", "0")]),
        ("turning-cards", &[("", "holds"), ("cards=100", "holds")]),
        ("fast-fives", &[("", "holds"), ("divisor=25 factor=4 places=2", "holds"), ("divisor=3 factor=3", "0")]),
        ("thirty-seven", &[("", "1/20"), ("most=50", "1/8"), ("guess=33", "0")]),
    ];
    for &(name, cases) in results {
        for &(settings, expected) in cases {
            assert_eq!(result(&ask("prove", name, settings, &[])), expected, "{name} {settings}");
        }
    }
    let hits = &ask("prove", "remote-control", "", &[])["reports"]["red cards drawn while thinking red"];
    assert_eq!(hits["6"], "51192627200/173640942909");
}

#[test]
fn the_full_out_of_body_grid_holds() {
    assert_eq!(result(&ask("prove", "out-of-body", "", &["--time-limit", "600"])), "holds");
}

#[test]
fn a_wrong_method_fails() {
    let mistakes = [
        ("twenty-one", "row[k % 3 + 1], row[k],", "row[k], row[k % 3 + 1],"),
        ("gergonne", "turn p", "flip p"),
        ("out-of-body", "in 1..n) % 2 == 1) }", "in 2..n) % 2 == 1) }"),
        ("remote-control", "draw(by_blacks)", "draw(by_reds)"),
        ("carry-on", "turn table", "flip table"),
        ("lottery", "8D, 9H", "9H, 8D"),
        ("square-of-fortune", "for line in grid { if line[k].up { flip line[k] } }", ""),
        ("baby-hummer", "\nduck\n", "\n"),
        ("gilbreath", "deal choose 1..size(deck) - 1", "put deck[1..choose 1..size(deck) - 1] on table"),
        ("hummer", "turn deck[1..together]", "flip deck[1..together]"),
        ("gemini-twins", "put second on predictions\nput first on", "put first on predictions\nput second on"),
        ("stay-stack", "        faro in\n", "        cut 1\n"),
        ("nine-card-spelling", "count and drop letters(\"of\")", ""),
        ("low-down-deal", "count and drop number", "cut number"),
        ("de-bruijn", "4C, AS,", "4C, AS, AS,"),
        ("binary-faro", "[rest % 2] + digits", "digits + [rest % 2]"),
        ("key-card", "let key = deck[-1]", "let key = deck[-2]"),
        ("five-card", "step - 1) % values", "step) % values"),
        ("eight-faros", "    faro out", "    faro in"),
        ("turning-cards", "step in 2..cards", "step in 3..cards"),
        ("fast-fives", "number * factor", "number + factor"),
    ];
    for (name, right, wrong) in mistakes {
        // The smaller grid has the same faults, and far fewer runs to weigh.
        let text = elmsley(&["show", name]).out.replace("param n = 4", "param n = 3");
        let text = text.replace("param values = 13", "param values = 5");
        assert!(text.contains(right), "{name}");
        let proof = elmsley_with_input(&["prove", "-", "--json"], text.replacen(right, wrong, 1)).json();
        assert_eq!(proof["verdict"], "fails", "{name}");
    }
}

#[test]
fn the_permutations_have_their_orders() {
    let order = |name, settings, size| ask("order", name, settings, &["-n", size])["order"].clone();
    assert_eq!([order("deal-and-duck", "", "52"), order("deal-and-duck", "", "11")], ["510", "15"]);
    assert_eq!([order("deal-and-duck", "rounds=510", "52"), order("deal-and-duck", "rounds=255", "52")], ["1", "2"]);
    assert_eq!([order("eight-faros", "faros=1", "52"), order("eight-faros", "", "52")], ["8", "1"]);
    assert_eq!([order("eight-faros", "faros=1", "64"), order("eight-faros", "faros=1", "54")], ["6", "52"]);
}

#[test]
fn the_kruskal_count_usually_works_and_long_hops_spoil_it() {
    let odds = |settings| {
        let proof = ask("prove", "kruskal", settings, &["--estimate", "20000", "--seed", "1"]);
        proof["estimate"]["mean"].as_f64().unwrap()
    };
    assert!((odds("") - 0.8537).abs() < 0.01);
    assert!(odds("court=10") < 0.75);
}

#[test]
fn each_trick_has_patter_parameters_and_full_notes() {
    assert_eq!(catalogue_names().len(), 25);
    for name in catalogue_names() {
        let text = elmsley(&["show", &name]).out;
        let sections = ["With real cards", "Why it works", "In computing", "Change it", "Whose trick"];
        for part in ["\nsay \"", "\nparam "].into_iter().chain(sections) {
            assert!(text.contains(part), "{name} lacks {part}");
        }
    }
}
