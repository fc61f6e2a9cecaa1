//! The methods in turn, from cheap to thorough, each within a budget.

use super::distances::Distances;
use super::{Edit, Question, levels, planes, search};
use crate::{Cell, Error, Grid, Result, route, simd};

/// About how many nanoseconds the sparse search spends on a state.
const STATE_COST: usize = 60;

/// The fewest edits, or `None` if walls part the start from the exit. `witness` gets the edits.
pub(super) fn solve(question: Question, mut witness: Option<&mut Vec<Edit>>) -> Result<Option<usize>> {
    let Question { grid, start, exit, commands } = question;
    grid.require_open("start", start)?;
    grid.require_open("exit", exit)?;
    if commands.len() >= 1 << 31 {
        return Err(Error::TooManyCommands);
    }
    if question.walk().any(|cell| cell == exit) {
        return Ok(Some(0));
    }

    // Try for about the time that it takes to measure the grid and run the planes.
    let shape = grid.shape();
    let budget = 3000.0 + 2.0 * shape.area() as f64 + planes::cost(shape) as f64 * commands.len() as f64;
    if let Some(edits) = levels::fewest_edits(simd::level(), question, budget, witness.as_deref_mut()) {
        return Ok(Some(edits));
    }

    // Try for about the time that it takes to measure the grid.
    let (budget, manhattan) = (grid.shape().area() / 32, |_, cell: Cell| cell.manhattan(exit));
    let near =
        search::fewest_edits(question, start.manhattan(exit), manhattan, budget, witness.as_deref_mut());
    if near.is_some() {
        return Ok(near);
    }

    let (_, least_width, least_height) = window(question, start.manhattan(exit));
    if 4 * least_width * least_height > grid.shape().area() {
        return Ok(solve_measured(question, witness));
    }
    let Some(distance) = route::distance(grid, start, exit)? else { return Ok(None) };
    let (corner, width, height) = window(question, distance);
    let part =
        Grid::from_fn(width, height, |cell| !grid.is_open(Cell::new(corner.x + cell.x, corner.y + cell.y)))?;
    let [start, exit] = [start, exit].map(|cell| Cell::new(cell.x - corner.x, cell.y - corner.y));
    Ok(solve_measured(Question { grid: &part, start, exit, commands }, witness))
}

/// The corner, width and height of the part of the grid that matters when the start is `distance`
/// steps from the exit. A walk that touches its edge needs more inserts than walking straight out.
fn window(Question { grid, exit, commands, .. }: Question, distance: usize) -> (Cell, usize, usize) {
    let reach = distance + commands.len() / 2 + 1;
    let corner = Cell::new(exit.x.saturating_sub(reach), exit.y.saturating_sub(reach));
    let (right, bottom) =
        (grid.shape().width().min(exit.x + reach + 1), grid.shape().height().min(exit.y + reach + 1));
    (corner, right - corner.x, bottom - corner.y)
}

/// The two methods that start from every cell's distance to the exit.
fn solve_measured(question: Question, mut witness: Option<&mut Vec<Edit>>) -> Option<usize> {
    let distances = Distances::measure(question)?;
    // Try for half of the time that the planes would take.
    let budget = planes::cost(question.grid.shape()).saturating_mul(question.commands.len()) / 2 / STATE_COST;
    let beside = |neighbour, cell| distances.beside(neighbour, cell);
    let few = search::fewest_edits(question, distances.of_start, beside, budget, witness.as_deref_mut());
    Some(few.unwrap_or_else(|| planes::fewest_edits(simd::level(), question, &distances, witness)))
}
