//! The four textbook searches, written to be read.
//!
//! Each keeps a frontier of cells that it has reached and not finished with. They differ in the
//! cell that they work on next:
//!
//! | Search | Next cell | Finds |
//! |---|---|---|
//! | Breadth-first | the oldest: the frontier is a queue | a route with the fewest steps |
//! | Depth-first | the newest: the frontier is a stack | some route |
//! | Dijkstra | the one with the least cost so far | a cheapest route |
//! | A* | the one with the least cost so far + a lower bound on the cost left | a cheapest route |

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::iter::successors;
use std::ops::ControlFlow::{self, Continue};

use super::sparse::Sparse;
use crate::{Cell, Heading, Path, Result, Terrain, stop};

/// A textbook search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// Widens ring by ring, and takes no notice of costs.
    BreadthFirst,
    /// Follows one corridor to its end, backs up, and takes no notice of costs.
    DepthFirst,
    /// Widens in order of cost.
    Dijkstra,
    /// Dijkstra's algorithm, drawn toward the goal by a heuristic.
    AStar,
}

impl Search {
    /// Whether this search always finds a cheapest route on `terrain`.
    pub fn is_exact_on(self, terrain: &Terrain) -> bool {
        match self {
            Self::BreadthFirst => terrain.counts_steps(),
            Self::DepthFirst => false,
            Self::Dijkstra | Self::AStar => true,
        }
    }
}

/// What a search does, as told to its observer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "`from` is the cell being worked on, and `cell` its neighbour")]
pub enum Step {
    /// A cell is reached for the first time, and joins the queue or the stack. A start has no `from`.
    Push { cell: Cell, from: Option<Cell> },
    /// A cell is reached for the first time, or more cheaply than before, and waits in the priority
    /// queue. A start has no `from`.
    Improve { cell: Cell, from: Option<Cell>, cost: f64, priority: f64 },
    /// A neighbour is a wall, or the diagonal step to it would cut a wall's corner.
    Wall { cell: Cell, from: Cell },
    /// A neighbour was reached before, and this way to it is no better.
    Seen { cell: Cell, from: Cell },
    /// A cell leaves the frontier: a queue or a stack after its neighbours are tried, and a priority
    /// queue before.
    Pop(Cell),
}

/// How a search ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The route, if there is one.
    pub path: Option<Path>,
    /// How many cells were reached, the starts included.
    pub visited: usize,
}

/// Searches from one open cell until it reaches the other. The `terrain` is a `&Terrain`, or a `&Grid`
/// for four moves that each cost 1. For n cells reached it takes O(n), or O(n log n) with a priority queue.
///
/// ```
/// use mazeway::route::reference::{Search, search};
/// use mazeway::{Cell, Grid};
///
/// let (grid, start, goal): (Grid, _, _) = ("..\n..".parse()?, Cell::new(0, 0), Cell::new(0, 1));
/// assert_eq!(search(&grid, start, goal, Search::BreadthFirst, |_| ())?.path.unwrap().steps(), 1);
/// assert_eq!(search(&grid, start, goal, Search::DepthFirst, |_| ())?.path.unwrap().steps(), 3);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If the start or the goal is off the grid or on a wall.
pub fn search<'a>(
    terrain: impl Into<Cow<'a, Terrain<'a>>>,
    start: Cell,
    goal: Cell,
    order: Search,
    mut observe: impl FnMut(Step),
) -> Result<Outcome> {
    search_between(&terrain.into(), &[start], &[goal], order, |step| {
        observe(step);
        Continue(())
    })
}

/// As [`search`], from any of `starts` to any of `goals`. With no goals it reaches every cell that it
/// can. The observer may break the search off, which then has no route.
///
/// # Errors
///
/// If a start or a goal is off the grid or on a wall.
pub fn search_between(
    terrain: &Terrain,
    starts: &[Cell],
    goals: &[Cell],
    order: Search,
    observe: impl FnMut(Step) -> ControlFlow<()>,
) -> Result<Outcome> {
    let shape = terrain.shape();
    let mut is_goal = Sparse::new(shape);
    for &start in starts {
        terrain.grid().require_open("start", start)?;
    }
    for &goal in goals {
        terrain.grid().require_open("goal", goal)?;
        is_goal.set(goal, ());
    }
    let mut searcher = Searcher { terrain, is_goal, way_back: Sparse::new(shape), visited: 0, observe };
    let end = match order {
        Search::BreadthFirst | Search::DepthFirst => searcher.by_age(starts, order),
        Search::Dijkstra => searcher.by_priority(starts, |_| 0.0),
        Search::AStar => searcher.by_priority(starts, |cell| heuristic(terrain, cell, goals)),
    };
    let path = end.continue_value().flatten().and_then(|end| searcher.path_to(end));
    Ok(Outcome { path, visited: searcher.visited })
}

/// The cost from `cell` to the nearest goal if there were no walls, and all ground were the cheapest.
fn heuristic(terrain: &Terrain, cell: Cell, goals: &[Cell]) -> f64 {
    let length = |goal: &Cell| terrain.moves().distance(cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y));
    goals.iter().map(length).reduce(f64::min).unwrap_or(0.0) * terrain.least_cost()
}

/// A whole number that sorts as `cost` does. It drops the last bits, so that 1 + √2 ties with √2 + 1.
fn rank(cost: f64) -> u64 {
    (cost.to_bits() + (1 << 11)) >> 12
}

struct Searcher<'a, Observer> {
    terrain: &'a Terrain<'a>,
    is_goal: Sparse<()>,
    /// For each cell reached, the step back toward its start. A start has none.
    way_back: Sparse<Option<Heading>>,
    visited: usize,
    observe: Observer,
}

impl<Observer: FnMut(Step) -> ControlFlow<()>> Searcher<'_, Observer> {
    /// Breadth-first or depth-first search. Returns the goal that it reached.
    fn by_age(&mut self, starts: &[Cell], order: Search) -> ControlFlow<(), Option<Cell>> {
        let headings = self.terrain.moves().headings();
        // Each cell waits with the headings that it has not tried yet.
        let mut frontier = VecDeque::new();
        for &cell in starts {
            if !self.way_back.has(cell) {
                self.reach(cell, None);
                frontier.push_back((cell, headings.iter()));
                (self.observe)(Step::Push { cell, from: None })?;
            }
            if self.is_goal.has(cell) {
                return Continue(Some(cell));
            }
        }
        while !frontier.is_empty() {
            let end = if order == Search::BreadthFirst { 0 } else { frontier.len() - 1 };
            let (from, Some(&heading)) = (frontier[end].0, frontier[end].1.next()) else {
                (self.observe)(Step::Pop(frontier[end].0))?;
                frontier.remove(end);
                continue;
            };
            let Some(cell) = self.try_step(from, heading)? else { continue };
            if self.way_back.has(cell) {
                (self.observe)(Step::Seen { cell, from })?;
                continue;
            }
            self.reach(cell, Some(heading));
            frontier.push_back((cell, headings.iter()));
            (self.observe)(Step::Push { cell, from: Some(from) })?;
            if self.is_goal.has(cell) {
                return Continue(Some(cell));
            }
        }
        Continue(None)
    }

    /// A*, which is Dijkstra's algorithm if the `heuristic` is 0. Returns the goal that it reached.
    fn by_priority(
        &mut self,
        starts: &[Cell],
        heuristic: impl Fn(Cell) -> f64,
    ) -> ControlFlow<(), Option<Cell>> {
        let shape = self.terrain.shape();
        let (mut costs, mut finished) = (Sparse::new(shape), Sparse::new(shape));
        // Among equal priorities the newest entry comes first, so A* keeps following one good route.
        let (mut frontier, mut entries) = (BinaryHeap::new(), 0u64);
        let mut enqueue = |frontier: &mut BinaryHeap<_>, cell: Cell, from: Option<Cell>, cost: f64| {
            let priority = cost + heuristic(cell);
            entries += 1;
            frontier.push((Reverse(rank(priority)), entries, cell));
            Step::Improve { cell, from, cost, priority }
        };
        for &cell in starts {
            if !costs.has(cell) {
                costs.set(cell, 0.0);
                self.reach(cell, None);
                (self.observe)(enqueue(&mut frontier, cell, None, 0.0))?;
            }
        }
        while let Some((_, _, from)) = frontier.pop() {
            // A cell that was improved is in the queue twice. Its dearer entry is skipped.
            if finished.has(from) {
                continue;
            }
            finished.set(from, ());
            (self.observe)(Step::Pop(from))?;
            if self.is_goal.has(from) {
                return Continue(Some(from));
            }
            for &heading in self.terrain.moves().headings() {
                let Some(cell) = self.try_step(from, heading)? else { continue };
                let cost = costs.get(from).zip(self.terrain.step_cost(from, cell));
                let cost = cost.map_or(f64::INFINITY, |(so_far, step)| so_far + step);
                if finished.has(cell) || costs.get(cell).is_some_and(|known| rank(known) <= rank(cost)) {
                    (self.observe)(Step::Seen { cell, from })?;
                    continue;
                }
                costs.set(cell, cost);
                self.reach(cell, Some(heading));
                (self.observe)(enqueue(&mut frontier, cell, Some(from), cost))?;
            }
        }
        Continue(None)
    }

    /// Where a step leads, unless the edge or a wall is in the way.
    #[inline]
    fn try_step(&mut self, from: Cell, heading: Heading) -> ControlFlow<(), Option<Cell>> {
        let grid = self.terrain.grid();
        let toward = |heading: Heading| grid.shape().offset(from, heading.delta());
        let Some(cell) = toward(heading) else { return Continue(None) };
        let mut sides = heading.sides().into_iter().flatten().filter_map(toward);
        if grid.is_open(cell) && sides.all(|side| grid.is_open(side)) {
            return Continue(Some(cell));
        }
        (self.observe)(Step::Wall { cell, from })?;
        Continue(None)
    }

    /// Records that the best way known to `cell` ends with a step in this `heading`.
    fn reach(&mut self, cell: Cell, heading: Option<Heading>) {
        self.visited += usize::from(!self.way_back.has(cell));
        self.way_back.set(cell, heading.map(Heading::opposite));
        if self.visited.is_multiple_of(1 << 12) {
            stop::check();
        }
    }

    fn path_to(&self, end: Cell) -> Option<Path> {
        let back = |&cell: &Cell| self.terrain.shape().offset(cell, self.way_back.get(cell)??.delta());
        let mut cells: Vec<Cell> = successors(Some(end), back).collect();
        cells.reverse();
        self.terrain.path(cells)
    }
}
