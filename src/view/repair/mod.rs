//! The view of a repair: where the original commands go wrong, the edits, and the repaired path.

mod replay;
mod run;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::figure::{DiffLetter, Figure, LegendEntry, Line, LineStyle, Marker, Panel, Symbol, Table, Tile};
use super::page::Tab;
use super::palette::Ink;
use super::walls::{separated, walls};
use super::words::{count, grouped};
use super::{Answer, Context, Scene, View, World, json};
use crate::repair::{Edit, Op, Repair};
use crate::{Cell, Direction, Grid, route};
use run::{Effect, Turn, Version};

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
        let (edits, outcome) = (self.edits(), self.outcome(Version::Original, context));
        if edits.is_empty() {
            let headline = "The commands need no edit: the answer is 0.".into();
            return Figure::new(headline, vec![outcome], vec![self.panel(Version::Original)]);
        }

        let edited: Vec<Turn> = self.turns(Version::Repaired).filter(|turn| turn.op.is_some()).collect();
        let place = |at: usize| match edits[at] {
            edit if edit.at >= self.commands.len() => "at the end".into(),
            edit if edit.op == Op::Insert => format!("before command {}", grouped(edit.at + 1)),
            edit => format!("at command {}", grouped(edit.at + 1)),
        };
        let table = Table::abridged(&["edit", "where", "robot on"], edited.len(), 0, |at| {
            vec![
                format!("{} {}", verb(edits[at].op), edited[at].way.letter()),
                place(at),
                context.coordinates(edited[at].from),
            ]
        });
        let mut notes = vec![outcome, self.outcome(Version::Repaired, context)];
        if let Some(first) = edited.first() {
            notes[0] += &format!(
                " The first edit is {}, when the robot is on {}.",
                place(0),
                context.place(first.from)
            );
        }
        let verb = if edits.len() == 1 { "gets" } else { "get" };
        let headline = format!("{} {verb} the robot to the exit.", count(edits.len(), "edit"));
        let panels = vec![self.panel(Version::Original), self.panel(Version::Repaired)];
        Figure { headline, notes, diff: self.diff(), table, panels }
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

    /// How the run of one version ends.
    fn outcome(&self, version: Version, context: Context) -> String {
        let (mut end, mut moves, mut bumps, mut unused) = (self.start, 0, 0, 0);
        for turn in self.turns(version) {
            match turn.effect {
                Effect::Move => (end, moves) = (turn.to, moves + 1),
                Effect::Bump => bumps += 1,
                Effect::Done => unused += 1,
                Effect::Absent => {}
            }
        }
        let run = format!("{} and {}", count(moves, "step"), count(bumps, "bump"));
        let subject =
            if version == Version::Original { "The original string" } else { "The repaired string" };
        let place = context.place(end);
        match route::distance(self.grid, end, self.exit) {
            Ok(Some(0)) if unused == 0 => format!("{subject} reaches the exit after {run}."),
            Ok(Some(0)) => {
                format!("{subject} reaches the exit after {run}, with {} to spare.", count(unused, "command"))
            }
            Ok(Some(left)) => {
                format!("{subject} ends on {place} after {run}, {} from the exit.", count(left, "step"))
            }
            _ => format!("{subject} ends on {place} after {run}."),
        }
    }

    /// Both strings, aligned. Of long ones, only the letters round the first edits.
    fn diff(&self) -> Vec<DiffLetter> {
        const WHOLE: usize = 128;
        const CONTEXT: usize = 6;
        let is_short = self.columns().nth(WHOLE).is_none();
        let edited = self.columns().enumerate().filter_map(|(at, (op, _))| op.map(|_| at));
        let edited: Vec<usize> = edited.take(WHOLE).collect();
        let mut spans = Vec::new();
        for (at, (op, way)) in self.columns().enumerate() {
            let next_edit = edited.get(edited.partition_point(|edit| edit + CONTEXT < at));
            let has_room = next_edit.is_some() && spans.len() < WHOLE - 1;
            if is_short || has_room && next_edit.is_some_and(|&edit| edit <= at + CONTEXT) {
                let span = op.map_or(DiffLetter::Kept as fn(_) -> _, |op| {
                    if op == Op::Insert { DiffLetter::Inserted } else { DiffLetter::Deleted }
                });
                spans.push(span(way.letter()));
            } else if spans.last() != Some(&DiffLetter::Gap) {
                spans.push(DiffLetter::Gap);
            } else if !has_room {
                break;
            }
        }
        spans
    }

    /// The path of one version. A move or a bump that is made again is drawn once.
    fn panel(&self, version: Version) -> Panel<'_> {
        let (mut lines, mut markers) = (Vec::new(), Vec::from(self.markers()));
        let (mut drawn, mut visited) = (HashSet::default(), HashMap::from_iter([(self.start, Ink::Visited)]));
        let (mut end, mut first_edit) = (self.start, None);
        for (since, Turn { op, way, from, to, effect }) in (1..).zip(self.turns(version)) {
            (end, first_edit) = (to, first_edit.or(op.map(|_| from)));
            let is_inserted = op == Some(Op::Insert);
            if !drawn.insert((from, way, effect, is_inserted)) {
                continue;
            }
            let marker =
                |symbol, ink: Ink, meaning| Marker { since, ..Marker::answer(from, symbol, ink, meaning) };
            match effect {
                Effect::Move => {
                    let (ink, meaning) =
                        if is_inserted { (Ink::Inserted, "insert") } else { (Ink::Path, "step") };
                    lines.push(Line { since, ..Line::new(vec![from, to], LineStyle::Step, ink, meaning) });
                    let tint = visited.entry(to).or_insert(Ink::Visited);
                    if is_inserted {
                        *tint = Ink::Clear;
                    }
                }
                Effect::Bump => markers.push(marker(Symbol::Bump(way), Ink::Wrong, "bump")),
                Effect::Absent if !is_inserted => markers.push(marker(Symbol::Ring, Ink::Wrong, "delete")),
                Effect::Absent | Effect::Done => {}
            }
        }
        if end != self.exit {
            markers.push(Marker::answer(end, Symbol::Badge('?'), Ink::Wrong, "where it ends"));
        }
        // An inserted step is worth more to see than a plain one over the same cells.
        lines.sort_by_key(|line| line.ink == Ink::Inserted);

        let cells = Vec::from_iter(visited.keys().copied());
        let mut panel = walls(self.grid, move |cell| visited.get(&cell).map(|&tint| Tile::plain(tint)));
        panel.caption = if version == Version::Original { "Original" } else { "Repaired" }.into();
        panel.legend.splice(
            ..0,
            [
                LegendEntry::swatch(Ink::Visited, "visited"),
                LegendEntry::swatch(Ink::Clear, "after an insert"),
            ],
        );
        panel.focus_on(first_edit.unwrap_or(end), cells);
        Panel { lines, markers, ..panel }
    }
}
