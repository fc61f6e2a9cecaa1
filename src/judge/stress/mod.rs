//! The search for a case that a program gets wrong, for the simplest such case, and for the cause.

mod batch;
mod diagnose;
mod shrink;
mod trial;

use std::io;
use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use batch::Terms;
pub use trial::{Test, Trial, Verdict};

use super::{Case, Limits, Markers, Program};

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
#[derive(Debug, Clone)]
pub struct Stress<'a> {
    /// What to run.
    pub program: Program,
    /// What each run may use.
    pub limits: Limits,
    /// How the cases that shrinking makes are written.
    pub markers: Markers,
    /// The seed of the random choices in shrinking.
    pub seed: u64,
    /// How many runs go at once.
    pub jobs: NonZero<usize>,
    /// Once this is set, runs are killed and each call returns what it has.
    pub interrupted: Option<&'a AtomicBool>,
}

/// How a search for a failure ended.
#[derive(Debug)]
pub struct Hunt<C> {
    /// The tests up to and including the one that failed, or all that passed.
    pub cases: usize,
    /// The first test that the program failed.
    pub failure: Option<Trial<C>>,
}

impl Stress<'_> {
    /// With 2 s and 2 GB a run, on all cores.
    pub fn new(program: Program) -> Self {
        let limits = Limits { time: Duration::from_secs(2), memory: 2 << 30 };
        let jobs = std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { program, limits, markers: Markers::default(), seed: 1, jobs, interrupted: None }
    }

    /// Runs `tests` until one fails, calling `on_run` after each. A run that is out of time counts
    /// only if it is so again with no other beside it. An error is one in starting the program.
    pub fn hunt<C: Case>(
        &self,
        mut tests: impl Iterator<Item = Test<C>> + Send,
        on_run: impl Fn() + Sync,
    ) -> io::Result<Hunt<C>> {
        let terms = Terms { limits: self.limits, deadline: None };
        let wanted = |trial: &Trial<C>| {
            on_run();
            trial.failed()
        };
        let (mut cases, mut cancelled) = (0, Vec::new());
        loop {
            let next = std::iter::from_fn(|| cancelled.pop().or_else(|| tests.next()));
            let batch = self.first(next, terms, wanted)?;
            let failure = match batch.wanted {
                None => return Ok(Hunt { cases: cases + batch.passed, failure: None }),
                Some(trial) if trial.verdict == Verdict::TimeLimitExceeded => {
                    self.alone(trial.test, terms)?
                }
                Some(trial) => Some(trial),
            };
            if failure.is_some() {
                return Ok(Hunt { cases: cases + batch.before + 1, failure });
            }
            cases += batch.passed + usize::from(!self.is_over(terms));
            cancelled.extend(batch.cancelled.into_iter().rev());
        }
    }
}
