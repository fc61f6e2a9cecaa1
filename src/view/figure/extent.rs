//! The part of the plane that a drawing shows.

use serde::Serialize;

use super::Bounds;
use crate::{Cell, Shape};

/// A rectangle of cells. Unlike a [`Shape`] it has no limit, since meteors have none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Extent {
    /// The least x and y.
    pub origin: [usize; 2],
    /// The width and height.
    pub size: [usize; 2],
    /// Whether y rises toward the top, as it does for meteors.
    pub y_up: bool,
}

impl From<Shape> for Extent {
    fn from(shape: Shape) -> Self {
        Self { origin: [0, 0], size: [shape.width(), shape.height()], y_up: false }
    }
}

impl Extent {
    pub fn area(self) -> usize {
        self.size[0].saturating_mul(self.size[1])
    }

    pub fn longer_side(self) -> usize {
        self.size[0].max(self.size[1])
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.position(cell).is_some()
    }

    /// Every cell of a small extent, and about 16,000 spread over a large one.
    pub fn samples(self) -> impl Iterator<Item = Cell> {
        self.one_a_block(self.size.map(|side| side.div_ceil(128)))
    }

    /// One cell of each block of the given width and height, in row order. It is not the same one in
    /// every block, or a maze with walls on its even rows could come out as all wall.
    pub(super) fn one_a_block(self, [width, height]: [usize; 2]) -> impl Iterator<Item = Cell> {
        let [columns, rows] = [self.size[0].div_ceil(width), self.size[1].div_ceil(height)];
        (0..rows).flat_map(move |row| {
            crate::stop::check();
            let (left, downs) = (row % width, (0..height).cycle());
            (0..columns).zip(downs).map(move |(column, down)| {
                self.cell([
                    (column * width + left).min(self.size[0] - 1),
                    (row * height + down).min(self.size[1] - 1),
                ])
            })
        })
    }

    /// The column and row, from the top left, in which `cell` is drawn.
    pub fn position(self, cell: Cell) -> Option<[usize; 2]> {
        let [x, y] = [cell.x.checked_sub(self.origin[0])?, cell.y.checked_sub(self.origin[1])?];
        (x < self.size[0] && y < self.size[1]).then(|| [x, self.flip(y)])
    }

    /// The cell that is drawn in a column and row.
    pub fn cell(self, [column, row]: [usize; 2]) -> Cell {
        Cell::new(self.origin[0] + column, self.origin[1] + self.flip(row))
    }

    fn flip(self, y: usize) -> usize {
        if self.y_up { self.size[1] - 1 - y } else { y }
    }

    /// The middle of `cell`, in cells from the top left corner, whether or not it is inside.
    pub fn centre(self, cell: Cell) -> [f64; 2] {
        let [x, y] =
            [cell.x as f64 - self.origin[0] as f64 + 0.5, cell.y as f64 - self.origin[1] as f64 + 0.5];
        [x, if self.y_up { self.size[1] as f64 - y } else { y }]
    }

    /// The least part that holds `cells` and a `margin` round them; the whole, if there are none.
    pub fn around(self, cells: impl IntoIterator<Item = Cell>, margin: usize) -> Self {
        let mut bounds = Bounds::default();
        cells.into_iter().filter(|&cell| self.contains(cell)).for_each(|cell| bounds.include(cell));
        let mut corners = bounds.corners().map(|cell| [cell.x, cell.y]);
        let Some((least, most)) = corners.next().zip(corners.next()) else { return self };
        let origin = [0, 1].map(|axis| least[axis].saturating_sub(margin).max(self.origin[axis]));
        let end = [0, 1].map(|axis| (most[axis] + margin + 1).min(self.origin[axis] + self.size[axis]));
        Self { origin, size: [0, 1].map(|axis| end[axis] - origin[axis]), ..self }
    }

    /// A part of at most `size`, with `cell` as near its middle as the edges allow.
    pub fn excerpt(self, cell: Cell, size: [usize; 2]) -> Self {
        let size = [0, 1].map(|axis| size[axis].min(self.size[axis]));
        let origin = [0, 1].map(|axis| {
            let last = self.origin[axis] + self.size[axis] - size[axis];
            [cell.x, cell.y][axis].saturating_sub(size[axis] / 2).clamp(self.origin[axis], last)
        });
        Self { origin, size, ..self }
    }

    /// `x 10 to 39, y 0 to 14`.
    pub fn describe(self) -> String {
        let ([x, y], [width, height]) = (self.origin, self.size);
        format!("x {x} to {}, y {y} to {}", x + width - 1, y + height - 1)
    }
}
