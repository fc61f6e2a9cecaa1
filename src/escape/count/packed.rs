//! Arrows packed two bits a cell, in tiles of 8×8.
//!
//! A byte is a column of eight cells with the top one in its lowest bit, so a row of text lands in
//! consecutive bytes, and eight bytes are a tile. Eight rows are a band, which holds the tiles of
//! one plane and then of the other:
//!
//! | arrow            | `D` | `L` | `R` | `U` |
//! |------------------|-----|-----|-----|-----|
//! | up or right      | 0   | 0   | 1   | 1   |
//! | up or left       | 0   | 1   | 0   | 1   |
//!
//! Round the grid lie a band above, a band below and at least a column to the right. None of their
//! cells points at the grid, so a flood never enters them.

use fearless_simd::dispatch;

use crate::memory::Buffer;
use crate::{Shape, simd};

/// The cells along a side of a tile.
pub(super) const SIDE: usize = 8;

/// A grid of `U`, `R`, `D` and `L` in two bits a cell, for when only the count of cells that escape
/// is wanted.
pub struct PackedArrows {
    pub(super) shape: Shape,
    /// The tiles in a band.
    pub(super) across: usize,
    pub(super) words: Buffer<u64>,
}

/// Some whole bands, for one thread to fill.
pub(crate) struct Bands<'a> {
    width: usize,
    words: &'a mut [u64],
}

impl PackedArrows {
    /// A grid with no rows put in yet. A large one takes memory only as they are.
    #[inline]
    pub(crate) fn new(shape: Shape) -> Self {
        let across = shape.width() / SIDE + 1;
        let mut words = Buffer::<u64>::zeroed((shape.height().div_ceil(SIDE) + 2) * 2 * across);
        // Zeros point down, which suits all but the band above.
        bytemuck::cast_slice_mut(&mut words[across..])[..shape.width()].fill(u8::MAX);
        Self { shape, across, words }
    }

    /// See [`Bands::put_rows`].
    #[inline]
    pub(crate) fn put_rows(&mut self, top: usize, letters: &[u8], pitch: usize) -> bool {
        Bands { width: self.shape.width(), words: &mut self.words[2 * self.across..] }
            .put_rows(top, letters, pitch)
    }

    /// Splits the grid into at most `count` parts, and gives each with its rows.
    #[cfg(feature = "formats")]
    pub(crate) fn split(
        &mut self,
        count: usize,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, Bands<'_>)> {
        let (width, height, band) = (self.shape.width(), self.shape.height(), 2 * self.across);
        let rows = height.div_ceil(count).next_multiple_of(SIDE);
        let parts = (0..height).step_by(rows).zip(self.words[band..].chunks_mut(rows / SIDE * band));
        parts.map(move |(top, words)| (top..height.min(top + rows), Bands { width, words }))
    }
}

impl Bands<'_> {
    /// Sets the rows from `top` on, which start every `pitch` letters. Returns whether all their
    /// letters are arrows.
    #[inline]
    pub(crate) fn put_rows(&mut self, top: usize, letters: &[u8], pitch: usize) -> bool {
        let (width, planes) = (self.width, bytemuck::cast_slice_mut::<u64, u8>(self.words));
        if width < SIDE {
            return put_short_rows(bytemuck::cast_slice_mut(planes), width, top, letters, pitch);
        }
        let plane = (width / SIDE + 1) * SIDE;
        dispatch!(simd::level(), _ => {
            let mut valid = true;
            for (y, row) in (top..).zip(letters.chunks(pitch)) {
                let (up_or_right, up_or_left) = planes[y / SIDE * 2 * plane..].split_at_mut(plane);
                let bit = 1 << (y % SIDE);
                for ((&letter, up_or_right), up_or_left) in row[..width].iter().zip(up_or_right).zip(up_or_left) {
                    valid &= is_arrow(letter);
                    *up_or_right |= if letter & UP_OR_RIGHT != 0 { bit } else { 0 };
                    *up_or_left |= if letter & UP_OR_LEFT != 0 { bit } else { 0 };
                }
            }
            valid
        })
    }
}

/// In ASCII, these bits tell the four letters apart in either case.
const UP_OR_RIGHT: u8 = 0b1_0000;
const UP_OR_LEFT: u8 = 0b0_1001;

/// [`Bands::put_rows`] for bands of one tile, whose rows are too short for vectors: each row is one word.
#[inline]
fn put_short_rows(tiles: &mut [[u64; 2]], width: usize, top: usize, letters: &[u8], pitch: usize) -> bool {
    let columns = 0x0101_0101_0101_0101 >> (8 * (SIDE - width));
    let (mut y, mut rest, mut planes) = (top, letters, [0_u64; 2]);
    while !rest.is_empty() {
        let row = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rfold(0, |row, &letter| row << 8 | u64::from(letter)),
        };
        planes[0] |= (row >> 4 & columns) << (y % SIDE);
        planes[1] |= ((row | row >> 3) & columns) << (y % SIDE);
        (y, rest) = (y + 1, &rest[pitch..]);
        if y % SIDE == 0 || rest.is_empty() {
            let tile = &mut tiles[(y - 1) / SIDE];
            (*tile, planes) = ([tile[0] | planes[0].to_le(), tile[1] | planes[1].to_le()], [0; 2]);
        }
    }
    let arrows =
        letters.chunks(128).map(|chunk| chunk.iter().map(|&letter| u8::from(is_arrow(letter))).sum::<u8>());
    arrows.map(usize::from).sum::<usize>() == (y - top) * width
}

#[inline(always)]
pub(super) fn is_arrow(letter: u8) -> bool {
    let lower = letter | 0x20;
    (lower == b'u') | (lower == b'r') | (lower == b'd') | (lower == b'l')
}
