//! A part of a budget that is counted in work, so that what it buys is the same however busy the machine is.

use std::sync::Arc;

use elmsley_core::budget::{Budget, CountingClock, Host};

/// The engines read the clock about this often in a second of proving, on a modest computer.
const READINGS_PER_SECOND: f64 = 4000.0;

struct Allowance {
    whole: Budget,
    readings: CountingClock,
}

impl Host for Allowance {
    fn elapsed(&self) -> f64 {
        self.readings.elapsed() / READINGS_PER_SECOND
    }

    fn cancelled(&self) -> bool {
        self.whole.check().is_err()
    }
}

/// About so many seconds' work. If the whole runs out first, the part is interrupted.
pub(super) fn allowance(whole: &Budget, seconds: f64) -> Budget {
    let host = Allowance { whole: whole.clone(), readings: CountingClock::default() };
    Budget::new(seconds, whole.memory_bytes() >> 20, Arc::new(host)).with_caps(*whole.caps())
}
