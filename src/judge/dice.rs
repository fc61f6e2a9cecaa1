//! Random choices that are the same on every machine.

use crate::{Cell, Direction, Shape};

/// A seeded source of choices. It never draws a `usize`, whose size differs between machines.
#[derive(Debug, Clone)]
pub struct Dice(fastrand::Rng);

impl Dice {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A separate source, which can be used without changing what this one gives next.
    pub(super) fn fork(&mut self) -> Self {
        Self::new(self.0.u64(..))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.u32(..bound as u32) as usize
    }

    /// From `least` to `most`, both included.
    pub(super) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// As [`Self::between`], but with each order of magnitude about as likely.
    pub(super) fn magnitude(&mut self, least: usize, most: usize) -> usize {
        let span = most - least;
        let halvings = self.below(span.max(1).ilog2() as usize + 1);
        least + self.between(0, span >> halvings)
    }

    /// As [`Self::between`], for any whole numbers.
    pub(super) fn integer(&mut self, least: i64, most: i64) -> i64 {
        self.0.i64(least..=most)
    }

    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(super) fn direction(&mut self) -> Direction {
        self.pick(&Direction::ALL)
    }

    pub(super) fn directions(&mut self, count: usize) -> Vec<Direction> {
        (0..count).map(|_| self.direction()).collect()
    }

    /// All four directions, in a random order.
    pub(super) fn shuffled_directions(&mut self) -> [Direction; 4] {
        let mut directions = Direction::ALL;
        self.shuffle(&mut directions);
        directions
    }

    pub(super) fn cell(&mut self, shape: Shape) -> Cell {
        shape.cell(self.below(shape.area()))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
