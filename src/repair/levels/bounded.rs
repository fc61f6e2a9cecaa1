//! One search for the edits, within a bound.

use std::mem::{swap, take};
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::frame::Frame;
use super::reach::{Letters, Reach, letters, overlap};
use crate::Direction;
use crate::repair::{Edit, Question, follow};

/// A search for `most` edits or fewer, which are no fewer than the letters that the string lacks.
#[derive(Clone, Copy)]
pub(in crate::repair) struct Bounded<'a> {
    pub simd: Level,
    pub question: Question<'a>,
    pub most: usize,
    /// The places in a stretch.
    pub stretch: usize,
}

/// Some places in the string. The one past its end counts too.
struct Stretch {
    places: Range<usize>,
    letters: Letters,
    reach: Reach,
    frame: Frame,
    /// Each level's set at the place after the last, in the frame of the stretch that starts there.
    later: Option<(Frame, Vec<u64>)>,
}

/// Levels of one stretch that follow each other.
#[derive(Default)]
struct Levels {
    /// The number of the first, and the words of each.
    first: usize,
    length: usize,
    words: Vec<u64>,
}

impl Levels {
    fn push(&mut self, number: usize, level: &[u64]) {
        if self.words.is_empty() {
            (self.first, self.length) = (number, level.len());
        }
        self.words.extend_from_slice(level);
    }

    fn get(&self, number: usize) -> Option<&[u64]> {
        self.words.chunks_exact(self.length).nth(number.checked_sub(self.first)?)
    }
}

/// Memory for two levels. Taking it afresh for each stretch would cost half as much as the search.
type Scratch = [Vec<u64>; 2];

impl Bounded<'_> {
    /// The fewest edits, or else the share of the string that it took to rule out so few.
    pub fn search(self, witness: Option<&mut Vec<Edit>>) -> Result<usize, f64> {
        let Question { start, commands, .. } = self.question;
        let mut reach = Reach { behind: letters(commands), ahead: Letters::default() };
        let (mut later, mut stretches, mut levels, mut answer) = (None, Vec::new(), Levels::default(), None);
        let (mut scratch, mut spare) = (Scratch::default(), Vec::new());
        for first in (0..commands.len() + 1).step_by(self.stretch).rev() {
            let places = first..(first + self.stretch).min(commands.len() + 1);
            let letters = letters(&commands[first..places.end.min(commands.len())]);
            (0..4).for_each(|way| reach.ahead[way] += letters[way]);
            // The frame's edge is a wall, but no walk with few enough edits gets to it.
            let frame = Frame::new(reach.window(self.question, self.most + 1, self.most + 1));
            let stretch = Stretch { places, letters, reach, frame: frame.clone(), later };
            (0..4).for_each(|way| reach.behind[way] -= letters[way]);

            let mut sets = if first > 0 { frame.blank(self.most + 1, take(&mut spare)) } else { Vec::new() };
            let has_cells = self.climb(&stretch, &mut scratch, |edits, level| {
                if first > 0 {
                    sets[frame.set(edits)].copy_from_slice(&level[frame.set(0)]);
                } else {
                    if witness.is_some() {
                        levels.push(edits, level);
                    }
                    answer = frame.holds(&level[frame.set(0)], start).then_some(edits);
                }
                answer.is_none()
            });
            if !has_cells {
                return Err(1.0 - first as f64 / (commands.len() + 1) as f64);
            }
            later = Some((frame, sets));
            if witness.is_some() {
                stretches.push(stretch);
            } else if let Some((_, sets)) = stretch.later {
                spare = sets;
            }
        }
        let answer = answer.ok_or(1.0)?;
        if let Some(witness) = witness {
            self.trace(stretches, levels, answer, witness);
        }
        Ok(answer)
    }

    /// Walks from the start, given the `stretches` from the last, and the `levels` of the first.
    fn trace(self, stretches: Vec<Stretch>, mut levels: Levels, answer: usize, edits: &mut Vec<Edit>) {
        let (mut cell, mut left, mut scratch) = (self.question.start, answer, Scratch::default());
        for stretch in stretches.into_iter().rev() {
            let (frame, first) = (&stretch.frame, stretch.places.start);
            if first > 0 && cell != self.question.exit {
                levels.words.clear();
                self.climb(&stretch, &mut scratch, |number, level| {
                    levels.push(number, level);
                    number < left
                });
            }
            let is_enough = |edits: usize, used: usize, cell| {
                levels.get(edits).is_some_and(|level| frame.holds(&level[frame.set(used - first)], cell))
            };
            for at in stretch.places {
                (cell, left) = follow::use_command(self.question, at, (cell, left), is_enough, edits);
            }
        }
    }

    /// Makes the levels of a stretch, and shows them to `visit` for as long as that wants more.
    /// Those that must be empty are skipped; returns whether any was not.
    fn climb(
        self,
        stretch: &Stretch,
        [below, level]: &mut Scratch,
        mut visit: impl FnMut(usize, &[u64]) -> bool,
    ) -> bool {
        let Question { grid, exit, commands, .. } = self.question;
        let Stretch { places, letters: [ups, _, downs, _], reach, frame, later } = stretch;
        let terrain = frame.terrain(grid, exit);
        // What is left of an earlier level in these is part of the new one too.
        for sets in [&mut *below, level] {
            *sets = frame.blank(places.len() + 1, take(sets));
        }
        // Past the end of the string is an empty set, which any command will do for.
        let commands = || places.clone().map(|at| *commands.get(at).unwrap_or(&Direction::Up));
        let widened = |rows: Range<usize>, up, down| rows.start.saturating_sub(up)..rows.end + down;
        // The rows in which a level may have cells.
        let mut rows = None;
        for edits in 0..=self.most {
            let window = reach.window(self.question, self.most - edits, edits);
            let last = later.as_ref().and_then(|(other, sets)| {
                frame.copy(
                    &mut level[frame.set(places.len())],
                    &window,
                    other,
                    &sets[other.set(edits).start..],
                )
            });
            let goals = last.into_iter().chain(window.contains(exit).then_some(exit.y..exit.y + 1));
            let all =
                goals.map(|rows| widened(rows, *downs, *ups)).chain(rows.map(|rows| widened(rows, 1, 1)));
            rows = all.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
            let Some(rows) = rows.as_ref().map(|rows| overlap(rows, &window.rows)) else { continue };
            dispatch!(self.simd, simd => frame.fill(simd, &terrain, commands(), rows, below, level));
            if !visit(edits, level) {
                break;
            }
            swap(below, level);
        }
        rows.is_some()
    }
}
