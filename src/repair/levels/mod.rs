//! The method for few edits: a bit for each state that could be on the way.
//!
//! Level e holds, for each place in the string, the cells from which e edits are enough. They are
//! the exit, the cells whose next command leads to such a cell, and those that one insert or one
//! delete takes to level e − 1. The answer is the first level that holds the start.
//!
//! Given a bound on the answer, the robot stays in a window that slides along with the string. So
//! the string is taken a stretch at a time, from its end, each in a frame of its own. If the levels
//! run empty, the bound was too low, and how far they got suggests the next.

mod frame;
mod reach;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use self::frame::Frame;
use self::reach::{Letters, Reach, least_inserts, letters, overlap};
use super::{Edit, Question, follow};
use crate::Direction;

/// A stretch has this many commands, or more if a level still has no more words than stay in the cache.
const SHORTEST_STRETCH: usize = 32;
const CACHED_WORDS: usize = 1 << 15;
/// The witness keeps every stretch's first sets: at most 64 MiB.
const MOST_WORDS_KEPT: usize = 1 << 23;

/// The fewest edits, or `None` if finding them looks like taking over `budget` nanoseconds.
/// `witness` gets the edits in order.
pub(super) fn fewest_edits(
    simd: Level,
    question: Question,
    mut budget: f64,
    mut witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let all = letters(question.commands);
    let least = least_inserts(question, all);
    let whole = Frame::new(Reach { behind: all, ahead: all }.window(question, least + 16, least + 16)).words;
    let stretch = SHORTEST_STRETCH.max(CACHED_WORDS / whole);
    // One stretch stops at the answer, so a high bound costs little. Else each letter that is
    // lacking is taken to come with some other slip.
    let is_one_stretch = stretch > question.commands.len();
    let mut spare = if is_one_stretch { 12.0 } else { (least as f64 / 2.0).max(4.0) };
    loop {
        let levels = Levels { simd, question, all, stretch, most: least + spare as usize };
        let likely = if is_one_stretch { spare / 3.0 } else { spare };
        let cost = levels
            .cost(whole)
            .map(|each| each * (least as f64 + likely + 1.0))
            .filter(|&cost| cost <= budget)?;
        match levels.search(witness.as_deref_mut()) {
            Ok(edits) => return Some(edits),
            Err(done) => {
                (budget, spare) = (budget - cost * done, spare * (1.25 / done.powi(2)).clamp(1.5, 4.0))
            }
        }
    }
}

/// One search, with a bound and a stretch of the test's choosing.
#[cfg(test)]
pub(super) fn within(
    simd: Level,
    question: Question,
    most: usize,
    stretch: usize,
    witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let all = letters(question.commands);
    let levels = Levels { simd, question, all, stretch, most };
    (most >= least_inserts(question, all)).then(|| levels.search(witness).ok())?
}

/// A search for `most` edits or fewer.
#[derive(Clone, Copy)]
struct Levels<'a> {
    simd: Level,
    question: Question<'a>,
    all: Letters,
    stretch: usize,
    most: usize,
}

/// Some places in the string. The one past its end counts too.
#[derive(Clone)]
struct Stretch {
    places: Range<usize>,
    letters: Letters,
    reach: Reach,
}

/// The sets of every level at one place.
struct Section {
    frame: Frame,
    sets: Vec<u64>,
}

impl Levels<'_> {
    /// About how many nanoseconds a level takes, unless its window is little less than the `whole`
    /// of the robot's reach, where other methods do better.
    fn cost(self, whole: usize) -> Option<f64> {
        let places = self.question.commands.len() + 1;
        let halfway = self.all.map(|count| count.div_ceil(2) + self.stretch.min(places) / 8);
        let words = self.frame(Reach { behind: halfway, ahead: halfway }).words;
        let kept = words.saturating_mul(self.most + 1).saturating_mul(places / self.stretch);
        let is_worthwhile = places <= self.stretch || words <= whole / 4 && kept <= MOST_WORDS_KEPT;
        is_worthwhile.then_some(places as f64 * (20.0 + 0.3 * words as f64))
    }

    /// The frame's edge is a wall, but no walk with few enough edits gets to it.
    fn frame(self, reach: Reach) -> Frame {
        Frame::new(reach.window(self.question, self.most + 1, self.most + 1))
    }

    /// The fewest edits, or else the share of the string that it took to rule out so few.
    fn search(self, witness: Option<&mut Vec<Edit>>) -> Result<usize, f64> {
        let commands = self.question.commands;
        let (mut later, mut kept, mut ahead) = (None, Vec::new(), Letters::default());
        let (mut answer, mut levels) = (None, Vec::new());
        for first in (0..commands.len() + 1).step_by(self.stretch).rev() {
            let places = first..(first + self.stretch).min(commands.len() + 1);
            let behind = std::array::from_fn(|way| self.all[way] - ahead[way]);
            let own = letters(&commands[first..places.end.min(commands.len())]);
            ahead = std::array::from_fn(|way| ahead[way] + own[way]);
            let stretch = Stretch { places, letters: own, reach: Reach { behind, ahead } };

            let frame = self.frame(stretch.reach);
            let mut sets = if first > 0 { frame.blank(self.most + 1) } else { Vec::new() };
            let has_cells = self.climb(&stretch, &frame, later.as_ref(), |edits, level| {
                if first > 0 {
                    sets[frame.set(edits)].copy_from_slice(&level[frame.set(0)]);
                } else {
                    levels.extend(witness.is_some().then(|| (edits, level.to_vec())));
                    answer = frame.holds(&level[frame.set(0)], self.question.start).then_some(edits);
                }
                answer.is_none()
            });
            if !has_cells {
                return Err(1.0 - first as f64 / (commands.len() + 1) as f64);
            }
            let done = later.replace(Section { frame, sets });
            kept.extend(witness.is_some().then_some((stretch, done)));
        }
        let answer = answer.ok_or(1.0)?;

        // The first stretch's levels are at hand. The others are made again, as far as they matter.
        let Some(witness) = witness else { return Ok(answer) };
        let (mut cell, mut left) = (self.question.start, answer);
        for (stretch, later) in kept.into_iter().rev() {
            let (frame, first) = (self.frame(stretch.reach), stretch.places.start);
            if first > 0 && cell != self.question.exit {
                levels.clear();
                self.climb(&stretch, &frame, later.as_ref(), |edits, level| {
                    levels.push((edits, level.to_vec()));
                    edits < left
                });
            }
            let is_enough = |edits: usize, used: usize, cell| {
                let level = edits.checked_sub(levels[0].0).and_then(|index| levels.get(index));
                level.is_some_and(|(_, level)| frame.holds(&level[frame.set(used - first)], cell))
            };
            for at in stretch.places {
                (cell, left) = follow::use_command(self.question, at, (cell, left), is_enough, witness);
            }
        }
        Ok(answer)
    }

    /// Makes the levels of a stretch from the section after it, and shows them to `visit` for as
    /// long as that wants more. Those that must be empty are skipped; returns whether any was not.
    fn climb(
        self,
        stretch: &Stretch,
        frame: &Frame,
        later: Option<&Section>,
        mut visit: impl FnMut(usize, &[u64]) -> bool,
    ) -> bool {
        let Question { grid, exit, commands, .. } = self.question;
        let (terrain, length) = (frame.terrain(grid, exit), stretch.places.len());
        // What is left of an earlier level is part of this one too.
        let (mut below, mut level) = (frame.blank(length + 1), frame.blank(length + 1));
        // Past the end of the string is an empty set, which any command will do for.
        let command = |index| (index, *commands.get(stretch.places.start + index).unwrap_or(&Direction::Up));
        // The rows in which the level may have cells.
        let mut rows: Option<Range<usize>> = None;
        for edits in 0..=self.most {
            let window = stretch.reach.window(self.question, self.most - edits, edits);
            let last = later.and_then(|later| {
                frame.copy(
                    &mut level[frame.set(length)],
                    &window,
                    &later.frame,
                    &later.sets[later.frame.set(edits).start..],
                )
            });
            let [ups, _, downs, _] = stretch.letters;
            let ends = last.into_iter().chain(window.contains(exit).then_some(exit.y..exit.y + 1));
            let widened =
                |rows: Range<usize>, up: usize, down: usize| rows.start.saturating_sub(up)..rows.end + down;
            let sources =
                ends.map(|rows| widened(rows, downs, ups)).chain(rows.map(|rows| widened(rows, 1, 1)));
            rows = sources.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
            let Some(rows) = rows.as_ref().map(|rows| overlap(rows, &window.rows)) else { continue };
            dispatch!(self.simd, simd => frame.fill(simd, &terrain, (0..length).map(command), rows, &below, &mut level));
            if !visit(edits, &level) {
                break;
            }
            std::mem::swap(&mut below, &mut level);
        }
        rows.is_some()
    }
}
