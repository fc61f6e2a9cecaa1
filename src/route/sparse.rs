//! A value for some of the cells of a grid.

use crate::{Cell, Shape, memory};

/// A block of cells shares one allocation. It has 2 to this power of them, and is square if it can be.
const BLOCK_BITS: u32 = 10;

/// Takes memory only near the cells that have a value, so a short search on a huge grid stays small.
#[derive(Debug, Clone)]
pub(crate) struct Sparse<T> {
    /// The width and the height of a block, as powers of 2.
    bits: [u32; 2],
    blocks_in_a_row: usize,
    /// For each block of the grid, 0 or else one more than its place in `blocks`.
    places: Vec<u32>,
    blocks: Vec<Vec<Option<T>>>,
}

impl<T: Copy> Sparse<T> {
    pub(crate) fn new(shape: Shape) -> Self {
        let [width, height] = [shape.width(), shape.height()].map(|side| side.next_power_of_two().ilog2());
        let across = width.min(BLOCK_BITS - height.min(BLOCK_BITS / 2));
        let down = height.min(BLOCK_BITS - across);
        let blocks_in_a_row = shape.width().div_ceil(1 << across);
        let places = memory::zeroed(blocks_in_a_row * shape.height().div_ceil(1 << down));
        Self { bits: [across, down], blocks_in_a_row, places, blocks: Vec::new() }
    }

    /// The block of `cell`, and its place in that block.
    #[inline]
    fn locate(&self, Cell { x, y }: Cell) -> (usize, usize) {
        let [across, down] = self.bits;
        let block = (y >> down) * self.blocks_in_a_row + (x >> across);
        (block, ((y % (1 << down)) << across) + x % (1 << across))
    }

    /// The value of a `cell` that is on the grid.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<T> {
        let (block, within) = self.locate(cell);
        self.blocks.get((self.places[block] as usize).wrapping_sub(1))?[within]
    }

    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        let (block, within) = self.locate(cell);
        let place = &mut self.places[block];
        if *place == 0 {
            self.blocks.push(memory::filled(None, 1 << (self.bits[0] + self.bits[1])));
            *place = self.blocks.len() as u32;
        }
        self.blocks[*place as usize - 1][within] = Some(value);
    }
}
