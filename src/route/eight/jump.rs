//! A* over jump points.

use std::f64::consts::SQRT_2;
use std::iter::successors;

use super::frontier::Frontier;
use super::memo::Memo;
use super::scan::{Arrival, MOST_FOUND, Scanner};
use super::{octile, steps_between, toward};
use crate::grid::Runs;
use crate::route::landmarks::Landmarks;
use crate::{Cell, Path, memory, simd, stop};

/// The hash table is kept so empty that a probe seldom meets another cell.
const ENTRIES_A_NODE: usize = 8;

/// A jump point, or a cell where a diagonal scan goes on.
#[derive(Clone, Copy)]
struct Node {
    arrival: Arrival,
    /// The length of the best known route to it, and that plus the heuristic.
    length: u64,
    estimate: u64,
    parent: u32,
    /// Where it is in the hash table, if it is a jump point.
    entry: u32,
}

/// The scratch memory of a search, good for any grid. It grows with the jump points that are found.
#[derive(Default)]
pub(crate) struct JumpSearch {
    /// The start comes first.
    nodes: Vec<Node>,
    /// A hash table of the jump points' numbers, with linear probing. 0 is a free entry.
    table: Vec<u32>,
    frontier: Frontier,
    /// How many nodes the latest search expanded.
    pub(crate) expanded: usize,
}

impl JumpSearch {
    /// The length of a shortest route between two open cells. A `memo` spares it some scans.
    pub(in crate::route) fn length(
        &mut self,
        runs: &Runs,
        start: Cell,
        goal: Cell,
        memo: Option<&mut Memo>,
    ) -> Option<f64> {
        self.search_by_distance(runs, start, goal, memo).map(|end| self.length_to(end))
    }

    /// As [`Self::length`], for cells that the `landmarks` reach.
    pub(in crate::route) fn length_by_landmarks(
        &mut self,
        runs: &Runs,
        start: Cell,
        goal: Cell,
        landmarks: &Landmarks<i32>,
    ) -> Option<f64> {
        let end =
            simd::dispatch_wide!(simd => self.search(runs, start, goal, None, toward(simd, landmarks, goal)));
        end.map(|end| self.length_to(end))
    }

    /// Writes a shortest route to `path`, and tells whether there is one.
    pub(crate) fn route(&mut self, runs: &Runs, start: Cell, goal: Cell, path: &mut Path) -> bool {
        // Backward, so that the parents lead from the start to the goal.
        let Some(end) = self.search_by_distance(runs, goal, start, None) else { return false };
        path.cost = self.length_to(end);
        path.cells.clear();
        path.cells.reserve(path.cost as usize + 1);
        path.cells.push(start);
        for (from, to) in self.jumps_back_from(end) {
            // The search took the diagonal steps first, so the way back takes them last.
            let (across, down) = (to.x as isize - from.x as isize, to.y as isize - from.y as isize);
            let [straight, diagonal] = steps_between(from, to).map(|steps| steps as usize);
            let along = if across.abs() > down.abs() { (across.signum(), 0) } else { (0, down.signum()) };
            add_line(&mut path.cells, along, straight);
            add_line(&mut path.cells, (across.signum(), down.signum()), diagonal);
        }
        true
    }

    /// Each node's cell with its parent's, from `end` back to the start.
    fn jumps_back_from(&self, end: u32) -> impl Iterator<Item = (Cell, Cell)> {
        let parent = |node: u32| self.nodes[node as usize].parent;
        let cell = |node: u32| self.nodes[node as usize].arrival.cell();
        let nodes = successors(Some(end), move |&node| Some(parent(node))).take_while(|&node| node != 0);
        nodes.map(move |node| (cell(node), cell(parent(node))))
    }

    fn length_to(&self, end: u32) -> f64 {
        let steps = self.jumps_back_from(end).map(|(from, to)| steps_between(from, to));
        let [straight, diagonal] = steps.fold([0, 0], |sum, more| [sum[0] + more[0], sum[1] + more[1]]);
        straight as f64 + diagonal as f64 * SQRT_2
    }

    fn search_by_distance(
        &mut self,
        runs: &Runs,
        start: Cell,
        goal: Cell,
        mut memo: Option<&mut Memo>,
    ) -> Option<u32> {
        memo.take_if(|memo| !memo.is_useful());
        simd::dispatch_wide!(_ => self.search(runs, start, goal, memo, #[inline(always)] |cell| octile(cell, goal)))
    }

    /// Returns the goal's node.
    #[inline(always)]
    fn search(
        &mut self,
        runs: &Runs,
        start: Cell,
        goal: Cell,
        mut memo: Option<&mut Memo>,
        heuristic: impl Fn(Cell) -> u64,
    ) -> Option<u32> {
        // A table that one long search has grown would push the next ones out of the cache.
        let enough = (4 * ENTRIES_A_NODE * (self.nodes.len() + MOST_FOUND)).next_power_of_two();
        self.nodes.drain(..).for_each(|node| self.table[node.entry as usize] = 0);
        self.table.truncate(enough);
        self.make_room();
        let mut from =
            Node { arrival: Arrival::at(start), length: 0, estimate: heuristic(start), parent: 0, entry: 0 };
        self.nodes.push(from);
        self.frontier.reset(from.estimate);
        self.expanded = 0;
        let (mut scanner, mut parent) = (Scanner::new(runs, goal), 0);
        let mut found = scanner.start_at(from.arrival);
        loop {
            for &arrival in found {
                let length = from.length + octile(from.arrival.cell(), arrival.cell());
                self.offer(arrival, length, parent, &heuristic);
            }
            loop {
                let estimate;
                (estimate, parent) = self.frontier.pop()?;
                from = self.nodes[parent as usize];
                // Otherwise a shorter route to the node has been found since.
                if estimate == from.estimate {
                    break;
                }
            }
            if from.arrival.place() == Arrival::at(goal).place() {
                return Some(parent);
            }
            self.expanded += 1;
            if self.expanded.is_multiple_of(4096) {
                stop::check();
            }
            self.make_room();
            found = match &mut memo {
                Some(memo) => memo.go_on(&mut scanner, from.arrival),
                None => scanner.go_on(from.arrival),
            };
        }
    }

    /// Queues a node, unless a route to its cell is known that is no longer.
    #[inline(always)]
    fn offer(&mut self, arrival: Arrival, length: u64, parent: u32, heuristic: &impl Fn(Cell) -> u64) {
        // Two diagonal scans seldom pause on one cell, so those nodes need no entry.
        let is_jump_point = !arrival.heading().is_diagonal();
        let entry = self.entry_for(arrival);
        let known = self.table[entry] * u32::from(is_jump_point);
        if known != 0 && self.nodes[known as usize].length <= length {
            return;
        }
        let node = Node {
            arrival,
            length,
            estimate: length + heuristic(arrival.cell()),
            parent,
            entry: entry as u32,
        };
        let number = if known == 0 { self.nodes.len() as u32 } else { known };
        if known == 0 {
            self.nodes.push(node)
        } else {
            self.nodes[known as usize] = node
        }
        self.table[entry] = if is_jump_point { number } else { self.table[entry] };
        self.frontier.push(node.estimate, number);
    }

    /// The entry of the table that holds this cell, or else the free one that would.
    #[inline(always)]
    fn entry_for(&self, arrival: Arrival) -> usize {
        let hash = arrival.place().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut entry = (hash >> (self.table.len().leading_zeros() + 1)) as usize;
        while (self.table[entry] != 0)
            & (self.nodes[self.table[entry] as usize].arrival.place() != arrival.place())
        {
            entry = (entry + 1) & (self.table.len() - 1);
        }
        entry
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if ENTRIES_A_NODE * (self.nodes.len() + MOST_FOUND) > self.table.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let entries = (4 * self.table.len()).max(1 << 13);
        memory::refill(&mut self.table, std::iter::repeat_n(0, entries));
        for number in 1..self.nodes.len() {
            let arrival = self.nodes[number].arrival;
            if !arrival.heading().is_diagonal() {
                let entry = self.entry_for(arrival);
                (self.table[entry], self.nodes[number].entry) = (number as u32, entry as u32);
            }
        }
    }
}

/// Adds so many `steps` from the last of the `cells`.
#[inline(always)]
fn add_line(cells: &mut Vec<Cell>, (dx, dy): (isize, isize), steps: usize) {
    let mut cell = cells[cells.len() - 1];
    cells.extend((0..steps).map(|_| {
        cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        cell
    }));
}
