//! From a digital elevation model (DEM) to D8 flow directions.

pub(super) mod check;
mod directions;
mod fill;
pub(super) mod reference;
mod window;

use super::Arrows;
use super::sizes::Sizes;
use crate::Heading::{self, *};
use crate::geo::CellSize;
use crate::grid::with_layer;
use crate::{Layer, Result, Shape};

/// Of headings that are equally good, the first of these is taken: straight steps before diagonal ones.
const TIE_ORDER: [Heading; 8] = [East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast];

/// Fills the depressions of a DEM. Each cell rises to the lowest height from which an eight-way path that
/// never climbs leads to the edge of the data: the border, or a cell beside nodata.
///
/// NaN and infinite heights are nodata. A vector is filled in place. Takes O(cells · log cells) time at
/// worst and close to linear time in practice, with five to ten bytes a cell beside the heights.
///
/// ```
/// use mazeway::{Layer, Shape, escape::fill, geo::CellSize};
///
/// let shape = Shape::new(3, 3)?;
/// let filled = fill(shape, vec![9.0_f32, 9.0, 9.0, 9.0, 1.0, 4.0, 9.0, 9.0, 9.0])?;
/// assert_eq!(filled.heights(), &Layer::from(vec![9.0_f32, 9.0, 9.0, 9.0, 4.0, 4.0, 9.0, 9.0, 9.0]));
/// assert_eq!(filled.directions(&[CellSize::square(30.0)])?.to_string(), "↘↓↓\n→→→\n↗↑↑\n");
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If there is not one height a cell.
pub fn fill<'a>(shape: Shape, elevation: impl Into<Layer<'a>>) -> Result<Filled> {
    Filled::new(shape, elevation.into().into_owned())
}

/// A DEM with no depression, as made by [`fill()`].
#[derive(Debug, Clone, PartialEq)]
pub struct Filled {
    shape: Shape,
    heights: Layer<'static>,
    raised: usize,
}

impl Filled {
    fn new(shape: Shape, mut heights: Layer<'static>) -> Result<Self> {
        shape.require_area(heights.count())?;
        let raised = with_layer!(&mut heights, heights => fill::fill(shape, heights.to_mut()));
        Ok(Self { shape, heights, raised })
    }

    /// How many cells were in depressions.
    pub fn raised(&self) -> usize {
        self.raised
    }

    /// The height of each cell, with NaN for nodata.
    pub fn heights(&self) -> &Layer<'static> {
        &self.heights
    }

    /// As [`Self::heights`], to keep.
    pub fn into_heights(self) -> Layer<'static> {
        self.heights
    }

    /// The D8 flow directions: each cell points down its steepest slope, by distance on the ground.
    ///
    /// Flats drain toward their outlets and away from higher ground. A cell at the edge of the data with
    /// no lower neighbour points out. So there is no loop and no pit. Takes linear time and about two
    /// bytes a cell.
    ///
    /// # Errors
    ///
    /// If `sizes` is not one size above 0 for each row, or one for all rows.
    pub fn directions(&self, sizes: &[CellSize]) -> Result<Arrows> {
        let sizes = Sizes::new(sizes, self.shape)?;
        let codes = with_layer!(&self.heights, heights => directions::directions(self.shape, heights, sizes));
        Ok(Arrows::from_codes(self.shape, codes, None))
    }
}
