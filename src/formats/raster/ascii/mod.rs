//! ESRI ASCII grids: a header of keys and values, then the numbers from the top row.

mod cells;
mod header;
mod write;

use std::fs;

pub(super) use write::{header, write};

use super::frame::Original;
use super::values::in_single_precision;
use super::{Frame, Options, Raster, Transform, Values, about, invalid};
use crate::formats::Source;
use crate::formats::{Result, Text, Word};
use crate::geo::Crs;

pub(super) fn read(source: Source, options: &Options) -> Result<Raster> {
    let mut files = vec![source.path().to_owned()];
    let mut text = Text::new(source);
    let header::Header { shape, corner: [left, bottom], cell_size, nodata } = header::read(&mut text)?;
    options.band_of(1)?;
    let transform = Transform::north_up([left, bottom + shape.height() as f64 * cell_size[1]], cell_size);
    if !transform.is_usable() {
        return invalid!("its corner and cell size are out of range");
    }
    let samples = cells::read(&mut text, shape)?;

    let sidecar =
        ["prj", "PRJ"].map(|end| files[0].with_extension(end)).into_iter().find(|prj| prj.is_file());
    let prj =
        sidecar.as_ref().map(|prj| fs::read(prj).map_err(|error| about(prj)(error.into()))).transpose()?;
    files.extend(sidecar);
    let crs = prj.as_deref().map(|prj| Crs::new(String::from_utf8_lossy(prj)));
    let frame =
        Frame::new(shape, Some(transform)).with_crs(crs).with_original(Original::EsriAscii { bottom, prj });
    let nodata =
        options.nodata.or(nodata).map(|nodata| match (samples.values(), in_single_precision(nodata)) {
            // GDAL writes the cells of a band of `f32` as that type rounds them, but not the header.
            (Values::F64(cells), rounded)
                if rounded != nodata && cells.contains(&rounded) && !cells.contains(&nodata) =>
            {
                rounded
            }
            _ => nodata,
        });
    Ok(Raster { frame, nodata, files, samples, hidden: None })
}

/// ArcGIS writes a decimal comma where the system's language has one, and GDAL reads it.
fn number(word: Word) -> Option<f64> {
    let with_point =
        || word.bytes.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect::<Vec<_>>();
    let has_two_sides = || !word.bytes.starts_with(b",") && !word.bytes.ends_with(b",");
    fast_float2::parse(word.bytes)
        .ok()
        .or_else(|| fast_float2::parse(with_point()).ok().filter(|_| has_two_sides()))
}
