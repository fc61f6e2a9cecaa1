//! A walk from cell to cell.

use crate::Cell;

/// A walk, as the cells that it stands on, start and end included.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Path {
    pub(super) cells: Vec<Cell>,
}

impl Path {
    /// The cells in the order they are walked.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of steps, which is one fewer than the cells.
    pub fn steps(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }
}

impl From<Vec<Cell>> for Path {
    fn from(cells: Vec<Cell>) -> Self {
        Self { cells }
    }
}

impl From<Path> for Vec<Cell> {
    fn from(path: Path) -> Self {
        path.cells
    }
}
