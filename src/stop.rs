//! Work that stops early, because memory ran out or because the caller asked.
//!
//! Both can happen deep inside any solver, so they unwind as a panic does, and need no `Result` on
//! the way out. [`catch`] turns them into an error. Outside it, running out of memory is an ordinary
//! panic that gives the amount.
//!
//! ```
//! use std::time::{Duration, Instant};
//! use mazeway::{Cell, Grid, stop};
//!
//! let grid: Grid = "...\n.#.".parse()?;
//! let deadline = Instant::now() + Duration::from_secs(10);
//! let found = stop::catch_or_interrupt(move || Instant::now() > deadline, || {
//!     mazeway::route(&grid, Cell::new(0, 1), Cell::new(2, 1))
//! });
//! assert_eq!(found??.unwrap().steps(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory;

/// Why work stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// An allocation failed, or would have taken more memory than the machine has left.
    #[error("out of memory: the work needs at least {} more, and cannot get it", amount(*bytes))]
    OutOfMemory {
        /// The size of that allocation.
        bytes: usize,
    },
    /// The caller asked, through [`catch_or_interrupt`].
    #[error("the work was interrupted")]
    Interrupted,
}

/// Says whether the work should stop.
pub(crate) type Watcher = Arc<dyn Fn() -> bool + Send + Sync>;

thread_local!(static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) });

/// How many calls of [`catch`] are under way. It is not per thread, since their work may be on any.
static CATCHERS: AtomicUsize = AtomicUsize::new(0);

/// Does `work`, and gives an error if it runs out of memory.
///
/// A [`Map`](crate::Map) or [`Hazard`](crate::Hazard) that was in use can still be used afterwards.
///
/// # Errors
///
/// [`Stopped::OutOfMemory`]. With `panic = "abort"`, the process ends instead.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Stopped> {
    if CATCHERS.fetch_add(1, Relaxed) == 0 {
        memory::begin_work();
    }
    let outcome = catch_unwind(AssertUnwindSafe(work));
    CATCHERS.fetch_sub(1, Relaxed);
    outcome.map_err(|panic| *panic.downcast().unwrap_or_else(|other| resume_unwind(other)))
}

/// As [`catch`], and also stops the work soon after `should_stop` begins to return true.
///
/// Each thread that shares the work calls `should_stop` about once a millisecond, so it must be
/// quick. While this thread waits for the others, it calls it too.
///
/// # Errors
///
/// [`Stopped::OutOfMemory`] or [`Stopped::Interrupted`].
pub fn catch_or_interrupt<T>(
    should_stop: impl Fn() -> bool + Send + Sync + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Stopped> {
    catch(|| watched(Some(Arc::new(should_stop)), work))
}

/// Does `work` with `watcher` as this thread's.
pub(crate) fn watched<T>(watcher: Option<Watcher>, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<Watcher>);

    impl Drop for Restore {
        fn drop(&mut self) {
            WATCHER.set(self.0.take());
        }
    }

    let _outer = Restore(WATCHER.replace(watcher));
    work()
}

/// This thread's watcher, for other threads that take on its work.
#[inline]
pub(crate) fn watcher() -> Option<Watcher> {
    WATCHER.with_borrow(Clone::clone)
}

/// Lets the caller interrupt the work here. A long loop calls it every millisecond or so.
#[inline]
pub(crate) fn check() {
    if watcher().is_some_and(|should_stop| should_stop()) {
        Stopped::Interrupted.raise();
    }
}

impl Stopped {
    #[cold]
    pub(crate) fn raise(self) -> ! {
        assert!(CATCHERS.load(Relaxed) > 0, "{self}; mazeway::stop::catch turns this panic into an error");
        resume_unwind(Box::new(self))
    }
}

fn amount(bytes: usize) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        mebibytes @ 1024.0.. => format!("{:.1} GiB", mebibytes / 1024.0),
        mebibytes => format!("{mebibytes:.1} MiB"),
    }
}
