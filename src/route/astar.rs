//! A* with two stacks in place of a heap.
//!
//! A cell's estimate is the steps taken to it plus its Manhattan distance to the target. A step
//! toward the target keeps the estimate, and any other step raises it by 2. So only two estimates
//! are ever waiting: one stack holds the cells for `now`, and one those for `later`. Being a stack,
//! `now` runs straight at the target wherever nothing is in the way.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::mem::take;

use super::Path;
use super::stack::Stack;
use crate::buffer::Buffer;
use crate::grid::Slot;
use crate::{Cell, Direction, Grid, Result};

/// The number of the search that last reached a cell, times 4, plus the direction that it came in.
/// Older marks count as none, so nothing is cleared between searches.
type Mark = u16;

/// A slot in the low half and its column in the high half, so that one addition steps both.
type Node = u64;

/// The scratch memory of a search, good for any grid.
#[derive(Default)]
pub(super) struct AStar {
    marks: Buffer<Mark>,
    /// The least mark of the latest search.
    fresh: Mark,
    now: Stack<Node>,
    later: Stack<(Node, Mark)>,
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
        self.forget(grid.shape().slots());
        // Backward, so that the marks lead from the start to the goal.
        Ok(self.detours(grid, to, from).map(|detours| from.manhattan(to) + 2 * detours))
    }

    /// Writes a shortest walk to `path`, and tells whether there is one.
    pub(super) fn route(&mut self, grid: &Grid, from: Cell, to: Cell, path: &mut Path) -> Result<bool> {
        let Some(steps) = self.distance(grid, from, to)? else { return Ok(false) };
        let (shape, marks) = (grid.shape(), &*self.marks);
        let (mut slot, mut cell, offsets) = (shape.slot(from), from, shape.steps());
        path.cells.clear();
        path.cells.extend((0..steps + 1).map(|_| {
            let (here, back) = (cell, Direction::ALL[usize::from(marks[slot as usize] % 4)].opposite());
            let (dx, dy) = back.delta();
            cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            slot = slot.wrapping_add(offsets[back as usize]);
            here
        }));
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

    /// How many steps of a shortest walk lead away from the `target`.
    fn detours(&mut self, grid: &Grid, source: Cell, target: Cell) -> Option<usize> {
        let (shape, open, fresh) = (grid.shape(), grid.open_slots(), self.fresh);
        let marks = &mut self.marks[..open.len()];
        let node_at = |cell: Cell| (cell.x as Node) << 32 | Node::from(shape.slot(cell));
        let slot = |node: Node| node as Slot as usize;
        let (down, right) = (shape.stride() as Node, 1 << 32 | 1);
        let row_start = shape.slot(Cell::new(0, target.y)) as usize;
        let (row_end, target_node) = (row_start + shape.width(), node_at(target));

        // As locals, the stacks' lengths stay in registers.
        let (mut now, mut later) = (take(&mut self.now), take(&mut self.later));
        later.reserve(1);
        later.push_if(true, (node_at(source), fresh));
        let mut detours = 0;
        let found = 'search: loop {
            let waiting = later.drain();
            if waiting.is_empty() {
                break None;
            }
            now.reserve(waiting.len());
            for &(node, mark) in waiting {
                let old = marks[slot(node)];
                marks[slot(node)] = select_unpredictable(old < fresh, mark, old);
                now.push_if(old < fresh, node);
            }
            while let Some(node) = now.pop() {
                if node == target_node {
                    break 'search Some(detours);
                }
                now.reserve(4);
                later.reserve(4);
                let mut step = |way: Direction, next: Node, toward: bool| {
                    let (old, mark) = (marks[slot(next)], fresh + way as Mark);
                    if open[slot(next)] & (old < fresh) {
                        if toward {
                            marks[slot(next)] = mark;
                            now.push_if(true, next);
                        } else {
                            later.push_if(true, (next, mark));
                        }
                    }
                };
                let x = (node >> 32) as usize;
                step(Direction::Up, node - down, slot(node) >= row_end);
                step(Direction::Down, node + down, slot(node) < row_start);
                step(Direction::Left, node.wrapping_sub(right), x > target.x);
                step(Direction::Right, node + right, x < target.x);
            }
            detours += 1;
        };
        (self.now, self.later) = (now, later);
        found
    }
}
