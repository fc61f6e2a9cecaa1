//! The inner loop of the weighted search.
//!
//! Whether a step improves a cell is as good as random, and so is whether the cell is in the cache.
//! So the cells of a bucket go through a few short passes, none of which branches on that. The
//! processor can then work on many cells at once, and a vector holds the eight steps from each.

use std::hint::select_unpredictable;

use bytemuck::{Pod, cast_slice};
use fearless_simd::{f64x8, mask64x8, prelude::*, u64x8};

use super::queue::Queue;
use super::{Rule, Step};
use crate::grid::{Around, Travel, with_layer};
use crate::{Heading, Terrain, stop};

/// A cell's state is the heading of the step that last improved it, and these flags.
pub(super) const HEADING: u8 = 7;
pub(super) const SOURCE: u8 = 8;
pub(super) const QUEUED: u8 = 16;
const EXPANDED: u8 = 32;

/// The cells that share one flag of [`Expansion::touched`].
pub(super) const BLOCK: usize = 64;
/// The memory of a search on up to this many cells stays in the cache by itself.
const CELLS_IN_CACHE: usize = 1 << 18;
/// The cells that go through the passes together.
const CHUNK: usize = 64;

/// A search whose sources are queued.
pub(super) struct Expansion<'a, R> {
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) travel: Travel,
    /// What a step in each heading adds to an index.
    pub(super) offsets: [usize; 8],
    pub(super) rule: &'a R,
    pub(super) labels: &'a mut [f64],
    pub(super) states: &'a mut [u8],
    pub(super) touched: &'a mut [bool],
    pub(super) queue: &'a mut Queue,
}

/// Labels that may improve a cell, each with that cell's index times 8 plus the heading of its step.
struct Offers {
    labels: [f64; 8 * CHUNK + 8],
    steps: [u64; 8 * CHUNK + 8],
}

impl<R: Rule> Expansion<'_, R> {
    /// Expands cells until the queue is empty or the best goal is known, and returns that goal.
    #[inline(always)]
    pub(super) fn run<S: Simd>(mut self, simd: S, batch: &mut Vec<u32>) -> Option<usize> {
        let (mut cells, mut offers) = ([0; CHUNK], Offers { labels: [0.0; _], steps: [0; _] });
        let (mut goal, mut chunks) = (None, 0u32);
        loop {
            while self.queue.take_batch(batch) {
                for chunk in batch.chunks(CHUNK) {
                    let count = self.pick_queued(chunk, &mut cells);
                    let count = self.make_offers(simd, &cells[..count], &mut offers, &mut goal);
                    let count = self.accept(&mut offers, count);
                    self.enqueue(&offers, count);
                    chunks += 1;
                    if chunks.is_multiple_of(1024) {
                        stop::check();
                    }
                }
            }
            if goal.is_some() || !self.queue.advance() {
                return goal;
            }
        }
    }

    /// Leaves out the cells that have been expanded since they were last improved.
    #[inline(always)]
    fn pick_queued(&mut self, chunk: &[u32], cells: &mut [u32; CHUNK]) -> usize {
        let mut count = 0;
        for &cell in chunk {
            let state = &mut self.states[cell as usize];
            cells[count % CHUNK] = cell;
            count += usize::from(*state & QUEUED != 0);
            *state = *state & !QUEUED | EXPANDED;
        }
        count
    }

    /// Lists the steps from `cells` that beat the labels as they are now.
    #[inline(always)]
    fn make_offers<S: Simd>(
        &self,
        simd: S,
        cells: &[u32],
        offers: &mut Offers,
        goal: &mut Option<usize>,
    ) -> usize {
        let Self { terrain, travel, rule, .. } = *self;
        let (labels, exits, width) = (&*self.labels, terrain.exits(), terrain.shape().width());
        let offsets = self.offsets;
        let steps: u64x8<S> =
            std::array::from_fn(|way| (offsets[way] as u64) << 3 | way as u64).simd_into(simd);
        let mut count = 0;
        for from in cells.iter().map(|&cell| cell as usize) {
            let (label, exits, around) = (labels[from], exits[from], Around { index: from, width });
            rule.on_expand(from, label);
            if rule.is_goal(from) && goal.is_none_or(|best| label < labels[best]) {
                *goal = Some(from);
            }
            let neighbour = |heading: Heading| {
                from.wrapping_add(select_unpredictable(
                    exits >> heading as u8 & 1 == 1,
                    offsets[heading as usize],
                    0,
                ))
            };
            let mut offered = terrain.step_costs(around, travel);
            let limits = match rule.limits() {
                Some(limits) => around.values(limits),
                None => [f64::INFINITY; 8],
            };
            each_heading(
                #[inline(always)]
                |heading| {
                    let (to, cost) = (neighbour(heading), offered[heading as usize]);
                    let limit = limits[heading as usize];
                    let limit_beside = heading.sides().map_or(f64::INFINITY, |[left, right]| {
                        let (left, right) = (limits[left as usize], limits[right as usize]);
                        if left < right { left } else { right }
                    });
                    offered[heading as usize] =
                        rule.extend(label, Step { from, to, cost, limit, limit_beside });
                },
            );
            let offered: f64x8<S> = offered.simd_into(simd);
            let known: f64x8<S> = around.values(labels).simd_into(simd);
            let better = offered.simd_lt(known).to_bitmask() & u64::from(exits);
            let mask = mask64x8::from_bitmask(simd, better);
            offered.compress(mask).store_slice(&mut offers.labels[count..][..8]);
            (steps + ((from as u64) << 3)).compress(mask).store_slice(&mut offers.steps[count..][..8]);
            count += better.count_ones() as usize;
        }
        count
    }

    /// Lowers the labels, and keeps the offers that did so.
    #[inline(always)]
    fn accept(&mut self, offers: &mut Offers, count: usize) -> usize {
        let mut kept = 0;
        for at in 0..count.min(8 * CHUNK) {
            let (offer, step) = (offers.labels[at], offers.steps[at]);
            let label = &mut self.labels[step as usize >> 3];
            (offers.labels[kept % (8 * CHUNK)], offers.steps[kept % (8 * CHUNK)]) = (offer, step);
            kept += usize::from(offer < *label);
            *label = if offer < *label { offer } else { *label };
        }
        kept
    }

    /// Brings into the cache the block of a cell that has just been reached, and the blocks two rows
    /// above and below. Waiting once for all their lines is far quicker than waiting for each in turn.
    #[inline(never)]
    fn fetch_around(&self, cell: usize) {
        let (first, rows) = (cell / BLOCK * BLOCK, 2 * self.terrain.shape().width());
        let blocks = [first.wrapping_sub(rows), first, first + rows];
        let mut read =
            fetch(self.labels, blocks) ^ fetch(self.states, blocks) ^ fetch(self.terrain.exits(), blocks);
        for layer in self.terrain.costs().into_iter().chain(self.terrain.elevation()) {
            read ^= with_layer!(layer, values => fetch(values, blocks));
        }
        std::hint::black_box(read ^ self.rule.limits().map_or(0, |limits| fetch(limits, blocks)));
    }

    #[inline(always)]
    fn enqueue(&mut self, offers: &Offers, count: usize) {
        let is_large = self.labels.len() > CELLS_IN_CACHE;
        for (&label, &step) in offers.labels[..count].iter().zip(&offers.steps) {
            let cell = step as usize >> 3;
            if is_large && !self.touched[cell / BLOCK] {
                self.fetch_around(cell);
            }
            let (key, expanded) = (label + self.rule.heuristic(cell), self.states[cell] & EXPANDED);
            (self.states[cell], self.touched[cell / BLOCK]) =
                (step as u8 & HEADING | QUEUED | expanded, true);
            if expanded == 0 {
                self.queue.push(key, cell as u32)
            } else {
                self.queue.push_sorted(key, cell as u32)
            }
        }
    }
}

/// Reads a byte from each line of the cache that the blocks which start at these cells lie in.
#[inline(always)]
fn fetch<T: Pod>(values: &[T], blocks: [usize; 3]) -> u8 {
    let blocks = blocks.into_iter().filter_map(|first| values.get(first..)?.first_chunk::<BLOCK>());
    blocks.fold(0, |read, block| {
        cast_slice::<T, u8>(block).iter().step_by(64).fold(read, |read, byte| read ^ byte)
    })
}

/// A loop that is sure to be unrolled, which makes each heading a constant.
#[inline(always)]
fn each_heading(mut work: impl FnMut(Heading)) {
    work(Heading::North);
    work(Heading::NorthEast);
    work(Heading::East);
    work(Heading::SouthEast);
    work(Heading::South);
    work(Heading::SouthWest);
    work(Heading::West);
    work(Heading::NorthWest);
}
