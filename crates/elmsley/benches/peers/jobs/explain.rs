//! Finding and proving what a claim rests on. The search is told nothing by a trick's notes or watches.

use crate::job::Job;

const PENELOPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/penelope.trick");

fn finds(name: &str, program: &str, part: &'static str) -> Job {
    let has_part = move |output: &str| {
        let result: serde_json::Value = serde_json::from_str(output).ok()?;
        let mut expressions = result["invariants"].as_array()?.iter().filter_map(|found| found["expression"].as_str());
        Some(expressions.any(|expression| expression.contains(part)).to_string())
    };
    Job::new(format!("`explain {name}`"), &["explain", program, "--json"]).answer(has_part).expect(true)
}

pub fn jobs() -> Vec<Job> {
    vec![
        finds("penelope", PENELOPE, "position(card, deck) - size(pocket)"),
        finds("hummer", "hummer", "i % 2 == 1) - count("),
        finds("gilbreath", "gilbreath", "deck[2 * i - 1].colour != deck[2 * i].colour"),
        finds("remote-control", "remote-control", "in by_reds) - count("),
    ]
}
