//! Eight moves on ground where every cell costs the same.
//!
//! A shortest route bends only at the corners of walls, so these searches go from corner to corner
//! and skip the cells between. [`jump`] needs no preparation, and [`subgoals`] prepares for many queries.

mod frontier;
pub(super) mod jump;
pub(super) mod subgoals;

use std::f64::consts::SQRT_2;

/// Lengths are whole numbers, so that equal routes tie exactly. The ratio of these two is √2 to
/// within 2 parts in 10⁹.
const STRAIGHT: u64 = 13_860;
const DIAGONAL: u64 = 19_601;

/// A column and a row.
type Point = [i32; 2];

/// The straight and the diagonal steps between two points, if nothing is in the way.
#[inline(always)]
fn steps_between(a: Point, b: Point) -> [u64; 2] {
    let (across, down) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    [across.abs_diff(down).into(), across.min(down).into()]
}

/// The length of those steps, which is called the octile distance.
#[inline(always)]
fn octile(a: Point, b: Point) -> u64 {
    let [straight, diagonal] = steps_between(a, b);
    straight * STRAIGHT + diagonal * DIAGONAL
}

/// The length in cells of a route through `points`, with nothing in the way between one and the next.
fn length(mut points: impl Iterator<Item = Point>) -> f64 {
    let (mut last, mut total) = (points.next().unwrap_or_default(), [0, 0]);
    for point in points {
        let [straight, diagonal] = steps_between(last, point);
        (last, total) = (point, [total[0] + straight, total[1] + diagonal]);
    }
    total[0] as f64 + total[1] as f64 * SQRT_2
}

fn point(cell: crate::Cell) -> Point {
    [cell.x as i32, cell.y as i32]
}
