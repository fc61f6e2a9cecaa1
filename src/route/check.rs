//! Checks a walk, sharing nothing with the searches.

use crate::{Cell, Grid};

/// Whether `walk` leads from `from` to `to` over open cells, one four-way step at a time.
///
/// That shows that its length can be reached, not that it is the least.
pub fn check(grid: &Grid, from: Cell, to: Cell, walk: &[Cell]) -> bool {
    walk.first() == Some(&from)
        && walk.last() == Some(&to)
        && walk.iter().all(|&cell| grid.is_open(cell))
        && walk.windows(2).all(|step| step[0].manhattan(step[1]) == 1)
}
