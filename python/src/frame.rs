//! Where an array lies in the world.

use mazeway::geo::{self, Crs, Distance, GeoError, Transform};
use mazeway::{Error, Shape};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::call::{bad_value, solve};
use crate::convert::{self, Cells, Index};
use crate::hints::question_error;

/// The shape, the affine transform, the coordinate system, and whether ties between rows go up.
type Parts = (Index, Option<[f64; 6]>, Option<String>, bool);

#[pyclass(frozen, module = "mazeway._native")]
pub struct Frame(pub geo::Frame);

#[pymethods]
impl Frame {
    #[new]
    #[pyo3(signature = (shape, affine, crs, ties_go_up, /))]
    fn new(shape: Index, affine: Option<[f64; 6]>, crs: Option<String>, ties_go_up: bool) -> PyResult<Self> {
        let transform = affine.map(Transform::from_affine).transpose().map_err(question_error)?;
        let transform = transform.map(|transform| Transform { ties_go_up, ..transform });
        let shape = Shape::new(shape.1, shape.0).map_err(question_error)?;
        Ok(Self(geo::Frame::new(shape, transform).with_crs(crs.map(Crs::new))))
    }

    fn parts(&self) -> Parts {
        let (shape, transform) = (self.0.shape(), self.0.transform());
        (
            (shape.height(), shape.width()),
            transform.map(Transform::to_affine),
            self.0.crs().map(Crs::definition),
            transform.is_some_and(|transform| transform.ties_go_up),
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Parts) {
        (py.get_type::<Self>(), self.parts())
    }

    fn metres_per_cell(&self) -> PyResult<f64> {
        self.0.metres_per_cell().map_err(question_error)
    }

    fn metres_per_height_unit(&self) -> f64 {
        self.0.metres_per_height_unit()
    }

    fn row_areas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let sizes = solve(py, || self.0.cell_sizes())?;
        Ok(PyArray1::from_iter(py, sizes.iter().map(|size| size.area)))
    }

    /// A distance with a unit, in cells.
    fn in_cells(&self, distance: &str) -> PyResult<f64> {
        distance.parse::<Distance>().map_err(bad_value)?.in_cells(&self.0).map_err(question_error)
    }

    /// The cell of each row of `points`, or -1, -1 off the map.
    fn cells_at<'py>(
        &self,
        py: Python<'py>,
        points: PyReadonlyArray2<f64>,
        lonlat: bool,
    ) -> PyResult<Cells<'py>> {
        let points: &[[f64; 2]] = points.as_slice()?.as_chunks().0;
        let cells = solve(py, || {
            let (transform, lonlat) = (self.transform()?, lonlat.then(|| self.0.lonlat()).transpose()?);
            let cell = |point| {
                transform.cell_at(lonlat.as_ref().map_or(Some(point), |to| to.to_map(point))?, self.0.shape())
            };
            Ok(Vec::from_iter(
                points.iter().map(|&point| cell(point).map_or([usize::MAX; 2], |cell| [cell.y, cell.x])),
            ))
        })?;
        convert::pairs(py, cells.into_iter())
    }

    /// The point at each row of `places`, which are rows and columns from the first cell's outer corner.
    fn points_at<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<f64>,
        lonlat: bool,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let places: &[[f64; 2]] = places.as_slice()?.as_chunks().0;
        let points = solve(py, || {
            let (transform, lonlat) = (self.transform()?, lonlat.then(|| self.0.lonlat()).transpose()?);
            let points = places.iter().map(|&[row, column]| transform.point([column, row]));
            let convert =
                |point| lonlat.as_ref().map_or(point, |to| to.to_degrees(point).unwrap_or([f64::NAN; 2]));
            Ok(Vec::from_iter(points.flat_map(convert)))
        })?;
        PyArray1::from_vec(py, points).reshape([places.len(), 2])
    }
}

impl Frame {
    fn transform(&self) -> Result<Transform, Error> {
        Ok(self.0.transform().ok_or(GeoError::NoTransform)?)
    }
}
