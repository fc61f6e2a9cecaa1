//! Growing the walls by a radius, so that a round robot can be treated as a point.
//!
//! Of the walls above a cell in its column only the nearest matters, and it closes a stretch of that
//! cell's row. So one sweep down and one up do all the work, whatever the radius.

use crate::{Error, Grid, Result, Terrain, memory, stop};

/// A distance this close to the radius is a tie, and ties are closed.
const TIE: f64 = 1e-9;

/// Closes each cell whose centre is within `radius` cells of the nearest point of a wall, ties
/// included. Every point of a route on the result is then more than `radius` from every wall. The edge
/// of the grid is not a wall. Takes O(cells).
///
/// ```
/// use mazeway::{Grid, route::inflate};
///
/// let grid: Grid = "#..\n...".parse()?;
/// assert_eq!(inflate(&grid, 0.5)?.to_string(), "##.\n#..\n");
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If the radius is negative or not finite.
pub fn inflate(grid: &Grid, radius: f64) -> Result<Grid> {
    if !(radius >= 0.0 && radius.is_finite()) {
        return Err(Error::BadRadius(radius));
    }
    let (shape, radius) = (grid.shape(), radius + TIE);
    // For a wall so many rows away: the cells that it closes to one side, its own column included.
    let span = |rows: usize| (((radius - gap(rows)) * (radius + gap(rows))).sqrt() + 1.5) as u32;
    let rows_reached = (0..shape.height()).take_while(|&rows| gap(rows) <= radius);
    let spans: Vec<u32> = rows_reached.map(span).chain([0]).collect();
    Ok(grow_walls(grid, &spans))
}

/// Closes `spans[n]` cells to each side, its own column included, in the rows that are n from a wall.
/// The spans never rise, and end with 0.
pub(crate) fn grow_walls(grid: &Grid, spans: &[u32]) -> Grid {
    let (shape, mut open) = (grid.shape(), memory::collect(grid.open_slots().iter().copied()));
    if spans != [1, 0] {
        let mut rows = memory::collect(grid.open_rows().zip(shape.rows_in_mut(&mut open)));
        sweep(&mut rows, spans);
        rows.reverse();
        sweep(&mut rows, spans);
    }
    Grid::from_slots(shape, open)
}

/// The same terrain with its walls [inflated](inflate), those that its costs and elevations made included.
///
/// # Errors
///
/// If the radius is negative or not finite.
pub fn with_radius(terrain: Terrain<'_>, radius: f64) -> Result<Terrain<'_>> {
    let walls = inflate(terrain.grid(), radius)?;
    Ok(terrain.with_walls(walls))
}

/// Along one axis, the distance from a cell's centre to the edge of a cell so many `cells` away.
#[inline]
pub(crate) fn gap(cells: usize) -> f64 {
    (cells as f64 - 0.5).max(0.0)
}

/// Closes what is near a wall in the same row or an earlier one. Each row is given as it was, and as it will be.
fn sweep(rows: &mut [(&[bool], &mut [bool])], spans: &[u32]) {
    let far = spans.len() as u32 - 1;
    let mut rows_to_wall = memory::filled(far, rows[0].0.len());
    for (before, after) in rows {
        stop::check();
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
