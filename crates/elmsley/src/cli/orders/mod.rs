//! The commands about permutations.

mod group;
mod order;
mod rows;
mod track;

use super::error::{Error, Exit};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Count the rounds of a procedure that restore the deck
    #[command(after_help = order::EXAMPLES)]
    Order(order::Args),
    /// Find where a card goes, or where it came from
    #[command(after_help = track::EXAMPLES)]
    Track(track::Args),
    /// Count the orders that a set of moves can reach
    #[command(after_help = group::EXAMPLES)]
    Group(group::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Order(args) => args.run(),
            Command::Track(args) => args.run(),
            Command::Group(args) => args.run(),
        }
    }
}
