//! Two bits a cell, in lines that are either the grid's rows or its columns.
//!
//! A line is words of 64 cells. The lines are cut into four stretches, one for each lane of a
//! vector, so that one instruction works on four lines that are far apart.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x4};

pub(super) const LANES: usize = 4;

/// The low and the high bit of 64 cells of a line, in each lane.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Pair {
    pub low: [u64; LANES],
    pub high: [u64; LANES],
}

/// Where each line lies in a slice of [`Pair`]s.
pub(super) struct Layout {
    /// The words in a line.
    pub words: usize,
    /// The lines in a lane.
    pub depth: usize,
    /// For each line, the place of its first low word, counted in words.
    starts: Vec<usize>,
}

/// The words in a pair.
const PAIR: usize = 2 * LANES;

impl Layout {
    /// For `lines` lines of `length` cells.
    pub fn new(lines: usize, length: usize) -> Self {
        let (words, depth) = (length.div_ceil(64), lines.div_ceil(LANES));
        let all = (0..LANES).flat_map(|lane| (0..depth).map(move |index| index * words * PAIR + lane));
        Self { words, depth, starts: all.take(lines).collect() }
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

    /// Writes `pairs` to `turned` in the layout `across`, whose lines cross these.
    #[inline(always)]
    pub fn transpose<S: Simd>(&self, simd: S, pairs: &[Pair], across: &Self, turned: &mut [Pair]) {
        let source: &[u64] = bytemuck::cast_slice(pairs);
        let target: &mut [u64] = bytemuck::cast_slice_mut(turned);
        // Four squares of 64×64 bits at a time: the low and the high bits of two words.
        let mut squares = [[0; LANES]; 64];
        for (target_word, lines) in self.starts.chunks(64).enumerate() {
            for (couple, crossing) in across.starts.chunks(128).enumerate() {
                let halves = crossing.len().div_ceil(64);
                for (row, &start) in squares.iter_mut().zip(lines) {
                    let words = &source[start + 2 * couple * PAIR..];
                    *row = if halves == 2 {
                        [words[0], words[LANES], words[PAIR], words[PAIR + LANES]]
                    } else {
                        [words[0], words[LANES], 0, 0]
                    };
                }
                squares[lines.len()..].fill([0; LANES]);
                swap_blocks::<S, 8>(simd, &mut squares, lines.len());
                swap_blocks::<S, 1>(simd, &mut squares, crossing.len().div_ceil(8));
                for (half, crossing) in crossing.chunks(64).enumerate() {
                    for (row, &start) in squares.iter().zip(crossing) {
                        let words = &mut target[start + target_word * PAIR..][..=LANES];
                        (words[0], words[LANES]) = (row[2 * half], row[2 * half + 1]);
                    }
                }
            }
        }
    }
}

/// Half of a transposition: swaps the corner blocks of sides `4 * UNIT`, `2 * UNIT` and `UNIT`.
/// Those three steps mix rows in groups of eight, which stay in registers; a thin grid has few `groups`.
#[inline(always)]
fn swap_blocks<S: Simd, const UNIT: usize>(simd: S, squares: &mut [[u64; LANES]; 64], groups: usize) {
    for first in 0..groups.min(8) {
        let mut rows = [u64x4::splat(simd, 0); 8];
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
fn swap_corners<S: Simd, const UNIT: usize, const GAP: usize>(rows: &mut [u64x4<S>; 8]) {
    let side = (GAP * UNIT) as u32;
    let low_halves = const { u64::MAX / ((1 << (GAP * UNIT)) + 1) };
    for couple in 0..4 {
        let upper = couple / GAP * 2 * GAP + couple % GAP;
        let differing = (rows[upper] >> side ^ rows[upper + GAP]) & low_halves;
        rows[upper] ^= differing << side;
        rows[upper + GAP] ^= differing;
    }
}
