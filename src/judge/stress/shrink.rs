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

/// How hard to look for a simpler case: the rounds without progress that end the search, and the
/// random changes in a round.
const fn effort(is_tiny: bool) -> (usize, usize) {
    if is_tiny { (3, 2) } else { (16, 48) }
}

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
        let (mut sure, mut next) = (0, trail.len() - 1);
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

/// The part of the rank that counts cells, commands or meteors.
fn size<C: Case>(case: &C) -> (bool, usize) {
    (!case.is_tiny(), case.weight()[0])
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
    /// The simplest failure that is certain, and then ever simpler timeouts.
    fn trail<C: Case>(&mut self, failure: Trial<C>) -> io::Result<Vec<Trial<C>>> {
        let mut dice = Dice::new(!self.stress.seed);
        let mut tiny = tiny_cases::<C>(dice.fork());
        let (mut smallest, mut fruitless) = (size(&failure.test.case), 0);
        let mut trail = vec![failure];
        let best = |trail: &[Trial<C>]| trail[trail.len() - 1].test.case.clone();
        for round in 0.. {
            let before = rank(&best(&trail));
            let fresh = tiny.by_ref().take(8 << (2 * round).min(6)).enumerate();
            let found = self.first_failure(fresh, |case| rank(case) < before)?;
            found.into_iter().for_each(|(_, trial)| keep(trial, &mut trail));
            let mut wanderer = self.reduce(best(&trail), size, &mut trail)?;
            self.reduce(best(&trail), rank, &mut trail)?;

            fruitless = if size(&best(&trail)) < smallest { 0 } else { fruitless + 1 };
            smallest = size(&best(&trail));
            let (patience, changes) = effort(best(&trail).is_tiny());
            if self.stress.is_over(self.terms) || fruitless >= patience {
                break;
            }
            // Only the size is reduced here, or each change would be undone.
            for _ in 0..changes {
                let changed =
                    |count| (0..=count % 3).fold(wanderer.clone(), |case, _| case.mutated(&mut dice));
                if let Some((_, trial)) = self.first_failure((0..16).map(changed).enumerate(), |_| true)? {
                    wanderer = self.reduce(trial.test.case, size, &mut trail)?;
                }
            }
        }
        Ok(trail)
    }

    /// Applies reductions for as long as one lowers the `measure` and keeps the failure.
    fn reduce<C: Case, M: Ord + Sync>(
        &mut self,
        mut case: C,
        measure: fn(&C) -> M,
        trail: &mut Vec<Trial<C>>,
    ) -> io::Result<C> {
        let mut place = 0;
        loop {
            let (reductions, before) = (case.reductions(), measure(&case));
            // Go on from about where the last one worked: those before it have just failed to.
            let order = (0..reductions.len()).map(|index| (index + place) % reductions.len());
            let reduced = order.map(|index| (index, reductions[index]()));
            let found = self.first_failure(reduced, |next| measure(next) < before)?;
            drop(reductions);
            let Some((index, trial)) = found else { return Ok(case) };
            (case, place) = (trial.test.case.clone(), if index < 16 { 0 } else { index - 2 });
            keep(trial, trail);
        }
    }

    /// The first of the useful, legal and untried `cases` that fails, with the number that it came with.
    fn first_failure<C: Case>(
        &mut self,
        cases: impl Iterator<Item = (usize, C)> + Send,
        is_useful: impl Fn(&C) -> bool + Sync,
    ) -> io::Result<Option<(usize, Trial<C>)>> {
        let Self { stress, terms, timed_out, .. } = *self;
        let mut numbers = Vec::new();
        let legal = cases
            .take_while(|_| !stress.is_over(terms))
            .filter(|(_, case)| is_useful(case) && case.breach().is_none());
        let tests = legal.filter_map(|(number, case)| {
            let test = Test::new(case, stress.markers);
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
fn keep<C: Case>(trial: Trial<C>, trail: &mut Vec<Trial<C>>) {
    if trail.last().is_none_or(|best| rank(&trial.test.case) < rank(&best.test.case)) {
        if trial.verdict != Verdict::TimeLimitExceeded {
            trail.clear();
        }
        trail.push(trial);
    }
}
