//! From the stored bytes of one strip or tile to its values.

use flate2::{Decompress, FlushDecompress, Status};
use tiff_reader::constants::Compression;
use tiff_reader::{ByteOrder, filters};
use weezl::{BitOrder, LzwStatus, decode};

use crate::formats::Result;
use crate::formats::raster::{Kind, invalid};

pub(super) const NATIVE: ByteOrder =
    if cfg!(target_endian = "little") { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };

/// The most bytes that one stored byte can stand for, which exposes a header that lies.
pub(super) fn most_expansion(compression: u16) -> Result<u64> {
    match Compression::from_code(compression) {
        Some(Compression::None) => Ok(1),
        Some(Compression::PackBits) => Ok(64),
        Some(Compression::Deflate | Compression::DeflateOld) => Ok(1032),
        Some(Compression::Lzw) => Ok(4096),
        Some(Compression::Zstd) => Ok(32768),
        other => invalid!(
            "its compression ({}) is not supported; save it raw, or with LZW, Deflate, PackBits or Zstandard",
            other.map_or(format!("code {compression}"), |known| known.name().into())
        ),
    }
}

/// Decompresses blocks. It keeps its tables and memory, since a strip is often only 8 KiB.
#[derive(Default)]
pub(super) struct Decompressor {
    lzw: Option<decode::Decoder>,
    deflate: Option<Decompress>,
    bytes: Vec<u8>,
}

impl Decompressor {
    /// What `stored` stands for, or as much as shows that to be more than `most` bytes.
    pub(super) fn run(
        &mut self,
        compression: u16,
        stored: Vec<u8>,
        most: usize,
    ) -> Result<&mut [u8], String> {
        let length = match Compression::from_code(compression) {
            Some(Compression::Lzw) => self.lzw(&stored, most)?,
            Some(Compression::Deflate | Compression::DeflateOld) => self.deflate(&stored, most)?,
            other => {
                self.bytes = match other {
                    Some(Compression::None) => stored,
                    _ => filters::decompress(compression, &stored, 0, None, most).map_err(
                        |error| match error {
                            tiff_reader::TiffError::DecompressionFailed { reason, .. } => reason,
                            _ => error.to_string(),
                        },
                    )?,
                };
                self.bytes.len()
            }
        };
        Ok(&mut self.bytes[..length])
    }

    /// Makes room past `used` bytes, by doubling, so that memory follows what really comes out.
    fn grow(bytes: &mut Vec<u8>, used: usize) -> &mut [u8] {
        if used == bytes.len() {
            bytes.resize((2 * used).max(64 << 10), 0);
        }
        &mut bytes[used..]
    }

    fn lzw(&mut self, mut stored: &[u8], most: usize) -> Result<usize, String> {
        let decoder =
            self.lzw.get_or_insert_with(|| decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8));
        decoder.reset();
        let mut used = 0;
        while used <= most {
            let step = decoder.decode_bytes(stored, Self::grow(&mut self.bytes, used));
            stored = &stored[step.consumed_in..];
            used += step.consumed_out;
            match step.status {
                Ok(LzwStatus::Ok) if step.consumed_in + step.consumed_out > 0 => {}
                // Some writers get the closing code wrong, or leave it out.
                Err(error) if used != most => return Err(format!("LZW: {error}")),
                _ => break,
            }
        }
        Ok(used)
    }

    fn deflate(&mut self, stored: &[u8], most: usize) -> Result<usize, String> {
        let decoder = self.deflate.get_or_insert_with(|| Decompress::new(true));
        decoder.reset(true);
        loop {
            let (taken, used) = (decoder.total_in() as usize, decoder.total_out() as usize);
            match decoder.decompress(
                &stored[taken..],
                Self::grow(&mut self.bytes, used),
                FlushDecompress::None,
            ) {
                Ok(Status::Ok) if used <= most => {}
                Ok(Status::BufError) => return Err("Deflate: the stream ends too soon".into()),
                Ok(_) => return Ok(decoder.total_out() as usize),
                Err(error) => return Err(error.to_string()),
            }
        }
    }
}

/// How the values lie in a decompressed row.
pub(super) struct Packing {
    pub kind: Kind,
    pub bits: u16,
    pub byte_order: ByteOrder,
    pub predictor: u16,
    /// How many bands are interleaved, and which of those to take.
    pub bands: u16,
    pub band: usize,
}

impl Packing {
    /// The bytes of a row of `width` cells.
    pub(super) fn row_bytes(&self, width: usize) -> u64 {
        (width as u64 * u64::from(self.bands) * u64::from(self.bits)).div_ceil(8)
    }

    /// Fills `cells` from the start of `row`, which it uses as scratch.
    pub(super) fn unpack(&self, row: &mut [u8], cells: &mut [u8]) -> Result<()> {
        let (bits, size) = (usize::from(self.bits), self.kind.size());
        let wanted = (self.band..).step_by(self.bands.into());
        if bits % 8 != 0 {
            self.kind.store(
                cells,
                wanted.map(|index| bit_field(row, index * bits, bits)).take(cells.len() / size),
            );
            return Ok(());
        }
        // The library's running sum goes through memory, and takes several times as long.
        let is_summed_here = self.predictor == 2 && bits == 8 * size;
        let predictor = if is_summed_here { 1 } else { self.predictor };
        if predictor != 1 || self.byte_order != NATIVE {
            filters::fix_endianness_and_predict(row, self.bits, self.bands, self.byte_order, predictor)?;
        }
        if bits < 8 * size {
            let halves = row.as_chunks().0.iter().skip(self.band).step_by(self.bands.into());
            self.kind.store(cells, halves.map(|&half| half_float(u16::from_ne_bytes(half))));
            return Ok(());
        }
        macro_rules! take {
            ($type:ty) => {{
                let values =
                    row.as_chunks().0[self.band..].iter().map(|&bytes| <$type>::from_ne_bytes(bytes));
                let cells = bytemuck::cast_slice_mut::<u8, $type>(cells).iter_mut();
                let mut sum: $type = 0;
                let add = |(cell, value): (&mut $type, $type)| {
                    sum = sum.wrapping_add(value);
                    *cell = sum;
                };
                match (self.bands, is_summed_here) {
                    (1, false) => cells.zip(values).for_each(|(cell, value)| *cell = value),
                    (1, true) => cells.zip(values).for_each(add),
                    (step, false) => {
                        cells.zip(values.step_by(step.into())).for_each(|(cell, value)| *cell = value)
                    }
                    (step, true) => cells.zip(values.step_by(step.into())).for_each(add),
                }
            }};
        }
        match size {
            1 => take!(u8),
            2 => take!(u16),
            4 => take!(u32),
            _ => take!(u64),
        }
        Ok(())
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
