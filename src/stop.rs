//! Work that stops early, because memory ran out or because the caller asked.
//!
//! Both can happen deep inside any solver, so they unwind as a panic does, and need no `Result`
//! on the way out.

use std::panic::resume_unwind;

/// Why work stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// An allocation failed.
    #[error("out of memory: could not get {bytes} more bytes")]
    OutOfMemory {
        /// The size of that allocation.
        bytes: usize,
    },
}

impl Stopped {
    pub(crate) fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }
}

/// Lets the caller interrupt the work here. A long loop calls it every millisecond or so.
#[inline]
pub(crate) fn check() {}
