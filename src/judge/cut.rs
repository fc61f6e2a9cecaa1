//! What to take out of a case to shrink it.

use std::ops::Range;

use crate::{Cell, Shape};

/// Above this many cells or meteors, changing them one at a time would take too many runs.
pub(super) const FEW: usize = 256;

/// Runs of `0..length` that leave `keep` or more: halves, then quarters, down to single items.
pub(super) fn stretches(length: usize, keep: usize) -> impl Iterator<Item = Range<usize>> {
    let spare = length.saturating_sub(keep);
    let sizes = (0..usize::BITS).rev().map(|power| 1 << power).filter(move |&size| size <= spare);
    sizes.flat_map(move |size| {
        // A pair may also straddle two others: a step and its undoing, or two rows of a snake.
        let starts = (0..length).step_by(if size == 2 { 1 } else { size });
        starts.map(move |start| start..length.min(start + size))
    })
}

/// `items` without a stretch of them.
pub(super) fn without<T: Copy>(items: &[T], stretch: &Range<usize>) -> Vec<T> {
    [&items[..stretch.start], &items[stretch.end..]].concat()
}

/// Where an index goes when a `gap` is taken out. One inside the gap moves to just before it.
pub(super) fn image(at: usize, gap: &Range<usize>) -> usize {
    match gap.contains(&at) {
        true => gap.start.saturating_sub(1),
        false if at < gap.start => at,
        false => at - gap.len(),
    }
}

/// Some rows and some columns to take out of a grid.
#[derive(Debug, Clone)]
pub(super) struct Cut {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Cut {
    /// The cuts that leave sides of `keep` or more, the largest first.
    pub fn all(shape: Shape, keep: usize) -> Vec<Self> {
        let rows = stretches(shape.height(), keep).map(|rows| Self { rows, columns: 0..0 });
        let columns = stretches(shape.width(), keep).map(|columns| Self { rows: 0..0, columns });
        let mut cuts: Vec<_> = rows.chain(columns).collect();
        cuts.sort_by_key(|cut| cut.shape(shape).area());
        cuts
    }

    /// What is left of `shape`.
    pub fn shape(&self, shape: Shape) -> Shape {
        super::family::rectangle(shape.width() - self.columns.len(), shape.height() - self.rows.len())
    }

    /// Where a cell of what is left came from.
    pub fn source(&self, cell: Cell) -> Cell {
        let source = |at, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
        Cell::new(source(cell.x, &self.columns), source(cell.y, &self.rows))
    }

    /// Where a cell goes.
    pub fn image(&self, cell: Cell) -> Cell {
        Cell::new(image(cell.x, &self.columns), image(cell.y, &self.rows))
    }
}
