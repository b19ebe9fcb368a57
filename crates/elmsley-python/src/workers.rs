//! Doing work on other threads, so that the caller can always get away from it.
//!
//! The engines stop by themselves at a limit or on Ctrl-C. Work that does not is left behind, and never joined.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use elmsley::MemoryAccount;
use elmsley::service::Error;
use elmsley_core::budget::{Budget, Host, Stop};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

/// Going to sleep and waking takes longer than many whole requests.
const SPIN: Duration = Duration::from_micros(200);
const TICK: Duration = Duration::from_millis(20);
/// How long work has to stop by itself.
const GRACE_SECONDS: f64 = 0.5;
const STACK_BYTES: usize = 8 << 20;

static IDLE: Mutex<Vec<Crew>> = Mutex::new(Vec::new());

/// The threads for one request at a time.
struct Crew {
    pool: rayon::ThreadPool,
    memory: &'static MemoryAccount,
    process: u32,
}

impl Crew {
    fn hire() -> PyResult<Crew> {
        let (idle, process) = (IDLE.lock().unwrap_or_else(PoisonError::into_inner).pop(), std::process::id());
        match idle {
            Some(crew) if crew.process == process => return Ok(crew),
            // A forked process has none of its parent's threads.
            stale => std::mem::forget(stale),
        }
        let memory: &'static MemoryAccount = Box::leak(Box::default());
        let pool =
            rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).start_handler(|_| memory.charge_this_thread());
        Ok(Crew { pool: pool.build().map_err(|error| PyOSError::new_err(error.to_string()))?, memory, process })
    }
}

struct Job {
    start: Instant,
    is_cancelled: AtomicBool,
    memory: &'static MemoryAccount,
}

impl Host for Job {
    fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn memory_in_use(&self) -> Option<u64> {
        Some(self.memory.in_use())
    }

    fn seconds_to_stop(&self) -> f64 {
        self.memory.seconds_to_free()
    }
}

/// The outer error is Python's own, such as `KeyboardInterrupt`.
pub(crate) fn run(
    py: Python,
    seconds: f64,
    memory_mib: u64,
    work: impl FnOnce(&Budget) -> String + Send + 'static,
) -> PyResult<Result<String, Error>> {
    let (crew, (sender, mut receiver)) = (Crew::hire()?, channel());
    crew.memory.open(memory_mib);
    let job = Arc::new(Job { start: Instant::now(), is_cancelled: AtomicBool::new(false), memory: crew.memory });
    let budget = Budget::new(seconds, memory_mib, job.clone());
    crew.pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&budget))))));
    let (mut deadline, mut interruption) = (seconds + GRACE_SECONDS, None);
    let answer = loop {
        let (receiver, start) = (&mut receiver, job.start);
        match py.detach(move || wait_briefly(receiver, start)) {
            Ok(answer) => {
                IDLE.lock().unwrap_or_else(PoisonError::into_inner).push(crew);
                break answer
                    .map(Ok)
                    .map_err(|_| PyRuntimeError::new_err("this is a fault in Elmsley; please report it"));
            }
            Err(_) if interruption.is_none() => {
                interruption = py.check_signals().err();
                if interruption.is_some() {
                    job.is_cancelled.store(true, Relaxed);
                    deadline = job.elapsed() + GRACE_SECONDS;
                }
            }
            Err(_) => {}
        }
        if let Some(stop) = job.memory.shortage().or((job.elapsed() > deadline).then_some(Stop::Time { seconds })) {
            job.is_cancelled.store(true, Relaxed);
            break Ok(Err(stop.into()));
        }
    };
    interruption.map_or(answer, Err)
}

fn wait_briefly<T>(receiver: &mut Receiver<T>, start: Instant) -> Result<T, RecvTimeoutError> {
    while start.elapsed() < SPIN {
        match receiver.try_recv() {
            Ok(answer) => return Ok(answer),
            Err(_) => std::thread::yield_now(),
        }
    }
    receiver.recv_timeout(TICK)
}
