//! Every cell's distance to the exit, in one bit.
//!
//! A step changes the distance by exactly 1, so its lowest bit is the colour of a chessboard. The
//! next bit then tells whether a step goes up or down, which is all that either method asks.

use super::Question;
use crate::Cell;
use crate::grid::packed;
use crate::grid::tiles::{OPEN, Ring, SIDE, Tiling};
use crate::memory::Buffer;

/// A tile's cells that the exit reaches, and those whose distance has its second bit set.
const REACHED: usize = 2;
const HIGH: usize = 3;

pub(super) struct Distances {
    /// The start's distance, in full.
    pub of_start: usize,
    exit: Cell,
    tiling: Tiling,
    tiles: Buffer<[u64; 4]>,
}

impl Distances {
    /// `None` if walls part the start from the exit.
    pub fn measure(Question { grid, start, exit, .. }: Question) -> Option<Self> {
        let tiling = Tiling::over(grid.shape());
        let mut buffer = Buffer::<[u64; 4]>::zeroed(tiling.0.slots());
        let tiles = &mut *buffer;
        for (y, row) in grid.open_rows().enumerate() {
            let first = tiling.locate(Cell::new(0, y)).0 as usize;
            for (tile, open) in tiles[first..].iter_mut().zip(packed(row)) {
                tile[OPEN] |= u64::from(open) << (y % SIDE * SIDE);
            }
        }

        let (start_slot, start_bit) = tiling.locate(start);
        let (mut ring, mut of_start) = (Ring::before(tiling, exit), 0);
        for distance in 0_usize.. {
            let high = if distance & 2 == 0 { 0 } else { u64::MAX };
            let note = |tile: &mut [u64; 4], cells: u64| {
                tile[REACHED] |= cells;
                tile[HIGH] |= cells & high;
            };
            if !ring.widen(tiles, note) {
                break;
            }
            of_start += usize::from(tiles[start_slot as usize][OPEN] & start_bit != 0);
        }
        let is_reached = tiles[start_slot as usize][REACHED] & start_bit != 0;
        is_reached.then_some(Self { of_start, exit, tiling, tiles: buffer })
    }

    /// The distance of `cell`, given that of a `neighbour`.
    #[inline]
    pub fn beside(&self, neighbour: usize, cell: Cell) -> usize {
        let (slot, bit) = self.tiling.locate(cell);
        let is_high = self.tiles[slot as usize][HIGH] & bit != 0;
        // One less and one more differ in their second bit.
        neighbour + 1 - 2 * usize::from(is_high != ((neighbour + 1) & 2 != 0))
    }

    /// For each 64 cells of row `y`: those that the exit reaches, and the two low bits of the distances.
    #[inline]
    pub fn row(&self, y: usize) -> impl Iterator<Item = [u64; 3]> {
        let first = self.tiling.locate(Cell::new(0, y)).0 as usize;
        let low = 0xAAAA_AAAA_AAAA_AAAA >> ((y + self.exit.x + self.exit.y) % 2);
        self.tiles[first..][..self.tiling.0.width()].chunks(64 / SIDE).map(move |tiles| {
            let bytes = |set: usize| tiles.iter().map(move |tile| tile[set] >> (y % SIDE * SIDE) & 0xFF);
            let word = |set| bytes(set).rfold(0, |word, byte| word << 8 | byte);
            [word(REACHED), low, word(HIGH)]
        })
    }
}
