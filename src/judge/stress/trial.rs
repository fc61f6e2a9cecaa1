//! One input, what a program did with it, and the verdict.

use std::{fmt, fs, io};

use super::{Budget, Stress};
use crate::judge::program::{Ending, Launcher, Limits, Run};
use crate::judge::{Case, Markers};

/// An input with its right answer.
#[derive(Debug, Clone)]
pub struct Test<C> {
    /// What the input means.
    pub case: C,
    /// What the program reads.
    pub input: Vec<u8>,
    /// What it should print, if that is known.
    pub expected: Option<String>,
    /// The user's file that it came from, if any.
    pub(crate) file: Option<String>,
}

impl<C: Case> Test<C> {
    /// A case written as the judge writes it. It costs one call of the solver.
    pub fn new(case: C, markers: Markers) -> Self {
        let (input, expected) = (case.text(markers).into_bytes(), format!("{}\n", case.answer()));
        Self { case, input, expected: Some(expected), file: None }
    }
}

impl<C> Test<C> {
    /// A test that the reference has yet to answer.
    pub(crate) fn unanswered(case: C, input: Vec<u8>) -> Self {
        Self { case, input, expected: None, file: None }
    }
}

/// What a judge says of a run. It displays as `AC`, `WA`, `TLE` or `RTE`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["AC", "WA", "TLE", "RTE"][*self as usize])
    }
}

/// A run of a program on a test.
#[derive(Debug, Clone)]
pub struct Trial<C> {
    /// What it was given.
    pub test: Test<C>,
    /// What a judge would say.
    pub verdict: Verdict,
    pub(crate) run: Run,
    /// What the checker said, if it rejected the output.
    pub(crate) objection: Option<String>,
}

impl<C> Trial<C> {
    pub(crate) fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// The same trial, with another description of its input.
    pub(crate) fn with_case<D>(self, case: D) -> Trial<D> {
        let Self { test: Test { input, expected, file, .. }, verdict, run, objection } = self;
        Trial { test: Test { case, input, expected, file }, verdict, run, objection }
    }
}

/// What became of a test.
pub(super) enum Attempt<C> {
    Judged(Trial<C>),
    /// The reference rejected the input.
    Illegal,
    Cancelled(Test<C>),
}

impl Stress {
    /// Runs the reference if need be, then the program, then the checker if there is one.
    pub(super) fn attempt<C>(
        &self,
        mut test: Test<C>,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Attempt<C>> {
        let mut unasked = self.reference.as_ref().filter(|_| test.expected.is_none());
        let must_ask = budget.needs_answers || test.file.is_some();
        if let Some(reference) = unasked.take_if(|reference| must_ask || reference.can_afford(&test.input))
            && !reference.answer(&mut test, cancelled)?
        {
            return Ok(if cancelled() { Attempt::Cancelled(test) } else { Attempt::Illegal });
        }
        let Some(run) = self.program.run(&test.input, budget.limits, cancelled)? else {
            return Ok(Attempt::Cancelled(test));
        };
        // A crash proves nothing if the case is illegal, so it is worth asking after all.
        if let Some(reference) = unasked.filter(|_| !run.succeeded())
            && !reference.answer(&mut test, cancelled)?
        {
            return Ok(if cancelled() { Attempt::Cancelled(test) } else { Attempt::Illegal });
        }
        let mut objection = None;
        let verdict = match (run.ending, &test.expected, &self.checker) {
            (Ending::OutOfTime | Ending::Idle, ..) => Verdict::TimeLimitExceeded,
            (Ending::TooMuchOutput, ..) => Verdict::WrongAnswer,
            _ if !run.succeeded() => Verdict::RuntimeError,
            (_, None, _) => Verdict::Accepted,
            (_, Some(expected), None) if same_words(expected, &run.stdout) => Verdict::Accepted,
            (_, Some(_), None) => Verdict::WrongAnswer,
            (_, Some(expected), Some(checker)) => {
                match check(checker, [&test.input, run.stdout.as_bytes(), expected.as_bytes()], cancelled)? {
                    None => return Ok(Attempt::Cancelled(test)),
                    Some(check) if check.succeeded() => Verdict::Accepted,
                    Some(check) => {
                        objection = Some(check.stderr + &check.stdout);
                        Verdict::WrongAnswer
                    }
                }
            }
        };
        Ok(Attempt::Judged(Trial { test, verdict, run, objection }))
    }
}

pub(super) fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}

/// Calls a checker as testlib's are called: with files of the input, the output and the answer.
fn check(checker: &Launcher, texts: [&[u8]; 3], cancelled: &dyn Fn() -> bool) -> io::Result<Option<Run>> {
    let folder = tempfile::tempdir()?;
    let root = std::path::absolute(folder.path())?;
    let paths = ["input", "output", "answer"].map(|name| root.join(name));
    paths.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
    match checker.with(paths).run(b"", Limits::GENEROUS, cancelled)? {
        Some(run) if !matches!(run.ending, Ending::Exited(_)) => {
            Err(io::Error::other(format!("the checker {}", run.complaint())))
        }
        run => Ok(run),
    }
}
