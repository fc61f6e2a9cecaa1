//! Paths through every cell of a rectangle, from its top left. Arrows follow them cell by cell;
//! stretched, they are corridors for the robot and among meteors.

use std::iter::{once, repeat_n};

use crate::Direction::{self, Down, Left, Right};
use crate::{Cell, Shape};

/// Along each row in turn, back and forth.
pub(super) fn snake(shape: Shape) -> Vec<Direction> {
    let row = |y| once(Down).chain(repeat_n(if y % 2 == 0 { Right } else { Left }, shape.width() - 1));
    (0..shape.height()).flat_map(row).skip(1).collect()
}

/// Clockwise, in to the middle.
pub(super) fn spiral(shape: Shape) -> Vec<Direction> {
    let mut steps = vec![Right; shape.width() - 1];
    let mut lengths = [shape.width() - 1, shape.height() - 1];
    for turn in 1.. {
        if lengths[turn % 2] == 0 {
            break;
        }
        steps.extend(repeat_n(Direction::ALL[(turn + 1) % 4], lengths[turn % 2]));
        lengths[turn % 2] -= 1;
    }
    steps
}

/// The cells of a path from the top left, with each step taken `stretch` times.
pub(super) fn cells(steps: &[Direction], stretch: usize) -> impl Iterator<Item = Cell> {
    let moves = steps.iter().flat_map(move |direction| repeat_n(direction.delta(), stretch));
    once((0, 0)).chain(moves).scan(Cell::default(), |cell, (dx, dy)| {
        *cell = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
        Some(*cell)
    })
}
