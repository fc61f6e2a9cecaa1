//! A question and its answer, kept so that a result can be drawn later.

use mazeway::{Cell, Direction, Repair, view};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::call::detached;
use crate::map::Walls;

/// Turns a scene into the bytes of a picture or of a text.
type Draw = fn(view::Scene) -> Vec<u8>;

#[pyclass(frozen, module = "mazeway._native")]
pub struct Scene(Box<dyn Fn(Draw) -> Vec<u8> + Send + Sync>);

impl Scene {
    pub fn repair(walls: Walls, start: Cell, goal: Cell, commands: Vec<Direction>, repair: Repair) -> Self {
        Self(Box::new(move |draw| {
            walls.with(|grid| draw(view::Scene::repair(grid, start, goal, &commands, Some(&repair))))
        }))
    }

    /// From a function that makes the scene and hands it to its argument.
    pub fn drawn_by(scene: impl Fn(Draw) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self(Box::new(scene))
    }
}

#[pymethods]
impl Scene {
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        detached(py, || self.0(|scene| scene.png()))
    }

    fn html(&self, py: Python) -> PyResult<Vec<u8>> {
        detached(py, || self.0(|scene| scene.html().into()))
    }

    fn explain(&self, py: Python) -> PyResult<Vec<u8>> {
        detached(py, || self.0(|scene| scene.explain(false).into()))
    }

    /// A pickled result keeps its answer, and `None` in place of the whole grid.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (py.None().bind(py).get_type(), PyTuple::empty(py))
    }
}
