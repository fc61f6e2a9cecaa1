//! Two bits a cell, in lines that are either the grid's rows or its columns.
//!
//! A line is words of 64 cells. The lines are cut into eight blocks, one for each lane of a
//! vector, so that one instruction works on eight lines that are far apart.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use crate::memory;

pub(super) const LANES: usize = 8;
pub(super) type Vector<S> = fearless_simd::u64x8<S>;

/// The low and the high bit of 64 cells of a line, in each lane.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Pair {
    pub low: [u64; LANES],
    pub high: [u64; LANES],
}

/// Where each line lies in a slice of [`Pair`]s.
pub(super) struct LineLayout {
    /// The words in a line.
    pub words: usize,
    /// The lines in a lane.
    pub depth: usize,
    /// For each line, the place of its first low word, counted in words.
    starts: Vec<usize>,
}

/// The words in a pair.
const PAIR: usize = 2 * LANES;

impl LineLayout {
    /// For `lines` lines of `length` cells.
    pub fn new(lines: usize, length: usize) -> Self {
        let (words, depth) = (length.div_ceil(64), lines.div_ceil(LANES));
        let all = (0..LANES).flat_map(|lane| (0..depth).map(move |index| index * words * PAIR + lane));
        let mut starts = memory::with_capacity(lines);
        all.take(lines).for_each(|start| starts.push(start));
        Self { words, depth, starts }
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.words * self.depth
    }

    /// The pair and the lane that hold `word` of `line`.
    pub fn locate(&self, line: usize, word: usize) -> (usize, usize) {
        (self.starts[line] / PAIR + word, self.starts[line] % PAIR)
    }

    /// The two bits of the cell at `position` in `line`.
    pub fn get(&self, pairs: &[Pair], line: usize, position: usize) -> u64 {
        let (pair, lane) = self.locate(line, position / 64);
        let bit = |words: [u64; LANES]| words[lane] >> (position % 64) & 1;
        bit(pairs[pair].high) << 1 | bit(pairs[pair].low)
    }

    /// Writes `pairs` to `transposed` in the layout `across`, whose lines cross these.
    #[inline(always)]
    pub fn transpose<S: Simd>(
        &self,
        simd: S,
        pairs: &[Pair],
        across: &Self,
        transposed: &mut [Pair],
        strip: &mut [Squares],
    ) {
        let source: &[u64] = bytemuck::cast_slice(pairs);
        // A strip is 64 of these lines. It becomes one word of each line across.
        for (target_word, lines) in self.starts.chunks(64).enumerate() {
            for (first_word, squares) in (0..self.words).step_by(SQUARE_WORDS).zip(&mut *strip) {
                for word in 0..SQUARE_WORDS.min(self.words - first_word) {
                    let source = &source[(first_word + word) * PAIR..];
                    for (row, &start) in squares.iter_mut().zip(lines) {
                        let pair = &source[start..][..=LANES];
                        (row[2 * word], row[2 * word + 1]) = (pair[0], pair[LANES]);
                    }
                }
                squares[lines.len()..].fill([0; LANES]);
                swap_blocks::<S, 8>(simd, squares, lines.len());
                swap_blocks::<S, 1>(simd, squares, across.depth);
            }
            // Whole pairs are written: a word at a time, most writes would miss the cache.
            for index in 0..across.depth {
                let pair = &mut transposed[index * across.words + target_word];
                for lane in 0..LANES {
                    let line = lane * across.depth + index;
                    let (row, word) = (&strip[line / 64 / SQUARE_WORDS][line % 64], line / 64 % SQUARE_WORDS);
                    (pair.low[lane], pair.high[lane]) = (row[2 * word], row[2 * word + 1]);
                }
            }
        }
    }
}

/// A square of 64×64 bits in each lane: the low and the high bits of a few words of 64 lines.
pub(super) type Squares = [[u64; LANES]; 64];
pub(super) const SQUARE_WORDS: usize = LANES / 2;

/// Half of a transposition: swaps the corner blocks of sides `4 * UNIT`, `2 * UNIT` and `UNIT`.
/// Those three steps mix rows in groups of eight, which stay in registers; a thin grid has few `groups`.
#[inline(always)]
fn swap_blocks<S: Simd, const UNIT: usize>(simd: S, squares: &mut Squares, groups: usize) {
    for first in 0..groups.min(8) {
        let mut rows = [Vector::splat(simd, 0); 8];
        for index in 0..8 {
            rows[index] = squares[first * 8 / UNIT + index * UNIT].simd_into(simd);
        }
        swap_corners::<S, UNIT, 4>(&mut rows);
        swap_corners::<S, UNIT, 2>(&mut rows);
        swap_corners::<S, UNIT, 1>(&mut rows);
        for index in 0..8 {
            squares[first * 8 / UNIT + index * UNIT] = rows[index].into();
        }
    }
}

/// Swaps bits between each two of `rows` that are `GAP` apart.
#[inline(always)]
fn swap_corners<S: Simd, const UNIT: usize, const GAP: usize>(rows: &mut [Vector<S>; 8]) {
    let side = (GAP * UNIT) as u32;
    let low_halves = const { u64::MAX / ((1 << (GAP * UNIT)) + 1) };
    for couple in 0..4 {
        let upper = couple / GAP * 2 * GAP + couple % GAP;
        let differing = (rows[upper] >> side ^ rows[upper + GAP]) & low_halves;
        rows[upper] ^= differing << side;
        rows[upper + GAP] ^= differing;
    }
}
