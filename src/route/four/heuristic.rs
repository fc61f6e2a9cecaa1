//! Heuristics: lower bounds on the steps to a target, which steer [`AStar`](super::astar::AStar).

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::distances::{BreadthFirst, Distances};
use crate::grid::Slot;
use crate::memory::Buffer;
use crate::{Cell, Direction, Grid, Shape};

/// A cell's slot in the low half and its column in the high half, so that one addition steps both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Node(u64);

impl Node {
    pub(crate) fn new(shape: Shape, cell: Cell) -> Self {
        Self((cell.x as u64) << 32 | u64::from(shape.slot(cell)))
    }

    pub(crate) fn slot(self) -> usize {
        self.0 as Slot as usize
    }

    fn x(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub(crate) fn step(self, shape: Shape, way: Direction) -> Self {
        let (dx, dy) = way.delta();
        Self(self.0.wrapping_add_signed(dx as i64 * (1 << 32 | 1) + dy as i64 * shape.stride() as i64))
    }
}

/// A bound that is 0 on the target, and that every step changes by exactly 1.
pub(crate) trait Heuristic {
    /// No route from `node` to the target has fewer steps.
    fn lower_bound(&self, node: Node) -> usize;

    /// Whether the step `way` from `node` to `next` lowers the bound.
    #[inline(always)]
    fn is_lowered_by(&self, node: Node, _way: Direction, next: Node) -> bool {
        self.lower_bound(next) < self.lower_bound(node)
    }
}

/// The steps that it would take if there were no walls.
pub(crate) struct Manhattan {
    shape: Shape,
    target: Cell,
}

impl Manhattan {
    pub(crate) fn new(shape: Shape, target: Cell) -> Self {
        Self { shape, target }
    }
}

impl Heuristic for Manhattan {
    fn lower_bound(&self, node: Node) -> usize {
        self.shape.cell_in(node.slot() as Slot).manhattan(self.target)
    }

    #[inline(always)]
    fn is_lowered_by(&self, node: Node, way: Direction, _next: Node) -> bool {
        let Self { shape, target } = *self;
        match way {
            Direction::Up => node.slot() >= (target.y + 2) * shape.stride(),
            Direction::Down => node.slot() < (target.y + 1) * shape.stride(),
            Direction::Left => node.x() > target.x,
            Direction::Right => node.x() < target.x,
        }
    }
}

/// A cell's distance from each landmark, modulo 2¹⁶: one vector register.
type LandmarkDistances = [i16; 8];

/// The distances from a few cells that lie far apart. A cell that is 90 steps from one of them is
/// at least 60 from a target that is 30 from it, and unlike [`Manhattan`] this bound sees the walls.
pub(crate) struct Landmarks {
    /// For each slot.
    distances: Buffer<LandmarkDistances>,
    /// Has a value on the cells that are joined to the landmarks.
    region: Distances,
}

impl Landmarks {
    /// Places each landmark as far as can be from `seed` and the earlier ones. Takes nine searches.
    pub(crate) fn around(grid: &Grid, seed: Cell) -> Self {
        let (shape, mut search) = (grid.shape(), BreadthFirst::default());
        let mut field = Distances::unmeasured(shape);
        search.measure(grid, &[seed], &mut field);
        let (region, mut nearest) = (field.clone(), field.values().to_vec());
        let mut distances = Buffer::<LandmarkDistances>::zeroed(shape.slots());
        for landmark in 0..LandmarkDistances::default().len() {
            let most = nearest.iter().copied().fold(0, i32::max);
            let farthest = nearest.iter().take_while(|&&steps| steps < most).count();
            search.measure(grid, &[shape.cell(farthest)], &mut field);
            nearest.iter_mut().zip(field.values()).for_each(|(least, &steps)| *least = steps.min(*least));
            for (row, steps) in shape.rows_in_mut(&mut distances).zip(field.values().chunks(shape.width())) {
                row.iter_mut().zip(steps).for_each(|(cell, &steps)| cell[landmark] = steps as i16);
            }
        }
        Self { distances, region }
    }

    /// Whether a route joins `cell` to the landmarks.
    pub(crate) fn reach(&self, cell: Cell) -> bool {
        self.region.get(cell).is_some()
    }

    /// A heuristic to a `target` that the landmarks reach.
    #[inline(always)]
    pub(crate) fn toward<S: Simd>(&self, simd: S, target: Cell) -> impl Heuristic {
        let target = self.distances[self.region.shape().slot(target) as usize].simd_into(simd);
        Toward { distances: &self.distances, target }
    }
}

struct Toward<'a, S: Simd> {
    distances: &'a [LandmarkDistances],
    target: i16x8<S>,
}

impl<S: Simd> Heuristic for Toward<'_, S> {
    /// A difference that wraps round is smaller than the true one, and still changes by 1 a step.
    #[inline(always)]
    fn lower_bound(&self, node: Node) -> usize {
        let here: i16x8<S> = self.distances[node.slot()].simd_into(self.target.simd);
        (here - self.target).unsigned_abs().reduce_max().into()
    }
}
