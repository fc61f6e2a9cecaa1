//! The method for few edits: one bit for each state that could be on the way.
//!
//! Level e holds, for each position in the string, the cells from which e edits are enough. They are
//! the goal, the cells whose next command leads to such a cell, and those that one insert or one
//! delete takes to level e − 1. The answer is the first level that holds the start.
//!
//! Given a limit on the edits, the robot stays in a rectangle that slides along with the string. So
//! the string is taken a segment at a time, from its end, each with its own rectangle.

mod reach;
mod sets;

use std::mem::{swap, take};
use std::ops::Range;

use fearless_simd::{Level, dispatch};

pub(super) use self::reach::Reach;
use self::reach::{Letters, letters};
use self::sets::{SetLayout, overlap};
use super::edit::Robot;
use super::{Question, Witness};
use crate::{Direction, memory, stop};

/// A search for `most` edits or fewer. That limit is at least [`Reach::missing_letters`].
#[derive(Clone, Copy)]
pub(super) struct LevelSearch<'a> {
    pub simd: Level,
    pub question: Question<'a>,
    pub most: usize,
    /// The positions in a segment.
    pub segment: usize,
}

/// Consecutive positions in the string. The one past its end counts too.
struct Segment {
    positions: Range<usize>,
    letters: Letters,
    reach: Reach,
    layout: SetLayout,
    /// Each level's set at the position after the last, in the layout of the segment that starts there.
    later: Option<(SetLayout, Vec<u64>)>,
}

/// Memory for two levels. Allocating it anew for each segment would cost half as much as the search.
type Scratch = [Vec<u64>; 2];

impl LevelSearch<'_> {
    /// The fewest edits. If the limit is too low, the error is the fraction of the string that was searched.
    pub fn run(self, witness: Witness) -> Result<usize, f64> {
        let Question { start, commands, .. } = self.question;
        let mut reach = Reach { behind: letters(commands), ahead: Letters::default() };
        let (mut later, mut segments, mut levels, mut answer) = (None, Vec::new(), Vec::new(), None);
        let (mut scratch, mut spare) = (Scratch::default(), Vec::new());
        for first in (0..commands.len() + 1).step_by(self.segment).rev() {
            stop::check();
            let done = 1.0 - first as f64 / (commands.len() + 1) as f64;
            let positions = first..(first + self.segment).min(commands.len() + 1);
            let letters = letters(&commands[first..positions.end.min(commands.len())]);
            (0..4).for_each(|way| reach.ahead[way] += letters[way]);
            // The rectangle's edge acts as a wall, but no path with few enough edits gets to it.
            let layout = SetLayout::new(reach.rectangle(self.question, self.most + 1, self.most + 1));
            let segment = Segment { positions, letters, reach, layout: layout.clone(), later };
            (0..4).for_each(|way| reach.behind[way] -= letters[way]);

            let mut sets =
                if first > 0 { layout.empty_sets(self.most + 1, take(&mut spare)) } else { Vec::new() };
            let has_cells = self.make_levels(&segment, &mut scratch, |edits, level| {
                if first > 0 {
                    sets[layout.set(edits)].copy_from_slice(&level[layout.set(0)]);
                } else {
                    if witness.is_some() {
                        keep(&mut levels, edits, level);
                    }
                    answer = layout.contains(&level[layout.set(0)], start).then_some(edits);
                }
                answer.is_none()
            });
            if !has_cells {
                return Err(done);
            }
            if first > 0 {
                (self.question.progress)(done);
            }
            later = Some((layout, sets));
            if witness.is_some() {
                segments.push(segment);
            } else if let Some((_, sets)) = segment.later {
                spare = sets;
            }
        }
        let answer = answer.ok_or(1.0)?;
        if let Some(witness) = witness {
            self.trace(segments, levels, Robot::new(start, answer, witness));
        }
        Ok(answer)
    }

    /// Leads the `robot` to the goal, given the `segments` from the last and the `levels` of the first.
    fn trace(self, segments: Vec<Segment>, mut levels: Vec<u64>, mut robot: Robot) {
        let mut scratch = Scratch::default();
        for segment in segments.into_iter().rev() {
            let (layout, first) = (&segment.layout, segment.positions.start);
            if first > 0 && robot.cell != self.question.goal {
                levels.clear();
                self.make_levels(&segment, &mut scratch, |edits, level| {
                    keep(&mut levels, edits, level);
                    edits < robot.left
                });
            }
            let length = layout.len(segment.positions.len() + 1);
            let is_enough = |edits: usize, used: usize, cell| {
                let level = levels.get(edits * length..(edits + 1) * length);
                level.is_some_and(|level| layout.contains(&level[layout.set(used - first)], cell))
            };
            segment.positions.for_each(|at| robot.use_command(self.question, at, is_enough));
        }
    }

    /// Makes the levels of a segment, and passes each to `visit` until that returns false. Levels that
    /// must be empty are skipped. Returns false if all were.
    fn make_levels(
        self,
        segment: &Segment,
        [below, level]: &mut Scratch,
        mut visit: impl FnMut(usize, &[u64]) -> bool,
    ) -> bool {
        let Question { grid, goal, commands, .. } = self.question;
        let Segment { positions, letters: [ups, _, downs, _], reach, layout, later } = segment;
        let open_and_goal = layout.open_and_goal(grid, goal);
        // These are cleared only once, since each level includes those below it.
        for sets in [&mut *below, level] {
            *sets = layout.empty_sets(positions.len() + 1, take(sets));
        }
        // Past the end of the string the set is empty, so any command will do there.
        let commands = || positions.clone().map(|at| *commands.get(at).unwrap_or(&Direction::Up));
        let widened = |rows: Range<usize>, up, down| rows.start.saturating_sub(up)..rows.end + down;
        // The rows in which a level may have cells.
        let mut rows = None;
        for edits in 0..=self.most {
            if edits % 16 == 15 {
                stop::check();
            }
            let rectangle = reach.rectangle(self.question, self.most - edits, edits);
            let last = later.as_ref().and_then(|(other, sets)| {
                layout.copy(
                    &mut level[layout.set(positions.len())],
                    &rectangle,
                    other,
                    &sets[other.set(edits).start..],
                )
            });
            let seeds = last.into_iter().chain(rectangle.contains(goal).then_some(goal.y..goal.y + 1));
            let all =
                seeds.map(|rows| widened(rows, *downs, *ups)).chain(rows.map(|rows| widened(rows, 1, 1)));
            rows = all.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
            let Some(rows) = rows.as_ref().map(|rows| overlap(rows, &rectangle.rows)) else { continue };
            dispatch!(self.simd, simd => layout.fill(simd, &open_and_goal, commands(), rows, below, level));
            if !visit(edits, level) {
                break;
            }
            swap(below, level);
        }
        rows.is_some()
    }
}

/// Appends the level for so many `edits` to `levels`, after empty ones for any that were skipped.
fn keep(levels: &mut Vec<u64>, edits: usize, level: &[u64]) {
    memory::reserve(levels, (edits + 1) * level.len() - levels.len());
    levels.resize(edits * level.len(), 0);
    levels.extend_from_slice(level);
}
