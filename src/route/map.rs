//! One terrain, many questions.

use std::fmt;

use super::Distances;
use super::four::distances::BreadthFirst;
use super::router::{Router, require_open};
use crate::{Cell, Direction, Grid, Path, Repair, Result, Terrain};

/// A terrain with the memory that its searches need. Once that has grown to fit, a search on uniform
/// ground allocates nothing, which is why results are lent. The walls may change between questions.
///
/// Its methods fail and cost as the functions of the same names do.
///
/// ```
/// use mazeway::{Cell, route::Map};
///
/// let mut map = Map::new("...\n...".parse()?);
/// let (start, goal) = (Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(map.distance(start, goal)?, Some(2));
/// map.set_wall(Cell::new(1, 0), true)?;
/// assert_eq!(map.route(start, goal)?.unwrap().steps(), 4);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Map {
    terrain: Terrain<'static>,
    router: Router,
    path: Path,
    breadth_first: BreadthFirst,
    field: Distances,
}

impl Map {
    /// Takes over a grid, with four moves that each cost 1.
    pub fn new(grid: Grid) -> Self {
        Self::on(grid.into())
    }

    /// Takes over any terrain. Memory for searches is added when they first need it.
    pub fn on(terrain: Terrain<'static>) -> Self {
        let (router, path, breadth_first) = Default::default();
        Self { field: Distances::unmeasured(terrain.shape()), terrain, router, path, breadth_first }
    }

    /// The walls as they are now.
    pub fn grid(&self) -> &Grid {
        self.terrain.grid()
    }

    /// The terrain as it is now.
    pub fn terrain(&self) -> &Terrain<'static> {
        &self.terrain
    }

    /// As [`Terrain::set_wall`].
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.terrain.set_wall(cell, wall)
    }

    /// As [`route`](super::route).
    pub fn route(&mut self, start: Cell, goal: Cell) -> Result<Option<&Path>> {
        Ok(self.router.route(&self.terrain, &[start], &[goal], &mut self.path)?.then_some(&self.path))
    }

    /// As [`cost`](super::cost).
    pub fn cost(&mut self, start: Cell, goal: Cell) -> Result<Option<f64>> {
        require_open(&self.terrain, &[start], &[goal])?;
        Ok(self.router.cost(&self.terrain, start, goal))
    }

    /// As [`distance`](super::distance) on its [`grid`](Self::grid): it counts four-way steps on any terrain.
    pub fn distance(&mut self, start: Cell, goal: Cell) -> Result<Option<usize>> {
        require_open(&self.terrain, &[start], &[goal])?;
        Ok(self.router.astar.distance(self.terrain.grid(), start, goal))
    }

    /// As [`distances`](super::distances()) on its [`grid`](Self::grid): it counts four-way steps on any terrain.
    pub fn distances(&mut self, sources: &[Cell]) -> Result<&Distances> {
        require_open(&self.terrain, sources, &[])?;
        self.breadth_first.measure(self.terrain.grid(), sources, &mut self.field);
        Ok(&self.field)
    }

    /// As [`repair`](crate::repair()), which takes the memory that it needs each time.
    pub fn repair(&self, start: Cell, goal: Cell, commands: &[Direction]) -> Result<Option<Repair>> {
        crate::repair(self.terrain.grid(), start, goal, commands)
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self::new(grid)
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        Self::on(self.terrain.clone())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Map").field(self.grid()).finish()
    }
}
