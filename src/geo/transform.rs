//! From cells to map coordinates, and back.

use super::GeoError;
use crate::{Cell, Result, Shape};

/// Where a grid lies in the world. Points are `[x, y]`.
///
/// ```
/// use mazeway::geo::Transform;
/// use mazeway::{Cell, Shape};
///
/// let transform = Transform::north_up([100.0, 500.0], [30.0, 30.0]);
/// assert_eq!(transform.centre(Cell::new(1, 0)), [145.0, 485.0]);
/// assert_eq!(transform.cell_at([131.0, 499.0], Shape::new(2, 2)?), Some(Cell::new(1, 0)));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    /// The outer corner of the first cell.
    pub origin: [f64; 2],
    /// The way from one column to the next.
    pub column: [f64; 2],
    /// The way from one row to the next.
    pub row: [f64; 2],
    /// Whether a point between two rows is in the upper, as in ROS, or the lower, as in GDAL.
    pub ties_go_up: bool,
}

/// A point within this many cells of a border is on it, so that 0.3 is in the fourth cell of 0.1.
const ON_THE_BORDER: f64 = 1e-9;
/// Grids whose corners are within this many cells coincide. Text headers round that much.
const SAME_PLACE: f64 = 1e-3;

impl Transform {
    /// Columns that run east and rows that run south from `origin`.
    pub fn north_up(origin: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self { origin, column: [width, 0.0], row: [0.0, -height], ties_go_up: false }
    }

    /// From the six numbers of rasterio's `Affine`: x = a·column + b·row + c, y = d·column + e·row + f.
    ///
    /// # Errors
    ///
    /// If they are not finite, or give a cell no area.
    pub fn from_affine([a, b, c, d, e, f]: [f64; 6]) -> Result<Self> {
        let transform = Self { origin: [c, f], column: [a, d], row: [b, e], ties_go_up: false };
        transform.is_usable().then_some(transform).ok_or(GeoError::BadTransform.into())
    }

    /// The inverse of [`Self::from_affine`].
    pub fn to_affine(self) -> [f64; 6] {
        [self.column[0], self.row[0], self.origin[0], self.column[1], self.row[1], self.origin[1]]
    }

    /// Whether columns run east and rows south.
    pub fn is_north_up(&self) -> bool {
        self.column[0] > 0.0 && self.row[1] < 0.0 && self.column[1] == 0.0 && self.row[0] == 0.0
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> [f64; 2] {
        [self.column, self.row].map(|[x, y]| x.hypot(y))
    }

    /// The side of a cell that is square, or nearly so: the mean of its width and height.
    pub fn cell_side(&self) -> f64 {
        let [width, height] = self.cell_size();
        width.midpoint(height)
    }

    /// The middle of `cell`.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        self.point([cell.x as f64 + 0.5, cell.y as f64 + 0.5])
    }

    /// The cell of a grid of `shape` that holds `point`.
    pub fn cell_at(&self, point: [f64; 2], shape: Shape) -> Option<Cell> {
        let [x, y] = self.place(point);
        let nudge = if self.ties_go_up { -ON_THE_BORDER } else { ON_THE_BORDER };
        let (x, y) = (x + ON_THE_BORDER, y + nudge);
        Some(Cell::new(x as usize, y as usize)).filter(|&cell| x >= 0.0 && y >= 0.0 && shape.contains(cell))
    }

    /// The four corners of a grid of `shape`, clockwise from the first cell's.
    pub fn corners(&self, shape: Shape) -> [[f64; 2]; 4] {
        let (width, height) = (shape.width() as f64, shape.height() as f64);
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|place| self.point(place))
    }

    /// Whether both put a grid of `shape` in the same place.
    pub(super) fn coincides(&self, other: &Self, shape: Shape) -> bool {
        self.corners(shape).into_iter().zip(other.corners(shape)).all(|(ours, theirs)| {
            let (ours, theirs) = (self.place(ours), self.place(theirs));
            (ours[0] - theirs[0]).hypot(ours[1] - theirs[1]) <= SAME_PLACE
        })
    }

    /// Whether it is finite, and gives a cell an area.
    pub(crate) fn is_usable(&self) -> bool {
        self.origin.iter().all(|value| value.is_finite()) && self.area().is_normal()
    }

    /// The point that lies `x` columns and `y` rows from the origin.
    pub fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + x * self.column[axis] + y * self.row[axis])
    }

    /// The inverse of [`Self::point`].
    pub fn place(&self, point: [f64; 2]) -> [f64; 2] {
        let offset = [point[0] - self.origin[0], point[1] - self.origin[1]];
        [cross(offset, self.row) / self.area(), cross(self.column, offset) / self.area()]
    }

    /// The area of a cell, negative if the rows run south.
    pub(super) fn area(&self) -> f64 {
        cross(self.column, self.row)
    }
}

fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
