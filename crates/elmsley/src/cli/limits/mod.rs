//! The time and memory limits, and Ctrl-C.
//!
//! They hold in two layers. The engines check a [`Budget`], and stop with what they have found. Behind that, for every
//! command, the allocator counts memory and a watchdog ends whatever has not stopped.

mod account;
mod allocator;
mod clock;
mod progress;
mod spare_blocks;
mod watchdog;

use std::sync::Arc;

pub use account::MemoryAccount;
pub use allocator::CountingAllocator;
pub(super) use allocator::without_ceiling;
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};
pub(super) use clock::{waiting_for_person, waiting_for_reader};
use elmsley_core::budget::{Budget, Host};
pub(super) use progress::clear_progress;
pub(super) use watchdog::{hold, set_last_words, stand_down, survive_interrupt};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", default_value_t = Budget::DEFAULT_SECONDS, value_parser = seconds)]
    time_limit: f64,
    /// Stop before using more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Budget::DEFAULT_MIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    memory_limit: u64,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds| seconds > 0.0).ok_or("give a number of seconds above 0")
}

impl LimitArgs {
    /// Its clock has been running since the command began.
    pub fn budget(&self) -> Budget {
        Budget::new(self.time_limit, self.memory_limit, Arc::new(Process))
    }
}

#[derive(Clone, Copy)]
struct Limits {
    seconds: f64,
    /// A limit that nobody asked for must not cut off a result that a pager is showing.
    is_time_given: bool,
    memory_mib: u64,
}

/// Starts the clock, and holds the process to the limits in these arguments, or else to the usual ones.
pub(super) fn enforce(arguments: &ArgMatches) {
    clock::since_launch();
    let given = arguments.try_contains_id("time_limit").is_ok_and(|is_there| is_there);
    let given = given.then(|| LimitArgs::from_arg_matches(arguments).ok()).flatten();
    watchdog::start(Limits {
        seconds: given.as_ref().map_or(Budget::DEFAULT_SECONDS, |given| given.time_limit),
        is_time_given: given.is_some() && arguments.value_source("time_limit") == Some(ValueSource::CommandLine),
        memory_mib: given.map_or(Budget::DEFAULT_MIB, |given| given.memory_limit),
    });
}

struct Process;

impl Host for Process {
    fn elapsed(&self) -> f64 {
        clock::seconds()
    }

    fn cancelled(&self) -> bool {
        watchdog::is_interrupted()
    }

    fn memory_in_use(&self) -> Option<u64> {
        Some(watchdog::memory_in_use())
    }

    fn progress(&self, describe: &dyn Fn() -> String) {
        progress::show(describe);
    }

    fn seconds_to_stop(&self) -> f64 {
        account::PROCESS.seconds_to_free()
    }
}
