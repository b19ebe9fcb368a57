//! What the performer can know: proofs with and without `--fair`, and `determines`.

use crate::answer::json;
use crate::job::Job;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/scripts");

/// Between them they are proved by the general search, by invariants, by sums of bits and by sets.
const TRICKS: [&str; 9] = [
    "twenty-one",
    "remote-control",
    "gemini-twins",
    "key-card",
    "gilbreath",
    "hummer",
    "stay-stack",
    "out-of-body --set n=6",
    "five-card",
];

fn proof(arguments: &str) -> Job {
    let words: Vec<&str> = ["prove", "--json"].into_iter().chain(arguments.split(' ')).collect();
    Job::new(format!("`prove {arguments}`"), &words).answer(json("verdict")).expect("holds")
}

fn best_guess(name: &str, odds: &str) -> Job {
    let file = format!("{PROGRAMS}/{name}.trick");
    Job::new(format!("`{name}`"), &["prove", &file, "--json"]).answer(json("probability")).expect(odds)
}

pub fn jobs() -> Vec<Job> {
    let both = TRICKS.into_iter().flat_map(|trick| [proof(trick), proof(&format!("{trick} --fair"))]);
    both.chain([best_guess("colours-of-a-stack", "11/26"), best_guess("five-card-crib", "1")]).collect()
}
