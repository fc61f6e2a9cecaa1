//! Calling the library: without the GIL, and safely after a fork.

use std::process;
use std::sync::{Mutex, OnceLock, PoisonError};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::hints::question_error;

/// The process that imported the module, and so owns rayon's global threads.
static IMPORTER: OnceLock<u32> = OnceLock::new();

pub fn remember_process() {
    IMPORTER.get_or_init(process::id);
}

/// Does `work` while other Python threads run.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    if IMPORTER.get() == Some(&process::id()) {
        return Ok(py.detach(work));
    }
    let threads = threads_of_child()?;
    Ok(py.detach(|| threads.install(work)))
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
