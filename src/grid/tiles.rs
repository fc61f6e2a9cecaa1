//! Sets of cells as bits in tiles of 8×8, and a breadth-first search on them.
//!
//! A ring crosses a tile several cells at a time, and a few shifts move all of those at once.

use super::Slot;
use crate::{Cell, Shape};

/// The cells along a side of a tile. Bit 8y + x of a tile is its cell (x, y).
pub(crate) const SIDE: usize = 8;
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// A tile is some sets of its cells. The first two are the search's: the cells that can still be
/// entered, and those being entered, which start as none.
pub(crate) const OPEN: usize = 0;
const ENTERED: usize = 1;

/// A tile's slot, and some of its cells.
pub(crate) type Part = (Slot, u64);

/// The tiles that cover a grid. They have a border, as cells do.
#[derive(Clone, Copy)]
pub(crate) struct Tiling(pub(crate) Shape);

impl Tiling {
    pub(crate) fn over(grid: Shape) -> Self {
        Self(Shape::new(grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE)).expect("it is no larger"))
    }

    #[inline]
    pub(crate) fn covers(self, cell: Cell) -> bool {
        self.0.contains(Cell::new(cell.x / SIDE, cell.y / SIDE))
    }

    #[inline]
    pub(crate) fn locate(self, Cell { x, y }: Cell) -> Part {
        (self.0.slot(Cell::new(x / SIDE, y / SIDE)), 1 << (y % SIDE * SIDE + x % SIDE))
    }

    pub(crate) fn cells_of(self, (slot, cells): Part) -> impl Iterator<Item = Cell> {
        let tile = self.0.cell_in(slot);
        let bits = (0..64).filter(move |bit| cells >> bit & 1 == 1);
        bits.map(move |bit| Cell::new(tile.x * SIDE + bit % SIDE, tile.y * SIDE + bit / SIDE))
    }

    /// Some cells of a tile and all beside them: in the tiles above, right, below and left, and in it.
    #[inline]
    pub(crate) fn grow(self, (slot, cells): Part) -> [Part; 5] {
        let [up, right, down, left] = self.0.steps().map(|step| slot.wrapping_add(step));
        let within = cells | cells >> 8 | (cells & !RIGHT) << 1 | cells << 8 | (cells & !LEFT) >> 1;
        [
            (up, cells << 56),
            (right, (cells & RIGHT) >> 7),
            (down, cells >> 56),
            (left, (cells & LEFT) << 7),
            (slot, within),
        ]
    }
}

/// The cells that a search has just entered.
pub(crate) struct Ring {
    tiling: Tiling,
    pub(crate) parts: Vec<Part>,
    /// The source, until it is entered.
    source: Option<Part>,
    entered: Vec<Slot>,
}

impl Ring {
    pub(crate) fn before(tiling: Tiling, source: Cell) -> Self {
        let room = tiling.0.slots().min(64);
        let (parts, entered) = (Vec::with_capacity(room), vec![0; 5 * room]);
        Self { tiling, parts, source: Some(tiling.locate(source)), entered }
    }

    /// Enters the next ring, and shows `visit` each tile with its part of that. Returns whether
    /// there is any.
    #[inline]
    pub(crate) fn widen<const N: usize>(
        &mut self,
        tiles: &mut [[u64; N]],
        mut visit: impl FnMut(&mut [u64; N], u64),
    ) -> bool {
        let Self { tiling, parts, entered, .. } = self;
        if entered.len() < 5 * parts.len() {
            entered.resize(10 * parts.len(), 0);
        }
        let (entered, mut count) = (&mut entered[..], 0);
        // Every tile is listed, and only some are counted: that needs no branch.
        let mut offer = |(slot, cells): Part| {
            let tile = &mut tiles[slot as usize];
            let new = cells & tile[OPEN];
            entered[count] = slot;
            count += usize::from((new != 0) & (tile[ENTERED] == 0));
            tile[ENTERED] |= new;
        };
        self.source.take().into_iter().for_each(&mut offer);
        for &part in &*parts {
            for part in tiling.grow(part) {
                offer(part);
            }
        }
        parts.clear();
        parts.extend(entered[..count].iter().map(|&slot| {
            let tile = &mut tiles[slot as usize];
            let cells = std::mem::take(&mut tile[ENTERED]);
            tile[OPEN] ^= cells;
            visit(tile, cells);
            (slot, cells)
        }));
        count > 0
    }
}
