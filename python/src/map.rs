//! Walls, and the questions about them: route, distances and repair.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};

use mazeway::formats::maps::{self, Unknown};
use mazeway::formats::raster::Transform;
use mazeway::repair::Op;
use mazeway::{Direction, Grid};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{bad_value, detached, solve};
use crate::convert::{self, Cells, Index};
use crate::hints::file_error;
use crate::scene::Scene;

/// A grid that results can keep, to draw it later. Its walls never change; the lock is for the
/// memory that searches share.
#[derive(Clone)]
pub struct Walls(Arc<RwLock<mazeway::Map>>);

impl Walls {
    pub fn with<T>(&self, work: impl FnOnce(&Grid) -> T) -> T {
        work(self.0.read().unwrap_or_else(PoisonError::into_inner).grid())
    }
}

#[pyclass(frozen, module = "mazeway._native")]
pub struct Map {
    pub walls: Walls,
    transform: Option<Transform>,
}

impl Map {
    fn of(grid: Grid) -> Self {
        Self { walls: Walls(Arc::new(RwLock::new(grid.into()))), transform: None }
    }
}

/// An edit's `op`, `at` and `letter`.
type Edit = (&'static str, usize, char);

#[pymethods]
impl Map {
    #[staticmethod]
    fn from_array(py: Python, walls: PyReadonlyArray2<bool>) -> PyResult<Self> {
        let (shape, walls) = convert::values(&walls)?;
        solve(py, || Grid::from_walls(shape.width(), shape.height(), walls)).map(Self::of)
    }

    #[staticmethod]
    fn from_text(py: Python, text: &str) -> PyResult<Self> {
        solve(py, || text.parse()).map(Self::of)
    }

    #[staticmethod]
    fn read(py: Python, path: PathBuf, radius: Option<f64>, unknown_is_open: Option<bool>) -> PyResult<Self> {
        let unknown = unknown_is_open.map(|is_open| if is_open { Unknown::Open } else { Unknown::Wall });
        let options = maps::Options { unknown, ..Default::default() };
        let file =
            detached(py, || maps::read_map(&path, &options))?.map_err(|error| file_error(&path, error))?;
        let radius = file.radius_in_cells(radius).map_err(|error| file_error(&path, error))?;
        let grid = solve(py, || mazeway::route::inflate(&file.grid, radius))?;
        Ok(Self { transform: file.frame.transform(), ..Self::of(grid) })
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let closed = |grid: &Grid| (grid.shape(), grid.open_rows().flatten().map(|open| !open).collect());
        let (shape, walls) = detached(py, || self.walls.with(closed))?;
        convert::raster(py, shape, walls)
    }

    fn cell_at(&self, x: f64, y: f64) -> PyResult<Index> {
        let transform = self.transform.ok_or_else(|| bad_value("this map has no world coordinates"))?;
        let cell = transform.cell_at([x, y], self.walls.with(Grid::shape));
        cell.map(|cell| (cell.y, cell.x))
            .ok_or_else(|| bad_value(format_args!("the point {x},{y} is off the map")))
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Index,
        goal: Index,
    ) -> PyResult<Option<(Cells<'py>, Scene)>> {
        let (start, goal) = (convert::cell(start), convert::cell(goal));
        let found = solve(py, || match self.walls.0.try_write() {
            Ok(mut map) => Ok(map.route(start, goal)?.cloned()),
            // Another thread has the shared memory.
            Err(_) => self.walls.with(|grid| mazeway::route(grid, start, goal)),
        })?;
        let Some(path) = found else { return Ok(None) };
        Ok(Some((
            convert::indices(py, path.cells().iter().copied())?,
            Scene::route(self.walls.clone(), start, goal, path),
        )))
    }

    fn distances<'py>(&self, py: Python<'py>, sources: Vec<Index>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let field = solve(py, || self.walls.with(|grid| mazeway::distances(grid, &convert::cells(sources))))?;
        convert::raster(py, field.shape(), field.into_values())
    }

    fn repair(
        &self,
        py: Python,
        start: Index,
        goal: Index,
        commands: &str,
    ) -> PyResult<Option<(String, Vec<Edit>, Scene)>> {
        let (start, goal) = (convert::cell(start), convert::cell(goal));
        solve(py, || {
            let commands = Direction::parse_all(commands)?;
            let found = self.walls.with(|grid| mazeway::repair(grid, start, goal, &commands))?;
            Ok(found.map(|repair| {
                let name = |op| if op == Op::Insert { "insert" } else { "delete" };
                let edits = repair
                    .edits
                    .iter()
                    .map(|edit| (name(edit.op), edit.at, edit.direction.letter()))
                    .collect();
                (
                    Direction::spell(&repair.commands),
                    edits,
                    Scene::repair(self.walls.clone(), start, goal, commands, repair),
                )
            }))
        })
    }
}
