//! Named generators.

use super::{Case, Dice};
use crate::Shape;

/// The largest side that a family is asked for. A case of that size takes a few gigabytes.
const LARGEST_SIDE: usize = 16_384;

/// A generator of cases of one kind.
#[derive(Debug)]
pub struct Family<C> {
    /// Its name on the command line.
    pub(crate) name: &'static str,
    /// What it makes, or which bugs it catches.
    pub(crate) about: &'static str,
    make: fn(&mut Dice, usize) -> C,
}

/// A size that no case can have.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected a size from {least} to {LARGEST_SIDE}, found {found}")]
pub struct BadSize {
    least: usize,
    found: usize,
}

impl<C: Case> Family<C> {
    pub(super) const fn new(
        name: &'static str,
        about: &'static str,
        make: fn(&mut Dice, usize) -> C,
    ) -> Self {
        Self { name, about, make }
    }

    /// A case whose grid, or square of meteors, has this `side`. It is legal for the judge if the
    /// side is among [`Case::SIDES`], and the same on every machine. It takes O(side²) time.
    ///
    /// # Errors
    /// If the side is below the judge's smallest, or above 16,384.
    pub fn generate(&self, side: usize, seed: u64) -> Result<C, BadSize> {
        let least = *C::SIDES.start();
        if (least..=LARGEST_SIDE).contains(&side) {
            Ok(self.draw(&mut Dice::new(seed), side))
        } else {
            Err(BadSize { least, found: side })
        }
    }

    pub(super) fn draw(&self, dice: &mut Dice, side: usize) -> C {
        (self.make)(dice, side)
    }
}

/// A shape whose sides are known to be from 1 to a little over [`LARGEST_SIDE`].
pub(super) fn rectangle(width: usize, height: usize) -> Shape {
    Shape::new(width, height).expect("the sides are within the limit")
}

pub(super) fn square(side: usize) -> Shape {
    rectangle(side, side)
}
