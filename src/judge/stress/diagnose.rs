//! Putting a name to a failure.
//!
//! On one tiny case many mistakes give the same wrong answer. So the program is run on a few more,
//! chosen to show each suspect, and the suspects that predict it best are kept. There is a fixed
//! number of these runs and no deadline, so the result is the same on a busy machine.

use std::io;
use std::sync::Mutex;

use super::trial::same_words;
use super::{Budget, Stress, Test, Trial, Verdict};
use crate::judge::mistake::{Mistake, Prediction};
use crate::judge::program::Ending;
use crate::judge::schedule::tiny_cases;
use crate::judge::{Case, Dice};

/// How many examples of a suspect are run, if they are tiny.
const EXAMPLES: usize = 6;
/// How many other cases are run, on most of which a suspect should not show.
const CONTROLS: usize = 12;

impl Stress {
    /// The known mistakes that best explain a failure: none, or several that cannot be told apart.
    /// Only cases that are `allowed` serve as evidence.
    pub(crate) fn diagnose<C: Case>(
        &self,
        failure: &Trial<C>,
        is_allowed: &(dyn Fn(&Test<C>) -> bool + Sync),
    ) -> io::Result<Vec<&'static Mistake<C>>> {
        let mut suspects: Vec<_> = C::MISTAKES.iter().collect();
        suspects
            .retain(|suspect| failure.test.case.violation().is_none() && failure.is_explained_by(suspect));
        if suspects.is_empty() {
            return Ok(suspects);
        }
        let mut dice = Dice::new(self.seed).fork();
        let mut cases: Vec<_> = tiny_cases::<C>(dice.fork()).take(CONTROLS).collect();
        for suspect in &suspects {
            cases.extend(suspect.examples(dice.fork()).take(if suspect.shows_on_tiny() {
                EXAMPLES
            } else {
                1
            }));
        }
        let tests = cases.into_iter().map(|case| Test::new(case, self.markers)).filter(is_allowed);
        let (tiny, large): (Vec<_>, Vec<_>) = tests.partition(|test| test.case.is_tiny());

        let evidence = Mutex::new(Vec::new());
        for (tests, limits) in [(tiny, self.short_limits(failure)), (large, self.limits)] {
            self.first(&mut tests.into_iter(), Budget { limits, ..self.full_budget() }, &|trial| {
                evidence.lock().expect("a worker does not panic").push(trial.clone());
                false
            })?;
        }
        let evidence = evidence.into_inner().expect("a worker does not panic");
        let scores: Vec<_> = suspects.iter().map(|suspect| score(suspect, &evidence)).collect();
        let best = scores.iter().copied().max().flatten().filter(|_| !self.is_interrupted());
        let likeliest =
            suspects.into_iter().zip(scores).filter(|&(_, score)| score.is_some() && score == best);
        Ok(likeliest.map(|(suspect, _)| suspect).collect())
    }
}

impl<C: Case> Trial<C> {
    /// Whether the program did what some program with this mistake would do.
    pub(crate) fn is_explained_by(&self, mistake: &Mistake<C>) -> bool {
        mistake.predictions(&self.test.case, self.test.case.answer()).any(|prediction| match prediction {
            Prediction::Prints(number) => {
                self.run.succeeded() && same_words(&self.run.stdout, &number.to_string())
            }
            Prediction::Fails => matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
            Prediction::Crashes => self.verdict == Verdict::RuntimeError,
            Prediction::Hangs => matches!(self.run.ending, Ending::OutOfTime | Ending::OutOfMemory),
        })
    }
}

/// How many trials a mistake predicts, unless it misses over a third of those where it should
/// show, or of those where it need not.
fn score<C: Case>(mistake: &Mistake<C>, evidence: &[Trial<C>]) -> Option<usize> {
    let (shown, hidden): (Vec<_>, Vec<_>) =
        evidence.iter().partition(|trial| mistake.shows_on(&trial.test.case, trial.test.case.answer()));
    let hits = |trials: Vec<&Trial<C>>| {
        let hits = trials.iter().filter(|trial| trial.is_explained_by(mistake)).count();
        (3 * hits >= 2 * trials.len()).then_some(hits)
    };
    Some(hits(shown)? + hits(hidden)?)
}
