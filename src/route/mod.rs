//! Shortest four-way walks, and distances from a set of cells.
//!
//! [`route`] answers one question, [`lengths`] a batch of them on every core, and a [`Map`] any
//! number while its walls change. [`distances`] measures the whole grid, and [`inflate`] grows the
//! walls for a walker that has a size. To learn how such a search works, read [`mod@reference`].

mod astar;
mod batch;
mod check;
mod distances;
mod guide;
mod inflate;
mod map;
mod path;
pub mod reference;
mod stack;

pub use batch::lengths;
pub use check::check;
pub use distances::{Distances, distances};
pub use inflate::inflate;
pub use map::Map;
pub use path::Path;

use crate::{Cell, Grid, Result};
use astar::AStar;

/// A shortest walk from one open cell to another, or `None` if walls part them.
///
/// It takes time for the cells that it searches, not for the whole grid. To that end each thread
/// keeps its scratch memory between calls: two bytes a cell, for grids of up to 2²⁵ cells.
///
/// ```
/// use mazeway::{Cell, Grid, route::route};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// let path = route(&grid, Cell::new(0, 0), Cell::new(2, 0))?.unwrap();
/// assert_eq!(path.steps(), 4);
/// assert_eq!(path.cells()[2], Cell::new(1, 1));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn route(grid: &Grid, from: Cell, to: Cell) -> Result<Option<Path>> {
    let mut path = Path::default();
    let found = AStar::with_spare(|search| search.route(grid, from, to, &mut path))?;
    Ok(found.then_some(path))
}

/// The steps of [`route`]'s walk, without the walk.
pub fn distance(grid: &Grid, from: Cell, to: Cell) -> Result<Option<usize>> {
    AStar::with_spare(|search| search.distance(grid, from, to))
}
