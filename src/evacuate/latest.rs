//! The latest departure from each cell.
//!
//! With deadlines T, that is D(u) = min(T(u), the greatest over steps u → v of min(D(v), T of the cells
//! beside a diagonal) − the step's time), and T on a destination. No step back from a destination
//! raises D, so Dijkstra's algorithm finds it, with −D as the label.

use std::cell::RefCell;

use super::course::Course;
use super::time::{NEVER, earlier};
use crate::grid::Travel;
use crate::search::{Rule, Search, Step};

/// The label for a departure that may be at any time. The search's labels are finite.
const ANY_TIME: f64 = f64::MIN;

/// The latest departure that a label stands for; not above 0 where the search did not get to.
#[inline(always)]
pub(super) fn departure(label: f64) -> f64 {
    if label == ANY_TIME { NEVER } else { -label }
}

/// The latest departure from each cell, or 0 if there is none.
pub(super) fn everywhere(course: Course) -> Vec<f64> {
    let mut search = Search::new(course.terrain.shape());
    let ends = course.entrances.iter().map(|&cell| (cell, course.deadline(cell)));
    work_back(course, &mut search, ends, |step, _| !course.is_destination[step.to], None);
    let mut latest = search.into_labels().into_values();
    for (cell, time) in latest.iter_mut().enumerate() {
        *time = if course.is_destination[cell] { course.deadline(cell) } else { departure(*time) }.max(0.0);
    }
    latest
}

/// Labels cells with the latest departure toward any of the `ends`, each of which comes with the time
/// by which it must be reached. `allows` is asked about each step, which the traveller takes from
/// `step.to` to `step.from`, and the departure that it would give. The labelled cells join `reached`.
pub(super) fn work_back(
    course: Course,
    search: &mut Search,
    ends: impl Iterator<Item = (usize, f64)>,
    allows: impl Fn(Step, f64) -> bool,
    reached: Option<&RefCell<Vec<usize>>>,
) {
    let sources = ends.filter(|&(_, time)| time > 0.0).map(|(cell, time)| (cell, ANY_TIME.max(-time)));
    search.run(course.terrain, Travel::TowardSources, sources, &Latest { course, allows, reached });
}

struct Latest<'a, F> {
    course: Course<'a>,
    allows: F,
    reached: Option<&'a RefCell<Vec<usize>>>,
}

impl<F: Fn(Step, f64) -> bool> Rule for Latest<'_, F> {
    #[inline(always)]
    fn limits(&self) -> Option<&[f64]> {
        Some(self.course.deadlines)
    }

    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        let course = &self.course;
        let time =
            earlier(course.end_by(step, -label) - step.cost * course.step_time, step.limit * course.share);
        std::hint::select_unpredictable((time > 0.0) & (self.allows)(step, time), -time, f64::INFINITY)
    }

    fn scale(&self) -> f64 {
        self.course.step_time
    }

    #[inline(always)]
    fn on_expand(&self, cell: usize, _: f64) {
        if let Some(reached) = self.reached {
            reached.borrow_mut().push(cell);
        }
    }
}
