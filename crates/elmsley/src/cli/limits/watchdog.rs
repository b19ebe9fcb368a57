//! Ends a command that has not stopped by itself.
//!
//! The engines check their budget, and when it runs out they say what they have found. This thread gives them a
//! moment to do so. It then removes the files that are half written, names the limit and ends the process.

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use elmsley_core::budget::Stop;

use super::account::{PROCESS, seconds_to_free};
use super::{Limits, allocator, clock};
use crate::cli::error::{Error, Exit};
use crate::cli::output::Out;
use crate::cli::{files, stdout};

const TICK: Duration = Duration::from_millis(5);
const IDLE_TICK: Duration = Duration::from_millis(50);
/// How long past its limit, or past Ctrl-C, the work has to stop by itself.
const GRACE_SECONDS: f64 = 0.35;
/// How long saying why may take, since the output may be blocked.
const LONGEST_FAREWELL: Duration = Duration::from_millis(100);
/// How far past the limit the whole process may go, with its code, stacks and gaps.
const PROCESS_SLACK_MIB: u64 = 52;
const CODE_AND_STACKS_BYTES: u64 = 8 << 20;

type LastWords = Box<dyn FnOnce(&Stop, &mut Out) -> io::Result<()> + Send>;

static WATCHDOG: OnceLock<Thread> = OnceLock::new();
static RESIDENT_BYTES: AtomicU64 = AtomicU64::new(0);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SURVIVES_INTERRUPT: AtomicBool = AtomicBool::new(false);
static IS_ENDING: AtomicBool = AtomicBool::new(false);
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// With no thread to be had, the engines' own checks are all that there is.
pub(super) fn start(limits: Limits) {
    let Ok(watchdog) = thread::Builder::new().spawn(move || allocator::without_ceiling(|| watch(limits))) else {
        return;
    };
    WATCHDOG.get_or_init(|| watchdog.thread().clone());
    PROCESS.set_limit(limits.memory_mib);
    // Without a handler Ctrl-C still ends the process, if less tidily.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            allocator::without_ceiling(|| end(Stop::Cancelled));
        }
    });
}

fn watch(limits: Limits) {
    let (mut before, mut excused, mut interrupt_deadline) = (clock::since_launch(), 0.0, None);
    loop {
        thread::park_timeout(if clock::is_waiting_for_person() { IDLE_TICK } else { TICK });
        let now = clock::since_launch();
        let resident = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64);
        RESIDENT_BYTES.store(resident, Relaxed);
        if clock::is_waiting_for_reader() && !limits.is_time_given {
            excused += (now - before).as_secs_f64();
        }
        before = now;
        if is_interrupted() && !SURVIVES_INTERRUPT.load(Relaxed) {
            let grace =
                if clock::is_waiting_for_person() { 0.0 } else { GRACE_SECONDS + 2.0 * seconds_to_free(resident) };
            if now.as_secs_f64() >= *interrupt_deadline.get_or_insert(now.as_secs_f64() + grace) {
                end(Stop::Cancelled);
            }
        }
        let is_too_large = resident >> 20 >= limits.memory_mib.saturating_add(PROCESS_SLACK_MIB);
        match PROCESS.shortage() {
            Some(stop) => end(stop),
            None if is_too_large => end(Stop::Memory { limit_mib: limits.memory_mib }),
            None if clock::seconds() - excused > limits.seconds + GRACE_SECONDS => {
                end(Stop::Time { seconds: limits.seconds })
            }
            None => {}
        }
    }
}

pub(super) fn is_watching() -> bool {
    WATCHDOG.get().is_some()
}

pub(super) fn wake() {
    WATCHDOG.get().into_iter().for_each(Thread::unpark);
}

/// Keeps a thread out of the way while another ends the process.
pub(in crate::cli) fn hold() -> ! {
    loop {
        thread::sleep(Duration::MAX);
    }
}

fn end(stop: Stop) -> ! {
    let exit = || std::process::exit(Exit::Unknown as i32);
    let is_first = !IS_ENDING.swap(true, Relaxed);
    if is_first {
        files::discard_drafts();
    }
    let farewell = move || {
        thread::sleep(LONGEST_FAREWELL);
        exit()
    };
    if !is_first {
        // The command has ended by itself, and is only saying so.
        farewell();
    }
    let _ = thread::Builder::new().spawn(farewell);
    Error::Stopped(stop.clone()).tell();
    let (mut out, last_words) = (Out::new(), LAST_WORDS.try_lock().ok().and_then(|mut words| words.take()));
    let _ = stdout::take_over().and_then(|()| match last_words {
        Some(last_words) => last_words(&stop, &mut out),
        None => Error::Stopped(stop).write_json(&mut out),
    });
    let _ = out.flush();
    exit()
}

/// Lets the command end in its own way, unless the watchdog has begun to end it.
pub(in crate::cli) fn stand_down() {
    PROCESS.set_limit(u64::MAX);
    if IS_ENDING.swap(true, Relaxed) {
        hold();
    }
}

/// What to write on standard output, in place of the usual line of JSON, if the watchdog ends the command.
pub(in crate::cli) fn set_last_words(words: impl FnOnce(&Stop, &mut Out) -> io::Result<()> + Send + 'static) {
    let words = Box::new(words);
    if let Ok(mut last_words) = LAST_WORDS.lock() {
        *last_words = Some(words);
    }
}

/// Forgets any Ctrl-C so far. The next stops only the work in hand, and it takes a second to end the command.
pub(in crate::cli) fn survive_interrupt() {
    SURVIVES_INTERRUPT.store(true, Relaxed);
    IS_INTERRUPTED.store(false, Relaxed);
}

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}

/// For the engines' checks. What the system says counts for a little less, since it is slow to take back what has been
/// freed, and an engine that has put its work away must be able to sample.
pub(super) fn memory_in_use() -> u64 {
    (PROCESS.in_use() + CODE_AND_STACKS_BYTES).max(RESIDENT_BYTES.load(Relaxed).saturating_sub(CODE_AND_STACKS_BYTES))
}
