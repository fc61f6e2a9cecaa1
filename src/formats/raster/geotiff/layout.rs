//! The blocks, strips or tiles, that make up one band of an image.

use std::iter::repeat;
use std::slice::Chunks;
use std::sync::{Mutex, PoisonError};

use tiff_reader::{Ifd, TiffFile};

use super::codec::{self, Decompressor};
use super::damaged;
use super::packing::Packing;
use crate::formats::Result;
use crate::formats::raster::{Kind, Options, Samples, invalid};
use crate::{Shape, parallel};

/// A thread fills about this many bytes at a time.
const SHARE: usize = 256 << 10;
/// Missing blocks cost a file nothing, so they are believed only up to this many cells, or this
/// many times the cells that are stored.
const MOST_MISSING_CELLS: usize = 1 << 26;
const MOST_MISSING_RATIO: usize = 100;

/// An image whose tags have been checked against each other and the length of the file.
pub(super) struct Layout<'a> {
    pub shape: Shape,
    pub kind: Kind,
    file: &'a TiffFile,
    compression: u16,
    packing: Packing,
    /// "strip" or "tile".
    noun: &'static str,
    block_width: usize,
    block_height: usize,
    /// The offset and length of each block in row order; none if it is missing.
    blocks: Vec<Option<(u64, u64)>>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(file: &'a TiffFile, image: &Ifd, options: &Options) -> Result<Self> {
        let shape = Shape::new(image.width() as usize, image.height() as usize)?;
        let bands = image.samples_per_pixel();
        let (noun, size, offsets, lengths) = match image.tile_width().zip(image.tile_height()) {
            Some(size) => ("tile", size, image.tile_offsets(), image.tile_byte_counts()),
            None => {
                let size = (image.width(), image.rows_per_strip().min(image.height()));
                ("strip", size, image.strip_offsets(), image.strip_byte_counts())
            }
        };
        let (block_width, block_height) = (size.0 as usize, size.1 as usize);
        if bands == 0 || block_width == 0 || block_height == 0 {
            return Err(damaged(format_args!("its {noun}s have no size")));
        }
        let band = options.band_of(bands.into())?;
        let (planes, plane, packing) = match image.planar_configuration() {
            2 => (bands.into(), band, Packing::new(image, file.byte_order(), 1, 0)?),
            _ => (1, 0, Packing::new(image, file.byte_order(), bands.into(), band)?),
        };

        let count = shape.width().div_ceil(block_width) * shape.height().div_ceil(block_height);
        let (offsets, lengths) = (offsets.unwrap_or_default(), lengths.unwrap_or_default());
        let (needed, found) = (count.saturating_mul(planes), offsets.len().min(lengths.len()));
        if found != needed {
            return Err(damaged(format_args!(
                "its header claims {shape}, or {needed} {noun}s, but it has {found}"
            )));
        }
        let blocks = offsets.into_iter().zip(lengths).skip(plane * count).take(count);
        let blocks = blocks.map(|(offset, length)| (length > 0).then_some((offset, length))).collect();
        let (kind, compression) = (packing.kind, image.compression());
        let layout =
            Self { shape, kind, file, compression, packing, noun, block_width, block_height, blocks };
        layout.require_data()?;
        Ok(layout)
    }

    fn blocks_across(&self) -> usize {
        self.shape.width().div_ceil(self.block_width)
    }

    /// The columns and rows of a block that lie within the image.
    fn extent(&self, index: usize) -> (usize, usize) {
        let (x, y) = (index % self.blocks_across(), index / self.blocks_across());
        let columns = self.block_width.min(self.shape.width() - x * self.block_width);
        (columns, self.block_height.min(self.shape.height() - y * self.block_height))
    }

    /// Refuses, before any memory is taken, an image that the file's bytes could not fill.
    fn require_data(&self) -> Result<()> {
        let Self { shape, noun, .. } = *self;
        let (file_length, expansion) = (self.file.source().len(), codec::most_expansion(self.compression)?);
        let (mut stored_cells, mut claimed_bytes, mut stored_bytes) = (0, 0_u64, 0_u64);
        for (index, block) in self.blocks.iter().enumerate() {
            let Some((offset, length)) = *block else { continue };
            if offset.saturating_add(length) > file_length {
                return invalid!(
                    "the TIFF file is truncated: {noun} {} is not within its {file_length} bytes",
                    index + 1
                );
            }
            let (columns, rows) = self.extent(index);
            stored_cells += columns * rows;
            stored_bytes = file_length.min(stored_bytes + length);
            let claimed = self.packing.row_bytes(self.block_width).saturating_mul(rows as u64);
            claimed_bytes = claimed_bytes.saturating_add(claimed);
        }
        if claimed_bytes > stored_bytes.saturating_mul(expansion) {
            return Err(damaged(format_args!(
                "its header claims {shape}, which {stored_bytes} bytes cannot hold"
            )));
        }
        if shape.area() - stored_cells
            > MOST_MISSING_CELLS.max(stored_cells.saturating_mul(MOST_MISSING_RATIO))
        {
            return invalid!(
                "its header claims {shape}, but it stores only {stored_cells} cells; a sparse file may lack 2^26 \
                 cells, or {MOST_MISSING_RATIO} times what it stores, so crop it to its data"
            );
        }
        Ok(())
    }

    /// The band's cells. Those of a missing block are `nodata`, or as in GDAL 0 if there is none.
    pub(super) fn decode(&self, nodata: Option<f64>) -> Result<Samples> {
        let missing = nodata.unwrap_or(0.0);
        if self.blocks.contains(&None) && !self.kind.holds(missing) {
            return invalid!(
                "it is sparse, but its cells cannot hold the nodata value {missing}; give --nodata"
            );
        }
        let mut samples = Samples::zeroed(self.kind, self.shape.area());
        // A shelf is a row of blocks, and so a run of whole rows of the image.
        let shelf = self.block_height.min(self.shape.height()) * self.shape.width() * self.kind.size();
        let shelves = SHARE.div_ceil(shelf);
        let shares = samples.bytes_mut().chunks_mut(shelves * shelf).enumerate().collect();
        let idle = Mutex::new(Vec::<Decompressor>::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let results = parallel::map(shares, |(index, cells): (usize, &mut [u8])| {
            let mut decompressor = idle().pop().unwrap_or_default();
            self.decode_shelves(index * shelves, cells.chunks_mut(shelf), missing, &mut decompressor)?;
            idle().push(decompressor);
            Ok(())
        });
        results.into_iter().collect::<Result<()>>()?;
        Ok(samples)
    }

    fn decode_shelves<'c>(
        &self,
        first: usize,
        shelves: impl ExactSizeIterator<Item = &'c mut [u8]>,
        missing: f64,
        decompressor: &mut Decompressor,
    ) -> Result<()> {
        let (across, size) = (self.blocks_across(), self.kind.size());
        let mut reader = Reader::new(self.file, &self.blocks[first * across..][..shelves.len() * across]);
        for (y, shelf) in (first..).zip(shelves) {
            for (x, index) in (y * across..(y + 1) * across).enumerate() {
                let (columns, rows) = self.extent(index);
                let places = shelf.chunks_mut(self.shape.width() * size);
                let places = places.map(|row| &mut row[x * self.block_width * size..][..columns * size]);
                match self.blocks[index] {
                    Some(block) => {
                        let decoded = self.rows(reader.read(block)?, rows, decompressor);
                        let decoded = decoded
                            .map_err(|cause| damaged(format_args!("{} {}: {cause}", self.noun, index + 1)))?;
                        decoded.zip(places).for_each(|(row, cells)| self.packing.unpack(row, cells));
                    }
                    None => places.for_each(|cells| self.kind.store(cells, repeat(missing))),
                }
            }
        }
        Ok(())
    }

    /// The rows of a block, of which there must be `count` at least and a whole block's at most.
    fn rows<'b>(
        &self,
        stored: &'b [u8],
        count: usize,
        decompressor: &'b mut Decompressor,
    ) -> Result<Chunks<'b, u8>, String> {
        let row = self.packing.row_bytes(self.block_width) as usize;
        let most = row.saturating_mul(self.block_height).min(usize::MAX / 2);
        match decompressor.run(self.compression, stored, most)? {
            bytes if bytes.len() < row * count => Err("it holds fewer cells than the header claims".into()),
            bytes if bytes.len() > most => Err("it holds more cells than the header claims".into()),
            bytes => Ok(bytes.chunks(row)),
        }
    }
}

/// Reads blocks, and small ones that follow each other in the file with one call.
struct Reader<'a> {
    file: &'a TiffFile,
    /// Where the last of the blocks to be read ends.
    end: u64,
    /// Where `bytes` are from.
    start: u64,
    bytes: Vec<u8>,
}

impl<'a> Reader<'a> {
    const AHEAD: u64 = 64 << 10;

    fn new(file: &'a TiffFile, blocks: &[Option<(u64, u64)>]) -> Self {
        let end = blocks.iter().flatten().map(|(offset, length)| offset + length).max();
        Self { file, end: end.unwrap_or(0), start: 0, bytes: Vec::new() }
    }

    fn read(&mut self, (offset, length): (u64, u64)) -> Result<&[u8]> {
        if offset < self.start || offset + length > self.start + self.bytes.len() as u64 {
            let wanted = if 4 * length < Self::AHEAD { Self::AHEAD.min(self.end - offset) } else { length };
            (self.start, self.bytes) = (offset, self.file.source().read_exact_at(offset, wanted as usize)?);
        }
        Ok(&self.bytes[(offset - self.start) as usize..][..length as usize])
    }
}
