//! Lower bounds on the steps to a target, which steer [`AStar`](super::astar::AStar).

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::distances::{Distances, Wave};
use crate::grid::Slot;
use crate::memory::Buffer;
use crate::{Cell, Direction, Grid, Result, Shape};

/// A cell's slot in the low half and its column in the high half, so that one addition steps both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Node(u64);

impl Node {
    pub(super) fn new(shape: Shape, cell: Cell) -> Self {
        Self((cell.x as u64) << 32 | u64::from(shape.slot(cell)))
    }

    pub(super) fn slot(self) -> usize {
        self.0 as Slot as usize
    }

    fn x(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub(super) fn step(self, shape: Shape, way: Direction) -> Self {
        let (dx, dy) = way.delta();
        Self(self.0.wrapping_add_signed(dx as i64 * (1 << 32 | 1) + dy as i64 * shape.stride() as i64))
    }
}

/// A bound that is 0 on the target, and that every step changes by exactly 1.
pub(super) trait Guide {
    /// No walk from `node` to the target has fewer steps.
    fn bound(&self, node: Node) -> usize;

    /// Whether the step `way` from `node` to `next` lowers the bound.
    #[inline(always)]
    fn approves(&self, node: Node, _way: Direction, next: Node) -> bool {
        self.bound(next) < self.bound(node)
    }
}

/// The steps that it would take if there were no walls.
pub(super) struct Manhattan {
    shape: Shape,
    target: Cell,
}

impl Manhattan {
    pub(super) fn new(shape: Shape, target: Cell) -> Self {
        Self { shape, target }
    }
}

impl Guide for Manhattan {
    fn bound(&self, node: Node) -> usize {
        self.shape.cell_in(node.slot() as Slot).manhattan(self.target)
    }

    #[inline(always)]
    fn approves(&self, node: Node, way: Direction, _next: Node) -> bool {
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
type Bearings = [i16; 8];

/// The distances from a few cells that lie far apart. A cell that is 90 steps from one of them is
/// at least 60 from a target that is 30 from it, and unlike [`Manhattan`] this bound sees the walls.
pub(super) struct Landmarks {
    /// For each slot.
    bearings: Buffer<Bearings>,
    /// Has a value on the cells that are joined to the landmarks.
    region: Distances,
}

impl Landmarks {
    /// Places each landmark as far as can be from `seed` and the earlier ones. Takes nine searches.
    pub(super) fn around(grid: &Grid, seed: Cell) -> Result<Self> {
        let (shape, mut wave) = (grid.shape(), Wave::default());
        let mut field = Distances::unmeasured(shape);
        wave.measure(grid, &[seed], &mut field)?;
        let (region, mut nearest) = (field.clone(), field.values().to_vec());
        let mut bearings = Buffer::<Bearings>::zeroed(shape.slots());
        for landmark in 0..Bearings::default().len() {
            let most = nearest.iter().copied().fold(0, i32::max);
            let farthest = nearest.iter().take_while(|&&steps| steps < most).count();
            wave.measure(grid, &[shape.cell(farthest)], &mut field)?;
            nearest.iter_mut().zip(field.values()).for_each(|(least, &steps)| *least = steps.min(*least));
            for (row, steps) in shape.rows_in_mut(&mut bearings).zip(field.values().chunks(shape.width())) {
                row.iter_mut().zip(steps).for_each(|(cell, &steps)| cell[landmark] = steps as i16);
            }
        }
        Ok(Self { bearings, region })
    }

    /// Whether a walk joins `cell` to the landmarks.
    pub(super) fn reach(&self, cell: Cell) -> bool {
        self.region.get(cell).is_some()
    }

    /// A guide to a `target` that the landmarks reach.
    #[inline(always)]
    pub(super) fn toward<S: Simd>(&self, simd: S, target: Cell) -> impl Guide {
        let target = self.bearings[self.region.shape().slot(target) as usize].simd_into(simd);
        Toward { bearings: &self.bearings, target }
    }
}

struct Toward<'a, S: Simd> {
    bearings: &'a [Bearings],
    target: i16x8<S>,
}

impl<S: Simd> Guide for Toward<'_, S> {
    /// A difference that wraps round is smaller than the true one, and still changes by 1 a step.
    #[inline(always)]
    fn bound(&self, node: Node) -> usize {
        let here: i16x8<S> = self.bearings[node.slot()].simd_into(self.target.simd);
        (here - self.target).unsigned_abs().reduce_max().into()
    }
}
