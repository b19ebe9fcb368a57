//! The catalogue, `perform`, `explain` and `repl`.

mod catalogue;
mod explain;
mod perform;
mod reasons;
mod repl;

use crate::support::elmsley;

fn catalogue_names() -> Vec<String> {
    elmsley(&["list", "--json"]).json_lines().iter().map(|entry| entry["name"].as_str().unwrap().into()).collect()
}

#[track_caller]
fn assert_fits_80_columns(text: &str) {
    assert_eq!(text.lines().find(|line| line.chars().count() > 80), None);
}
