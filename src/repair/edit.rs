//! The witness: edits, and the string that they make.

use crate::Direction;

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
    /// The place in the original string, from 0.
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

/// The fewest edits that get the robot out, and the string that they make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repair {
    /// The edits by rising `at`; inserts at one place are in the order that they run.
    pub edits: Vec<Edit>,
    /// The mended string. It keeps the letters that the robot ignores after the exit.
    pub commands: Vec<Direction>,
}

impl Repair {
    /// Applies `edits`, which are in order.
    pub(super) fn new(original: &[Direction], edits: Vec<Edit>) -> Self {
        let mut commands = Vec::with_capacity(original.len() + edits.len());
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
