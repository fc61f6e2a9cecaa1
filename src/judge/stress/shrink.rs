//! From a failing case to the simplest one that can be found in time.
//!
//! Taking pieces out until none can go often stops well short: the pieces that are left depend on
//! each other. So each round also tries fresh tiny cases, and random changes to the best so far
//! from which taking out can go on.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::Duration;

use super::{Stress, Terms, Test, Trial, Verdict};
use crate::judge::schedule::tiny_cases;
use crate::judge::{Case, Dice};

/// Shrinking ends after so many rounds without progress, or after two if the case is tiny.
const PATIENCE: usize = 24;
/// The random changes that one round starts from.
const RESTARTS: usize = 4;

impl Stress<'_> {
    /// A failure on a case that is as simple as `budget` allows, and legal if it is another one.
    pub fn shrink<C: Case>(&self, failure: Trial<C>, budget: Duration) -> io::Result<Trial<C>> {
        let timed_out = failure.verdict == Verdict::TimeLimitExceeded;
        let in_full = Terms { limits: self.limits, ..self.hurried(&failure, budget) };
        let terms = self.hurried(&failure, if timed_out { budget / 3 } else { budget });
        let mut search =
            Search { stress: self, terms, timed_out, tried: HashSet::new(), hasher: RandomState::new() };
        let mut trail = search.trail(failure)?;

        // A timeout in a hurry proves nothing. Bisect for the last that is one at the full limit.
        let mut sure =
            trail.iter().rposition(|trial| trial.verdict != Verdict::TimeLimitExceeded).unwrap_or(0);
        let mut next = trail.len() - 1;
        while next > sure && !self.is_over(in_full) {
            match self.alone(trail[next].test.clone(), in_full)? {
                Some(trial) => (trail[next], sure) = (trial, next),
                None => trail.truncate(next),
            }
            next = (sure + trail.len()) / 2;
        }
        Ok(trail.swap_remove(sure))
    }
}

/// Cases are ordered by this.
fn rank<C: Case>(case: &C) -> (bool, [usize; 3]) {
    (!case.is_tiny(), case.weight())
}

struct Search<'a> {
    stress: &'a Stress<'a>,
    terms: Terms,
    /// Whether the first failure was a timeout. If not, a timeout is some other matter.
    timed_out: bool,
    /// The hashes of the inputs that have been run.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl Search<'_> {
    /// Ever simpler failures, from `failure` on.
    fn trail<C: Case>(&mut self, failure: Trial<C>) -> io::Result<Vec<Trial<C>>> {
        let mut dice = Dice::new(self.stress.seed).fork().fork();
        let mut tiny = tiny_cases::<C>(dice.fork()).map(|(_, case)| case);
        let (mut trail, mut fruitless) = (vec![failure], 0);
        for round in 0.. {
            let (found, best) = (trail.len(), trail[trail.len() - 1].test.case.clone());
            if self.stress.is_over(self.terms) || fruitless >= if best.is_tiny() { 2 } else { PATIENCE } {
                break;
            }
            let simpler = tiny.by_ref().take(8 << (2 * round).min(6)).filter(|case| rank(case) < rank(&best));
            trail.extend(self.first_failure(simpler.enumerate())?.map(|(_, trial)| trial));
            self.reduce(trail[trail.len() - 1].test.case.clone(), &mut trail)?;
            let mut wanderer = trail[trail.len() - 1].test.case.clone();
            for _ in 0..RESTARTS {
                let changed = |count| {
                    (count, (0..=count % 3).fold(wanderer.clone(), |case, _| case.mutated(&mut dice)))
                };
                let Some((_, trial)) = self.first_failure((0..16).map(changed))? else { continue };
                wanderer = trial.test.case.clone();
                record(trial, &mut trail);
                wanderer = self.reduce(wanderer, &mut trail)?;
            }
            fruitless = if trail.len() > found { 0 } else { fruitless + 1 };
        }
        Ok(trail)
    }

    /// Applies reductions for as long as one keeps the failure.
    fn reduce<C: Case>(&mut self, mut case: C, trail: &mut Vec<Trial<C>>) -> io::Result<C> {
        let mut place = 0;
        loop {
            let reductions = case.reductions();
            // Go on from about where the last one worked: those before it have just failed to.
            let order = (0..reductions.len()).map(|index| (index + place) % reductions.len());
            let weight = rank(&case);
            let lighter =
                order.map(|index| (index, reductions[index]())).filter(|(_, next)| rank(next) < weight);
            let Some((index, trial)) = self.first_failure(lighter)? else {
                drop(reductions);
                return Ok(case);
            };
            drop(reductions);
            (case, place) = (trial.test.case.clone(), if index < 16 { 0 } else { index - 2 });
            record(trial, trail);
        }
    }

    /// The first of the legal and untried `cases` that fails, with the number that it came with.
    fn first_failure<C: Case>(
        &mut self,
        cases: impl Iterator<Item = (usize, C)> + Send,
    ) -> io::Result<Option<(usize, Trial<C>)>> {
        let Self { stress, terms, timed_out, .. } = *self;
        let mut numbers = Vec::new();
        let legal = cases.take_while(|_| !stress.is_over(terms)).filter(|(_, case)| case.breach().is_none());
        let tests = legal.filter_map(|(number, case)| {
            let test = Test::new(String::new(), case, stress.markers);
            self.tried.insert(self.hasher.hash_one(&test.input)).then(|| numbers.push(number))?;
            Some(test)
        });
        let counts =
            |trial: &Trial<C>| trial.failed() && (timed_out || trial.verdict != Verdict::TimeLimitExceeded);
        let batch = stress.first(tests, terms, counts)?;
        for test in batch.cancelled {
            self.tried.remove(&self.hasher.hash_one(&test.input));
        }
        Ok(batch.wanted.map(|trial| (numbers[batch.before], trial)))
    }
}

/// Adds a failure to the trail if it is the simplest yet.
fn record<C: Case>(trial: Trial<C>, trail: &mut Vec<Trial<C>>) {
    if trail.last().is_none_or(|best| rank(&trial.test.case) < rank(&best.test.case)) {
        trail.push(trial);
    }
}
