//! Meteor Shower: from (0, 0) to a cell that no meteor ever hits.
//!
//! Every step takes 1, so this is a breadth-first search. Work and memory follow the number of
//! meteors, not their coordinates; [`method`] chooses how the cells are stored.

mod corner;
mod ground;
mod method;
mod rings;
mod shower;
mod tiles;

use super::evacuation::Evacuation;
use super::meteor::{Meteor, Strike};
use crate::Result;
use shower::Shower;

/// A shortest route from (0, 0) to a cell that is never hit, taking one step a time unit within
/// x, y ≥ 0. Of all the shortest, it is one that can be started latest. Takes O(meteors) memory and at
/// most the time to sort them, wherever they fall.
///
/// ```
/// use mazeway::{Cell, evacuate::{Meteor, meteor_shower}};
///
/// let meteors = [[0, 0, 2], [2, 1, 2], [1, 1, 2], [0, 3, 5]].map(Meteor::from);
/// let route = meteor_shower(&meteors)?.unwrap();
/// assert_eq!((route.steps(), route.path[1]), (5, Cell::new(0, 1)));
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If a coordinate or a time is past [`Meteor::LIMIT`].
pub fn meteor_shower(meteors: &[Meteor]) -> Result<Option<Evacuation>> {
    Ok(method::solve(&Shower(&[meteors]))?.0)
}

/// The number of steps of [`meteor_shower`], without the route.
///
/// ```
/// use mazeway::evacuate::{Meteor, steps_to_safety};
///
/// assert_eq!(steps_to_safety(&[Meteor::new(0, 0, 2)])?, Some(2));
/// assert_eq!(steps_to_safety(&[Meteor::new(0, 0, 1)])?, None);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// As [`meteor_shower`].
pub fn steps_to_safety(meteors: &[Meteor]) -> Result<Option<usize>> {
    steps_among(&[meteors])
}

/// As [`steps_to_safety`], for a shower in several parts, which is how threads read one.
pub(crate) fn steps_among(parts: &[&[impl Strike]]) -> Result<Option<usize>> {
    Ok(method::solve(&Shower(parts))?.0)
}
