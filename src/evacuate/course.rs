//! What every search of a plan looks at. Cells are given by their indices in row order.

use super::evacuation::Evacuation;
use super::time::{NEVER, TIE, at_most, earlier, rounded};
use crate::search::Step;
use crate::{Cell, Path, Terrain};

/// The ground, the time at which each cell closes, and the cells to get to.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) step_time: f64,
    pub(super) deadlines: &'a [f64],
    /// The share of a deadline by which a cell must be reached.
    pub(super) share: f64,
    pub(super) is_destination: &'a [bool],
    /// The destinations on which a route can arrive.
    pub(super) entrances: &'a [usize],
    /// A destination that closes before this time does not count.
    pub(super) open_until: f64,
}

impl Course<'_> {
    /// The same course, on which arriving within a tie of a deadline is too late.
    pub(super) fn without_ties(self) -> Self {
        Self { share: 1.0 - TIE, ..self }
    }

    #[inline(always)]
    pub(super) fn deadline(&self, cell: usize) -> f64 {
        self.deadlines[cell] * self.share
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, cell: usize) -> bool {
        self.is_destination[cell] & (self.deadlines[cell] >= self.open_until)
    }

    /// `limit`, or less if `step` is a diagonal and a cell beside it closes earlier.
    #[inline(always)]
    pub(super) fn end_by(&self, step: Step, limit: f64) -> f64 {
        earlier(limit, step.limit_beside * self.share)
    }

    /// Whether `step`, begun at `time`, ends by `limit` and before the cells beside it close.
    #[inline(always)]
    pub(super) fn can_take(&self, step: Step, time: f64, limit: f64) -> bool {
        let limit = self.end_by(step, limit);
        // A cell that closes at 0 is never open, even to steps that take no time.
        at_most(time + step.cost * self.step_time, limit) & (limit > 0.0)
    }

    /// The route through `cells`, which must be a path, with its times.
    pub(super) fn measure(&self, cells: Vec<Cell>) -> Evacuation {
        let (shape, deadlines) = (self.terrain.shape(), self.deadlines);
        let (mut cost, mut leave_before) = (0.0, deadlines[shape.index(cells[0])]);
        for pair in cells.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            cost += self.terrain.step_cost(from, to).expect("the search took this step");
            let mut limit = deadlines[shape.index(to)];
            if from.manhattan(to) == 2 {
                let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                limit =
                    sides.into_iter().fold(limit, |limit, side| earlier(limit, deadlines[shape.index(side)]));
            }
            leave_before = earlier(limit - cost * self.step_time, leave_before);
        }
        let destination_until =
            Some(deadlines[shape.index(cells[cells.len() - 1])]).filter(|&time| time < NEVER);
        Evacuation {
            leave_before: self.shown(shape.index(cells[0]), leave_before),
            travel_time: rounded(cost * self.step_time),
            path: if self.terrain.is_uniform() { cells.into() } else { Path { cells, cost } },
            destination_until,
        }
    }

    /// The time before which to leave `cell`, as it is reported: rounded unless it is the cell's own
    /// deadline, and `None` for never.
    #[inline]
    pub(super) fn shown(&self, cell: usize, time: f64) -> Option<f64> {
        (time < NEVER).then(|| if time == self.deadlines[cell] { time } else { rounded(time) })
    }
}
