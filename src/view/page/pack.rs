//! Long runs of numbers, small enough to put in a page.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde::{Serialize, Serializer};

use crate::view::words;

/// Integers as the page's `unpack` reads them. Each is stored as its difference from the last of
/// its group, zigzagged, in seven bits a byte; the bytes are deflated, and written in base 64.
#[derive(Default)]
pub struct Packed {
    bytes: Vec<u8>,
    /// For each group.
    last: Vec<i64>,
}

impl Packed {
    /// Adds a value. Those of one `group` should be alike.
    pub fn push(&mut self, group: usize, value: i64) {
        if group >= self.last.len() {
            self.last.resize(group + 1, 0);
        }
        let change = value.wrapping_sub(std::mem::replace(&mut self.last[group], value));
        let mut zigzag = ((change << 1) ^ (change >> 63)) as u64;
        while zigzag >= 0x80 {
            self.bytes.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        self.bytes.push(zigzag as u8);
    }
}

impl FromIterator<i64> for Packed {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut packed = Self::default();
        values.into_iter().for_each(|value| packed.push(0, value));
        packed
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(4));
        let deflated = encoder.write_all(&self.bytes).and_then(|()| encoder.finish());
        serializer.serialize_str(&BASE64_STANDARD.encode(deflated.map_err(serde::ser::Error::custom)?))
    }
}

/// Numbers of any size, each as the digits and the power of ten that [`words::decimal`] would write.
#[derive(Default, Serialize)]
pub struct Decimals {
    digits: Packed,
    /// How many of the digits follow the point, or [`Self::NONE`] or [`Self::INFINITE`].
    decimals: Packed,
}

impl Decimals {
    const NONE: i64 = 1000;
    const INFINITE: i64 = -1000;

    /// Adds a value. Those of one `group` should be alike.
    pub fn push(&mut self, group: usize, value: Option<f64>) {
        let (digits, decimals) = match value.filter(|value| !value.is_nan()) {
            None => (0, Self::NONE),
            Some(value) if value.is_infinite() => (value.signum() as i64, Self::INFINITE),
            Some(value) => words::digits(value),
        };
        self.digits.push(group, digits);
        self.decimals.push(group, decimals);
    }
}

impl FromIterator<Option<f64>> for Decimals {
    fn from_iter<I: IntoIterator<Item = Option<f64>>>(values: I) -> Self {
        let mut packed = Self::default();
        values.into_iter().for_each(|value| packed.push(0, value));
        packed
    }
}
