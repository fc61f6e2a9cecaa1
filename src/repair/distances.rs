//! Each cell's distance to the goal, in one bit.
//!
//! A step changes the distance by exactly 1, so its lowest bit is the colour of a chessboard. The
//! next bit then tells whether a step goes up or down, which is all that A* and the planes ask.

use super::Question;
use crate::grid::packed;
use crate::grid::tiles::{OPEN, Part, Ring, SIDE, Tiling};
use crate::memory::Buffer;
use crate::{Cell, Shape, stop};

/// The search's own two sets, the cells that it reached, and those whose distance has its second bit set.
type Tile = [u64; 4];
const REACHED: usize = 2;
const HIGH: usize = 3;

/// The search can be interrupted once in this many rings.
const RINGS_A_CHECK: usize = 256;

pub(super) struct DistanceBits {
    /// The start's distance, in full.
    pub of_start: usize,
    /// The top left cell and the size of a rectangle that holds every cell that was reached.
    pub corner: Cell,
    pub shape: Shape,
    goal: Cell,
    tiling: Tiling,
    tiles: Buffer<Tile>,
}

impl DistanceBits {
    /// `None` if walls separate the start from the goal. The search stops half the commands' length
    /// beyond the start: going there and back needs more inserts than a whole path from the start.
    pub fn measure(Question { grid, start, goal, commands, .. }: Question) -> Option<Self> {
        let tiling = Tiling::over(grid.shape());
        let mut buffer = Buffer::<Tile>::zeroed(tiling.0.slots());
        let tiles = &mut *buffer;
        for (y, row) in grid.open_rows().enumerate() {
            let first = tiling.locate(Cell::new(0, y)).0 as usize;
            let mut row_tiles = tiles[first..].iter_mut();
            packed(row).for_each(|open| {
                row_tiles.next().expect("the tiles cover the row")[OPEN] |=
                    u64::from(open) << (y % SIDE * SIDE);
            });
        }

        let (start_slot, start_bit) = tiling.locate(start);
        let (mut ring, mut of_start, mut distance) = (Ring::before(tiling, goal), 0, 0);
        let note = |tile: &mut Tile, cells: u64, distance: usize| {
            tile[REACHED] |= cells;
            tile[HIGH] |= if distance & 2 == 0 { 0 } else { cells };
        };
        let beyond_start = commands.len() / 2 + 1;
        while distance <= of_start + beyond_start {
            if !ring.widen(tiles, |tile, cells| note(tile, cells, distance)) {
                break;
            }
            distance += 1;
            let is_before_start = tiles[start_slot as usize][OPEN] & start_bit != 0;
            // Along a corridor, a plain loop is several times faster. It leaves the start's tile to the ring.
            if let [part] = &mut ring.parts[..] {
                while distance % RINGS_A_CHECK != 0
                    && (is_before_start || distance <= of_start + beyond_start)
                    && let Some(next @ (slot, cells)) = only_way_on(tiling, tiles, *part)
                    && slot != start_slot
                {
                    tiles[slot as usize][OPEN] ^= cells;
                    note(&mut tiles[slot as usize], cells, distance);
                    (*part, distance) = (next, distance + 1);
                }
            }
            if is_before_start {
                of_start = distance;
            }
            if distance % RINGS_A_CHECK == 0 {
                stop::check();
            }
        }

        let corner =
            Cell::new(goal.x.saturating_sub(distance) / SIDE * SIDE, goal.y.saturating_sub(distance));
        let width = grid.shape().width().min(goal.x + distance) - corner.x;
        let shape = Shape::new(width, grid.shape().height().min(goal.y + distance) - corner.y).ok()?;
        let is_reached = tiles[start_slot as usize][REACHED] & start_bit != 0;
        is_reached.then_some(Self { of_start, corner, shape, goal, tiling, tiles: buffer })
    }

    /// The distance of `cell`, given that of a `neighbour`.
    #[inline]
    pub fn beside(&self, neighbour: usize, cell: Cell) -> usize {
        let (slot, bit) = self.tiling.locate(cell);
        let is_high = self.tiles[slot as usize][HIGH] & bit != 0;
        // One less and one more differ in their second bit.
        neighbour + 1 - 2 * usize::from(is_high != ((neighbour + 1) & 2 != 0))
    }

    /// For each 64 cells of a `row` of the rectangle: those reached, and the two low bits of the distances.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = [u64; 3]> {
        let y = self.corner.y + row;
        let first = self.tiling.locate(Cell::new(self.corner.x, y)).0 as usize;
        let low = 0xAAAA_AAAA_AAAA_AAAA >> ((y + self.goal.x + self.goal.y) % 2);
        self.tiles[first..][..self.shape.width().div_ceil(SIDE)].chunks(64 / SIDE).map(move |tiles| {
            let bytes = |set: usize| tiles.iter().map(move |tile| tile[set] >> (y % SIDE * SIDE) & 0xFF);
            let word = |set| bytes(set).rfold(0, |word, byte| word << 8 | byte);
            [word(REACHED), low, word(HIGH)]
        })
    }
}

/// The open cells beside `part`, if there are any and all lie in one tile.
#[inline]
fn only_way_on(tiling: Tiling, tiles: &[Tile], part: Part) -> Option<Part> {
    let mut found = None;
    for (slot, cells) in tiling.grow(part) {
        if cells != 0
            && let open @ 1.. = cells & tiles[slot as usize][OPEN]
            && found.replace((slot, open)).is_some()
        {
            return None;
        }
    }
    found
}
