//! Growing the walls by a radius, so that a round walker can be treated as a point.
//!
//! Of the walls above a cell in its column only the nearest matters, and its disc covers a stretch
//! of that cell's row. So one sweep down and one up close every disc, whatever the radius.

use crate::{Error, Grid, Result};

/// A distance this close to the radius is a tie, and ties are closed.
const TIE: f64 = 1e-9;

/// Closes each cell whose centre is within `radius` cells of a wall's centre, ties included. The
/// edge of the grid is no wall. Takes linear time.
///
/// ```
/// use mazeway::{Grid, route::inflate};
///
/// let grid: Grid = "#..\n...".parse()?;
/// assert_eq!(inflate(&grid, 1.0)?.to_string(), "##.\n#..\n");
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn inflate(grid: &Grid, radius: f64) -> Result<Grid> {
    if !(radius >= 0.0 && radius.is_finite()) {
        return Err(Error::BadRadius(radius));
    }
    let (shape, radius) = (grid.shape(), radius + TIE);
    if radius < 1.0 {
        return Ok(grid.clone());
    }
    // For a wall so many rows away: the cells that it closes to one side, its own column included.
    let rows_reached = shape.height().min((radius as usize).saturating_add(1));
    let span = |rows: usize| (((radius - rows as f64) * (radius + rows as f64)).sqrt() + 1.0) as u32;
    let spans: Vec<u32> = (0..rows_reached).map(span).chain([0]).collect();

    let mut open = grid.open_slots().to_vec();
    let mut rows: Vec<_> = grid.open_rows().zip(shape.rows_in_mut(&mut open)).collect();
    sweep(&mut rows, &spans);
    rows.reverse();
    sweep(&mut rows, &spans);
    Ok(Grid::from_slots(shape, open))
}

/// Closes what is near a wall in the same row or an earlier one. Each row is given as it was, and as it will be.
fn sweep(rows: &mut [(&[bool], &mut [bool])], spans: &[u32]) {
    let far = spans.len() as u32 - 1;
    let mut rows_to_wall = vec![far; rows[0].0.len()];
    for (before, after) in rows {
        for (rows, &open) in rows_to_wall.iter_mut().zip(*before) {
            *rows = if open { far.min(*rows + 1) } else { 0 };
        }
        close(after.iter_mut().zip(&rows_to_wall), spans);
        close(after.iter_mut().zip(&rows_to_wall).rev(), spans);
    }
}

/// Goes along a row one way, closing each wall's span ahead.
fn close<'a>(cells: impl Iterator<Item = (&'a mut bool, &'a u32)>, spans: &[u32]) {
    let mut closed_until = 0;
    for (place, (open, &rows_to_wall)) in cells.enumerate() {
        closed_until = closed_until.max(place as u64 + u64::from(spans[rows_to_wall as usize]));
        *open &= closed_until <= place as u64;
    }
}
