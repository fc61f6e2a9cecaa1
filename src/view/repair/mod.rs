//! The view of a repair: where the original commands go wrong, the edits, and the repaired path.

mod panel;
mod replay;
mod run;

use serde::Serialize;

use super::figure::{DiffLetter, Figure, Marker, Table};
use super::page::Tab;
use super::palette::Ink;
use super::walls::separated;
use super::words::{count, grouped};
use super::{Answer, Context, Scene, View, World, json};
use crate::repair::{Edit, Op, Repair};
use crate::{Cell, Direction, Grid};
use run::{Run, Version};

impl<'a> Scene<'a> {
    /// The arguments and the answer of [`crate::repair()`].
    pub fn repair(
        grid: &'a Grid,
        start: Cell,
        exit: Cell,
        commands: &'a [Direction],
        repair: Option<&'a Repair>,
    ) -> Self {
        Self::new(RepairView { grid, start, exit, commands, repair })
    }
}

#[derive(Serialize)]
struct Json<'a> {
    answer: Option<Answer>,
    commands: Option<String>,
    edits: Option<Edits<'a>>,
}

struct Edits<'a>(&'a [Edit]);

impl Serialize for Edits<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            op: &'static str,
            at: usize,
            letter: char,
        }
        let json = |edit: &Edit| Json { op: verb(edit.op), at: edit.at, letter: edit.direction.letter() };
        serializer.collect_seq(self.0.iter().map(json))
    }
}

fn verb(op: Op) -> &'static str {
    if op == Op::Insert { "insert" } else { "delete" }
}

struct RepairView<'a> {
    grid: &'a Grid,
    start: Cell,
    exit: Cell,
    commands: &'a [Direction],
    repair: Option<&'a Repair>,
}

impl View for RepairView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.repair.map(|repair| repair.edits.len().into())
    }

    fn write_json(&self, _: Option<World>, out: &mut Vec<u8>) {
        let commands =
            self.repair.map(|repair| repair.commands.iter().map(|command| command.letter()).collect());
        json::write(
            out,
            &Json { answer: self.answer(), commands, edits: self.repair.map(|repair| Edits(&repair.edits)) },
        );
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        if self.repair.is_none() {
            return separated(self.grid, self.markers(), context);
        }
        let original = self.run(Version::Original);
        let (mut notes, mut panels) =
            (vec![self.outcome(&original, context)], vec![self.panel(&original, context)]);
        let Some(&(_, first_edited)) = original.at_edits.first() else {
            return Figure::new("The commands need no edit: the answer is 0.".into(), notes, panels);
        };

        let (edits, repaired) = (self.edits(), self.run(Version::Repaired));
        let (position, place) = (self.position(edits[0]), context.place(first_edited));
        notes[0] += &format!(" The first edit is {position}, when the robot is on {place}.");
        notes.push(self.outcome(&repaired, context));
        panels.push(self.panel(&repaired, context));
        let verb = if edits.len() == 1 { "gets" } else { "get" };
        let headline = format!("{} {verb} the robot to the exit.", count(edits.len(), "edit"));
        Figure { headline, notes, diff: self.diff(), table: self.table(&repaired, context), panels }
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        self.tabs(figure, context)
    }
}

impl RepairView<'_> {
    fn markers(&self) -> [Marker; 2] {
        [
            Marker::badge(self.start, 'R', Ink::Start, "start"),
            Marker::badge(self.exit, 'E', Ink::Goal, "exit"),
        ]
    }

    /// Where in the original string `edit` is.
    fn position(&self, edit: Edit) -> String {
        match edit.op {
            _ if edit.at >= self.commands.len() => "at the end".into(),
            Op::Insert => format!("before command {}", grouped(edit.at + 1)),
            Op::Delete => format!("at command {}", grouped(edit.at + 1)),
        }
    }

    fn table(&self, repaired: &Run, context: Context) -> Table {
        Table::abridged(&["edit", "where", "robot on"], self.edits().len(), 0, |number| {
            let (edit, robot) = (self.edits()[number], repaired.at_edits.iter().find(|at| at.0 == number));
            let robot = robot.map_or(String::new(), |&(_, cell)| context.coordinates(cell));
            vec![format!("{} {}", verb(edit.op), edit.direction.letter()), self.position(edit), robot]
        })
    }

    /// Both strings, aligned. Of long ones, only the letters round the first edits.
    fn diff(&self) -> Vec<DiffLetter> {
        const MOST: usize = 128;
        const NEAR: usize = 6;
        let (edits, commands) = (self.edits(), self.commands.len());
        let near = if self.letters(0, 0).nth(MOST).is_none() { MOST } else { NEAR };
        // The next command, the next edit, and the letters since the last edit.
        let (mut at, mut next, mut since_edit, mut diff) = (0, 0, near, Vec::new());
        while diff.len() < MOST {
            if since_edit >= near {
                let Some(edit) = edits.get(next) else { break };
                diff.extend((at + near < edit.at).then_some(DiffLetter::Gap));
                at = at.max(edit.at.saturating_sub(near));
            }
            let Some((op, way)) = self.letters(at, next).next() else { break };
            diff.push(match op {
                Some(Op::Insert) => DiffLetter::Inserted(way.letter()),
                Some(Op::Delete) => DiffLetter::Deleted(way.letter()),
                None => DiffLetter::Kept(way.letter()),
            });
            at += usize::from(op != Some(Op::Insert));
            (next, since_edit) = if op.is_some() { (next + 1, 0) } else { (next, since_edit + 1) };
        }
        diff.extend((at < commands || next < edits.len()).then_some(DiffLetter::Gap));
        diff
    }
}
