//! DEMs, and the catchments of gauges.

use std::sync::{Arc, OnceLock};

use mazeway::escape::{self, Filled};
use mazeway::geo::{CellSize, Distance};
use mazeway::view::{self, Gauge};
use mazeway::{Cell, Layer};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{bad_value, detached, solve};
use crate::convert::{self, Cells, with_dtype};
use crate::escape::{Drainage, Raster};
use crate::frame::Frame;
use crate::scene::Scene;

/// An array of any number type as floats, with NaN for `nodata`.
pub fn floats(array: &Bound<PyAny>, nodata: Option<f64>) -> PyResult<(mazeway::Shape, Layer<'static>)> {
    let py = array.py();
    with_dtype!(array => {
        let (shape, values) = convert::values(&array)?;
        Ok((shape, detached(py, || Layer::convert(values, nodata))?))
    })
}

fn filled(elevation: &Bound<PyAny>, nodata: Option<f64>) -> PyResult<(mazeway::Shape, Filled)> {
    let (shape, heights) = floats(elevation, nodata)?;
    Ok((shape, solve(elevation.py(), || escape::fill(shape, heights))?))
}

/// The filled heights as floats, with NaN for nodata.
#[pyfunction]
pub fn fill<'py>(elevation: &Bound<'py, PyAny>, nodata: Option<f64>) -> PyResult<Bound<'py, PyAny>> {
    let (py, (shape, filled)) = (elevation.py(), filled(elevation, nodata)?);
    Ok(match filled.into_heights() {
        Layer::F32(heights) => convert::raster(py, shape, heights.into_owned())?.into_any(),
        Layer::F64(heights) => convert::raster(py, shape, heights.into_owned())?.into_any(),
    })
}

#[pyfunction]
pub fn flow_directions<'py>(
    elevation: &Bound<'py, PyAny>,
    nodata: Option<f64>,
    frame: Option<&Frame>,
    encoding: &str,
) -> Raster<'py, i16> {
    let (py, encoding) = (elevation.py(), encoding.parse().map_err(bad_value)?);
    let sizes = solve(py, || frame.map_or(Ok(vec![CellSize::square(1.0)]), |frame| frame.0.cell_sizes()))?;
    let (shape, filled) = filled(elevation, nodata)?;
    let numbers = solve(py, move || Ok(filled.directions(&sizes)?.encode(encoding)))?;
    convert::raster(py, shape, numbers.into_values())
}

/// What every cell drains.
#[pyclass(frozen, module = "mazeway._native")]
pub struct Gauges(escape::Gauges, Arc<escape::Drainage>);

#[pymethods]
impl Gauges {
    #[new]
    fn new(py: Python, drainage: &Drainage, frame: Option<&Frame>) -> PyResult<Self> {
        solve(py, || {
            let sizes = frame.map(|frame| frame.0.cell_sizes()).transpose()?;
            Ok(Self(drainage.0.gauges(sizes.as_deref())?, drainage.0.clone()))
        })
    }

    /// Puts a gauge on each `(row, column)`. With `are_places`, one that has missed its river is refused.
    fn place(
        &self,
        py: Python,
        cells: PyReadonlyArray2<isize>,
        are_places: bool,
        snap: Option<&str>,
        reported_km2: Vec<f64>,
    ) -> PyResult<Catchments> {
        let snap = snap.map(str::parse::<Distance>).transpose().map_err(bad_value)?;
        let cells: &[[isize; 2]] = cells.as_slice()?.as_chunks().0;
        let place = |(at, &[row, column]): (usize, &[isize; 2])| {
            let cell = Cell::new(column as usize, row as usize);
            let outlet = match snap {
                Some(snap) => {
                    self.0.snap(cell, snap, reported_km2.get(at).copied().filter(|km2| !km2.is_nan()))
                }
                None if are_places => self.0.on_river(cell),
                None => self.0.at(cell),
            };
            Gauge::new(String::new(), outlet)
        };
        let gauges = solve(py, || cells.iter().enumerate().map(place).collect())?;
        Ok(Catchments(Arc::new(Placed { drainage: self.1.clone(), gauges, catchments: OnceLock::new() })))
    }
}

struct Placed {
    drainage: Arc<escape::Drainage>,
    gauges: Vec<Gauge>,
    catchments: OnceLock<escape::Catchments>,
}

impl Placed {
    fn catchments(&self) -> &escape::Catchments {
        self.catchments.get_or_init(|| {
            let cells = Vec::from_iter(self.gauges.iter().map(|gauge| Some(gauge.outlet.ok()?.cell)));
            self.drainage.catchments(&cells).expect("each gauge was put on a cell that has data")
        })
    }
}

#[pyclass(frozen, module = "mazeway._native")]
pub struct Catchments(Arc<Placed>);

#[pymethods]
impl Catchments {
    fn statuses(&self) -> Vec<&'static str> {
        self.0.gauges.iter().map(|gauge| gauge.outlet.err().unwrap_or("ok")).collect()
    }

    /// Six numbers a gauge: its row, column, cells, km², metres moved, and the km² of a larger river.
    fn measures<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let measures = self.0.gauges.iter().flat_map(|gauge| match gauge.outlet {
            Ok(escape::Outlet { cell, drains, moved_m, larger_river, .. }) => {
                let larger = larger_river.and_then(|(_, larger)| larger.km2);
                let [km2, moved, larger] =
                    [drains.km2, moved_m, larger].map(|value| value.unwrap_or(f64::NAN));
                [cell.y as f64, cell.x as f64, drains.cells as f64, km2, moved, larger]
            }
            Err(_) => [-1.0, -1.0, 0.0, f64::NAN, f64::NAN, f64::NAN],
        });
        PyArray1::from_iter(py, measures)
    }

    fn basins<'py>(&self, py: Python<'py>) -> Raster<'py, u32> {
        let basins = detached(py, || self.0.catchments().basins().clone())?;
        convert::raster(py, basins.shape(), basins.into_values())
    }

    /// For each gauge, for each polygon, the corners of each ring.
    fn outlines<'py>(&self, py: Python<'py>) -> PyResult<Vec<Vec<Vec<Cells<'py>>>>> {
        let outlines: Vec<_> = detached(py, || self.0.catchments().outlines().collect())?;
        let ring = |corners: Vec<Cell>| convert::indices(py, corners.into_iter());
        let rings = |polygon: escape::Polygon| polygon.rings.into_iter().map(ring).collect();
        outlines.into_iter().map(|polygons| polygons.into_iter().map(rings).collect()).collect()
    }

    fn scene(&self) -> Scene {
        let placed = self.0.clone();
        Scene::drawn_by(move |draw| {
            let catchments = placed.catchments();
            draw(view::Scene::catchments(&mazeway::escape(catchments.arrows()), catchments, &placed.gauges))
        })
    }
}
