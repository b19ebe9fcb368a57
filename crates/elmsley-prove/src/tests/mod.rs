//! The prover against slow, obvious methods.

mod comparison;
mod known_odds;
mod mutations;
mod surveys;

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::source::Source;
use elmsley_lang::compile::{Settings, compile};
use elmsley_lang::program::Program;

use super::Proof;

pub(crate) fn compiled(text: &str) -> Arc<Program> {
    let source = Source::new("test", text);
    compile(&source, &Settings::default()).unwrap_or_else(|error| panic!("{}", error.render(&source, false)))
}

pub(crate) fn proved(text: &str) -> Proof {
    super::prove(&compiled(text), &Budget::untimed()).unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}
