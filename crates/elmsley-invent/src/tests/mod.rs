mod comparison;
mod generator;
mod known;
mod texts;

use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock};
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::compile::{Settings, setting_value};

use crate::{Invention, Wanted, invent};

const FIRST: Wanted = Wanted { most: 1, count: false, best: false, fair: false };
const COUNT: Wanted = Wanted { count: true, ..FIRST };
const BEST: Wanted = Wanted { best: true, ..FIRST };
const ALL: Wanted = Wanted { most: 100, ..FIRST };

fn try_with(text: &str, set: &[(&str, &str)], wanted: Wanted, budget: &Budget) -> Result<Invention, Diagnostic> {
    let params = set.iter().map(|&(name, value)| (name.into(), setting_value(value))).collect();
    invent(&Source::new("test", text), &Settings { params, deck: None }, wanted, budget, &|_| {})
}

#[track_caller]
fn invented(text: &str, set: &[(&str, &str)], wanted: Wanted) -> Invention {
    let result = try_with(text, set, wanted, &Budget::new(20_000.0, 256, Arc::new(CountingClock::default())));
    result.unwrap_or_else(|error| panic!("{}", error.render(&Source::new("test", text), false)))
}
