//! A set of cells whose memory follows its own size, not the grid's.

use foldhash::HashMap;

use crate::Cell;

/// A bit for each cell of each square of 8 by 8 that the set enters.
#[derive(Default)]
pub struct CellSet {
    squares: HashMap<[usize; 2], u64>,
    count: usize,
    bounds: Bounds,
}

impl CellSet {
    /// Adds `cell`, and returns whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let square = self.squares.entry([cell.x / 8, cell.y / 8]).or_default();
        let is_new = *square & bit(cell) == 0;
        if is_new {
            *square |= bit(cell);
            self.count += 1;
            self.bounds.include(cell);
        }
        is_new
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.squares.get(&[cell.x / 8, cell.y / 8]).is_some_and(|square| square & bit(cell) != 0)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// One cell of each square, which is enough to keep the set in sight when it is scaled down.
    pub fn samples(&self) -> Vec<Cell> {
        let first = |(&[x, y], bits): (&[usize; 2], &u64)| {
            let at = bits.trailing_zeros() as usize;
            Cell::new(8 * x + at % 8, 8 * y + at / 8)
        };
        let mut cells: Vec<_> = self.squares.iter().map(first).collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.y % 8 * 8 + cell.x % 8)
}

/// The least rectangle that holds some cells.
#[derive(Debug, Default, Clone, Copy)]
pub struct Bounds(Option<[Cell; 2]>);

impl Bounds {
    pub fn include(&mut self, cell: Cell) {
        let [least, most] = self.0.get_or_insert([cell; 2]);
        *least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
        *most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
    }

    /// Its least and its greatest corner; nothing if it holds no cell.
    pub fn corners(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter().flatten()
    }
}
