//! A queue that gives up all its items of the highest level at once.

use crate::grid::Slot;

/// A radix heap. No level may be pushed that is above the last one taken.
///
/// An item waits in the bucket of the highest bit in which its level differs from that last one.
/// Taking a level spreads one bucket over lower ones, so an item just below the top moves only a
/// few times, however many are waiting.
pub(super) struct Levels {
    buckets: [Vec<(u64, Slot)>; 65],
    last: u64,
}

impl Levels {
    pub(super) fn new() -> Self {
        Self { buckets: [const { Vec::new() }; _], last: u64::MAX }
    }

    #[inline]
    pub(super) fn push(&mut self, level: u64, slot: Slot) {
        self.buckets[64 - (level ^ self.last).leading_zeros() as usize].push((level, slot));
    }

    /// The highest level. Its slots replace those in `slots`.
    pub(super) fn pop(&mut self, slots: &mut Vec<Slot>) -> Option<u64> {
        let first = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
        if first > 0 {
            let mut bucket = std::mem::take(&mut self.buckets[first]);
            self.last = bucket.iter().map(|&(level, _)| level).max()?;
            bucket.drain(..).for_each(|(level, slot)| self.push(level, slot));
            self.buckets[first] = bucket;
        }
        slots.clear();
        slots.extend(self.buckets[0].drain(..).map(|(_, slot)| slot));
        Some(self.last)
    }
}
