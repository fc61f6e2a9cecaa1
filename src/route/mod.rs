//! Shortest and cheapest routes, cost distances and flow fields.
//!
//! [`route`] answers one question, [`costs`] a batch of them on every core, and a [`Map`] any number
//! while its walls change. [`distances`] and [`cost_distances`] measure the whole grid. For a robot,
//! [`with_radius`] grows the walls, [`with_clearance`] keeps routes away from them, [`waypoints()`]
//! straightens a route, and a [`Planner`] puts those together. To learn how the searches work, read
//! [`mod@reference`].

mod batch;
mod cheapest;
mod check;
mod clearance;
mod eight;
mod flow_field;
mod four;
mod landmarks;
mod map;
mod planner;
pub mod reference;
mod router;
mod segment;
mod snap;
pub(crate) mod sparse;
mod waypoints;
mod weighted;

pub use crate::grid::inflate::{inflate, with_radius};
pub use batch::{costs, lengths};
pub use cheapest::{cheapest, cost, distance, route};
pub use check::check;
pub use clearance::with_clearance;
pub use flow_field::flow_field;
pub use four::distances::{Distances, distances};
pub use map::Map;
pub use planner::{PlannedRoute, Planner, RouteTree};
pub use snap::nearest_open;
pub use waypoints::{Waypoints, waypoints};
pub use weighted::{CostDistances, cost_distances, cost_distances_to};
