//! Both strings side by side, and the search that found the edits.

use foldhash::HashMap;

use super::RepairView;
use super::run::{Effect, Run, Turn, Version};
use crate::Direction;
use crate::repair::Op;
use crate::repair::reference::{self, Step};
use crate::view::figure::{Figure, LegendEntry, Line, Panel, Shading, WITH_ANSWER};
use crate::view::page::{EventKind, List, Recorder, Recording, Tab};
use crate::view::palette::Ink;
use crate::view::walls::walls;
use crate::view::{Context, words};

/// The search is replayed if it has at most this many states, as a judge's largest maze has.
const MOST_STATES: usize = 50 * 50 * 51;

impl RepairView<'_> {
    pub(super) fn tabs(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        if !context.can_search(self.commands.len() + self.edits().len()) {
            return Vec::new();
        }
        let runs = [Version::Original, Version::Repaired].into_iter().zip(&figure.panels);
        let runs = runs.map(|(version, panel)| {
            let run = self.run(version);
            match self.repair {
                Some(_) => self.recording(&run, panel, context),
                None => self.recording(&run, &self.panel(&run, context), context),
            }
        });
        let mut tabs = vec![Tab { name: "The run", recordings: runs.collect() }];
        if self.grid.shape().area().saturating_mul(self.commands.len() + 1) <= MOST_STATES {
            tabs.push(Tab { name: "The search", recordings: vec![self.search(figure)] });
        } else {
            tabs[0].recordings[0].remark("The search for the edits has too many states to replay.");
        }
        if self.repair.is_none() {
            let why = Recording::still(&figure.panels[0], figure.headline.clone());
            tabs[0].recordings.push(why.captioned("Why no edit helps"));
        }
        tabs
    }

    fn recording(&self, run: &Run, answer: &Panel, context: Context) -> Recording {
        let board = Panel { caption: answer.caption.clone(), ..walls(self.grid, |_| None) };
        let mut recorder = Recorder::new(&board, "Commands");
        let (mut kinds, mut number) = (HashMap::default(), 0);
        for turn in self.turns(run.version) {
            number += usize::from(turn.effect != Effect::Absent);
            let kind = *kinds
                .entry((turn.op.map(|op| op as u8), turn.way, turn.effect))
                .or_insert_with(|| recorder.kind(kind(turn)));
            let ink = if turn.op == Some(Op::Insert) && turn.effect == Effect::Move {
                Ink::Clear
            } else {
                Ink::Visited
            };
            let tone = (answer.tile)(turn.to).tone;
            let tone = if tone.ink() == Ink::Clear { ink.into() } else { tone };
            recorder.log(kind, turn.to, Some(tone), [number as f64]);
        }
        recorder.finish(answer, self.outcome(run, context))
    }

    fn search(&self, figure: &Figure) -> Recording {
        let mut board = walls(self.grid, |_| None);
        board.caption = "0-1 breadth-first search over (cell, commands used)".into();
        board.legend.push(LegendEntry::swatch(Ink::Waiting, "in the queue"));
        let mut recorder = Recorder::new(&board, "Queue, front first");
        let state = "{cell} with {b:command} used";
        let mut push = |says: String, list| {
            recorder.kind(EventKind::new(says).list(list).entry("{xy} · {b} used · {a:edit}", Ink::Text))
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
        let take = EventKind::new(format!("Take {state} from the front: it needs {{a:edit}}, and no fewer."));
        let take = take.list(List::Pop).tally("States settled");
        let [take_first, take] = [take.clone().writes_number(), take].map(|kind| recorder.kind(kind));
        let skip =
            recorder.kind(EventKind::new(format!("Drop {state}: it was settled before.")).list(List::Pop));

        let shape = self.grid.shape();
        let most = self.repair.map_or(shape.width() + shape.height(), |repair| repair.edits.len()) as f64;
        let shading = Shading::new(Ink::Visited, [0.0, most]);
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
                    (take_first, edits, Some(shading.tone(edits as f64)))
                }
                Step::Pop { edits, .. } => (take, edits, None),
                Step::Skip { .. } => (skip, 0, None),
            };
            recorder.log(kind, state.cell, tone, [edits as f64, state.used as f64]);
        });

        let fewest = |cell| fewest[shape.index(cell)];
        let mut panel = walls(self.grid, |cell| fewest(cell).map(|edits| shading.tile(edits)));
        panel.describe("the fewest edits that pass here are {}", fewest);
        panel.legend.insert(0, shading.legend("reached, by the fewest edits"));
        panel.markers.extend(self.markers());
        let repaired = figure.panels.iter().last().into_iter().flat_map(|panel| &panel.lines);
        panel.lines.extend(repaired.map(|line| Line { since: WITH_ANSWER, ..line.clone() }));
        recorder.finish(&panel, figure.headline.clone())
    }
}

fn kind(Turn { op, way, effect, .. }: Turn) -> EventKind {
    let (letter, toward) = (way.letter(), words::direction(way));
    let (command, ink) = match op {
        Some(Op::Insert) => (format!("Command {{a}} is the inserted {letter}"), Ink::Inserted),
        Some(Op::Delete) => (format!("Command {{a}} is the {letter} that the repair deletes"), Ink::Wrong),
        None => (format!("Command {{a}} is {letter}"), Ink::Text),
    };
    let kind = match effect {
        Effect::Move => {
            EventKind::new(format!("{command}: the robot steps {toward} to {{cell}}.")).tally("Steps")
        }
        Effect::Bump => {
            EventKind::new(format!("{command}: the way {toward} is blocked, so it stays on {{cell}}."))
                .tally("Bumps")
        }
        Effect::Ignored => EventKind::new(format!("{command}, which the robot ignores: it is on the exit.")),
        Effect::Absent if op == Some(Op::Insert) => {
            EventKind::new(format!("The {letter} that is needed here is missing."))
        }
        Effect::Absent => {
            EventKind::new(format!("The {letter} here is deleted, so the robot stays on {{cell}}."))
        }
    };
    kind.list(List::Advance).entry(if effect == Effect::Absent { '·' } else { letter }, ink)
}
