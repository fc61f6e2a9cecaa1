//! Where paths end.

use std::fmt;

use super::Arrows;
use crate::Cell;

/// Where the path from a cell ends. `fate as u8` is its value in a raster of fates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Fate {
    /// The cell is nodata itself, and has no path.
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
    /// Whether the path leaves the map, which is what the judge counts.
    pub const fn escapes(self) -> bool {
        matches!(self, Self::Edge | Self::Nodata)
    }

    /// Whether the path never ends.
    pub const fn is_trapped(self) -> bool {
        matches!(self, Self::IntoLoop | Self::OnLoop)
    }
}

/// A path that comes back to where it began.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    /// Its first cell in row order.
    pub first: Cell,
    /// How many cells are on it.
    pub length: usize,
}

impl Loop {
    /// Its cells in the order of the path, given the arrows that it was found in.
    pub fn cells(self, arrows: &Arrows) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.first), |&cell| arrows.next(cell)).take(self.length)
    }
}

/// What a cell drains, itself included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Drained {
    /// The number of cells.
    pub cells: usize,
    /// Their area in km², if the size of the cells is known.
    pub km2: Option<f64>,
}

/// `12.3 km² (13700 cells)`, or only the cells.
impl fmt::Display for Drained {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = format!("{} cell{}", self.cells, if self.cells == 1 { "" } else { "s" });
        match self.km2 {
            Some(km2) => write!(f, "{km2:.*} km² ({cells})", (2.0 - km2.log10().floor()).min(12.0) as usize),
            None => f.write_str(&cells),
        }
    }
}

/// The cells of a grid, counted by where their paths end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    /// The cells that escape: `edge` + `nodata`.
    pub answer: usize,
    /// All cells that are not nodata.
    pub cells: usize,
    /// The cells whose path steps off the grid.
    pub edge: usize,
    /// The cells whose path steps into nodata.
    pub nodata: usize,
    /// The cells whose path stops on a pit or a river mouth.
    pub pit: usize,
    /// The cells on a loop, or draining into one.
    pub trapped: usize,
    /// The number of loops.
    pub loops: usize,
    /// The cells that are the last of a path.
    pub outlets: usize,
    /// The most steps from a cell to its outlet; 0 if there is no outlet.
    pub longest: usize,
}
