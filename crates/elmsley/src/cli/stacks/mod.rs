//! The stack designer's commands.

mod deck;
mod find;
mod listing;
pub(super) mod spreadsheet;
mod stack;

use std::io::Write;

use elmsley_core::budget::Budget;
use elmsley_lang::compile::Settings;

use super::error::{Error, Exit, tell};
use super::output::Out;
use super::program::Sweep;
use crate::service;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Read, check, show and convert a deck
    Deck(deck::Args),
    /// Find the order to start from, so that a program ends as you want
    Stack(stack::Args),
    /// Find the fewest moves that take a card to a position, or a deck to an order
    Find(find::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Deck(args) => args.run(),
            Command::Stack(args) => args.run(),
            Command::Find(args) => args.run(),
        }
    }
}

/// The size of the largest deck in a sweep, if the sweep says.
pub(super) fn most_cards(sweep: &Sweep) -> u64 {
    sweep.sizes.as_ref().map(|sizes| *sizes.end()).or_else(|| sweep.first().size()).unwrap_or(0)
}

/// Answers for each combination of settings. A question that does not fit one size does not end a sweep.
fn for_each(
    sweep: &Sweep,
    budget: &Budget,
    out: &mut Out,
    mut answer: impl FnMut(&Settings, &mut Out) -> Result<Result<Exit, service::Error>, Error>,
) -> Result<Exit, Error> {
    let mut exit = Exit::Done;
    for settings in sweep.settings() {
        if let Err(stop) = budget.check() {
            out.flush()?;
            return Err(stop.into());
        }
        let refusal = match answer(&settings, out)? {
            Ok(row) => {
                exit = exit.max(row);
                continue;
            }
            Err(refusal) => refusal,
        };
        out.flush()?;
        if sweep.is_range() {
            tell(&format!("With {}:", sweep.label(&settings)));
        }
        exit = exit.max(match refusal {
            service::Error::Stopped(stop) => return Err(stop.into()),
            refusal => Error::from(refusal).report(),
        });
    }
    out.flush()?;
    Ok(exit)
}
