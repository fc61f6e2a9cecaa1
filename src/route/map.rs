//! One grid, many questions.

use std::fmt;

use super::Distances;
use super::astar::AStar;
use super::distances::Wave;
use crate::Path;
use crate::{Cell, Direction, Grid, Repair, Result, Terrain};

/// A grid with the memory that its searches need. Once that has grown to fit, a search allocates
/// nothing, which is why results are lent. The walls may change between questions.
///
/// ```
/// use mazeway::{Cell, route::Map};
///
/// let mut map = Map::new("...\n...".parse()?);
/// let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(map.distance(from, to)?, Some(2));
/// map.set_wall(Cell::new(1, 0), true)?;
/// assert_eq!(map.route(from, to)?.unwrap().steps(), 4);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Map {
    terrain: Terrain<'static>,
    search: AStar,
    path: Path,
    wave: Wave,
    field: Distances,
}

impl Map {
    /// Takes over a grid. Memory for searches is added when they first need it.
    pub fn new(grid: Grid) -> Self {
        Self::on(grid.into())
    }

    /// As [`Self::new`], for any terrain.
    pub fn on(terrain: Terrain<'static>) -> Self {
        let field = Distances::unmeasured(terrain.shape());
        Self { terrain, search: AStar::default(), path: Path::default(), wave: Wave::default(), field }
    }

    /// The walls as they are now.
    pub fn grid(&self) -> &Grid {
        self.terrain.grid()
    }

    /// The terrain as it is now.
    pub fn terrain(&self) -> &Terrain<'static> {
        &self.terrain
    }

    /// Builds or removes a wall, in constant time.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.terrain.set_wall(cell, wall)
    }

    /// As [`distance`](super::distance).
    pub fn distance(&mut self, from: Cell, to: Cell) -> Result<Option<usize>> {
        self.search.distance(self.terrain.grid(), from, to)
    }

    /// As [`route`](super::route).
    pub fn route(&mut self, from: Cell, to: Cell) -> Result<Option<&Path>> {
        if !self.terrain.counts_steps() {
            return Ok(super::route(&self.terrain, from, to)?.map(|path| {
                self.path = path;
                &self.path
            }));
        }
        Ok(self.search.route(self.terrain.grid(), from, to, &mut self.path)?.then_some(&self.path))
    }

    /// As [`distances`](super::distances()).
    pub fn distances(&mut self, sources: &[Cell]) -> Result<&Distances> {
        self.wave.measure(self.terrain.grid(), sources, &mut self.field)?;
        Ok(&self.field)
    }

    /// As [`repair`](crate::repair()), which takes the memory that it needs each time.
    pub fn repair(&self, start: Cell, exit: Cell, commands: &[Direction]) -> Result<Option<Repair>> {
        crate::repair(self.terrain.grid(), start, exit, commands)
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
        f.debug_tuple("Map").field(self.terrain.grid()).finish()
    }
}
