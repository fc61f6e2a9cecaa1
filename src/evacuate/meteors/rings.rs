//! Breadth-first search against the clock, a ring at a time.
//!
//! Ring s is the cells first reached after s steps. A cell refused once as too late is too late for
//! ever, so no cell is in two rings. A step changes the parity of x + y, so the neighbours of ring s
//! that have been entered are all in ring s − 1, which lets the route keep just two rings.

use super::ground::{Ground, Mark, NEVER};
use crate::evacuate::evacuation::Evacuation;
use crate::grid::Slot;

/// A search that has got as far as some ring.
pub(super) struct Rings<G> {
    ground: G,
    /// The ring is `ring[..len]`. Entering a cell flips the bits of its mark.
    ring: Vec<Slot>,
    len: usize,
    next: Vec<Slot>,
    steps: u32,
}

impl<G: Ground> Rings<G> {
    pub(super) fn new(mut ground: G) -> Self {
        let start = ground.start();
        let mark = ground.mark(start);
        let len = usize::from(*mark > 0);
        *mark = !*mark;
        Self { ground, ring: vec![start; 64], len, next: Vec::new(), steps: 0 }
    }

    /// The number of the last ring looked at.
    pub(super) fn depth(&self) -> u32 {
        self.steps
    }

    /// Moves on to the next ring, unless this one holds a safe cell. Returns whether it does.
    #[inline]
    fn arrive_or_widen(&mut self) -> bool {
        if self.next.len() < 4 * self.len {
            self.next.resize(8 * self.len.max(8), 0);
        }
        let ring = &self.ring[..self.len];
        let Some(len) = enter_around(&mut self.ground, ring, self.steps + 1, &mut self.next) else {
            return true;
        };
        (self.len, self.steps) = (len, self.steps + 1);
        std::mem::swap(&mut self.ring, &mut self.next);
        false
    }

    /// The fewest steps to a safe cell.
    pub(super) fn fewest_steps(&mut self) -> Option<usize> {
        while self.len > 0 {
            if self.arrive_or_widen() {
                return Some(self.steps as usize);
            }
        }
        None
    }

    /// Of the shortest routes to a safe cell, one that can be started latest.
    ///
    /// Each cell follows the neighbour in the ring before that can be started for latest. Its mark
    /// then becomes a [`Trail`], so the route needs no more memory than the answer does.
    pub(super) fn evacuation(&mut self) -> Option<Evacuation> {
        // The latest start for each cell of a ring by its rank, from 1. Rank 0 stands for a cell that
        // is not in the ring: never the best to follow, and no limit to the start, which follows none.
        let (mut before, mut latest) = (vec![f64::INFINITY], Vec::new());
        while self.len > 0 {
            latest.resize(self.len + 1, f64::NEG_INFINITY);
            latest[0] = f64::NEG_INFINITY;
            let mut best: Option<(Slot, f64)> = None;
            for (index, (&slot, latest)) in self.ring[..self.len].iter().zip(&mut latest[1..]).enumerate() {
                let limits =
                    self.ground.around(slot).map(|near| before[Trail::rank(*self.ground.mark(near))]);
                let (back, limit) = greatest(limits);
                let mark = !std::mem::replace(self.ground.mark(slot), Trail::mark(index + 1, back));
                let own = if mark == NEVER { f64::INFINITY } else { f64::from(mark - self.steps as Mark) };
                *latest = if own < limit { own } else { limit };
                if mark == NEVER && best.is_none_or(|(_, time)| *latest > time) {
                    best = Some((slot, *latest));
                }
            }
            if let Some((end, time)) = best {
                return Some(self.trace(end, time));
            }
            std::mem::swap(&mut before, &mut latest);
            self.arrive_or_widen();
        }
        None
    }

    /// Follows the trails back from `end`.
    fn trace(&mut self, end: Slot, leave_before: f64) -> Evacuation {
        let mut path = vec![self.ground.cell(end); self.steps as usize + 1];
        let mut slot = end;
        for cell in path.iter_mut().rev().skip(1) {
            slot = self.ground.around(slot)[Trail::back(*self.ground.mark(slot))];
            *cell = self.ground.cell(slot);
        }
        Evacuation::among_meteors(path.into(), leave_before)
    }
}

/// Enters the cells beside `ring` that are not yet hit, lists them in `next`, and counts them; or
/// stops at a safe cell in `ring`. Entering takes no branch, which broken ground would defeat.
#[inline]
fn enter_around(ground: &mut impl Ground, ring: &[Slot], steps: u32, next: &mut [Slot]) -> Option<usize> {
    let mut len = 0;
    for &slot in ring {
        if !*ground.mark(slot) == NEVER {
            return None;
        }
        for near in ground.around(slot) {
            let mark = ground.mark(near);
            let admitted = *mark > steps as Mark;
            *mark ^= -Mark::from(admitted);
            next[len] = near;
            len += usize::from(admitted);
        }
    }
    Some(len)
}

/// The first of the greatest of four, and its index.
#[inline]
fn greatest([a, b, c, d]: [f64; 4]) -> (usize, f64) {
    let greater = |a: f64, b: f64| if b > a { b } else { a };
    let (low, high) = (greater(a, b), greater(c, d));
    let index = std::hint::select_unpredictable(high > low, 2 + usize::from(d > c), usize::from(b > a));
    (index, greater(low, high))
}

/// A negative mark that holds a cell's rank in its ring and the direction that it was entered from.
struct Trail;

impl Trail {
    fn mark(rank: usize, back: usize) -> Mark {
        !((rank << 2 | back) as Mark)
    }

    /// 0 for a cell that has not been entered.
    fn rank(mark: Mark) -> usize {
        (!mark).max(0) as usize >> 2
    }

    fn back(mark: Mark) -> usize {
        !mark as usize & 3
    }
}
