//! Putting a name to a failure.
//!
//! On one tiny case many mistakes give the same wrong answer. So the program is run on a few more,
//! chosen to show each suspect, and the suspects that predict it best are kept.

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use super::{Stress, Test, Trial, Verdict};
use crate::judge::schedule::tiny_cases;
use crate::judge::{Case, Dice, Mistake};

/// How many examples of a suspect are run, if they are tiny.
const EXAMPLES: usize = 5;

impl Stress<'_> {
    /// The known mistakes that best explain a failure: none, or several that could not be told
    /// apart within `budget`.
    pub fn diagnose<C: Case>(
        &self,
        failure: &Trial<C>,
        budget: Duration,
    ) -> io::Result<Vec<&'static Mistake<C>>> {
        let mut suspects: Vec<_> = C::MISTAKES.iter().collect();
        suspects.retain(|suspect| failure.test.case.breach().is_none() && explains(suspect, failure));
        if suspects.is_empty() {
            return Ok(suspects);
        }
        let mut dice = Dice::new(self.seed).fork();
        let mut controls = tiny_cases::<C>(dice.fork());
        let count = |suspect: &Mistake<C>| if suspect.shows_on_tiny() { EXAMPLES } else { 1 };
        let mut examples: Vec<_> =
            suspects.iter().map(|suspect| suspect.examples(dice.fork()).take(count(suspect))).collect();
        let rounds = (0..EXAMPLES).flat_map(|_| {
            controls
                .by_ref()
                .take(2)
                .chain(examples.iter_mut().filter_map(Iterator::next))
                .collect::<Vec<_>>()
        });
        let evidence = Mutex::new(Vec::new());
        let tests = rounds.map(|case| Test::new(case, self.markers));
        self.first(tests, self.hurried(failure, budget), |trial| {
            evidence.lock().expect("a worker does not panic").push(trial.clone());
            false
        })?;
        let mut evidence = evidence.into_inner().expect("a worker does not panic");
        // In a hurry, a large case may time out for no good reason.
        evidence.retain(|trial| trial.verdict != Verdict::TimeLimitExceeded || trial.test.case.is_tiny());
        let scores: Vec<_> = suspects.iter().map(|suspect| score(suspect, &evidence)).collect();
        let best = scores.iter().copied().max().flatten();
        let likeliest =
            suspects.into_iter().zip(scores).filter(|&(_, score)| score.is_some() && score == best);
        Ok(likeliest.map(|(suspect, _)| suspect).collect())
    }
}

fn explains<C: Case>(mistake: &Mistake<C>, trial: &Trial<C>) -> bool {
    trial.fits(mistake.predict(&trial.test.case, trial.test.expected))
}

/// How many trials a mistake predicts, unless it misses over a third of those where it should
/// show, or of those where it should not.
fn score<C: Case>(mistake: &Mistake<C>, evidence: &[Trial<C>]) -> Option<usize> {
    let (shown, hidden): (Vec<_>, Vec<_>) =
        evidence.iter().partition(|trial| mistake.shows_on(&trial.test.case, trial.test.expected));
    let hits = |trials: Vec<&Trial<C>>| {
        let hits = trials.iter().filter(|trial| explains(mistake, trial)).count();
        (3 * hits >= 2 * trials.len()).then_some(hits)
    };
    Some(hits(shown)? + hits(hidden)?)
}
