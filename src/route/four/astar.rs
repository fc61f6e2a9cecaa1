//! A* with two stacks in place of a heap.
//!
//! A cell's estimate is the steps taken to it plus a [`Heuristic`]'s lower bound on the steps left. A step
//! that lowers the bound keeps the estimate, and any other raises it by 2. So only two estimates
//! are ever waiting: one stack holds the cells for `now`, and one those for `later`. Being a stack,
//! `now` runs straight at the target wherever nothing is in the way.

use std::hint::select_unpredictable;
use std::mem::take;

use super::heuristic::{Heuristic, Manhattan, Node};
use super::stack::Stack;
use crate::Path;
use crate::memory::Buffer;
use crate::{Cell, Direction, Grid, stop};

/// The number of the search that last reached a cell, times 4, plus the direction that it came in.
/// Older marks count as none, so nothing is cleared between searches.
type Mark = u16;

/// The scratch memory of a search, good for any grid.
#[derive(Default)]
pub(crate) struct AStar {
    marks: Buffer<Mark>,
    /// The least mark of the latest search.
    fresh: Mark,
    now: Stack<Node>,
    later: Stack<(Node, Mark)>,
    /// How many cells the latest search expanded.
    pub(crate) expanded: usize,
}

impl AStar {
    /// The steps of a shortest route between two open cells.
    pub(crate) fn distance(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Option<usize> {
        // Backward, so that the marks lead from the start to the goal.
        self.search(grid, goal, start, &Manhattan::new(grid.shape(), start))
    }

    /// Writes a shortest route to `path`, and tells whether there is one.
    pub(crate) fn route(&mut self, grid: &Grid, start: Cell, goal: Cell, path: &mut Path) -> bool {
        let Some(steps) = self.distance(grid, start, goal) else { return false };
        let (shape, marks) = (grid.shape(), &*self.marks);
        let (mut slot, mut cell, offsets) = (shape.slot(start), start, shape.steps());
        path.cost = steps as f64;
        path.cells.clear();
        path.cells.reserve(steps + 1);
        path.cells.push(start);
        while cell != goal {
            // A straight stretch at a time, so that a step need not wait for the mark before it.
            let mark = marks[slot as usize];
            let back = Direction::ALL[usize::from(mark % 4)].opposite();
            let (dx, dy) = back.delta();
            while cell != goal && marks[slot as usize] == mark {
                cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
                slot = slot.wrapping_add(offsets[back as usize]);
                path.cells.push(cell);
            }
        }
        true
    }

    /// Makes every one of `slots` unreached.
    fn forget(&mut self, slots: usize) {
        if self.marks.len() < slots {
            self.marks = Buffer::zeroed(slots);
        }
        self.fresh = self.fresh.checked_add(4).unwrap_or_else(|| {
            self.marks.fill(0);
            4
        });
        self.now.drain();
        self.later.drain();
    }

    /// Searches from `source` to `target`, and tells the steps between them.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        grid: &Grid,
        source: Cell,
        target: Cell,
        heuristic: &impl Heuristic,
    ) -> Option<usize> {
        let (shape, open) = (grid.shape(), grid.open_slots());
        self.forget(open.len());
        let (marks, fresh) = (&mut self.marks[..open.len()], self.fresh);
        let (start, end) = (Node::new(shape, source), Node::new(shape, target));

        // As locals, the stacks' lengths stay in registers.
        let (mut now, mut later) = (take(&mut self.now), take(&mut self.later));
        later.reserve(1);
        later.push_if(true, (start, fresh));
        let (mut estimate, mut expanded, mut next_check) = (heuristic.lower_bound(start), 0, 1 << 18);
        let found = 'search: loop {
            let waiting = later.drain();
            if waiting.is_empty() {
                break None;
            }
            now.reserve(waiting.len());
            for &(node, mark) in waiting {
                let old = marks[node.slot()];
                marks[node.slot()] = select_unpredictable(old < fresh, mark, old);
                now.push_if(old < fresh, node);
            }
            while let Some(node) = now.pop() {
                if node == end {
                    break 'search Some(estimate);
                }
                expanded += 1;
                now.reserve(4);
                later.reserve(4);
                // Here branches beat `push_if`: the next pop can begin before this expansion has ended.
                each_way(
                    #[inline(always)]
                    |way| {
                        let (next, mark) = (node.step(shape, way), fresh + way as Mark);
                        // Open and unreached, in one branch.
                        if marks[next.slot()] < fresh * Mark::from(open[next.slot()]) {
                            if heuristic.is_lowered_by(node, way, next) {
                                marks[next.slot()] = mark;
                                now.push_if(true, next);
                            } else {
                                later.push_if(true, (next, mark));
                            }
                        }
                    },
                );
            }
            estimate += 2;
            if expanded >= next_check {
                next_check = expanded + (1 << 18);
                stop::check();
            }
        };
        (self.now, self.later, self.expanded) = (now, later, expanded);
        found
    }
}

/// A loop that is sure to be unrolled, which makes each direction a constant and the search three
/// times as fast. Steps along a row come last, so they are popped first and stay in the cache.
#[inline(always)]
fn each_way(mut step: impl FnMut(Direction)) {
    step(Direction::Up);
    step(Direction::Down);
    step(Direction::Left);
    step(Direction::Right);
}
