//! Rows of cells beside the rows of their neighbours, so that a loop along them compiles to vector code.

use std::ops::Range;

use crate::{Heading, Shape, memory};

/// Three rows of a grid, each with a cell of padding at both ends.
pub(super) struct Window<T> {
    rows: [Vec<T>; 3],
    padding: T,
}

impl<T: Copy> Window<T> {
    /// A window in which the cells off the grid hold `padding`.
    pub(super) fn new(shape: Shape, padding: T) -> Self {
        Self { rows: [(); 3].map(|()| memory::filled(padding, shape.stride())), padding }
    }

    /// Moves to row `y` of `values`, which must be row 0 or the row after the last call's. Returns that
    /// row, and its neighbours by heading.
    #[inline(always)]
    pub(super) fn move_to<S: Copy + Into<T>>(&mut self, values: &[S], y: usize) -> (&[T], [&[T]; 8]) {
        let width = self.rows[0].len() - 2;
        for y in if y == 0 { 0 } else { y + 1 }..y + 2 {
            self.rows.rotate_left(1);
            let row = &mut self.rows[2][1..=width];
            match values.get(y * width..(y + 1) * width) {
                Some(values) => row.iter_mut().zip(values).for_each(|(copy, &value)| *copy = value.into()),
                None => row.fill(self.padding),
            }
        }
        let [above, row, below] = &self.rows;
        with_neighbours([above, row, below], width)
    }
}

/// The cells of the middle one of three padded rows, and their neighbours by heading.
#[inline(always)]
pub(super) fn with_neighbours<T>([above, row, below]: [&[T]; 3], width: usize) -> (&[T], [&[T]; 8]) {
    let [north_west, north, north_east] = shifted(above, width);
    let [west, centre, east] = shifted(row, width);
    let [south_west, south, south_east] = shifted(below, width);
    (centre, [north, north_east, east, south_east, south, south_west, west, north_west])
}

/// For each cell of a padded row: the one to its left, itself, and the one to its right.
#[inline(always)]
pub(super) fn shifted<T>(row: &[T], width: usize) -> [&[T]; 3] {
    [&row[..width], &row[1..][..width], &row[2..][..width]]
}

/// The slots of row `y`, without the border.
#[inline(always)]
pub(super) fn row_slots(shape: Shape, y: usize) -> Range<usize> {
    let first = (y + 1) * shape.stride() + 1;
    first..first + shape.width()
}

/// What each heading adds to a slot, with wrapping.
pub(super) fn slot_offsets(shape: Shape) -> [u32; 8] {
    Heading::ALL.map(Heading::delta).map(|(dx, dy)| (dy * shape.stride() as isize + dx) as u32)
}

/// Calls `visit` with the position of each byte that is `wanted`. The positions are first listed
/// without a branch, which the processor would often guess wrong.
#[inline(always)]
pub(super) fn for_each_where(bytes: &[u8], wanted: impl Fn(u8) -> bool, mut visit: impl FnMut(usize)) {
    let mut found = [0_u8; 256];
    for (number, chunk) in bytes.chunks(128).enumerate() {
        let mut count = 0_u8;
        for (at, &byte) in chunk.iter().enumerate() {
            found[usize::from(count)] = at as u8;
            count += u8::from(wanted(byte));
        }
        for &at in &found[..count.into()] {
            visit(128 * number + usize::from(at));
        }
    }
}
