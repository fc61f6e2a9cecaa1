//! Running the original and the repaired commands in step with each other.

use super::RepairView;
use crate::repair::{Edit, Op};
use crate::view::Context;
use crate::view::figure::Bounds;
use crate::view::words::count;
use crate::{Cell, Direction, route};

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
    Ignored,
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

/// What one version does, from its first letter to its last.
pub struct Run {
    pub version: Version,
    pub end: Cell,
    moves: usize,
    bumps: usize,
    /// Where the robot is at each of the first few and the last few edits, by the edit's number.
    pub at_edits: Vec<(usize, Cell)>,
    pub bounds: Bounds,
}

/// A table has room for this many edits at each of its ends.
const LISTED_EDITS: usize = 24;

impl RepairView<'_> {
    pub(super) fn edits(&self) -> &[Edit] {
        self.repair.map_or(&[], |repair| &repair.edits)
    }

    /// The letters of both versions from command `at` and edit `first_edit` on, each with the edit
    /// that adds or removes it.
    pub(super) fn letters(
        &self,
        mut at: usize,
        first_edit: usize,
    ) -> impl Iterator<Item = (Option<Op>, Direction)> {
        let mut edits = self.edits()[first_edit..].iter().peekable();
        std::iter::from_fn(move || {
            let letter = match edits.next_if(|edit| edit.at == at) {
                Some(edit) => (Some(edit.op), edit.direction),
                None => (None, *self.commands.get(at)?),
            };
            at += usize::from(letter.0 != Some(Op::Insert));
            Some(letter)
        })
    }

    /// A turn for each of the [letters](Self::letters).
    pub(super) fn turns(&self, version: Version) -> impl Iterator<Item = Turn> {
        let lacks = if version == Version::Original { Op::Insert } else { Op::Delete };
        self.letters(0, 0).scan(self.start, move |robot, (op, way)| {
            let from = *robot;
            let (to, effect) = match self.grid.step(from, way) {
                _ if op == Some(lacks) => (from, Effect::Absent),
                _ if from == self.exit => (from, Effect::Ignored),
                Some(to) => (to, Effect::Move),
                None => (from, Effect::Bump),
            };
            *robot = to;
            Some(Turn { op, way, from, to, effect })
        })
    }

    /// The turns until the robot is on the exit.
    pub(super) fn turns_to_exit(&self, version: Version) -> impl Iterator<Item = Turn> {
        self.turns(version).take_while(|turn| turn.from != self.exit)
    }

    pub(super) fn run(&self, version: Version) -> Run {
        let mut run = Run {
            version,
            end: self.start,
            moves: 0,
            bumps: 0,
            at_edits: Vec::new(),
            bounds: Bounds::default(),
        };
        let mut edit = 0;
        for turn in self.turns_to_exit(version) {
            run.end = turn.to;
            run.bounds.include(turn.to);
            run.moves += usize::from(turn.effect == Effect::Move);
            run.bumps += usize::from(turn.effect == Effect::Bump);
            if turn.op.is_some() && (edit < LISTED_EDITS || edit + LISTED_EDITS >= self.edits().len()) {
                run.at_edits.push((edit, turn.from));
            }
            edit += usize::from(turn.op.is_some());
        }
        run.bounds.include(self.start);
        run
    }

    /// How a run ends, in a sentence.
    pub(super) fn outcome(&self, run: &Run, context: Context) -> String {
        let (subject, commands) = match (run.version, self.repair) {
            (Version::Repaired, Some(repair)) => ("The repaired string", repair.commands.len()),
            _ => ("The original string", self.commands.len()),
        };
        let work = format!("{} and {}", count(run.moves, "step"), count(run.bumps, "bump"));
        let ending = if run.end == self.exit {
            match commands - run.moves - run.bumps {
                0 => format!("reaches the exit after {work}"),
                unused => {
                    format!("reaches the exit after {work}, with {} to spare", count(unused, "command"))
                }
            }
        } else {
            let left = self.repair.and_then(|_| route::distance(self.grid, run.end, self.exit).ok()?);
            let left = left.map_or(String::new(), |left| format!(", {} from the exit", count(left, "step")));
            format!("ends on {} after {work}{left}", context.place(run.end))
        };
        format!("{subject} {ending}.")
    }
}
