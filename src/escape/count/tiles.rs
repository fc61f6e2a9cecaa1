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

/// A grid of arrows. Memory is taken as rows are put in.
pub(crate) struct Tiles {
    pub(super) shape: Shape,
    /// The tiles in a band.
    pub(super) across: usize,
    pub(super) words: Buffer<u64>,
}

/// Some whole bands, for one thread to fill.
pub(crate) struct Bands<'a> {
    across: usize,
    words: &'a mut [u64],
}

impl Tiles {
    /// A grid whose rows have yet to be put in.
    pub(crate) fn new(shape: Shape) -> Self {
        let across = shape.width() / SIDE + 1;
        let mut words = Buffer::<u64>::zeroed((shape.height().div_ceil(SIDE) + 2) * 2 * across);
        // Zeros point down, which suits all but the band above.
        bytemuck::cast_slice_mut(&mut words[across..])[..shape.width()].fill(u8::MAX);
        Self { shape, across, words }
    }

    /// Sets the row at `y`. Returns false if a letter is not an arrow.
    #[inline]
    pub(crate) fn put_row(&mut self, y: usize, letters: &[u8]) -> bool {
        let mut all = Bands { across: self.across, words: &mut self.words[2 * self.across..] };
        all.put_rows(y, std::iter::once(letters))
    }

    /// The grid in parts of `rows` rows, which is a multiple of eight.
    #[cfg(feature = "formats")]
    pub(crate) fn parts(&mut self, rows: usize) -> impl Iterator<Item = Bands<'_>> {
        let (across, band) = (self.across, 2 * self.across);
        let inside = &mut self.words[band..][..self.shape.height().div_ceil(SIDE) * band];
        inside.chunks_mut(rows / SIDE * band).map(move |words| Bands { across, words })
    }
}

impl Bands<'_> {
    /// Sets the rows from `first` on. Returns false if a letter is not an arrow.
    #[inline]
    pub(crate) fn put_rows<'a>(&mut self, first: usize, rows: impl Iterator<Item = &'a [u8]>) -> bool {
        let bytes = self.across * SIDE;
        let planes: &mut [u8] = bytemuck::cast_slice_mut(self.words);
        dispatch!(simd::level(), _ => {
            let mut valid = true;
            for (y, letters) in (first..).zip(rows) {
                let (up_or_right, up_or_left) = planes[y / SIDE * 2 * bytes..].split_at_mut(bytes);
                let bit = 1 << (y % SIDE);
                for ((&letter, up_or_right), up_or_left) in letters.iter().zip(up_or_right).zip(up_or_left) {
                    valid &= is_arrow(letter);
                    // In ASCII, these bits tell the four letters apart in either case.
                    *up_or_right |= if letter & 0b1_0000 != 0 { bit } else { 0 };
                    *up_or_left |= if letter & 0b0_1001 != 0 { bit } else { 0 };
                }
            }
            valid
        })
    }
}

#[inline(always)]
pub(super) fn is_arrow(letter: u8) -> bool {
    let lower = letter | 0x20;
    (lower == b'u') | (lower == b'r') | (lower == b'd') | (lower == b'l')
}
