use serde_json::json;

use crate::support::elmsley;

const PEEK: &str = "shuffle\nsecret card = deck[1]\nlet guess = deck[1].name\nclaim guess == card.name";

const STACK: &str = "param glimpses = true
deck = mnemonica
spectator { cut choose 1..51 }
secret card = deck[1]
if glimpses { glimpse deck[-1] }
let guess = mnemonica[position(deck[-1], mnemonica) % 52 + 1]
claim guess == card";

#[test]
fn a_peek_fails_a_trick_only_with_the_flag() {
    let [plain, fair] = [&[][..], &["--fair"]].map(|flag| elmsley(&[&["prove", PEEK, "--json"], flag].concat()));
    assert_eq!((plain.code, &plain.json()["peeks"], &plain.json()["probability"]), (0, &json!([3]), &json!("1")));
    let (proof, run) = (fair.json(), &fair.json()["counterexample"]);
    assert_eq!(
        (fair.code, &proof["fair"], &run["line"], &run["other"]["line"]),
        (1, &json!(false), &json!(3), &json!(3))
    );
    assert!(run["message"].as_str().unwrap().contains("lost sight of at `shuffle` on line 1"), "{run}");
    assert!(elmsley(&["prove", PEEK]).out.contains("Caution: on line 3 the performer reads the face of"));
    assert!(elmsley(&["prove", PEEK, "--csv"]).err.contains("Caution: on line 3"));
}

#[test]
fn a_program_without_a_secret_gets_no_caution() {
    let sorting =
        "shuffle; pile reds\nrepeat 52 { if deck[1].colour == red { deal to reds } else { deal } }; claim true";
    assert_eq!(elmsley(&["prove", sorting, "--json"]).json()["peeks"], json!([]));
    assert_eq!(elmsley(&["prove", sorting, "--json", "--fair"]).json()["counterexample"]["line"], 2);
}

#[test]
fn a_glimpse_of_a_stack_makes_it_fair() {
    let ran = elmsley(&["prove", STACK, "--fair"]);
    assert!(ran.code == 0 && ran.out.contains("It is fair"), "{ran:?}");
    let rows = elmsley(&["prove", STACK, "--fair", "--each", "glimpses=true,false", "--json"]).json_lines();
    assert_eq!([&rows[0]["verdict"], &rows[1]["peeks"]], [&json!("holds"), &json!([6])]);
}

#[test]
fn the_run_that_peeks_can_be_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("peek.json").display().to_string();
    let found = elmsley(&["prove", PEEK, "--fair", "--json", "--save", &file]).json();
    let shuffled = &found["counterexample"]["story"][0]["text"].as_str().unwrap()[..50];
    assert!(elmsley(&["run", PEEK, "--replay", &file]).out.contains(shuffled));
    elmsley(&["prove", PEEK, "--fair", "--estimate", "10"]).assert_refused("--estimate");
}
