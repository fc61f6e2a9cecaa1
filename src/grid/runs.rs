//! Straight runs across open ground, found 56 cells at a time.
//!
//! The grid is held as bits four times, turned so that each direction runs toward higher bits. So
//! one piece of code, with no branch on the direction, finds where any run must stop.

use super::packed;
use crate::{Cell, Direction, Grid, Heading, memory};

/// The bits of a word that are whole, wherever in a byte the load begins.
const REACH: usize = 56;

/// A straight run, up to the first wall or jump point. A jump point is a cell just past the end of
/// a wall beside the run, where a shortest route may turn.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) steps: usize,
    /// Whether it ends on a jump point.
    pub(crate) ends_open: bool,
    /// Bit 0 is set if the cell that it starts on is open, and bit 1 if the next cell is.
    pub(crate) open: u64,
}

/// Where the cells are in one turned copy: cell (x, y) is bit `origin + x · per_x + y · per_y`.
#[derive(Debug, Clone, Copy)]
struct Layout {
    origin: usize,
    per_x: isize,
    per_y: isize,
    /// The words in a line.
    line: usize,
}

/// The open cells, and the walls and jump points that stop a run, in each direction. It takes a byte a cell.
#[derive(Debug, Clone)]
pub(crate) struct Runs {
    layouts: [Layout; 4],
    offsets: [[isize; 8]; 4],
    /// Words in little-endian order, so that a load may begin at any byte.
    open: Vec<[u8; 8]>,
    stops: Vec<[u8; 8]>,
}

impl Runs {
    /// Takes O(cells / 64) after one pass over the grid.
    pub(crate) fn new(grid: &Grid) -> Self {
        let (columns, rows) = (grid.shape().width() + 2, grid.shape().height() + 2);
        let (row, column) = (columns.div_ceil(64), rows.div_ceil(64));
        let (by_rows, by_columns) = (rows * row, columns * column);
        let total = 2 * (by_rows + by_columns);
        let mut open = memory::zeroed::<[u8; 8]>(total + 1);

        let (forward, backward) = open[..total].split_at_mut(total / 2);
        let (right, down) = forward.split_at_mut(by_rows);
        for (words, cells) in right.chunks_exact_mut(row).zip(grid.open_slots().chunks_exact(columns)) {
            words.as_flattened_mut().iter_mut().zip(packed(cells)).for_each(|(byte, bits)| *byte = bits);
        }
        for (across, along) in (0..column).flat_map(|along| (0..row).map(move |across| (across, along))) {
            let word = |y: usize| {
                right.get((64 * along + y) * row + across).map_or(0, |&word| u64::from_le_bytes(word))
            };
            let lines = down[64 * across * column..].chunks_exact_mut(column);
            lines
                .zip(transposed(std::array::from_fn(word)))
                .for_each(|(line, word)| line[along] = word.to_le_bytes());
        }
        for (mirrored, &word) in backward.iter_mut().rev().zip(&*forward) {
            *mirrored = u64::from_le_bytes(word).reverse_bits().to_le_bytes();
        }

        let right = Layout { origin: 64 * row + 1, per_x: 1, per_y: 64 * row as isize, line: row };
        let down = Layout {
            origin: 64 * (by_rows + column) + 1,
            per_x: 64 * column as isize,
            per_y: 1,
            line: column,
        };
        let mirror = |Layout { origin, per_x, per_y, line }| Layout {
            origin: 64 * total - 1 - origin,
            per_x: -per_x,
            per_y: -per_y,
            line,
        };
        let layouts = [mirror(down), right, down, mirror(right)];
        let offsets = layouts.map(|Layout { per_x, per_y, .. }| {
            Heading::ALL.map(Heading::delta).map(|(dx, dy)| dx * per_x + dy * per_y)
        });
        let mut runs = Self { layouts, offsets, open, stops: memory::zeroed(total + 1) };
        runs.find_stops(row..by_rows, row);
        runs.find_stops(by_rows..total - by_rows, column);
        runs.find_stops(total - by_rows..total - row, row);
        // The first and last rows are the border.
        runs.stops[..row].fill([u8::MAX; 8]);
        runs.stops[total - row..].fill([u8::MAX; 8]);
        runs
    }

    /// Works out the stops in some `words` of a copy whose lines have `line` words.
    fn find_stops(&mut self, words: std::ops::Range<usize>, line: usize) {
        let word = |at: usize| self.open.get(at).map_or(0, |&word| u64::from_le_bytes(word));
        // For each cell of a word, whether the one before it is open.
        let before = |at: usize| word(at) << 1 | word(at.wrapping_sub(1)) >> 63;
        for at in words {
            let mut stops = !word(at);
            for beside in [at.wrapping_sub(line), at + line] {
                stops |= word(beside) & !before(beside) & before(at);
            }
            self.stops[at] = stops.to_le_bytes();
        }
    }

    /// Builds or removes a wall, in constant time.
    pub(crate) fn set_wall(&mut self, cell: Cell, wall: bool) {
        for direction in Direction::ALL {
            let (bit, line) = (self.bits(cell)[direction as usize], self.layouts[direction as usize].line);
            let byte = &mut self.open.as_flattened_mut()[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(!wall) << (bit % 8);
            for near in [bit - 64 * line, bit, bit + 64 * line] {
                self.find_stops((near - 1) / 64..(near + 1) / 64 + 1, line);
            }
        }
    }

    /// The number of the bit for `cell` in the copy that runs in each direction.
    #[inline(always)]
    pub(crate) fn bits(&self, cell: Cell) -> [usize; 4] {
        let bit = |direction: Direction| {
            let Layout { origin, per_x, per_y, .. } = self.layouts[direction as usize];
            origin.wrapping_add_signed(cell.x as isize * per_x + cell.y as isize * per_y)
        };
        let (right, down, last) =
            (bit(Direction::Right), bit(Direction::Down), 64 * (self.open.len() - 1) - 1);
        [last - down, right, down, last - right]
    }

    /// What a step in `heading` adds to a bit's number in the copy that runs in `direction`.
    #[inline(always)]
    pub(crate) fn offset(&self, direction: Direction, heading: Heading) -> isize {
        self.offsets[direction as usize][heading as usize]
    }

    /// Whether the cell of `bit` is open, and the one before it is a wall.
    #[inline(always)]
    pub(crate) fn is_past_wall(&self, bit: usize) -> bool {
        self.words_at(bit - 1)[0] & 3 == 2
    }

    /// The run from the cell of `bit`, which may be on the border.
    #[inline(always)]
    pub(crate) fn run(&self, bit: usize) -> Run {
        let [open, stops] = self.words_at(bit);
        let (mut passed, mut words) = (0, [open, stops & !1]);
        while words[1] == 0 {
            passed += REACH;
            words = self.words_at(bit + passed);
        }
        let steps = words[1].trailing_zeros();
        Run { steps: passed + steps as usize, ends_open: words[0] >> steps & 1 == 1, open }
    }

    /// The open cells and the stops from `bit` on, for at least [`REACH`] cells.
    #[inline(always)]
    fn words_at(&self, bit: usize) -> [u64; 2] {
        let open = self.open.as_flattened();
        let stops = &self.stops.as_flattened()[..open.len()];
        let word =
            |bytes: &[u8]| u64::from_le_bytes(bytes[bit / 8..bit / 8 + 8].try_into().expect("it is a word"));
        [word(open) >> (bit % 8), word(stops) >> (bit % 8)]
    }
}

/// Swaps the rows and columns of a square of bits, by swapping ever smaller quarters.
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    let mut low_halves = u64::MAX >> 32;
    for half in [32, 16, 8, 4, 2, 1] {
        for square in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> half ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differ << half, *lower ^ differ);
            }
        }
        low_halves ^= low_halves << (half / 2);
    }
    rows
}
