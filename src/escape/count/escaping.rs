//! Which cells of a packed grid lead out, for drawing a grid that is too large to unpack.

use super::flood::{Job, beside, flood_one, outlets};
use super::packed::{PackedArrows, SIDE};
use crate::memory::Buffer;
use crate::{Cell, Direction, Shape, stop};

/// A packed grid, and a bit for each of its cells that is set if the cell leads off the grid.
pub(crate) struct EscapingCells {
    arrows: PackedArrows,
    /// A word for each tile, at the same place as the tile's first word of arrows.
    tiles: Buffer<u64>,
    count: usize,
}

impl EscapingCells {
    /// Floods `arrows` as the count does, and keeps what the flood reaches.
    pub(crate) fn new(arrows: PackedArrows) -> Self {
        let (mut tiles, mut count) = (Buffer::<u64>::zeroed(arrows.words.len()), 0);
        let [right, bottom] = [arrows.shape.width(), arrows.shape.height()].map(|side| (side - 1) / SIDE);
        let (mut jobs, mut done) = (Vec::new(), 0_usize);
        for y in 0..=bottom {
            for x in (0..=right).step_by(if y == 0 || y == bottom { 1 } else { right.max(1) }) {
                jobs.push(outlets(&arrows, x, y));
                while let Some(Job { tile, entered }) = jobs.pop() {
                    let (reached, onward) = flood_one(&arrows.words, arrows.across, tile, entered);
                    tiles[tile] |= reached;
                    (count, done) = (count + reached.count_ones() as usize, done + 1);
                    let onward =
                        beside(arrows.across).into_iter().zip(onward).filter(|&(_, entered)| entered != 0);
                    jobs.extend(
                        onward.map(|(offset, entered)| Job { tile: tile.wrapping_add(offset), entered }),
                    );
                    if done.is_multiple_of(1 << 16) {
                        stop::check();
                    }
                }
            }
        }
        Self { arrows, tiles, count }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.arrows.shape
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn direction(&self, cell: Cell) -> Direction {
        self.arrows.direction(cell)
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let (tile, bit) = self.arrows.locate(cell);
        self.tiles[tile] & bit != 0
    }

    /// A cell that does not lead out, from the first tile that has one.
    pub(crate) fn first_trapped(&self) -> Option<Cell> {
        let shape = self.shape();
        let rows = (0..shape.height()).step_by(SIDE).filter(|_| self.count < shape.area());
        let corners = rows.flat_map(|y| (0..shape.width()).step_by(SIDE).map(move |x| Cell::new(x, y)));
        let cells = |corner: Cell| {
            (0..SIDE * SIDE).map(move |at| Cell::new(corner.x + at % SIDE, corner.y + at / SIDE))
        };
        let mixed = corners.filter(|&corner| self.tiles[self.arrows.locate(corner).0] != u64::MAX);
        mixed.flat_map(cells).find(|&cell| shape.contains(cell) && !self.contains(cell))
    }
}

impl PackedArrows {
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The arrow of a cell of the grid.
    pub(crate) fn direction(&self, cell: Cell) -> Direction {
        let (tile, bit) = self.locate(cell);
        match [tile, tile + self.across].map(|word| self.words[word].to_le() & bit != 0) {
            [true, true] => Direction::Up,
            [true, false] => Direction::Right,
            [false, false] => Direction::Down,
            [false, true] => Direction::Left,
        }
    }

    /// The first word of a cell's tile, and the cell's bit in it.
    fn locate(&self, Cell { x, y }: Cell) -> (usize, u64) {
        ((y / SIDE + 1) * 2 * self.across + x / SIDE, 1 << (x % SIDE * SIDE + y % SIDE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::escape::{Arrows, reference};

    #[test]
    fn each_cell_agrees_with_the_reference_solver() {
        let mut rng = fastrand::Rng::with_seed(15);
        for _ in 0..300 {
            let shape = Shape::new(rng.usize(1..35), rng.usize(1..35)).unwrap();
            let usual = rng.usize(..4);
            let pick = |_| Direction::ALL[if rng.u8(..4) == 0 { rng.usize(..4) } else { usual }];
            let directions: Vec<_> = shape.cells().map(pick).collect();
            let mut packed = PackedArrows::new(shape);
            assert!(packed.put_rows(
                0,
                &Vec::from_iter(directions.iter().map(|way| way.letter() as u8)),
                shape.width()
            ));
            let fates =
                reference::fates(&Arrows::from_directions(shape, directions.clone()).unwrap(), |_| ());

            let escaping = EscapingCells::new(packed);
            for ((cell, fate), direction) in shape.cells().zip(fates.iter()).zip(directions) {
                assert_eq!((escaping.contains(cell), escaping.direction(cell)), (fate.escapes(), direction));
            }
            assert_eq!(escaping.count(), fates.iter().filter(|fate| fate.escapes()).count());
            let trapped = escaping.first_trapped().map(|cell| fates[shape.index(cell)].is_trapped());
            assert_eq!(trapped, (escaping.count() < shape.area()).then_some(true));
        }
    }
}
