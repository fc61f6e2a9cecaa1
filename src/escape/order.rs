//! Peels the cells off in topological order; what cannot be peeled off is the loops.
//!
//! This is Kahn's algorithm: a cell is ready when every cell that points at it is done. Two
//! departures make it fast. Each cell also waits for a scan in row order to pass it, so the work
//! stays near the scan and in the cache. And the queue is always written to and only sometimes
//! lengthened, so there is no branch to guess wrong.

use std::ops::Range;

use super::Arrows;
use super::arrow::{FLOW, LEAVE, NODATA};
use crate::buffer::Buffer;

/// The cells that the scan passes at a time.
const BAND: usize = 1 << 14;

/// The indices of all cells that are not nodata.
pub(super) struct Order {
    /// First the peeled cells, then each loop in turn.
    indices: Buffer<u32>,
    peeled: usize,
    /// Where in `indices` each loop ends.
    loop_ends: Vec<u32>,
}

impl Order {
    pub(super) fn new(arrows: &Arrows) -> Self {
        let (codes, links) = (arrows.codes(), arrows.links());
        let mut waiting = waiting(arrows);
        let waiting = &mut waiting[..codes.len()];
        let mut indices = Buffer::zeroed(codes.len() + 1);
        let queue = &mut *indices;
        let (mut done, mut ready) = (0, 0);
        // Nodata, and an outlet that releases itself, wrap round from 0 and are not ready again.
        let mut release = |index: usize, queue: &mut [u32], ready: &mut usize| {
            waiting[index] = waiting[index].wrapping_sub(1);
            queue[*ready] = index as u32;
            *ready += usize::from(waiting[index] == 0);
        };
        for band in bands(codes.len()) {
            band.for_each(|index| release(index, queue, &mut ready));
            while done < ready {
                let index = queue[done] as usize;
                release(links.follow(index, codes[index]), queue, &mut ready);
                done += 1;
            }
        }

        // A cell on a loop still waits for the one before it.
        let mut loop_ends = Vec::new();
        for band in bands(codes.len()) {
            if !waiting[band.clone()].contains(&1) {
                continue;
            }
            for mut index in band {
                if waiting[index] == 1 {
                    while std::mem::take(&mut waiting[index]) == 1 {
                        queue[ready] = index as u32;
                        ready += 1;
                        index = links.follow(index, codes[index]);
                    }
                    loop_ends.push(ready as u32);
                }
            }
        }
        Self { indices, peeled: done, loop_ends }
    }

    /// The cells that are on no loop, each before the one that it points at.
    pub(super) fn peeled(&self) -> &[u32] {
        &self.indices[..self.peeled]
    }

    /// The loops in row order of their first cells, each as it is walked from there.
    pub(super) fn loops(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        let (indices, mut start) = (&*self.indices, self.peeled);
        self.loop_ends
            .iter()
            .map(move |&end| &indices[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// How many releases each cell waits for: one from the scan, and one from each cell that points at it.
fn waiting(arrows: &Arrows) -> Buffer<u8> {
    let (codes, links) = (arrows.codes(), arrows.links());
    let mut waiting = Buffer::zeroed(codes.len());
    for band in bands(codes.len()) {
        for (count, &code) in waiting[band.clone()].iter_mut().zip(&codes[band.clone()]) {
            *count = u8::from(code != NODATA);
        }
        // One heading at a time is a comparison of two slices, which compiles to vector code.
        for heading in FLOW..LEAVE {
            let offset = links.offset(heading);
            let first = band.start.max(offset.max(0) as usize);
            let sources = codes.get(first.wrapping_add_signed(-offset)..).unwrap_or_default();
            for (count, &code) in waiting.get_mut(first..band.end).unwrap_or_default().iter_mut().zip(sources)
            {
                *count += u8::from(code == heading);
            }
        }
    }
    waiting
}

fn bands(cells: usize) -> impl Iterator<Item = Range<usize>> {
    (0..cells).step_by(BAND).map(move |start| start..cells.min(start + BAND))
}
