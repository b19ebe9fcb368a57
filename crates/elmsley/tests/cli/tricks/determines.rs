use serde_json::json;

use crate::support::elmsley;

const COLOURS: &str = "param people = 6
deck = mnemonica
spectator { cut choose 0..51 }
claim determines([c.colour for c in deck[1..people]], deck[1])";

#[test]
fn two_runs_that_look_alike_come_with_the_odds_of_the_best_guess() {
    let ran = elmsley(&["prove", COLOURS, "--json"]);
    let (proof, side) = (ran.json(), |run: &serde_json::Value, index: usize| run["found"][index]["value"].clone());
    assert_eq!((ran.code, &proof["probability"]), (1, &json!("11/26")));
    let (ours, theirs) = (&proof["counterexample"], &proof["counterexample"]["other"]);
    assert_eq!((side(ours, 0), &theirs["line"]), (side(theirs, 0), &json!(4)));
    assert!(side(ours, 1) != side(theirs, 1) && ours["replay"] != theirs["replay"]);
    let text = elmsley(&["prove", COLOURS]).out;
    assert!(text.contains("best guess is right 11/26") && text.contains("A run that looks the same"), "{text}");
    let rows = elmsley(&["prove", COLOURS, "--set", "people=11..12", "--json"]).json_lines();
    assert_eq!([&rows[0]["probability"], &rows[1]["verdict"]], ["51/52", "holds"]);
}

#[test]
fn the_crib_is_printed_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crib.csv").display().to_string();
    let program = "let n = choose [1, 2, 2, 3]; claim determines([n > 2, \"=x\"], \"={n}\")";
    let ran = elmsley(&["prove", program, "--crib", &file]);
    assert!(ran.out.ends_with("  [false, =x]  =2  2/3\n  [true, =x]   =3\n"), "{ran:?}");
    let written = std::fs::read_to_string(&file).unwrap();
    assert_eq!(written, "seen,guess,probability\n\"[false, =x]\",'=2,2/3\n\"[true, =x]\",'=3,1\n");
    let long = elmsley(&["prove", "let n = choose 1..100; claim determines(n, n)", "--crib", &file]);
    assert!(long.code == 0 && long.out.contains("The crib has 100 lines."), "{long:?}");
    assert_eq!(std::fs::read_to_string(&file).unwrap().lines().count(), 101);
}

#[test]
fn a_crib_needs_one_determines() {
    elmsley(&["prove", "claim true", "--crib", "unwritten.csv"]).assert_refused("determines");
    elmsley(&["prove", COLOURS, "--set", "people=1..2", "--crib", "unwritten.csv"]).assert_refused("sweep");
}
