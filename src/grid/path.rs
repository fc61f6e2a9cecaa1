//! A path from cell to cell.

use std::f64::consts::SQRT_2;
use std::ops::Deref;

use crate::Cell;

/// The cells of a route, start and end included, and what it costs. It can be used as a slice.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Path {
    pub(crate) cells: Vec<Cell>,
    pub(crate) cost: f64,
}

impl Path {
    /// The cells in the order in which they are visited.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of steps, which is one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }

    /// The length in cells, with √2 for each diagonal step. Takes O(steps).
    pub fn length(&self) -> f64 {
        let diagonals = self.cells.windows(2).filter(|step| step[0].manhattan(step[1]) == 2).count();
        (self.steps() - diagonals) as f64 + diagonals as f64 * SQRT_2
    }

    /// The sum of the steps' costs. Without costs or elevations, that is the length.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

impl Deref for Path {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells
    }
}

/// A path on level ground where each cell costs 1. For other ground, see
/// [`Terrain::path`](crate::Terrain::path).
impl From<Vec<Cell>> for Path {
    fn from(cells: Vec<Cell>) -> Self {
        let path = Self { cells, cost: 0.0 };
        Self { cost: path.length(), ..path }
    }
}

impl From<Path> for Vec<Cell> {
    fn from(path: Path) -> Self {
        path.cells
    }
}
