//! Shortest four-way walks, and distances from a set of cells.
//!
//! [`route`] answers one question, [`lengths`] a batch of them on every core, and a [`Map`] any
//! number while its walls change. [`distances`] measures the whole grid, and [`inflate`] grows the
//! walls for a walker that has a size. To learn how such a search works, read [`mod@reference`].

mod batch;
mod cheapest;
mod check;
mod clearance;
mod eight;
mod flow_field;
mod four;
mod inflate;
mod landmarks;
mod map;
pub mod reference;
mod router;
mod segment;
pub(crate) mod sparse;
mod waypoints;
mod weighted;

pub use batch::{costs, lengths};
pub use cheapest::{cheapest, cost, distance, route};
pub use check::check;
pub use clearance::with_clearance;
pub use flow_field::{costs_along, flow_field};
pub use four::distances::{Distances, distances};
pub use inflate::{inflate, with_radius};
pub use map::Map;
pub use waypoints::{Waypoints, waypoints};
pub use weighted::{CostDistances, cost_distances, cost_distances_to};
