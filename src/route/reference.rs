//! Breadth-first and depth-first search, written to be read.
//!
//! Both keep a line of cells that have neighbours left to try, and add new cells at its back. They
//! differ only in the end that they work on. At the front it is a queue: the search widens ring by
//! ring, and finds a shortest walk. At the back it is a stack: the search follows one corridor to
//! its end, backs up, and finds some walk.

use std::collections::VecDeque;
use std::iter::successors;

use crate::Path;
use crate::{Cell, Direction, Grid, Result};

/// Which end of the line to work on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// The oldest cell.
    BreadthFirst,
    /// The newest cell.
    DepthFirst,
}

/// What the search does, as told to its observer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "`from` is the cell being worked on, and `cell` its neighbour")]
pub enum Step {
    /// A cell is reached for the first time, and joins the back of the line. The start has no `from`.
    Push { cell: Cell, from: Option<Cell> },
    /// A neighbour is a wall.
    Wall { cell: Cell, from: Cell },
    /// A neighbour was reached before.
    Seen { cell: Cell, from: Cell },
    /// A cell has no neighbour left to try, and leaves the line.
    Pop(Cell),
}

/// How a search ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The walk, if there is one.
    pub path: Option<Path>,
    /// How many cells were reached, the start included.
    pub visited: usize,
}

/// Searches from one open cell until it reaches the other. Takes linear time.
///
/// ```
/// use mazeway::route::reference::{Search, search};
/// use mazeway::{Cell, Grid};
///
/// let (grid, from, to): (Grid, _, _) = ("..\n..".parse()?, Cell::new(0, 0), Cell::new(0, 1));
/// assert_eq!(search(&grid, from, to, Search::BreadthFirst, |_| ())?.path.unwrap().steps(), 1);
/// assert_eq!(search(&grid, from, to, Search::DepthFirst, |_| ())?.path.unwrap().steps(), 3);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn search(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    order: Search,
    mut observe: impl FnMut(Step),
) -> Result<Outcome> {
    grid.require_open("start", start)?;
    grid.require_open("goal", goal)?;
    let shape = grid.shape();
    let mut way_back: Vec<Option<Direction>> = vec![None; shape.area()];
    let mut line = VecDeque::from([(start, Direction::ALL.iter())]);
    let mut visited = 1;
    observe(Step::Push { cell: start, from: None });

    while let Some(&(newest, _)) = line.back() {
        if newest == goal {
            let back = |&cell: &Cell| grid.step(cell, way_back[shape.index(cell)]?);
            let mut cells: Vec<Cell> = successors(Some(goal), back).collect();
            cells.reverse();
            return Ok(Outcome { path: Some(cells.into()), visited });
        }
        let end = if order == Search::BreadthFirst { 0 } else { line.len() - 1 };
        let (from, Some(&way)) = (line[end].0, line[end].1.next()) else {
            observe(Step::Pop(line[end].0));
            line.remove(end);
            continue;
        };
        let Some(cell) = shape.offset(from, way.delta()) else { continue };
        if !grid.is_open(cell) {
            observe(Step::Wall { cell, from });
        } else if cell == start || way_back[shape.index(cell)].is_some() {
            observe(Step::Seen { cell, from });
        } else {
            way_back[shape.index(cell)] = Some(way.opposite());
            line.push_back((cell, Direction::ALL.iter()));
            visited += 1;
            observe(Step::Push { cell, from: Some(from) });
        }
    }
    Ok(Outcome { path: None, visited })
}
