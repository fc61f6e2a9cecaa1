//! The view of an evacuation: the route and its time to spare, or where the walker is cut off.

mod arrivals;
mod meteors;
mod replay;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::figure::{Extent, Figure, Label, LegendEntry, Line, Marker, Panel, Shading, Symbol, Table, Tile};
use super::json::{self, PathFields};
use super::page::Tab;
use super::palette::{Ink, Tone};
use super::words::{count, decimal};
use super::{Answer, Context, Scene, View, World};
use crate::evacuate::reference::Step;
use crate::evacuate::{Evacuation, Hazard, Meteor};
use crate::{Cell, Direction};
use arrivals::Arrivals;

impl<'a> Scene<'a> {
    /// The argument and the answer of [`crate::evacuate::meteor_shower`].
    pub fn meteors(meteors: &'a [Meteor], route: Option<&'a Evacuation>) -> Self {
        let arrivals = Arrivals::Meteors(meteors, Default::default());
        Self::new(EvacuationView { arrivals, start: Cell::new(0, 0), depart: 0.0, route })
    }

    /// The arguments and the answer of [`Hazard::evacuate`].
    pub fn hazard(hazard: &'a Hazard, start: Cell, depart: f64, route: Option<&'a Evacuation>) -> Self {
        Self::new(EvacuationView { arrivals: Arrivals::Raster(hazard), start, depart, route })
    }
}

#[derive(Serialize)]
struct Json<'a> {
    answer: Option<Answer>,
    #[serde(flatten)]
    path: PathFields<'a>,
    leave_before: Option<f64>,
}

struct EvacuationView<'a> {
    arrivals: Arrivals<'a>,
    start: Cell,
    depart: f64,
    route: Option<&'a Evacuation>,
}

impl View for EvacuationView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.route.map(|route| route.steps().into())
    }

    fn write_json(&self, world: Option<World>, out: &mut Vec<u8>) {
        let path = PathFields::new(self.route.map(|route| &route.path[..]), world);
        let leave_before = self.route.and_then(|route| route.leave_before);
        json::write(out, &Json { answer: self.answer(), path, leave_before });
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let reached = context.can_search(self.arrivals.cells()).then(|| self.reached());
        let (extent, outside) = self.arrivals.extent(|| match &reached {
            Some(reached) => reached.iter().map(|&(cell, _)| cell).collect(),
            None => self.route.map_or(Vec::new(), |route| route.path.to_vec()),
        });
        let mut figure = match (self.route, &reached) {
            (Some(route), _) => self.escaped(extent, route, context),
            (None, Some(reached)) => self.cut_off(extent, reached, context),
            (None, None) => self.cut_off_in_brief(extent, context),
        };
        if outside > 0 {
            figure.notes.push(format!("Not drawn: {} far from the walker.", count(outside, "meteor")));
        }
        if let Some(reached) = reached.filter(|_| !context.is_text()) {
            let steps = HashMap::from_iter(reached);
            figure.panels[0].describe("reached at {}", move |cell| Some(self.time(*steps.get(&cell)?)));
            // Thin trails of meteors would vanish between the samples.
            figure.panels[0].always_visible = self.arrivals.centres().collect();
        }
        figure.panels[0].describe("hit at {}", |cell| self.arrivals.arrival(cell));
        figure
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        if !context.can_search(self.arrivals.cells()) {
            return Vec::new();
        }
        vec![Tab { name: "The search", recordings: vec![self.recording(figure)] }]
    }
}

impl EvacuationView<'_> {
    /// When the walker has taken `steps`.
    fn time(&self, steps: usize) -> f64 {
        self.depart + steps as f64 * self.arrivals.step_time()
    }

    /// The cells that the search gets to, each with its steps, in order.
    fn reached(&self) -> Vec<(Cell, usize)> {
        let mut reached = Vec::new();
        self.arrivals.search(self.start, self.depart, |step| {
            if let Step::Push { cell, steps } = step {
                reached.push((cell, steps));
            }
        });
        reached
    }

    fn escaped<'f>(
        &'f self,
        extent: Extent,
        Evacuation { path, leave_before }: &'f Evacuation,
        context: Context,
    ) -> Figure<'f> {
        let spare = |step: usize| Some(self.arrivals.arrival(path[step])? - self.time(step));
        let spares = (0..path.len()).filter_map(|step| Some((step, spare(step)?)));
        let closest = spares.min_by(|(_, one), (_, other)| one.total_cmp(other));
        let (steps, end) = (path.len().saturating_sub(1), path.last().copied().unwrap_or(self.start));

        let (start, depart, arrive) =
            (context.place(self.start), decimal(self.depart), decimal(self.time(steps)));
        let (headline, mut note) = match steps {
            0 => ("The walker needs 0 steps.".into(), format!("It starts on {start}, which is a refuge.")),
            _ => (
                format!("The walker reaches safety in {}.", count(steps, "step")),
                format!(
                    "It leaves {start} at time {depart}, and is on {} at time {arrive}.",
                    context.place(end)
                ),
            ),
        };
        if let Some(((step, spare), deadline)) = closest.zip(*leave_before) {
            let (cell, spare, deadline) = (context.place(path[step]), decimal(spare), decimal(deadline));
            note += &format!(" The closest call is on {cell}, with {spare} to spare.");
            note += &format!(" The walker must start before time {deadline}.");
        }
        let closest = closest.map(|(step, _)| step);
        let head = ["step", "cell", "time", "hit at", "to spare"];
        let table = Table::abridged(&head, path.len(), closest.unwrap_or(0), |step| {
            let hit = self.arrivals.arrival(path[step]).map_or("never".into(), decimal);
            let spare = spare(step).map_or(String::new(), decimal);
            vec![step.to_string(), path[step].to_string(), decimal(self.time(step)), hit, spare]
        });

        let mut panel = self.panel(extent, HashSet::default());
        let closest = closest.map(|step| path[step]);
        panel.lines.push(Line::path(&path[..], "the route"));
        panel
            .markers
            .extend(closest.map(|cell| Marker::answer(cell, Symbol::Ring, Ink::Text, "closest call")));
        panel.markers.push(Marker::answer(end, Symbol::Badge('G'), Ink::Goal, "safety"));
        panel.focus_on(closest.unwrap_or(end), path.iter().copied());
        Figure { table, ..Figure::new(headline, vec![note], vec![panel]) }
    }

    /// That there is no way out, where the cells that can be reached are too many to search again.
    fn cut_off_in_brief(&self, extent: Extent, context: Context) -> Figure<'_> {
        let (start, depart) = (context.place(self.start), decimal(self.depart));
        let note = format!(
            "From {start} at time {depart}, no route reaches a destination before one of its cells is hit. \
             The input is too large to show which cells can be reached."
        );
        let mut panel = self.panel(extent, HashSet::default());
        panel.focus_on(self.start, []);
        Figure::new("There is no way out: the walker is cut off.".into(), vec![note], vec![panel])
    }

    fn cut_off(&self, extent: Extent, reached: &[(Cell, usize)], context: Context) -> Figure<'_> {
        let cells: HashSet<Cell> = reached.iter().map(|&(cell, _)| cell).collect();
        let mut panel = self.panel(extent, cells.clone());
        let Some(&(last, steps)) = reached.last() else {
            let hit = self.arrivals.arrival(self.start).map_or("0".into(), decimal);
            let note = format!(
                "The walker sets out at time {}, and {} is hit at time {hit}.",
                decimal(self.depart),
                context.place(self.start)
            );
            panel.focus_on(self.start, []);
            return Figure::new(
                "There is no way out: the start is hit already.".into(),
                vec![note],
                vec![panel],
            );
        };

        let mut rows = Vec::new();
        for &(cell, steps) in reached {
            for way in Direction::ALL {
                let (dx, dy) = way.delta();
                let next = cell.x.checked_add_signed(dx).zip(cell.y.checked_add_signed(dy));
                let next = next.map(|(x, y)| Cell::new(x, y)).filter(|next| !cells.contains(next));
                if let Some((next, hit)) = next.and_then(|next| Some((next, self.arrivals.arrival(next)?))) {
                    panel.markers.push(Marker::answer(
                        cell,
                        Symbol::Bump(way),
                        Ink::Wrong,
                        "too late to cross",
                    ));
                    rows.push((cell, next, self.time(steps + 1), hit));
                }
            }
        }
        let table = Table::abridged(&["from", "to", "there at", "hit at"], rows.len(), 0, |row| {
            let (cell, next, time, hit) = rows[row];
            vec![cell.to_string(), next.to_string(), decimal(time), decimal(hit)]
        });
        let cause = if rows.is_empty() { "walls shut the walker in" } else { "the walker is cut off" };
        let note = format!(
            "It can reach {}, the last of them {} at time {}. None is a refuge, and every cell beside them is {}.",
            count(cells.len(), "cell"),
            context.place(last),
            decimal(self.time(steps)),
            if rows.is_empty() { "a wall" } else { "closed by the time that it could get there" }
        );
        panel.markers.push(Marker::answer(last, Symbol::Ring, Ink::Text, "last cell reached"));
        panel.focus_on(last, cells);
        Figure { table, ..Figure::new(format!("There is no way out: {cause}."), vec![note], vec![panel]) }
    }

    /// A cell, in whatever `tone` gives for the time at which it is hit.
    fn tile(&self, cell: Cell, tone: impl Fn(f64) -> Tone) -> Tile {
        match self.arrivals.arrival(cell) {
            _ if self.arrivals.is_wall(cell) => Tile::plain(Ink::Wall),
            Some(time) if self.arrivals.is_shelter(cell) => Tile::labelled(Ink::Clear, Label::Number(time)),
            Some(time) => Tile::labelled(tone(time), Label::Number(time)),
            None if self.arrivals.is_destination(cell) => Tile::plain(Ink::Clear),
            None => Tile::plain(Ink::Open),
        }
    }

    fn panel(&self, extent: Extent, reached: HashSet<Cell>) -> Panel<'_> {
        let shading =
            Shading::over(Ink::Hit, extent.samples().filter_map(|cell| self.arrivals.arrival(cell)));
        let legend = vec![
            shading.legend("the time when it is hit"),
            LegendEntry::swatch(Ink::Visited, "can be reached"),
            LegendEntry::swatch(Ink::Clear, "a refuge"),
            LegendEntry::swatch(Ink::Open, "never hit, but no refuge"),
            LegendEntry::swatch(Ink::Wall, "wall"),
        ];
        let tile = move |cell| {
            let tile = self.tile(cell, |time| shading.tone(time));
            if reached.contains(&cell) { Tile { tone: Ink::Visited.into(), ..tile } } else { tile }
        };
        let markers = vec![Marker::badge(self.start, 'S', Ink::Start, "start")];
        Panel { markers, ..Panel::new(extent, legend, tile) }
    }
}
