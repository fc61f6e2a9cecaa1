//! Threads, where the `threads` feature allows them. Starting them costs about 0.1 ms, so callers
//! ask only for work that takes much longer.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many threads share the work.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Applies `work` to each part, keeping their order. A single part starts no thread.
pub(crate) fn map<T: Send, R: Send>(parts: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    if parts.len() > 1 {
        return parts.into_par_iter().map(work).collect();
    }
    parts.into_iter().map(work).collect()
}
