//! The user's brute force, which gives the right answers and says which cases are legal.
//!
//! A brute force can be very slow on large cases, and we do not know where "large" begins. So each
//! run gets enough time for a method that is linear in the input, and slow runs share one allowance.
//! Once that is spent, only cases smaller than the smallest slow one are answered.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Test;
use crate::judge::program::{Ending, Launcher, Limits};

/// A run is slow if it takes this much longer than the program takes to start.
const SLOW: Duration = Duration::from_millis(100);
/// The time that all slow runs may take together.
const ALLOWANCE: Duration = Duration::from_secs(6);
/// The time for one small case, and for each megabyte of a large one. Python needs about half.
const TIME: Duration = Duration::from_millis(500);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(6);
/// A reference that prints one of these has met a case that is too large, not one that is illegal.
const EXHAUSTED: [&str; 6] = [
    "RecursionError",
    "MemoryError",
    "StackOverflowError",
    "bad_alloc",
    "overflowed its stack",
    "memory allocation of",
];

#[derive(Debug)]
pub(crate) struct Reference {
    launcher: Launcher,
    tally: Mutex<Tally>,
}

/// The runs of the reference so far. Sizes are in bytes of input.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tally {
    pub answered: usize,
    pub illegal: usize,
    /// Why the first illegal case is so.
    pub first_complaint: Option<String>,
    /// Its fastest run, which is about the time that it takes to start.
    fastest: Option<Duration>,
    spent_on_slow_runs: Duration,
    smallest_slow: Option<usize>,
    smallest_unfinished: Option<usize>,
}

impl Reference {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, tally: Mutex::default() }
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether there is time to ask about this input.
    pub(super) fn can_afford(&self, input: &[u8]) -> bool {
        let tally = self.tally();
        tally.spent_on_slow_runs < ALLOWANCE || tally.smallest_slow.is_none_or(|slow| input.len() < slow)
    }

    /// Fills in the test's answer, unless the case is too large. Gives `false` if the case is
    /// illegal or the run was cancelled.
    pub(super) fn answer<C>(&self, test: &mut Test<C>, cancelled: &dyn Fn() -> bool) -> io::Result<bool> {
        let size = test.input.len();
        let limits = if test.file.is_some() { Limits::GENEROUS } else { self.tally().limits(size) };
        let Some(run) = self.launcher.run(&test.input, limits, cancelled)? else { return Ok(false) };
        let is_finished = matches!(run.ending, Ending::Exited(_))
            && (run.succeeded() || !EXHAUSTED.iter().any(|error| run.stderr.contains(error)));

        let mut tally = self.tally();
        if is_finished {
            lower(&mut tally.fastest, run.time);
        } else if matches!(run.ending, Ending::OutOfTime | Ending::Idle) {
            lower(&mut tally.smallest_unfinished, size);
        }
        if run.time > SLOW + 2 * tally.fastest.unwrap_or_default() {
            tally.spent_on_slow_runs += run.time;
            lower(&mut tally.smallest_slow, size);
        }
        if run.succeeded() {
            tally.answered += 1;
            test.expected = Some(run.stdout);
        } else if is_finished {
            tally.illegal += 1;
            tally.first_complaint.get_or_insert_with(|| run.complaint());
            return Ok(false);
        }
        Ok(true)
    }
}

impl Tally {
    /// The limits for a case of this size. One that is past an unfinished case gets only a quick try.
    fn limits(&self, size: usize) -> Limits {
        let is_promising = self.smallest_unfinished.is_none_or(|unfinished| size < unfinished);
        let start = self.fastest.unwrap_or(Duration::from_secs(1));
        let time_per_megabyte = if is_promising { TIME_PER_MEGABYTE } else { Duration::ZERO };
        Limits { time: TIME + 3 * start, time_per_megabyte, ..Limits::GENEROUS }
    }
}

fn lower<T: Ord + Copy>(least: &mut Option<T>, value: T) {
    *least = Some(least.map_or(value, |least| least.min(value)));
}
