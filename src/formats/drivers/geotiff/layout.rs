//! The blocks, strips or tiles, that make up one band of an image.

use std::iter::repeat;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tiff_reader::Ifd;

use super::codec::{Codec, Decompressor};
use super::file::{Tiff, damaged};
use super::row::RowFormat;
use crate::formats::bytes::RandomAccess;
use crate::formats::drivers::values::{Kind, Samples};
use crate::formats::error::invalid;
use crate::formats::{Error, Result};
use crate::{Shape, memory, parallel, stop};

/// A thread fills about this many bytes at a time.
const SHARE: usize = 256 << 10;
/// Small blocks that follow each other in the file are read this many bytes at a time.
const READ_AHEAD: u64 = 64 << 10;
/// Missing blocks cost a file nothing, so they are believed only up to this many cells, or this
/// many times the cells that are stored.
const MOST_MISSING_CELLS: usize = 1 << 26;
const MOST_MISSING_RATIO: usize = 100;

/// A band whose tags have been checked against each other and the length of the file.
pub(super) struct Layout<'a> {
    pub shape: Shape,
    file: &'a RandomAccess,
    codec: Codec,
    row: RowFormat,
    /// "strip" or "tile".
    noun: &'static str,
    block_width: usize,
    block_height: usize,
    /// Where in the file each block is, in row order. A missing one is empty.
    blocks: Vec<Range<u64>>,
}

/// What a thread keeps from one block to the next.
#[derive(Default)]
struct Worker {
    decompressor: Decompressor,
    /// The part of the file that `stored` starts with.
    held: Range<u64>,
    stored: Vec<u8>,
    block: Vec<u8>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(tiff: &'a Tiff, image: &Ifd, band: usize) -> Result<Self> {
        let (file, codec) = (&*tiff.bytes, Codec::new(image.compression())?);
        let shape = Shape::new(image.width() as usize, image.height() as usize)?;
        let (noun, size, offsets, lengths) = match image.tile_width().zip(image.tile_height()) {
            Some(size) => ("tile", size, image.tile_offsets(), image.tile_byte_counts()),
            None => {
                let size = (image.width(), image.rows_per_strip().min(image.height()));
                ("strip", size, image.strip_offsets(), image.strip_byte_counts())
            }
        };
        let (bands, block_width, block_height) =
            (image.samples_per_pixel().into(), size.0 as usize, size.1 as usize);
        if bands == 0 || block_width == 0 || block_height == 0 {
            return Err(damaged(format_args!("its {noun}s have no size")));
        }
        let (planes, plane, row) = match image.planar_configuration() {
            2 => (bands, band, RowFormat::new(image, codec, tiff.tags.byte_order(), 1, 0)?),
            _ => (1, 0, RowFormat::new(image, codec, tiff.tags.byte_order(), bands, band)?),
        };

        let (offsets, mut lengths) = (offsets.unwrap_or_default(), lengths.unwrap_or_default());
        // Some writers leave out the length of a lone strip. As in libtiff, it is then the rest of the file.
        if let ([offset @ (1..)], [] | [0]) = (&offsets[..], &lengths[..]) {
            lengths = vec![file.size().saturating_sub(*offset).max(1)];
        }
        let count = shape.width().div_ceil(block_width) * shape.height().div_ceil(block_height);
        let (needed, found) = (count.saturating_mul(planes), offsets.len().min(lengths.len()));
        if found < needed {
            return Err(damaged(format_args!(
                "its header claims {shape}, or {needed} {noun}s, but it has {found}"
            )));
        }
        let blocks = offsets.into_iter().zip(lengths).skip(plane * count).take(count);
        let blocks = blocks.map(|(offset, length)| offset..offset.saturating_add(length)).collect();
        let mut layout = Self { shape, file, codec, row, noun, block_width, block_height, blocks };
        if codec == Codec::None && !image.is_tiled() {
            layout.recut_raw_strips();
        }
        layout.require_data()?;
        Ok(layout)
    }

    fn kind(&self) -> Kind {
        self.row.kind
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

    /// The bytes of those rows, once decompressed.
    fn block_bytes(&self, index: usize) -> u64 {
        self.row.bytes(self.block_width).saturating_mul(self.extent(index).1 as u64)
    }

    /// Drops the padding of uncompressed strips. Those that then follow each other, be they many
    /// tiny ones or a single huge one, are cut into a thread's shares.
    fn recut_raw_strips(&mut self) {
        for index in 0..self.blocks.len() {
            let Range { start, end } = self.blocks[index];
            self.blocks[index].end = end.min(start.saturating_add(self.block_bytes(index)));
        }
        let is_whole =
            |(index, block): (usize, &Range<u64>)| block.end - block.start == self.block_bytes(index);
        let is_one_run = self.blocks.windows(2).all(|pair| pair[0].end == pair[1].start);
        if is_one_run && self.blocks.iter().enumerate().all(is_whole) {
            let (start, end) = (self.blocks[0].start, self.blocks[self.blocks.len() - 1].end);
            if end <= self.file.size() {
                let row = self.row.bytes(self.block_width) as usize;
                self.block_height = SHARE.div_ceil(row);
                let step = self.block_height * row;
                self.blocks =
                    (start..end).step_by(step).map(|start| start..end.min(start + step as u64)).collect();
            }
        }
    }

    /// Refuses, before any memory is taken, an image that the file's bytes could not fill.
    fn require_data(&self) -> Result<()> {
        let (Self { shape, noun, .. }, file_size) = (self, self.file.size());
        let (mut stored_cells, mut claimed_bytes, mut stored_bytes) = (0, 0_u64, 0_u64);
        for (index, block) in self.blocks.iter().enumerate().filter(|(_, block)| !block.is_empty()) {
            if block.end > file_size {
                return invalid!(
                    "the TIFF file is truncated: {noun} {} is not within its {file_size} bytes",
                    index + 1
                );
            }
            let (columns, rows) = self.extent(index);
            stored_cells += columns * rows;
            stored_bytes = file_size.min(stored_bytes + (block.end - block.start));
            claimed_bytes = claimed_bytes.saturating_add(self.block_bytes(index));
        }
        if claimed_bytes > stored_bytes.saturating_mul(self.codec.most_expansion()) {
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
        if self.blocks.iter().any(Range::is_empty) && !self.kind().is_float() && !self.kind().holds(missing) {
            return Err(Error::BadNodata(missing.to_string()));
        }
        let mut samples = Samples::zeroed(self.kind(), self.shape.area());
        // A row of blocks is a run of whole rows of the image.
        let block_row = self.block_height.min(self.shape.height()) * self.shape.width() * self.kind().size();
        let rows_a_share = SHARE.div_ceil(block_row);
        let shares = samples.bytes_mut().chunks_mut(rows_a_share * block_row).enumerate().collect();
        let idle = Mutex::new(Vec::<Worker>::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let results = parallel::map(shares, |(share, cells): (usize, &mut [u8])| {
            let mut worker = idle().pop().unwrap_or_default();
            for (y, cells) in (share * rows_a_share..).zip(cells.chunks_mut(block_row)) {
                (0..self.blocks_across())
                    .try_for_each(|x| self.decode_block(x, y, cells, missing, &mut worker))?;
            }
            idle().push(worker);
            Ok(())
        });
        results.into_iter().collect::<Result<()>>()?;
        Ok(samples)
    }

    /// Decodes the block in column `x` and row `y` into its part of that row's `cells`.
    fn decode_block(
        &self,
        x: usize,
        y: usize,
        cells: &mut [u8],
        missing: f64,
        worker: &mut Worker,
    ) -> Result<()> {
        stop::check();
        let (index, size) = (y * self.blocks_across() + x, self.kind().size());
        let (is_missing, row_bytes) =
            (self.blocks[index].is_empty(), self.row.bytes(self.block_width) as usize);
        if !is_missing && self.row.is_plain() && self.block_width == self.shape.width() {
            self.decompress(index, cells, worker)?;
            return cells.chunks_mut(row_bytes).try_for_each(|row| self.row.restore(row));
        }
        let columns = self.extent(index).0;
        let places = cells.chunks_mut(self.shape.width() * size);
        let places = places.map(|row| &mut row[x * self.block_width * size..][..columns * size]);
        if is_missing {
            places.for_each(|cells| self.kind().store(cells, repeat(missing)));
            return Ok(());
        }
        let mut buffer = std::mem::take(&mut worker.block);
        let block = room(&mut buffer, self.block_bytes(index));
        self.decompress(index, block, worker)?;
        for (row, cells) in block.chunks_mut(row_bytes).zip(places) {
            self.row.restore(row)?;
            self.row.unpack(row, cells);
        }
        worker.block = buffer;
        Ok(())
    }

    fn decompress(&self, index: usize, bytes: &mut [u8], worker: &mut Worker) -> Result<()> {
        let (Range { start, end }, Worker { decompressor, held, stored, .. }) =
            (self.blocks[index].clone(), worker);
        if self.codec == Codec::None && end - start == bytes.len() as u64 {
            return Ok(self.file.read_at(start, bytes)?);
        }
        if start < held.start || end > held.end {
            *held = start..end.max(start + READ_AHEAD).min(self.file.size());
            self.file.read_at(start, room(stored, held.end - start))?;
        }
        let stored = &stored[(start - held.start) as usize..(end - held.start) as usize];
        let outcome = decompressor.run(self.codec, stored, bytes);
        outcome.map_err(|cause| damaged(format_args!("{} {}: {cause}", self.noun, index + 1)))
    }
}

/// The first `len` bytes of `buffer`, which grows if it must.
fn room(buffer: &mut Vec<u8>, len: u64) -> &mut [u8] {
    if (buffer.len() as u64) < len {
        *buffer = memory::zeroed(len as usize);
    }
    &mut buffer[..len as usize]
}
