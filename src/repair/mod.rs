//! The fewest edits that make a robot's commands reach its goal.
//!
//! A command into a wall or off the grid is ignored. On the goal the robot stops and ignores the
//! rest. One edit inserts or deletes one letter, so a replacement costs two.
//!
//! To learn the textbook method, read [`mod@reference`].

mod astar;
mod check;
mod distances;
mod edit;
mod levels;
mod method;
mod no_walls;
mod one_word;
mod planes;
pub mod reference;
#[cfg(test)]
mod tests;

pub use check::check;
pub use edit::{Edit, Op, Repair};

use crate::{Cell, Direction, Error, Grid, Result};

/// One case of the contest problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    /// The walls.
    pub grid: Grid,
    /// Where the robot starts.
    pub start: Cell,
    /// Its goal, which the contest calls the exit.
    pub exit: Cell,
    /// Its commands, before any edit.
    pub commands: Vec<Direction>,
}

/// The fewest edits to `commands` that take the robot from `start` to `goal`, or `None` if walls
/// separate the two.
///
/// Takes O(cells · commands / 64) words of work at worst, and far less when few edits are needed.
/// It keeps at most 1 GiB of checkpoints, or 16 bytes a cell if that is more, by making more passes.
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
///
/// # Errors
///
/// Refuses a start or goal that is off the grid or on a wall, and 2³¹ commands or more.
pub fn repair(grid: &Grid, start: Cell, goal: Cell, commands: &[Direction]) -> Result<Option<Repair>> {
    Ok(Question::new(grid, start, goal, commands)?.repair())
}

/// How many edits [`repair`] would make. It makes one pass, and keeps no checkpoints.
///
/// # Errors
///
/// The same as those of [`repair`].
pub fn fewest_edits(grid: &Grid, start: Cell, goal: Cell, commands: &[Direction]) -> Result<Option<usize>> {
    Ok(Question::new(grid, start, goal, commands)?.fewest_edits())
}

/// The robot's cell at the start and after each command, one into a wall included. The list ends
/// on the goal if the robot gets there. Takes linear time.
pub fn run(grid: &Grid, start: Cell, goal: Cell, commands: &[Direction]) -> Vec<Cell> {
    Question { grid, start, goal, commands, progress: &|_| () }.run().collect()
}

/// The arguments that every method takes.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    grid: &'a Grid,
    start: Cell,
    goal: Cell,
    commands: &'a [Direction],
    progress: &'a dyn Fn(f64),
}

impl<'a> Question<'a> {
    pub(crate) fn new(grid: &'a Grid, start: Cell, goal: Cell, commands: &'a [Direction]) -> Result<Self> {
        grid.require_open("start", start)?;
        grid.require_open("goal", goal)?;
        if commands.len() >= 1 << 31 {
            return Err(Error::TooManyCommands);
        }
        Ok(Self { grid, start, goal, commands, progress: &|_| () })
    }

    /// Has a long search tell `progress` now and then what fraction of it is done.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn reporting_to(self, progress: &'a dyn Fn(f64)) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn repair(self) -> Option<Repair> {
        let mut edits = Vec::new();
        method::solve(self, Some(&mut edits)).0.map(|_| Repair::new(self.commands, edits))
    }

    pub(crate) fn fewest_edits(self) -> Option<usize> {
        method::solve(self, None).0
    }

    fn run(self) -> impl Iterator<Item = Cell> {
        let mut commands = self.commands.iter();
        std::iter::successors(Some(self.start), move |&cell| {
            let &command = commands.next().filter(|_| cell != self.goal)?;
            Some(self.grid.step(cell, command).unwrap_or(cell))
        })
    }
}

/// Where a method puts its edits, in order, if they are wanted. One that gives up leaves it empty.
type Witness<'a> = Option<&'a mut Vec<Edit>>;
