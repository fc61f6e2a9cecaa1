//! Heuristics: lower bounds on the steps to a target, which steer [`AStar`](super::astar::AStar).

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::distances::BreadthFirst;
use crate::grid::Slot;
use crate::route::landmarks::{Landmarks, MOST_LANDMARKS};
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

/// Places `count` landmarks in the region of `seed`. Their distances are kept modulo 2¹⁶.
pub(in crate::route) fn landmarks(grid: &Grid, seed: Cell, count: usize) -> Landmarks<i16> {
    let mut search = BreadthFirst::default();
    Landmarks::place(
        grid.shape(),
        seed,
        count,
        |cell, field| search.measure(grid, &[cell], field),
        |steps| steps as i16,
    )
}

/// The heuristic for a `target` that the landmarks reach.
#[inline(always)]
pub(in crate::route) fn toward<S: Simd>(simd: S, landmarks: &Landmarks<i16>, target: Cell) -> impl Heuristic {
    Toward { distances: &landmarks.distances, target: landmarks.at(target).simd_into(simd) }
}

struct Toward<'a, S: Simd> {
    distances: &'a [[i16; MOST_LANDMARKS]],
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
