//! Calling the library: without the GIL, open to Ctrl-C, and safely after a fork.

use std::process;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use mazeway::stop::{self, Stopped};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::hints::question_error;

/// How often a long call takes the GIL to run Python's signal handlers.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// The process that imported the module, and so owns rayon's global threads.
static IMPORTER: OnceLock<u32> = OnceLock::new();

pub fn remember_process() {
    IMPORTER.get_or_init(process::id);
}

/// Watches for signals during one call.
struct Signals {
    caller: ThreadId,
    last_look: Mutex<Option<Instant>>,
    /// What a handler raised, such as `KeyboardInterrupt`.
    raised: OnceLock<PyErr>,
}

impl Signals {
    /// Whether a handler has raised an exception. On the caller's thread, it runs them now and then.
    fn should_stop(&self) -> bool {
        if self.raised.get().is_none() && thread::current().id() == self.caller {
            let mut last_look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
            if last_look.get_or_insert_with(Instant::now).elapsed() >= SIGNAL_INTERVAL {
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    self.raised.get_or_init(|| error);
                }
                *last_look = None;
            }
        }
        self.raised.get().is_some()
    }
}

/// Does `work` while other Python threads run. It may end in `MemoryError` or `KeyboardInterrupt`.
///
/// Since this takes the GIL from time to time, never wait with the GIL for a lock that `work` holds.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let signals = Arc::new(Signals {
        caller: thread::current().id(),
        last_look: Mutex::default(),
        raised: OnceLock::new(),
    });
    let watched = signals.clone();
    let work = || stop::catch_or_interrupt(move || watched.should_stop(), work);
    let outcome = if IMPORTER.get() == Some(&process::id()) {
        py.detach(work)
    } else {
        let threads = threads_of_child()?;
        py.detach(|| on_pool(threads, &signals, work))
    };
    match signals.raised.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => outcome.map_err(|stopped: Stopped| PyMemoryError::new_err(stopped.to_string())),
    }
}

/// Does `work` on one of `threads`, while this thread watches for signals.
fn on_pool<T: Send>(threads: &ThreadPool, signals: &Signals, work: impl FnOnce() -> T + Send) -> T {
    let (done, outcome) = mpsc::sync_channel(1);
    let result = threads.in_place_scope(|scope| {
        scope.spawn(move |_| drop(done.send(work())));
        loop {
            match outcome.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => _ = signals.should_stop(),
                result => break result,
            }
        }
    });
    result.expect("the scope passes on a panic of its work")
}

/// As [`detached`], with the library's error as a `ValueError`.
pub fn solve<T: Send>(py: Python, work: impl FnOnce() -> mazeway::Result<T> + Send) -> PyResult<T> {
    detached(py, work)?.map_err(question_error)
}

pub fn bad_value(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A fork, as in `multiprocessing`, copies no threads, and work sent to them would wait for ever.
fn threads_of_child() -> PyResult<&'static ThreadPool> {
    static THREADS: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((owner, threads)) = *known
        && owner == process::id()
    {
        return Ok(threads);
    }
    let threads =
        ThreadPoolBuilder::new().build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(known.insert((process::id(), Box::leak(Box::new(threads)))).1)
}
