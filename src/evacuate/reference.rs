//! The solvers in their plainest form: to learn from, to test against, and to replay.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use foldhash::HashMap;

use super::evacuation::Evacuation;
use super::meteor::Meteor;
use super::plan::Plan;
use super::rules::Prefer;
use super::time::{NEVER, TIE};
use crate::{Cell, Direction, Field};

/// What the search does. `elapsed` is the time from the departure to `cell`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the fields are the same throughout")]
pub enum Step {
    /// `cell` can be reached in time, and sooner than was known, so it joins the queue.
    Push { cell: Cell, elapsed: f64 },
    /// `cell` is taken from the queue.
    Pop { cell: Cell, elapsed: f64 },
    /// `cell`, or a cell beside the diagonal step to it, closes before that step would end.
    TooLate { cell: Cell, elapsed: f64 },
}

/// The best route known to a cell.
#[derive(Clone, Copy)]
struct Best {
    elapsed: f64,
    leave_before: f64,
    from: Option<Cell>,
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

/// As [`super::meteor_shower`], telling `observe` each step: a breadth-first search that refuses a
/// cell once it is too late.
pub fn meteor_shower(meteors: &[Meteor], mut observe: impl FnMut(Step)) -> Option<Evacuation> {
    let hits = first_hits(meteors);
    let (mut best, mut queue) = (HashMap::<Cell, Best>::default(), VecDeque::new());
    let mut offers = vec![(Cell::new(0, 0), Best { elapsed: 0.0, leave_before: NEVER, from: None })];
    loop {
        for (cell, offer @ Best { elapsed, .. }) in offers.drain(..) {
            let hit = hits.get(&cell).map_or(NEVER, |&time| time.into());
            let offer = Best { leave_before: offer.leave_before.min(hit - elapsed), ..offer };
            match best.get_mut(&cell) {
                Some(known) if known.elapsed == elapsed && known.leave_before < offer.leave_before => {
                    *known = offer
                }
                Some(_) => {}
                None if elapsed < hit => {
                    best.insert(cell, offer);
                    queue.push_back(cell);
                    observe(Step::Push { cell, elapsed });
                }
                None => observe(Step::TooLate { cell, elapsed }),
            }
        }
        let cell = queue.pop_front()?;
        let here @ Best { elapsed, .. } = best[&cell];
        observe(Step::Pop { cell, elapsed });
        if !hits.contains_key(&cell) {
            // Another safe cell may be as near, and allow a later start.
            let rivals =
                queue.into_iter().filter(|rival| !hits.contains_key(rival) && best[rival].elapsed == elapsed);
            let end =
                rivals.fold(cell, |a, b| if best[&b].leave_before > best[&a].leave_before { b } else { a });
            return Some(Evacuation::among_meteors(trace(&best, end).into(), best[&end].leave_before));
        }
        offers.extend(
            beside(cell).map(|next| (next, Best { elapsed: elapsed + 1.0, from: Some(cell), ..here })),
        );
    }
}

/// As [`Plan::evacuate`], telling `observe` each step: Dijkstra's algorithm that refuses a step once it
/// is too late. For the safest route it leaves at the last moment, which it takes from the plan.
pub fn evacuate(plan: &Plan, start: Cell, depart: f64, mut observe: impl FnMut(Step)) -> Option<Evacuation> {
    let deadline = |cell| plan.deadline(cell).unwrap_or(NEVER);
    let last_moment =
        plan.latest_at(start).filter(|&time| plan.rules().prefer == Prefer::Safest && depart < time);
    let is_in_time = |elapsed: f64, limit: f64| {
        depart + elapsed < limit * (1.0 - TIE)
            && last_moment.is_none_or(|time| time + elapsed <= limit * (1.0 + TIE / 100.0))
    };
    let is_better = |a: &Best, b: &Best| {
        let is_tie = (a.elapsed - b.elapsed).abs() <= TIE / 1000.0 * b.elapsed;
        if is_tie { a.leave_before > b.leave_before } else { a.elapsed < b.elapsed }
    };
    // The safest route goes to the destination that stays open longest.
    let rank = |end| if last_moment.is_some() { deadline(end) } else { NEVER };

    let (mut best, mut queue, mut end) = (HashMap::<Cell, Best>::default(), BinaryHeap::new(), None::<Cell>);
    let mut offers = vec![(start, deadline(start), Best { elapsed: 0.0, leave_before: NEVER, from: None })];
    loop {
        for (cell, limit, offer @ Best { elapsed, .. }) in offers.drain(..) {
            let offer = Best { leave_before: offer.leave_before.min(limit - elapsed), ..offer };
            if best.get(&cell).is_some_and(|known| !is_better(&offer, known)) {
                continue;
            }
            if is_in_time(elapsed, limit) {
                best.insert(cell, offer);
                // The bits of numbers that are not negative sort as the numbers do.
                queue.push((Reverse(elapsed.to_bits()), offer.leave_before.to_bits(), cell.x, cell.y));
                observe(Step::Push { cell, elapsed });
            } else {
                observe(Step::TooLate { cell, elapsed });
            }
        }
        let Some((Reverse(elapsed), leave_before, x, y)) = queue.pop() else { break };
        let cell = Cell::new(x, y);
        let here = best[&cell];
        if (here.elapsed.to_bits(), here.leave_before.to_bits()) != (elapsed, leave_before) {
            continue;
        }
        if end.is_some_and(|end| rank(end) == NEVER && here.elapsed > best[&end].elapsed * (1.0 + TIE)) {
            break;
        }
        observe(Step::Pop { cell, elapsed: here.elapsed });
        let beats =
            |end: Cell| rank(cell) > rank(end) || rank(cell) == rank(end) && is_better(&here, &best[&end]);
        if plan.is_destination(cell) && end.is_none_or(beats) {
            end = Some(cell);
        }
        offers.extend(plan.terrain().steps_from(cell).map(|(next, cost)| {
            let elapsed = here.elapsed + cost * plan.rules().step_time;
            (
                next,
                deadline(next).min(beside_diagonal(plan, cell, next)),
                Best { elapsed, from: Some(cell), ..here },
            )
        }));
    }
    let Best { elapsed, leave_before, .. } = best[&end?];
    Some(Evacuation {
        path: plan.terrain().path(trace(&best, end?))?,
        travel_time: elapsed,
        leave_before: Some(leave_before).filter(|&time| time < NEVER),
        destination_until: plan.deadline(end?),
    })
}

/// As [`Plan::latest`] but not rounded, by applying the rule to cells until nothing changes.
pub fn latest(plan: &Plan) -> Field<f64> {
    let (shape, terrain) = (plan.shape(), plan.terrain());
    let with_deadlines_times = |share: f64| {
        let mut latest = vec![0.0; shape.area()];
        let mut queue: VecDeque<_> = shape.cells().filter(|&cell| plan.is_destination(cell)).collect();
        let mut is_queued: Vec<_> = shape.cells().map(|cell| plan.is_destination(cell)).collect();
        while let Some(cell) = queue.pop_front() {
            is_queued[shape.index(cell)] = false;
            let by_way_of = |(next, cost): (Cell, f64)| {
                (beside_diagonal(plan, cell, next) * share).min(latest[shape.index(next)])
                    - cost * plan.rules().step_time
            };
            let onward = if plan.is_destination(cell) {
                NEVER
            } else {
                terrain.steps_from(cell).map(by_way_of).fold(0.0, f64::max)
            };
            let time = onward.min(plan.deadline(cell).unwrap_or(NEVER) * share);
            if time > latest[shape.index(cell)] {
                latest[shape.index(cell)] = time;
                let neighbours = terrain.steps_from(cell).map(|(next, _)| next);
                queue.extend(
                    neighbours.filter(|&next| !std::mem::replace(&mut is_queued[shape.index(next)], true)),
                );
            }
        }
        latest
    };
    let (latest, without_ties) = (with_deadlines_times(1.0), with_deadlines_times(1.0 - TIE));
    let value = |(index, cell)| match terrain.grid().is_open(cell) {
        true if without_ties[index] > 0.0 => latest[index],
        true => 0.0,
        false => f64::NAN,
    };
    Field { shape, values: shape.cells().enumerate().map(value).collect(), nodata: None }
}

/// The earlier deadline of the two cells beside a step, if it is a diagonal.
fn beside_diagonal(plan: &Plan, from: Cell, to: Cell) -> f64 {
    let sides =
        [Cell::new(from.x, to.y), Cell::new(to.x, from.y)].into_iter().filter(|_| from.manhattan(to) == 2);
    sides.filter_map(|side| plan.deadline(side)).fold(NEVER, f64::min)
}

/// The cells from the start to `end`.
fn trace(best: &HashMap<Cell, Best>, end: Cell) -> Vec<Cell> {
    let mut cells: Vec<_> = std::iter::successors(Some(end), |cell| best[cell].from).collect();
    cells.reverse();
    cells
}

/// The cells beside `cell` within x, y ≥ 0.
fn beside(cell: Cell) -> impl Iterator<Item = Cell> {
    let moved =
        move |(dx, dy)| Some(Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?));
    Direction::ALL.into_iter().map(Direction::delta).filter_map(moved)
}
