//! The time before which one must leave each cell.
//!
//! That is D(v) = min(arrival(v), the greatest D of a neighbour − step time), and arrival(v) on a
//! destination. Cells are settled from the destinations, greatest D first, as in Dijkstra's
//! algorithm. Those that a neighbour limits come already in order and wait in a plain queue; only
//! those that their own arrival time limits need the heap.

use std::collections::{BinaryHeap, VecDeque};

use super::Hazard;
use super::hazard::{UNTOUCHED, WALL};
use crate::grid::Slot;

/// A time as whole steps and a rest. Taking a step time from a float again and again would drift
/// from the search, which multiplies: 4 × 0.1 < 0.4 is false, yet four subtractions leave more than
/// 0. So each arrival time is rounded once, and from then on steps are counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Deadline {
    /// How many whole s ≥ 0 have s · step time < the time.
    steps: u64,
    /// The bits of what the last of those leaves. They sort as a positive float does.
    rest: u64,
}

impl Deadline {
    const NEVER: Self = Self { steps: u64::MAX, rest: UNTOUCHED.to_bits() };
    /// Past this many steps, one step is lost in a float's rounding. Such a time is all rest, as
    /// infinity is, and stays the same along a walk.
    const MOST_STEPS: f64 = (1u64 << 51) as f64;

    #[inline]
    fn new(time: f64, step_time: f64) -> Self {
        let quotient = time / step_time;
        if quotient > Self::MOST_STEPS {
            return Self { rest: time.to_bits(), ..Self::NEVER };
        }
        // The quotient, rounded down, is the count or at most two short of it.
        let mut steps = quotient as i64;
        for _ in 0..2 {
            steps += i64::from(steps as f64 * step_time < time);
        }
        Self { steps: steps as u64, rest: (time - (steps - 1) as f64 * step_time).to_bits() }
    }

    #[inline]
    fn one_step_earlier(self) -> Self {
        if self.steps == u64::MAX { self } else { Self { steps: self.steps.saturating_sub(1), ..self } }
    }

    #[inline]
    fn time(self, step_time: f64) -> f64 {
        match self.steps {
            0 => 0.0,
            u64::MAX => f64::from_bits(self.rest),
            steps => (steps - 1) as i64 as f64 * step_time + f64::from_bits(self.rest),
        }
    }
}

impl Hazard {
    /// For each cell in row order, the time before which one must leave it to get to a destination:
    /// 0 if that is too late already or there is no way out, infinite if a way out is all
    /// untouched, and NaN on a wall. It is not 0 exactly where [`Self::evacuate`] finds a walk for
    /// one who leaves at 0. Takes O(cells · log cells).
    pub fn latest(&self) -> Vec<f64> {
        let (shape, step_time, times) = (self.shape(), self.step_time(), &*self.times);
        let around = |slot: Slot| shape.steps().map(|step| slot.wrapping_add(step) as usize);
        let own = |slot: usize| Deadline::new(times[slot], step_time);

        // A cell is settled as soon as it is not 0.
        let first = |(slot, (&time, &is_destination)): (usize, (&f64, &bool))| match time {
            WALL => f64::NAN,
            _ if is_destination => own(slot).time(step_time),
            _ => 0.0,
        };
        let mut latest: Vec<f64> = times.iter().zip(&self.destinations).enumerate().map(first).collect();
        let (mut heap, mut queue) = (BinaryHeap::new(), VecDeque::new());
        for slot in (0..times.len()).filter(|&slot| self.destinations[slot]) {
            if around(slot as Slot).iter().any(|&near| latest[near] == 0.0) {
                match own(slot) {
                    Deadline::NEVER => queue.push_back((Deadline::NEVER, slot as Slot)),
                    deadline => heap.push((deadline, slot as Slot)),
                }
            }
        }

        loop {
            let from_heap = heap.peek().map(|next| next.0) > queue.front().map(|next| next.0);
            let Some((deadline, slot)) = (if from_heap { heap.pop() } else { queue.pop_front() }) else {
                break;
            };
            let limit = deadline.one_step_earlier();
            if limit.steps == 0 {
                break;
            }
            for near in around(slot) {
                if latest[near] == 0.0 && times[near] > 0.0 {
                    let own = own(near);
                    latest[near] = own.min(limit).time(step_time);
                    if own < limit {
                        heap.push((own, near as Slot))
                    } else {
                        queue.push_back((limit, near as Slot))
                    }
                }
            }
        }

        for y in 0..shape.height() {
            let row = shape.slot(crate::Cell::new(0, y)) as usize;
            latest.copy_within(row..row + shape.width(), y * shape.width());
        }
        latest.truncate(shape.area());
        latest
    }
}
