//! A value for each cell.

use std::ops::Deref;

use crate::{Cell, Result, Shape};

/// A result with one value a cell. It can be used as a slice in row order.
///
/// ```
/// use mazeway::{Cell, Field, Shape};
///
/// let steps = Field::new(Shape::new(3, 1)?, vec![0, 1, -1], Some(-1))?;
/// assert_eq!((steps.get(Cell::new(1, 0)), steps.get(Cell::new(2, 0))), (Some(1), None));
/// assert_eq!(steps, [0, 1, -1]);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Field<T> {
    pub(crate) shape: Shape,
    pub(crate) values: Vec<T>,
    pub(crate) nodata: Option<T>,
}

impl<T: Copy + PartialOrd> Field<T> {
    /// A field in which `nodata`, and NaN, stand for no value.
    ///
    /// # Errors
    ///
    /// If there is not one value a cell.
    pub fn new(shape: Shape, values: Vec<T>, nodata: Option<T>) -> Result<Self> {
        shape.require_area(values.len())?;
        Ok(Self { shape, values, nodata })
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What the cells with no value hold.
    pub fn nodata(&self) -> Option<T> {
        self.nodata
    }

    /// The value of `cell`, unless it has none or is off the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        let value = self.shape.contains(cell).then(|| self.values[self.shape.index(cell)])?;
        (Some(value) != self.nodata && value.partial_cmp(&value).is_some()).then_some(value)
    }

    /// What every cell holds, in row order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// As [`Self::values`], to keep.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }
}

impl<T> Deref for Field<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for Field<T> {
    fn eq(&self, values: &[T; N]) -> bool {
        **self == *values
    }
}

impl<T: PartialEq> PartialEq<Vec<T>> for Field<T> {
    fn eq(&self, values: &Vec<T>) -> bool {
        **self == **values
    }
}
