//! Many runs side by side, with the outcome that running them in turn would have.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::trial::Attempt;
use super::{Stress, Test, Trial, Verdict};
use crate::judge::program::Limits;

/// What each run of a batch may use, and when the whole batch must end.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub limits: Limits,
    pub deadline: Option<Instant>,
    /// Whether the reference is asked about every case, however slow it has been.
    pub needs_answers: bool,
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

impl Stress {
    pub(super) fn full_budget(&self) -> Budget {
        Budget { limits: self.limits, deadline: None, needs_answers: false }
    }

    /// Limits for runs like `failure`'s. They give far less time, so that a few hangs cost little.
    pub(super) fn short_limits<C>(&self, failure: &Trial<C>) -> Limits {
        let usual =
            if failure.verdict == Verdict::TimeLimitExceeded { Duration::ZERO } else { failure.run.time };
        Limits { time: self.limits.time.min(self.limits.time / 8 + 3 * usual), ..self.limits }
    }

    pub(super) fn is_spent(&self, budget: Budget) -> bool {
        self.is_interrupted() || budget.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The failure, if any, of one run with no other beside it.
    pub(super) fn alone<C: Send>(&self, test: Test<C>, budget: Budget) -> io::Result<Option<Trial<C>>> {
        Ok(self.first(&mut std::iter::once(test), budget, &Trial::failed)?.wanted)
    }

    /// Runs `tests` to find the first that is wanted. A run is cancelled only for an earlier
    /// test, so which one that is does not depend on timing.
    pub(super) fn first<C: Send>(
        &self,
        tests: &mut (dyn Iterator<Item = Test<C>> + Send),
        budget: Budget,
        is_wanted: &(dyn Fn(&Trial<C>) -> bool + Sync),
    ) -> io::Result<Batch<C>> {
        let tests = Mutex::new(tests.fuse().enumerate());
        let (earliest, passed) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let next = || {
            let mut tests = tests.lock().ok()?;
            (earliest.load(Relaxed) == usize::MAX && !self.is_spent(budget)).then(|| tests.next())?
        };
        // Returns the attempt that it stopped on.
        let work = || loop {
            let (index, test) = next()?;
            match self.attempt(test, budget, &|| earliest.load(Relaxed) < index || self.is_spent(budget)) {
                Ok(Attempt::Illegal) => {}
                Ok(Attempt::Judged(trial)) if !is_wanted(&trial) => _ = passed.fetch_add(1, Relaxed),
                attempt => {
                    earliest.fetch_min(index, Relaxed);
                    return Some((index, attempt));
                }
            }
        };
        let mut stops: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            workers.into_iter().filter_map(|worker| worker.join().expect("a worker does not panic")).collect()
        });
        stops.sort_by_key(|&(index, _)| index);
        let mut batch = Batch { wanted: None, before: 0, passed: passed.into_inner(), cancelled: Vec::new() };
        for (index, attempt) in stops {
            match attempt? {
                Attempt::Judged(trial) if batch.wanted.is_none() => {
                    (batch.wanted, batch.before) = (Some(trial), index)
                }
                Attempt::Judged(Trial { test, .. }) | Attempt::Cancelled(test) => batch.cancelled.push(test),
                Attempt::Illegal => {}
            }
        }
        Ok(batch)
    }
}
