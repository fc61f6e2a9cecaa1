//! A grid with no walls, such as one long row, is cut down to a few times the commands' length.
//!
//! With L commands, a best repair takes at most L / 2 steps away from the goal: more would cost more
//! than inserting a whole path. So edges further away than that do not matter. And in the middle of
//! a long way, where no edge is in reach, each further cell costs exactly one more insert.

use std::iter::repeat_n;

use super::{Op, Question, Witness};
use crate::{Cell, Direction, Grid, Shape, memory};

/// The smaller grid, with its start and goal.
pub(super) struct Shrunk {
    grid: Grid,
    ends: [Cell; 2],
    /// The steps across and down that were cut from the way.
    cut: [(Direction, usize); 2],
}

impl Shrunk {
    /// `None` if the grid has a wall, or would not become smaller.
    pub fn new(Question { grid, start, goal, commands, .. }: Question) -> Option<Self> {
        let reach = commands.len() + 2;
        let shrink = |start: usize, goal: usize, side: usize, rising: Direction| {
            let (before, after) = (start.min(goal).min(reach), (side - 1 - start.max(goal)).min(reach));
            let between = start.abs_diff(goal).min(2 * reach);
            let (ends, way) = if start < goal {
                ([before, before + between], rising)
            } else {
                ([before + between, before], rising.opposite())
            };
            (before + between + after + 1, ends, (way, start.abs_diff(goal) - between))
        };
        let (width, xs, across) = shrink(start.x, goal.x, grid.shape().width(), Direction::Right);
        let (height, ys, down) = shrink(start.y, goal.y, grid.shape().height(), Direction::Down);
        let shape = Shape::new(width, height).ok().filter(|&shape| shape != grid.shape())?;
        grid.open_rows().all(|row| row.iter().fold(true, |all, &open| all & open)).then(|| Self {
            grid: Grid::open(shape),
            ends: [0, 1].map(|end| Cell::new(xs[end], ys[end])),
            cut: [across, down],
        })
    }

    /// Has `solve` answer for the smaller grid, and puts back the steps that were cut.
    pub fn fewest_edits(
        self,
        question: Question,
        mut witness: Witness,
        solve: impl FnOnce(Question, Witness) -> Option<usize>,
    ) -> Option<usize> {
        let [start, goal] = self.ends;
        let mut count =
            solve(Question { grid: &self.grid, start, goal, ..question }, witness.as_deref_mut())?;
        for (way, steps) in self.cut.into_iter().filter(|&(_, steps)| steps > 0) {
            count += steps;
            let Some(edits) = witness.as_deref_mut() else { continue };
            let is_forward = |&index: &usize| edits[index].op == Op::Insert && edits[index].direction == way;
            let forward: Vec<_> = (0..edits.len()).filter(is_forward).collect();
            let middle = forward[forward.len() / 2];
            memory::reserve(edits, steps);
            edits.splice(middle..middle, repeat_n(edits[middle], steps));
        }
        Some(count)
    }
}
