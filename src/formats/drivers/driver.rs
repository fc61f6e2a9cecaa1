//! What each raster format provides, and what it is given.

use std::fs::File;
use std::io::BufWriter;

use super::metadata::Metadata;
use super::values::{Samples, Values};
use crate::formats::bytes::Bytes;
use crate::formats::error::invalid;
use crate::formats::{Error, Result};
use crate::geo::{Frame, Transform};

/// How to recognise, read and write one format.
#[derive(Debug)]
pub(crate) struct Driver {
    /// What a message calls such a file.
    pub name: &'static str,
    /// What a binary file may start with.
    pub signatures: &'static [&'static [u8]],
    /// What the header of a text file may start with.
    pub keys: &'static [&'static str],
    /// What an output's name may end in.
    pub extensions: &'static [&'static str],
    pub crs_place: CrsPlace,
    pub read: fn(Bytes, &Request) -> Result<Band>,
    /// Refuses a frame that the format cannot describe.
    pub check: fn(&Frame) -> Result<()>,
    pub write: fn(&mut Output, &Frame, Values, Option<f64>) -> Result<()>,
}

pub(super) type Output<'a> = BufWriter<&'a File>;

/// Where GDAL looks for a format's coordinate system.
#[derive(Debug, Clone, Copy)]
pub(crate) enum CrsPlace {
    Inside,
    Prj,
    AuxXml,
}

/// What to read.
pub(crate) struct Request<'a> {
    /// From 1.
    pub band: Option<usize>,
    /// A value to use in place of the file's own.
    pub nodata: Option<f64>,
    /// What the file's `.aux.xml` says.
    pub auxiliary: &'a Metadata,
}

impl Request<'_> {
    /// The band to read of `count`, from 0. With none chosen, there must be one that holds data.
    pub(super) fn band_of(&self, count: usize, is_alpha: impl Fn(usize) -> bool) -> Result<usize> {
        let mut data = (0..count).filter(|&band| count == 1 || !is_alpha(band));
        match (self.band, data.next(), data.next()) {
            (None, Some(only), None) => Ok(only),
            (None, ..) => Err(Error::NeedsBand(count)),
            (Some(band), ..) if (1..=count).contains(&band) => Ok(band - 1),
            (Some(band), ..) => Err(Error::NoSuchBand { band, count }),
        }
    }
}

/// One band as its file stores it.
pub(crate) struct Band {
    pub frame: Frame,
    pub samples: Samples,
    /// As it is written, which the cells may match only nearly.
    pub nodata: Option<f64>,
    /// The scale and the offset that turn a sample into its meaning.
    pub scale: Option<[f64; 2]>,
    pub hidden: Option<Vec<bool>>,
    /// Which band of the file it is, from 0.
    pub index: usize,
}

impl Band {
    /// The band of a file that has only one, and no mask.
    pub(super) fn only(
        frame: Frame,
        samples: Samples,
        nodata: Option<f64>,
        request: &Request,
    ) -> Result<Self> {
        let (index, scale) = (request.band_of(1, |_| false)?, request.auxiliary.band(0).scale());
        Ok(Self { frame, samples, nodata, scale, hidden: None, index })
    }
}

/// The top left corner and the side of a cell, for a format that can describe nothing else.
pub(super) fn square_cells(frame: &Frame) -> Result<([f64; 2], f64)> {
    let unplaced = Transform::north_up([0.0, frame.shape().height() as f64], [1.0; 2]);
    let transform = frame.transform().unwrap_or(unplaced);
    match transform.cell_size() {
        _ if !transform.is_north_up() => {
            invalid!("this format has north up, and the input does not; write a .tif")
        }
        [width, height] if (width - height).abs() > 1e-9 * width => {
            invalid!("this format has square cells, and the input's are {width} by {height}; write a .tif")
        }
        [side, _] => Ok((transform.origin, side)),
    }
}
