//! A priority queue of cells that sorts only as much as Dijkstra's algorithm needs.
//!
//! Keys fall into buckets about as wide as a cheap step. Cells in one bucket seldom improve each
//! other, so a bucket is handed out whole and unsorted. A binary heap takes what does not suit that:
//! a cell that has been expanded too early and must be expanded again, and a key beyond the last
//! bucket. The heap's least key is handed out only when its bucket is otherwise empty, and is then
//! final. So no cell is expanded more than twice, whatever the width of a bucket.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{replace, take};

/// A step that costs more than this many buckets goes to the heap.
const MOST_BUCKETS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Queue {
    /// Bucket number n is at n modulo the length, which is a power of two.
    ring: Vec<Vec<u32>>,
    /// A bit for each place in the ring that holds any cell.
    occupied: Vec<u64>,
    /// The memory of emptied buckets, for the next ones to use.
    spare: Vec<Vec<u32>>,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    /// The key at which bucket 0 starts.
    origin: f64,
    buckets_a_unit: f64,
    current: u32,
}

impl Queue {
    /// Empties the queue for a search over so many `cells`, with buckets of this `width`.
    pub(super) fn reset(&mut self, cells: usize, width: f64) {
        while let Some(number) = self.next_occupied() {
            let bucket = self.take_bucket(number);
            self.spare.push(bucket);
        }
        self.ring.resize_with(cells.next_power_of_two().clamp(64, MOST_BUCKETS), Vec::new);
        self.occupied.resize(self.ring.len() / 64, 0);
        self.heap.clear();
        (self.origin, self.buckets_a_unit, self.current) =
            (f64::NEG_INFINITY, width.recip().min(f64::MAX), 0);
    }

    #[inline(always)]
    fn bucket_of(&self, key: f64) -> u32 {
        // A key that rounding has put before the current bucket belongs to that one.
        (((key - self.origin) * self.buckets_a_unit) as u32).max(self.current)
    }

    /// Adds a cell that has not been expanded yet.
    #[inline(always)]
    pub(super) fn push(&mut self, key: f64, cell: u32) {
        let (number, size) = (self.bucket_of(key), self.ring.len());
        if (number - self.current) as usize >= size || number == u32::MAX {
            return self.push_sorted(key, cell);
        }
        let place = number as usize & (size - 1);
        if self.ring[place].is_empty() {
            self.open_bucket(place);
        }
        self.ring[place].push(cell);
    }

    /// Adds a cell that must come out in the exact order of its key.
    #[inline(never)]
    pub(super) fn push_sorted(&mut self, key: f64, cell: u32) {
        self.heap.push(Reverse((in_order(key.to_bits() as i64), cell)));
    }

    #[inline(never)]
    fn open_bucket(&mut self, place: usize) {
        self.occupied[place / 64] |= 1 << (place % 64);
        self.ring[place] = self.spare.pop().unwrap_or_default();
        self.ring[place].clear();
    }

    fn take_bucket(&mut self, number: u32) -> Vec<u32> {
        let place = number as usize & (self.ring.len() - 1);
        self.occupied[place / 64] &= !(1 << (place % 64));
        take(&mut self.ring[place])
    }

    fn least_in_heap(&self) -> Option<f64> {
        self.heap.peek().map(|&Reverse((bits, _))| f64::from_bits(in_order(bits) as u64))
    }

    /// The first bucket that holds a cell, from the current one on.
    fn next_occupied(&self) -> Option<u32> {
        let (words, first) = (self.occupied.len(), self.current as usize / 64);
        (0..words + words.min(1)).find_map(|ahead| {
            let from_current = if ahead == 0 { u64::MAX << (self.current % 64) } else { u64::MAX };
            let word = self.occupied[(first + ahead) & (words - 1)] & from_current;
            (word != 0).then(|| (64 * (first + ahead)) as u32 + word.trailing_zeros())
        })
    }

    /// Replaces `batch` with more cells of the current bucket. Returns whether there were any.
    #[inline]
    pub(super) fn take_batch(&mut self, batch: &mut Vec<u32>) -> bool {
        if !self.ring[self.current as usize & (self.ring.len() - 1)].is_empty() {
            let emptied = replace(batch, self.take_bucket(self.current));
            self.spare.push(emptied);
            return true;
        }
        let is_due = self.least_in_heap().is_some_and(|key| self.bucket_of(key) == self.current);
        batch.clear();
        batch.extend(is_due.then(|| self.heap.pop()).flatten().map(|Reverse((_, cell))| cell));
        is_due
    }

    /// Moves on to the next bucket that holds a cell. Returns whether there is one.
    pub(super) fn advance(&mut self) -> bool {
        match (self.next_occupied(), self.least_in_heap()) {
            (None, None) => return false,
            (None, Some(key)) => (self.origin, self.current) = (key, 0),
            (Some(number), key) => self.current = key.map_or(number, |key| number.min(self.bucket_of(key))),
        }
        true
    }
}

/// Turns a float's bits into an integer that sorts as the float does, and back.
fn in_order(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}
