//! Clearance: cells near a wall cost more, so that a route keeps to the middle where it can.
//!
//! The distance to the nearest wall is exact, and takes two passes (Felzenszwalb and Huttenlocher,
//! 2012). The first finds the nearest wall in each column. Seen from along a row, the squared distance
//! to such a wall is a parabola, and the second pass finds the lowest parabola over each cell.

use crate::grid::inflate::gap;
use crate::{Error, Grid, Result, Terrain, memory, stop};

/// Right at a wall a cell would cost this many times more. The penalty falls to 0 at the clearance,
/// as the square of the distance that is missing.
const PENALTY: f64 = 4.0;

/// The same terrain, with each cell's cost multiplied by 1 + 4 · (1 − d / `clearance`)², wherever its
/// centre is only d < `clearance` cells from the nearest point of one of the `walls`. These are the
/// terrain's own, or the ones that it had before [`inflate`](super::inflate). Takes O(cells).
///
/// Search on the result, and ask the first terrain for the route's true cost:
///
/// ```
/// use mazeway::{Cell, Grid, Terrain, route};
///
/// let terrain = Terrain::new("#######\n.......\n.......\n.......".parse::<Grid>()?);
/// let cautious = route::with_clearance(&terrain, terrain.grid(), 2.0)?;
/// let path = route::route(&cautious, Cell::new(0, 1), Cell::new(6, 1))?.unwrap();
/// assert!(path.contains(&Cell::new(3, 2)));
/// assert_eq!(terrain.path(path.into()).unwrap().cost(), 8.0);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If the clearance is negative or not finite, or if the walls have another shape than the terrain.
pub fn with_clearance<'a>(terrain: &'a Terrain, walls: &Grid, clearance: f64) -> Result<Terrain<'a>> {
    if !(clearance >= 0.0 && clearance.is_finite()) {
        return Err(Error::BadClearance(clearance));
    } else if walls.shape() != terrain.shape() {
        return Err(Error::ShapesDiffer(terrain.shape(), walls.shape()));
    }
    let factors = cost_factors(walls, clearance);
    let level = Terrain::from(terrain.grid()).with_moves(terrain.moves());
    let penalised = match terrain.costs() {
        None => level.with_costs(factors)?,
        Some(costs) => {
            let cost = |(cell, &factor)| costs.at(cell) * f64::from(factor);
            // An overflow must not close its cell. Cells with no cost are walls already.
            let finite = factors.iter().enumerate().map(cost).map(|cost| cost.abs().min(f64::MAX));
            level.with_costs(memory::collect(finite))?
        }
    };
    match terrain.elevation() {
        Some(elevation) => penalised.with_elevation(elevation.borrowed(), terrain.cell_size()),
        None => Ok(penalised),
    }
}

/// What each cell's cost is multiplied by.
fn cost_factors(walls: &Grid, clearance: f64) -> Vec<f32> {
    let (width, limit) = (walls.shape().width(), clearance * clearance);
    let mut cells = rows_to_wall(walls);
    let (mut in_column, mut lowest) = (memory::zeroed(width), LowestParabolas::default());
    for row in cells.chunks_exact_mut(width) {
        stop::check();
        for (squared, &rows) in in_column.iter_mut().zip(&*row) {
            *squared = if rows == NO_WALL { f64::INFINITY } else { gap(rows as usize).powi(2) };
        }
        // A wall in another column is nearest at the line that divides its column from the next.
        let lines = in_column.windows(2).enumerate().map(|(x, pair)| (x as f64 + 0.5, pair[0].min(pair[1])));
        let beside = lowest.along(lines.filter(|&(_, squared)| squared < limit), width);
        for ((cell, beside), &in_column) in row.iter_mut().zip(beside).zip(&in_column) {
            let squared = beside.min(in_column);
            let missing = if squared < limit { 1.0 - squared.sqrt() / clearance } else { 0.0 };
            *cell = ((1.0 + PENALTY * missing * missing) as f32).to_bits();
        }
    }
    bytemuck::cast_vec(cells)
}

const NO_WALL: u32 = u32::MAX;

/// For each cell, how many rows away the nearest wall of its column is.
fn rows_to_wall(walls: &Grid) -> Vec<u32> {
    let width = walls.shape().width();
    let (mut cells, mut last) = (memory::with_capacity(walls.shape().area()), memory::filled(NO_WALL, width));
    for open in walls.open_rows() {
        for (rows, &open) in last.iter_mut().zip(open) {
            *rows = if open { rows.saturating_add(1) } else { 0 };
        }
        cells.extend_from_slice(&last);
    }
    for row in cells.chunks_exact_mut(width).rev() {
        for (rows, below) in row.iter_mut().zip(&mut last) {
            *rows = below.saturating_add(1).min(*rows);
            *below = *rows;
        }
    }
    cells
}

/// The parabola (x − `centre`)² + `height`, which is the lowest one from x = `from` on.
struct Parabola {
    centre: f64,
    height: f64,
    from: f64,
}

#[derive(Default)]
struct LowestParabolas(Vec<Parabola>);

impl LowestParabolas {
    /// For x = 0, 1, … below `width`, the least value of the parabolas, given from the left as
    /// `(centre, height)`.
    fn along(&mut self, all: impl Iterator<Item = (f64, f64)>, width: usize) -> impl Iterator<Item = f64> {
        let lowest = &mut self.0;
        lowest.clear();
        for (centre, height) in all {
            let mut from = f64::NEG_INFINITY;
            while let Some(last) = lowest.last() {
                from = ((height - last.height) / (centre - last.centre) + centre + last.centre) / 2.0;
                if from > last.from {
                    break;
                }
                lowest.pop();
            }
            lowest.push(Parabola { centre, height, from });
        }
        let mut rest = &lowest[..];
        (0..width).map(move |x| {
            while rest.get(1).is_some_and(|next| next.from < x as f64) {
                rest = &rest[1..];
            }
            rest.first().map_or(f64::INFINITY, |low| (x as f64 - low.centre).powi(2) + low.height)
        })
    }
}
