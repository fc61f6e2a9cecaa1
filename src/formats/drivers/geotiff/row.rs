//! From a decompressed row to the values of one band.

use tiff_reader::{ByteOrder, Ifd, filters};

use super::codec::Codec;
use crate::formats::drivers::values::Kind;
use crate::formats::{Error, Result};

pub(super) const NATIVE: ByteOrder =
    if cfg!(target_endian = "little") { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };

const NO_PREDICTOR: u16 = 1;
/// The photometric interpretation whose colours are stored at a lower resolution.
const YCBCR: u16 = 6;

/// How the values lie in a row.
pub(super) struct RowFormat {
    pub kind: Kind,
    bits: usize,
    byte_order: ByteOrder,
    predictor: u16,
    /// How many bands are interleaved, and which of those to take.
    bands: usize,
    band: usize,
}

impl RowFormat {
    pub(super) fn new(
        image: &Ifd,
        codec: Codec,
        byte_order: ByteOrder,
        bands: usize,
        band: usize,
    ) -> Result<Self> {
        let unsupported =
            |what: String| Err(Error::unsupported(format!("a TIFF file with {what}"), "-ot Float64 FILE"));
        let common = |values: Vec<u16>| {
            values.first().copied().filter(|first| values.iter().all(|value| value == first))
        };
        let (Some(format), Some(bits)) = (common(image.sample_format()?), common(image.bits_per_sample()?))
        else {
            return unsupported("bands of different types".into());
        };
        // Format 4 is "undefined", which GDAL takes for unsigned.
        let kind = match (format, bits) {
            (1 | 4, 1..=8) => Kind::U8,
            (1 | 4, 9..=16) => Kind::U16,
            (1 | 4, 17..=23 | 25..=32) => Kind::U32,
            (1 | 4, 64) => Kind::U64,
            (2, 8) => Kind::I8,
            (2, 16) => Kind::I16,
            (2, 32) => Kind::I32,
            (2, 64) => Kind::I64,
            (3, 16 | 32) => Kind::F32,
            (3, 64) => Kind::F64,
            _ => {
                return unsupported(format!(
                    "cells of no supported type ({bits} bits, sample format {format})"
                ));
            }
        };
        // As in libtiff, only the compressions that use a predictor heed its tag.
        let predictor =
            if matches!(codec, Codec::None | Codec::PackBits) { NO_PREDICTOR } else { image.predictor() };
        match (predictor, bits) {
            _ if image.fill_order() != 1 => unsupported("the lowest bit of each byte first".into()),
            _ if image.photometric_interpretation() == Some(YCBCR) => unsupported("YCbCr colours".into()),
            (NO_PREDICTOR, _) | (2, 8) | (2 | 3, 16 | 32 | 64) => {
                Ok(Self { kind, bits: bits.into(), byte_order, predictor, bands, band })
            }
            _ => unsupported(format!("predictor {predictor} on cells of {bits} bits")),
        }
    }

    /// The bytes of a row of `width` cells.
    pub(super) fn bytes(&self, width: usize) -> u64 {
        (width as u64 * self.bands as u64 * self.bits as u64).div_ceil(8)
    }

    /// Whether a restored row is the cells themselves, with nothing to unpack.
    pub(super) fn is_plain(&self) -> bool {
        self.bands == 1 && self.bits == 8 * self.kind.size()
    }

    /// Undoes the predictor and the byte order of a whole `row`.
    pub(super) fn restore(&self, row: &mut [u8]) -> Result<()> {
        if self.bits.is_multiple_of(8) {
            filters::fix_endianness_and_predict(
                row,
                self.bits as u16,
                self.bands as u16,
                self.byte_order,
                self.predictor,
            )?;
        }
        Ok(())
    }

    /// Fills `cells` with the band's first values in a restored `row`.
    pub(super) fn unpack(&self, row: &[u8], cells: &mut [u8]) {
        let places = (self.band..).step_by(self.bands);
        match (self.bits, self.kind.size()) {
            _ if self.is_plain() => cells.copy_from_slice(&row[..cells.len()]),
            (1, _) => {
                cells.iter_mut().zip(places).for_each(|(cell, bit)| *cell = row[bit / 8] >> (7 - bit % 8) & 1)
            }
            (8, _) => self.pick::<1>(row, cells),
            (16, 2) => self.pick::<2>(row, cells),
            (16, _) => {
                let halves = row.as_chunks().0[self.band..].iter().step_by(self.bands);
                self.kind.store(cells, halves.map(|&half| half_float(u16::from_ne_bytes(half))));
            }
            (32, _) => self.pick::<4>(row, cells),
            (64, _) => self.pick::<8>(row, cells),
            (bits, size) => {
                let count = cells.len() / size;
                self.kind.store(cells, places.take(count).map(|place| bit_field(row, place * bits, bits)));
            }
        }
    }

    fn pick<const SIZE: usize>(&self, row: &[u8], cells: &mut [u8]) {
        let values = row.as_chunks::<SIZE>().0[self.band..].iter().step_by(self.bands);
        cells.as_chunks_mut().0.iter_mut().zip(values).for_each(|(cell, value)| *cell = *value);
    }
}

/// The number in `count` bits from bit `first` of `row`, the highest bit first.
fn bit_field(row: &[u8], first: usize, count: usize) -> f64 {
    let bytes = &row[first / 8..(first + count).div_ceil(8)];
    let joined = bytes.iter().fold(0, |joined, &byte| joined << 8 | u64::from(byte));
    ((joined >> (8 * bytes.len() - first % 8 - count)) & ((1 << count) - 1)) as f64
}

fn half_float(bits: u16) -> f64 {
    let size = match (i32::from(bits >> 10 & 31), f64::from(bits & 1023)) {
        (0, fraction) => fraction * 2_f64.powi(-24),
        (31, 0.0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (exponent, fraction) => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}
