//! Many runs side by side, with the outcome that running them in turn would have.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{Stress, Test, Trial, Verdict};
use crate::judge::{Case, Limits};

/// The limits of each run of a batch, and of the whole.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub limits: Limits,
    pub deadline: Option<Instant>,
}

/// How a batch ended.
pub(super) struct Batch<C> {
    /// The first trial that was wanted.
    pub wanted: Option<Trial<C>>,
    /// How many tests came before it.
    pub before: usize,
    /// How many trials were not wanted, later ones included.
    pub passed: usize,
    /// The other tests that were taken, in order.
    pub cancelled: Vec<Test<C>>,
}

impl Stress<'_> {
    /// Terms for runs like `failure`'s within a `budget`. They get far less time than the limit,
    /// so that a few hangs do not use it all up.
    pub(super) fn hurried<C>(&self, failure: &Trial<C>, budget: Duration) -> Terms {
        let usual =
            if failure.verdict == Verdict::TimeLimitExceeded { Duration::ZERO } else { failure.run.elapsed };
        let time = self.limits.time.min(self.limits.time / 8 + 3 * usual);
        Terms { limits: Limits { time, ..self.limits }, deadline: Some(Instant::now() + budget) }
    }

    pub(super) fn is_over(&self, terms: Terms) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Relaxed))
            || terms.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The failure, if any, of one run with no other beside it.
    pub(super) fn alone<C: Case>(&self, test: Test<C>, terms: Terms) -> io::Result<Option<Trial<C>>> {
        Ok(self.first(std::iter::once(test), terms, Trial::failed)?.wanted)
    }

    /// Runs `tests` to find the first that is `wanted`. A run is cancelled only for an earlier
    /// test, so which one that is does not depend on timing.
    pub(super) fn first<C: Case>(
        &self,
        tests: impl Iterator<Item = Test<C>> + Send,
        terms: Terms,
        wanted: impl Fn(&Trial<C>) -> bool + Sync,
    ) -> io::Result<Batch<C>> {
        let tests = Mutex::new(tests.fuse().enumerate());
        let (earliest, passed) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let next = || {
            let mut tests = tests.lock().ok()?;
            (earliest.load(Relaxed) == usize::MAX && !self.is_over(terms)).then(|| tests.next())?
        };
        // Returns the test that it stopped on, and its run unless that was cancelled.
        let work = || loop {
            let (index, test) = next()?;
            let cancelled = || earliest.load(Relaxed) < index || self.is_over(terms);
            let (test, run) = match self.program.run(&test.input, terms.limits, cancelled) {
                Ok(Some(run)) => match Trial::new(test, run) {
                    trial if wanted(&trial) => (trial.test, Ok(Some(trial.run))),
                    _ => {
                        passed.fetch_add(1, Relaxed);
                        continue;
                    }
                },
                run => (test, run),
            };
            earliest.fetch_min(index, Relaxed);
            return Some((index, test, run));
        };
        let mut stops: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.get()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().filter_map(|worker| worker.join().expect("a worker does not panic")).collect()
        });
        stops.sort_by_key(|&(index, ..)| index);
        let mut batch = Batch { wanted: None, before: 0, passed: passed.into_inner(), cancelled: Vec::new() };
        for (index, test, run) in stops {
            match run? {
                Some(run) if batch.wanted.is_none() => {
                    (batch.wanted, batch.before) = (Some(Trial::new(test, run)), index)
                }
                _ => batch.cancelled.push(test),
            }
        }
        Ok(batch)
    }
}
