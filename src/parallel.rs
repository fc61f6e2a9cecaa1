//! Threads, where the `threads` feature allows them. Starting them costs about 0.1 ms, so callers
//! ask only for work that takes much longer.

#[cfg(feature = "threads")]
use rayon::prelude::*;

#[cfg(feature = "threads")]
use crate::stop;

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
        let Some(watcher) = stop::watcher() else { return parts.into_par_iter().map(work).collect() };
        let watched = |part| {
            stop::watched(Some(watcher.clone()), || {
                stop::check();
                work(part)
            })
        };
        return while_watching(&watcher, || parts.into_par_iter().map(watched).collect());
    }
    parts.into_iter().map(work).collect()
}

/// Does `work` on the pool while this thread keeps calling `watcher`. Only Python's main thread can
/// learn of Ctrl-C, so it must not just sleep.
#[cfg(feature = "threads")]
fn while_watching<R: Send>(watcher: &stop::Watcher, work: impl FnOnce() -> R + Send) -> R {
    use std::sync::mpsc::{self, RecvTimeoutError};

    if rayon::current_thread_index().is_some() {
        return work();
    }
    let (done, outcome) = mpsc::sync_channel(1);
    let result = rayon::in_place_scope(|scope| {
        scope.spawn(move |_| drop(done.send(work())));
        loop {
            match outcome.recv_timeout(std::time::Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => _ = watcher(),
                result => break result,
            }
        }
    });
    result.expect("the scope passes on a panic of its work")
}
