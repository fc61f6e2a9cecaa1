//! The start, the exit and the commands of a generated maze.

use super::{LIMIT, grid};
use crate::judge::Dice;
use crate::judge::symmetry::Symmetry;
use crate::repair::{self, Maze};
use crate::route::{self, Distances};
use crate::{Cell, Direction, Grid};

/// A kind of command string. On a grid that the judge allows it is cut to 50 letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// This many random letters.
    Noise(usize),
    /// A shortest route, in which one letter in this many is lost, changed or doubled.
    Slips(usize),
    /// A shortest route with up to this many letters replaced.
    Replaced(usize),
    /// A shortest route with commands into walls added.
    Bumps,
    /// A shortest route and then noise.
    Overshoot,
    /// A route by way of a random cell, less one letter.
    Detour,
}

impl Script {
    /// A maze on `grid` from its top left cell to the one farthest from it.
    ///
    /// ```
    /// use mazeway::Shape;
    /// use mazeway::judge::{Case, Dice, Script, Terrain};
    ///
    /// let mut dice = Dice::new(1);
    /// let grid = Terrain::Rooms.grid(Shape::new(200, 100)?, &mut dice);
    /// assert_eq!(Script::Replaced(0).maze(grid, &mut dice).answer(), 0);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the grid has one cell.
    pub fn maze(self, mut grid: Grid, dice: &mut Dice) -> Maze {
        let (shape, start) = (grid.shape(), Cell::default());
        let way_in = grid.neighbours(start).chain(shape.neighbours(start)).next();
        for cell in [start, way_in.expect("a maze has two cells")] {
            grid.set_wall(cell, false).expect("the cell is on the grid");
        }
        let field = distances(&grid, start);
        let exit = shape.cells().max_by_key(|&cell| field.get(cell)).expect("a grid has a cell");
        self.between(grid, start, exit, dice)
    }

    /// A maze between two cells that are joined.
    pub(super) fn between(self, grid: Grid, start: Cell, exit: Cell, dice: &mut Dice) -> Maze {
        let mut maze = Maze { grid, start, exit, commands: Vec::new() };
        maze.commands = self.commands(&maze, dice);
        let shape = maze.grid.shape();
        if shape.width().max(shape.height()) <= LIMIT {
            maze.commands.truncate(LIMIT);
        }
        if maze.commands.is_empty() {
            maze.commands.push(dice.direction());
        }
        maze
    }

    fn commands(self, maze: &Maze, dice: &mut Dice) -> Vec<Direction> {
        let Maze { grid, start, exit, .. } = maze;
        let mut route = match self {
            Self::Noise(count) => return dice.directions(count),
            _ => shortest(grid, *start, *exit, dice),
        };
        match self {
            Self::Noise(_) => {}
            Self::Slips(rarity) => {
                for direction in std::mem::take(&mut route) {
                    let slip = dice.one_in(rarity.max(1)).then(|| dice.below(3));
                    route.extend(slip.map_or_else(|| vec![direction], |count| dice.directions(count)));
                }
            }
            Self::Replaced(count) => {
                for _ in 0..count {
                    let at = dice.below(route.len());
                    route[at] = Direction::ALL[(route[at] as usize + dice.between(1, 3)) % 4];
                }
            }
            Self::Bumps => {
                let trail = repair::run(grid, *start, *exit, &route);
                for (cell, direction) in trail.into_iter().zip(std::mem::take(&mut route)) {
                    route.extend(Some(dice.direction()).filter(|&bump| grid.step(cell, bump).is_none()));
                    route.push(direction);
                }
            }
            Self::Overshoot => route.extend(dice.directions(route.len().div_ceil(4))),
            Self::Detour => {
                let waypoint = reachable(grid, *start, dice);
                route =
                    [shortest(grid, *start, waypoint, dice), shortest(grid, waypoint, *exit, dice)].concat();
                route.remove(dice.below(route.len()));
            }
        }
        route
    }
}

fn distances(grid: &Grid, source: Cell) -> Distances {
    route::distances(grid, &[source]).expect("the source is open")
}

/// A random shortest route between two cells that are joined.
pub(in crate::judge) fn shortest(grid: &Grid, from: Cell, to: Cell, dice: &mut Dice) -> Vec<Direction> {
    let field = distances(grid, to);
    let mut cell = from;
    let step = || {
        let mut steps = dice
            .shuffled_directions()
            .into_iter()
            .filter_map(|direction| Some((direction, grid.step(cell, direction)?)));
        let (direction, next) = steps.find(|&(_, next)| field.get(next) < field.get(cell))?;
        cell = next;
        Some(direction)
    };
    std::iter::from_fn(step).collect()
}

/// A random cell that `from` is joined to, other than itself. There must be one.
pub(super) fn reachable(grid: &Grid, from: Cell, dice: &mut Dice) -> Cell {
    let field = distances(grid, from);
    loop {
        let cell = dice.cell(grid.shape());
        if field.get(cell) > Some(0) {
            return cell;
        }
    }
}

/// The same maze in a random mirror, so that no direction is favoured.
pub(super) fn mirrored(maze: &Maze, dice: &mut Dice) -> Maze {
    let (mirror, shape) = (Symmetry::mirror(dice), maze.grid.shape());
    Maze {
        grid: grid(shape, |cell| !maze.grid.is_open(mirror.cell(shape, cell))),
        start: mirror.cell(shape, maze.start),
        exit: mirror.cell(shape, maze.exit),
        commands: maze.commands.iter().map(|&direction| mirror.direction(direction)).collect(),
    }
}
