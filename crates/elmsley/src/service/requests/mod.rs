//! The requests as text, for a front end that has forms or strings and no command line.

mod invent;
mod orders;
mod stacks;
mod tricks;

use elmsley_core::budget::Budget;
pub use invent::Invent;
pub use orders::{CountGroup, FindOrder, TrackCard};
pub use stacks::{CheckDeck, DeckFile, FindRoute, Goal, SolveStack, WriteDeck};
pub use tricks::{Explain, Play, Prove};

use super::Error;

pub trait Request: serde::de::DeserializeOwned {
    type Reply: serde::Serialize;

    fn answer(self, budget: &Budget) -> Result<Self::Reply, Error>;
}
