//! PCRaster maps (the Cross System Format): a header of 256 bytes, then the cells from the top row.

use std::io::Write;
use std::iter::once;

use bytemuck::bytes_of_mut;

use super::driver::{Band, CrsPlace, Driver, Output, Request, square_cells};
use super::values::{Kind, Samples, Values, with_values};
use crate::formats::Result;
use crate::formats::bytes::Bytes;
use crate::formats::error::invalid;
use crate::geo::{Frame, Transform};
use crate::{Number, Shape};

pub(super) const DRIVER: Driver = Driver {
    name: "a PCRaster map",
    signatures: &[SIGNATURE],
    keys: &[],
    extensions: &["map"],
    crs_place: CrsPlace::AuxXml,
    read,
    check: |frame| square_cells(frame).map(drop),
    write,
};

const SIGNATURE: &[u8] = b"RUU CROSS SYSTEM MAP FORMAT";
const HEADER: usize = 256;

// Where the header's fields start.
const VERSION: usize = 32;
const Y_POINTS_UP: usize = 38;
const IS_RASTER: usize = 44;
const BYTE_ORDER: usize = 46;
const VALUE_SCALE: usize = 64;
const CELL_TYPE: usize = 66;
const RANGE: [usize; 2] = [68, 76];
const CORNER: [usize; 2] = [84, 92];
const ROWS: usize = 100;
const COLUMNS: usize = 104;
const CELL_SIZE: [usize; 2] = [108, 116];
const ANGLE: usize = 124;

// The value scales, which say what the numbers mean.
const LDD: u16 = 0xF0;
const NOMINAL: u16 = 0xE2;
const SCALAR: u16 = 0xEB;

/// Each cell type's code and missing value. A missing float has every bit set, which is a NaN.
const CELL_TYPES: [(u16, Kind, f64); 8] = [
    (0x00, Kind::U8, u8::MAX as f64),
    (0x26, Kind::I32, i32::MIN as f64),
    (0x5A, Kind::F32, f64::NAN),
    (0xDB, Kind::F64, f64::NAN),
    (0x04, Kind::I8, i8::MIN as f64),
    (0x11, Kind::U16, u16::MAX as f64),
    (0x15, Kind::I16, i16::MIN as f64),
    (0x22, Kind::U32, u32::MAX as f64),
];

fn read(bytes: Bytes, request: &Request) -> Result<Band> {
    let (file, mut header) = (bytes.into_random_access()?, [0; HEADER]);
    file.read_at(0, &mut header)?;
    let is_big_endian = header[BYTE_ORDER] != 1;
    let integer = |at: usize, size: usize| {
        let (bytes, push) = (header[at..][..size].iter(), |sum, &byte| sum << 8 | u64::from(byte));
        if is_big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) }
    };
    let float = |at| f64::from_bits(integer(at, 8));

    let shape = Shape::new(integer(COLUMNS, 4) as usize, integer(ROWS, 4) as usize)?;
    let code = integer(CELL_TYPE, 2) as u16;
    let Some(&(_, kind, missing)) = CELL_TYPES.iter().find(|cell_type| cell_type.0 == code) else {
        return invalid!("the PCRaster map is damaged: no cell type has the code {code}");
    };
    if file.size() < (HEADER + shape.area() * kind.size()) as u64 {
        return invalid!("the PCRaster map is truncated: {} bytes cannot hold {shape}", file.size());
    }
    let mut samples = Samples::zeroed(kind, shape.area());
    file.read_at(HEADER as u64, samples.bytes_mut())?;
    if is_big_endian != cfg!(target_endian = "big") {
        samples.bytes_mut().chunks_exact_mut(kind.size()).for_each(<[u8]>::reverse);
    }
    // GDAL ignores the angle and PCRaster does not, so a rotated map has no agreed place.
    let transform =
        (float(ANGLE) == 0.0).then(|| Transform::north_up(CORNER.map(float), CELL_SIZE.map(float)));
    Band::only(Frame::new(shape, transform), samples, request.nodata.or(Some(missing)), request)
}

/// Writes an LDD if the values are one, and otherwise a nominal map of integers or a scalar map of floats.
fn write(file: &mut Output, frame: &Frame, values: Values, nodata: Option<f64>) -> Result<()> {
    let is_missing = |value: f64| value.is_nan() || Some(value) == nodata;
    let all_data = |test: fn(f64) -> bool| !values.any(|value| !is_missing(value) && !test(value));
    // Counts and classes have 0 as nodata. An LDD has codes from 1 to 9, and a pit, which is 5.
    let is_ldd = values.kind() != Kind::F64
        && nodata != Some(0.0)
        && all_data(|value| value.fract() == 0.0 && (1.0..=9.0).contains(&value))
        && values.any(|value| value == 5.0);
    let (value_scale, (code, kind, missing)) = match values.kind() {
        _ if is_ldd => (LDD, CELL_TYPES[0]),
        kind if !kind.is_float() && all_data(|value| value.abs() <= i32::MAX.into()) => {
            (NOMINAL, CELL_TYPES[1])
        }
        // GDAL opens no map in double precision.
        _ => (SCALAR, CELL_TYPES[2]),
    };
    let store = |cell: &mut [u8], value: f64| match is_missing(value) {
        true if kind.is_float() => cell.fill(u8::MAX),
        true => kind.store(cell, once(missing)),
        false => kind.store(cell, once(value)),
    };
    let (mut samples, mut range) = (Samples::zeroed(kind, values.count()), [f64::NAN; 2]);
    with_values!(values, values => for (cell, value) in samples.bytes_mut().chunks_mut(kind.size()).zip(values) {
        let value = value.to_f64();
        store(cell, value);
        if !is_missing(value) {
            range = [range[0].min(value), range[1].max(value)];
        }
    });

    let (shape, (corner, side), mut header) = (frame.shape(), square_cells(frame)?, [0; HEADER]);
    let mut put = |at: usize, bytes: &[u8]| header[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, SIGNATURE);
    for (at, value) in
        [(VERSION, 2), (Y_POINTS_UP, 1), (IS_RASTER, 1), (VALUE_SCALE, value_scale), (CELL_TYPE, code)]
    {
        put(at, &value.to_ne_bytes());
    }
    for (at, value) in [(BYTE_ORDER, 1), (ROWS, shape.height()), (COLUMNS, shape.width())] {
        put(at, &(value as u32).to_ne_bytes());
    }
    for axis in [0, 1] {
        let mut end = [u64::MAX];
        store(&mut bytes_of_mut(&mut end)[..kind.size()], range[axis]);
        put(RANGE[axis], bytes_of_mut(&mut end));
        put(CORNER[axis], &corner[axis].to_ne_bytes());
        put(CELL_SIZE[axis], &side.to_ne_bytes());
    }
    file.write_all(&header)?;
    Ok(file.write_all(samples.values().bytes())?)
}
