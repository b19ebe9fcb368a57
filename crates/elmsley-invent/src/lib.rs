//! Internal to Elmsley: filling the holes in a trick. Only the API of the `elmsley` crate is promised.
//!
//! The `search` goes through the fillings, simplest first. The `sieve` rules them out or counts them many at a time,
//! `stacks` looks for the orders of cards, and the prover has the last word on each solution, from its text.
//! `docs/prover/inventing.md` explains the methods and why each shortcut is safe.

mod invention;
mod judge;
mod marked;
mod problem;
mod replays;
mod runs;
mod sabotage;
mod search;
mod sieve;
mod space;
mod stacks;
#[cfg(test)]
mod tests;
mod text;
mod wording;

pub use invention::{FilledHole, Invention, Solution, Verdict, Wanted, invent};
