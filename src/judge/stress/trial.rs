//! One input, what a program did with it, and the verdict.

use std::fmt;

use crate::judge::{Case, Ending, Markers, Prediction, Run};

/// An input with its right answer.
#[derive(Debug, Clone)]
pub struct Test<C> {
    /// The file that it came from, if any.
    pub file: Option<String>,
    /// What the input means.
    pub case: C,
    /// What the program reads.
    pub input: Vec<u8>,
    /// What it should print.
    pub expected: i64,
}

impl<C: Case> Test<C> {
    /// A case written as the judge writes it.
    pub fn new(case: C, markers: Markers) -> Self {
        Self { file: None, input: case.text(markers).into_bytes(), expected: case.answer(), case }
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
    /// What it did.
    pub run: Run,
    /// What a judge would say.
    pub verdict: Verdict,
}

impl<C> Trial<C> {
    pub(super) fn new(test: Test<C>, run: Run) -> Self {
        let verdict = match run.ending {
            Ending::OutOfTime | Ending::Idle => Verdict::TimeLimitExceeded,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            Ending::OutOfMemory => Verdict::RuntimeError,
            _ if prints(&run, test.expected) => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        };
        Self { test, run, verdict }
    }

    pub(super) fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the program did as a mistake's model predicts.
    pub(super) fn fits(&self, prediction: Prediction) -> bool {
        match prediction {
            Prediction::Prints(number) => prints(&self.run, number),
            Prediction::Garbles => matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
            Prediction::Crashes => self.verdict == Verdict::RuntimeError,
            Prediction::Stalls => matches!(self.run.ending, Ending::OutOfTime | Ending::OutOfMemory),
        }
    }
}

/// Whether a run ended well and printed `number`, with nothing else but white space.
fn prints(run: &Run, number: i64) -> bool {
    let is_space = |symbol: char| symbol.is_ascii() && symbol.is_whitespace();
    matches!(run.ending, Ending::Exited(status) if status.success())
        && run.stdout.trim_matches(is_space) == number.to_string()
}
