//! The view of one start: its route and the time to spare, or where it is cut off.

use std::cell::LazyCell;

use foldhash::HashMap;
use serde::Serialize;

use super::replay;
use super::situation::Situation;
use crate::evacuate::reference::Step;
use crate::evacuate::{Evacuation, Prefer, Status};
use crate::view::figure::{Extent, Figure, Line, Marker, Panel, Symbol, Table};
use crate::view::json::{self, PathFields};
use crate::view::page::Tab;
use crate::view::palette::Ink;
use crate::view::words::{count, decimal};
use crate::view::{Answer, Context, View, World};
use crate::{Cell, Direction};

pub struct RouteView<'a> {
    pub situation: Situation<'a>,
    pub start: Cell,
    pub status: Status,
    pub route: Option<&'a Evacuation>,
}

#[derive(Serialize)]
struct Json<'a> {
    answer: Option<Answer>,
    #[serde(flatten)]
    path: PathFields<'a>,
    leave_before: Option<f64>,
    #[serde(flatten)]
    on_a_raster: Option<RasterFields>,
}

#[derive(Serialize)]
struct RasterFields {
    steps: Option<usize>,
    length: Option<Answer>,
    destination_until: Option<f64>,
    status: &'static str,
    clear_until: Option<f64>,
}

/// Cells, each with the time at which the walker is there.
type Visits = Vec<(Cell, f64)>;

impl View for RouteView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.route.map(|route| route.travel_time.into())
    }

    fn write_json(&self, world: Option<World>, out: &mut Vec<u8>) {
        let route = self.route;
        let on_a_raster = self.situation.plan().map(|plan| RasterFields {
            steps: route.map(Evacuation::steps),
            length: route.map(|route| route.path.length().into()),
            destination_until: route.and_then(|route| route.destination_until),
            status: self.status.name(),
            clear_until: plan.hazard().last_arrival(),
        });
        let path = PathFields::new(route.map(|route| &route.path[..]), world);
        let leave_before = route.and_then(|route| route.leave_before);
        json::write(out, &Json { answer: self.answer(), path, leave_before, on_a_raster });
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let situation = &self.situation;
        if matches!(self.status, Status::OnWall | Status::OffMap) {
            let place = if self.status == Status::OnWall { "on a wall" } else { "off the map" };
            return Figure::new(format!("The start is {place}."), Vec::new(), Vec::new());
        }
        let reached = LazyCell::new(|| context.can_search_sparse(situation.cells()).then(|| self.reached()));
        let (extent, outside) = situation.extent(|| match &*reached {
            Some(reached) => reached.iter().map(|&(cell, _)| cell).collect(),
            None => self.route.map_or(Vec::new(), |route| route.path.to_vec()),
        });
        let mut figure = match self.route {
            Some(route) => self.escaped(extent, route, context),
            None => self.cut_off(extent, reached.as_deref(), context),
        };
        if outside > 0 {
            figure.notes.push(format!("Not drawn: {} far from the walker.", count(outside, "meteor")));
        }
        if !context.is_text() {
            // The search for the safest route has another time of departure.
            let visits = self
                .route
                .filter(|_| self.is_safest())
                .map(|route| self.along(route))
                .or_else(|| reached.clone());
            let (panel, visits) = (&mut figure.panels[0], HashMap::from_iter(visits.unwrap_or_default()));
            panel.describe("reached at {}", move |cell| visits.get(&cell).copied());
            panel.values.rotate_right(1);
            // Thin trails of meteors would vanish between the samples.
            panel.always_visible = situation.centres().collect();
        }
        figure
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        if figure.panels.is_empty() || !context.can_search_sparse(self.situation.cells()) {
            return Vec::new();
        }
        let last_moment =
            self.route.filter(|_| self.is_safest()).map(|route| route.leave_before.unwrap_or(f64::INFINITY));
        vec![Tab {
            name: "The search",
            recordings: vec![replay::record(&self.situation, self.start, last_moment, figure)],
        }]
    }
}

impl RouteView<'_> {
    fn is_safest(&self) -> bool {
        self.situation.plan().is_some_and(|plan| plan.rules().prefer == Prefer::Safest)
    }

    /// The cells that the search gets to, in order.
    fn reached(&self) -> Visits {
        let mut reached = Vec::new();
        self.situation.search(self.start, |step| {
            if let Step::Pop { cell, elapsed } = step {
                reached.push((cell, self.situation.depart() + elapsed));
            }
        });
        reached
    }

    fn along(&self, route: &Evacuation) -> Visits {
        let (mut at, mut elapsed) = (self.start, 0.0);
        let visit = |&cell: &Cell| {
            if cell != at {
                elapsed += self.situation.step_time(std::mem::replace(&mut at, cell), cell).unwrap_or(0.0);
            }
            (cell, self.situation.depart() + elapsed)
        };
        route.path.iter().map(visit).collect()
    }

    fn panel<'p>(&'p self, extent: Extent, is_reached: impl Fn(Cell) -> bool + 'p) -> Panel<'p> {
        let markers = vec![Marker::badge(self.start, 'S', Ink::Start, "start")];
        Panel { markers, ..self.situation.panel(extent, is_reached) }
    }

    fn escaped<'f>(&'f self, extent: Extent, route: &'f Evacuation, context: Context) -> Figure<'f> {
        let (situation, path, visits) = (&self.situation, &route.path[..], self.along(route));
        // A diagonal step must also end before the two cells beside it close.
        let deadline = |step: usize| {
            let (from, to) = (path[step.saturating_sub(1)], path[step]);
            let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .filter(|_| from.manhattan(to) == 2);
            sides.chain([to]).filter_map(|cell| situation.deadline(cell)).reduce(f64::min)
        };
        let spare = |step: usize| Some(deadline(step)? - visits[step].1);
        let closest =
            (0..path.len()).filter_map(|step| Some((step, spare(step)?))).min_by(|a, b| a.1.total_cmp(&b.1));

        let (end, arrive) = visits[route.steps()];
        let (start, depart) = (context.place(self.start), situation.time(situation.depart()));
        let mut note = match route.steps() {
            0 => format!("The start, {start}, is a destination itself."),
            _ => format!(
                "The walker leaves {start} at {depart}, and is on {} at {}.",
                context.place(end),
                situation.time(arrive)
            ),
        };
        if let Some((step, spare)) = closest {
            let spare = situation.report().map_or(decimal(spare), |report| report.duration(spare));
            note += &format!(" The closest call is on {}, with {spare} to spare.", context.place(path[step]));
        }
        let (headline, last_words) = self.verdict(route);
        let closes = if situation.plan().is_some() { "closes at" } else { "hit at" };
        let notable = closest.map_or(0, |(step, _)| step);
        let table =
            Table::abridged(&["step", "cell", "time", closes, "to spare"], path.len(), notable, |step| {
                let never = if situation.plan().is_some() { "clear" } else { "never" };
                let (closes, spare) = (
                    deadline(step).map_or(never.into(), decimal),
                    spare(step).map_or(String::new(), decimal),
                );
                vec![
                    step.to_string(),
                    context.coordinates(path[step]),
                    decimal(visits[step].1),
                    closes,
                    spare,
                ]
            });

        let (mut panel, closest) = (self.panel(extent, |_| false), closest.map(|(step, _)| path[step]));
        panel.lines.push(Line::path(path, "the route"));
        panel
            .markers
            .extend(closest.map(|cell| Marker::answer(cell, Symbol::Ring, Ink::Text, "closest call")));
        let goal = if situation.plan().is_some() { "destination" } else { "safety" };
        panel.markers.push(Marker::answer(end, Symbol::Badge('G'), Ink::Goal, goal));
        panel.focus_on(closest.unwrap_or(end), path.iter().copied());
        Figure { table, ..Figure::new(headline, vec![note + &last_words], vec![panel]) }
    }

    /// The headline for `route`, and the sentences that end its note.
    fn verdict(&self, route: &Evacuation) -> (String, String) {
        let Some(report) = self.situation.report() else {
            let deadline = route
                .leave_before
                .map(|time| format!(" The walker must start before time {}.", decimal(time)));
            return (
                format!("The walker reaches safety in {}.", count(route.steps(), "step")),
                deadline.unwrap_or_default(),
            );
        };
        let kind = if self.is_safest() { "safest" } else { "fastest" };
        let (length, time) = (report.distance(route.path.length()), report.duration(route.travel_time));
        let trip = format!("The {kind} route is {length} long and takes {time}.");
        let headline = match (route.leave_before, route.steps()) {
            (None, 0) => format!("The start stays {}.", report.clear()),
            (Some(time), 0) => format!("The start is a shelter that closes at {}.", report.time(time)),
            (None, _) => format!("{trip} It has no deadline in this run."),
            (Some(time), _) => format!("Leave before {}. {trip}", report.time(time)),
        };
        let end = route
            .destination_until
            .map_or(format!("stays {}", report.clear()), |time| format!("closes at {}", report.time(time)));
        (headline, format!(" The destination {end}. This plan has {}.", report.precautions()))
    }

    /// That there is no way out, and the cells that can be `reached` if there are few enough to search.
    fn cut_off(&self, extent: Extent, reached: Option<&[(Cell, f64)]>, context: Context) -> Figure<'_> {
        let (situation, start) = (&self.situation, context.place(self.start));
        let (depart, cells) = (
            situation.time(situation.depart()),
            HashMap::from_iter(reached.unwrap_or_default().iter().copied()),
        );
        let mut crossings = Vec::new();
        for &(cell, time) in reached.unwrap_or_default() {
            let crossing = |way: Direction| {
                let (dx, dy) = way.delta();
                let next = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
                let there_at =
                    time + situation.step_time(cell, next).filter(|_| !cells.contains_key(&next))?;
                Some((cell, way, next, there_at, situation.deadline(next)?))
            };
            crossings.extend(Direction::ALL.into_iter().filter_map(crossing));
        }
        let closes = if situation.plan().is_some() { "closes at" } else { "hit at" };
        let table = Table::abridged(&["from", "to", "there at", closes], crossings.len(), 0, |row| {
            let (cell, _, next, time, deadline) = crossings[row];
            vec![context.coordinates(cell), context.coordinates(next), decimal(time), decimal(deadline)]
        });

        let last = reached.and_then(<[_]>::last);
        let (cause, note) = match (reached, last) {
            (None, _) => (
                "the walker is cut off",
                format!(
                    "From {start} at {depart}, no route reaches a destination in time. The input is too large to show which cells can be reached."
                ),
            ),
            (_, None) => {
                let (cause, closes) = match situation.plan() {
                    Some(_) => ("the start is closed already", "closes"),
                    None => ("the start is hit already", "is hit"),
                };
                (
                    cause,
                    format!(
                        "The walker sets out at {depart}, and {start} {closes} at {}.",
                        situation.time(situation.deadline(self.start).unwrap_or(0.0))
                    ),
                )
            }
            (_, Some(&(cell, time))) => {
                let (cause, beside) = match crossings[..] {
                    [] => ("walls shut the walker in", "a wall"),
                    _ => ("the walker is cut off", "closed by the time that it could get there"),
                };
                let (number, cell, time) =
                    (count(cells.len(), "cell"), context.place(cell), situation.time(time));
                (
                    cause,
                    format!(
                        "It can reach {number}, the last of them {cell} at {time}. None is a destination, and every cell beside them is {beside}."
                    ),
                )
            }
        };
        let without_standoff =
            situation.report().and_then(|report| report.has_route_without_standoff(self.start));
        let without_standoff = without_standoff.map(|has_route| match has_route {
            true => "A route exists without the standoff, but it passes or ends nearer to the hazard.".into(),
            false => "No route exists without the standoff either.".into(),
        });

        let area: Vec<_> = cells.keys().copied().collect();
        let mut panel = self.panel(extent, move |cell| cells.contains_key(&cell));
        let bars = crossings
            .iter()
            .map(|&(cell, way, ..)| Marker::answer(cell, Symbol::Bump(way), Ink::Wrong, "too late to cross"));
        panel.markers.extend(bars.chain(
            last.map(|&(cell, _)| Marker::answer(cell, Symbol::Ring, Ink::Text, "last cell reached")),
        ));
        panel.focus_on(last.map_or(self.start, |&(cell, _)| cell), area);
        let notes = [note].into_iter().chain(without_standoff).collect();
        Figure { table, ..Figure::new(format!("There is no way out: {cause}."), notes, vec![panel]) }
    }
}
