//! The view of a route: the path, and the cells that the search visited to find it.

mod replay;

use std::rc::Rc;

use serde::Serialize;

use super::figure::{Extent, Figure, Line, Marker, Panel, Shading};
use super::json::{self, PathFields};
use super::page::Tab;
use super::palette::Ink;
use super::walls::{separated, walls};
use super::words::{count, grouped};
use super::{Answer, Context, Scene, View, World};
use crate::route::reference::{self, Search, Step};
use crate::{Cell, Grid, Path, route};

impl<'a> Scene<'a> {
    /// A `path` that `search` found. Any shortest one will do for breadth-first search.
    pub fn route(grid: &'a Grid, start: Cell, goal: Cell, search: Search, path: Option<&'a Path>) -> Self {
        Self::new(RouteView { grid, start, goal, search, path })
    }
}

#[derive(Serialize)]
struct Json<'a> {
    answer: Option<Answer>,
    #[serde(flatten)]
    path: PathFields<'a>,
}

struct RouteView<'a> {
    grid: &'a Grid,
    start: Cell,
    goal: Cell,
    search: Search,
    path: Option<&'a Path>,
}

/// What a search saw.
struct Visits {
    /// For each cell in row order, the steps that the search took to it.
    depths: Vec<Option<u32>>,
    deepest: f64,
    visited: usize,
    path: Option<Path>,
}

impl View for RouteView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.path.map(|path| path.steps().into())
    }

    fn write_json(&self, world: Option<World>, out: &mut Vec<u8>) {
        json::write(
            out,
            &Json { answer: self.answer(), path: PathFields::new(self.path.map(Path::cells), world) },
        );
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let Self { grid, start, goal, search, .. } = *self;
        let Some(path) = self.path else { return separated(grid, self.markers(), context) };
        let visits = context.can_search(grid.shape().area()).then(|| self.visits(search, |_, _| ()));
        let steps = count(path.steps(), "step");
        let mut note = format!("It leads from {} to {}.", context.place(start), context.place(goal));
        if context.world.is_some() {
            note += &format!(" It is {} long.", context.length(path));
        }
        if let Some(visits) = &visits {
            let open = count(grid.open_rows().flatten().filter(|&&open| open).count(), "open cell");
            note += &format!(" {} visited {} of the {open}.", name(search), grouped(visits.visited));
        }
        let mut headline = format!("The shortest path takes {steps}.");
        if search == Search::DepthFirst
            && let Ok(Some(least)) = route::distance(grid, start, goal)
        {
            note += &format!(" The shortest path takes {}.", count(least, "step"));
            headline = format!("Depth-first search finds a path of {steps}.");
        }
        Figure::new(headline, vec![note], vec![self.panel(visits, path)])
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        if !context.can_search(self.grid.shape().area()) {
            return Vec::new();
        }
        let recordings =
            [Search::BreadthFirst, Search::DepthFirst].map(|search| self.recording(search, figure));
        vec![Tab { name: "Both searches", recordings: recordings.into() }]
    }
}

impl RouteView<'_> {
    fn markers(&self) -> [Marker; 2] {
        [
            Marker::badge(self.start, 'S', Ink::Start, "start"),
            Marker::badge(self.goal, 'G', Ink::Goal, "goal"),
        ]
    }

    /// Runs a search, telling `observe` each step and how deep its cell is.
    fn visits(&self, search: Search, mut observe: impl FnMut(Step, u32)) -> Visits {
        let shape = self.grid.shape();
        let (mut depths, mut deepest) = (vec![None; shape.area()], 0);
        let outcome = reference::search(self.grid, self.start, self.goal, search, |step| {
            let (Step::Push { cell, .. }
            | Step::Improve { cell, .. }
            | Step::Wall { cell, .. }
            | Step::Seen { cell, .. }
            | Step::Pop(cell)) = step;
            if let Step::Push { from, .. } = step {
                let depth = from.and_then(|from| depths[shape.index(from)]).map_or(0, |depth| depth + 1);
                (depths[shape.index(cell)], deepest) = (Some(depth), deepest.max(depth));
            }
            observe(step, depths[shape.index(cell)].unwrap_or(0));
        });
        let (path, visited) = outcome.map_or((None, 0), |outcome| (outcome.path, outcome.visited));
        Visits { depths, deepest: deepest.into(), visited, path }
    }

    fn panel<'p>(&'p self, visits: Option<Visits>, path: &'p Path) -> Panel<'p> {
        let shape = self.grid.shape();
        let mut panel = walls(self.grid, |_| None);
        panel.focus_on(self.start, path.iter().copied());
        if let Some(Visits { depths, deepest, .. }) = visits {
            let visited = shape.cells().zip(&depths).filter_map(|(cell, depth)| depth.map(|_| cell));
            let busy = Extent::from(shape).around(visited, 3);
            let (shading, depths) = (Shading::new(Ink::Visited, [0.0, deepest]), Rc::new(depths));
            let depth = move |cell| depths[shape.index(cell)].map(f64::from);
            let value = depth.clone();
            panel = walls(self.grid, move |cell| depth(cell).map(|depth| shading.tile(depth)));
            panel.describe("reached at step {}", value);
            panel.legend.insert(0, shading.legend("visited, by steps from the start"));
            panel.focus = Some((self.start, busy));
        }
        panel.markers.extend(self.markers());
        panel.lines.push(Line::path(path.cells(), "the path"));
        panel
    }
}

fn name(search: Search) -> &'static str {
    if search == Search::BreadthFirst { "Breadth-first search" } else { "Depth-first search" }
}
