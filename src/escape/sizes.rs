//! The size of the cells on the ground, which in degrees differs from row to row.

use super::ArrowError;
use crate::geo::CellSize;
use crate::{Heading, Result, Shape};

/// One size for each row, or one for all rows.
#[derive(Clone, Copy)]
pub(super) struct Sizes<'a>(pub &'a [CellSize]);

impl<'a> Sizes<'a> {
    pub(super) fn new(sizes: &'a [CellSize], shape: Shape) -> Result<Self> {
        if sizes.len() != 1 && sizes.len() != shape.height() {
            return Err(ArrowError::WrongSizes { shape, found: sizes.len() }.into());
        }
        let mut numbers = sizes.iter().flat_map(|size| [size.width, size.height, size.area]);
        match numbers.find(|&number| !(number > 0.0 && number.is_finite())) {
            Some(bad) => Err(crate::Error::BadCellSize(bad)),
            None => Ok(Self(sizes)),
        }
    }

    pub(super) fn of_row(self, row: usize) -> CellSize {
        self.0[row.min(self.0.len() - 1)]
    }

    /// The length of the step from a cell in `row`, by heading.
    pub(super) fn steps(self, row: usize) -> [f64; 8] {
        use Heading::{East, North, NorthEast};
        let [down, diagonal, across] = [North, NorthEast, East].map(|heading| self.of_row(row).step(heading));
        [down, diagonal, across, diagonal, down, diagonal, across, diagonal]
    }
}
