//! The textbook methods for a DEM, written to be read. Heights are in row order, with NaN for nodata.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::TIE_ORDER;
use crate::escape::{Arrow, Arrows};
use crate::geo::CellSize;
use crate::{Cell, Field, Heading};

/// The neighbours of `cell` that have a height, in the order that settles ties.
fn neighbours(dem: &Field<f64>, cell: Cell) -> impl Iterator<Item = (Heading, Cell, f64)> {
    TIE_ORDER.into_iter().filter_map(move |heading| {
        let next = dem.shape().offset(cell, heading.delta())?;
        Some((heading, next, dem.get(next)?))
    })
}

/// A heading that leads from `cell` off the data, if it is at the edge.
fn way_out(dem: &Field<f64>, cell: Cell) -> Option<Heading> {
    TIE_ORDER.into_iter().find(|&way| neighbours(dem, cell).all(|(heading, ..)| heading != way))
}

/// Fills depressions by Priority-Flood: the water rises from the edge of the data, always at the lowest
/// cell that it has reached. Takes O(cells · log cells) time.
pub fn fill(dem: &Field<f64>) -> Field<f64> {
    let (shape, mut filled) = (dem.shape(), dem.clone());
    // A float cannot be a key in the queue, but its rank among the heights can.
    let mut sorted: Vec<f64> = shape.cells().filter_map(|cell| dem.get(cell)).collect();
    sorted.sort_by(f64::total_cmp);
    let rank = |height: f64| sorted.partition_point(|&other| other < height);

    let (mut queue, mut reached) = (BinaryHeap::new(), vec![false; shape.area()]);
    for cell in shape.cells().filter(|&cell| way_out(dem, cell).is_some()) {
        reached[shape.index(cell)] = true;
        queue.extend(dem.get(cell).map(|height| Reverse((rank(height), cell))));
    }
    while let Some(Reverse((level, cell))) = queue.pop() {
        filled.values[shape.index(cell)] = sorted[level];
        for (_, next, height) in neighbours(dem, cell) {
            if !std::mem::replace(&mut reached[shape.index(next)], true) {
                queue.push(Reverse((level.max(rank(height)), next)));
            }
        }
    }
    filled
}

/// The flow directions of a `filled` DEM, with flats drained as by Barnes, Lehman and Mulla (2014). Takes
/// linear time.
pub fn directions(filled: &Field<f64>, size_in_row: impl Fn(usize) -> CellSize) -> Arrows {
    let (shape, height) = (filled.shape(), |cell| filled[filled.shape().index(cell)]);
    let downhill = |cell: Cell| {
        let lower = neighbours(filled, cell).filter(|&(.., other)| other < height(cell));
        let slopes =
            lower.map(|(way, _, other)| (way, (height(cell) - other) / size_in_row(cell.y).step(way)));
        let steepest = slopes.reduce(|best, other| if other.1 > best.1 { other } else { best });
        steepest.map(|(heading, _)| heading).or_else(|| way_out(filled, cell))
    };
    let is_flat = |cell| filled.get(cell).is_some() && downhill(cell).is_none();
    let outlet =
        |cell| neighbours(filled, cell).find(|&(_, next, other)| other == height(cell) && !is_flat(next));

    let from_outlet = steps_over_flats(filled, is_flat, |cell| outlet(cell).is_some());
    let from_slope = steps_over_flats(filled, is_flat, |cell| {
        neighbours(filled, cell).any(|(.., other)| other > height(cell))
    });
    let potential = |cell| 2 * from_outlet[shape.index(cell)] - from_slope[shape.index(cell)];
    let across = |cell| {
        let flat = neighbours(filled, cell).filter(|&(_, next, _)| is_flat(next));
        outlet(cell).or_else(|| flat.min_by_key(|&(_, next, _)| potential(next))).map(|(heading, ..)| heading)
    };
    Arrows::from_fn(shape, |cell| match filled.get(cell) {
        Some(_) => downhill(cell).or_else(|| across(cell)).map_or(Arrow::Pit, Arrow::Flow),
        None => Arrow::Nodata,
    })
}

/// A breadth-first search over flat cells. The starts get 1, and cells that it does not reach get 0.
fn steps_over_flats(
    filled: &Field<f64>,
    is_flat: impl Fn(Cell) -> bool,
    is_start: impl Fn(Cell) -> bool,
) -> Vec<i64> {
    let (shape, mut steps) = (filled.shape(), vec![0; filled.len()]);
    let mut queue: VecDeque<Cell> = shape.cells().filter(|&cell| is_flat(cell) && is_start(cell)).collect();
    queue.iter().for_each(|&cell| steps[shape.index(cell)] = 1);
    while let Some(cell) = queue.pop_front() {
        for (_, next, _) in neighbours(filled, cell) {
            if steps[shape.index(next)] == 0 && is_flat(next) {
                steps[shape.index(next)] = steps[shape.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
