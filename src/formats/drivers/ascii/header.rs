//! The lines above the numbers. ESRI's give a corner and a cell size, and GRASS's the four edges.

use super::commas::Commas;
use crate::Shape;
use crate::formats::header::{number, set_side, skip_titles, starts_with_key};
use crate::formats::{Result, Text, Word};
use crate::geo::{Frame, Transform};

pub(super) const FIRST_KEYS: &[&str] = &[
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "north:",
    "south:",
    "east:",
    "west:",
    "rows:",
    "cols:",
    "null:",
];

pub(super) struct Header {
    pub frame: Frame,
    pub nodata: Option<f64>,
    pub multiplier: Option<f64>,
}

/// The fields so far, each for x and then y. They may come in any order.
#[derive(Default)]
struct Fields {
    size: [Option<usize>; 2],
    /// The west and south edges, or the middles of the cells on them.
    low: [Option<f64>; 2],
    is_centre: [bool; 2],
    /// The east and north edges.
    high: [Option<f64>; 2],
    cell_size: [Option<f64>; 2],
    nodata: Option<f64>,
    multiplier: Option<f64>,
    is_grass: bool,
}

pub(super) fn read(text: &mut Text, commas: &mut Commas) -> Result<Header> {
    let expected =
        "a GeoTIFF, a PCRaster map, or an ASCII grid's header, which starts with `ncols` or `north:`";
    skip_titles(text, |line| starts_with_key(line, FIRST_KEYS), expected)?;
    let mut fields = Fields::default();
    while let Some(line) = text.peek()? {
        let mut key = line.first_word();
        if !key.bytes[0].is_ascii_alphabetic() || number(key.bytes).is_some() {
            return fields.finish().map_err(|missing| key.unexpected(missing));
        }
        while !key.bytes.is_empty() {
            let value = match key.bytes.iter().position(|&byte| byte == b':').map(|colon| colon + 1) {
                Some(end) if end < key.bytes.len() => {
                    Word { offset: key.offset + end, bytes: &key.bytes[end..], ..key }
                }
                _ => key.following(),
            };
            fields.set(key, value, commas)?;
            key = value.following();
        }
        text.line()?;
    }
    fields.finish().map_err(|missing| text.ended_early(missing))
}

impl Fields {
    fn set(&mut self, key: Word, value: Word, commas: &mut Commas) -> Result<()> {
        let name = String::from_utf8_lossy(key.bytes).to_lowercase();
        self.is_grass |= name.contains(':');
        let name = name.split(':').next().unwrap_or_default();
        let axis =
            usize::from(name.starts_with('y') || matches!(name, "nrows" | "rows" | "dy" | "north" | "south"));
        let mut read = |expected, is_valid: fn(f64) -> bool| {
            let read = degrees(value.bytes).map_or_else(|| commas.number(value, expected), Ok)?;
            if is_valid(read) { Ok(read) } else { Err(value.unexpected(expected)) }
        };
        let is_size = |side: f64| side.is_finite() && side > 0.0;
        let is_repeat = match name {
            "ncols" | "nrows" | "cols" | "rows" => {
                read("a whole number", |_| true)?;
                set_side(&mut self.size, axis, value)?
            }
            "xllcorner" | "yllcorner" | "xllcenter" | "yllcenter" | "west" | "south" => {
                self.is_centre[axis] = name.ends_with("center");
                self.low[axis].replace(read("a coordinate", f64::is_finite)?).is_some()
            }
            "east" | "north" => self.high[axis].replace(read("a coordinate", f64::is_finite)?).is_some(),
            "cellsize" => {
                let side = read("a cell size above 0", is_size)?;
                std::mem::replace(&mut self.cell_size, [Some(side); 2]) != [None; 2]
            }
            // GDAL's keys for cells that are not square.
            "dx" | "dy" => self.cell_size[axis].replace(read("a cell size above 0", is_size)?).is_some(),
            "nodata_value" | "nodata" | "null" => self.nodata.replace(read("a number", |_| true)?).is_some(),
            "multiplier" => self.multiplier.replace(read("a number", f64::is_finite)?).is_some(),
            // These do not change what the numbers mean.
            "type" | "byteorder" => false,
            _ => {
                return Err(
                    key.unexpected("ncols, nrows, xllcorner, yllcorner, cellsize, NODATA_value or a number")
                );
            }
        };
        if is_repeat { Err(key.error("expected each key of the header once")) } else { Ok(()) }
    }

    /// The header, or the key that it lacks.
    fn finish(&self) -> Result<Header, &'static str> {
        let both =
            |pair: [Option<f64>; 2], keys: [_; 2]| Ok([pair[0].ok_or(keys[0])?, pair[1].ok_or(keys[1])?]);
        let size = self.size.map(|side| side.map(|side| side as f64));
        let (size, transform) = if self.is_grass {
            let size = both(size, ["`cols:`", "`rows:`"])?;
            let (low, high) =
                (both(self.low, ["`west:`", "`south:`"])?, both(self.high, ["`east:`", "`north:`"])?);
            (
                size,
                Transform::north_up(
                    [low[0], high[1]],
                    [0, 1].map(|axis| (high[axis] - low[axis]) / size[axis]),
                ),
            )
        } else {
            let size = both(size, ["`ncols`", "`nrows`"])?;
            let (low, cell) =
                (both(self.low, ["`xllcorner`", "`yllcorner`"])?, both(self.cell_size, ["`cellsize`"; 2])?);
            let [left, bottom] =
                [0, 1].map(|axis| low[axis] - if self.is_centre[axis] { cell[axis] / 2.0 } else { 0.0 });
            (size, Transform::north_up([left, bottom + size[1] * cell[1]], cell))
        };
        let shape =
            Shape::new(size[0] as usize, size[1] as usize).expect("each side was checked with the other");
        Ok(Header {
            frame: Frame::new(shape, Some(transform)),
            nodata: self.nodata,
            multiplier: self.multiplier,
        })
    }
}

/// An angle as GRASS writes it, in degrees, minutes and seconds: `45:30:15N`.
fn degrees(word: &[u8]) -> Option<f64> {
    let (side, angle) = word.split_last()?;
    let sign = match side.to_ascii_uppercase() {
        b'N' | b'E' => 1.0,
        b'S' | b'W' => -1.0,
        _ => return None,
    };
    angle
        .rsplit(|&byte| byte == b':')
        .try_fold(0.0, |smaller, part| Some(sign * number(part)? + smaller / 60.0))
}
