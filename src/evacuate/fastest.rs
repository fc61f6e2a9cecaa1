//! The fastest route from a cell at a given time, for one start or for very many.
//!
//! It is a search forward in time that enters a cell only until its latest departure, so it never
//! follows a route that is already lost. For many starts, two passes back from the destinations are
//! shared. One finds what each cell's route would cost if no more cells closed, which is a lower
//! bound and so a heuristic for A*. The other finds until when a route of just that cost stays open.
//! A search ends as soon as it gets to a cell by that time, and most end at their start.
//!
//! The bounds hold for anyone who leaves no earlier than the time for which they were made, but grow
//! weak as the hazard spreads. So starts are taken in order of time, and the bounds are made anew
//! whenever the searches have cost as much as that would.

use std::cell::{Cell as Mutable, RefCell};

use super::course::Course;
use super::latest::{departure, work_back};
use super::time::{NEVER, at_most};
use crate::Cell;
use crate::grid::Travel;
use crate::search::{Rule, Search, Step};

/// The two searches that a plan keeps between questions. The second is made when it is first needed.
pub(super) struct Searches {
    pub(super) forward: Search,
    pub(super) backward: Option<Search>,
}

/// A route's cells, and the time at which it arrives.
pub(super) struct Found {
    pub(super) cells: Vec<Cell>,
    pub(super) arrival: f64,
}

/// Which route is taken when several are equally fast.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Any,
    LatestDeparture,
}

/// The fastest route for each start and its time of departure. They must be in order of time, and
/// `latest` must have the latest departure from each cell.
pub(super) fn routes(
    course: Course,
    latest: &[f64],
    starts: &[(usize, f64)],
    ties: Ties,
    searches: &mut Searches,
) -> Vec<Option<Found>> {
    let mut bounds = None::<Bounds>;
    // The searches since the bounds were made, and the cells that they expanded.
    let (mut count, mut work) = (0, 0);
    let mut route = |index: usize, start: usize, time: f64| {
        let price = bounds.as_ref().map_or(latest.len(), |bounds| bounds.price);
        let is_due = bounds.as_ref().is_none_or(|bounds| bounds.time < time && work > price);
        if is_due && count > 0 && work / count * (starts.len() - index) > price {
            bounds = Some(Bounds::new(course, latest, time, bounds.take()));
            (count, work) = (0, 0);
        }
        let rule = Forward::new(course, latest, bounds.as_ref(), time, ties);
        let found = rule.route(start, ties, searches);
        (count, work) = (count + 1, work + rule.work.get());
        found
    };
    starts.iter().enumerate().map(|(index, &(start, time))| route(index, start, time)).collect()
}

/// What is known of the routes of all who leave at `time` or later.
struct Bounds {
    time: f64,
    /// Its labels are the least cost from each cell over the steps that are still open at `time`.
    cheapest: Search,
    /// Its labels are the latest departure on a route of that cost, and it can trace that route.
    open_until: Search,
    /// The cells that the two passes expanded.
    price: usize,
}

impl Bounds {
    /// Takes its memory from the `old` bounds, if there are any.
    fn new(course: Course, latest: &[f64], time: f64, old: Option<Self>) -> Self {
        let new = || Search::new(course.terrain.shape());
        let (mut cheapest, mut open_until) =
            old.map_or_else(|| (new(), new()), |old| (old.cheapest, old.open_until));
        let goals = || course.entrances.iter().copied().filter(|&cell| course.is_goal(cell));

        let rule = StillOpen { course, latest, time, work: Mutable::new(0) };
        cheapest.run(course.terrain, Travel::TowardSources, goals().map(|cell| (cell, 0.0)), &rule);
        let costs = cheapest.labels();
        let is_cheapest = |step: Step, leave: f64| {
            at_most(costs[step.from] + step.cost, costs[step.to])
                & (costs[step.to] < NEVER)
                & at_most(time, leave)
        };
        work_back(
            course,
            &mut open_until,
            goals().map(|cell| (cell, course.deadline(cell))),
            is_cheapest,
            None,
        );
        Self { time, cheapest, open_until, price: 2 * rule.work.get() }
    }
}

/// Sums the costs back from the goals, over the steps that can still be begun at `time`.
struct StillOpen<'a> {
    course: Course<'a>,
    latest: &'a [f64],
    time: f64,
    work: Mutable<usize>,
}

impl Rule for StillOpen<'_> {
    #[inline(always)]
    fn limits(&self) -> Option<&[f64]> {
        Some(self.course.deadlines)
    }

    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        let is_open = at_most(self.time, self.latest[step.to])
            & self.course.can_take(step, self.time, self.latest[step.from])
            & !self.course.is_goal(step.to);
        std::hint::select_unpredictable(is_open, label + step.cost, f64::INFINITY)
    }

    #[inline(always)]
    fn on_expand(&self, _: usize, _: f64) {
        self.work.set(self.work.get() + 1);
    }
}

/// The search from one start. A label is a time, less `offset`.
struct Forward<'a> {
    course: Course<'a>,
    latest: &'a [f64],
    bounds: Option<&'a Bounds>,
    time: f64,
    offset: f64,
    /// The cells that were reached in time to know the rest of the route, and the least label at its end.
    ends: RefCell<Vec<usize>>,
    best: Mutable<f64>,
    work: Mutable<usize>,
}

impl<'a> Forward<'a> {
    fn new(course: Course<'a>, latest: &'a [f64], bounds: Option<&'a Bounds>, time: f64, ties: Ties) -> Self {
        // Counting from the departure keeps most digits. But one who leaves at the last moment has no
        // time to spare, and then the sums must round just as the latest departures did.
        let offset = if ties == Ties::Any && time < NEVER { 0.0 } else { time };
        let (ends, best, work) = (RefCell::default(), Mutable::new(f64::MAX), Mutable::new(0));
        Self { course, latest, bounds, time, offset, ends, best, work }
    }

    /// The time by which `cell` must be reached for the rest of the route to be known.
    #[inline(always)]
    fn known_until(&self, cell: usize) -> f64 {
        match self.bounds {
            Some(bounds) => departure(bounds.open_until.labels()[cell]),
            None if self.course.is_goal(cell) => self.course.deadline(cell),
            None => f64::NEG_INFINITY,
        }
    }

    fn route(&self, start: usize, ties: Ties, searches: &mut Searches) -> Option<Found> {
        let (course, shape) = (self.course, self.course.terrain.shape());
        if course.is_goal(start) {
            return Some(Found { cells: vec![shape.cell(start)], arrival: self.time });
        }
        let (mut cells, mut arrival) = (vec![shape.cell(start)], self.time + self.heuristic(start));
        if !at_most(self.time, self.known_until(start)) {
            let Searches { forward, backward } = searches;
            let first = if self.offset == 0.0 { self.time } else { 0.0 };
            forward.run(course.terrain, Travel::FromSources, [(start, first)], self);
            let (labels, ends) = (forward.labels(), self.ends.take());
            let mut ends =
                ends.into_iter().filter(|&end| at_most(labels[end] + self.heuristic(end), self.best.get()));
            arrival = self.offset + self.best.get();
            if ties == Ties::Any {
                cells =
                    forward.trace(ends.find(|&end| labels[end] + self.heuristic(end) == self.best.get())?);
                cells.reverse();
            } else {
                let backward = backward.get_or_insert_with(|| Search::new(shape));
                let is_fastest = |step: Step, _| {
                    at_most(labels[step.to] + step.cost * course.step_time, labels[step.from])
                };
                work_back(course, backward, ends.map(|end| (end, self.known_until(end))), is_fastest, None);
                cells = (backward.labels()[start] < NEVER).then(|| backward.trace(start))?;
            }
        }
        if let Some(bounds) = self.bounds {
            let mut rest = bounds.open_until.trace(shape.index(cells.pop()?));
            rest.splice(..0, cells);
            cells = rest;
        }
        Some(Found { cells, arrival })
    }
}

impl Rule for Forward<'_> {
    #[inline(always)]
    fn limits(&self) -> Option<&[f64]> {
        Some(self.course.deadlines)
    }

    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        let (now, next) = (self.offset + label, label + step.cost * self.course.step_time);
        let is_useful = self.course.can_take(step, now, self.latest[step.to])
            & !at_most(now, self.known_until(step.from))
            & at_most(next + self.heuristic(step.to), self.best.get())
            & (self.heuristic(step.to) < NEVER);
        std::hint::select_unpredictable(is_useful, next, f64::INFINITY)
    }

    fn scale(&self) -> f64 {
        self.course.step_time
    }

    #[inline(always)]
    fn heuristic(&self, cell: usize) -> f64 {
        self.bounds.map_or(0.0, |bounds| bounds.cheapest.labels()[cell] * self.course.step_time)
    }

    #[inline(always)]
    fn on_expand(&self, cell: usize, label: f64) {
        self.work.set(self.work.get() + 1);
        if at_most(self.offset + label, self.known_until(cell)) {
            self.ends.borrow_mut().push(cell);
            self.best.set(self.best.get().min(label + self.heuristic(cell)));
        }
    }
}
