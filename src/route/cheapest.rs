//! Cheapest routes and cost distances on any terrain.

use std::borrow::Cow;

use super::astar::AStar;
use crate::grid::Travel;
use crate::search::{Everywhere, Rule, Search};
use crate::{Cell, Field, Heading, Path, Result, Terrain, memory, parallel};

/// A cheapest route from one open cell to another, or `None` if walls separate them. The `terrain`
/// is a `&Terrain`, or a `&Grid` for four moves that each cost 1.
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
///
/// # Errors
///
/// If the start or the goal is off the grid or on a wall.
pub fn route<'a>(terrain: impl Into<Cow<'a, Terrain<'a>>>, start: Cell, goal: Cell) -> Result<Option<Path>> {
    cheapest(&terrain.into(), &[start], &[goal])
}

/// The cheapest route from any of `starts` to any of `goals`.
pub fn cheapest(terrain: &Terrain, starts: &[Cell], goals: &[Cell]) -> Result<Option<Path>> {
    if let (true, &[start], &[goal]) = (terrain.counts_steps(), starts, goals) {
        let mut path = Path::default();
        let found = AStar::with_spare(|search| search.route(terrain.grid(), start, goal, &mut path))?;
        return Ok(found.then_some(path));
    }
    struct Goals(Vec<usize>);
    impl Rule for Goals {
        fn is_goal(&self, cell: usize) -> bool {
            self.0.contains(&cell)
        }
    }
    let (starts, goals) = (indices(terrain, "start", starts)?, indices(terrain, "goal", goals)?);
    let mut search = Search::new(terrain.shape());
    let end =
        search.run(terrain, Travel::FromSources, starts.into_iter().map(|cell| (cell, 0.0)), &Goals(goals));
    Ok(end.and_then(|end| terrain.path(search.trace(end).into_iter().rev().collect())))
}

/// The cost of [`route`]'s path, without the path.
pub fn cost(terrain: &Terrain, start: Cell, goal: Cell) -> Result<Option<f64>> {
    if terrain.counts_steps() {
        return Ok(super::distance(terrain.grid(), start, goal)?.map(|steps| steps as f64));
    }
    Ok(route(terrain, start, goal)?.map(|path| path.cost()))
}

/// The [`cost`] for each `(start, goal)`, on all threads.
pub fn costs(terrain: &Terrain, queries: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
    if terrain.counts_steps() {
        let lengths = super::lengths(terrain.grid(), queries)?;
        return Ok(lengths.into_iter().map(|steps| steps.map(|steps| steps as f64)).collect());
    }
    parallel::map(queries.to_vec(), |(start, goal)| cost(terrain, start, goal)).into_iter().collect()
}

/// The cost between each cell and the nearest source, and the way there.
pub struct CostDistances(Search);

impl CostDistances {
    /// The cost for each cell in row order, infinite on walls and out of reach.
    pub fn values(&self) -> &[f64] {
        self.0.labels()
    }

    /// The costs, with infinity as nodata.
    pub fn into_field(self) -> Field<f64> {
        self.0.into_labels()
    }

    /// A flow field: for each cell in row order, the step toward its source along a cheapest route.
    /// Sources, walls and cells out of reach have none.
    pub fn directions(&self) -> Vec<Option<Heading>> {
        memory::collect((0..self.values().len()).map(|cell| self.0.back(cell)))
    }
}

/// The cost of the cheapest route to each cell from any of `starts`.
pub fn cost_distances(terrain: &Terrain, starts: &[Cell]) -> Result<CostDistances> {
    Ok(measure(terrain, Travel::FromSources, indices(terrain, "start", starts)?))
}

/// The cost of the cheapest route from each cell to any of `goals`.
pub fn cost_distances_to(terrain: &Terrain, goals: &[Cell]) -> Result<CostDistances> {
    Ok(measure(terrain, Travel::TowardSources, indices(terrain, "goal", goals)?))
}

fn measure(terrain: &Terrain, travel: Travel, sources: Vec<usize>) -> CostDistances {
    let mut search = Search::new(terrain.shape());
    search.run(terrain, travel, sources.into_iter().map(|cell| (cell, 0.0)), &Everywhere);
    CostDistances(search)
}

fn indices(terrain: &Terrain, role: &'static str, cells: &[Cell]) -> Result<Vec<usize>> {
    let index = |&cell| terrain.grid().require_open(role, cell).map(|_| terrain.shape().index(cell));
    cells.iter().map(index).collect()
}
