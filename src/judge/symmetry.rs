//! Mirror images of a grid.

use super::Dice;
use super::family::rectangle;
use crate::Direction::{self, Left, Right};
use crate::{Cell, Shape};

/// One of the eight ways to lay a grid down.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Symmetry {
    pub flip_x: bool,
    pub flip_y: bool,
    pub transpose: bool,
}

impl Symmetry {
    pub const FLIP_Y: Self = Self { flip_x: false, flip_y: true, transpose: false };
    pub const TRANSPOSE: Self = Self { flip_x: false, flip_y: false, transpose: true };

    /// One of the four that keep the shape.
    pub fn mirror(dice: &mut Dice) -> Self {
        Self { flip_x: dice.one_in(2), flip_y: dice.one_in(2), transpose: false }
    }

    pub fn shape(self, shape: Shape) -> Shape {
        if self.transpose { rectangle(shape.height(), shape.width()) } else { shape }
    }

    /// Where a cell of `shape` goes.
    pub fn cell(self, shape: Shape, cell: Cell) -> Cell {
        let x = if self.flip_x { shape.width() - 1 - cell.x } else { cell.x };
        let y = if self.flip_y { shape.height() - 1 - cell.y } else { cell.y };
        if self.transpose { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let flip = if matches!(direction, Left | Right) { self.flip_x } else { self.flip_y };
        let direction = if flip { direction.opposite() } else { direction };
        if self.transpose { Direction::ALL[3 - direction as usize] } else { direction }
    }
}
