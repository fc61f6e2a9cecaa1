//! Shortest four-way walks, and distances from a set of cells.
//!
//! [`route`] answers one question, [`lengths`] a batch of them on every core, and a [`Map`] any
//! number while its walls change. [`distances`] measures the whole grid, and [`inflate`] grows the
//! walls for a walker that has a size. To learn how such a search works, read [`mod@reference`].

mod batch;
mod cheapest;
mod check;
mod eight;
mod four;
mod inflate;
mod map;
pub mod reference;
mod router;
mod weighted;

pub use batch::{costs, lengths};
pub use cheapest::{cheapest, cost, distance, route};
pub use check::check;
pub use four::distances::{Distances, distances};
pub use inflate::inflate;
pub use map::Map;
pub use weighted::{CostDistances, cost_distances, cost_distances_to};
