//! Where walks end.

use super::Arrows;
use crate::Cell;

/// Where the walk from a cell ends. `fate as u8` is its value in a raster of fates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Fate {
    /// The cell is nodata itself, and has no walk.
    Absent = 0,
    /// It steps off the grid.
    Edge = 1,
    /// It steps into nodata.
    Nodata = 2,
    /// It stops on a pit or a river mouth.
    Pit = 3,
    /// It drains into a loop.
    IntoLoop = 4,
    /// The cell is on a loop.
    OnLoop = 5,
}

impl Fate {
    /// Whether the walk leaves the map, which is what the judge counts.
    pub const fn escapes(self) -> bool {
        matches!(self, Self::Edge | Self::Nodata)
    }

    /// Whether the walk never ends.
    pub const fn is_trapped(self) -> bool {
        matches!(self, Self::IntoLoop | Self::OnLoop)
    }
}

/// A walk that comes back to where it began.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    /// Its first cell in row order.
    pub first: Cell,
    /// How many cells are on it.
    pub length: usize,
}

impl Loop {
    /// Its cells as they are walked, given the arrows that it was found in.
    pub fn cells(self, arrows: &Arrows) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.first), |&cell| arrows.next(cell)).take(self.length)
    }
}

/// The cells of a grid, counted by where their walks end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    /// The cells that escape: `edge` + `nodata`.
    pub answer: usize,
    /// All cells that are not nodata.
    pub cells: usize,
    /// The cells whose walk steps off the grid.
    pub edge: usize,
    /// The cells whose walk steps into nodata.
    pub nodata: usize,
    /// The cells whose walk stops on a pit or a river mouth.
    pub pit: usize,
    /// The cells on a loop, or draining into one.
    pub trapped: usize,
    /// The number of loops.
    pub loops: usize,
    /// The cells that are the last of a walk.
    pub outlets: usize,
    /// The most steps from a cell to its outlet; 0 if there is no outlet.
    pub longest: usize,
}
