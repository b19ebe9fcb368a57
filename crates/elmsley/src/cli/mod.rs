//! The `elmsley` command: the only code that touches files, the terminal or the clock.

mod cards;
mod error;
mod files;
mod input;
mod install;
mod lab;
mod limits;
mod numbers;
mod orders;
mod output;
mod piles;
mod program;
mod stacks;
mod stdout;
mod teaching;
mod tricks;

use std::ffi::OsString;
use std::io::Write;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use error::{Error, Exit};
pub use limits::{CountingAllocator, MemoryAccount};
use output::Out;

const EXAMPLES: &str = "Examples:
  elmsley prove twenty-one
  elmsley perform out-of-body
  elmsley order 'faro out'
  elmsley find --from 1 --to 7

Exit codes: 0 done or holds, 1 fails or no such route, 2 bad input, 3 unknown or stopped at a limit.";

/// A workbench for mathematical card magic
#[derive(Parser)]
#[command(name = "elmsley", version, max_term_width = 100, arg_required_else_help = true, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

// Most groups defer building their arguments, which would be a good part of the work of a short command.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Tricks(tricks::Command),
    #[command(flatten)]
    Teaching(teaching::Command),
    #[command(flatten)]
    Orders(orders::Command),
    #[command(flatten)]
    Stacks(stacks::Command),
    #[command(flatten)]
    Lab(lab::Command),
    #[command(flatten)]
    Install(install::Command),
}

/// Runs the command as all that this process does, and gives its exit code. It is not part of the library's API.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let parsed = CommandLine::command().try_get_matches_from(arguments).and_then(|matches| {
        let line = CommandLine::from_arg_matches(&matches)?;
        let own = innermost(&matches);
        stdout::set_json(own.try_get_one("json").is_ok_and(|json| json == Some(&true)));
        limits::enforce(own);
        Ok(line.command)
    });
    let result = parsed.map_or_else(|message| show_usage(&message), Command::run);
    limits::stand_down();
    limits::clear_progress();
    result.unwrap_or_else(Error::report) as u8
}

/// The arguments that follow the command's name.
fn innermost(matches: &ArgMatches) -> &ArgMatches {
    matches.subcommand().map_or(matches, |(_, inner)| innermost(inner))
}

/// The help or the version that was asked for, or else what is wrong with the arguments.
fn show_usage(message: &clap::Error) -> Result<Exit, Error> {
    let text = message.render().ansi().to_string();
    if message.use_stderr() {
        error::tell(text.trim_end());
        return Ok(Exit::BadInput);
    }
    let mut out = Out::new();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())?;
    Ok(Exit::Done)
}

impl Command {
    fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Tricks(command) => command.run(),
            Command::Teaching(command) => command.run(),
            Command::Orders(command) => command.run(),
            Command::Stacks(command) => command.run(),
            Command::Lab(command) => command.run(),
            Command::Install(command) => command.run(CommandLine::command()),
        }
    }
}
