//! ASCII grids with ESRI's or GRASS's header: keys and values, then the numbers from the top row.

mod cells;
mod commas;
mod header;
mod write;

use commas::Commas;

use super::driver::{Band, CrsPlace, Driver, Request, square_cells};
use crate::formats::bytes::Bytes;
use crate::formats::{Result, Text};

pub(super) const DRIVER: Driver = Driver {
    name: "an ESRI ASCII grid",
    signatures: &[],
    keys: header::FIRST_KEYS,
    extensions: &["asc"],
    crs_place: CrsPlace::Prj,
    read,
    check: |frame| square_cells(frame).map(drop),
    write: write::write,
};

/// What ArcGIS takes for nodata when the header names none.
const DEFAULT_NODATA: f64 = -9999.0;

fn read(bytes: Bytes, request: &Request) -> Result<Band> {
    let (mut text, mut commas) = (Text::new(bytes), Commas::default());
    let header::Header { frame, nodata, multiplier } = header::read(&mut text, &mut commas)?;
    let mut samples = cells::read(&mut text, frame.shape(), &mut commas)?;
    commas.require_decimal()?;

    // As in GDAL, the header's value comes before that of an `.aux.xml`.
    let nodata = request.nodata.or(nodata).or(request.auxiliary.band(0).nodata);
    let is_default = |value: f64| value == DEFAULT_NODATA;
    let nodata = nodata.or_else(|| samples.values().any(is_default).then_some(DEFAULT_NODATA));
    // The words for a missing value were read as NaN.
    let has_words = samples.values().kind().is_float() && samples.values().any(f64::is_nan);
    let nodata = nodata.or(has_words.then_some(f64::NAN));
    if let Some(nodata) = nodata.filter(|_| has_words) {
        samples.replace(f64::is_nan, nodata);
    }
    let band = Band::only(frame, samples, nodata, request)?;
    Ok(Band { scale: band.scale.or(multiplier.map(|scale| [scale, 0.0])), ..band })
}
