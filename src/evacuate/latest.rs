//! The time before which one must leave each cell.
//!
//! That is D(v) = min(arrival(v), the greatest D of a neighbour − step time), and arrival(v) on a
//! destination. Cells are settled from the destinations, greatest D first, as in Dijkstra's
//! algorithm. A step takes a whole step time, so cells whose D is within the same step cannot
//! improve each other, and are settled together, unsorted.

use super::Hazard;
use super::hazard::{UNTOUCHED, WALL};
use super::levels::Levels;
use crate::grid::Slot;

/// A time as whole steps and a rest. Taking a step time from a float again and again would drift
/// from the search, which multiplies: 4 × 0.1 < 0.4 is false, yet four subtractions leave more than
/// 0. So each arrival time is rounded once, and from then on steps are counted.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
struct Deadline {
    /// How many whole s ≥ 0 have s · step time < the time.
    steps: u64,
    /// What the last of those leaves.
    rest: f64,
}

impl Deadline {
    /// Past this many steps, one step is lost in a float's rounding. Such a time, as infinity, is
    /// all rest and stays the same along a walk. In place of its steps are its bits, which sort alike.
    const COUNTLESS: u64 = 1 << 51;

    #[inline]
    fn new(time: f64, step_time: f64) -> Self {
        let quotient = time / step_time;
        if quotient >= (Self::COUNTLESS - 2) as f64 {
            return Self { steps: Self::COUNTLESS + time.to_bits(), rest: time };
        }
        // The quotient, rounded down, is the count or at most two short of it.
        let mut steps = quotient as i64;
        for _ in 0..2 {
            steps += i64::from(steps as f64 * step_time < time);
        }
        Self { steps: steps as u64, rest: time - (steps - 1) as f64 * step_time }
    }

    #[inline]
    fn one_step_earlier(self) -> Self {
        Self { steps: self.steps - u64::from(self.steps < Self::COUNTLESS), ..self }
    }

    #[inline]
    fn time(self, step_time: f64) -> f64 {
        if self.steps < Self::COUNTLESS {
            (self.steps as i64 - 1) as f64 * step_time + self.rest
        } else {
            self.rest
        }
    }
}

impl Hazard {
    /// For each cell in row order, the time before which one must leave it to get to a destination:
    /// 0 if that is too late already or there is no way out, infinite if a way out is all
    /// untouched, and NaN on a wall. It is not 0 exactly where [`Self::evacuate`] finds a walk for
    /// one who leaves at 0. Takes O(cells) for times of a given precision.
    pub fn latest(&self) -> Vec<f64> {
        let (shape, step_time, times) = (self.shape(), self.step_time(), &*self.times);
        let around = |slot: Slot| shape.steps().map(|step| slot.wrapping_add(step) as usize);
        let own = |slot: usize| Deadline::new(times[slot], step_time);

        // A cell holds 0 until it is reached, minus its rest while it waits, and then its time.
        let mut latest: Vec<_> =
            times.iter().map(|&time| if time == WALL { f64::NAN } else { 0.0 }).collect();
        let mut waiting = Levels::new();
        for slot in (0..times.len()).filter(|&slot| self.destinations[slot] && times[slot] > 0.0) {
            // Most destinations are untouched and among their like, with nothing to pass on.
            if times[slot] == UNTOUCHED
                && around(slot as Slot).iter().all(|&near| self.destinations[near] | (times[near] == WALL))
            {
                latest[slot] = UNTOUCHED;
            } else {
                let Deadline { steps, rest } = own(slot);
                latest[slot] = -rest;
                waiting.push(steps, slot as Slot);
            }
        }

        let (mut slots, mut settled) = (Vec::new(), Vec::new());
        while let Some(steps) = waiting.pop(&mut slots) {
            settled.extend(slots.iter().map(|&slot| {
                let deadline = Deadline { steps, rest: -latest[slot as usize] };
                latest[slot as usize] = deadline.time(step_time);
                (slot, deadline.one_step_earlier())
            }));
            for (slot, limit) in settled.drain(..).filter(|(_, limit)| limit.steps > 0) {
                for near in around(slot) {
                    if latest[near] <= 0.0 && times[near] > 0.0 {
                        let own = own(near);
                        let Deadline { steps, rest } = if own < limit { own } else { limit };
                        if latest[near] == 0.0 {
                            waiting.push(steps, near as Slot);
                        }
                        latest[near] = latest[near].min(-rest);
                    }
                }
            }
        }

        shape.drop_border(&mut latest);
        latest
    }
}
