//! The fastest walk to safety while cells are destroyed.
//!
//! Each cell has an arrival time, of a meteor, a fire or a flood, and the walker may be on it only
//! before then. Waiting never helps, so a breadth-first search that refuses the cells it would reach
//! too late finds the fewest steps. One such search serves both forms of the question:
//!
//! - [`meteor_shower`] and [`steps_to_safety`] take the contest's list of [`Meteor`]s;
//! - a [`Hazard`] is a raster of arrival times, with walls and a choice of [`Destinations`].
//!
//! [`mod@reference`] has the same solvers in a few lines each, and [`check`] tests a witness.

mod error;
mod ground;
mod hazard;
mod latest;
mod levels;
mod meteors;
mod search;
mod shower;
mod tiles;

pub mod check;
pub mod reference;

pub use error::HazardError;
pub use hazard::{Destinations, Hazard, Rules};
#[cfg(feature = "cli")]
pub(crate) use meteors::steps_among;
pub use meteors::{Meteor, meteor_shower, steps_to_safety};

use crate::{Cell, Result, Shape};

/// A shortest walk to safety. Of all the shortest, it is one that can be started latest.
#[derive(Debug, Clone, PartialEq)]
pub struct Evacuation {
    /// The cells, start and end included.
    pub path: Vec<Cell>,
    /// The time before which the walk must start, or `None` if nothing ever touches it.
    pub leave_before: Option<f64>,
}

impl Evacuation {
    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.path.len().saturating_sub(1)
    }
}

/// The walk from `start`, leaving at time 0, to untouched ground that is joined to the border.
///
/// `arrival` has a time for each cell in row order, infinite or NaN where the hazard never comes.
/// For walls, shelters, a later departure or many starts, make a [`Hazard`].
///
/// ```
/// use mazeway::{Cell, Shape, evacuate::evacuate};
///
/// let fire = [1.0, 2.0, 1.5, f64::INFINITY];
/// let walk = evacuate(Shape::new(4, 1)?, &fire, Cell::new(0, 0), 0.5)?.unwrap();
/// assert_eq!((walk.steps(), walk.leave_before), (3, Some(0.5)));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn evacuate(shape: Shape, arrival: &[f64], start: Cell, step_time: f64) -> Result<Option<Evacuation>> {
    Hazard::new(shape, arrival, Rules::new(step_time))?.evacuate(start, 0.0)
}

/// For each cell, the time before which one must leave it: [`Hazard::latest`] in one call.
///
/// ```
/// use mazeway::{Shape, evacuate::latest};
///
/// let fire = [1.0, 2.0, 1.5, f64::INFINITY];
/// assert_eq!(latest(Shape::new(4, 1)?, &fire, 0.5)?, [0.5, 1.0, 1.5, f64::INFINITY]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn latest(shape: Shape, arrival: &[f64], step_time: f64) -> Result<Vec<f64>> {
    Ok(Hazard::new(shape, arrival, Rules::new(step_time))?.latest())
}
