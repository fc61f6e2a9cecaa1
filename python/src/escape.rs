//! Arrows, and where they lead.

use std::sync::Arc;

use mazeway::{Arrows, Encoding};
use numpy::{Element, PyArray2};
use pyo3::prelude::*;

use crate::call::{bad_value, detached, solve};
use crate::convert::{self, Cells, with_dtype};
use crate::scene::Scene;

#[pyclass(frozen, module = "mazeway._native")]
pub struct Drainage(Arc<mazeway::escape::Drainage>);

type Raster<'py, T> = PyResult<Bound<'py, PyArray2<T>>>;

impl Drainage {
    fn follow(py: Python, arrows: impl FnOnce() -> mazeway::Result<Arrows> + Send) -> PyResult<Self> {
        solve(py, || Ok(Self(Arc::new(mazeway::escape(&arrows()?)))))
    }

    fn raster<'py, T: Element>(
        &self,
        py: Python<'py>,
        values: fn(&mazeway::escape::Drainage) -> Vec<T>,
    ) -> Raster<'py, T> {
        convert::raster(py, self.0.arrows().shape(), detached(py, || values(&self.0))?)
    }
}

#[pymethods]
impl Drainage {
    #[staticmethod]
    fn from_text(py: Python, text: &str) -> PyResult<Self> {
        Self::follow(py, || text.parse())
    }

    #[staticmethod]
    fn from_codes(
        py: Python,
        codes: &Bound<PyAny>,
        encoding: Option<&str>,
        nodata: Option<f64>,
    ) -> PyResult<Self> {
        let encoding = encoding.map(str::parse::<Encoding>).transpose().map_err(bad_value)?;
        with_dtype!(codes => {
            let (shape, values) = convert::values(&codes)?;
            Self::follow(py, || Arrows::decode(shape, values, encoding, nodata))
        })
    }

    /// The counts, in the order of Python's `_COUNTS`.
    fn summary(&self, py: Python) -> PyResult<[usize; 9]> {
        let all = detached(py, || self.0.summary())?;
        Ok([
            all.answer,
            all.cells,
            all.edge,
            all.nodata,
            all.pit,
            all.trapped,
            all.loops,
            all.outlets,
            all.longest,
        ])
    }

    fn fates<'py>(&self, py: Python<'py>) -> Raster<'py, u8> {
        self.raster(py, |drainage| drainage.fates().iter().map(|&fate| fate as u8).collect())
    }

    fn basins<'py>(&self, py: Python<'py>) -> Raster<'py, u32> {
        self.raster(py, |drainage| drainage.basins().into_values())
    }

    fn steps<'py>(&self, py: Python<'py>) -> Raster<'py, i32> {
        self.raster(py, |drainage| drainage.steps().into_values())
    }

    fn upstream<'py>(&self, py: Python<'py>) -> Raster<'py, u32> {
        self.raster(py, |drainage| drainage.upstream().into_values())
    }

    fn loop_cells<'py>(&self, py: Python<'py>) -> PyResult<Vec<Cells<'py>>> {
        let loops: Vec<_> = detached(py, || self.0.loops().collect())?;
        loops.into_iter().map(|found| convert::indices(py, found.cells(self.0.arrows()))).collect()
    }

    fn scene(&self) -> Scene {
        Scene::escape(self.0.clone())
    }
}
