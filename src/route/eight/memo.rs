//! Scans that one query of a batch has made, kept for the others.

use std::ops::Range;

use foldhash::HashMap;

use super::scan::{Arrival, Scanner};

/// With more scans than this, the memo falls out of the cache, and looking one up is slower than making it.
const MOST_SCANS: usize = 1 << 16;

/// What the scans from some jump points found. It is good only while the walls stay as they are.
#[derive(Default)]
pub(in crate::route) struct Memo {
    scans: HashMap<Arrival, Range<u32>>,
    found: Vec<Arrival>,
}

impl Memo {
    pub(super) fn is_useful(&self) -> bool {
        self.scans.len() < MOST_SCANS
    }

    /// As [`Scanner::go_on`].
    #[inline(always)]
    pub(super) fn go_on<'a>(&'a mut self, scanner: &'a mut Scanner, from: Arrival) -> &'a [Arrival] {
        let is_reusable = !scanner.could_meet_goal(from);
        if is_reusable && let Some(&Range { start, end }) = self.scans.get(&from) {
            return &self.found[start as usize..end as usize];
        }
        let found = scanner.go_on(from);
        if is_reusable && self.is_useful() {
            let start = self.found.len() as u32;
            self.found.extend(found);
            self.scans.insert(from, start..self.found.len() as u32);
        }
        found
    }
}
