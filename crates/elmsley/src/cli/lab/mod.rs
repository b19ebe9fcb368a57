//! `lab`: the computing behind the tricks, on real input.

mod divisors;
mod fives;
mod input;
mod marrakech;
mod parity;
mod parity_file;
mod report;
mod scan;
mod square;
mod turning;

use super::error::{Error, Exit};

const EXAMPLES: &str = "Examples:
  elmsley lab turning 13 --grid
  elmsley lab marrakech --prove
  elmsley lab square --total 47
  elmsley lab scan --angles 30";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// The computing behind the tricks, on real input
    #[command(subcommand, after_help = EXAMPLES)]
    Lab(Lab),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Lab {
    /// Turn every second card, then every third, and so on: which stay face up?
    Turning(turning::Args),
    /// The divisors of a number, or how many each number in a range has
    Divisors(divisors::Args),
    /// Claim three numbers that add to 15: noughts and crosses in disguise
    Marrakech(marrakech::Args),
    /// Find a flipped card in a grid, or a flipped bit in a file
    Parity(parity::Args),
    /// Make or check a square of fortune, which forces a total
    Square(square::Args),
    /// Scan a picture from many angles, and rebuild it from the projections
    Scan(scan::Args),
    /// Divide by five by doubling and moving the point
    Fives(fives::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let Command::Lab(lab) = self;
        match lab {
            Lab::Turning(args) => args.run(),
            Lab::Divisors(args) => args.run(),
            Lab::Marrakech(args) => args.run(),
            Lab::Parity(args) => args.run(),
            Lab::Square(args) => args.run(),
            Lab::Scan(args) => args.run(),
            Lab::Fives(args) => args.run(),
        }
    }
}
