//! The witness: edits, and the string that they make.

use super::Question;
use crate::{Cell, Direction, memory};

/// What an edit does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    /// Adds a letter before the one at `at`.
    Insert,
    /// Removes the letter at `at`.
    Delete,
}

/// One letter added or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edit {
    /// Whether the letter is added or removed.
    pub op: Op,
    /// The position in the original string, from 0.
    pub at: usize,
    /// The letter.
    pub direction: Direction,
}

impl Edit {
    pub(super) fn insert(at: usize, direction: Direction) -> Self {
        Self { op: Op::Insert, at, direction }
    }

    pub(super) fn delete(at: usize, direction: Direction) -> Self {
        Self { op: Op::Delete, at, direction }
    }
}

/// The fewest edits that take the robot to its goal, and the string that they make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repair {
    /// The edits in order of `at`; inserts at one position are in the order in which they run.
    pub edits: Vec<Edit>,
    /// The repaired string. It keeps the letters that the robot ignores after the goal.
    pub commands: Vec<Direction>,
}

impl Repair {
    /// Applies `edits`, which are in order.
    pub(super) fn new(original: &[Direction], edits: Vec<Edit>) -> Self {
        let mut commands = memory::with_capacity(original.len() + edits.len());
        let mut copied = 0;
        for edit in &edits {
            commands.extend_from_slice(&original[copied..edit.at]);
            copied = edit.at;
            match edit.op {
                Op::Insert => commands.push(edit.direction),
                Op::Delete => copied += 1,
            }
        }
        commands.extend_from_slice(&original[copied..]);
        Self { edits, commands }
    }
}

/// A robot that follows a best repair, and the edits that it has made.
pub(super) struct Robot<'a> {
    pub cell: Cell,
    /// How many edits it has still to make.
    pub left: usize,
    pub edits: &'a mut Vec<Edit>,
}

impl<'a> Robot<'a> {
    pub fn new(start: Cell, answer: usize, edits: &'a mut Vec<Edit>) -> Self {
        memory::reserve(edits, answer);
        Self { cell: start, left: answer, edits }
    }

    /// Makes the best moves until the command `at` is used up or the goal is reached.
    /// `is_enough(edits, used, cell)` tells whether so many edits lead from a state to the goal. It
    /// is never asked about more edits than the fewest.
    #[inline]
    pub fn use_command(
        &mut self,
        question: Question,
        at: usize,
        is_enough: impl Fn(usize, usize, Cell) -> bool,
    ) {
        let Question { grid, goal, commands, .. } = question;
        while self.cell != goal {
            let (cell, fewer) = (self.cell, self.left.checked_sub(1));
            if let Some(&command) = commands.get(at) {
                // Running a letter and then undoing it costs the same, but people expect a deletion.
                if fewer.is_some_and(|fewer| is_enough(fewer, at + 1, cell)) {
                    self.left -= 1;
                    return self.edits.push(Edit::delete(at, command));
                }
                let moved = grid.step(cell, command).unwrap_or(cell);
                if is_enough(self.left, at + 1, moved) {
                    self.cell = moved;
                    return;
                }
            }
            self.left -= 1;
            let helps =
                |way| Some((way, grid.step(cell, way).filter(|&next| is_enough(self.left, at, next))?));
            let (way, next) = Direction::ALL.into_iter().find_map(helps).expect("a best repair goes on");
            self.edits.push(Edit::insert(at, way));
            self.cell = next;
        }
    }
}
