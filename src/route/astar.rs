//! A* with two stacks in place of a heap.
//!
//! A cell's estimate is the steps taken to it plus a [`Guide`]'s bound on the steps left. A step
//! that lowers the bound keeps the estimate, and any other raises it by 2. So only two estimates
//! are ever waiting: one stack holds the cells for `now`, and one those for `later`. Being a stack,
//! `now` runs straight at the target wherever nothing is in the way.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::mem::take;

use super::guide::{Guide, Manhattan, Node};
use super::stack::Stack;
use crate::Path;
use crate::memory::Buffer;
use crate::{Cell, Direction, Grid, Result};

/// The number of the search that last reached a cell, times 4, plus the direction that it came in.
/// Older marks count as none, so nothing is cleared between searches.
type Mark = u16;

/// The scratch memory of a search, good for any grid.
#[derive(Default)]
pub(super) struct AStar {
    marks: Buffer<Mark>,
    /// The least mark of the latest search.
    fresh: Mark,
    now: Stack<Node>,
    later: Stack<(Node, Mark)>,
    /// How many cells the latest search visited.
    pub(super) visits: usize,
}

impl AStar {
    /// Lends this thread's scratch memory, and keeps it afterwards unless it has grown huge.
    pub(super) fn with_spare<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        const MOST_SLOTS_KEPT: usize = 1 << 25;
        thread_local!(static SPARE: RefCell<AStar> = RefCell::default());

        SPARE.with_borrow_mut(|search| {
            let result = work(search);
            if search.marks.len() > MOST_SLOTS_KEPT {
                *search = Self::default();
            }
            result
        })
    }

    /// The steps of a shortest walk.
    pub(super) fn distance(&mut self, grid: &Grid, from: Cell, to: Cell) -> Result<Option<usize>> {
        grid.require_open("start", from)?;
        grid.require_open("goal", to)?;
        Ok(self.direct(grid, from, to))
    }

    /// As [`Self::distance`], for cells that are known to be open.
    pub(super) fn direct(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<usize> {
        // Backward, so that the marks lead from the start to the goal.
        self.search(grid, to, from, &Manhattan::new(grid.shape(), from))
    }

    /// Writes a shortest walk to `path`, and tells whether there is one.
    pub(super) fn route(&mut self, grid: &Grid, from: Cell, to: Cell, path: &mut Path) -> Result<bool> {
        let Some(steps) = self.distance(grid, from, to)? else { return Ok(false) };
        let (shape, marks) = (grid.shape(), &*self.marks);
        let (mut slot, mut cell, offsets) = (shape.slot(from), from, shape.steps());
        path.cost = steps as f64;
        path.cells.clear();
        path.cells.reserve(steps + 1);
        path.cells.push(from);
        while cell != to {
            // A straight stretch at a time, so that a step need not wait for the mark before it.
            let mark = marks[slot as usize];
            let back = Direction::ALL[usize::from(mark % 4)].opposite();
            let (dx, dy) = back.delta();
            while cell != to && marks[slot as usize] == mark {
                cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
                slot = slot.wrapping_add(offsets[back as usize]);
                path.cells.push(cell);
            }
        }
        Ok(true)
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
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        source: Cell,
        target: Cell,
        guide: &impl Guide,
    ) -> Option<usize> {
        let (shape, open) = (grid.shape(), grid.open_slots());
        self.forget(open.len());
        let (marks, fresh) = (&mut self.marks[..open.len()], self.fresh);
        let (start, end) = (Node::new(shape, source), Node::new(shape, target));

        // As locals, the stacks' lengths stay in registers.
        let (mut now, mut later) = (take(&mut self.now), take(&mut self.later));
        later.reserve(1);
        later.push_if(true, (start, fresh));
        let (mut estimate, mut visits) = (guide.bound(start), 0);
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
                visits += 1;
                now.reserve(4);
                later.reserve(4);
                // Here branches beat `push_if`: the next pop can begin before this visit has ended.
                each_way(
                    #[inline(always)]
                    |way| {
                        let (next, mark) = (node.step(shape, way), fresh + way as Mark);
                        // Open and unreached, in one branch.
                        if marks[next.slot()] < fresh * Mark::from(open[next.slot()]) {
                            if guide.approves(node, way, next) {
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
        };
        (self.now, self.later, self.visits) = (now, later, visits);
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
