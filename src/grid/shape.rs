//! The size of a grid, and the two ways to number its cells.

use std::fmt;

use crate::{Cell, Direction, Error, Result};

/// The width and height of a grid, known to be within the limit.
///
/// Wherever this crate takes or gives one value a cell, they are in row order: see [`Self::index`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    height: usize,
}

impl Shape {
    /// Refuses an empty grid, and one of 2³¹ cells or more counting a border of one cell.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if width == 0 || height == 0 {
            Err(Error::Empty)
        } else if width.saturating_add(2).saturating_mul(height.saturating_add(2)) >= 1 << 31 {
            Err(Error::TooLarge { width, height })
        } else {
            Ok(Self { width, height })
        }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width * self.height
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The place of `cell` in row order.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.y * self.width + cell.x
    }

    /// The cell at `index` in row order.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index % self.width, index / self.width)
    }

    /// Every cell, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The cell at `(dx, dy)` from `cell`, unless that is off the grid.
    #[inline]
    pub fn offset(self, cell: Cell, (dx, dy): (isize, isize)) -> Option<Cell> {
        let next = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
        self.contains(next).then_some(next)
    }

    /// The cells beside `cell`, clockwise from the one above.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |way| self.offset(cell, way.delta()))
    }

    /// Refuses a `cell` that is off the grid, calling it by its `role`.
    pub fn require(self, role: &'static str, cell: Cell) -> Result<()> {
        if self.contains(cell) { Ok(()) } else { Err(Error::OffGrid { role, cell, shape: self }) }
    }

    /// Refuses a slice that does not hold one value a cell.
    pub fn require_area(self, found: usize) -> Result<()> {
        if found == self.area() { Ok(()) } else { Err(Error::WrongLength { shape: self, found }) }
    }
}

/// A cell's number in row order on the grid with a border of one cell all round. Searches use it
/// because every neighbour of a cell has one, which spares them the test for the edge.
pub(crate) type Slot = u32;

impl Shape {
    /// The slots in a row.
    pub(crate) const fn stride(self) -> usize {
        self.width + 2
    }

    /// The number of slots.
    pub(crate) const fn slots(self) -> usize {
        self.stride() * (self.height + 2)
    }

    #[inline]
    pub(crate) const fn slot(self, cell: Cell) -> Slot {
        ((cell.y + 1) * self.stride() + cell.x + 1) as Slot
    }

    /// The cell in a `slot` that is not on the border.
    #[inline]
    pub(crate) const fn cell_in(self, slot: Slot) -> Cell {
        let stride = self.stride() as Slot;
        Cell::new((slot % stride - 1) as usize, (slot / stride - 1) as usize)
    }

    /// What a step in each [`Direction`] adds to a slot, with wrapping.
    #[inline]
    pub(crate) const fn steps(self) -> [Slot; 4] {
        let stride = self.stride() as Slot;
        [stride.wrapping_neg(), 1, stride, Slot::MAX]
    }

    /// The rows of a value for each slot, without the border.
    pub(crate) fn rows_in<T>(self, slots: &[T]) -> impl ExactSizeIterator<Item = &[T]> {
        let rows = slots.chunks_exact(self.stride()).skip(1).take(self.height);
        rows.map(move |row| &row[1..=self.width])
    }

    /// As [`Self::rows_in`], to write to.
    pub(crate) fn rows_in_mut<T>(self, slots: &mut [T]) -> impl ExactSizeIterator<Item = &mut [T]> {
        let rows = slots.chunks_exact_mut(self.stride()).skip(1).take(self.height);
        rows.map(move |row| &mut row[1..=self.width])
    }
}

/// `3 rows and 1 column`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Self { width, height } = *self;
        write!(f, "{height} row{} and {width} column{}", plural(height), plural(width))
    }
}
