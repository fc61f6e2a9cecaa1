//! Rasters: a number a cell, and where the cells are in the world. GeoTIFF, ASCII grids and PCRaster.
//!
//! ```
//! use mazeway::formats::raster::{self, RasterTarget, Values};
//!
//! let fire = raster::read_raster("examples/fire.asc", &Default::default())?;
//! assert_eq!(fire.nodata, Some(-9999.0));
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("ones.tif");
//! let ones = vec![1_u8; fire.shape().area()];
//! RasterTarget::new(&path, &fire.frame, &fire.files)?.save(Values::U8(&ones), None)?;
//! assert_eq!(raster::read_raster(&path, &Default::default())?.values(), Values::U8(&ones));
//! # Ok::<(), mazeway::formats::Error>(())
//! ```

mod nodata;
mod read;
mod target;

use std::fmt;
use std::path::{Path, PathBuf};

pub use target::RasterTarget;

pub use super::drivers::values::Values;
pub(crate) use super::drivers::values::with_values;
use super::drivers::values::{Sample, Samples};
use super::{Result, Source};
pub use crate::geo::{Frame, Transform};
use crate::{Cell, Grid, Layer, Shape};

/// How to read a raster.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// The value that means "no data", in place of the file's own.
    pub nodata: Option<f64>,
    /// Which band, from 1. A file of several needs it.
    pub band: Option<usize>,
}

/// One band of a raster file.
pub struct Raster {
    /// Its shape and place.
    pub frame: Frame,
    /// The value that means "no data", exactly as the cells hold it. It may be NaN.
    pub nodata: Option<f64>,
    /// The files that it was read from: its own, then its sidecars.
    pub files: Vec<PathBuf>,
    samples: Samples,
    hidden: Option<Vec<bool>>,
}

/// Reads a raster in any format, which is told from the file's contents; `-` is standard input.
///
/// # Errors
///
/// As for [`Raster::read`].
pub fn read_raster(path: impl AsRef<Path>, options: &Options) -> Result<Raster> {
    Raster::read(Source::open(path)?, options)
}

impl Raster {
    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.frame.shape
    }

    /// The cells in row order: in the file's own type, or for text the narrowest that holds them.
    /// Those that the file stores with a scale or an offset are `f64`, with both applied.
    pub fn values(&self) -> Values<'_> {
        self.samples.values()
    }

    /// Whether a mask or an alpha band hides each cell, in row order, unless none is hidden.
    /// [`Self::values`] means nothing for a hidden cell.
    pub fn hidden(&self) -> Option<&[bool]> {
        self.hidden.as_deref()
    }

    /// A copy of the values as floats, with NaN for nodata and for hidden cells.
    pub fn to_layer(&self) -> Layer<'static> {
        let mut layer = with_values!(self.values(), values => Layer::convert(values, self.nodata));
        match &mut layer {
            Layer::F32(values) => hide(values.to_mut(), self.hidden(), f32::NAN),
            Layer::F64(values) => hide(values.to_mut(), self.hidden(), f64::NAN),
        }
        layer
    }

    /// As [`Self::to_layer`], but values that need `f64` are not copied.
    pub fn into_layer(mut self) -> Layer<'static> {
        let nodata = self.nodata;
        let is_nodata = |value: f64| Some(value) == nodata || value.is_nan();
        let needs_f64 = |&value: &f64| f64::from(value as f32) != value && !is_nodata(value);
        if !matches!(self.values(), Values::F64(values) if values.iter().any(needs_f64)) {
            return self.to_layer();
        }
        self.samples.replace(is_nodata, f64::NAN);
        let mut values = self.samples.into_f64();
        hide(&mut values, self.hidden.as_deref(), f64::NAN);
        values.into()
    }

    /// Turns each hidden cell into nodata, so that [`Self::values`] and [`Self::nodata`] say it all.
    /// A raster with no nodata value gets one that no cell has.
    pub fn hidden_to_nodata(&mut self) {
        if let Some(hidden) = self.hidden.take() {
            let nodata = *self.nodata.get_or_insert_with(|| self.samples.values().unused());
            self.samples.fill((0..hidden.len()).filter(|&index| hidden[index]), nodata);
        }
    }

    /// Gives `value` to each of the `cells`, and widens the type of all if it must.
    ///
    /// # Panics
    ///
    /// If a cell is off the raster.
    pub fn set(&mut self, cells: impl IntoIterator<Item = Cell>, value: f64) {
        let shape = self.shape();
        let cells =
            cells.into_iter().inspect(|&cell| assert!(shape.contains(cell), "{cell} is off the raster"));
        self.samples.fill(cells.map(|cell| shape.index(cell)), value);
    }

    /// The raster as a map: a cell that is not 0, is nodata or is hidden is a wall.
    pub fn walls(&self) -> Grid {
        let (zero_is_data, width) = (self.nodata != Some(0.0), self.shape().width());
        with_values!(self.values(), values => Grid::from_rows(self.shape(), |y, row| {
            for (open, value) in row.iter_mut().zip(&values[y * width..]) {
                *open = zero_is_data & value.is_zero();
            }
            for (open, is_hidden) in row.iter_mut().zip(self.hidden().map_or(&[][..], |all| &all[y * width..])) {
                *open &= !is_hidden;
            }
        }))
    }
}

fn hide<T: Copy>(values: &mut [T], hidden: Option<&[bool]>, mark: T) {
    for (value, &is_hidden) in values.iter_mut().zip(hidden.unwrap_or_default()) {
        *value = if is_hidden { mark } else { *value };
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Raster of {} ({:?})", self.shape(), self.values().kind())
    }
}
