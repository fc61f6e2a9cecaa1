//! A grid of walls and open cells.

use std::fmt;
use std::str::FromStr;

use super::{Slot, parse_cells};
use crate::{Cell, Direction, Error, Result, Shape, memory};

/// A rectangle of cells, each open or a wall. It takes one byte a cell.
///
/// ```
/// use mazeway::{Cell, Grid};
///
/// let grid: Grid = "..#\n...".parse()?;
/// assert_eq!(grid, Grid::from_fn(3, 2, |cell| cell == Cell::new(2, 0))?);
/// assert_eq!(grid, Grid::from_walls(3, 2, &[false, false, true, false, false, false])?);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    /// For each slot; the border is a wall.
    open: Vec<bool>,
}

impl Grid {
    /// A grid with a wall wherever `is_wall` says so. It is asked in row order.
    pub fn from_fn(width: usize, height: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Result<Self> {
        Ok(Self::from_rows(Shape::new(width, height)?, |y, row| {
            for (x, open) in row.iter_mut().enumerate() {
                *open = !is_wall(Cell::new(x, y));
            }
        }))
    }

    /// A grid from one value a cell in row order, true for a wall.
    pub fn from_walls(width: usize, height: usize, walls: &[bool]) -> Result<Self> {
        let shape = Shape::new(width, height)?;
        shape.require_area(walls.len())?;
        Ok(Self::from_rows(shape, |y, row| {
            row.iter_mut().zip(&walls[y * width..]).for_each(|(open, wall)| *open = !wall);
        }))
    }

    /// A grid with no walls.
    pub fn open(shape: Shape) -> Self {
        Self::from_rows(shape, |_, row| row.fill(true))
    }

    /// A grid whose every row starts as walls, and is opened by `open(y, row)`.
    pub(crate) fn from_rows(shape: Shape, mut open: impl FnMut(usize, &mut [bool])) -> Self {
        let mut slots = memory::zeroed(shape.slots());
        shape.rows_in_mut(&mut slots).enumerate().for_each(|(y, row)| open(y, row));
        Self::from_slots(shape, slots)
    }

    /// A grid from whether each slot is open; the border must not be.
    pub(crate) fn from_slots(shape: Shape, open: Vec<bool>) -> Self {
        debug_assert_eq!(open.len(), shape.slots());
        Self { shape, open }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.open[self.shape.slot(cell) as usize]
    }

    /// Builds or removes a wall.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.shape.require("cell", cell)?;
        self.open[self.shape.slot(cell) as usize] = !wall;
        Ok(())
    }

    /// Where a step from `cell` leads, unless a wall or the edge is in the way.
    #[inline]
    pub fn step(&self, cell: Cell, way: Direction) -> Option<Cell> {
        self.shape.offset(cell, way.delta()).filter(|&next| self.is_open(next))
    }

    /// The open cells beside `cell`, clockwise from the one above.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape.neighbours(cell).filter(|&next| self.is_open(next))
    }

    /// Each row from the top, true where a cell is open.
    pub fn open_rows(&self) -> impl ExactSizeIterator<Item = &[bool]> {
        self.shape.rows_in(&self.open)
    }

    /// As [`Self::open_rows`], to write to.
    pub(crate) fn open_rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [bool]> {
        self.shape.rows_in_mut(&mut self.open)
    }

    /// Whether each slot is open.
    pub(crate) fn open_slots(&self) -> &[bool] {
        &self.open
    }

    /// The slot of an open `cell`, or an error that calls it by its `role`.
    pub(crate) fn require_open(&self, role: &'static str, cell: Cell) -> Result<Slot> {
        self.shape.require(role, cell)?;
        if self.is_open(cell) { Ok(self.shape.slot(cell)) } else { Err(Error::OnWall { role, cell }) }
    }
}

/// Eight cells to a byte, with the first in its lowest bit.
#[inline]
pub(crate) fn packed(open: &[bool]) -> impl DoubleEndedIterator<Item = u8> {
    let (whole, rest) = bytemuck::cast_slice::<bool, u8>(open).as_chunks();
    // The product gathers the lowest bit of each byte in its top byte.
    let gather = |&bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let last = (!rest.is_empty()).then(|| rest.iter().rfold(0, |byte, bit| byte << 1 | bit));
    whole.iter().map(gather).chain(last)
}

/// Reads rows of `.` (open) and `#` (a wall). Blank lines and white space are ignored, and the
/// judges' markers `R`, `E`, `S` and `G` are open cells.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (shape, walls) = parse_cells(text, "`.` or `#`", |symbol| match symbol.to_ascii_uppercase() {
            '.' | 'R' | 'E' | 'S' | 'G' => Some(false),
            '#' => Some(true),
            _ => None,
        })?;
        Self::from_walls(shape.width(), shape.height(), &walls)
    }
}

/// Rows of `.` and `#`, each with its newline.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.open_rows().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|&open| if open { '.' } else { '#' }).collect::<String>())
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid of {}\n{self}", self.shape)
    }
}
