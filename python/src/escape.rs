//! Arrows, and where they lead.

use std::sync::Arc;

use mazeway::escape::{Arrow, Streams};
use mazeway::geo::{Area, GeoError};
use mazeway::{Arrows, Encoding, Error, Field};
use numpy::{Element, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{bad_value, detached, solve};
use crate::convert::{self, Cells, Index, with_dtype};
use crate::frame::Frame;
use crate::hydrology::floats;
use crate::scene::Scene;

#[pyclass(frozen, module = "mazeway._native")]
pub struct Drainage(pub Arc<mazeway::escape::Drainage>);

pub type Raster<'py, T> = PyResult<Bound<'py, PyArray2<T>>>;

/// The cells of all reaches, and for each reach the end of its cells, its order and its area.
type Reaches<'py> = (Cells<'py>, Vec<(usize, u8, Option<f64>)>);

/// The number that `encoding` writes for nodata.
#[pyfunction]
pub fn nodata_of(encoding: &str) -> PyResult<i16> {
    encoding.parse().map(Encoding::nodata).map_err(bad_value)
}

fn cell_sizes(frame: Option<&Frame>) -> mazeway::Result<Vec<mazeway::geo::CellSize>> {
    frame.ok_or(GeoError::NoTransform)?.0.cell_sizes()
}

impl Drainage {
    fn follow(py: Python, arrows: impl FnOnce() -> mazeway::Result<Arrows> + Send) -> PyResult<Self> {
        solve(py, || Ok(Self(Arc::new(mazeway::escape(&arrows()?)))))
    }

    fn raster<'py, T: Element + Copy + PartialOrd>(
        &self,
        py: Python<'py>,
        field: impl FnOnce(&mazeway::escape::Drainage) -> mazeway::Result<Field<T>> + Send,
    ) -> Raster<'py, T> {
        convert::raster(py, self.0.arrows().shape(), solve(py, || field(&self.0))?.into_values())
    }

    fn streams(&self, min_area: Area, frame: Option<&Frame>) -> mazeway::Result<Streams> {
        let sizes = frame.map(|frame| frame.0.cell_sizes()).transpose()?;
        self.0.streams(min_area, sizes.as_deref())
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

    fn shape(&self) -> Index {
        (self.0.arrows().shape().height(), self.0.arrows().shape().width())
    }

    fn fates<'py>(&self, py: Python<'py>) -> Raster<'py, u8> {
        self.raster(py, |drainage| {
            let fates = drainage.fates().into_values().into_iter().map(|fate| fate as u8);
            Field::new(drainage.arrows().shape(), fates.collect(), None)
        })
    }

    fn basins<'py>(&self, py: Python<'py>) -> Raster<'py, u32> {
        self.raster(py, |drainage| Ok(drainage.basins()))
    }

    fn steps<'py>(&self, py: Python<'py>) -> Raster<'py, i32> {
        self.raster(py, |drainage| Ok(drainage.steps()))
    }

    fn upstream<'py>(&self, py: Python<'py>) -> Raster<'py, u32> {
        self.raster(py, |drainage| Ok(drainage.upstream()))
    }

    fn area<'py>(&self, py: Python<'py>, frame: Option<&Frame>) -> Raster<'py, f64> {
        self.raster(py, |drainage| drainage.areas(&cell_sizes(frame)?))
    }

    fn length<'py>(&self, py: Python<'py>, frame: Option<&Frame>) -> Raster<'py, f64> {
        self.raster(py, |drainage| drainage.lengths(&cell_sizes(frame)?))
    }

    fn accumulate<'py>(&self, weights: &Bound<'py, PyAny>, nodata: Option<f64>) -> Raster<'py, f64> {
        let (py, ours) = (weights.py(), self.0.arrows().shape());
        let accumulate = |shape, layer: mazeway::Layer<'_>| {
            self.raster(py, |drainage| match shape == ours {
                true => drainage.accumulate(layer),
                false => Err(Error::ShapesDiffer(ours, shape)),
            })
        };
        match weights.extract::<PyReadonlyArray2<f64>>() {
            Ok(plain) if nodata.is_none() => {
                convert::values(&plain).and_then(|(shape, values)| accumulate(shape, values.into()))
            }
            _ => floats(weights, nodata).and_then(|(shape, layer)| accumulate(shape, layer)),
        }
    }

    fn order<'py>(&self, py: Python<'py>, min_area: Option<&str>, frame: Option<&Frame>) -> Raster<'py, u8> {
        let min_area = min_area.map(str::parse).transpose().map_err(bad_value)?;
        self.raster(py, |drainage| match min_area {
            Some(cells @ Area::Cells(_)) => Ok(self.streams(cells, None)?.into_order()),
            Some(area) => Ok(self.streams(area, frame)?.into_order()),
            None => Ok(drainage.order()),
        })
    }

    fn reaches<'py>(&self, py: Python<'py>, min_area: &str, frame: Option<&Frame>) -> PyResult<Reaches<'py>> {
        let (min_area, mut cells) = (min_area.parse().map_err(bad_value)?, Vec::new());
        let reaches = solve(py, || {
            let streams = self.streams(min_area, frame)?;
            let reaches = streams.reaches().map(|reach| {
                cells.extend(reach.cells);
                (cells.len(), reach.order, reach.area_km2)
            });
            Ok(reaches.collect())
        })?;
        Ok((convert::indices(py, cells.into_iter())?, reaches))
    }

    fn catchment<'py>(&self, py: Python<'py>, outlet: Index) -> Raster<'py, bool> {
        self.raster(py, |drainage| {
            let catchments = drainage.catchments(&[convert::cell(outlet)])?;
            let inside = catchments.basins().iter().map(|&basin| basin > 0);
            Field::new(drainage.arrows().shape(), inside.collect(), None)
        })
    }

    fn directions<'py>(&self, py: Python<'py>, encoding: &str) -> Raster<'py, i16> {
        let encoding = encoding.parse().map_err(bad_value)?;
        self.raster(py, |drainage| Ok(drainage.arrows().encode(encoding)))
    }

    fn undefined_sinks<'py>(&self, py: Python<'py>) -> PyResult<Cells<'py>> {
        convert::indices(py, self.0.arrows().undefined_sinks())
    }

    fn new_pits<'py>(&self, py: Python<'py>) -> PyResult<Cells<'py>> {
        convert::indices(py, self.0.new_pits())
    }

    /// Arguments for `from_codes` that give the same arrows, with the faults that `directions` would repair.
    fn codes<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyArray2<i16>>, &'static str, i16)> {
        const A_SUM_OF_CODES: i16 = 3;
        let (arrows, shape) = (self.0.arrows(), self.0.arrows().shape());
        let encoding = arrows.encoding().unwrap_or(Encoding::Esri);
        let mut codes = detached(py, || arrows.encode(encoding))?.into_values();
        arrows.undefined_sinks().for_each(|cell| codes[shape.index(cell)] = A_SUM_OF_CODES);
        for cell in arrows.missing_pits() {
            if let Arrow::Flow(heading) = arrows.get(cell) {
                codes[shape.index(cell)] = encoding.numbers()[heading as usize];
            }
        }
        Ok((convert::raster(py, shape, codes)?, encoding.name(), encoding.nodata()))
    }

    fn loop_cells<'py>(&self, py: Python<'py>) -> PyResult<Vec<Cells<'py>>> {
        let loops: Vec<_> = detached(py, || self.0.loops().collect())?;
        loops.into_iter().map(|found| convert::indices(py, found.cells(self.0.arrows()))).collect()
    }

    fn scene(&self) -> Scene {
        let drainage = self.0.clone();
        Scene::drawn_by(move |draw| draw(mazeway::view::Scene::escape(&drainage)))
    }
}
