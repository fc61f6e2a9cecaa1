//! Rasters: a number a cell, and where the cells are in the world. GeoTIFF and ESRI ASCII.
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

mod ascii;
mod flow;
mod frame;
mod geotiff;
mod target;
mod values;

use std::fmt;
use std::path::{Path, PathBuf};

pub use target::RasterTarget;
pub(crate) use target::about;
pub use values::Values;
pub(crate) use values::with_values;
use values::{Kind, Sample, Samples};

use super::Result;
use super::maps::{Format, Source};
pub use crate::geo::{Frame, Transform};
use crate::{Grid, Shape};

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
    /// The value that means "no data", rounded as the cells are. It may be NaN.
    pub nodata: Option<f64>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    samples: Samples,
}

/// Reads a GeoTIFF or an ESRI ASCII grid, whatever its name; `-` is standard input.
pub fn read_raster(path: impl AsRef<Path>, options: &Options) -> Result<Raster> {
    Raster::read(Source::open(path)?, options)
}

impl Raster {
    /// As [`read_raster`], for a file that is already open.
    pub fn read(source: Source, options: &Options) -> Result<Self> {
        match source.format() {
            Format::GeoTiff => geotiff::read(source, options),
            Format::EsriAscii | Format::Text => ascii::read(source, options),
            other => Err(other.in_place_of("a GeoTIFF or an ESRI ASCII grid")),
        }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.frame.shape
    }

    /// The cells in row order: in the file's own type, or for text the narrowest that holds them.
    pub fn values(&self) -> Values<'_> {
        self.samples.values()
    }

    /// The raster as a map: a cell that is not 0, or is nodata, is a wall.
    pub fn walls(&self) -> Grid {
        let zero_is_data = self.nodata != Some(0.0);
        with_values!(self.values(), values => Grid::from_rows(self.shape(), |y, row| {
            for (open, value) in row.iter_mut().zip(&values[y * self.shape().width()..]) {
                *open = zero_is_data & value.is_zero();
            }
        }))
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Raster of {} ({:?})", self.shape(), self.values().kind())
    }
}

impl Options {
    /// The band to read of `count`, from 0.
    fn band_of(&self, count: usize) -> Result<usize> {
        match self.band {
            None if count == 1 => Ok(0),
            None => invalid!("the file has {count} bands; choose one with --band"),
            Some(band) if (1..=count).contains(&band) => Ok(band - 1),
            Some(band) => invalid!("there is no band {band}: --band counts from 1, and the file has {count}"),
        }
    }
}

/// An `Err` for a fault that has no line and column.
macro_rules! invalid {
    ($($message:tt)*) => { Err($crate::formats::Error::Invalid(format!($($message)*))) };
}
pub(crate) use invalid;
