//! The story of a repair: where the original string goes wrong, the edits, and the mended walk.

mod drive;
mod replay;

use std::collections::{HashMap, HashSet};

use super::Story;
use super::figure::{Figure, Key, Mark, Panel, Sign, Span, Table, Tile, Walk};
use super::json::Object;
use super::page::Act;
use super::palette::Ink;
use super::route::{maze, parted};
use super::words::{self, count, grouped};
use crate::repair::{Op, Repair};
use crate::{Cell, Direction, Grid, route};
use drive::{Effect, Turn, Version};

pub struct Mending<'a> {
    pub grid: &'a Grid,
    pub start: Cell,
    pub exit: Cell,
    pub commands: &'a [Direction],
    pub repair: Option<&'a Repair>,
}

impl Story for Mending<'_> {
    fn answer(&self) -> Option<usize> {
        self.repair.map(|repair| repair.edits.len())
    }

    fn witness(&self, object: &mut Object) {
        object.commands(self.repair.map(|repair| &repair.commands[..]));
        object.edits(self.repair.map(|repair| &repair.edits[..]));
    }

    fn figure(&self) -> Figure<'_> {
        if self.repair.is_none() {
            return parted(self.grid, self.marks());
        }
        let (edits, outcome) = (self.edits(), self.outcome(Version::Original));
        if edits.is_empty() {
            let headline = "The commands need no edit: the answer is 0.".into();
            return Figure::new(headline, vec![outcome], vec![self.panel(Version::Original)]);
        }

        let edited: Vec<Turn> = self.drive(Version::Mended).filter(|turn| turn.op.is_some()).collect();
        let place = |at: usize| match edits[at] {
            edit if edit.at >= self.commands.len() => "at the end".into(),
            edit if edit.op == Op::Insert => format!("before command {}", grouped(edit.at + 1)),
            edit => format!("at command {}", grouped(edit.at + 1)),
        };
        let verb = |at: usize| if edits[at].op == Op::Insert { "insert" } else { "delete" };
        let table = Table::abridged(&["edit", "where", "robot on"], edited.len(), 0, |at| {
            vec![format!("{} {}", verb(at), edited[at].way.letter()), place(at), edited[at].from.to_string()]
        });
        let mut notes = vec![outcome, self.outcome(Version::Mended)];
        if let Some(first) = edited.first() {
            notes[0] += &format!(
                " It first needs help {}, when the robot is on {}.",
                place(0),
                words::at(first.from)
            );
        }
        let verb = if edits.len() == 1 { "gets" } else { "get" };
        let headline = format!("{} {verb} the robot to the exit.", count(edits.len(), "edit"));
        let panels = vec![self.panel(Version::Original), self.panel(Version::Mended)];
        Figure { headline, notes, diff: self.diff(), table, panels }
    }

    fn replay(&self, figure: &Figure) -> Vec<Act> {
        self.acts(figure)
    }
}

impl Mending<'_> {
    fn marks(&self) -> [Mark; 2] {
        [Mark::badge(self.start, 'R', Ink::Start, "start"), Mark::badge(self.exit, 'E', Ink::Goal, "exit")]
    }

    /// How the run of one version ends.
    fn outcome(&self, version: Version) -> String {
        let (mut end, mut moves, mut bumps, mut unused) = (self.start, 0, 0, 0);
        for turn in self.drive(version) {
            match turn.effect {
                Effect::Move => (end, moves) = (turn.to, moves + 1),
                Effect::Bump => bumps += 1,
                Effect::Done => unused += 1,
                Effect::Absent => {}
            }
        }
        let run = format!("{} and {}", count(moves, "step"), count(bumps, "bump"));
        let subject = if version == Version::Original { "The original string" } else { "The mended string" };
        let place = words::at(end);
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
    fn diff(&self) -> Vec<Span> {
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
                let span = op.map_or(Span::Kept as fn(_) -> _, |op| {
                    if op == Op::Insert { Span::Inserted } else { Span::Deleted }
                });
                spans.push(span(way.letter()));
            } else if spans.last() != Some(&Span::Gap) {
                spans.push(Span::Gap);
            } else if !has_room {
                break;
            }
        }
        spans
    }

    /// The walk of one version. A move or a bump that is made again is drawn once.
    fn panel(&self, version: Version) -> Panel<'_> {
        let (mut walks, mut marks) = (Vec::new(), Vec::from(self.marks()));
        let (mut drawn, mut trodden) = (HashSet::new(), HashMap::from([(self.start, Ink::Visited)]));
        let (mut end, mut first_edit) = (self.start, None);
        for (since, Turn { op, way, from, to, effect }) in (1..).zip(self.drive(version)) {
            (end, first_edit) = (to, first_edit.or(op.map(|_| from)));
            let is_inserted = op == Some(Op::Insert);
            if !drawn.insert((from, way, effect, is_inserted)) {
                continue;
            }
            let mark = |sign, ink, meaning| Mark { cell: from, sign, ink, meaning, since };
            match effect {
                Effect::Move => {
                    let (ink, meaning) =
                        if is_inserted { (Ink::Inserted, "insert") } else { (Ink::Walk, "step") };
                    walks.push(Walk { cells: vec![from, to], ink, meaning, in_lane: true, since });
                    let tint = trodden.entry(to).or_insert(Ink::Visited);
                    if is_inserted {
                        *tint = Ink::Safe;
                    }
                }
                Effect::Bump => marks.push(mark(Sign::Bump(way), Ink::Wrong, "bump")),
                Effect::Absent if !is_inserted => marks.push(mark(Sign::Ring, Ink::Wrong, "delete")),
                Effect::Absent | Effect::Done => {}
            }
        }
        if end != self.exit {
            marks.push(Mark::finding(end, Sign::Badge('?'), Ink::Wrong, "where it ends"));
        }
        // An inserted step is worth more to see than a plain one over the same cells.
        walks.sort_by_key(|walk| walk.ink == Ink::Inserted);

        let cells = Vec::from_iter(trodden.keys().copied());
        let mut panel = maze(self.grid, move |cell| trodden.get(&cell).map(|&tint| Tile::plain(tint)));
        panel.caption = if version == Version::Original { "Original" } else { "Mended" }.into();
        panel
            .meanings
            .splice(..0, [Key::swatch(Ink::Visited, "trodden"), Key::swatch(Ink::Safe, "after an insert")]);
        panel.focus_on(first_edit.unwrap_or(end), cells);
        Panel { walks, marks, ..panel }
    }
}
