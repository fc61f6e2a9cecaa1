//! The textbook searches, a step at a time.

use super::{RouteView, name, scale};
use crate::route::reference::{Search, Step};
use crate::view::Context;
use crate::view::figure::{Figure, LegendEntry, Line};
use crate::view::page::{EventKind, List, Recorder, Recording};
use crate::view::palette::Ink;
use crate::view::words::{count, decimal};

/// On a larger grid, the neighbours that are turned down would only slow the replay.
const IN_DETAIL: usize = 400;

/// What the replay says of one search. In a priority queue `{a}` is the priority, `{b}` the cost so
/// far and `{c}` the heuristic. Elsewhere `{a}` is the steps so far.
struct Script {
    frontier: &'static str,
    list_title: &'static str,
    /// What joining and leaving do to the list.
    moves: [List; 2],
    start: &'static str,
    reach: &'static str,
    improve: &'static str,
    leave: &'static str,
    seen: &'static str,
}

const BREADTH_FIRST: Script = Script {
    frontier: "queue",
    list_title: "Queue, front first",
    moves: [List::PushBack, List::Pop],
    start: "Start at {cell}, and add it to the queue.",
    reach: "Reach {cell} in {a:step}, and add it to the back of the queue.",
    improve: "",
    leave: "{cell} has no neighbour left to try. Drop it, and turn to the next in the queue.",
    seen: "Try {cell}: it was reached before.",
};

const DEPTH_FIRST: Script = Script {
    frontier: "stack",
    list_title: "Stack, top first",
    moves: [List::PushFront, List::Pop],
    start: "Start at {cell}, and put it on the stack.",
    reach: "Reach {cell} in {a:step}, put it on the stack, and go on from there.",
    leave: "{cell} is a dead end. Take it off the stack, and back up.",
    ..BREADTH_FIRST
};

const DIJKSTRA: Script = Script {
    frontier: "priority queue",
    list_title: "Priority queue, least first",
    moves: [List::Insert, List::Remove],
    start: "Start at {cell}, and add it to the priority queue at a cost of 0.",
    reach: "Reach {cell} at a cost of {a}, and add it to the priority queue.",
    improve: "This way to {cell} is cheaper. Its cost falls to {a}.",
    leave: "Take {cell} from the front of the queue. No way to it can cost less than {a}.",
    seen: "Try {cell}: this way is no cheaper than {a}.",
};

const A_STAR: Script = Script {
    start: "Start at {cell}. At least {c} is left to the goal, so its priority is {a}.",
    reach: "Reach {cell} at a cost of {b}. At least {c} is left, so its priority is {a}.",
    improve: "This way to {cell} is cheaper. Its cost falls to {b}, and its priority to {a}.",
    ..DIJKSTRA
};

impl RouteView<'_> {
    /// The replay of `search`, unless it visits too many cells.
    pub(super) fn recording(&self, search: Search, figure: &Figure, context: Context) -> Option<Recording> {
        let greatest = self.visits(search, context, |_, _| ())?.greatest;
        let (script, has_priorities) = match search {
            Search::BreadthFirst => (BREADTH_FIRST, false),
            Search::DepthFirst => (DEPTH_FIRST, false),
            Search::Dijkstra => (DIJKSTRA, true),
            Search::AStar => (A_STAR, true),
        };
        let mut board = self.ground_panels().swap_remove(0);
        board.caption = name(search).into();
        let waiting = if has_priorities { "in the priority queue" } else { "in the queue or on the stack" };
        board.legend.push(LegendEntry::swatch(Ink::Waiting, waiting));
        let mut recorder = Recorder::new(&board, script.list_title);

        let joins = |says: &str| {
            let kind = EventKind::new(says).list(script.moves[0]).writes_number();
            if has_priorities { kind.entry("{xy}: {a}", Ink::Text) } else { kind }
        };
        let [start, reach] =
            [script.start, script.reach].map(|says| recorder.kind(joins(says).tally("Visited")));
        let improve = recorder.kind(joins(script.improve));
        let leave = recorder.kind(EventKind::new(script.leave).list(script.moves[1]).writes_number());
        let seen = recorder.kind(EventKind::new(script.seen));
        let wall = recorder.kind(EventKind::new("Try {cell}: it is closed."));
        let corner = recorder.kind(EventKind::new("Try {cell}: the step would cut a corner."));

        let (in_detail, scale) = (self.terrain.shape().area() <= IN_DETAIL, scale(context.world));
        let waits = Some(Ink::Waiting.into());
        let visits = self.visits(search, context, |step, visit| match step {
            Step::Push { cell, from } => {
                recorder.log(from.map_or(start, |_| reach), cell, waits, [visit.value])
            }
            Step::Improve { cell, from, priority, .. } => {
                let kind = from.map_or(start, |_| if visit.is_first { reach } else { improve });
                let priority = priority * scale;
                if search == Search::AStar {
                    recorder.log(kind, cell, waits, [priority, visit.value, priority - visit.value]);
                } else {
                    recorder.log(kind, cell, waits, [priority]);
                }
            }
            Step::Pop(cell) => {
                recorder.log(leave, cell, Some(Ink::Visited.at(visit.value, greatest)), [visit.value])
            }
            Step::Wall { cell, .. } if in_detail => {
                let is_corner = self.terrain.grid().is_open(cell);
                recorder.log(if is_corner { corner } else { wall }, cell, None, []);
            }
            Step::Seen { cell, .. } if in_detail => recorder.log(seen, cell, None, [visit.value]),
            Step::Wall { .. } | Step::Seen { .. } => {}
        })?;

        let visited = count(visits.count, "cell");
        let (Some(found), Some(answer)) = (visits.path.clone(), self.path) else {
            let outcome = format!("The {} is empty after {visited}: there is no path.", script.frontier);
            return Some(recorder.finish(figure.panels.first()?, outcome));
        };
        let path = match (has_priorities, self.searched().is_uniform()) {
            (false, _) => format!("of {}", count(found.steps(), "step")),
            (true, true) => format!("of {}", context.length(&found)),
            (true, false) => {
                let penalty = if self.penalised.is_some() { " with the clearance's penalty" } else { "" };
                format!("that costs {}{penalty}", decimal(found.cost() * scale))
            }
        };
        // The first of each pair visits every cheapest path, so it can show the one that was printed.
        let mut panel = self.visited_panel(visits, context);
        if self.search.map_or(matches!(search, Search::BreadthFirst | Search::Dijkstra), |own| own == search)
        {
            self.draw_answer(&mut panel, answer);
        } else {
            panel.lines.push(Line::path(Vec::from(found), "the path"));
        }
        Some(recorder.finish(&panel, format!("Found a path {path}, after visiting {visited}.")))
    }
}
