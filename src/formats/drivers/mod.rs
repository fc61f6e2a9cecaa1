//! The raster formats. Each is a [`Driver`] that turns bytes into a [`Band`] and back.
//! To add one, write its module and list it in [`DRIVERS`].

mod ascii;
mod driver;
mod geotiff;
pub(super) mod metadata;
mod pcraster;
pub(super) mod values;

pub(super) use driver::{Band, CrsPlace, Driver, Request};
pub(super) use geotiff::apply_mask_file;

pub(super) static DRIVERS: [Driver; 3] = [geotiff::DRIVER, ascii::DRIVER, pcraster::DRIVER];
