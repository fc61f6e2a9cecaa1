//! Running the original and the repaired string in step with each other.

use super::RepairView;
use crate::repair::{Edit, Op};
use crate::{Cell, Direction};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Original,
    Repaired,
}

/// What a letter does to the robot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Move,
    Bump,
    /// The letter is only in the other version.
    Absent,
    /// The robot is on the exit already.
    Done,
}

/// One letter of either version, and what it does in one of them.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub op: Option<Op>,
    pub way: Direction,
    pub from: Cell,
    pub to: Cell,
    pub effect: Effect,
}

impl RepairView<'_> {
    pub(super) fn edits(&self) -> &[Edit] {
        self.repair.map_or(&[], |repair| &repair.edits)
    }

    /// The letters of both versions in order, each with the edit that adds or removes it.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Option<Op>, Direction)> {
        let (mut edits, mut at) = (self.edits().iter().peekable(), 0);
        std::iter::from_fn(move || {
            let column = match edits.next_if(|edit| edit.at == at) {
                Some(edit) => (Some(edit.op), edit.direction),
                None => (None, *self.commands.get(at)?),
            };
            at += usize::from(column.0 != Some(Op::Insert));
            Some(column)
        })
    }

    /// A turn for each of [`Self::columns`].
    pub(super) fn turns(&self, version: Version) -> impl Iterator<Item = Turn> {
        let lacks = if version == Version::Original { Op::Insert } else { Op::Delete };
        self.columns().scan(self.start, move |robot, (op, way)| {
            let from = *robot;
            let (to, effect) = match self.grid.step(from, way) {
                _ if op == Some(lacks) => (from, Effect::Absent),
                _ if from == self.exit => (from, Effect::Done),
                Some(to) => (to, Effect::Move),
                None => (from, Effect::Bump),
            };
            *robot = to;
            Some(Turn { op, way, from, to, effect })
        })
    }
}
