//! The methods in turn, from cheap to thorough, each within a budget.

use super::{Edit, Question, planes, search};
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

    // Try for about the time that it takes to measure the grid.
    let budget = grid.shape().area() / 16;
    if let Some(edits) =
        search::fewest_edits(question, |cell| cell.manhattan(exit), budget, witness.as_deref_mut())
    {
        return Ok(Some(edits));
    }

    let (_, least_width, least_height) = window(question, start.manhattan(exit));
    if 4 * least_width * least_height > grid.shape().area() {
        return solve_measured(question, witness);
    }
    let Some(distance) = route::distance(grid, start, exit)? else { return Ok(None) };
    let (corner, width, height) = window(question, distance);
    let part =
        Grid::from_fn(width, height, |cell| !grid.is_open(Cell::new(corner.x + cell.x, corner.y + cell.y)))?;
    let [start, exit] = [start, exit].map(|cell| Cell::new(cell.x - corner.x, cell.y - corner.y));
    solve_measured(Question { grid: &part, start, exit, commands }, witness)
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
fn solve_measured(question: Question, mut witness: Option<&mut Vec<Edit>>) -> Result<Option<usize>> {
    let shape = question.grid.shape();
    let distances = route::distances(question.grid, &[question.exit])?;
    if distances.get(question.start).is_none() {
        return Ok(None);
    }
    // Try for half of the time that the planes would take.
    let budget = planes::cost(shape).saturating_mul(question.commands.len()) / 2 / STATE_COST;
    let distance = |cell| distances.values()[shape.index(cell)] as usize;
    let few = search::fewest_edits(question, distance, budget, witness.as_deref_mut());
    Ok(Some(few.unwrap_or_else(|| planes::fewest_edits(simd::level(), question, &distances, witness))))
}
