//! The walls of a generated maze.

use super::grid;
use crate::judge::family::rectangle;
use crate::judge::{Dice, track};
use crate::{Cell, Direction, Grid, Shape};

/// A kind of floor plan. In each the top left cell is open and leads far into the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// No walls.
    Open,
    /// Each cell is a wall with this chance in a hundred.
    Rubble(usize),
    /// Square rooms with a door in each wall.
    Rooms,
    /// Corridors one cell wide, with one route between any two cells.
    Corridors,
    /// One corridor that winds in to the middle.
    Spiral,
    /// One corridor along every other row.
    Snake,
    /// One corridor of diagonal staircases, which takes in nearly two cells of every three.
    Stairs,
}

impl Terrain {
    /// A grid of this kind.
    ///
    /// ```
    /// use mazeway::Shape;
    /// use mazeway::judge::{Dice, Terrain};
    ///
    /// let grid = Terrain::Snake.grid(Shape::new(3, 3)?, &mut Dice::new(1));
    /// assert_eq!(grid.to_string(), "...\n##.\n...\n");
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn grid(self, shape: Shape, dice: &mut Dice) -> Grid {
        let junctions = rectangle(shape.width().div_ceil(2), shape.height().div_ceil(2));
        let walled = || grid(shape, |_| true);
        match self {
            Self::Open => grid(shape, |_| false),
            Self::Rubble(percent) => rubble(shape, percent, dice),
            Self::Rooms => rooms(shape, dice),
            Self::Corridors => corridors(walled(), dice),
            Self::Spiral => opened(walled(), track::cells(&track::spiral(junctions), 2)),
            Self::Snake => opened(walled(), track::cells(&track::snake(junctions), 2)),
            Self::Stairs => stairs(shape),
        }
    }
}

fn open(grid: &mut Grid, cell: Cell) {
    grid.set_wall(cell, false).expect("the cell is on the grid");
}

fn opened(mut grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Grid {
    cells.into_iter().for_each(|cell| open(&mut grid, cell));
    grid
}

/// Random walls, with a path cleared from corner to corner.
fn rubble(shape: Shape, percent: usize, dice: &mut Dice) -> Grid {
    let mut steps = vec![Direction::Right; shape.width() - 1];
    steps.resize(shape.width() + shape.height() - 2, Direction::Down);
    dice.shuffle(&mut steps);
    opened(grid(shape, |_| dice.below(100) < percent), track::cells(&steps, 1))
}

fn rooms(shape: Shape, dice: &mut Dice) -> Grid {
    let pitch = shape.width().max(shape.height()).isqrt() + 1;
    let mut rooms = grid(shape, |cell| cell.x % pitch == pitch - 1 || cell.y % pitch == pitch - 1);
    for y in (0..shape.height()).step_by(pitch) {
        for x in (0..shape.width()).step_by(pitch) {
            let east = Cell::new(x + pitch - 1, y + dice.below((pitch - 1).min(shape.height() - y)));
            let south = Cell::new(x + dice.below((pitch - 1).min(shape.width() - x)), y + pitch - 1);
            rooms = opened(rooms, [east, south].into_iter().filter(|&door| shape.contains(door)));
        }
    }
    rooms
}

/// Digs depth first between the cells whose coordinates are both even.
fn corridors(mut grid: Grid, dice: &mut Dice) -> Grid {
    let shape = grid.shape();
    let mut trail = vec![Cell::default()];
    while let Some(&cell) = trail.last() {
        open(&mut grid, cell);
        let fresh = dice.shuffled_directions().into_iter().find_map(|direction| {
            let door = shape.offset(cell, direction.delta())?;
            Some((door, shape.offset(door, direction.delta()).filter(|&next| !grid.is_open(next))?))
        });
        match fresh {
            Some((door, next)) => {
                open(&mut grid, door);
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    grid
}

/// Every third diagonal is a wall, with a gap at each end in turn.
fn stairs(shape: Shape) -> Grid {
    grid(shape, |Cell { x, y }| {
        let (upper_end, lower_end) = (y == 0 || x == shape.width() - 1, x == 0 || y == shape.height() - 1);
        (x + y) % 3 == 2 && !if (x + y) % 2 == 0 { upper_end } else { lower_end }
    })
}
