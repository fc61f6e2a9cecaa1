//! Checks a grid of fates, sharing nothing with the solvers.

use super::{Arrow, Arrows, Fate};

/// Checks that `fates` are the true fates of `arrows`, in row order.
///
/// Each cell's fate must follow from the next cell's, but a loop could agree on any lie. So the
/// witness includes the [`upstream`](super::Drainage::upstream) counts: they must rise along every
/// arrow from a cell that claims to be on no loop, which they cannot do all the way round one.
/// Takes linear time.
///
/// # Errors
///
/// Names the first cell whose fate is wrong.
pub fn check(arrows: &Arrows, fates: &[Fate], upstream: &[u32]) -> Result<(), String> {
    let shape = arrows.shape();
    if fates.len() != shape.area() || upstream.len() != shape.area() {
        return Err(format!("there is not one fate and one count for each of the {} cells", shape.area()));
    }
    let mut entered_from_loop = vec![false; shape.area()];
    let mut is_right = |here: usize, cell| {
        let heading = match arrows.get(cell) {
            Arrow::Nodata => return fates[here] == Fate::Absent,
            Arrow::Pit => return fates[here] == Fate::Pit,
            Arrow::Leave(_) => return fates[here] == Fate::Edge,
            Arrow::Flow(heading) => heading,
        };
        let Some(next) = shape.offset(cell, heading.delta()).map(|next| shape.index(next)) else {
            return fates[here] == Fate::Edge;
        };
        match (fates[here], fates[next]) {
            (fate, Fate::Absent) => fate == Fate::Nodata,
            // If no two of these cells lead to the same one, all of them are on loops.
            (Fate::OnLoop, Fate::OnLoop) => !std::mem::replace(&mut entered_from_loop[next], true),
            (fate, Fate::OnLoop) => fate == Fate::IntoLoop,
            (fate, below) => fate == below && upstream[here] < upstream[next],
        }
    };
    match shape.cells().enumerate().find(|&(here, cell)| !is_right(here, cell)) {
        Some((here, cell)) => {
            Err(format!("the fate {:?} at {cell:#} does not follow from its arrow", fates[here]))
        }
        None => Ok(()),
    }
}
