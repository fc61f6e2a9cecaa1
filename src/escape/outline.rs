//! Traces a set of cells into polygons that are valid by the rules of Simple Features.
//!
//! A trace keeps the cells on its left. Where two of them touch only at a corner it turns left, so it
//! stays with one part whose cells join by their sides. A trace that comes back to such a corner has
//! gone round a hole. That stretch is cut out as a ring of its own, since no ring may touch itself.

use foldhash::HashMap;

use crate::{Cell, Direction, stop};

/// A part of a catchment whose cells join by their sides.
///
/// A ring is a list of corners, with the first repeated at the end. Each is given as the cell whose top left
/// corner it is. With north up, the outer ring runs anticlockwise and the holes clockwise.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Polygon {
    /// The outer ring, and then the holes.
    pub rings: Vec<Vec<Cell>>,
}

/// The polygons of the cells that are `inside`. `starts` lists, in row order, those whose left neighbour
/// is not. Takes O(perimeter · log perimeter) time.
pub(super) fn polygons(starts: &[Cell], inside: impl Fn(Cell) -> bool) -> Vec<Polygon> {
    let mut polygons: Vec<Polygon> = Vec::new();
    let mut owners = vec![None; starts.len()];
    for first in 0..starts.len() {
        if owners[first].is_some() {
            continue;
        }
        stop::check();
        let mut passed = Vec::new();
        let mut rings = trace(starts[first], &inside, |cell| passed.extend(starts.binary_search(&cell)));
        let owner = match rings.iter().position(|ring| is_outer(ring)) {
            Some(outer) => {
                rings.swap(0, outer);
                polygons.push(Polygon::default());
                polygons.len() - 1
            }
            // The cells just left of a hole's top row are in the part that surrounds it.
            None => owners[first - 1].expect("the earlier starts have been traced"),
        };
        polygons[owner].rings.extend(rings);
        passed.into_iter().for_each(|start| owners[start] = Some(owner));
    }
    polygons
}

/// Follows the outline down the left side of `start` until it is back there. `pass` is given each cell
/// whose left side is on the way.
fn trace(start: Cell, inside: impl Fn(Cell) -> bool, mut pass: impl FnMut(Cell)) -> Vec<Vec<Cell>> {
    let (mut rings, mut ring, mut touches) = (Vec::new(), Vec::new(), HashMap::default());
    let (mut corner, mut way) = (start, Direction::Down);
    loop {
        if way == Direction::Down {
            pass(corner);
        }
        let moved = |(dx, dy)| Cell::new(corner.x.wrapping_add_signed(dx), corner.y.wrapping_add_signed(dy));
        let next = moved(way.delta());
        // The cells round the next corner, clockwise from the one at its top left.
        let around = [(1, 1), (0, 1), (0, 0), (1, 0)]
            .map(|(left, up)| Cell::new(next.x.wrapping_sub(left), next.y.wrapping_sub(up)));
        let [ahead_left, ahead_right] = [0, 1].map(|side| inside(around[(way as usize + side) % 4]));
        let right_turns = if ahead_left { usize::from(ahead_right) } else { 3 };
        (corner, way) = (next, Direction::ALL[(way as usize + right_turns) % 4]);

        if right_turns != 0 {
            ring.push(corner);
        }
        if ahead_right && !ahead_left {
            let earlier = *touches.entry(corner).or_insert(ring.len());
            if earlier < ring.len() {
                rings.push(ring[earlier - 1..].to_vec());
                ring.truncate(earlier);
            }
        }
        if (corner, way) == (start, Direction::Down) {
            ring.push(ring[0]);
            rings.push(ring);
            return rings;
        }
    }
}

/// Whether the ring runs anticlockwise with north up, by the sign of its area.
fn is_outer(ring: &[Cell]) -> bool {
    let strip = |side: &[Cell]| (side[1].x as i64 - side[0].x as i64) * side[0].y as i64;
    ring.windows(2).map(strip).sum::<i64>() > 0
}
