//! The values round a cell, read at once.

use crate::{Heading, Number};

/// A cell's index in row order, with the width of its grid.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Around {
    pub(crate) index: usize,
    pub(crate) width: usize,
}

impl Around {
    /// What a step in each heading adds to an index, with wrapping.
    #[inline(always)]
    pub(crate) fn offsets(width: usize) -> [usize; 8] {
        Heading::ALL.map(Heading::delta).map(|(dx, dy)| (dy * width as isize + dx) as usize)
    }

    /// The value of the neighbour in each heading. Where that is off the grid, it is some other cell's.
    #[inline(always)]
    pub(crate) fn values<T: Number>(self, values: &[T]) -> [f64; 8] {
        let Self { index, width } = self;
        let near = if index > width && index + width + 1 < values.len() {
            let (above, below) = (&values[index - width - 1..][..3], &values[index + width - 1..][..3]);
            [above[1], above[2], values[index + 1], below[2], below[1], below[0], values[index - 1], above[0]]
        } else {
            let at =
                |row: usize, dx: isize| *values.get(row.wrapping_add_signed(dx)).unwrap_or(&values[index]);
            let (up, down) = (index.wrapping_sub(width), index + width);
            [
                at(up, 0),
                at(up, 1),
                at(index, 1),
                at(down, 1),
                at(down, 0),
                at(down, -1),
                at(index, -1),
                at(up, -1),
            ]
        };
        let mut wide = [0.0; 8];
        (0..8).for_each(|way| wide[way] = near[way].to_f64());
        wide
    }
}
