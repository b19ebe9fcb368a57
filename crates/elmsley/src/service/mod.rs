//! One set of typed requests and replies, under the command line, the web page and the public API.
//!
//! Each reply is made in one place, as in `Proof::of(&trick, …)`, and serialises as the JSON that the command prints.
//! A [`Request`] asks for the same reply in text, as it is typed into a form.

mod cards;
mod charts;
mod crib;
mod data;
mod decks;
mod error;
mod explanation;
mod invention;
mod notice;
mod orders;
mod proof;
pub mod requests;
mod routes;
mod run;
#[cfg(test)]
mod tests;
mod trick;
mod trick_file;
mod written;

pub use cards::CardReader;
pub use charts::{Bar, Chart, Distribution, Intervals, Odds};
pub use crib::Crib;
pub use data::{Datum, Faces, Fraction, Integer, Keyed};
pub use decks::Deck;
pub use error::{Error, Limit};
pub use explanation::Explanation;
pub use invention::{Invention, InventionVerdict, Solution, USUALLY_LISTED, Wanted};
pub use notice::Notice;
pub use orders::{Group, Journey, Order, OrderExtras, Tracking};
pub use proof::{Counterexample, Estimate, Method, Proof, Unfinished, Verdict};
pub use requests::Request;
pub use routes::{Route, Stack};
pub use run::{Beat, Decisions, Keep, Run};
pub use trick::{Setup, Trick};
pub use trick_file::{saved_settings, without_header};
pub use written::{Opened, WrittenSettings, WrittenTrick, read_seed};
