//! The view of a route: the path over its ground, and the cells that a search visits to find it.

mod ground;
mod replay;
mod visits;

use std::borrow::Cow;

use serde::Serialize;

use super::figure::{Figure, Line, LineStyle, Marker, Panel, Symbol};
use super::json::{self, Cells, PathFields, Points};
use super::page::{Recording, Tab};
use super::palette::Ink;
use super::walls::separated;
use super::words::{count, decimal, grouped};
use super::{Answer, Context, Scene, View, World};
use crate::route::reference::Search;
use crate::route::{self, PlannedRoute, Planner, Waypoints};
use crate::{Cell, Grid, Path, Terrain};

/// More starts or goals than this are drawn as dots, not letters.
const MOST_BADGES: usize = 12;

impl<'a> Scene<'a> {
    /// A `path` that `search` found on a `&Terrain` or a `&Grid`. Any cheapest path will do for a search
    /// that finds one.
    pub fn route(
        terrain: impl Into<Cow<'a, Terrain<'a>>>,
        start: Cell,
        goal: Cell,
        search: Search,
        path: Option<&'a Path>,
    ) -> Self {
        let (terrain, starts, goals, search) = (terrain.into(), vec![start], vec![goal], Some(search));
        let (bare_walls, penalised, waypoints) = Default::default();
        Self::new(RouteView { terrain, starts, goals, path, search, bare_walls, penalised, waypoints })
    }

    /// The `route` that a `planner` found. If a radius added to its walls, give those that it had before.
    pub fn planned_route(
        planner: Planner<'a>,
        starts: &[Cell],
        goals: &[Cell],
        route: &'a PlannedRoute,
        bare_walls: Option<&'a Grid>,
    ) -> Self {
        let Planner { terrain, penalised, search, straightens } = planner;
        let (terrain, starts, goals) = (Cow::Borrowed(terrain), starts.into(), goals.into());
        let (path, waypoints) = (route.path.as_ref(), straightens.then_some(route.waypoints.as_ref()));
        Self::new(RouteView { terrain, starts, goals, path, search, bare_walls, penalised, waypoints })
    }
}

struct RouteView<'a> {
    terrain: Cow<'a, Terrain<'a>>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    path: Option<&'a Path>,
    /// The textbook search that found the path, if one did.
    search: Option<Search>,
    bare_walls: Option<&'a Grid>,
    penalised: Option<&'a Terrain<'a>>,
    /// If waypoints were asked for: the straightened path, or `None` where there is no path.
    waypoints: Option<Option<&'a Waypoints>>,
}

#[derive(Serialize)]
struct Json<'a> {
    answer: Option<Answer>,
    steps: Option<usize>,
    length: Option<Answer>,
    #[serde(flatten)]
    path: PathFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Option<Cells<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world_waypoints: Option<Option<Points<'a>>>,
}

impl View for RouteView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.line().map(|(_, cost)| Answer(cost))
    }

    fn answer_in(&self, world: World) -> Option<Answer> {
        self.line().map(|(_, cost)| Answer(cost * scale(Some(world))))
    }

    fn write_json(&self, world: Option<World>, out: &mut Vec<u8>) {
        let waypoints = self.waypoints.map(|line| line.map(Waypoints::cells));
        let fields = Json {
            answer: world.map_or_else(|| self.answer(), |world| self.answer_in(world)),
            steps: self.path.map(Path::steps),
            length: self.path.map(|path| path.length().into()),
            path: PathFields::new(self.path.map(Path::cells), world),
            waypoints: waypoints.map(|line| line.map(Cells)),
            world_waypoints: waypoints.zip(world).map(|(line, world)| line.map(|line| Points(line, world))),
        };
        json::write(out, &fields);
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let Some(path) = self.path else { return self.no_path(context) };
        let mut notes = vec![self.describe(path, context)];
        let mut panels = self.ground_panels();

        // On a small map of equal steps, the visited cells show why no path is shorter.
        let area = self.terrain.shape().area();
        let is_small =
            if context.is_text() { context.can_search_sparse(area) } else { context.can_search(area) };
        let shown =
            self.search.or((is_small && self.searched().counts_steps()).then_some(Search::BreadthFirst));
        if let Some(visits) = shown.and_then(|search| self.visits(search, context, |_, _| ())) {
            let visited = if context.can_search(area) {
                let open = self.terrain.grid().open_rows().flatten().filter(|&&open| open).count();
                format!("{} of the {}", grouped(visits.count), count(open, "open cell"))
            } else {
                count(visits.count, "cell")
            };
            notes[0] += &format!(" {} visited {visited}.", name(visits.search));
            if self.searched().is_uniform() {
                panels.clear();
            }
            panels.push(self.visited_panel(visits, context));
        }
        if self.search.is_some_and(|search| !search.is_exact_on(self.searched()))
            && let Ok(Some(best)) = route::cheapest(&self.terrain, &self.starts, &self.goals)
        {
            notes[0] += &format!(" The {} path {}.", self.best(), self.measure(&best, best.cost(), context));
        }
        let has_several = panels.len() > 1;
        for panel in &mut panels {
            panel.caption.retain(|_| has_several);
            self.draw_answer(panel, path);
        }
        Figure::new(self.headline(path, context), notes, panels)
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        let searches = match self.search {
            Some(Search::BreadthFirst | Search::DepthFirst) => [Search::BreadthFirst, Search::DepthFirst],
            None if self.searched().counts_steps() => [Search::BreadthFirst, Search::DepthFirst],
            _ => [Search::Dijkstra, Search::AStar],
        };
        let recordings =
            Vec::from_iter(searches.iter().filter_map(|&one| self.recording(one, figure, context)));
        let name = ["", "The search that is small enough to replay", "Both searches"][recordings.len()];
        let mut tabs = Vec::from_iter((!recordings.is_empty()).then_some(Tab { name, recordings }));
        // The visited cells cover the costs and the elevations, so those get a tab of their own.
        if !tabs.is_empty() && self.path.is_some() && !self.searched().is_uniform() {
            let still = |panel| Recording::still(panel, figure.headline.clone());
            tabs.insert(0, Tab { name: "The answer", recordings: figure.panels.iter().map(still).collect() });
        }
        tabs
    }
}

impl RouteView<'_> {
    /// The terrain on which the path was chosen.
    fn searched(&self) -> &Terrain<'_> {
        self.penalised.unwrap_or(&self.terrain)
    }

    /// The points and the cost of the answer: the waypoints if there are any, or else the path.
    fn line(&self) -> Option<(&[Cell], f64)> {
        let straight = self.waypoints.flatten().map(|line| (line.cells(), line.cost()));
        straight.or(self.path.map(|path| (path.cells(), path.cost())))
    }

    fn best(&self) -> &'static str {
        if self.terrain.is_uniform() { "shortest" } else { "cheapest" }
    }

    /// `takes 4 steps`, `is 30.6 m long` or `costs 12.5`.
    fn measure(&self, cells: &[Cell], cost: f64, context: Context) -> String {
        if !self.terrain.is_uniform() {
            format!("costs {}", decimal(cost * scale(context.world)))
        } else if self.terrain.counts_steps() && context.world.is_none() && cost == (cells.len() - 1) as f64 {
            format!("takes {}", count(cells.len() - 1, "step"))
        } else {
            format!("is {} long", context.length(cells))
        }
    }

    fn headline(&self, path: &Path, context: Context) -> String {
        if let Some(line) = self.waypoints.flatten() {
            let waypoints = count(line.len(), "waypoint");
            return format!("The line through {waypoints} {}.", self.measure(line, line.cost(), context));
        }
        let measure = self.measure(path, path.cost(), context);
        match self.search {
            Some(search) if !search.is_exact_on(self.searched()) => {
                format!("{} finds a path that {measure}.", name(search))
            }
            _ if self.penalised.is_some() => format!("The path that keeps clear of the walls {measure}."),
            _ => format!("The {} path {measure}.", self.best()),
        }
    }

    /// What the headline leaves out.
    fn describe(&self, path: &Path, context: Context) -> String {
        let (start, goal) = (context.place(path[0]), context.place(path[path.steps()]));
        let mut note = format!("It leads from {start} to {goal}.");
        if self.starts.len() > 1 || self.goals.len() > 1 {
            let (starts, goals) = (count(self.starts.len(), "start"), count(self.goals.len(), "goal"));
            note += &format!(" These ends were chosen from {starts} and {goals}.");
        }
        if let Some((cells, _)) = self.line().filter(|_| !self.terrain.is_uniform()) {
            note += &format!(" It is {} long.", context.length(cells));
        }
        if self.waypoints.is_some() {
            note += &format!(" It straightens a path that {}.", self.measure(path, path.cost(), context));
        } else if !self.terrain.counts_steps() || context.world.is_some() {
            note += &format!(" It takes {}.", count(path.steps(), "step"));
        }
        note
    }

    fn no_path(&self, context: Context) -> Figure<'_> {
        let (Some(&start), Some(&goal)) = (self.starts.first(), self.goals.first()) else {
            return Figure::new("There is no path without a start and a goal.".into(), vec![], vec![]);
        };
        let ends =
            [Marker::badge(start, 'S', Ink::Start, "start"), Marker::badge(goal, 'G', Ink::Goal, "goal")];
        let mut figure = separated(self.terrain.grid(), ends, context);
        if self.starts.len() > 1 || self.goals.len() > 1 {
            figure
                .notes
                .push("Those are the first start and the first goal. No other two are joined.".into());
        }
        if let Some(bare) = self.bare_walls
            && let Ok(Some(_)) = route::cheapest(&bare.into(), &self.starts, &self.goals)
        {
            figure.notes.push("There is a path without the radius, but it is too narrow.".into());
        }
        for panel in &mut figure.panels {
            panel.markers = self.markers();
            self.show_radius(panel);
        }
        figure
    }

    fn markers(&self) -> Vec<Marker> {
        let kinds = [(&self.starts, 'S', Ink::Start, "start"), (&self.goals, 'G', Ink::Goal, "goal")];
        let markers = kinds.into_iter().flat_map(|(cells, letter, ink, meaning)| {
            let symbol = if cells.len() > MOST_BADGES { Symbol::Dot } else { Symbol::Badge(letter) };
            cells.iter().map(move |&cell| Marker { symbol, ..Marker::badge(cell, letter, ink, meaning) })
        });
        markers.collect()
    }

    /// Draws the waypoints if there are any, or else the `path`.
    fn draw_answer<'p>(&'p self, panel: &mut Panel<'p>, path: &'p Path) {
        if let Some(line) = self.waypoints.flatten() {
            panel.lines.push(Line::new(line.cells(), LineStyle::Path, Ink::Path, "the line"));
            let turns = line.iter().take(line.len().saturating_sub(1)).skip(1);
            panel.markers.extend(turns.map(|&cell| Marker::answer(cell, Symbol::Dot, Ink::Path, "waypoint")));
        } else {
            panel.lines.push(Line::path(path.cells(), "the path"));
        }
        if panel.focus.is_none() {
            panel.focus_on(path[0], path.iter().copied());
        }
    }
}

/// What a length of one cell is in the unit that is shown.
fn scale(world: Option<World>) -> f64 {
    world.map_or(1.0, |world| world.transform.cell_side())
}

fn name(search: Search) -> &'static str {
    match search {
        Search::BreadthFirst => "Breadth-first search",
        Search::DepthFirst => "Depth-first search",
        Search::Dijkstra => "Dijkstra's algorithm",
        Search::AStar => "A*",
    }
}
