//! What has been released must open unchanged from now on. Add to the corpus; never edit what is in it.

use std::path::PathBuf;

use elmsley_core::parallel;
use serde_json::Value;

use crate::support::{Ran, command, finish};

const UNKNOWN: i32 = 3;

/// The first release refused these, and the language has since given them a meaning.
const NOW_ACCEPTED: [&str; 3] = [
    "put AS on table",
    "if true { cut 1 }\nelse { cut 2 }",
    "secret pile pocket\nmove hide { put deck[1] on pocket }\nhide",
];

fn corpus() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/corpus")
}

fn cases(file: &str) -> Vec<Value> {
    let lines = std::fs::read_to_string(corpus().join(file)).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn run(case: &Value) -> Ran {
    let arguments: Vec<&str> = case["arguments"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    finish(command(&arguments).arg("--json").current_dir(corpus()), "")
}

/// Each line of `commands.jsonl` has the arguments of a command, its exit code, and keys that its result must have.
#[test]
fn released_tricks_replays_and_seeds_give_what_they_gave() {
    let cases = cases("commands.jsonl");
    assert!(cases.len() >= 20);
    for case in cases {
        let ran = run(&case);
        assert_eq!(case["exit"], ran.code, "{}: {ran:?}", case["arguments"]);
        assert!(has_at_least(&ran.json(), &case["result"]), "{} gave {}", case["arguments"], ran.out);
    }
}

/// `answers.jsonl` has what release 0.1.0 answered for the programs in its tests, catalogue and manual, with a result
/// for each row. It leaves out what may be reworded or chosen afresh, such as messages and counterexamples.
#[test]
fn released_answers_stand() {
    let cases = cases("answers.jsonl");
    assert!(cases.len() >= 500);
    let broken = parallel::map(cases, |case| {
        let ran = run(&case);
        (!keeps_promise(&ran, &case)).then(|| format!("promised {case}\nbut gave {ran:?}"))
    });
    let broken: Vec<String> = broken.into_iter().flatten().collect();
    assert!(broken.is_empty(), "{} answers have changed\n\n{}", broken.len(), broken.join("\n\n"));
}

fn keeps_promise(ran: &Ran, case: &Value) -> bool {
    if NOW_ACCEPTED.iter().any(|&program| case["arguments"][1] == program) {
        return ran.code == 0;
    }
    let (results, promised) = (ran.json_lines(), case["results"].as_array().unwrap());
    let is_answered = |(result, promised): (&Value, &Value)| {
        if promised["verdict"] == "unknown" && result["verdict"].is_string() && result["verdict"] != "unknown" {
            return promised["params"] == result["params"];
        }
        has_at_least(result, promised)
    };
    let was_unknown = case["exit"] == UNKNOWN && promised.iter().any(|row| row["verdict"] == "unknown");
    (case["exit"] == ran.code || was_unknown && ran.code <= 1)
        && results.len() == promised.len()
        && results.iter().zip(promised).all(is_answered)
}

/// A later release may add keys.
fn has_at_least(result: &Value, promised: &Value) -> bool {
    match (result, promised) {
        (Value::Object(found), Value::Object(keys)) => {
            keys.iter().all(|(key, value)| found.get(key).is_some_and(|found| has_at_least(found, value)))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(found, item)| has_at_least(found, item))
        }
        _ => result == promised,
    }
}
