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
        let row = |middle: usize| values.get(middle.wrapping_sub(1)..)?.first_chunk::<3>();
        let near = match (row(index.wrapping_sub(width)), row(index), row(index + width)) {
            (Some(&[nw, n, ne]), Some(&[w, _, e]), Some(&[sw, s, se])) => [n, ne, e, se, s, sw, w, nw],
            _ => self.values_near_an_end(values),
        };
        let mut wide = [0.0; 8];
        (0..8).for_each(|way| wide[way] = near[way].to_f64());
        wide
    }

    #[cold]
    fn values_near_an_end<T: Copy>(self, values: &[T]) -> [T; 8] {
        Self::offsets(self.width)
            .map(|offset| *values.get(self.index.wrapping_add(offset)).unwrap_or(&values[0]))
    }
}
