//! Tricks with holes.

use crate::answer::json;
use crate::job::Job;

const TASKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../elmsley-invent/tasks");

fn task(name: &str, flags: &str) -> Job {
    let file = format!("{TASKS}/{name}.trick");
    let arguments = Vec::from_iter(["invent", &file, "--json"].into_iter().chain(flags.split_whitespace()));
    Job::new(format!("`{}`", format!("{name} {flags}").trim_end()), &arguments)
}

fn counted(name: &str, settings: &str, count: &str) -> Job {
    task(name, &format!("--count {settings}")).answer(json("count")).expect(count)
}

fn best(name: &str, odds: &str) -> Job {
    let first_odds = |output: &str| {
        let solutions: serde_json::Value = serde_json::from_str(&json("solutions")(output)?).ok()?;
        solutions[0]["probability"].as_str().map(String::from)
    };
    task(name, "--best").answer(first_odds).expect(odds)
}

fn judged(name: &str, settings: &str, verdict: &str) -> Job {
    task(name, settings).answer(json("verdict")).expect(verdict)
}

pub fn jobs() -> Vec<Job> {
    vec![
        counted("pick-ups", "", "9"),
        counted("pick-ups", "--set cards=27", "27"),
        counted("pick-ups", "--set cards=33", "0"),
        counted("new-hummer", "", "6"),
        counted("new-hummer", "--set before=4 --set after=4", "2046"),
        counted("new-hummer", "--set before=10 --set after=10", "1342675335480"),
        counted("three-words", "", "1102"),
        best("best-stop", "459/1120"),
        judged("colour-stack", "", "found"),
        judged("colour-stack", "--set people=5", "impossible"),
        counted("spelling-stack", "", "1"),
    ]
}
