//! GeoTIFF. Libraries parse the tags, decompress and undo the predictors. This module shares the
//! blocks among threads, puts their cells straight into place, and trusts no size that a tag claims.

mod codec;
mod file;
mod layout;
mod mask;
mod place;
mod row;
mod write;

use file::Tiff;
use layout::Layout;
pub(crate) use mask::apply_mask_file;

use super::driver::{Band, CrsPlace, Driver, Request};
use super::metadata::Metadata;
use crate::formats::bytes::Bytes;
use crate::formats::header::number;
use crate::formats::{Error, Result};
use crate::geo::Frame;

pub(super) const DRIVER: Driver = Driver {
    name: "a GeoTIFF",
    signatures: &[b"II*\0", b"II+\0", b"MM\0*", b"MM\0+"],
    keys: &[],
    extensions: &["tif", "tiff"],
    crs_place: CrsPlace::Inside,
    read,
    check: |_| Ok(()),
    write: write::write,
};

/// As in GDAL, what an `.aux.xml` says comes before the file's own tags.
fn read(bytes: Bytes, request: &Request) -> Result<Band> {
    let tiff = Tiff::new(bytes)?;
    let (image, auxiliary) = (tiff.tags.ifd(0)?, request.auxiliary);
    let text =
        |code| image.tag(code).map_or("", |tag| tag.value.as_str().unwrap_or("?")).trim_matches(['\0', ' ']);
    // Most of what this tag holds is remarks, whose faults should not matter.
    let xml =
        Some(text(file::GDAL_METADATA)).filter(|xml| xml.contains("role=") || xml.contains("NODATA_VALUES"));
    let own = Metadata::parse(xml.unwrap_or_default())?;

    let count = usize::from(image.samples_per_pixel());
    let is_alpha =
        |band| mask::is_alpha(image, band) || own.band(band).is_alpha || auxiliary.band(band).is_alpha;
    let index = request.band_of(count, is_alpha)?;
    let nodata = match (request.nodata.or(auxiliary.band(index).nodata), text(file::GDAL_NODATA)) {
        (given @ Some(_), _) | (given, "") => given,
        (None, text) => Some(number(text.as_bytes()).ok_or_else(|| Error::BadNodata(text.into()))?),
    };
    let layout = Layout::new(&tiff, image, index)?;
    let frame = Frame::new(layout.shape, auxiliary.transform.or_else(|| place::transform(image)));
    let mut band = Band {
        frame: frame.with_crs(auxiliary.crs.clone().or_else(|| place::crs(image))),
        samples: layout.decode(nodata)?,
        scale: auxiliary.band(index).scale().or(own.band(index).scale()),
        hidden: None,
        nodata,
        index,
    };
    mask::apply_inner_mask(&tiff, &mut band)?;
    for alpha in (0..count).filter(|&other| other != index && is_alpha(other)) {
        mask::hide_where(&tiff, image, &[(alpha, 0.0)], &mut band)?;
    }
    if let Some(values) =
        auxiliary.hidden_values.clone().or(own.hidden_values).filter(|all| all.len() == count)
    {
        mask::hide_where(&tiff, image, &Vec::from_iter(values.into_iter().enumerate()), &mut band)?;
    }
    Ok(band)
}
