//! From a decompressed row to the values of one band.

use tiff_reader::constants::Compression;
use tiff_reader::{ByteOrder, Ifd};

use crate::formats::Result;
use crate::formats::raster::{Kind, invalid};

pub(super) const NATIVE: ByteOrder =
    if cfg!(target_endian = "little") { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };

/// The predictors: each value is stored less the one before it; or the row is split into planes of
/// its highest bytes, its next highest and so on, and each byte is stored less the one before it.
const NONE: u16 = 1;
const OF_VALUES: u16 = 2;
const OF_BYTES: u16 = 3;

/// How the values lie in a row.
pub(super) struct Packing {
    pub kind: Kind,
    bits: usize,
    is_swapped: bool,
    predictor: u16,
    /// How many bands are interleaved, and which of those to take.
    bands: usize,
    band: usize,
}

impl Packing {
    pub(super) fn new(image: &Ifd, byte_order: ByteOrder, bands: usize, band: usize) -> Result<Self> {
        let common = |values: Vec<u16>| {
            values.first().copied().filter(|first| values.iter().all(|value| value == first))
        };
        let (Some(format), Some(bits)) = (common(image.sample_format()?), common(image.bits_per_sample()?))
        else {
            return invalid!("its bands differ in type, which is not supported");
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
            _ => return invalid!("its cells ({bits} bits, sample format {format}) are of no supported type"),
        };
        // As in libtiff, only the compressions that use a predictor heed its tag.
        let predictor = match Compression::from_code(image.compression()) {
            Some(Compression::None | Compression::PackBits) => NONE,
            _ => image.predictor(),
        };
        let last_predictor = if bits % 8 == 0 { OF_BYTES } else { NONE };
        if image.fill_order() != 1 || !(NONE..=last_predictor).contains(&predictor) {
            return invalid!("its predictor ({predictor}) or its order of bits is not supported");
        }
        Ok(Self { kind, bits: bits.into(), is_swapped: byte_order != NATIVE, predictor, bands, band })
    }

    /// The bytes of a row of `width` cells.
    pub(super) fn row_bytes(&self, width: usize) -> u64 {
        (width as u64 * self.bands as u64 * self.bits as u64).div_ceil(8)
    }

    /// Fills `cells` with the first values of a whole `row`.
    pub(super) fn unpack(&self, row: &[u8], cells: &mut [u8]) {
        let count = cells.len() / self.kind.size();
        if !self.bits.is_multiple_of(8) {
            let field = |x| bit_field(row, (x * self.bands + self.band) * self.bits, self.bits);
            self.kind.store(cells, (0..count).map(field));
        } else if self.bits < 8 * self.kind.size() {
            let mut halves = vec![0_u16; count];
            self.unpack_bytes(row, bytemuck::cast_slice_mut(&mut halves));
            self.kind.store(cells, halves.into_iter().map(half_float));
        } else {
            self.unpack_bytes(row, cells);
        }
    }

    fn unpack_bytes(&self, row: &[u8], cells: &mut [u8]) {
        match self.bits {
            8 => self.unpack_words::<1>(row, cells),
            16 => self.unpack_words::<2>(row, cells),
            32 => self.unpack_words::<4>(row, cells),
            _ => self.unpack_words::<8>(row, cells),
        }
    }

    fn unpack_words<const SIZE: usize>(&self, row: &[u8], cells: &mut [u8]) {
        let (words, cells) = (row.as_chunks::<SIZE>().0, cells.as_chunks_mut::<SIZE>().0);
        match (self.predictor, self.bands) {
            (NONE, 1) if !self.is_swapped => cells.copy_from_slice(&words[..cells.len()]),
            // Told that the step is 1, the compiler makes far better loops.
            (OF_BYTES, 1) => sum_bytes(row.chunks(words.len()).map(|plane| plane.iter()), cells),
            (OF_BYTES, step) => {
                sum_bytes(
                    row.chunks(words.len()).map(|plane| plane[self.band..].iter().step_by(step)),
                    cells,
                );
            }
            (_, 1) => self.sum_words(words.iter(), cells),
            (_, step) => self.sum_words(words[self.band..].iter().step_by(step), cells),
        }
    }

    /// Copies `words` in this machine's byte order, undoing [`OF_VALUES`] if that is the predictor.
    fn sum_words<'a, const SIZE: usize>(
        &self,
        words: impl Iterator<Item = &'a [u8; SIZE]>,
        cells: &mut [[u8; SIZE]],
    ) {
        let is_big_endian = self.is_swapped == cfg!(target_endian = "little");
        let (kept, mut sum) = (if self.predictor == OF_VALUES { u64::MAX } else { 0 }, 0_u64);
        for (cell, word) in cells.iter_mut().zip(words) {
            let mut bytes = [0; 8];
            bytes[..SIZE].copy_from_slice(word);
            let value = if is_big_endian {
                u64::from_be_bytes(bytes) >> (64 - 8 * SIZE)
            } else {
                u64::from_le_bytes(bytes)
            };
            sum = (sum & kept).wrapping_add(value);
            cell.copy_from_slice(&sum.to_le_bytes()[..SIZE]);
            if NATIVE == ByteOrder::BigEndian {
                cell.reverse();
            }
        }
    }
}

/// Undoes [`OF_BYTES`]. The sum runs on through the bytes of a tile that lie past the image.
fn sum_bytes<'a, const SIZE: usize>(
    planes: impl Iterator<Item: Iterator<Item = &'a u8>>,
    cells: &mut [[u8; SIZE]],
) {
    let mut sum = 0_u8;
    for (rank, mut plane) in (0..SIZE).zip(planes) {
        let place = if NATIVE == ByteOrder::BigEndian { rank } else { SIZE - 1 - rank };
        for (cell, &byte) in cells.iter_mut().zip(&mut plane) {
            sum = sum.wrapping_add(byte);
            cell[place] = sum;
        }
        sum = plane.fold(sum, |sum, &byte| sum.wrapping_add(byte));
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
