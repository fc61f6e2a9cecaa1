//! A subgoal graph with landmarks, for many queries on one grid.
//!
//! The *subgoals* are the cells at the outer corners of walls. Two are joined if every shortest way
//! between them is open and passes no other (Uras, Koenig and Hernández, 2013). A query joins its
//! ends to the graph in the same way, and runs A* on it. The heuristic comes from the distances to a
//! few *landmarks*: a cell that is 90 from one of them is at least 60 from a goal that is 30 from it.

use std::iter::successors;

use fearless_simd::{dispatch, i32x16, prelude::*};
use foldhash::HashMap;

use super::frontier::Frontier;
use super::{DIAGONAL, Point, length, octile, point};
use crate::grid::{Runs, Stop};
use crate::{Cell, Direction, Grid, Heading, memory, simd, stop};

/// A distance from each landmark. Those that do not fit are cut down to [`FAR`], which only weakens
/// the heuristic.
type Distances = [i32; MOST_LANDMARKS];
pub(crate) const MOST_LANDMARKS: usize = 16;
const FAR: u64 = i32::MAX as u64;
/// On a grid no longer than this, the length of an edge fits in 32 bits.
pub(crate) const LONGEST_SIDE: usize = (u32::MAX as u64 / DIAGONAL) as usize;
/// Stands for no node.
const NONE: u32 = u32::MAX;

pub(crate) struct SubgoalGraph {
    runs: Runs,
    points: Vec<Point>,
    numbers: HashMap<Point, u32>,
    /// The neighbours of subgoal n are `edges[first_edges[n]..first_edges[n + 1]]`.
    first_edges: Vec<usize>,
    edges: Vec<(u32, u32)>,
    landmarks: Vec<Distances>,
}

/// The scratch memory of a search, good for any graph.
#[derive(Default)]
pub(crate) struct Scratch {
    /// For each subgoal, the length of the best known route.
    lengths: Vec<u64>,
    parents: Vec<u32>,
    sees_goal: Vec<bool>,
    reached: Vec<u32>,
    frontier: Frontier,
    links: [Vec<u32>; 2],
}

impl Scratch {
    fn fit(&mut self, subgoals: usize) {
        if self.lengths.len() < subgoals {
            self.lengths = memory::filled(u64::MAX, subgoals);
            (self.parents, self.sees_goal) = (memory::zeroed(subgoals), memory::zeroed(subgoals));
        }
    }
}

impl SubgoalGraph {
    /// Builds the graph, and places up to so many `landmarks` in the region of `seed`.
    pub(crate) fn new(grid: &Grid, seed: Cell, landmarks: usize) -> Self {
        let runs = Runs::new(grid, Stop::Corner);
        let points: Vec<Point> = runs.open_stops(grid.shape().height()).map(point).collect();
        let numbers = points.iter().copied().zip(0..).collect();
        let (first_edges, edges) = (Vec::new(), Vec::new());
        let mut graph =
            Self { runs, landmarks: memory::zeroed(points.len()), points, numbers, first_edges, edges };
        let (mut first_edges, mut edges) = (vec![0], Vec::new());
        for &from in &graph.points {
            graph.look_around(from, None, |to| edges.push((graph.numbers[&to], octile(from, to) as u32)));
            first_edges.push(edges.len());
        }
        (graph.first_edges, graph.edges) = (first_edges, edges);
        graph.place_landmarks(point(seed), landmarks);
        graph
    }

    /// Shows `found` each subgoal that is joined to `from`, and `target` if it would be as a subgoal.
    #[inline(always)]
    fn look_around(&self, from: Point, target: Option<Point>, mut found: impl FnMut(Point)) {
        let bit = |direction, [x, y]: Point| self.runs.bit(direction, x as isize, y as isize);
        let targets = Direction::ALL.map(|direction| target.map_or(0, |target| bit(direction, target)));
        // Looks at most `room` cells along a line: how many are plain open cells, and the subgoal after them.
        let look = |[x, y]: Point, direction: Direction, room: usize| {
            let (bit, (dx, dy)) = (bit(direction, [x, y]), direction.delta());
            let steps = self.runs.run(bit, targets[direction as usize]);
            let end = [x + dx as i32 * steps as i32, y + dy as i32 * steps as i32];
            (room.min(steps - 1), (steps <= room && self.runs.is_open(bit + steps)).then_some(end))
        };
        let straight = Direction::ALL.map(|direction| look(from, direction, usize::MAX));
        straight.iter().filter_map(|line| line.1).for_each(&mut found);
        for quarter in 0..4 {
            let sides = [quarter, (quarter + 1) % 4].map(|side| Direction::ALL[side]);
            let (dx, dy) = Heading::ALL[2 * quarter + 1].delta();
            let (mut here, mut rooms) = (from, sides.map(|side| straight[side as usize].0));
            while self.runs.is_open(bit(sides[0], here) + 1) & self.runs.is_open(bit(sides[1], here) + 1) {
                here = [here[0] + dx as i32, here[1] + dy as i32];
                if self.runs.is_stop(bit(sides[0], here)) || Some(here) == target {
                    self.runs.is_open(bit(sides[0], here)).then(|| found(here));
                    break;
                }
                for (side, room) in sides.into_iter().zip(&mut rooms).filter(|(_, room)| **room > 0) {
                    let end;
                    (*room, end) = look(here, side, *room);
                    end.into_iter().for_each(&mut found);
                }
            }
        }
    }

    /// Lists the subgoals that are joined to `from`, unless `target` is. Returns whether it is.
    #[inline(always)]
    fn link(&self, from: Point, target: Option<Point>, links: &mut Vec<u32>) -> bool {
        let mut sees_target = false;
        links.clear();
        links.extend(self.numbers.get(&from));
        self.look_around(from, target, |to| {
            if Some(to) == target { sees_target = true } else { links.push(self.numbers[&to]) }
        });
        sees_target
    }

    /// Puts each landmark as far as can be from the earlier ones, and the first far from `seed`.
    fn place_landmarks(&mut self, seed: Point, count: usize) {
        let (mut scratch, mut from) = (Scratch::default(), seed);
        let mut nearest = memory::filled(u64::MAX, self.points.len());
        for round in 0..=count {
            scratch.fit(self.points.len());
            self.link(from, None, &mut scratch.links[0]);
            self.search(&mut scratch, from, None, |_| 0);
            for ((nearest, landmarks), &length) in
                nearest.iter_mut().zip(&mut self.landmarks).zip(&scratch.lengths)
            {
                *nearest = if round == 1 { length } else { length.min(*nearest) };
                landmarks[round.saturating_sub(1)] = length.min(FAR) as i32;
            }
            let Some(&farthest) = scratch.reached.iter().max_by_key(|&&node| nearest[node as usize]) else {
                return;
            };
            from = self.points[farthest as usize];
        }
    }

    /// The length of a shortest route between two open cells.
    pub(crate) fn length(&self, scratch: &mut Scratch, start: Cell, goal: Cell) -> Option<f64> {
        let (start, goal) = (point(start), point(goal));
        dispatch!(simd::level(), simd => self.length_with(simd, scratch, start, goal))
    }

    #[inline(always)]
    fn length_with<S: Simd>(&self, simd: S, scratch: &mut Scratch, start: Point, goal: Point) -> Option<f64> {
        if start == goal || self.link(start, Some(goal), &mut scratch.links[0]) {
            return Some(length([start, goal].into_iter()));
        }
        scratch.fit(self.points.len());
        self.link(goal, None, &mut scratch.links[1]);
        let mut at_goal = [FAR as i32; MOST_LANDMARKS];
        for &node in &scratch.links[1] {
            scratch.sees_goal[node as usize] = true;
            let rest = octile(self.points[node as usize], goal).min(FAR) as i32;
            for (least, distance) in at_goal.iter_mut().zip(self.landmarks[node as usize]) {
                *least = (*least).min(distance.min(i32::MAX - rest) + rest);
            }
        }
        let at_goal: i32x16<S> = at_goal.simd_into(simd);
        let last = self.search(
            scratch,
            start,
            Some(goal),
            #[inline(always)]
            |node| {
                let here: i32x16<S> = self.landmarks[node].simd_into(simd);
                octile(self.points[node], goal).max((here - at_goal).unsigned_abs().reduce_max().into())
            },
        );
        scratch.links[1].iter().for_each(|&node| scratch.sees_goal[node as usize] = false);
        let nodes = successors(Some(last?), |&node| {
            Some(scratch.parents[node as usize]).filter(|&node| node != NONE)
        });
        Some(length([goal].into_iter().chain(nodes.map(|node| self.points[node as usize])).chain([start])))
    }

    /// A* from the subgoals that are linked to `start`. Returns the last subgoal on the way to `goal`.
    #[inline(always)]
    fn search(
        &self,
        Scratch { lengths, parents, sees_goal, reached, frontier, links }: &mut Scratch,
        start: Point,
        goal: Option<Point>,
        heuristic: impl Fn(usize) -> u64,
    ) -> Option<u32> {
        reached.drain(..).for_each(|node| lengths[node as usize] = u64::MAX);
        let first_length = |node: u32| octile(start, self.points[node as usize]);
        frontier.reset(links[0].iter().map(|&node| first_length(node) + heuristic(node as usize)).min()?);
        for &node in &links[0] {
            (lengths[node as usize], parents[node as usize]) = (first_length(node), NONE);
            frontier.push(first_length(node) + heuristic(node as usize), node);
            reached.push(node);
        }
        let (mut best, mut last) = (u64::MAX, None);
        while let Some((estimate, node)) = frontier.pop()
            && estimate < best
        {
            let (from, length) = (node as usize, lengths[node as usize]);
            if estimate != length + heuristic(from) {
                continue;
            }
            if let Some(goal) = goal
                && sees_goal[from]
                && length + octile(self.points[from], goal) < best
            {
                (best, last) = (length + octile(self.points[from], goal), Some(node));
            }
            for &(next, step) in &self.edges[self.first_edges[from]..self.first_edges[from + 1]] {
                let (to, length) = (next as usize, length + u64::from(step));
                if length < lengths[to] {
                    (lengths[to], parents[to]) = (length, node);
                    frontier.push(length + heuristic(to), next);
                    reached.push(next);
                }
            }
        }
        stop::check();
        last
    }
}
