use serde_json::json;

use super::{assert_fits_80_columns, catalogue_names};
use crate::support::elmsley;

#[test]
fn twenty_one_narrows_its_card_down() {
    let result = elmsley(&["explain", "twenty-one", "--json"]).json();
    let steps = result["steps"].as_array().unwrap().iter();
    let gathers = steps.filter(|step| step["step"].as_str().unwrap().starts_with("gather"));
    let places: Vec<_> = gathers.map(|step| step["places"]["card"]["deck"].clone()).collect();
    assert_eq!(places, [json!([8, 9, 10, 11, 12, 13, 14]), json!([10, 11, 12]), json!([11])]);

    let out = elmsley(&["explain", "twenty-one"]).out;
    let order = ["Why it works", "It holds", "anywhere in deck", "8..14 in deck", "10..12 in deck", "11 in deck"];
    assert!(order.map(|words| out.find(words).unwrap()).is_sorted(), "{out}");
}

#[test]
fn only_what_keeps_one_value_is_called_an_invariant() {
    let program = "repeat any { cut choose 1..3; turn deck[1..2] }";
    let (parity, count) = ("count(c.up for c in deck) % 2", "count(c.up for c in deck)");
    let result = elmsley(&["explain", program, "-n", "4", "--watch", parity, "--watch", count, "--json"]).json();
    assert_eq!(result["watches"][0], json!({"expression": parity, "invariant": true, "value": 0}));
    assert_eq!(result["watches"][1]["invariant"], false);
    assert_eq!(result["steps"][2]["watched"][count]["values"], json!([0, 2, 4]));
}

#[test]
fn a_survey_that_was_cut_short_finds_no_invariant() {
    let program = "let k = 0; while true { k = k + 1 }";
    let ran = elmsley(&["explain", program, "--watch", "k >= 0", "--time-limit", "0.05"]);
    assert!(ran.code == 3 && ran.out.contains("not complete") && !ran.out.contains("invariant"), "{ran:?}");
}

#[test]
fn a_long_loop_is_folded_unless_every_step_is_wanted() {
    let arguments = ["explain", "let c = deck[1]; repeat 40 { duck }"];
    let out = elmsley(&arguments).out;
    assert!(out.contains("(throughout)  13..52 in deck") && out.matches("duck (pass").count() == 1, "{out}");
    assert_eq!(elmsley(&[&arguments[..], &["--all"]].concat()).out.matches("duck (pass").count(), 40);
}

#[test]
fn an_error_in_a_watch_points_at_the_watch() {
    elmsley(&["explain", "twenty-one", "--watch", "size(dek)"]).assert_refused("--watch:1:6");
}

#[test]
fn every_trick_is_explained_in_80_columns_and_has_a_handout() {
    let folder = tempfile::tempdir().unwrap();
    let handout = folder.path().join("handout.html");
    for name in catalogue_names() {
        let ran = elmsley(&["explain", &name, "--html", handout.to_str().unwrap()]);
        assert_eq!(ran.code, 0, "{name}: {ran:?}");
        assert_fits_80_columns(&ran.out);
        let html = std::fs::read_to_string(&handout).unwrap();
        assert!(html.contains("<strong>Why it works.</strong>") && (html.contains("<svg") || name == "fast-fives"));
    }
}

#[test]
fn a_handout_has_the_crib() {
    let folder = tempfile::tempdir().unwrap();
    let handout = folder.path().join("handout.html");
    let program = "secret n = choose 1..3; claim determines(n % 2, n)";
    assert_eq!(elmsley(&["explain", program, "--html", handout.to_str().unwrap()]).code, 0);
    let html = std::fs::read_to_string(&handout).unwrap();
    assert!(html.contains("0 → <b>2</b>") && html.contains("1 → <b>1</b> <span class=\"quiet\">1/2"), "{html}");
}

#[test]
fn text_from_a_trick_stays_text() {
    let program = "trick \"</title><script>a</script>\"\n## <img src=x onerror=b> [c](javascript:d)\n\
                   let k = deck[1]; watch [k] as \"<script>\"; watch [\"<img\"] as \"a\"; cut letters(\"<script>\"); say \"<script>\"; claim true as \"<script>\"";
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.html", "a.svg"].map(|name| folder.path().join(name).to_str().unwrap().to_string());
    let ran = elmsley(&["explain", program, "--watch", "\"<script>\"", "--html", &paths[0], "--svg", &paths[1]]);
    assert_eq!(ran.code, 0, "{ran:?}");
    for text in paths.map(|path| std::fs::read_to_string(path).unwrap()) {
        assert!(text.contains("&lt;script&gt;") && !["<script", "<img", "href"].iter().any(|bad| text.contains(bad)));
    }
}

#[test]
fn a_braid_has_a_strand_for_each_card_that_ends_where_the_card_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("braid.svg");
    elmsley(&["explain", "faro out; faro in", "-n", "6", "--svg", path.to_str().unwrap()]);
    let svg = std::fs::read_to_string(&path).unwrap();
    let end = |path: &str| path.split('"').next().unwrap().rsplit(' ').nth(1).unwrap().parse::<f64>().unwrap();
    let mut ends: Vec<(f64, usize)> = svg.split("<path d=\"").skip(1).map(end).zip(1..).collect();
    ends.sort_by(|first, second| first.0.total_cmp(&second.0));
    assert_eq!(ends.iter().map(|end| end.1).collect::<Vec<_>>(), [5, 1, 3, 4, 6, 2]);
    elmsley(&["explain", "faro out", "-n", "1001", "--svg", path.to_str().unwrap()]).assert_refused("at most 1,000");
}
