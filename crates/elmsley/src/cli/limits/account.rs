//! A count of the memory that some threads hold, and the ceiling at which they are stopped.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};

use elmsley_core::budget::Stop;

use super::watchdog;

/// How far past its limit an account may go, so that work has room to stop by itself.
const SLACK_MIB: u64 = 40;
/// About right for the prover's tables, which are the slowest to put away.
const SECONDS_TO_FREE_A_GIB: f64 = 2.0;

/// The account of every thread that has been given no other.
pub(super) static PROCESS: MemoryAccount = MemoryAccount::new();

thread_local! {
    static CHARGED: Cell<&'static MemoryAccount> = const { Cell::new(&PROCESS) };
}

/// The allocator keeps it. A thread that would take it past its ceiling is held there for good.
pub struct MemoryAccount {
    in_use: AtomicI64,
    limit_mib: AtomicU64,
    is_overdrawn: AtomicBool,
    is_refused_by_system: AtomicBool,
}

impl Default for MemoryAccount {
    fn default() -> Self {
        MemoryAccount::new()
    }
}

impl MemoryAccount {
    const fn new() -> Self {
        MemoryAccount {
            in_use: AtomicI64::new(0),
            limit_mib: AtomicU64::new(u64::MAX),
            is_overdrawn: AtomicBool::new(false),
            is_refused_by_system: AtomicBool::new(false),
        }
    }

    /// From now on, what this thread takes counts here. Someone must watch [`MemoryAccount::shortage`].
    pub fn charge_this_thread(&'static self) {
        CHARGED.set(self);
    }

    /// Starts from nothing, with this limit.
    pub fn open(&self, limit_mib: u64) {
        self.in_use.store(0, Relaxed);
        self.set_limit(limit_mib);
    }

    pub(super) fn set_limit(&self, limit_mib: u64) {
        self.limit_mib.store(limit_mib, Relaxed);
    }

    /// In bytes.
    pub fn in_use(&self) -> u64 {
        self.in_use.load(Relaxed).try_into().unwrap_or(0)
    }

    /// About how long it would take to give it all back.
    pub fn seconds_to_free(&self) -> f64 {
        seconds_to_free(self.in_use())
    }

    /// Why a thread is being held, if one is.
    pub fn shortage(&self) -> Option<Stop> {
        let overdrawn =
            || self.is_overdrawn.load(Relaxed).then(|| Stop::Memory { limit_mib: self.limit_mib.load(Relaxed) });
        self.is_refused_by_system.load(Relaxed).then_some(Stop::NoMemory).or_else(overdrawn)
    }

    /// It returns only if nobody is watching.
    fn hold(&'static self, reason: &AtomicBool) {
        if !std::ptr::eq(self, &PROCESS) || watchdog::is_watching() {
            reason.store(true, Relaxed);
            watchdog::wake();
            watchdog::hold();
        }
    }
}

pub(super) fn seconds_to_free(bytes: u64) -> f64 {
    SECONDS_TO_FREE_A_GIB * bytes as f64 / f64::from(1 << 30)
}

// The allocator calls these two, so they must not allocate.

pub(super) fn charge(bytes: i64, may_hold: bool) {
    let account = CHARGED.get();
    let in_use = account.in_use.fetch_add(bytes, Relaxed).saturating_add(bytes).max(0) as u64;
    if may_hold && bytes > 0 && in_use >> 20 >= account.limit_mib.load(Relaxed).saturating_add(SLACK_MIB) {
        account.hold(&account.is_overdrawn);
    }
}

#[cold]
pub(super) fn note_refusal_by_system() {
    let account = CHARGED.get();
    account.hold(&account.is_refused_by_system);
}
