//! The commands that play and prove.

mod catalogue;
mod crib;
mod csv;
mod invent;
mod prove;
mod run;
mod sweeps;
mod verdicts;

use super::error::{Error, Exit};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Prove a trick for every shuffle and every choice, or find a run in which it fails
    #[command(after_help = prove::EXAMPLES)]
    Prove(prove::Args),
    /// Fill the holes in a trick so that it holds
    #[command(after_help = invent::EXAMPLES)]
    Invent(invent::Args),
    /// Play one run of a program
    #[command(after_help = run::EXAMPLES)]
    Run(run::Args),
    /// List the tricks in the catalogue
    #[command(after_help = catalogue::LIST_EXAMPLES)]
    List(catalogue::ListArgs),
    /// Print a trick's source
    #[command(after_help = catalogue::SHOW_EXAMPLES)]
    Show(catalogue::ShowArgs),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Prove(args) => args.run(),
            Command::Invent(args) => args.run(),
            Command::Run(args) => args.run(),
            Command::List(args) => args.run(),
            Command::Show(args) => args.run(),
        }
    }
}
