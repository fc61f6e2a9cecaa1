//! The search for a case that a program gets wrong, for the simplest such case, and for the cause.
//!
//! One runner and one shrinker serve every problem. A test of a built-in problem comes with its
//! answer; any other test gets its answer from the user's [`Reference`] when it is run.

mod batch;
mod diagnose;
mod reference;
mod shrink;
mod trial;

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use batch::Budget;
pub(crate) use reference::{Reference, Tally};
pub(crate) use shrink::Shrinker;
pub use trial::{Test, Trial, Verdict};

use super::program::{Channel, Launcher, Limits};
use super::{Markers, Program};

/// A program under test, and how to run it.
///
/// ```
/// # #[cfg(unix)] {
/// use mazeway::judge::{Letters, Program, Stress, Test, Verdict, schedule};
///
/// let stress = Stress::new(Program { path: "echo".into(), arguments: vec!["9".into()] });
/// let tests = schedule::<Letters>(1).map(|case| Test::new(case, stress.markers));
/// let failure = stress.hunt(tests.take(100), || {})?.failure.unwrap();
/// assert_eq!(failure.verdict, Verdict::WrongAnswer);
/// # }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Stress {
    /// The letters that the program expects for a maze's start and exit.
    pub markers: Markers,
    pub(crate) program: Launcher,
    pub(crate) reference: Option<Reference>,
    /// Judges an output in place of the comparison word by word.
    pub(crate) checker: Option<Launcher>,
    pub(crate) limits: Limits,
    /// The seed of the random choices in shrinking and diagnosis.
    pub(crate) seed: u64,
    /// How many runs go at once.
    pub(crate) jobs: usize,
    /// Once this is set, runs are killed and each call returns what it has.
    pub(crate) interrupted: Arc<AtomicBool>,
}

/// How a search for a failure ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Hunt<C> {
    /// The tests up to and including the one that failed, or all that passed.
    pub cases: usize,
    /// The first test that the program failed.
    pub failure: Option<Trial<C>>,
}

impl Stress {
    /// With 2 s and 2 GB a run, on all cores.
    pub fn new(program: Program) -> Self {
        Self {
            markers: Markers::default(),
            program: Launcher::new(program),
            reference: None,
            checker: None,
            limits: Limits::CONTEST,
            seed: 1,
            jobs: std::thread::available_parallelism().map_or(1, NonZero::get),
            interrupted: Arc::default(),
        }
    }

    /// Runs `tests` until one fails, calling `on_run` after each. A run that is out of time counts
    /// only if it is so again with no other beside it. It costs one process for each test.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn hunt<C: Send>(
        &self,
        mut tests: impl Iterator<Item = Test<C>> + Send,
        on_run: impl Fn() + Sync,
    ) -> io::Result<Hunt<C>> {
        let budget = self.full_budget();
        let is_wanted = |trial: &Trial<C>| {
            on_run();
            trial.failed()
        };
        let (mut cases, mut cancelled) = (0, Vec::new());
        loop {
            let mut next = std::iter::from_fn(|| cancelled.pop().or_else(|| tests.next()));
            let batch = self.first(&mut next, budget, &is_wanted)?;
            let failure = match batch.wanted {
                None => return Ok(Hunt { cases: cases + batch.passed, failure: None }),
                Some(trial) if trial.verdict == Verdict::TimeLimitExceeded => {
                    self.alone(trial.test, budget)?
                }
                Some(trial) => Some(trial),
            };
            if failure.is_some() {
                return Ok(Hunt { cases: cases + batch.before + 1, failure });
            }
            cases += batch.passed + usize::from(!self.is_interrupted());
            cancelled.extend(batch.cancelled.into_iter().rev());
        }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Whether a failed run takes no notice of its standard input. A program can read that under
    /// another name, such as `/dev/stdin`, so it must also behave the same on an empty input.
    pub(crate) fn ignores_stdin<C>(&self, failure: &Trial<C>) -> io::Result<bool> {
        let is_suspect = matches!(self.program.channel, Channel::Streams)
            && !failure.run.has_read_stdin
            && failure.verdict != Verdict::TimeLimitExceeded;
        if !is_suspect {
            return Ok(false);
        }
        let run = self.program.run(b"", self.limits, || self.is_interrupted())?;
        Ok(run.is_some_and(|run| run.ending == failure.run.ending && run.stdout == failure.run.stdout))
    }
}
