//! Checks a filled DEM and its flow directions, sharing nothing with the solvers.

use crate::escape::{Arrow, Arrows};
use crate::geo::CellSize;
use crate::{Cell, Field, Heading};

/// Checks that `filled` is `dem` with its depressions filled. Takes linear time.
///
/// No cell may be higher than it must be to drain to a neighbour, and every cell must drain to the edge
/// of the data. Only one surface does both.
///
/// # Errors
///
/// Names the first cell that is too high or too low.
pub fn check_fill(dem: &Field<f64>, filled: &Field<f64>) -> Result<(), String> {
    let shape = dem.shape();
    if filled.shape() != shape {
        return Err(format!("the DEM has {shape}, but the filled one has {}", filled.shape()));
    }
    let mut draining = Vec::new();
    for cell in shape.cells() {
        let around = heights_around(filled, cell).map(|height| height.unwrap_or(f64::NEG_INFINITY));
        let lowest = around.into_iter().fold(f64::INFINITY, f64::min);
        let expected = dem.get(cell).map(|height| height.max(lowest));
        if filled.get(cell) != expected {
            return Err(format!("the height at {cell:#} is {:?}, not {expected:?}", filled.get(cell)));
        }
        draining.extend((lowest == f64::NEG_INFINITY).then_some(cell));
    }
    let drains_to = |from, to| filled.get(to).is_some() && filled.get(from) >= filled.get(to);
    require_all_reached(filled, draining, drains_to)
}

/// Checks that each arrow leads down the steepest slope of `filled`; or else, at the edge of the data, out;
/// or else to a cell at the same height. Also checks that there is no loop. Takes linear time.
///
/// # Errors
///
/// Names the first cell whose arrow is wrong.
pub fn check_directions(
    filled: &Field<f64>,
    size_in_row: impl Fn(usize) -> CellSize,
    arrows: &Arrows,
) -> Result<(), String> {
    let shape = filled.shape();
    if arrows.shape() != shape {
        return Err(format!("the DEM has {shape}, but the arrows have {}", arrows.shape()));
    }
    for cell in shape.cells() {
        let is_right = match (filled.get(cell), arrows.get(cell)) {
            (Some(height), Arrow::Flow(heading)) => {
                let (around, size) = (heights_around(filled, cell), size_in_row(cell.y));
                let slope =
                    |way: usize| around[way].map(|other| (height - other) / size.step(Heading::ALL[way]));
                let (steepest, taken) =
                    ((0..8).filter_map(slope).fold(0.0, f64::max), slope(heading as usize));
                if steepest == 0.0 && around.contains(&None) {
                    taken.is_none()
                } else {
                    taken.is_some_and(|slope| slope >= steepest * (1.0 - 1e-12))
                }
            }
            (height, arrow) => height.is_none() && arrow == Arrow::Nodata,
        };
        if !is_right {
            return Err(format!("the arrow at {cell:#} is {:?}, which breaks the rules", arrows.get(cell)));
        }
    }
    let outlets = shape.cells().filter(|&cell| arrows.next(cell).is_none()).collect();
    require_all_reached(filled, outlets, |from, to| arrows.next(from) == Some(to))
}

fn heights_around(dem: &Field<f64>, cell: Cell) -> [Option<f64>; 8] {
    Heading::ALL.map(|heading| dem.get(dem.shape().offset(cell, heading.delta())?))
}

/// Searches upstream from the cells on the `stack`, and refuses a cell with a height that it does not reach.
fn require_all_reached(
    dem: &Field<f64>,
    mut stack: Vec<Cell>,
    drains_to: impl Fn(Cell, Cell) -> bool,
) -> Result<(), String> {
    let (shape, mut reached) = (dem.shape(), vec![false; dem.len()]);
    stack.iter().for_each(|&cell| reached[shape.index(cell)] = true);
    while let Some(cell) = stack.pop() {
        let around = Heading::ALL.into_iter().filter_map(|heading| shape.offset(cell, heading.delta()));
        let above = around.filter(|&from| drains_to(from, cell));
        stack.extend(above.filter(|&from| !std::mem::replace(&mut reached[shape.index(from)], true)));
    }
    match shape.cells().find(|&cell| dem.get(cell).is_some() && !reached[shape.index(cell)]) {
        Some(cell) => Err(format!("{cell:#} does not drain to the edge of the data")),
        None => Ok(()),
    }
}
