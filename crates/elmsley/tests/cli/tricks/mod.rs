//! The commands that play and prove.

mod determines;
mod errors;
mod estimates;
mod fair;
mod invent;
mod language;
mod prove;
mod run;
mod saved;
mod sweeps;
