//! Checks a route against the rules alone. That shows that the route works, not that it is the best.

use std::collections::HashMap;

use super::evacuation::Evacuation;
use super::meteor::Meteor;
use super::plan::Plan;
use super::time::{NEVER, TIE};
use crate::Cell;

/// Checks a route through a meteor shower. Takes O(meteors + steps).
///
/// # Errors
///
/// Says what is wrong with the route.
pub fn meteor_shower(meteors: &[Meteor], route: &Evacuation) -> Result<(), String> {
    let mut hits: HashMap<Cell, f64> = route.path.iter().map(|&cell| (cell, NEVER)).collect();
    for meteor in meteors {
        let Cell { x, y } = meteor.centre();
        for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x.saturating_sub(1), y), (x, y.saturating_sub(1))] {
            hits.entry(Cell::new(x, y)).and_modify(|time| *time = time.min(meteor.time.into()));
        }
    }
    let step_time = |from: Cell, to| (from.manhattan(to) == 1).then_some(1.0);
    check(route, Cell::new(0, 0), 0.0, 0.0, step_time, |cell| hits[&cell], |end| hits[&end] == NEVER)
}

/// Checks a route from `start`, begun at `depart`. It finds each deadline anew from the arrival
/// times, and so takes O(steps · standoff²).
///
/// # Errors
///
/// Says what is wrong with the route.
pub fn evacuate(plan: &Plan, start: Cell, depart: f64, route: &Evacuation) -> Result<(), String> {
    let (terrain, rules, shape) = (plan.terrain(), plan.rules(), plan.shape());
    if let Some(cell) = route.path.iter().find(|&&cell| !terrain.grid().is_open(cell)) {
        return Err(format!("{cell} is a wall or off the raster"));
    }
    let radius = rules.standoff * (1.0 + TIE);
    let around = |at: usize, size: usize| {
        at.saturating_sub(radius as usize)..=at.saturating_add(radius as usize).min(size)
    };
    let deadline = |cell: Cell| {
        let square = around(cell.y, shape.height())
            .flat_map(|y| around(cell.x, shape.width()).map(move |x| Cell::new(x, y)));
        let disc = square
            .filter(|near| (near.x.abs_diff(cell.x) as f64).hypot(near.y.abs_diff(cell.y) as f64) <= radius);
        disc.filter_map(|near| plan.hazard().arrival(near)).fold(NEVER, f64::min) - rules.margin
    };
    let step_time = |from, to| Some(terrain.step_cost(from, to)? * rules.step_time);
    check(route, start, depart, TIE, step_time, deadline, |end| plan.is_destination(end))
}

/// Times within the share `tie` of each other are equal.
fn check(
    route: &Evacuation,
    start: Cell,
    depart: f64,
    tie: f64,
    step_time: impl Fn(Cell, Cell) -> Option<f64>,
    deadline: impl Fn(Cell) -> f64,
    is_destination: impl Fn(Cell) -> bool,
) -> Result<(), String> {
    if route.path.first() != Some(&start) {
        return Err(format!("the route does not start on {start}"));
    }
    let (mut at, mut elapsed, mut leave_before) = (start, 0.0, NEVER);
    for (steps, &cell) in route.path.iter().enumerate() {
        if steps > 0 {
            elapsed += step_time(at, cell).ok_or_else(|| format!("no step leads from {at} to {cell}"))?;
        }
        let is_diagonal = at.manhattan(cell) == 2;
        let sides = [Cell::new(at.x, cell.y), Cell::new(cell.x, at.y)].into_iter().filter(|_| is_diagonal);
        for passed in sides.chain([cell]) {
            let closes = deadline(passed);
            if depart + elapsed >= closes * (1.0 - tie) {
                return Err(format!("{passed} closes at {closes}, and step {steps} is too late"));
            }
            leave_before = leave_before.min(closes - elapsed);
        }
        at = cell;
    }
    if !is_destination(at) {
        return Err("the route does not end on a destination".into());
    }
    let times = [
        ("takes", elapsed, Some(route.travel_time)),
        ("must start before", leave_before, route.leave_before),
        ("ends on a cell that closes at", deadline(at), route.destination_until),
    ];
    for (says, time, claimed) in times.map(|(says, time, claimed)| (says, time, claimed.unwrap_or(NEVER))) {
        if time != claimed && (time - claimed).abs() > tie * (time.min(claimed) + elapsed) {
            return Err(format!("the route {says} {time}, not {claimed}"));
        }
    }
    Ok(())
}
