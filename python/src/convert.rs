//! Between NumPy's arrays and the library's types.

use mazeway::{Cell, Shape};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::call::bad_value;

/// A cell as Python gives it: row, then column.
pub type Index = (usize, usize);
/// Cells as Python gets them, one to a row.
pub type Cells<'py> = Bound<'py, PyArray2<isize>>;

pub fn cell((row, column): Index) -> Cell {
    Cell::new(column, row)
}

pub fn cells(indices: Vec<Index>) -> Vec<Cell> {
    indices.into_iter().map(cell).collect()
}

/// Refuses a grid that is empty or past the limit.
#[pyfunction]
pub fn require_shape(rows: usize, columns: usize) -> PyResult<()> {
    Shape::new(columns, rows).map(drop).map_err(bad_value)
}

/// The shape and the values of an array in row order.
pub fn values<'a, T: Element>(array: &'a PyReadonlyArray2<T>) -> PyResult<(Shape, &'a [T])> {
    // `as_slice` would take column order too.
    if !array.is_c_contiguous() {
        return Err(bad_value("expected an array in row order"));
    }
    Ok((Shape::new(array.shape()[1], array.shape()[0]).map_err(bad_value)?, array.as_slice()?))
}

/// Gives NumPy one value a cell, without a copy.
pub fn raster<T: Element>(py: Python<'_>, shape: Shape, values: Vec<T>) -> PyResult<Bound<'_, PyArray2<T>>> {
    PyArray1::from_vec(py, values).reshape([shape.height(), shape.width()])
}

/// Rows of `(row, column)`.
pub fn indices(py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Cells<'_>> {
    pairs(py, cells.map(|cell| [cell.y, cell.x]))
}

pub fn pairs(py: Python<'_>, pairs: impl Iterator<Item = [usize; 2]>) -> PyResult<Cells<'_>> {
    let rows: Vec<_> = pairs.map(|pair| pair.map(|number| number as isize)).collect();
    let count = rows.len();
    PyArray1::from_vec(py, rows.into_flattened()).reshape([count, 2])
}

/// Evaluates `$body` with `$array` as a 2-D array of whichever number type it has.
macro_rules! with_dtype {
    ($array:ident => $body:expr) => {
        with_dtype!($array: u8, f64, f32, i16, i32, i64, i8, u16, u32, u64 => $body)
    };
    ($array:ident: $($type:ty),+ => $body:expr) => {
        $(if let Ok($array) = $array.cast::<numpy::PyArray2<$type>>() {
            let $array = numpy::PyArrayMethods::try_readonly($array)?;
            $body
        } else)+ {
            return Err(pyo3::exceptions::PyTypeError::new_err("expected a 2-D array of numbers"));
        }
    };
}
pub(crate) use with_dtype;
