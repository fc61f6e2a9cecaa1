//! Cases of repair (Buggy Robot).

mod families;
mod mistakes;
mod script;
mod terrain;

use std::ops::RangeInclusive;

pub use script::Script;
pub(super) use script::shortest;
pub use terrain::Terrain;

use super::case::{BuiltIn, Reduction, Shrinkable, Violation, Weight, printed};
use super::cut::{self, Cut, FEW};
use super::mistake::Mistake;
use super::{Case, Dice, Family, Markers};
use crate::formats::{self, Text, contest};
use crate::repair::{self, Maze};
use crate::{Cell, Direction, Grid, Shape, route};

/// The judge's limit on rows, on columns and on commands.
const LIMIT: usize = 50;

impl Case for Maze {
    const PROBLEM: &'static str = "repair";
    const SIDES: RangeInclusive<usize> = 2..=LIMIT;

    fn text(&self, markers: Markers) -> String {
        let shape = self.grid.shape();
        let mut rows = self.grid.to_string();
        let (start, exit) = markers.letters();
        for (cell, marker) in [(self.start, start), (self.exit, exit)] {
            let at = shape.index(cell) + cell.y;
            rows.replace_range(at..=at, &marker.to_string());
        }
        format!("{} {}\n{rows}{}\n", shape.height(), shape.width(), Direction::spell(&self.commands))
    }

    fn answer(&self) -> i64 {
        let edits = repair::fewest_edits(&self.grid, self.start, self.exit, &self.commands);
        printed(edits.expect("the start and the exit are open cells"))
    }
}

impl BuiltIn for Maze {
    const FAMILIES: &'static [Family<Self>] = families::ALL;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::ALL;

    fn read(text: &mut Text) -> formats::Result<Option<Self>> {
        contest::read_maze(text)
    }

    fn violation(&self) -> Option<Violation> {
        let shape = self.grid.shape();
        let last_line = (shape.height() + 1, 0);
        let cut_off = || {
            let apart = matches!(route::distance(&self.grid, self.start, self.exit), Ok(Some(1..)));
            let message = "expected an exit that the robot can reach".to_owned();
            (!apart).then_some(Violation { line: self.exit.y + 1, word: 0, message })
        };
        Violation::in_header(shape, 1..=LIMIT)
            .or_else(cut_off)
            .or_else(|| Violation::outside(last_line, "a number of commands", self.commands.len(), 1..=LIMIT))
    }
}

impl Shrinkable for Maze {
    fn weight(&self) -> Weight {
        let (cells, commands) = (self.grid.shape().area(), self.commands.len());
        let details = [walls(self).count(), self.start.manhattan(self.exit)];
        Weight { is_large: cells > 12 || commands > 6, size: cells + commands, details }
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        let shape = self.grid.shape();
        let mut reductions: Vec<Reduction<Self>> = Vec::new();
        for cut in Cut::all(shape, 1) {
            reductions.push(Box::new(move || cut_down(self, &cut)));
        }
        for stretch in cut::stretches(self.commands.len(), 1) {
            reductions.push(Box::new(move || with_commands(self, cut::without(&self.commands, &stretch))));
        }
        // The robot starts where its first commands took it.
        let trail = repair::run(&self.grid, self.start, self.exit, &self.commands);
        for (done, start) in trail.into_iter().enumerate().take(self.commands.len()).skip(1).rev() {
            reductions.push(Box::new(move || Self {
                start,
                ..with_commands(self, self.commands[done..].to_vec())
            }));
        }
        for start in self.grid.neighbours(self.start) {
            reductions.push(Box::new(move || Self { start, ..self.clone() }));
        }
        for exit in self.grid.neighbours(self.exit) {
            reductions.push(Box::new(move || Self { exit, ..self.clone() }));
        }
        if shape.area() <= FEW {
            for wall in walls(self) {
                reductions.push(Box::new(move || toggled(self, wall)));
            }
            // A route that crosses a row or column loses a command along with it.
            for cut in Cut::all(shape, 1).into_iter().rev().take(shape.width() + shape.height()) {
                for at in 0..self.commands.len().min(12) {
                    let (cut, commands) = (cut.clone(), cut::without(&self.commands, &(at..at + 1)));
                    reductions.push(Box::new(move || with_commands(&cut_down(self, &cut), commands.clone())));
                }
            }
        }
        reductions
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        let (cell, at) = (dice.cell(self.grid.shape()), dice.below(self.commands.len() + 1));
        let mut maze = self.clone();
        match dice.below(6) {
            0 => maze.start = cell,
            1 => maze.exit = cell,
            2 => return toggled(self, cell),
            3 => maze.commands.insert(at, dice.direction()),
            _ => maze.commands.get_mut(at).into_iter().for_each(|command| *command = dice.direction()),
        }
        maze
    }
}

/// A grid of a shape that is known to be valid.
fn grid(shape: Shape, is_wall: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_fn(shape.width(), shape.height(), is_wall).expect("the shape is valid")
}

fn walls(maze: &Maze) -> impl Iterator<Item = Cell> {
    maze.grid.shape().cells().filter(|&cell| !maze.grid.is_open(cell))
}

fn with_commands(maze: &Maze, commands: Vec<Direction>) -> Maze {
    Maze { grid: maze.grid.clone(), start: maze.start, exit: maze.exit, commands }
}

fn toggled(maze: &Maze, cell: Cell) -> Maze {
    Maze { grid: grid(maze.grid.shape(), |at| maze.grid.is_open(at) == (at == cell)), ..maze.clone() }
}

fn cut_down(maze: &Maze, cut: &Cut) -> Maze {
    let (start, exit) = (cut.image(maze.start), cut.image(maze.exit));
    let is_wall = |cell| cell != start && cell != exit && !maze.grid.is_open(cut.source(cell));
    Maze { grid: grid(cut.shape(maze.grid.shape()), is_wall), start, exit, commands: maze.commands.clone() }
}
