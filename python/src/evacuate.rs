//! Meteors and hazard rasters.

use std::sync::Arc;

use mazeway::Number;
use mazeway::evacuate::{Destinations, Rules};
use mazeway::{Grid, Meteor};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{detached, solve};
use crate::convert::{self, Cells, Index, with_dtype};
use crate::map::Map;
use crate::scene::Scene;

/// A path, its `leave_before` and its picture.
type Walk<'py> = PyResult<Option<(Cells<'py>, Option<f64>, Scene)>>;

#[pyfunction]
pub fn meteor_shower<'py>(py: Python<'py>, strikes: PyReadonlyArray2<u32>) -> Walk<'py> {
    let rows = strikes.as_slice()?.as_chunks().0;
    let (meteors, found) = solve(py, || {
        let meteors: Vec<_> = rows.iter().copied().map(Meteor::from).collect();
        mazeway::meteor_shower(&meteors).map(|found| (meteors, found))
    })?;
    let Some(walk) = found else { return Ok(None) };
    let path = convert::pairs(py, walk.path.iter().map(|cell| [cell.x, cell.y]))?;
    Ok(Some((path, walk.leave_before, Scene::meteors(meteors, walk))))
}

#[pyclass(frozen, module = "mazeway._native")]
pub struct Hazard(Arc<mazeway::Hazard>);

#[pymethods]
impl Hazard {
    #[new]
    fn new(
        py: Python,
        arrival: &Bound<PyAny>,
        step_time: f64,
        walls: Option<&Map>,
        nodata: Option<f64>,
        shelters: Option<Vec<Index>>,
        islands: bool,
    ) -> PyResult<Self> {
        let shelters = shelters.map(convert::cells);
        let to = match &shelters {
            Some(shelters) => Destinations::Shelters(shelters),
            None if islands => Destinations::Islands,
            None => Destinations::Border,
        };
        with_dtype!(arrival => {
            let (shape, times) = convert::values(&arrival)?;
            let read = |walls: Option<&Grid>| {
                let times = times.iter().map(|time| time.to_f64());
                mazeway::Hazard::new(shape, times, Rules { step_time, nodata, walls, to })
            };
            solve(py, || walls.map_or_else(|| read(None), |map| map.walls.with(|grid| read(Some(grid)))))
        })
        .map(|hazard| Self(Arc::new(hazard)))
    }

    fn evacuate<'py>(&self, py: Python<'py>, start: Index, depart: f64) -> Walk<'py> {
        let start = convert::cell(start);
        let Some(walk) = solve(py, || self.0.evacuate(start, depart))? else { return Ok(None) };
        let path = convert::indices(py, walk.path.iter().copied())?;
        Ok(Some((path, walk.leave_before, Scene::hazard(self.0.clone(), start, depart, walk))))
    }

    fn latest<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        convert::raster(py, self.0.shape(), detached(py, || self.0.latest())?)
    }
}
