//! The commands that perform and explain.

mod drawing;
mod editor;
mod explain;
mod help;
mod markdown;
mod perform;
mod repl;
mod spectator;
mod stage;

use super::error::{Error, Exit};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// The computer performs a trick for you
    #[command(after_help = perform::EXAMPLES)]
    Perform(perform::Args),
    /// Show why a trick works: its notes, and what is true after each step in every run
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// Type moves one at a time and see the deck
    #[command(after_help = repl::EXAMPLES)]
    Repl(repl::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Perform(args) => args.run(),
            Command::Explain(args) => args.run(),
            Command::Repl(args) => args.run(),
        }
    }
}
