//! Peels the cells off in topological order; what cannot be peeled off is the loops.
//!
//! This is Kahn's algorithm: a cell is ready when every cell that points at it is done. Three
//! departures make it fast. Each cell also waits for a scan in row order to pass it, so the work
//! stays near the scan and in the cache. The queue is always written to and only sometimes
//! lengthened, so there is no branch to guess wrong. And next cells are looked up a batch ahead, so
//! that those loads do not wait for those writes.

use std::ops::Range;

use super::arrow::NODATA;
use super::{Arrow, Arrows, Heading};
use crate::memory::{self, Buffer};
use crate::stop;

/// The cells that the scan passes at a time.
const BAND: usize = 1 << 15;
/// The most cells whose next cells are looked up together.
const BATCH: usize = 256;
/// With fewer cells ready, it is quicker to follow one river at a time.
const FEW: usize = 20;

/// The indices of all cells that are not nodata.
pub(super) struct Order {
    /// First the peeled cells, then each loop in turn.
    indices: Buffer<u32>,
    peeled: usize,
    /// Where each loop ends, counting from the first loop's start.
    loop_ends: Vec<u32>,
}

impl Order {
    pub(super) fn new(arrows: &Arrows) -> Self {
        // The largest allocation comes first, so that a lack of memory shows before the work.
        let mut indices = Buffer::zeroed(arrows.codes().len() + 1);
        let mut waiting = waiting(arrows);
        let peeled = peel(arrows, &mut waiting, &mut indices);
        let loop_ends = trace_loops(arrows, &mut waiting, &mut indices[peeled..]);
        Self { indices, peeled, loop_ends }
    }

    /// The cells that are on no loop, each before the one that it points at. They come in parts, between
    /// which the work can be interrupted.
    pub(super) fn peeled(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.indices[..self.peeled].chunks(BAND).inspect(|_| stop::check())
    }

    /// The loops in row order of their first cells, each in the order of its path from there.
    pub(super) fn loops(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        let (indices, mut start) = (&self.indices[self.peeled..], 0);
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
        for heading in Heading::ALL.map(|heading| Arrow::Flow(heading).code()) {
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

/// Queues each cell when it has nothing left to wait for, and tells how many there were.
fn peel(arrows: &Arrows, waiting: &mut [u8], queue: &mut [u32]) -> usize {
    let (codes, links) = (&arrows.codes()[..waiting.len()], arrows.links());
    let next = |index: u32| links.follow(index as usize, codes[index as usize]) as u32;
    // Nodata, and an outlet that releases itself, wrap round from 0 and so are not ready again.
    let release = |count: &mut u8| {
        *count = count.wrapping_sub(1);
        *count == 0
    };
    let (mut done, mut ready, mut batch) = (0, 0, [0; BATCH]);
    for band in bands(codes.len()) {
        for (index, count) in band.clone().zip(&mut waiting[band]) {
            queue[ready] = index as u32;
            ready += usize::from(release(count));
        }
        while ready - done >= FEW {
            let batch = &mut batch[..BATCH.min(ready - done)];
            batch.iter_mut().zip(&queue[done..]).for_each(|(below, &index)| *below = next(index));
            done += batch.len();
            for &index in &*batch {
                queue[ready] = index;
                ready += usize::from(release(&mut waiting[index as usize]));
            }
        }
        let rivers = done..ready;
        for river in rivers {
            let mut index = next(queue[river]);
            while release(&mut waiting[index as usize]) {
                queue[ready] = index;
                ready += 1;
                index = next(index);
            }
        }
        done = ready;
    }
    done
}

/// Lists the loops in `cells`, and tells where each ends. A cell on one still waits for the one before.
fn trace_loops(arrows: &Arrows, waiting: &mut [u8], cells: &mut [u32]) -> Vec<u32> {
    let (codes, links) = (arrows.codes(), arrows.links());
    let (mut ends, mut end) = (Vec::new(), 0);
    for band in bands(codes.len()) {
        if !waiting[band.clone()].contains(&1) {
            continue;
        }
        for mut index in band {
            if waiting[index] == 1 {
                while std::mem::take(&mut waiting[index]) == 1 {
                    cells[end] = index as u32;
                    end += 1;
                    index = links.follow(index, codes[index]);
                }
                memory::reserve(&mut ends, 1);
                ends.push(end as u32);
            }
        }
    }
    ends.shrink_to_fit();
    ends
}

fn bands(cells: usize) -> impl Iterator<Item = Range<usize>> {
    (0..cells).step_by(BAND).inspect(|_| stop::check()).map(move |start| start..cells.min(start + BAND))
}
