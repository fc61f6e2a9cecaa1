//! A value for some of the cells of a grid.

use crate::{Cell, Shape, memory};

/// The cells, in row order, that share one allocation.
const PAGE: usize = 1 << 10;

/// Takes memory only near the cells that have a value, so a short search on a huge grid stays small.
#[derive(Debug, Clone)]
pub(crate) struct Sparse<T> {
    shape: Shape,
    /// For each page, 0 or else one more than its place in `pages`.
    places: Vec<u32>,
    pages: Vec<Vec<Option<T>>>,
}

impl<T: Copy> Sparse<T> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { shape, places: memory::zeroed(shape.area().div_ceil(PAGE)), pages: Vec::new() }
    }

    /// The value of a `cell` that is on the grid.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<T> {
        let index = self.shape.index(cell);
        self.pages.get((self.places[index / PAGE] as usize).wrapping_sub(1))?[index % PAGE]
    }

    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        let index = self.shape.index(cell);
        let place = &mut self.places[index / PAGE];
        if *place == 0 {
            self.pages.push(memory::filled(None, PAGE.min(self.shape.area())));
            *place = self.pages.len() as u32;
        }
        self.pages[*place as usize - 1][index % PAGE] = Some(value);
    }
}
