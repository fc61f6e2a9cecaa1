//! Routes away from meteors, a fire or a flood, and the latest time to leave.
//!
//! Each cell has a time from which nobody may be on it. Cells only ever close, so waiting never
//! helps, and a search only has to refuse the steps that would end too late.
//!
//! - [`meteor_shower`] and [`steps_to_safety`] take the contest's list of [`Meteor`]s.
//! - A [`Hazard`] holds the arrival times of a simulation. A [`Plan`] joins it to a terrain and to
//!   [`Rules`], and gives routes and latest departures. [`evacuate`] and [`latest`] do that in one call.
//!
//! [`mod@reference`] has the same solvers in a few lines each, and [`check`] tests a route.

mod course;
mod destinations;
mod error;
mod evacuation;
mod fastest;
mod hazard;
mod latest;
mod meteor;
mod meteors;
mod plan;
mod rules;
mod safest;
mod standoff;
mod time;

pub mod check;
pub mod reference;

pub use error::HazardError;
pub use evacuation::{Evacuation, Status};
pub use hazard::Hazard;
pub use meteor::Meteor;
#[cfg(feature = "cli")]
pub(crate) use meteors::steps_among;
pub use meteors::{meteor_shower, steps_to_safety};
pub use plan::Plan;
pub use rules::{Destinations, Prefer, Rules};

use crate::{Cell, Field, Grid, Result, Shape};

/// The safest four-way route from `start`, for one who leaves at time 0, or `None` if it is too late.
///
/// `arrival` has a time for each cell in row order, infinite or NaN where the hazard never comes.
/// The route keeps more than `standoff` cells from the hazard. For anything more, make a [`Plan`].
/// Takes O(cells · (standoff + log cells)) at worst.
///
/// ```
/// use mazeway::{Cell, Shape, evacuate::evacuate};
///
/// let fire = [1.0, 2.0, 1.5, f64::INFINITY];
/// let route = evacuate(Shape::new(4, 1)?, &fire, Cell::new(0, 0), 0.5, 0.0)?.unwrap();
/// assert_eq!((route.steps(), route.travel_time, route.leave_before), (3, 1.5, Some(0.5)));
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// As [`Hazard::new`], [`Plan::new`] and [`Plan::evacuate`].
pub fn evacuate(
    shape: Shape,
    arrival: &[f64],
    start: Cell,
    step_time: f64,
    standoff: f64,
) -> Result<Option<Evacuation>> {
    on_open_ground(shape, arrival, Rules::new(step_time, standoff))?.evacuate(start, 0.0)
}

/// For each cell, the time before which one must leave it: [`Plan::latest`] in one call. The
/// arguments and the cost are those of [`evacuate`].
///
/// ```
/// use mazeway::{Shape, evacuate::latest};
///
/// let fire = [1.0, 2.0, 1.5, f64::INFINITY];
/// assert_eq!(latest(Shape::new(4, 1)?, &fire, 0.5, 0.0)?, [0.5, 1.0, 1.5, f64::INFINITY]);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// As [`Hazard::new`] and [`Plan::new`].
pub fn latest(shape: Shape, arrival: &[f64], step_time: f64, standoff: f64) -> Result<Field<f64>> {
    Ok(on_open_ground(shape, arrival, Rules::new(step_time, standoff))?.latest())
}

fn on_open_ground(shape: Shape, arrival: &[f64], rules: Rules) -> Result<Plan<'static>> {
    let hazard = Hazard::new(shape, arrival, None)?;
    Plan::new(Grid::open(shape), hazard, rules)
}
