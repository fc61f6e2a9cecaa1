//! Eight moves on ground where every cell costs the same: jump point search (Harabor and Grastien,
//! 2011 and 2014).
//!
//! Of all the shortest routes, it looks only at those that take their diagonal steps first. Such a
//! route leaves a straight line only at a *jump point*, the cell just past the end of a wall beside
//! it. So [`scan`] goes along a diagonal, and along the two straight lines from each of its cells, and
//! the A* in [`jump`] sees nothing but the jump points that those scans find.

mod frontier;
pub(super) mod jump;
pub(super) mod memo;
mod scan;

use fearless_simd::{i32x8, prelude::*};

use super::landmarks::Landmarks;
use crate::grid::Travel;
use crate::search::{Rule, Search, Step};
use crate::{Cell, Terrain};

/// Lengths are whole numbers, so that equal routes tie exactly. The ratio of these two is √2 to
/// within 2 parts in 10⁹.
const STRAIGHT: u64 = 13_860;
const DIAGONAL: u64 = 19_601;

/// The straight and the diagonal steps between two cells, if nothing is in the way.
#[inline(always)]
fn steps_between(a: Cell, b: Cell) -> [u64; 2] {
    let (across, down) = (a.x.abs_diff(b.x) as u64, a.y.abs_diff(b.y) as u64);
    [across.abs_diff(down), across.min(down)]
}

/// The length of those steps, which is called the octile distance.
#[inline(always)]
fn octile(a: Cell, b: Cell) -> u64 {
    let (across, down) = (a.x.abs_diff(b.x) as u64, a.y.abs_diff(b.y) as u64);
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}

/// Measures in the same whole numbers.
struct WholeLengths;

impl Rule for WholeLengths {
    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        label + if step.cost > 1.0 { DIAGONAL as f64 } else { STRAIGHT as f64 }
    }

    fn scale(&self) -> f64 {
        STRAIGHT as f64
    }
}

/// Places `count` landmarks in the region of `seed`.
pub(super) fn landmarks(terrain: &Terrain, seed: Cell, count: usize) -> Landmarks<i32> {
    let (shape, mut search) = (terrain.shape(), Search::new(terrain.shape()));
    // A distance that is too large to fit is cut down, which only weakens the heuristic.
    let whole = |&length: &f64| if length.is_finite() { length as i32 } else { -1 };
    let measure = |cell, field: &mut super::Distances| {
        search.run(terrain, Travel::FromSources, [(shape.index(cell), 0.0)], &WholeLengths);
        crate::memory::refill(&mut field.values, search.labels().iter().map(whole));
    };
    Landmarks::place(shape, seed, count, measure, |distance| distance)
}

/// The heuristic for a `goal` that the landmarks reach.
#[inline(always)]
pub(super) fn toward<S: Simd>(simd: S, landmarks: &Landmarks<i32>, goal: Cell) -> impl Fn(Cell) -> u64 {
    let at_goal: i32x8<S> = landmarks.at(goal).simd_into(simd);
    #[inline(always)]
    move |cell| {
        let here: i32x8<S> = landmarks.at(cell).simd_into(simd);
        octile(cell, goal).max((here - at_goal).unsigned_abs().reduce_max().into())
    }
}
