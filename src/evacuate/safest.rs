//! The safest routes: those that can be started at the latest departure.
//!
//! The safest route from a cell is the fastest one for somebody who leaves it at the last moment.
//! Such a person has no time to spare, and is on each cell at just its latest departure, until they
//! pass a *bottleneck*: the place whose closing set that time. So all the starts behind a bottleneck
//! share the route from there on, and only bottlenecks need a search of their own.
//!
//! Shelters that close at different times are added one at a time, those that stay open longest
//! first. A start belongs to the first one that lets it leave at its latest departure.

use std::cell::RefCell;

use foldhash::HashMap;

use super::course::Course;
use super::fastest::{self, Searches, Ties};
use super::latest::{departure, work_back};
use super::time::{NEVER, at_most};
use crate::grid::Travel;
use crate::search::{Rule, Search, Step};
use crate::{Cell, memory};

/// Where ties give more bottlenecks than this for each start, the starts are searched from instead.
const MOST_BOTTLENECKS: usize = 2;

/// The safest route from each of `starts`, which are all different and have a `latest` departure.
pub(super) fn routes(
    course: Course,
    latest: &[f64],
    mut starts: Vec<usize>,
    searches: &mut Searches,
) -> Vec<(usize, Vec<Cell>)> {
    let mut entrances = course.entrances.to_vec();
    entrances.sort_by(|&a, &b| course.deadlines[b].total_cmp(&course.deadlines[a]));
    let groups: Vec<_> = entrances.chunk_by(|&a, &b| course.deadlines[a] == course.deadlines[b]).collect();
    if groups.len() <= 1 {
        return to_any_goal(course, latest, &starts, searches);
    }

    // The latest departure toward the shelters so far. A pass visits only the cells that it improves.
    let (mut so_far, mut routes) = (memory::zeroed::<f64>(latest.len()), Vec::new());
    for entrances in groups {
        if starts.is_empty() {
            break;
        }
        let (open_until, improved) = (course.deadlines[entrances[0]], RefCell::default());
        let ends = entrances.iter().map(|&cell| (cell, open_until));
        work_back(course, &mut searches.forward, ends, |step, time| time > so_far[step.to], Some(&improved));
        improved
            .take()
            .into_iter()
            .for_each(|cell| so_far[cell] = departure(searches.forward.labels()[cell]));
        let served: Vec<_> = starts.extract_if(.., |start| at_most(latest[*start], so_far[*start])).collect();
        routes.extend(to_any_goal(Course { entrances, open_until, ..course }, &so_far, &served, searches));
    }
    routes
}

/// For each start, the fastest route that leaves at its `latest` departure.
fn to_any_goal(
    course: Course,
    latest: &[f64],
    starts: &[usize],
    searches: &mut Searches,
) -> Vec<(usize, Vec<Cell>)> {
    let mut origins = starts.to_vec();
    if starts.len() > 1 {
        let bottlenecks = bottlenecks(course, latest, starts, &mut searches.forward);
        if bottlenecks.len() <= MOST_BOTTLENECKS * starts.len() {
            origins = bottlenecks;
        }
    }
    let mut origins: Vec<_> = origins.into_iter().map(|cell| (cell, latest[cell])).collect();
    origins.sort_by(|a, b| a.1.total_cmp(&b.1));
    let found = fastest::routes(course, latest, &origins, Ties::Any, searches);
    let found = || origins.iter().zip(found).filter_map(|(&(cell, _), found)| Some((cell, found?)));
    let mut found: HashMap<_, _> = found().collect();

    let (own, behind): (Vec<usize>, Vec<usize>) = starts.iter().partition(|start| found.contains_key(start));
    let mut routes = Vec::new();
    if !behind.is_empty() {
        // Each cell behind a bottleneck follows the one whose route arrives first.
        let arrivals = origins.iter().filter_map(|&(cell, _)| Some((cell, found.get(&cell)?.arrival)));
        let rule =
            NoTimeToSpare { course, latest, travel: Travel::TowardSources, bottlenecks: RefCell::default() };
        searches.forward.run(course.terrain, rule.travel, arrivals, &rule);
        routes.extend(behind.into_iter().filter_map(|start| {
            let mut cells = searches.forward.trace(start);
            let bottleneck = course.terrain.shape().index(cells.pop()?);
            Some((start, [&cells[..], &found.get(&bottleneck)?.cells].concat()))
        }));
    }
    routes.extend(own.into_iter().filter_map(|start| Some((start, found.remove(&start)?.cells))));
    routes
}

/// The bottlenecks that the `starts` lead to. A start may be one itself.
fn bottlenecks(course: Course, latest: &[f64], starts: &[usize], search: &mut Search) -> Vec<usize> {
    let rule = NoTimeToSpare { course, latest, travel: Travel::FromSources, bottlenecks: RefCell::default() };
    search.run(course.terrain, rule.travel, starts.iter().map(|&start| (start, 0.0)), &rule);
    let mut bottlenecks = rule.bottlenecks.take();
    bottlenecks.sort_unstable();
    bottlenecks.dedup();
    bottlenecks
}

/// Passes a label on unchanged over the steps that lead from one cell's latest departure to the next's.
struct NoTimeToSpare<'a> {
    course: Course<'a>,
    latest: &'a [f64],
    travel: Travel,
    /// The cells met that close at their latest departure, or have a step that passes a cell that does.
    bottlenecks: RefCell<Vec<usize>>,
}

impl NoTimeToSpare<'_> {
    fn closes_on_leaving(&self, cell: usize) -> bool {
        at_most(self.course.deadline(cell), self.latest[cell])
    }
}

impl Rule for NoTimeToSpare<'_> {
    #[inline(always)]
    fn limits(&self) -> Option<&[f64]> {
        Some(self.course.deadlines)
    }

    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        let (from, to) =
            if self.travel == Travel::FromSources { (step.from, step.to) } else { (step.to, step.from) };
        let (time, next) = (self.latest[from], self.latest[to]);
        if from == to
            || time <= 0.0
            || self.closes_on_leaving(from)
            || !self.course.can_take(step, time, next)
        {
            NEVER
        } else if at_most(next, time + step.cost * self.course.step_time) {
            label
        } else {
            self.bottlenecks.borrow_mut().push(from);
            NEVER
        }
    }

    fn scale(&self) -> f64 {
        self.course.step_time
    }

    fn on_expand(&self, cell: usize, _: f64) {
        if self.closes_on_leaving(cell) {
            self.bottlenecks.borrow_mut().push(cell);
        }
    }
}
