//! Landmarks: a heuristic that sees the walls, for many queries on one grid.
//!
//! A cell that is 90 from a landmark is at least 60 from a goal that is 30 from it. The best such
//! bound over a few landmarks that lie far apart is often close to the true distance.

use bytemuck::Pod;

use super::Distances;
use crate::memory::Buffer;
use crate::{Cell, Shape};

/// The distances of one cell fill a vector register.
pub(super) const MOST_LANDMARKS: usize = 8;

pub(super) struct Landmarks<T> {
    /// For each slot, its distance from each landmark.
    pub(super) distances: Buffer<[T; MOST_LANDMARKS]>,
    /// Has a value on the cells that are joined to the landmarks.
    region: Distances,
}

impl<T: Pod> Landmarks<T> {
    /// Places `count` landmarks: each as far as can be from `seed` and from the earlier
    /// ones. `measure` writes the distances from a cell, and `narrow` makes one fit in a `T`.
    pub(super) fn place(
        shape: Shape,
        seed: Cell,
        count: usize,
        mut measure: impl FnMut(Cell, &mut Distances),
        narrow: impl Fn(i32) -> T,
    ) -> Self {
        let mut distances = Buffer::<[T; MOST_LANDMARKS]>::zeroed(shape.slots());
        let (mut field, mut nearest) = (Distances::unmeasured(shape), Distances::unmeasured(shape));
        measure(seed, &mut nearest);
        for landmark in 0..count {
            let most = nearest.iter().copied().fold(0, i32::max);
            measure(shape.cell(nearest.iter().take_while(|&&distance| distance < most).count()), &mut field);
            nearest
                .values
                .iter_mut()
                .zip(&*field)
                .for_each(|(least, &distance)| *least = distance.min(*least));
            for (row, field) in shape.rows_in_mut(&mut distances).zip(field.chunks(shape.width())) {
                row.iter_mut().zip(field).for_each(|(cell, &distance)| cell[landmark] = narrow(distance));
            }
        }
        Self { distances, region: nearest }
    }

    /// Whether a route joins `cell` to the landmarks.
    pub(super) fn reach(&self, cell: Cell) -> bool {
        self.region.get(cell).is_some()
    }

    /// The distances of `cell`.
    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> [T; MOST_LANDMARKS] {
        self.distances[self.region.shape().slot(cell) as usize]
    }
}
