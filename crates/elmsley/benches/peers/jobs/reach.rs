//! Published tricks and puzzles at full size, written as people first write them.

use std::path::PathBuf;

use crate::answer::{first_word, json};
use crate::job::Job;
use crate::peer::Peer;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../elmsley-prove/tests");
const PREMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/scripts/premo.trick");
const PREMO_RUNS: &str = "1000000";

/// Settings besides a program's own: larger, or broken.
const VARIANTS: [(&str, &str); 3] =
    [("big-grid", "careless=true"), ("hummer-full-deck", "cards=104"), ("hummer-full-deck", "together=3")];

fn proof(name: &str, file: &str, setting: Option<&str>) -> Job {
    let arguments = ["prove", file, "--json"].into_iter().chain(setting.into_iter().flat_map(|set| ["--set", set]));
    let shown = setting.map_or(format!("`{name}`"), |set| format!("`{name} --set {set}`"));
    let job = Job::new(shown, &arguments.collect::<Vec<_>>()).answer(json("probability"));
    match name {
        "poker-hands" => job.answer(json("reports")).beside(Peer::icepool("icepool_poker.py").answer(json("reports"))),
        "small-war" => job.beside(Peer::storm("storm_war.py").arg(6)),
        _ => job,
    }
}

/// The two draw different runs, so they agree only to within a few in a thousand.
fn premo() -> Job {
    let rounded = |share: f64| format!("{:.0}", share * 50.0);
    let ours = move |output: &str| {
        let estimate: serde_json::Value = serde_json::from_str(&json("estimate")(output)?).ok()?;
        estimate["mean"].as_f64().map(rounded)
    };
    let theirs = move |output: &str| first_word(output)?.parse().ok().map(rounded);
    Job::new("`premo`, a million samples", &["prove", PREMO, "--estimate", PREMO_RUNS, "--seed", "1", "--json"])
        .answer(ours)
        .beside(Peer::c("premo_plain.c", &[]).arg(PREMO_RUNS).answer(theirs))
}

pub fn jobs() -> Vec<Job> {
    let inside = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = inside(PROGRAMS.into()).flat_map(inside).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "trick"));
    // Half of its runs never end, so it has no probability.
    files.retain(|file| !file.ends_with("stuck-on-even-places.trick"));
    files.sort();
    let mut jobs = Vec::new();
    for file in &files {
        let (name, file) = (file.file_stem().unwrap_or_default().to_string_lossy(), file.to_string_lossy());
        let variants = VARIANTS.iter().filter(|(varied, _)| *varied == name).map(|&(_, setting)| Some(setting));
        jobs.extend([None].into_iter().chain(variants).map(|setting| proof(&name, &file, setting)));
    }
    jobs.push(premo());
    jobs
}
