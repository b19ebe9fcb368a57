//! `elmsley invent`.

use serde_json::json;

use crate::support::{elmsley, elmsley_with_input};

const CUT: &str = "param value = 4\ncut ?? 0..25 # Here.\nclaim deck[1].value == value";

#[test]
fn what_is_printed_is_a_trick_that_holds_without_the_flags() {
    let saved = format!("#: elmsley-trick 1\n#: set value = 2\n\n{CUT}");
    for (program, flags) in [(CUT, &["--set", "value=9"][..]), (CUT, &["-n", "30"]), (&saved, &["--set", "value=7"])] {
        let found = elmsley(&[&["invent", program], flags].concat());
        assert!(found.code == 0 && found.out.contains(" # Here.\n"), "{found:?}");
        assert_eq!(elmsley_with_input(&["prove", "-"], &found.out).code, 0, "{}", found.out);
    }
}

#[test]
fn the_json_has_the_verdict_the_count_and_the_solutions() {
    let all = elmsley(&["invent", CUT, "--all", "--count", "--json"]).json();
    assert_eq!((&all["verdict"], &all["count"], &all["fillings"]), (&json!("found"), &json!("2"), &json!("26")));
    let second =
        json!({"program": CUT.replace("?? 0..25", "16"), "holes": [{"line": 2, "text": "16"}], "probability": "1"});
    assert_eq!(all["solutions"][1], second);
    let one = elmsley(&["invent", CUT, "--most", "1", "--json"]).json();
    assert_eq!((&one["count"], one["solutions"].as_array().unwrap().len()), (&json!(null), 1));
}

#[test]
fn a_sweep_has_a_result_for_each_setting_and_exits_with_the_worst() {
    let ran = elmsley(&["invent", CUT, "--set", "value=13..14", "--count", "--json"]);
    let results =
        Vec::from_iter(ran.json_lines().into_iter().map(|row| (row["verdict"].clone(), row["count"].clone())));
    assert_eq!((ran.code, results), (1, vec![(json!("found"), json!("2")), (json!("impossible"), json!("0"))]));
}

#[test]
fn a_fair_solution_never_peeks() {
    let program = "deck = [AS, 2H, 3D]; shuffle; glimpse deck[-1]; say \"{deck[?? 1..3].name}\"; claim true";
    let holes = |flags: &[&str]| {
        let all = elmsley(&[&["invent", program, "--all", "--json"], flags].concat()).json();
        Vec::from_iter(all["solutions"].as_array().unwrap().iter().map(|one| one["holes"][0]["text"].clone()))
    };
    assert_eq!(holes(&[]), ["1", "2", "3"]);
    assert_eq!(holes(&["--fair"]), ["3"]);
}

#[test]
fn the_best_is_found_whether_or_not_it_holds() {
    let program = "shuffle; claim deck[1].value <= ?? [3, 12, 7]";
    let best = elmsley(&["invent", program, "--best", "--json"]);
    assert_eq!((best.code, &best.json()["solutions"][0]["probability"]), (0, &json!("12/13")));
    assert_eq!(elmsley(&["invent", program]).code, 1);
}

#[test]
fn a_limit_gives_unknown_and_what_was_ruled_out() {
    let program = "?? 0..60 { faro in | cut 5 | milk }; claim deck == mnemonica";
    let ran = elmsley(&["invent", program, "--time-limit", "1", "--json"]);
    assert_eq!((ran.code, &ran.json()["unfinished"]["reason"]), (3, &json!("time")));
    assert!(ran.json()["verdict"] == "unknown" && ran.json()["ruled_out"] != "0", "{ran:?}");
}

#[test]
fn bad_requests_are_refused() {
    elmsley(&["invent", "twenty-one"]).assert_refused("the program has no hole");
    elmsley(&["invent", "cut ?? 1..2"]).assert_refused("the program has no claim");
    elmsley(&["invent", "cut ?? []; claim true"]).assert_refused("the list of this hole is empty");
    elmsley(&["invent", CUT, "--most", "0"]).assert_refused("at least one");
    elmsley(&["invent", CUT, "--best", "--count"]).assert_refused("cannot be used with");
}
