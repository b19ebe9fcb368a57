//! Elmsley is a workbench for mathematical card magic. Write a trick down as it is performed, and Elmsley plays it,
//! or proves it for every shuffle and every choice.
//!
//! ```
//! use elmsley::{Trick, Verdict};
//!
//! let key_card = Trick::new(
//!     "shuffle
//!      let key = deck[-1]
//!      secret card = deck[1]
//!      repeat any { cut choose 1..51 }
//!      claim deck[position(key, deck) % 52 + 1] == card",
//! )?;
//! assert_eq!(key_card.prove()?.verdict(), Verdict::Holds);
//! # Ok::<(), elmsley::Error>(())
//! ```
//!
//! The library touches no file, terminal, clock or source of entropy. Turn off the default `cli` feature to leave
//! out the command line and its dependencies. Items that are hidden from this documentation serve Elmsley's own
//! front ends and may change in any release.

#![warn(missing_docs)]

mod api;
mod catalogue;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(any(feature = "page", test))]
mod page;
#[doc(hidden)]
pub mod service;

pub use api::{Error, Proof, Run, Trick};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{CountingAllocator, MemoryAccount, main as command_line};
#[cfg(any(feature = "page", test))]
#[doc(hidden)]
pub use page::{MEMORY_MIB as PAGE_MEMORY_MIB, answer_in_parts as answer_page};
#[doc(inline)]
pub use service::Verdict;

/// The built-in tricks, each under its name.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn catalogue_sources() -> impl Iterator<Item = elmsley_core::source::Source> {
    catalogue::names().filter_map(catalogue::source)
}
