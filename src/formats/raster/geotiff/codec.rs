//! From the stored bytes of one strip or tile to the bytes that they stand for.

use flate2::{Decompress, FlushDecompress, Status};
use tiff_reader::constants::Compression;
use tiff_reader::{TiffError, filters};

use super::lzw::Lzw;
use crate::formats::Result;
use crate::formats::raster::invalid;

/// The most bytes that one header of PackBits stands for.
const LONGEST_RUN: usize = 128;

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
    lzw: Option<Lzw>,
    deflate: Option<Decompress>,
    bytes: Vec<u8>,
}

impl Decompressor {
    /// What `stored` stands for, or as much as shows that to be more than `most` bytes.
    pub(super) fn run<'a>(
        &'a mut self,
        compression: u16,
        stored: &'a [u8],
        most: usize,
    ) -> Result<&'a [u8], String> {
        let length = match Compression::from_code(compression) {
            Some(Compression::None) => return Ok(stored),
            Some(Compression::PackBits) => self.pack_bits(stored, most),
            Some(Compression::Lzw) => return self.lzw.get_or_insert_default().decode(stored, most),
            Some(Compression::Deflate | Compression::DeflateOld) => self.deflate(stored, most)?,
            _ => {
                self.bytes =
                    filters::decompress(compression, stored, 0, None, most).map_err(|error| match error {
                        TiffError::DecompressionFailed { reason, .. } => reason,
                        _ => error.to_string(),
                    })?;
                self.bytes.len()
            }
        };
        Ok(&self.bytes[..length])
    }

    /// Makes room past `used` bytes, by doubling, so that memory follows what really comes out.
    fn grow(bytes: &mut Vec<u8>, used: usize) -> &mut [u8] {
        if used + LONGEST_RUN > bytes.len() {
            bytes.resize((2 * used).max(64 << 10), 0);
        }
        &mut bytes[used..]
    }

    /// Writes the longest run every time, since a copy of a fixed size takes no call and no branch.
    fn pack_bits(&mut self, mut stored: &[u8], most: usize) -> usize {
        let mut used = 0;
        while let ([header, rest @ ..], true) = (stored, used <= most) {
            let run = &mut Self::grow(&mut self.bytes, used)[..LONGEST_RUN];
            let (taken, made) = match (usize::from(*header), rest) {
                (128, _) | (_, []) => (0, 0),
                (header @ 129.., [byte, ..]) => {
                    run.fill(*byte);
                    (1, 257 - header)
                }
                (header, _) => {
                    match rest.first_chunk::<LONGEST_RUN>() {
                        Some(bytes) => run.copy_from_slice(bytes),
                        None => run[..rest.len()].copy_from_slice(rest),
                    }
                    (rest.len().min(header + 1), rest.len().min(header + 1))
                }
            };
            (stored, used) = (&rest[taken..], used + made);
        }
        used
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
