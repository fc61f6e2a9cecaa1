//! Sets of the cells of a window, a bit each, and the step from one level to the next.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::reach::{Window, overlap};
use crate::grid::packed;
use crate::{Cell, Direction, Grid};

const LANES: usize = 8;

/// Where cells lie in a set. Each row is whole words and ends in a wall, so a step is a shift of
/// the whole set. Sets lie in a line, with blank words between them for shifts to read.
#[derive(Clone)]
pub(super) struct Frame {
    window: Window,
    /// The words in a row, and in a set.
    across: usize,
    pub words: usize,
}

impl Frame {
    pub fn new(window: Window) -> Self {
        let across = window.columns.len() / 64 + 1;
        Self { across, words: (window.rows.len() * across).next_multiple_of(LANES), window }
    }

    /// The words of the set at `index`.
    pub fn set(&self, index: usize) -> Range<usize> {
        let first = (index + 1) * self.across.next_multiple_of(LANES) + index * self.words;
        first..first + self.words
    }

    /// Makes `count` empty sets in some `memory`.
    pub fn blank(&self, count: usize, mut memory: Vec<u64>) -> Vec<u64> {
        memory.clear();
        memory.resize(self.set(count).start + 1, 0);
        memory
    }

    /// The word of a set in which row `y` starts.
    fn row(&self, y: usize) -> usize {
        (y - self.window.rows.start) * self.across
    }

    /// The word of `cell`, and its bit in that.
    fn locate(&self, cell: Cell) -> Option<(usize, u64)> {
        let x = self.window.contains(cell).then(|| cell.x - self.window.columns.start)?;
        Some((self.row(cell.y) + x / 64, 1 << (x % 64)))
    }

    pub fn holds(&self, set: &[u64], cell: Cell) -> bool {
        self.locate(cell).is_some_and(|(word, bit)| set[word] & bit != 0)
    }

    /// Two sets: the open cells, and the exit.
    pub fn terrain(&self, grid: &Grid, exit: Cell) -> Vec<u64> {
        let mut sets = self.blank(2, Vec::new());
        for (words, y) in sets[self.set(0)].chunks_mut(self.across).zip(self.window.rows.clone()) {
            let row = grid.shape().slot(Cell::new(self.window.columns.start, y)) as usize;
            for (word, cells) in
                words.iter_mut().zip(grid.open_slots()[row..][..self.window.columns.len()].chunks(64))
            {
                *word = packed(cells).rfold(0, |word, byte| word << 8 | u64::from(byte));
            }
        }
        if let Some((word, bit)) = self.locate(exit) {
            sets[self.set(1)][word] = bit;
        }
        sets
    }

    /// Makes `set` the cells of `part` that are in a set of an `other` frame. Returns the rows
    /// from its first cell to its last.
    pub fn copy(&self, set: &mut [u64], part: &Window, other: &Self, cells: &[u64]) -> Option<Range<usize>> {
        let columns = overlap(&part.columns, &other.window.columns);
        let (left, other_left) = (self.window.columns.start, other.window.columns.start);
        set.fill(0);
        for word in 0..self.across {
            let Range { start, end } = overlap(&columns, &(left + 64 * word..left + 64 * word + 64));
            for y in overlap(&part.rows, &other.window.rows).take_while(|_| start < end) {
                let from = other.row(y) + (start - other_left) / 64;
                let bits = (u128::from(cells[from + 1]) << 64 | u128::from(cells[from]))
                    >> ((start - other_left) % 64);
                let bits = (bits as u64 & u64::MAX >> (64 - (end - start))) << ((start - left) % 64);
                set[self.row(y) + word] = bits;
            }
        }
        let (first, last) =
            (set.iter().position(|&bits| bits != 0)?, set.iter().rposition(|&bits| bits != 0)?);
        Some(self.window.rows.start + first / self.across..self.window.rows.start + last / self.across + 1)
    }

    /// Makes the `rows` of a `level` from the one `below`: a set for each of `commands`, from the
    /// set after them, which is given.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        simd: S,
        terrain: &[u64],
        commands: impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator,
        rows: Range<usize>,
        below: &[u64],
        level: &mut [u64],
    ) {
        if rows.is_empty() {
            return;
        }
        let first = self.row(rows.start) / LANES * LANES;
        let words = self.row(rows.end).next_multiple_of(LANES) - first;
        let band = Band { simd, across: self.across, words };
        let [open, exit] = [0, 1].map(|index| self.set(index).start + first);
        let (is_open, is_exit) = (band.at(terrain, open), band.at(terrain, exit));
        for (index, command) in commands.enumerate().rev() {
            let (here, next) = (self.set(index).start + first, self.set(index + 1).start + first);
            let (level, later) = level.split_at_mut(here + words);
            let (same, deleted) = (band.at(below, here), band.at(below, next));
            let (up, down) = (band.at(below, here - self.across), band.at(below, here + self.across));
            let (left, right) =
                (band.behind(below, here, Direction::Left), band.behind(below, here, Direction::Right));
            let is_free = band.behind(terrain, open, command);
            let (stayed, moved) =
                (band.at(later, next - here - words), band.behind(later, next - here - words, command));
            for (at, cells) in level[here..].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let edited = deleted(at) | same(at) | up(at) | down(at) | left(at) | right(at);
                let ran = moved(at) | stayed(at) & !is_free(at);
                *cells = ((edited | ran) & is_open(at) | is_exit(at)).into();
            }
        }
    }
}

/// Some rows of a set, to be read a vector at a time.
#[derive(Clone, Copy)]
struct Band<S> {
    simd: S,
    across: usize,
    words: usize,
}

impl<S: Simd> Band<S> {
    /// The cells of the band that starts at the word `first`.
    #[inline(always)]
    fn at(self, sets: &[u64], first: usize) -> impl Fn(usize) -> u64x8<S> {
        let vectors = sets[first..][..self.words].as_chunks::<LANES>().0;
        #[inline(always)]
        move |at| vectors[at].simd_into(self.simd)
    }

    /// The cells whose neighbour that `way` is one of those.
    #[inline(always)]
    fn behind(self, sets: &[u64], first: usize, way: Direction) -> impl Fn(usize) -> u64x8<S> {
        let (dx, dy) = way.delta();
        let bits = (64 * first).wrapping_add_signed(dx + dy * 64 * self.across as isize);
        let (low, high, shift) = (self.at(sets, bits / 64), self.at(sets, bits / 64 + 1), (bits % 64) as u32);
        #[inline(always)]
        move |at| low(at) >> shift | high(at) << 1 << (63 - shift)
    }
}
