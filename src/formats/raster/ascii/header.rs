//! The lines above the numbers.

use super::number;
use crate::Shape;
use crate::formats::{Format, source};
use crate::formats::{Result, Text, Word};

pub(super) struct Header {
    pub shape: Shape,
    /// The lower left corner.
    pub corner: [f64; 2],
    pub cell_size: [f64; 2],
    pub nodata: Option<f64>,
}

/// The fields so far. They may come in any order.
#[derive(Default)]
struct Fields {
    size: [Option<usize>; 2],
    corner: [Option<f64>; 2],
    is_centre: [bool; 2],
    cell_size: [Option<f64>; 2],
    nodata: Option<f64>,
}

pub(super) fn read(text: &mut Text) -> Result<Header> {
    source::skip_titles(
        text,
        Format::EsriAscii,
        "a GeoTIFF, or an ESRI ASCII header that starts with `ncols`",
    )?;
    let mut fields = Fields::default();
    while let Some(line) = text.peek()? {
        let key = line.first_word();
        if !key.bytes[0].is_ascii_alphabetic() || number(key).is_some() {
            return fields.finish().map_err(|missing| key.unexpected(missing));
        }
        fields.set(key, key.following())?;
        text.line()?;
    }
    fields.finish().map_err(|missing| text.ended_early(missing))
}

impl Fields {
    fn set(&mut self, key: Word, value: Word) -> Result<()> {
        let name = key.bytes.to_ascii_lowercase();
        let axis = usize::from(matches!(&name[..], b"nrows" | b"yllcorner" | b"yllcenter" | b"dy"));
        let read = |expected, is_valid: fn(&f64) -> bool| {
            number(value).filter(is_valid).ok_or_else(|| value.unexpected(expected))
        };
        let side = || read("a cell size above 0", |side| side.is_finite() && *side > 0.0);
        let is_repeat = match &name[..] {
            b"ncols" | b"nrows" => source::set_side(&mut self.size, axis, value)?,
            b"xllcorner" | b"yllcorner" | b"xllcenter" | b"yllcenter" => {
                self.is_centre[axis] = name.ends_with(b"center");
                self.corner[axis].replace(read("a coordinate", |place| place.is_finite())?).is_some()
            }
            b"cellsize" => std::mem::replace(&mut self.cell_size, [Some(side()?); 2]) != [None; 2],
            // GDAL's keys for cells that are not square.
            b"dx" | b"dy" => self.cell_size[axis].replace(side()?).is_some(),
            b"nodata_value" => self.nodata.replace(read("a number", |_| true)?).is_some(),
            _ => {
                return Err(
                    key.unexpected("ncols, nrows, xllcorner, yllcorner, cellsize, NODATA_value or a number")
                );
            }
        };
        if is_repeat { Err(key.error("expected each key of the header once")) } else { value.require_last() }
    }

    /// The header, or the key that it lacks.
    fn finish(&self) -> Result<Header, &'static str> {
        let (width, height) = (self.size[0].ok_or("`ncols`")?, self.size[1].ok_or("`nrows`")?);
        let corner = [self.corner[0].ok_or("`xllcorner`")?, self.corner[1].ok_or("`yllcorner`")?];
        let [Some(dx), Some(dy)] = self.cell_size else { return Err("`cellsize`") };
        let cell_size = [dx, dy];
        Ok(Header {
            shape: Shape::new(width, height).expect("each side was checked with the other"),
            corner: [0, 1]
                .map(|axis| corner[axis] - if self.is_centre[axis] { cell_size[axis] / 2.0 } else { 0.0 }),
            cell_size,
            nodata: self.nodata,
        })
    }
}
