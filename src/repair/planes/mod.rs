//! The method for many edits: all cells at once, two bits each, one command at a time.
//!
//! Let a cell's *need* be the fewest edits that get the robot out from there. With no commands
//! left, it is the distance to the exit; we put the commands back from the last to the first. Open
//! neighbours differ in need by 1 at most, and one command changes a need by 1 at most. So, as in
//! Myers' algorithm for edit distance, the need mod 4 is enough: it tells whether a step goes up,
//! stays level or goes down. To *flood* a set is to add each cell that lies uphill of it.
//!
//! 1. `falls` is the flood of the cells from which the command goes down.
//! 2. `holds` is the flood of the exit, of the cells from which the command does not go up, and of
//!    `falls` with its level neighbours.
//! 3. The need goes down by 1 on `falls`, up by 1 outside `holds`, and stays elsewhere.
//!
//! A cell that is uphill against the command is a seed already, so no flood has to turn back. One
//! sweep in the command's direction finishes both, with two additions to spread them along each
//! line, however the maze winds.

mod layout;
mod sweep;

use fearless_simd::{Level, dispatch, prelude::*};

use self::layout::{Layout, Pair};
use self::sweep::{Sweep, Terrain};
use super::distances::Distances;
use super::{Edit, Question, follow};
use crate::{Cell, Shape};

/// The fewest edits, given the `distances` to the exit. `witness` gets the edits in order.
pub(super) fn fewest_edits(
    level: Level,
    question: Question,
    distances: &Distances,
    witness: Option<&mut Vec<Edit>>,
) -> usize {
    dispatch!(level, simd => {
        let (mut planes, last) = Planes::new(simd, question, distances);
        match witness {
            Some(edits) => {
                *edits = planes.trace(last, distances.of_start);
                edits.len()
            }
            None => planes.count(last, distances.of_start),
        }
    })
}

/// About how many nanoseconds a command takes.
pub(super) fn cost(shape: Shape) -> usize {
    let pairs = |lines: usize, length: usize| lines.div_ceil(layout::LANES) * length.div_ceil(64);
    100 + 8 * (pairs(shape.height(), shape.width()) + pairs(shape.width(), shape.height()))
}

/// Whether the lines are the grid's rows or its columns.
#[derive(Clone, Copy, Default, PartialEq)]
enum Lines {
    #[default]
    Rows,
    Columns,
}

impl Lines {
    /// The line that holds `cell`, and its position in that.
    fn place(self, cell: Cell) -> (usize, usize) {
        if self == Self::Rows { (cell.y, cell.x) } else { (cell.x, cell.y) }
    }
}

/// Every cell's need mod 4, with some of the commands left.
#[derive(Clone, Default)]
struct Needs {
    lines: Lines,
    pairs: Vec<Pair>,
}

struct Planes<'a, S: Simd> {
    simd: S,
    question: Question<'a>,
    /// These two are indexed by [`Lines`].
    layouts: [Layout; 2],
    open: [Vec<Pair>; 2],
    turned: Vec<Pair>,
    sweep: Sweep<S>,
    /// The commands that are known to leave the latest needs as they are.
    idle: [bool; 4],
}

impl<'a, S: Simd> Planes<'a, S> {
    /// Also gives the needs with no commands left. A cell that cannot reach the exit is a wall.
    #[inline(always)]
    fn new(simd: S, question: Question<'a>, distances: &Distances) -> (Self, Needs) {
        let (width, height) = (question.grid.shape().width(), question.grid.shape().height());
        let layouts = [Layout::new(height, width), Layout::new(width, height)];
        let mut open = layouts.each_ref().map(|layout| vec![Pair::default(); layout.len()]);
        let mut pairs = open[0].clone();
        for y in 0..height {
            for (word, [reached, low, high]) in distances.row(y).enumerate() {
                let (pair, lane) = layouts[0].locate(y, word);
                (open[0][pair].low[lane], pairs[pair].low[lane], pairs[pair].high[lane]) =
                    (reached, low, high);
            }
        }
        let [rows, columns] = &mut open;
        layouts[0].transpose(simd, rows, &layouts[1], columns);
        for line in open.iter_mut().zip(&layouts).flat_map(|(pairs, layout)| pairs.chunks_mut(layout.words)) {
            let mut west = [0; layout::LANES];
            for Pair { low, high } in line {
                *high = std::array::from_fn(|lane| low[lane] & (low[lane] << 1 | west[lane] >> 63));
                west = *low;
            }
        }
        let planes = Self {
            simd,
            question,
            layouts,
            open,
            turned: Vec::new(),
            sweep: Sweep::new(simd),
            idle: [false; 4],
        };
        (planes, Needs { lines: Lines::Rows, pairs })
    }

    /// Given the needs `after` the command at `index`, finds those `before` it.
    fn put_back(&mut self, index: usize, after: &Needs, before: &mut Needs) {
        let command = self.question.commands[index];
        if self.idle[command as usize] {
            before.lines = after.lines;
            return before.pairs.clone_from(&after.pairs);
        }
        let (dx, dy) = command.delta();
        let lines = if dx == 0 { Lines::Rows } else { Lines::Columns };
        let layout = &self.layouts[lines as usize];
        before.lines = lines;
        before.pairs.resize(layout.len(), Pair::default());
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut needs = &after.pairs;
                if after.lines != lines {
                    self.turned.resize(layout.len(), Pair::default());
                    self.layouts[after.lines as usize].transpose(self.simd, needs, layout, &mut self.turned);
                    needs = &self.turned;
                }
                let terrain = Terrain {
                    layout,
                    needs,
                    open: &self.open[lines as usize],
                    exit: lines.place(self.question.exit),
                };
                self.sweep.run(terrain, dx + dy > 0, &mut before.pairs);
                if before.pairs == *needs {
                    self.idle[command as usize] = true;
                } else {
                    self.idle = [false; 4];
                }
            },
        );
    }

    fn need(&self, needs: &Needs, cell: Cell) -> usize {
        let (line, position) = needs.lines.place(cell);
        self.layouts[needs.lines as usize].get(&needs.pairs, line, position) as usize
    }

    /// The start's need in full, which is within 1 of what it is one command `later`.
    fn need_of_start(&self, needs: &Needs, later: usize) -> usize {
        later + (self.need(needs, self.question.start) + 5 - later % 4) % 4 - 1
    }

    /// The start's need with every command, given that it is `need` with none.
    fn count(&mut self, mut after: Needs, mut need: usize) -> usize {
        let mut before = Needs::default();
        for index in (0..self.question.commands.len()).rev() {
            self.put_back(index, &after, &mut before);
            need = self.need_of_start(&before, need);
            std::mem::swap(&mut after, &mut before);
        }
        need
    }

    /// Walks from the start to the exit, noting the edits. The needs come from the end of the string
    /// and the walk from its start, so we keep them every √L commands and redo a stretch at a time.
    fn trace(&mut self, last: Needs, mut need: usize) -> Vec<Edit> {
        let Question { start, exit, commands, .. } = self.question;
        let length = commands.len().isqrt().max(1);
        let mut stretch = vec![Needs::default(); length + 1];
        let redo = |planes: &mut Self, first: usize, end: Needs, stretch: &mut [Needs]| {
            let count = length.min(commands.len() - first);
            (stretch[count], planes.idle) = (end, [false; 4]);
            for offset in (0..count).rev() {
                let (earlier, later) = stretch.split_at_mut(offset + 1);
                planes.put_back(first + offset, &later[0], &mut earlier[offset]);
            }
            count
        };
        let mut ends = vec![last];
        for first in (0..commands.len()).step_by(length).rev() {
            let count = redo(self, first, ends[ends.len() - 1].clone(), &mut stretch);
            need = stretch[..count].iter().rfold(need, |need, needs| self.need_of_start(needs, need));
            ends.extend((first > 0).then(|| stretch[0].clone()));
        }

        let (mut edits, mut robot) = (Vec::with_capacity(need), (start, need));
        for (first, end) in (0..commands.len()).step_by(length).zip(ends.iter().rev()) {
            if first > 0 && robot.0 != exit {
                redo(self, first, end.clone(), &mut stretch);
            }
            let is_enough =
                |edits: usize, used: usize, cell| self.need(&stretch[used - first], cell) == edits % 4;
            for at in first..commands.len().min(first + length) {
                robot = follow::use_command(self.question, at, robot, is_enough, &mut edits);
            }
        }
        let is_enough = |edits: usize, _, cell| self.need(&ends[0], cell) == edits % 4;
        follow::use_command(self.question, commands.len(), robot, is_enough, &mut edits);
        edits
    }
}
