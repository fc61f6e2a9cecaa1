//! The solvers in their plainest form: to learn from, to test against, and to replay.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Evacuation, Hazard, Meteor};
use crate::{Cell, Direction};

/// What the search does. `steps` counts the steps from the start to `cell`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are the same throughout")]
pub enum Step {
    /// The walker can be on `cell` in time, so it joins the queue.
    Push { cell: Cell, steps: usize },
    /// `cell` is taken from the queue.
    Pop { cell: Cell, steps: usize },
    /// The hazard gets to `cell` no later than the walker would.
    TooLate { cell: Cell, steps: usize },
}

/// The time at which each cell is first hit, for those that are.
pub fn first_hits(meteors: &[Meteor]) -> HashMap<Cell, u32> {
    let mut hits = HashMap::default();
    for meteor in meteors {
        for cell in beside(meteor.centre()).chain([meteor.centre()]) {
            let hit = hits.entry(cell).or_insert(meteor.time);
            *hit = meteor.time.min(*hit);
        }
    }
    hits
}

/// As [`super::meteor_shower`], telling `observe` each step.
pub fn meteor_shower(meteors: &[Meteor], observe: impl FnMut(Step)) -> Option<Evacuation> {
    let hits = first_hits(meteors);
    let arrival = |cell| Some(hits.get(&cell).map_or(f64::INFINITY, |&time| time.into()));
    search(Cell::new(0, 0), 0.0, 1.0, arrival, |cell| !hits.contains_key(&cell), observe)
}

/// As [`Hazard::evacuate`], telling `observe` each step.
pub fn evacuate(hazard: &Hazard, start: Cell, depart: f64, observe: impl FnMut(Step)) -> Option<Evacuation> {
    let arrival = |cell| (!hazard.is_wall(cell)).then(|| hazard.arrival(cell).unwrap_or(f64::INFINITY));
    search(start, depart, hazard.step_time(), arrival, |cell| hazard.is_destination(cell), observe)
}

/// As [`Hazard::latest`], by applying the rule to every cell until nothing changes. It subtracts
/// floats, so it agrees to the last bit only where those subtractions are exact.
pub fn latest(hazard: &Hazard) -> Vec<f64> {
    let shape = hazard.shape();
    let mut latest: Vec<_> =
        shape.cells().map(|cell| if hazard.is_wall(cell) { f64::NAN } else { 0.0 }).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for cell in shape.cells() {
            let arrival = hazard.arrival(cell).unwrap_or(f64::INFINITY);
            let onward = shape.neighbours(cell).map(|next| latest[shape.index(next)]).fold(0.0, f64::max);
            let time =
                if hazard.is_destination(cell) { arrival } else { arrival.min(onward - hazard.step_time()) };
            if time > latest[shape.index(cell)] {
                (latest[shape.index(cell)], changed) = (time, true);
            }
        }
    }
    latest
}

/// The best walk known to a cell.
#[derive(Clone, Copy)]
struct Walk {
    steps: usize,
    leave_before: f64,
    from: Option<Cell>,
}

/// Breadth-first search that refuses a cell once it is too late. `arrival` is `None` on a wall.
fn search(
    start: Cell,
    depart: f64,
    step_time: f64,
    arrival: impl Fn(Cell) -> Option<f64>,
    is_destination: impl Fn(Cell) -> bool,
    mut observe: impl FnMut(Step),
) -> Option<Evacuation> {
    let mut walks: HashMap<Cell, Walk> = HashMap::default();
    let mut queue = VecDeque::new();
    let mut offers = vec![(start, Walk { steps: 0, leave_before: f64::INFINITY, from: None })];
    loop {
        for (cell, walk @ Walk { steps, .. }) in offers.drain(..) {
            let Some(time) = arrival(cell) else { continue };
            let elapsed = steps as f64 * step_time;
            let walk = Walk { leave_before: walk.leave_before.min(time - elapsed), ..walk };
            match walks.get_mut(&cell) {
                Some(known) if known.steps == steps && known.leave_before < walk.leave_before => {
                    *known = walk
                }
                Some(_) => {}
                None if depart + elapsed < time => {
                    walks.insert(cell, walk);
                    queue.push_back(cell);
                    observe(Step::Push { cell, steps });
                }
                None => observe(Step::TooLate { cell, steps }),
            }
        }
        let cell = queue.pop_front()?;
        let walk = walks[&cell];
        observe(Step::Pop { cell, steps: walk.steps });
        if is_destination(cell) {
            // Another destination may be as near, and allow a later start.
            let rivals =
                queue.into_iter().filter(|&rival| is_destination(rival) && walks[&rival].steps == walk.steps);
            let end =
                rivals.fold(cell, |a, b| if walks[&b].leave_before > walks[&a].leave_before { b } else { a });
            let mut path: Vec<_> = std::iter::successors(Some(end), |cell| walks[cell].from).collect();
            path.reverse();
            return Some(Evacuation {
                path,
                leave_before: Some(walks[&end].leave_before).filter(|time| time.is_finite()),
            });
        }
        offers.extend(
            beside(cell).map(|next| (next, Walk { steps: walk.steps + 1, from: Some(cell), ..walk })),
        );
    }
}

/// The cells beside `cell` within x, y ≥ 0.
fn beside(cell: Cell) -> impl Iterator<Item = Cell> {
    let moved =
        move |(dx, dy)| Some(Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?));
    Direction::ALL.into_iter().map(Direction::delta).filter_map(moved)
}
