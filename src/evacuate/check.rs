//! Checks a witness against the rules alone. It shows that the walk is safe, not that it is shortest.

use std::collections::HashMap;

use super::{Evacuation, Hazard, Meteor};
use crate::Cell;

/// Says what is wrong with a walk through a meteor shower, if anything is.
pub fn meteor_shower(meteors: &[Meteor], walk: &Evacuation) -> Result<(), String> {
    let mut arrivals: HashMap<Cell, f64> = walk.path.iter().map(|&cell| (cell, f64::INFINITY)).collect();
    for meteor in meteors {
        let (x, y) = (meteor.x as usize, meteor.y as usize);
        for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x.saturating_sub(1), y), (x, y.saturating_sub(1))] {
            arrivals.entry(Cell::new(x, y)).and_modify(|time| *time = time.min(meteor.time.into()));
        }
    }
    check_walk(walk, Cell::new(0, 0), 0.0, 1.0, |cell| arrivals[&cell], |end| arrivals[&end].is_infinite())
}

/// Says what is wrong with a walk from `start`, begun at `depart`, if anything is.
pub fn evacuate(hazard: &Hazard, start: Cell, depart: f64, walk: &Evacuation) -> Result<(), String> {
    if let Some(cell) = walk.path.iter().find(|&&cell| hazard.is_wall(cell)) {
        return Err(format!("{cell} is a wall or off the raster"));
    }
    let arrival = |cell| hazard.arrival(cell).unwrap_or(f64::INFINITY);
    check_walk(walk, start, depart, hazard.step_time(), arrival, |end| hazard.is_destination(end))
}

fn check_walk(
    Evacuation { path, leave_before }: &Evacuation,
    start: Cell,
    depart: f64,
    step_time: f64,
    arrival: impl Fn(Cell) -> f64,
    is_destination: impl Fn(Cell) -> bool,
) -> Result<(), String> {
    if path.first() != Some(&start) {
        return Err(format!("the walk does not start on {start}"));
    }
    if let Some(pair) = path.windows(2).find(|pair| pair[0].manhattan(pair[1]) != 1) {
        return Err(format!("{} is not beside {}", pair[1], pair[0]));
    }
    let mut least = f64::INFINITY;
    for (steps, &cell) in path.iter().enumerate() {
        let elapsed = steps as f64 * step_time;
        if depart + elapsed >= arrival(cell) {
            return Err(format!("{cell} is lost at {}, and step {steps} is too late", arrival(cell)));
        }
        least = least.min(arrival(cell) - elapsed);
    }
    if !is_destination(path[path.len() - 1]) {
        return Err("the walk does not end on a destination".into());
    }
    if *leave_before != least.is_finite().then_some(least) {
        return Err(format!("the walk must start before {least}, not {leave_before:?}"));
    }
    Ok(())
}
