//! From a failing case to the simplest one that can be found in time.
//!
//! Taking pieces out until none can go often stops well short, because the pieces that are left
//! depend on each other. So each round also tries fresh tiny cases, and random changes to the best
//! so far, from which taking out can go on.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::{Duration, Instant};

use super::{Budget, Stress, Test, Trial, Verdict};
use crate::judge::Dice;
use crate::judge::case::{Shrinkable, Weight};

/// How hard to look for a simpler case: the rounds without progress that end the search, and the
/// random changes in a round.
const fn effort(weight: Weight) -> (usize, usize) {
    if weight.is_large { (16, 48) } else { (3, 2) }
}

/// What the shrinker must know about a problem.
pub(crate) struct Shrinker<'a, C> {
    /// Small cases to start afresh from.
    pub fresh: &'a mut (dyn Iterator<Item = C> + Send),
    /// The test for a case, or `None` if the case may not be used.
    pub test: &'a (dyn Fn(C) -> Option<Test<C>> + Sync),
    /// Whether a failure is the same bug as the one that is being shrunk.
    pub is_same_bug: &'a (dyn Fn(&Trial<C>) -> bool + Sync),
}

impl<C: Shrinkable> Shrinker<'_, C> {
    /// A failure on a case that is as simple as can be found in this `time`.
    pub fn shrink(self, stress: &Stress, failure: Trial<C>, time: Duration) -> io::Result<Trial<C>> {
        let (now, is_timeout) = (Instant::now(), failure.verdict == Verdict::TimeLimitExceeded);
        let needs_answers = failure.verdict == Verdict::WrongAnswer;
        let full = Budget { limits: stress.limits, deadline: Some(now + time), needs_answers };
        let deadline = Some(now + if is_timeout { time / 3 } else { time });
        let budget = Budget { limits: stress.short_limits(&failure), deadline, needs_answers };
        let mut state = State {
            stress,
            test: self.test,
            is_wanted: &|trial| {
                let is_other_timeout = !is_timeout && trial.verdict == Verdict::TimeLimitExceeded;
                trial.failed() && !is_other_timeout && (self.is_same_bug)(trial)
            },
            budget,
            failures: vec![failure],
            tried: HashSet::new(),
            hasher: RandomState::new(),
        };
        state.search(self.fresh)?;
        let mut failures = state.failures;

        // A timeout under a short limit proves nothing. Bisect for the last that is one at the full limit.
        let (mut sure, mut next) = (0, failures.len() - 1);
        while next > sure && !stress.is_spent(full) {
            match stress.alone(failures[next].test.clone(), full)? {
                Some(trial) => (failures[next], sure) = (trial, next),
                None => failures.truncate(next),
            }
            next = (sure + failures.len()) / 2;
        }
        Ok(failures.swap_remove(sure))
    }
}

/// The weight without its tie-breakers.
fn size<C: Shrinkable>(case: &C) -> Weight {
    Weight { details: [0; 2], ..case.weight() }
}

struct State<'a, C> {
    stress: &'a Stress,
    test: &'a (dyn Fn(C) -> Option<Test<C>> + Sync),
    is_wanted: &'a (dyn Fn(&Trial<C>) -> bool + Sync),
    budget: Budget,
    /// The simplest failure that is certain, and then ever simpler timeouts.
    failures: Vec<Trial<C>>,
    /// The hashes of the inputs that have been run.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<C: Shrinkable> State<'_, C> {
    fn best(&self) -> &C {
        &self.failures[self.failures.len() - 1].test.case
    }

    fn search(&mut self, fresh: &mut (dyn Iterator<Item = C> + Send)) -> io::Result<()> {
        let mut dice = Dice::new(!self.stress.seed);
        let (mut smallest, mut rounds_without_progress) = (size(self.best()), 0);
        for round in 0.. {
            let before = self.best().weight();
            let mut cases = (&mut *fresh).take(8 << (2 * round).min(6)).enumerate();
            self.first_failure(&mut cases, &|case| case.weight() < before)?;
            let mut current = self.reduce(self.best().clone(), size)?;
            self.reduce(self.best().clone(), C::weight)?;

            rounds_without_progress =
                if size(self.best()) < smallest { 0 } else { rounds_without_progress + 1 };
            smallest = size(self.best());
            let (patience, changes) = effort(smallest);
            if self.stress.is_spent(self.budget) || rounds_without_progress >= patience {
                break;
            }
            // Only the size is reduced here, or each change would be undone.
            for _ in 0..changes {
                let changed =
                    |count| (0..=count % 3).fold(current.clone(), |case, _| case.mutated(&mut dice));
                if let Some((_, case)) =
                    self.first_failure(&mut (0..16).map(changed).enumerate(), &|_| true)?
                {
                    current = self.reduce(case, size)?;
                }
            }
        }
        Ok(())
    }

    /// Applies reductions for as long as one lowers the `measure` and keeps the failure.
    fn reduce(&mut self, mut case: C, measure: fn(&C) -> Weight) -> io::Result<C> {
        let mut place = 0;
        while !self.stress.is_spent(self.budget) {
            let (reductions, before) = (case.reductions(), measure(&case));
            // Go on from about where the last one worked: those before it have just failed to.
            let order = (0..reductions.len()).map(|index| (index + place) % reductions.len());
            let mut reduced = order.map(|index| (index, reductions[index]()));
            let found = self.first_failure(&mut reduced, &|next| measure(next) < before)?;
            drop(reductions);
            let Some((index, next)) = found else { break };
            (case, place) = (next, if index < 16 { 0 } else { index - 2 });
        }
        Ok(case)
    }

    /// The first of the useful and untried `cases` that fails, with the number that it came with.
    /// It is kept if it is the simplest yet.
    fn first_failure(
        &mut self,
        cases: &mut (dyn Iterator<Item = (usize, C)> + Send),
        is_useful: &(dyn Fn(&C) -> bool + Sync),
    ) -> io::Result<Option<(usize, C)>> {
        let Self { stress, budget, test, is_wanted, .. } = *self;
        let mut numbers = Vec::new();
        let useful = cases.take_while(|_| !stress.is_spent(budget)).filter(|(_, case)| is_useful(case));
        let mut tests = useful.filter_map(|(number, case)| {
            let test = test(case)?;
            self.tried.insert(self.hasher.hash_one(&test.input)).then(|| numbers.push(number))?;
            Some(test)
        });
        let batch = stress.first(&mut tests, budget, is_wanted)?;
        for test in batch.cancelled {
            self.tried.remove(&self.hasher.hash_one(&test.input));
        }
        let Some(trial) = batch.wanted else { return Ok(None) };
        let case = trial.test.case.clone();
        if case.weight() < self.best().weight() {
            if trial.verdict != Verdict::TimeLimitExceeded {
                self.failures.clear();
            }
            self.failures.push(trial);
        }
        Ok(Some((numbers[batch.before], case)))
    }
}
