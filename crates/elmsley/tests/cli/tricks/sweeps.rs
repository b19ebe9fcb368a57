//! Sweeps of programs that report.

use crate::support::elmsley;

const TOP: &str = "param k = 1; shuffle; report deck[1].value <= k as \"low\"";

#[test]
fn a_sweep_with_no_claim_shows_its_reports_and_no_verdicts() {
    for flags in [&["-n", "3..4"][..], &["-n", "3..4", "--set", "k=1..2"]] {
        let ran = elmsley(&[&["prove", TOP], flags].concat());
        assert_eq!(ran.code, 0);
        assert!(
            ran.out.contains("low: false=2/3, true=1/3\n") && ran.out.contains("low: false=3/4, true=1/4\n"),
            "{ran:?}"
        );
        assert!(!ran.out.contains("holds"), "{ran:?}");
    }
}

#[test]
fn a_sweep_with_a_claim_shows_its_reports_under_each_verdict() {
    let ran = elmsley(&["prove", &format!("{TOP}; claim deck[1].value < 3"), "-n", "2..3"]);
    let rows = Vec::from_iter(ran.out.lines().map(str::trim));
    assert_eq!(
        rows[1..5],
        ["2  holds", "low: false=1/2, true=1/2", "3  fails    2/3 (66.67%)", "low: false=2/3, true=1/3"]
    );
}

#[test]
fn a_row_with_no_claim_still_says_that_it_fails() {
    let ran = elmsley(&["prove", "report deck[3].value as \"third\"", "-n", "2..3"]);
    assert!(ran.code == 1 && ran.out.contains("2  fails") && ran.out.contains("3  third: 3=1; mean 3"), "{ran:?}");
}

const SPELLING: &str = "param name = \"Al\"; param k = 3; claim letters(name) == k";

fn lines(arguments: &[&str]) -> Vec<String> {
    let ran = elmsley(&[&["prove"], arguments].concat());
    ran.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn each_sweeps_over_a_list_in_the_order_of_the_flags() {
    let rows = lines(&[SPELLING, "--each", "name=Ann, king,\"a,b\"", "--set", "k=3..4"]);
    assert_eq!(rows[1..5], ["name 3 4", "Ann holds 0", "king 0 holds", "a,b 0 0"]);
    let rows = lines(&[SPELLING, "--set", "k=3..4", "--each", "name=Ann,=1+1", "--csv"]);
    assert!(rows[0].starts_with("k,name,verdict") && rows[1].starts_with("3,Ann,holds"), "{rows:?}");
    let ran = elmsley(&[
        "prove",
        "param v = [1]; param k = 1; claim k in v",
        "--each",
        "v=[1,2],[]",
        "--each",
        "k=king,1..2",
        "--json",
    ]);
    let verdicts = Vec::from_iter(ran.json_lines().iter().map(|row| row["verdict"] == "holds"));
    assert_eq!(verdicts, [false, true, true, false, false, false]);
    assert_eq!(ran.json_lines()[0]["params"]["k"], 13);
}

#[test]
fn each_n_is_the_size_of_the_deck_unless_a_param_has_that_name() {
    assert_eq!(lines(&["claim size(deck) == 10", "--each", "n=8,10"])[1..3], ["8 fails 0 (0%)", "10 holds"]);
    assert_eq!(lines(&["param n = 1; claim size(deck) == 52", "--each", "n=8,10"])[1..3], ["8 holds", "10 holds"]);
    let orders = elmsley(&["order", "faro out", "--each", "n=8,52", "--json"]).json_lines();
    assert_eq!([&orders[0]["n"], &orders[1]["n"]], [8, 52]);
}

#[test]
fn a_list_given_to_set_is_one_string_with_a_warning() {
    let ran = elmsley(&["prove", SPELLING, "--set", "name=Ann,Bob", "--set", "k=6"]);
    assert!(ran.code == 0 && ran.err.contains("--each name=Ann,Bob"), "{ran:?}");
    assert_eq!(elmsley(&["prove", SPELLING, "--set", "name=\"A,B,C\""]).err, "");
    elmsley(&["prove", SPELLING, "--each", "name=Ann,,Bob"]).assert_refused("has a value missing");
    elmsley(&["prove", SPELLING, "--each", "k=1", "--set", "k=2"]).assert_refused("is set twice");
    elmsley(&["perform", SPELLING, "--each", "k=1,2"]).assert_refused("one value for each setting");
}

#[test]
fn only_leaves_rows_out_but_counts_them() {
    let sweep = [SPELLING, "--each", "name=Ann,Mary", "--set", "k=3..4", "--only"];
    let rows = lines(&[&sweep[..], &["holds"]].concat());
    assert_eq!(rows, ["name k verdict works", "Ann 3 holds", "Mary 4 holds", "", "It holds for 2 of 4 settings."]);
    assert_eq!(lines(&[&sweep[..], &["fails", "--csv"]].concat()).len(), 3);
    let ran = elmsley(&[&["prove"], &sweep[..], &["holds", "--json"]].concat());
    assert_eq!((ran.code, ran.json_lines().len()), (1, 2));
    elmsley(&["prove", SPELLING, "--only", "holds"]).assert_refused("--only picks rows of a sweep");
}
