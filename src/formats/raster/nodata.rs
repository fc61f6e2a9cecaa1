//! Making a nodata value and the cells that mean it exactly equal.
//!
//! The value is stored as text, which writers round: `-3.402823e+38` stands for the least `f32`.
//! So GDAL compares floats with a tolerance. That is done once here, and everything after compares exactly.

use crate::formats::drivers::values::{Kind, Samples};

/// GDAL's tolerance: two units in the last place of an `f32`, of the sum of the two values.
const TOLERANCE: f64 = 4.0 * f32::EPSILON as f64;
/// A number past this is some rounding of the largest float, in either precision.
const HUGE: f64 = 3e38;

/// Gives the exact `nodata` value to each cell that is nearly it, and returns that value.
pub(super) fn resolve(samples: &mut Samples, nodata: f64) -> Option<f64> {
    let nodata = match samples.values().kind() {
        _ if nodata.is_nan() => return Some(nodata),
        // Before version 3.7, GDAL showed signed bytes as unsigned.
        Kind::I8 if (128.0..256.0).contains(&nodata) => return Some(nodata - 256.0),
        Kind::F32 if nodata.is_finite() => {
            let rounded = Kind::F32.round(nodata.clamp(f32::MIN.into(), f32::MAX.into()));
            // One that is too small for the type must not become 0, which is a value.
            (rounded != 0.0 || nodata == 0.0).then_some(rounded)?
        }
        Kind::F32 | Kind::F64 => nodata,
        _ => return Some(nodata),
    };
    let (sign, size) = (nodata.signum(), nodata.abs());
    let near =
        if size > HUGE { HUGE..=f64::INFINITY } else { size * (1.0 - TOLERANCE)..=size * (1.0 + TOLERANCE) };
    samples.replace(|value| near.contains(&(value * sign)), nodata);
    Some(nodata)
}
