//! A straight segment between the centres of two cells, at any angle.
//!
//! A segment is allowed if a square one cell wide can slide along it without overlapping a wall. For one
//! diagonal step that is the rule against cutting corners. It also keeps a robot's radius: every point
//! of the segment lies among open cells' centres, and none is nearer to a wall than the nearest of those.

use std::mem::swap;

use crate::{Cell, Grid};

/// A segment that goes `long` cells along one axis and `short` cells along the other.
pub(super) struct Segment {
    from: Cell,
    pub long: usize,
    short: usize,
    /// The change in `(x, y)` for one cell along each of those axes.
    axes: [(isize, isize); 2],
}

impl Segment {
    pub fn new(from: Cell, to: Cell) -> Self {
        let mut across = (from.x.abs_diff(to.x), (to.x.cmp(&from.x) as isize, 0));
        let mut down = (from.y.abs_diff(to.y), (0, to.y.cmp(&from.y) as isize));
        if across.0 < down.0 {
            swap(&mut across, &mut down);
        }
        Self { from, long: across.0, short: down.0, axes: [across.1, down.1] }
    }

    pub fn length(&self) -> f64 {
        ((self.long as f64).powi(2) + (self.short as f64).powi(2)).sqrt()
    }

    #[inline]
    fn cell(&self, along: usize, aside: usize) -> Cell {
        let ([long, short], along, aside) = (self.axes, along as isize, aside as isize);
        let (dx, dy) = (along * long.0 + aside * short.0, along * long.1 + aside * short.1);
        Cell::new(self.from.x.wrapping_add_signed(dx), self.from.y.wrapping_add_signed(dy))
    }

    /// The cell that is nearest to it, so many cells `along` it, if that is before its end.
    pub fn nearest_cell(&self, along: usize) -> Option<Cell> {
        let aside = || (along as u64 * self.short as u64 + self.long as u64 / 2) / self.long as u64;
        (along < self.long).then(|| self.cell(along, aside() as usize))
    }

    /// Whether the sliding square overlaps only open cells.
    pub fn is_clear(&self, grid: &Grid) -> bool {
        // The square is `aside + remainder / long` cells to the side.
        let (mut aside, mut remainder) = (0, 0);
        (0..self.long).all(|along| {
            let first = aside;
            remainder += self.short;
            if remainder >= self.long {
                (aside, remainder) = (aside + 1, remainder - self.long);
            }
            let is_open = |row| grid.is_open(self.cell(along, row)) & grid.is_open(self.cell(along + 1, row));
            (first..aside + 1 + usize::from(remainder > 0)).all(is_open)
        })
    }

    /// Tells `visit` each cell that it crosses, with the share of its length that lies there.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Cell, f64)) {
        // In these units of time, the segment crosses every line between cells at a whole number.
        let (long, short) = (self.long.max(1) as u64, self.short.max(1) as u64);
        let (end, share) = (2 * long * short, 1.0 / (2 * long * short) as f64);
        let (mut along, mut aside, mut now) = (0, 0, 0);
        while now < end {
            let next_along = (2 * along as u64 + 1) * short;
            let next_aside = if aside < self.short { (2 * aside as u64 + 1) * long } else { end };
            let next = next_along.min(next_aside).min(end);
            visit(self.cell(along, aside), (next - now) as f64 * share);
            along += usize::from(next == next_along);
            aside += usize::from(next == next_aside);
            now = next;
        }
    }
}
