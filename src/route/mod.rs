//! Shortest four-way walks, and distances from a set of cells.
//!
//! [`route`] answers one question, [`lengths`] a batch of them on every core, and a [`Map`] any
//! number while its walls change. [`distances`] measures the whole grid, and [`inflate`] grows the
//! walls for a walker that has a size. To learn how such a search works, read [`mod@reference`].

mod astar;
mod batch;
mod cheapest;
mod check;
mod distances;
mod guide;
mod inflate;
mod map;
pub mod reference;
mod stack;

pub use batch::lengths;
pub use cheapest::{CostDistances, cheapest, cost, cost_distances, cost_distances_to, costs, route};
pub use check::check;
pub use distances::{Distances, distances};
pub use inflate::inflate;
pub use map::Map;

use crate::{Cell, Grid, Result};
use astar::AStar;

/// The steps of [`route`]'s walk, without the walk.
pub fn distance(grid: &Grid, from: Cell, to: Cell) -> Result<Option<usize>> {
    AStar::with_spare(|search| search.distance(grid, from, to))
}
