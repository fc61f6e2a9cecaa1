//! The method for many edits: all cells at once, two bits each, one command at a time.
//!
//! Let a cell's *need* be the fewest edits that take the robot from there to the goal. With no commands
//! left, it is the distance to the goal; we put the commands back from the last to the first. Open
//! neighbours differ in need by 1 at most, and one command changes a need by 1 at most. So, as in
//! Myers' algorithm for edit distance, the need mod 4 is enough: it tells whether a step goes up,
//! stays level or goes down. To *flood* a set is to add each cell that lies uphill of it.
//!
//! 1. `falls` is the flood of the cells from which the command goes down.
//! 2. `holds` is the flood of the goal, of the cells from which the command does not go up, and of
//!    `falls` with its level neighbours.
//! 3. The need goes down by 1 on `falls`, up by 1 outside `holds`, and stays elsewhere.
//!
//! A cell that is uphill against the command is a seed already, so no flood has to turn back. One
//! sweep in the command's direction finishes both, with two additions to spread them along each
//! line, however the maze winds.

mod layout;
mod sweep;

use std::mem::{replace, swap};
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use self::layout::{LANES, LineLayout, Pair, SQUARE_WORDS, Squares};
use self::sweep::{Sweep, SweepInput};
use super::distances::DistanceBits;
use super::edit::Robot;
use super::{Question, Witness};
use crate::memory::Buffer;
use crate::{Cell, Shape, stop};

/// Progress is reported after about this many pairs are swept, which takes a millisecond.
const PAIRS_A_REPORT: usize = 1 << 16;

/// The fewest edits. The witness keeps checkpoints of about `most_bytes` in all.
pub(super) fn fewest_edits(
    level: Level,
    question: Question,
    distances: &DistanceBits,
    most_bytes: usize,
    witness: Witness,
) -> usize {
    dispatch!(level, simd => {
        let (mut planes, mut needs) = Planes::new(simd, question, distances);
        let all = 0..question.commands.len();
        let Some(edits) = witness else {
            planes.put_back(all, &mut needs);
            return needs.of_start;
        };
        let (passes, parts) = plan_checkpoints(all.len(), most_bytes / size_of_val(&*needs.pairs));
        planes.total *= passes;
        let mut checkpoints: Vec<_> = (0..passes * parts).map(|_| Needs::new(needs.pairs.len())).collect();
        let mut robot = Robot::new(question.start, needs.of_start, edits);
        planes.trace(all.clone(), &needs, parts, &mut checkpoints, &mut robot);
        robot.use_command(question, all.end, |edits, _, cell| planes.need(&needs, cell) == edits % 4);
        edits.len()
    })
}

/// The words that a plane has in rows and in columns together. A command's time follows that.
pub(super) fn words(shape: Shape) -> usize {
    let words = |lines: usize, length: usize| lines.next_multiple_of(LANES) * length.div_ceil(64);
    words(shape.height(), shape.width()) + words(shape.width(), shape.height())
}

/// How many passes to make over the `commands`, and how many parts each splits its range into, to
/// keep at `most` so many checkpoints. Two passes keep 2√L of them, three keep 3∛L, and so on. With
/// four parts or fewer, more passes save nothing.
pub(super) fn plan_checkpoints(commands: usize, most: usize) -> (usize, usize) {
    let parts = |passes: u32| (1_usize..).find(|parts| parts.saturating_pow(passes) >= commands);
    let mut plans = (2..).filter_map(|passes| Some((passes as usize, parts(passes)?)));
    plans.find(|&(passes, parts)| passes * parts <= most || parts <= 4).expect("the parts become fewer")
}

/// Whether the lines are the grid's rows or its columns.
#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Rows,
    Columns,
}

/// Every cell's need mod 4, with some of the commands left.
struct Needs {
    lines: Lines,
    pairs: Buffer<Pair>,
    /// The start's need, in full.
    of_start: usize,
    /// The commands that are known to leave these needs as they are.
    idle: [bool; 4],
}

impl Needs {
    fn new(pairs: usize) -> Self {
        Self { lines: Lines::Rows, pairs: Buffer::zeroed(pairs), of_start: 0, idle: [false; 4] }
    }

    fn copy_from(&mut self, other: &Self) {
        (self.lines, self.of_start, self.idle) = (other.lines, other.of_start, other.idle);
        self.pairs.copy_from_slice(&other.pairs);
    }
}

struct Planes<'a, S: Simd> {
    simd: S,
    question: Question<'a>,
    /// The grid's cell that is first in the planes.
    corner: Cell,
    /// These two are indexed by [`Lines`].
    layouts: [LineLayout; 2],
    open: [Buffer<Pair>; 2],
    spare: Buffer<Pair>,
    strip: Buffer<Squares>,
    sweep: Sweep<S>,
    /// How many commands have been put back, and how many will be in all.
    done: usize,
    total: usize,
}

impl<'a, S: Simd> Planes<'a, S> {
    /// Also gives the needs with no commands left. A cell with no distance counts as a wall.
    #[inline(always)]
    fn new(simd: S, question: Question<'a>, distances: &DistanceBits) -> (Self, Needs) {
        let (width, height) = (distances.shape.width(), distances.shape.height());
        let layouts = [LineLayout::new(height, width), LineLayout::new(width, height)];
        let mut open = layouts.each_ref().map(|layout| Buffer::<Pair>::zeroed(layout.len()));
        let mut needs =
            Needs { of_start: distances.of_start, ..Needs::new(layouts[0].len().max(layouts[1].len())) };
        let ([rows, columns], pairs) = (open.each_mut().map(|open| &mut **open), &mut *needs.pairs);
        for y in 0..height {
            for (word, [reached, low, high]) in distances.row(y).enumerate() {
                let (pair, lane) = layouts[0].locate(y, word);
                (rows[pair].low[lane], pairs[pair].low[lane], pairs[pair].high[lane]) = (reached, low, high);
            }
        }
        let mut strip = Buffer::zeroed(layouts[0].words.max(layouts[1].words).div_ceil(SQUARE_WORDS));
        layouts[0].transpose(simd, rows, &layouts[1], columns, &mut strip);
        for (pairs, layout) in [rows, columns].into_iter().zip(&layouts) {
            for line in pairs.chunks_mut(layout.words) {
                let mut west = [0; LANES];
                for Pair { low, high } in line {
                    *high = std::array::from_fn(|lane| low[lane] & (low[lane] << 1 | west[lane] >> 63));
                    west = *low;
                }
            }
        }
        let (spare, sweep, total) =
            (Buffer::zeroed(needs.pairs.len()), Sweep::new(simd), question.commands.len());
        (
            Self {
                simd,
                question,
                corner: distances.corner,
                layouts,
                open,
                spare,
                strip,
                sweep,
                done: 0,
                total,
            },
            needs,
        )
    }

    /// Turns the `needs` after a `range` of the commands into those before it.
    fn put_back(&mut self, range: Range<usize>, needs: &mut Needs) {
        let report_every = (PAIRS_A_REPORT / needs.pairs.len()).next_power_of_two();
        for &command in self.question.commands[range].iter().rev() {
            self.done += 1;
            if self.done & (report_every - 1) == 0 {
                stop::check();
                (self.question.progress)(self.done as f64 / self.total as f64);
            }
            if needs.idle[command as usize] {
                continue;
            }
            let (dx, dy) = command.delta();
            let lines = if dx == 0 { Lines::Rows } else { Lines::Columns };
            let (layout, goal) = (&self.layouts[lines as usize], self.place(lines, self.question.goal));
            self.simd.vectorize(
                #[inline(always)]
                || {
                    if needs.lines != lines {
                        let current = &self.layouts[replace(&mut needs.lines, lines) as usize];
                        current.transpose(self.simd, &needs.pairs, layout, &mut self.spare, &mut self.strip);
                        swap(&mut needs.pairs, &mut self.spare);
                    }
                    let input =
                        SweepInput { layout, needs: &needs.pairs, open: &self.open[lines as usize], goal };
                    self.sweep.run(input, dx + dy > 0, &mut self.spare);
                },
            );
            swap(&mut needs.pairs, &mut self.spare);
            if needs.pairs[..layout.len()] == self.spare[..layout.len()] {
                needs.idle[command as usize] = true;
            } else {
                needs.idle = [false; 4];
            }
            // The need has changed by 1 at most, so its value mod 4 tells by how much.
            let rise_plus_one = (self.need(needs, self.question.start) + 5 - needs.of_start % 4) % 4;
            needs.of_start = needs.of_start + rise_plus_one - 1;
        }
    }

    /// The line that holds `cell`, and its position in that line.
    fn place(&self, lines: Lines, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x - self.corner.x, cell.y - self.corner.y);
        if lines == Lines::Rows { (y, x) } else { (x, y) }
    }

    fn need(&self, needs: &Needs, cell: Cell) -> usize {
        let (line, position) = self.place(needs.lines, cell);
        self.layouts[needs.lines as usize].get(&needs.pairs, line, position) as usize
    }

    /// Leads the `robot` through a `range` of the commands, given the needs `after` it.
    ///
    /// The needs are found from the last command, but the robot uses them from the first. So the range
    /// is split into `parts`, with a checkpoint before each, and each part is then traced in the same way.
    fn trace(
        &mut self,
        range: Range<usize>,
        after: &Needs,
        parts: usize,
        memory: &mut [Needs],
        robot: &mut Robot,
    ) {
        let length = range.len().div_ceil(parts).max(1);
        let part =
            |index: usize| range.start + index * length..range.end.min(range.start + (index + 1) * length);
        let (checkpoints, memory) = memory.split_at_mut(range.len().div_ceil(length));
        let mut later = after;
        for (index, needs) in checkpoints.iter_mut().enumerate().rev() {
            needs.copy_from(later);
            self.put_back(part(index), needs);
            later = needs;
        }
        if range.start == 0 {
            robot.left = later.of_start;
        }
        for (index, before) in checkpoints.iter().enumerate() {
            let (at, after) = (part(index).start, checkpoints.get(index + 1).unwrap_or(after));
            if length == 1 {
                let is_enough =
                    |edits, used, cell| self.need(if used == at { before } else { after }, cell) == edits % 4;
                robot.use_command(self.question, at, is_enough);
            } else if robot.cell != self.question.goal {
                self.trace(part(index), after, parts, memory, robot);
            }
        }
    }
}
