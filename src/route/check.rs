//! Checks a route. It states the rules of movement afresh, and shares no code with the searches.

use std::borrow::Cow;

use crate::{Cell, Moves, Path, Terrain};

/// Checks that `path` leads from `start` to `goal` by steps that the terrain allows, and costs what it
/// says, to one part in 10⁹. The `terrain` is a `&Terrain` or a `&Grid`. Takes O(steps).
///
/// That shows that its cost can be reached, not that it is the least.
///
/// ```
/// use mazeway::{Cell, Grid, Path, route::check};
///
/// let (grid, start, goal): (Grid, _, _) = (".#.".parse()?, Cell::new(0, 0), Cell::new(2, 0));
/// let path = Path::from(vec![start, Cell::new(1, 0), goal]);
/// assert_eq!(check(&grid, start, goal, &path).unwrap_err(), "1,0 is not an open cell");
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// Says what the first fault is.
pub fn check<'a>(
    terrain: impl Into<Cow<'a, Terrain<'a>>>,
    start: Cell,
    goal: Cell,
    path: &Path,
) -> Result<(), String> {
    let terrain = terrain.into();
    if path.first() != Some(&start) {
        return Err(format!("the route does not begin at the start, {start}"));
    } else if path.last() != Some(&goal) {
        return Err(format!("the route does not end at the goal, {goal}"));
    } else if let Some(cell) = path.iter().find(|&&cell| !terrain.grid().is_open(cell)) {
        return Err(format!("{cell} is not an open cell"));
    }
    let cost = path.windows(2).map(|step| step_cost(&terrain, step[0], step[1])).sum::<Result<f64, _>>()?;
    if cost == path.cost() || (cost / path.cost() - 1.0).abs() <= 1e-9 {
        Ok(())
    } else {
        Err(format!("the route's steps cost {cost}, not {}", path.cost()))
    }
}

/// Length × the mean of the two cells' costs × Tobler's slope factor, for a step between open cells.
fn step_cost(terrain: &Terrain, from: Cell, to: Cell) -> Result<f64, String> {
    let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
        (0, 1) | (1, 0) => 1.0,
        (1, 1) if terrain.moves() == Moves::Eight => 2f64.sqrt(),
        _ => return Err(format!("no move leads from {from} to {to}")),
    };
    if !terrain.grid().is_open(Cell::new(from.x, to.y)) || !terrain.grid().is_open(Cell::new(to.x, from.y)) {
        return Err(format!("the step from {from} to {to} cuts the corner of a wall"));
    }
    let [from, to] = [from, to].map(|cell| terrain.shape().index(cell));
    let mean_cost = terrain.costs().map_or(1.0, |costs| costs.at(from) / 2.0 + costs.at(to) / 2.0);
    let rise = terrain.elevation().map_or(0.0, |heights| heights.at(to) - heights.at(from));
    let slope = rise / (length * terrain.cell_size());
    // The cap keeps a cliff's factor finite.
    Ok(length * mean_cost * (3.5 * ((slope + 0.05).abs() - 0.05)).min(700.0).exp())
}
