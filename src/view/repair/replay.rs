//! Both strings side by side, and the search that found the edits.

use std::collections::HashMap;

use super::Mending;
use super::drive::{Effect, Turn, Version};
use crate::Direction;
use crate::repair::Op;
use crate::repair::reference::{self, Step};
use crate::view::figure::{Figure, Key, Label, Panel, Tile, Walk};
use crate::view::page::{Act, Kind, List, Recorder, Track};
use crate::view::palette::Ink;
use crate::view::route::maze;
use crate::view::words;

/// The search is replayed if it has at most this many states, as a judge's largest maze has.
const MOST_STATES: usize = 50 * 50 * 51;

impl Mending<'_> {
    pub(super) fn acts(&self, figure: &Figure) -> Vec<Act> {
        let runs = [Version::Original, Version::Mended].into_iter().zip(&figure.panels);
        let runs = runs.map(|(version, panel)| match self.repair {
            Some(_) => self.run(version, panel),
            None => self.run(version, &self.panel(version)),
        });
        let mut acts = vec![Act { name: "The run", tracks: runs.collect() }];
        if self.grid.shape().area().saturating_mul(self.commands.len() + 1) <= MOST_STATES {
            acts.push(Act { name: "The search", tracks: vec![self.search(figure)] });
        } else {
            acts[0].tracks[0].remark("The search for the edits has too many states to replay.");
        }
        if self.repair.is_none() {
            let walls = Panel { caption: "Why no edit helps".into(), ..maze(self.grid, |_| None) };
            acts[0].tracks.push(Recorder::new(&walls, "").finish(&figure.panels[0], figure.headline.clone()));
        }
        acts
    }

    fn run(&self, version: Version, walked: &Panel) -> Track {
        let board = Panel { caption: walked.caption.clone(), ..maze(self.grid, |_| None) };
        let mut recorder = Recorder::new(&board, "Commands");
        let (mut kinds, mut number) = (HashMap::new(), 0);
        for turn in self.drive(version) {
            number += usize::from(turn.effect != Effect::Absent);
            let kind = *kinds
                .entry((turn.op.map(|op| op as u8), turn.way, turn.effect))
                .or_insert_with(|| recorder.kind(kind(turn)));
            recorder.log(kind, turn.to, Some((walked.tile)(turn.to).tone), [number, 0]);
        }
        recorder.finish(walked, self.outcome(version))
    }

    fn search(&self, figure: &Figure) -> Track {
        let mut board = maze(self.grid, |_| None);
        board.caption = "0-1 breadth-first search over (cell, commands used)".into();
        board.meanings.push(Key::swatch(Ink::Waiting, "first seen, still in the queue"));
        let mut recorder = Recorder::new(&board, "Queue, front first");
        let state = "{cell} with {b:command} used";
        let mut push = |says: String, list| {
            recorder.kind(Kind::new(says).list(list).chip("{xy} · {b} used · {a:edit}", Ink::Text))
        };
        let start = push("Start on {cell}, with no command used and no edit.".into(), List::PushBack);
        let run = push(
            format!("Running the next command is free, and leads to {state}. That goes to the front."),
            List::PushFront,
        );
        let paid = format!("costs one, and leads to {state}. That goes to the back.");
        let delete = push(format!("Deleting the next command {paid}"), List::PushBack);
        let insert =
            Direction::ALL.map(|way| push(format!("Inserting {} {paid}", way.letter()), List::PushBack));
        let take = Kind::new(format!("Take {state} from the front: it needs {{a:edit}}, and no fewer."));
        let take = take.list(List::Pop).tally("States settled");
        let [take_first, take] = [take.clone().writes(), take].map(|kind| recorder.kind(kind));
        let skip = recorder.kind(Kind::new(format!("Drop {state}: it was settled before.")).list(List::Pop));

        let shape = self.grid.shape();
        let most = self.repair.map_or(shape.width() + shape.height(), |repair| repair.edits.len()) as f64;
        let mut fewest: Vec<Option<f64>> = vec![None; shape.area()];
        let _ = reference::repair(self.grid, self.start, self.exit, self.commands, |step| {
            let (Step::Push { state, .. } | Step::Pop { state, .. } | Step::Skip { state }) = step;
            let fewest = &mut fewest[shape.index(state.cell)];
            let (kind, edits, tone) = match step {
                Step::Push { edits, edit, .. } => {
                    let kind = match edit {
                        None if state.used == 0 => start,
                        None => run,
                        Some(edit) if edit.op == Op::Delete => delete,
                        Some(edit) => insert[edit.direction as usize],
                    };
                    (kind, edits, fewest.is_none().then(|| Ink::Waiting.into()))
                }
                Step::Pop { edits, .. } if fewest.is_none() => {
                    *fewest = Some(edits as f64);
                    (take_first, edits, Some(Ink::Visited.at(edits as f64, most)))
                }
                Step::Pop { edits, .. } => (take, edits, None),
                Step::Skip { .. } => (skip, 0, None),
            };
            recorder.log(kind, state.cell, tone, [edits, state.used]);
        });

        let mut panel = maze(self.grid, move |cell| {
            fewest[shape.index(cell)]
                .map(|edits| Tile::labelled(Ink::Visited.at(edits, most), Label::Number(edits)))
        });
        panel
            .meanings
            .insert(0, Key::ramp(Ink::Visited, [0.0, most].map(words::brief), "fewest edits to pass there"));
        panel.marks.extend(self.marks());
        let mended = figure.panels.iter().last().into_iter().flat_map(|panel| &panel.walks);
        panel.walks.extend(mended.map(|walk| Walk { since: Walk::AT_END, ..walk.clone() }));
        recorder.finish(&panel, figure.headline.clone())
    }
}

fn kind(Turn { op, way, effect, .. }: Turn) -> Kind {
    let (letter, toward) = (way.letter(), words::way(way));
    let (command, ink) = match op {
        Some(Op::Insert) => (format!("Command {{a}} is the inserted {letter}"), Ink::Inserted),
        Some(Op::Delete) => (format!("Command {{a}} is the {letter} that the repair deletes"), Ink::Wrong),
        None => (format!("Command {{a}} is {letter}"), Ink::Text),
    };
    let kind = match effect {
        Effect::Move => Kind::new(format!("{command}: the robot steps {toward} to {{cell}}.")).tally("Steps"),
        Effect::Bump => {
            Kind::new(format!("{command}: the way {toward} is blocked, so it stays on {{cell}}."))
                .tally("Bumps")
        }
        Effect::Done => Kind::new(format!("{command}, which the robot ignores: it is on the exit.")),
        Effect::Absent if op == Some(Op::Insert) => {
            Kind::new(format!("The {letter} that is needed here is missing."))
        }
        Effect::Absent => Kind::new(format!("The {letter} here is deleted, so the robot stays on {{cell}}.")),
    };
    kind.list(List::Tape).chip(if effect == Effect::Absent { '·' } else { letter }, ink)
}
