//! The priority queue of A* on whole numbers, in exact order and with the newest first among ties.
//!
//! A key is rarely far above the last one taken. So keys go into a row of narrow buckets, each a
//! list in order, and a bit for each bucket finds the next that holds any. Nearly all keys in one
//! bucket are equal, so a push seldom looks past the head of its list. Keys beyond the last bucket go into a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A bucket holds 2⁸ keys, about a fiftieth of a step.
const KEY_BITS: u32 = 8;
const BUCKETS: usize = 64 * 64;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    item: u32,
    next: u32,
}

/// The first entry, which ends every list.
const END: Entry = Entry { key: u64::MAX, item: 0, next: 0 };

pub(super) struct Frontier {
    entries: Vec<Entry>,
    heads: Box<[u32; BUCKETS]>,
    /// A bit for each bucket that holds any entry, and a bit for each of those words that is not 0.
    occupied: [u64; 64],
    summary: u64,
    beyond: BinaryHeap<Reverse<(u64, u32)>>,
    /// The number of the first bucket.
    first: u64,
}

impl Default for Frontier {
    fn default() -> Self {
        let (heads, beyond) = (Box::new([0; BUCKETS]), BinaryHeap::new());
        Self { entries: vec![END], heads, occupied: [0; 64], summary: 0, beyond, first: 0 }
    }
}

impl Frontier {
    /// Empties the queue. No key will be less than `least`.
    pub(super) fn reset(&mut self, least: u64) {
        while self.summary != 0 {
            let bucket = self.least_bucket();
            self.set_head(bucket, 0);
        }
        self.beyond.clear();
        self.start_at(least);
    }

    /// The key must not be less than the last one taken.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        let bucket = ((key >> KEY_BITS) - self.first) as usize;
        if bucket >= BUCKETS {
            return self.beyond.push(Reverse((key, item)));
        }
        let (new, mut next) = (self.entries.len() as u32, self.heads[bucket]);
        if self.entries[next as usize].key >= key {
            self.heads[bucket] = new;
        } else {
            let mut before = next;
            while self.entries[next as usize].key < key {
                (before, next) = (next, self.entries[next as usize].next);
            }
            self.entries[before as usize].next = new;
        }
        self.entries.push(Entry { key, item, next });
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
    }

    /// The least key, and its item.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        if self.summary == 0 {
            self.refill()?;
        }
        let bucket = self.least_bucket();
        let Entry { key, item, next } = self.entries[self.heads[bucket] as usize];
        self.set_head(bucket, next);
        Some((key, item))
    }

    #[inline(always)]
    fn least_bucket(&self) -> usize {
        let word = self.summary.trailing_zeros() as usize % 64;
        64 * word + self.occupied[word].trailing_zeros() as usize % 64
    }

    /// Makes `head` the first entry of a bucket that holds some. With 0, it holds none.
    #[inline(always)]
    fn set_head(&mut self, bucket: usize, head: u32) {
        self.heads[bucket] = head;
        self.occupied[bucket / 64] ^= u64::from(head == 0) << (bucket % 64);
        self.summary ^= u64::from(self.occupied[bucket / 64] == 0) << (bucket / 64);
    }

    /// Moves the empty buckets on to the least key of the heap, if there is any.
    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        self.start_at(self.beyond.peek()?.0.0);
        while let Some(&Reverse((key, item))) = self.beyond.peek()
            && (key >> KEY_BITS) - self.first < BUCKETS as u64
        {
            self.beyond.pop();
            self.push(key, item);
        }
        Some(())
    }

    fn start_at(&mut self, least: u64) {
        self.entries.truncate(1);
        self.first = least >> KEY_BITS;
    }
}
