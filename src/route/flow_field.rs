//! Flow fields: for every cell, its step along a cheapest route.

use super::CostDistances;
use crate::{Cell, Encoding, Field, Heading, Terrain, memory, stop};

const SOURCE: u8 = 0;
const UNREACHED: u8 = 255;

/// The directions of `distances`, which were measured on `terrain`, in ESRI's D8 codes: 1 is east, and
/// they double clockwise. Each cell points one step toward its source, which has 0. Walls and cells out of
/// reach have the nodata value 255. Takes O(cells).
///
/// ```
/// use mazeway::{Cell, Grid, Terrain, route};
///
/// let terrain = Terrain::new(".#\n..".parse::<Grid>()?);
/// let distances = route::cost_distances_to(&terrain, &[Cell::new(1, 1)])?;
/// assert_eq!(route::flow_field(&terrain, &distances), [4, 255, 1, 0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn flow_field(terrain: &Terrain, distances: &CostDistances) -> Field<u8> {
    let codes = Encoding::Esri.numbers().map(|code| code as u8);
    let code = |(heading, cost): (Option<Heading>, &f64)| {
        heading.map_or(if cost.is_finite() { SOURCE } else { UNREACHED }, |heading| codes[heading as usize])
    };
    let values = memory::collect(distances.directions().into_iter().zip(distances.values()).map(code));
    Field { shape: terrain.shape(), values, nodata: Some(UNREACHED) }
}

/// What the routes of `distances` cost on `terrain`, if they were chosen on that terrain
/// [with a clearance](super::with_clearance). They are travelled from the sources, or with `to_sources`
/// toward them. Infinity is nodata. Takes O(cells).
pub(super) fn costs_along(terrain: &Terrain, distances: &CostDistances, to_sources: bool) -> Field<f64> {
    let (shape, directions) = (terrain.shape(), distances.directions());
    // NaN marks the cells that wait for the cost of the next cell toward their source.
    let known = |(heading, &cost): (&Option<Heading>, &f64)| if heading.is_some() { f64::NAN } else { cost };
    let mut values = memory::collect(directions.iter().zip(distances.values()).map(known));
    let mut waiting: Vec<Cell> = Vec::new();
    for mut cell in shape.cells() {
        if cell.x == 0 {
            stop::check();
        }
        while let index = shape.index(cell)
            && values[index].is_nan()
            && let Some(next) = directions[index].and_then(|heading| shape.offset(cell, heading.delta()))
        {
            waiting.push(cell);
            cell = next;
        }
        while let Some(farther) = waiting.pop() {
            let (from, to) = if to_sources { (farther, cell) } else { (cell, farther) };
            let step = terrain.step_cost(from, to).unwrap_or(f64::INFINITY);
            values[shape.index(farther)] = values[shape.index(cell)] + step;
            cell = farther;
        }
    }
    Field { shape, values, nodata: Some(f64::INFINITY) }
}
