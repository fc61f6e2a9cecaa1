//! From the stored bytes of one strip or tile to the bytes that they stand for.

use flate2::FlushDecompress;
use tiff_reader::constants::Compression;
use tiff_reader::filters;
use weezl::decode::Configuration;
use weezl::{BitOrder, LzwStatus};
use zstd::stream::raw::Operation;

use crate::formats::{Error, Result};

/// A compression that can be read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Codec {
    None,
    PackBits,
    Lzw,
    Deflate,
    Zstd,
}

impl Codec {
    pub(super) fn new(code: u16) -> Result<Self> {
        let name = match Compression::from_code(code) {
            Some(Compression::None) => return Ok(Self::None),
            Some(Compression::PackBits) => return Ok(Self::PackBits),
            Some(Compression::Lzw) => return Ok(Self::Lzw),
            Some(Compression::Deflate | Compression::DeflateOld) => return Ok(Self::Deflate),
            Some(Compression::Zstd) => return Ok(Self::Zstd),
            Some(known) => known.name(),
            None => match code {
                2..=4 => "CCITT",
                34925 => "LZMA",
                50002 | 52546 => "JPEG XL",
                _ => "an unknown",
            },
        };
        Err(Error::unsupported(format!("a TIFF file with {name} compression (code {code})"), "FILE"))
    }

    /// The most bytes that one stored byte can stand for, which exposes a header that lies.
    pub(super) fn most_expansion(self) -> u64 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => 1032,
            Self::Lzw => 4096,
            Self::Zstd => 32768,
        }
    }
}

/// Decompresses blocks. It keeps each library's tables, since a strip is often only 8 KiB.
#[derive(Default)]
pub(super) struct Decompressor {
    lzw: Option<weezl::decode::Decoder>,
    old_lzw: Option<weezl::decode::Decoder>,
    deflate: Option<flate2::Decompress>,
    zstd: Option<zstd::stream::raw::Decoder<'static>>,
}

impl Decompressor {
    /// Fills `bytes` with what `stored` stands for. As in libtiff, any more than that is ignored.
    pub(super) fn run(
        &mut self,
        codec: Codec,
        stored: &[u8],
        bytes: &mut [u8],
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut copy = |plain: &[u8]| {
            let count = plain.len().min(bytes.len());
            bytes[..count].copy_from_slice(&plain[..count]);
            count
        };
        let count = match codec {
            Codec::None => copy(stored),
            Codec::PackBits => copy(&filters::decompress(
                Compression::PackBits.to_code(),
                stored,
                0,
                None,
                64 * stored.len(),
            )?),
            Codec::Lzw => self.lzw(stored, bytes)?,
            Codec::Deflate => {
                let decoder = self.deflate.get_or_insert_with(|| flate2::Decompress::new(true));
                decoder.reset(true);
                decoder.decompress(stored, bytes, FlushDecompress::Finish)?;
                decoder.total_out() as usize
            }
            Codec::Zstd => {
                let mut decoder = self.zstd.take().map_or_else(zstd::stream::raw::Decoder::new, Ok)?;
                decoder.reinit()?;
                self.zstd.insert(decoder).run_on_buffers(stored, bytes)?.bytes_written
            }
        };
        if count < bytes.len() { Err("it holds fewer cells than the header claims".into()) } else { Ok(()) }
    }

    fn lzw(&mut self, mut stored: &[u8], bytes: &mut [u8]) -> Result<usize, weezl::LzwError> {
        // Before TIFF 5 the lowest bit came first, which shows in the code that starts a block.
        let (decoder, kind) = match stored {
            [0, second, ..] if second & 1 == 1 => (&mut self.old_lzw, Configuration::new(BitOrder::Lsb, 8)),
            _ => (&mut self.lzw, Configuration::with_tiff_size_switch(BitOrder::Msb, 8)),
        };
        let (decoder, mut count) =
            (decoder.get_or_insert_with(|| kind.with_yield_on_full_buffer(true).build()), 0);
        decoder.reset();
        loop {
            let step = decoder.decode_bytes(stored, &mut bytes[count..]);
            (stored, count) = (&stored[step.consumed_in..], count + step.consumed_out);
            if count == bytes.len() || !matches!(step.status?, LzwStatus::Ok) {
                return Ok(count);
            }
        }
    }
}
