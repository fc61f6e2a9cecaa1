//! Jump point search (Harabor and Grastien, 2011 and 2014).
//!
//! Of all the shortest routes, it looks only at those that take their diagonal steps first. Such a
//! route leaves a straight line only at a *jump point*, the cell just past the end of a wall beside
//! it. So the search scans along a diagonal and along the two straight lines from each of its cells,
//! and A* sees nothing but the jump points that those scans find.

use std::iter::successors;

use super::frontier::Frontier;
use super::{Point, length, octile, point};
use crate::grid::Runs;
use crate::{Cell, Direction, Heading, Path, stop};

/// A diagonal scan goes back into the queue after this many steps, in case it leads away from the goal.
const DIAGONAL_STEPS: usize = 8;
/// A diagonal scan finds two jump points a step and queues itself, and the start has four such scans.
const MOST_FOUND: usize = 128;

/// A jump point, or a cell where a diagonal scan goes on.
#[derive(Clone, Copy)]
struct Node {
    point: Point,
    /// The length of the best known route to it.
    length: u64,
    parent: u32,
    /// Its last step.
    heading: Heading,
}

/// The scratch memory of a search, good for any grid. It grows with the jump points that are found.
#[derive(Default)]
pub(crate) struct JumpSearch {
    /// The start comes first.
    nodes: Vec<Node>,
    /// A hash table of the nodes by their points, with linear probing. 0 is a free place.
    table: Vec<u32>,
    places: Vec<u32>,
    frontier: Frontier,
    /// How many nodes the latest search expanded.
    pub(crate) expanded: usize,
}

/// Collects what the scans from one node find.
struct Scan<'a> {
    runs: &'a Runs,
    /// The goal's bit for each direction.
    goal: [usize; 4],
    found: [(Point, Heading); MOST_FOUND],
    count: usize,
}

impl Scan<'_> {
    /// Scans from `point`, whose bit for `direction` is `bit`. Returns whether the first step is open.
    #[inline(always)]
    fn straight(&mut self, [x, y]: Point, direction: Direction, bit: usize) -> bool {
        let steps = self.runs.run(bit, self.goal[direction as usize]);
        let ((dx, dy), is_open) = (direction.delta(), self.runs.is_open(bit + steps));
        let end = [x + dx as i32 * steps as i32, y + dy as i32 * steps as i32];
        self.found[self.count % MOST_FOUND] = (end, direction.into());
        self.count += usize::from(is_open);
        is_open | (steps > 1)
    }

    #[inline(always)]
    fn bit(&self, direction: Direction, [x, y]: Point) -> usize {
        self.runs.bit(direction, x as isize, y as isize)
    }

    /// Scans along the diagonal between two directions. Both cells beside its first step are open.
    #[inline(always)]
    fn diagonal(&mut self, mut point: Point, [left, right]: [Direction; 2]) {
        let heading = Heading::from(left).turned(1);
        let (dx, dy) = heading.delta();
        let mut bits = [left, right].map(|side| self.bit(side, point));
        let offsets = [left, right].map(|side| self.runs.offset(side, (dx, dy)));
        for _ in 0..DIAGONAL_STEPS {
            point = [point[0] + dx as i32, point[1] + dy as i32];
            bits = [0, 1].map(|side| bits[side].wrapping_add_signed(offsets[side]));
            if !self.runs.is_open(bits[0])
                || !(self.straight(point, left, bits[0]) & self.straight(point, right, bits[1]))
            {
                return;
            }
        }
        self.found[self.count % MOST_FOUND] = (point, heading);
        self.count += 1;
    }

    #[inline(always)]
    fn start_at(&mut self, point: Point) {
        let is_open =
            Direction::ALL.map(|direction| self.straight(point, direction, self.bit(direction, point)));
        for left in Direction::ALL {
            if is_open[left as usize] && is_open[turned(left, 1) as usize] {
                self.diagonal(point, [left, turned(left, 1)]);
            }
        }
    }

    /// Goes on from a node: straight ahead, and round the end of a wall on either side.
    #[inline(always)]
    fn go_on(&mut self, Node { point, heading, .. }: Node) {
        let ahead = Direction::ALL[heading as usize / 2];
        if heading.is_diagonal() {
            return self.diagonal(point, [ahead, turned(ahead, 1)]);
        }
        let bit = self.bit(ahead, point);
        let is_open_ahead = self.straight(point, ahead, bit);
        let to_the_right = self.runs.offset(ahead, turned(ahead, 1).delta());
        let is_past_wall = |beside: usize| self.runs.is_open(beside) & !self.runs.is_open(beside - 1);
        let mut turns = u32::from(is_past_wall(bit.wrapping_add_signed(to_the_right)))
            | u32::from(is_past_wall(bit.wrapping_add_signed(-to_the_right))) << 1;
        while turns != 0 {
            let is_left = turns.trailing_zeros() as usize;
            let (side, first) = (turned(ahead, 1 + 2 * is_left), turned(ahead, 3 * is_left));
            self.straight(point, side, self.bit(side, point));
            if is_open_ahead {
                self.diagonal(point, [first, turned(first, 1)]);
            }
            turns &= turns - 1;
        }
    }
}

#[inline(always)]
fn turned(direction: Direction, quarters: usize) -> Direction {
    Direction::ALL[(direction as usize + quarters) % 4]
}

impl JumpSearch {
    /// The length of a shortest route between two open cells.
    pub(crate) fn length(&mut self, runs: &Runs, start: Cell, goal: Cell) -> Option<f64> {
        let end = self.search(runs, point(start), point(goal))?;
        Some(length(self.back_from(end)))
    }

    /// Writes a shortest route to `path`, and tells whether there is one.
    pub(crate) fn route(&mut self, runs: &Runs, start: Cell, goal: Cell, path: &mut Path) -> bool {
        // Backward, so that the parents lead from the start to the goal.
        let Some(end) = self.search(runs, point(goal), point(start)) else { return false };
        path.cost = length(self.back_from(end));
        path.cells.clear();
        path.cells.reserve(path.cost as usize + 1);
        path.cells.push(start);
        for ([x, y], [to_x, to_y]) in self.back_from(end).zip(self.back_from(end).skip(1)) {
            // The search took the diagonal steps first, so the way back takes them last.
            let (across, down) = ((to_x - x).abs(), (to_y - y).abs());
            let (dx, dy, steps) = ((to_x - x).signum(), (to_y - y).signum(), across.max(down));
            let cell = |left: i32| {
                Cell::new((to_x - dx * left.min(across)) as usize, (to_y - dy * left.min(down)) as usize)
            };
            path.cells.extend((0..steps).rev().map(cell));
        }
        true
    }

    fn back_from(&self, end: u32) -> impl Iterator<Item = Point> {
        let parent = |&node: &u32| (node != 0).then(|| self.nodes[node as usize].parent);
        successors(Some(end), parent).map(|node| self.nodes[node as usize].point)
    }

    /// Returns the goal's node.
    fn search(&mut self, runs: &Runs, start: Point, goal: Point) -> Option<u32> {
        fearless_simd::dispatch!(crate::simd::level(), _ => self.search_inner(runs, start, goal))
    }

    #[inline(always)]
    fn search_inner(&mut self, runs: &Runs, start: Point, goal: Point) -> Option<u32> {
        self.places.drain(..).for_each(|place| self.table[place as usize] = 0);
        self.nodes.clear();
        self.nodes.push(Node { point: start, length: 0, parent: 0, heading: Heading::North });
        self.frontier.reset(octile(start, goal));
        self.expanded = 0;
        if start == goal {
            return Some(0);
        }
        let goal_bits =
            Direction::ALL.map(|direction| runs.bit(direction, goal[0] as isize, goal[1] as isize));
        let mut scan = Scan { runs, goal: goal_bits, found: [(start, Heading::North); _], count: 0 };
        scan.start_at(start);
        let (mut parent, mut from) = (0, self.nodes[0]);
        loop {
            if 4 * (self.nodes.len() + MOST_FOUND) > self.table.len() {
                self.grow_table();
            }
            for &(point, heading) in &scan.found[..std::mem::take(&mut scan.count)] {
                let node = Node { point, length: from.length + octile(from.point, point), parent, heading };
                if let Some(index) = self.offer(node) {
                    self.frontier.push(node.length + octile(point, goal), index);
                }
            }
            loop {
                let estimate;
                (estimate, parent) = self.frontier.pop()?;
                from = self.nodes[parent as usize];
                if estimate == from.length + octile(from.point, goal) {
                    break;
                }
            }
            if from.point == goal {
                return Some(parent);
            }
            self.expanded += 1;
            if self.expanded % 4096 == 0 {
                stop::check();
            }
            scan.go_on(from);
        }
    }

    /// Keeps `node` unless a route to its point is known that is no longer. Returns its number.
    #[inline(always)]
    fn offer(&mut self, node: Node) -> Option<u32> {
        if !node.heading.is_diagonal() {
            let place = self.place_of(node.point);
            let known = self.table[place];
            if known != 0 {
                let old = &mut self.nodes[known as usize];
                return (node.length < old.length).then(|| {
                    *old = node;
                    known
                });
            }
            self.table[place] = self.nodes.len() as u32;
            self.places.push(place as u32);
        }
        self.nodes.push(node);
        Some(self.nodes.len() as u32 - 1)
    }

    #[inline(always)]
    fn place_of(&self, point: Point) -> usize {
        let hash = bytemuck::cast::<_, u64>(point).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut place = (hash >> (self.table.len().leading_zeros() + 1)) as usize;
        while (self.table[place] != 0) & (self.nodes[self.table[place] as usize].point != point) {
            place = (place + 1) & (self.table.len() - 1);
        }
        place
    }

    #[cold]
    fn grow_table(&mut self) {
        let size = (4 * self.table.len()).max(1 << 12);
        let old = std::mem::replace(&mut self.table, crate::memory::zeroed(size));
        for known in 0..self.places.len() {
            let node = old[self.places[known] as usize];
            let place = self.place_of(self.nodes[node as usize].point);
            (self.table[place], self.places[known]) = (node, place as u32);
        }
    }
}
