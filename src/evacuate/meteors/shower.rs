//! A list of meteors, and the time at which they first hit each cell.

use fearless_simd::{dispatch, i32x16, prelude::*};

use super::ground::{Ground, Mark, NEVER, Sparse, fill_border};
use crate::evacuate::error::HazardError;
use crate::evacuate::meteor::{Meteor, Strike};
use crate::memory::Buffer;
use crate::{Cell, Shape, parallel, simd};

/// The number of meteors from which threads pay.
const WORTH_THREADS: usize = 1 << 17;

/// The marks in a vector.
const LANES: usize = 16;
/// The meteors that are looked over together.
const BATCH: usize = 128;
/// Each thread may fill a map of its own, so more would only add memory and merging.
const MOST_THREADS: usize = 8;

/// Meteors in several parts, which is how threads read them.
pub(super) struct Shower<'list, 'a, S>(pub(super) &'list [&'a [S]]);

/// What one pass over a shower finds.
pub(super) struct Survey<'a, S> {
    /// The greatest x and y of the meteors within reach.
    pub(super) corner: Cell,
    /// The least distance of a meteor from the start.
    pub(super) nearest: u32,
    /// The batches with a meteor that hits a cell near the start.
    pub(super) near: Vec<&'a [S]>,
}

impl<S> Survey<'_, S> {
    /// The rectangle that a route can get to, unless it is past the limit of a grid.
    pub(super) fn area(&self) -> Option<Shape> {
        Shape::new(self.corner.x + 3, self.corner.y + 3).ok()
    }
}

impl<'a, S: Strike> Shower<'_, 'a, S> {
    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|part| part.len()).sum()
    }

    pub(super) fn meteors(&self) -> impl Iterator<Item = Meteor> {
        self.0.iter().copied().flatten().map(|&meteor| meteor.into())
    }

    /// The meteors, at most `most` at a time.
    pub(super) fn batches(&self, most: usize) -> impl Iterator<Item = &'a [S]> {
        self.0.iter().flat_map(move |part| part.chunks(most))
    }

    /// Does `work` on each thread's share of the meteors, and merges the results.
    pub(super) fn share<R: Send>(
        &self,
        work: impl Fn(Shower<'_, 'a, S>) -> R + Sync,
        merge: impl Fn(R, R) -> R,
    ) -> R {
        if self.count() < WORTH_THREADS {
            return work(Shower(self.0));
        }
        let pieces: Vec<_> = self.batches(WORTH_THREADS / 8).collect();
        let shares = pieces.chunks(pieces.len().div_ceil(parallel::threads().min(MOST_THREADS))).collect();
        let results = parallel::map(shares, |share| work(Shower(share)));
        results.into_iter().reduce(merge).expect("there are meteors")
    }

    /// No meteor that is farther from the start matters. Each touches three of the diagonals
    /// x + y = d, so one of the first 3n + 1 is all safe, and no search gets past it.
    fn reach(&self) -> u32 {
        u32::try_from(3 * self.count() as u64 + 1).unwrap_or(u32::MAX)
    }

    /// Checks the limits, and picks out the batches that hit a cell within `near` steps.
    pub(super) fn survey(&self, near: u32) -> Result<Survey<'a, S>, HazardError> {
        let reach = self.reach();
        let work = |share: Shower<'_, 'a, S>| {
            let (mut survey, mut largest) =
                (Survey { corner: Cell::new(0, 0), nearest: u32::MAX, near: Vec::new() }, 0);
            dispatch!(simd::level(), _ => {
                let (mut right, mut bottom) = (0, 0);
                for batch in share.batches(BATCH) {
                    let mut nearest = u32::MAX;
                    // With no branch, this becomes vector code.
                    for &meteor in batch {
                        let Meteor { x, y, time } = meteor.into();
                        let within = if x.wrapping_add(y) <= reach { u32::MAX } else { 0 };
                        (right, bottom) = (right.max(x & within), bottom.max(y & within));
                        (largest, nearest) = (largest.max(x.max(y).max(time)), nearest.min(x.wrapping_add(y)));
                    }
                    survey.nearest = survey.nearest.min(nearest);
                    survey.near.extend((nearest <= near + 1).then_some(batch));
                }
                survey.corner = Cell::new(right as usize, bottom as usize);
            });
            let is_past = |&Meteor { x, y, time }: &Meteor| x.max(y).max(time) > Meteor::LIMIT;
            let past = (largest > Meteor::LIMIT).then(|| share.meteors().find(is_past)).flatten();
            past.map_or(Ok(survey), |meteor| Err(HazardError::PastLimit(meteor)))
        };
        self.share(work, |a, b| {
            let (a, b) = (a?, b?);
            let corner = Cell::new(a.corner.x.max(b.corner.x), a.corner.y.max(b.corner.y));
            Ok(Survey { corner, nearest: a.nearest.min(b.nearest), near: [a.near, b.near].concat() })
        })
    }

    /// The first hit on each cell that matters, in a table.
    pub(super) fn sparse(&self) -> Sparse {
        let (mut ground, reach) = (Sparse::new(), self.reach());
        self.meteors().for_each(|meteor| {
            if meteor.distance() <= reach {
                let centre = ground.slot([meteor.x, meteor.y]);
                for slot in ground.around(centre).into_iter().chain([centre]) {
                    let hit = ground.mark(slot);
                    *hit = (*hit).min(meteor.time as Mark);
                }
            }
        });
        ground
    }

    /// The first hit on each slot of `shape`; 0 on its border.
    ///
    /// A meteor's five cells lie in three cache lines, most likely all cold. So only its centre is
    /// written, and one pass in order then spreads every centre to its neighbours. Until then a slot
    /// holds [`NEVER`] − time, which makes fresh zeroed memory right, and lies one row too low, which
    /// lets the pass work in place.
    pub(super) fn dense(&self, shape: Shape) -> Buffer<Mark> {
        let stride = shape.stride();
        let mut buffer = Buffer::<Mark>::zeroed(shape.slots().next_multiple_of(LANES) + 2 * stride);
        let marks = &mut *buffer;
        self.meteors().for_each(|meteor| {
            let cell = meteor.centre();
            if (cell.x <= shape.width()) & (cell.y <= shape.height()) {
                let centre = &mut marks[shape.slot(cell) as usize + stride];
                *centre = (*centre).max(NEVER - meteor.time as Mark);
            }
        });
        dispatch!(simd::level(), simd => spread(simd, marks, stride));
        fill_border(shape, marks, 0);
        buffer
    }
}

/// Gives each slot the earliest of five centres, none of which lies before it.
#[inline(always)]
fn spread<S: Simd>(simd: S, marks: &mut [Mark], stride: usize) {
    for first in (0..marks.len() - 2 * stride).step_by(LANES) {
        let from = |offset: usize| i32x16::from_slice(simd, &marks[first + offset..][..LANES]);
        let most =
            from(0).max(from(stride - 1)).max(from(stride)).max(from(stride + 1)).max(from(2 * stride));
        marks[first..][..LANES].copy_from_slice(&<[Mark; LANES]>::from(i32x16::splat(simd, NEVER) - most));
    }
}
