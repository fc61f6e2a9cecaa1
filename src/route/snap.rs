//! Moving a point off a wall.

use crate::{Cell, Grid};

/// The open cell whose centre is nearest to `place`, if that is within `reach`. Both are in columns
/// and rows, and `place` lies in `cell`, a wall. Takes O(distance²).
pub fn nearest_open(grid: &Grid, cell: Cell, place: [f64; 2], reach: f64) -> Option<Cell> {
    let (shape, mut nearest) = (grid.shape(), None);
    // A centre that is exactly at the reach is within it, however the units were rounded.
    let mut least = reach * (1.0 + 1e-9);
    for ring in 1..shape.width().max(shape.height()) as isize {
        if ring as f64 - 0.5 > least {
            break;
        }
        let sides =
            (-ring..ring).flat_map(|along| [(along, -ring), (ring, along), (-along, ring), (-ring, -along)]);
        for near in sides.filter_map(|offset| shape.offset(cell, offset)).filter(|&near| grid.is_open(near)) {
            let distance = (near.x as f64 + 0.5 - place[0]).hypot(near.y as f64 + 0.5 - place[1]);
            if distance < least {
                (least, nearest) = (distance, Some(near));
            }
        }
    }
    nearest
}
