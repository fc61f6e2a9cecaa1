//! From meteors to the time at which each cell is first hit.

use super::ground::{Ground, Mark, Sparse};
use super::meteors::{Meteor, Strike};
use crate::buffer::Buffer;
use crate::{Cell, Shape, parallel, simd};

/// The time of a cell that is never hit.
pub(super) const NEVER: Mark = Mark::MAX;
/// The number of meteors from which threads pay.
pub(super) const WORTH_THREADS: usize = 1 << 18;
/// How many values are worked on at a time, on the stack.
const BATCH: usize = 256;

/// The first hit on each cell by the meteors within `reach`, in a table.
pub(super) fn sparse(parts: &[&[impl Strike]], reach: u64) -> Sparse {
    let mut ground = Sparse::new(NEVER);
    let meteors = parts.iter().copied().flatten().map(|&meteor| meteor.into());
    for Meteor { x, y, time } in meteors.filter(|meteor| meteor.distance() <= reach) {
        let centre = ground.slot([x, y]);
        for slot in ground.around(centre).into_iter().chain([centre]) {
            let hit = ground.mark(slot);
            *hit = (*hit).min(time as Mark);
        }
    }
    ground
}

/// The first hit on each slot of `shape` by the meteors within `reach`; 0 left of it and above it.
///
/// A meteor's five cells lie in three cache lines, most likely all cold. So only its centre is
/// written, and one pass in order then spreads every centre to its neighbours. Until then a slot
/// holds [`NEVER`] − time, which makes fresh zeroed memory right, and lies one row too low, which
/// lets the pass work in place.
pub(super) fn dense(parts: &[&[impl Strike]], shape: Shape, reach: u64) -> Buffer<Mark> {
    let stride = shape.stride();
    let mut buffer = Buffer::zeroed(shape.slots() + 2 * stride);
    let marks = &mut *buffer;
    let index = |meteor: Meteor| {
        let slot = shape.slot(Cell::new(meteor.x as usize, meteor.y as usize));
        if meteor.distance() <= reach { slot + stride as u32 } else { u32::MAX }
    };
    if parts.iter().map(|part| part.len()).sum::<usize>() < WORTH_THREADS {
        for meteor in parts.iter().copied().flatten().map(|&meteor| meteor.into()) {
            raise(marks, index(meteor), meteor.time);
        }
    } else {
        let length = marks.len().div_ceil(parallel::threads());
        let bands = marks.chunks_mut(length).zip((0..).step_by(length)).collect();
        parallel::map(bands, |(band, first): (_, u32)| {
            stamp_band(band, parts, |meteor| index(meteor).wrapping_sub(first))
        });
    }
    fearless_simd::dispatch!(simd::level(), _ => spread(marks, stride));
    marks[..stride].fill(0);
    marks.iter_mut().step_by(stride).for_each(|mark| *mark = 0);
    buffer
}

/// Records a strike at `time` on the centre at `index`, if there is one.
#[inline]
fn raise(centres: &mut [Mark], index: u32, time: u32) {
    if let Some(centre) = centres.get_mut(index as usize) {
        *centre = (*centre).max(NEVER - time as Mark);
    }
}

/// Records the centres that lie in one thread's band. They are picked out first, without a branch,
/// so that no wrong guess interrupts the writes and many can wait for memory at once.
fn stamp_band(band: &mut [Mark], parts: &[&[impl Strike]], index: impl Fn(Meteor) -> u32) {
    let mut picked = [(0, 0); BATCH];
    for batch in parts.iter().flat_map(|part| part.chunks(BATCH)) {
        let mut count = 0;
        for meteor in batch.iter().map(|&meteor| meteor.into()) {
            let index = index(meteor);
            picked[count % BATCH] = (index, meteor.time);
            count += usize::from((index as usize) < band.len());
        }
        picked[..count].iter().for_each(|&(index, time)| raise(band, index, time));
    }
}

/// Gives each slot the earliest of five centres, none of which lies before it.
#[inline(always)]
fn spread(marks: &mut [Mark], stride: usize) {
    let slots = marks.len() - 2 * stride;
    let mut hits = [0; BATCH];
    for first in (0..slots).step_by(BATCH) {
        let count = BATCH.min(slots - first);
        let from = |offset: usize| &marks[first + offset..][..count];
        let (up, left, own, right, down) =
            (from(0), from(stride - 1), from(stride), from(stride + 1), from(2 * stride));
        for at in 0..count {
            hits[at] = NEVER - up[at].max(left[at]).max(own[at]).max(right[at]).max(down[at]);
        }
        marks[first..][..count].copy_from_slice(&hits[..count]);
    }
}
