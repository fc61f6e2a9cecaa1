//! One route at a time.

use std::borrow::Cow;

use super::router::{Router, require_open};
use crate::{Cell, Grid, Path, Result, Terrain};

/// A cheapest route from one open cell to another, or `None` if walls separate them. The `terrain`
/// is a `&Terrain`, or a `&Grid` for four moves that each cost 1.
///
/// After the first route on a terrain, it takes time only for the cells that it searches. To that
/// end each thread keeps its scratch memory between calls, for grids of up to 2²⁴ cells.
///
/// ```
/// use mazeway::{Cell, Grid, Moves, Terrain, route::route};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// let path = route(&grid, Cell::new(0, 0), Cell::new(2, 0))?.unwrap();
/// assert_eq!(path.steps(), 4);
/// assert_eq!(path.cells()[2], Cell::new(1, 1));
///
/// let terrain = Terrain::new("...\n...".parse()?).with_moves(Moves::Eight);
/// let path = route(&terrain, Cell::new(0, 0), Cell::new(2, 1))?.unwrap();
/// assert_eq!(path.cost(), 1.0 + 2f64.sqrt());
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If the start or the goal is off the grid or on a wall.
pub fn route<'a>(terrain: impl Into<Cow<'a, Terrain<'a>>>, start: Cell, goal: Cell) -> Result<Option<Path>> {
    cheapest(&terrain.into(), &[start], &[goal])
}

/// The cheapest [`route`] from any of `starts` to any of `goals`, in one search.
///
/// # Errors
///
/// If a start or a goal is off the grid or on a wall.
pub fn cheapest(terrain: &Terrain, starts: &[Cell], goals: &[Cell]) -> Result<Option<Path>> {
    let mut path = Path::default();
    let found =
        Router::with_spare(terrain.shape(), |router| router.route(terrain, starts, goals, &mut path))?;
    Ok(found.then_some(path))
}

/// The cost of [`route`]'s path, without the path.
///
/// # Errors
///
/// If the start or the goal is off the grid or on a wall.
pub fn cost(terrain: &Terrain, start: Cell, goal: Cell) -> Result<Option<f64>> {
    require_open(terrain, &[start], &[goal])?;
    Ok(Router::with_spare(terrain.shape(), |router| router.cost(terrain, start, goal)))
}

/// The [`cost`] with four moves that each cost 1, which is the number of steps.
///
/// # Errors
///
/// If the start or the goal is off the grid or on a wall.
pub fn distance(grid: &Grid, start: Cell, goal: Cell) -> Result<Option<usize>> {
    Ok(cost(&grid.into(), start, goal)?.map(|steps| steps as usize))
}
