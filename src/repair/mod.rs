//! The fewest edits that make a robot's commands reach the exit.
//!
//! A command into a wall or off the grid is ignored. On the exit the robot stops and ignores the
//! rest. One edit inserts or deletes one letter, so a replacement costs two.

mod check;
mod distances;
mod edit;
mod follow;
mod levels;
mod planes;
pub mod reference;
mod search;
mod solve;
#[cfg(test)]
mod tests;

pub use check::check;
pub use edit::{Edit, Op, Repair};

use crate::{Cell, Direction, Grid, Result};

/// One question, as a judge asks it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    /// The walls.
    pub grid: Grid,
    /// Where the robot starts.
    pub start: Cell,
    /// Where it must get to.
    pub exit: Cell,
    /// Its commands, before any edit.
    pub commands: Vec<Direction>,
}

/// The fewest edits to `commands` that take the robot from `start` to `exit`, or `None` if walls
/// part the two.
///
/// Takes O(cells · commands / 64) words of work at worst, and far less when few edits are needed.
///
/// ```
/// use mazeway::{Cell, Direction, Grid};
///
/// let grid: Grid = "R..\n.#.\n..E".parse()?;
/// let commands = Direction::parse_all("LRDD")?;
/// let repair = mazeway::repair(&grid, Cell::new(0, 0), Cell::new(2, 2), &commands)?.unwrap();
/// assert_eq!(repair.edits.len(), 1);
/// assert_eq!(Direction::spell(&repair.commands), "LRRDD");
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn repair(grid: &Grid, start: Cell, exit: Cell, commands: &[Direction]) -> Result<Option<Repair>> {
    let mut edits = Vec::new();
    let count = solve::solve(Question { grid, start, exit, commands }, Some(&mut edits))?;
    Ok(count.map(|_| Repair::new(commands, edits)))
}

/// How many edits [`repair`] would make, without the work of finding which.
pub fn fewest_edits(grid: &Grid, start: Cell, exit: Cell, commands: &[Direction]) -> Result<Option<usize>> {
    solve::solve(Question { grid, start, exit, commands }, None)
}

/// The robot's cell at the start and after each command that it runs, a bump included. The walk
/// ends on the exit if it gets there.
pub fn run(grid: &Grid, start: Cell, exit: Cell, commands: &[Direction]) -> Vec<Cell> {
    Question { grid, start, exit, commands }.walk().collect()
}

/// A [`Maze`] by reference.
#[derive(Clone, Copy)]
struct Question<'a> {
    grid: &'a Grid,
    start: Cell,
    exit: Cell,
    commands: &'a [Direction],
}

impl Question<'_> {
    /// See [`run`].
    fn walk(self) -> impl Iterator<Item = Cell> {
        let mut commands = self.commands.iter();
        std::iter::successors(Some(self.start), move |&cell| {
            let &command = commands.next().filter(|_| cell != self.exit)?;
            Some(self.grid.step(cell, command).unwrap_or(cell))
        })
    }
}
