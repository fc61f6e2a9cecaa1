//! Breadth-first and depth-first search, a step at a time.

use super::{RouteView, name, walls};
use crate::route::reference::{Search, Step};
use crate::view::figure::{Figure, LegendEntry};
use crate::view::page::{EventKind, List, Recorder, Recording};
use crate::view::palette::Ink;
use crate::view::words::count;

/// On a larger grid, the neighbours that are turned down would only slow the replay.
const IN_DETAIL: usize = 400;

impl RouteView<'_> {
    pub(super) fn recording(&self, search: Search, figure: &Figure) -> Recording {
        let (line, list, joins, leaves, push) = match search {
            Search::BreadthFirst => (
                "queue",
                "Queue, front first",
                "Reach {cell} in {a:step}, and add it to the back of the queue.",
                "{cell} has no neighbour left to try. Drop it, and turn to the next in the queue.",
                List::PushBack,
            ),
            _ => (
                "stack",
                "Stack, top first",
                "Reach {cell} in {a:step}, put it on the stack, and go on from there.",
                "{cell} is a dead end. Take it off the stack, and back up.",
                List::PushFront,
            ),
        };
        let mut board = walls(self.grid, |_| None);
        board.caption = name(search).into();
        board.legend.push(LegendEntry::swatch(Ink::Waiting, "in the queue or on the stack"));
        let mut recorder = Recorder::new(&board, list);

        let visit = |says: &str| EventKind::new(says).list(push).tally("Visited").writes_number();
        let start = recorder.kind(visit(&format!("Start at {{cell}}. It is all that the {line} holds.")));
        let reach = recorder.kind(visit(joins));
        let leave = recorder.kind(EventKind::new(leaves).list(List::Pop));
        let wall = recorder.kind(EventKind::new("Try {cell}: it is a wall."));
        let seen = recorder.kind(EventKind::new("Try {cell}: it was reached before."));

        let deepest = self.visits(search, |_, _| ()).deepest;
        let in_detail = self.grid.shape().area() <= IN_DETAIL;
        let visits = self.visits(search, |step, depth| {
            let (kind, cell, tone) = match step {
                Step::Push { cell, from } => (from.map_or(start, |_| reach), cell, Some(Ink::Waiting.into())),
                Step::Pop(cell) => (leave, cell, Some(Ink::Visited.at(depth.into(), deepest))),
                Step::Wall { cell, .. } if in_detail => (wall, cell, None),
                Step::Seen { cell, .. } if in_detail => (seen, cell, None),
                _ => return,
            };
            recorder.log(kind, cell, tone, [depth.into()]);
        });

        let visited = count(visits.visited, "cell");
        let found = visits.path.clone();
        let Some(path) = self.path.filter(|_| search == self.search).or(found.as_ref()) else {
            let outcome = format!("The {line} is empty after {visited}: there is no path.");
            return recorder.finish(&figure.panels[0], outcome);
        };
        let outcome = format!("Found a path of {}, after visiting {visited}.", count(path.steps(), "step"));
        recorder.finish(&self.panel(Some(visits), path), outcome)
    }
}
