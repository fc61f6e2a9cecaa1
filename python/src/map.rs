//! A map that is read once, and the questions about it.

use std::path::PathBuf;
use std::sync::Arc;

use mazeway::formats::maps::{self, Unknown};
use mazeway::repair::Op;
use mazeway::route::Planner;
use mazeway::{Direction, Grid, Layer, Moves, Shape, Terrain, route};
use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{detached, solve};
use crate::convert::{self, Cells, Index};
use crate::frame::Frame;
use crate::hints::file_error;
use crate::route::{FoundRoute, Question, measure};
use crate::scene::Scene;
use crate::terrain::{Movement, MovementArgs};

/// All that a map's searches run on.
pub struct Ground {
    /// With the radius applied.
    pub terrain: Terrain<'static>,
    /// The walls before the radius added to them, if it did.
    pub bare: Option<Grid>,
    /// The terrain with the clearance's penalty, if there is one.
    pub penalised: Option<Terrain<'static>>,
}

impl Ground {
    pub fn planner(&self) -> Planner<'_> {
        let mut planner = Planner::new(&self.terrain);
        planner.penalised = self.penalised.as_ref();
        planner
    }
}

/// The ground, in a form that results can keep to draw it later.
#[derive(Clone)]
pub struct Walls(pub Arc<Ground>);

impl Walls {
    pub fn with<T>(&self, work: impl FnOnce(&Grid) -> T) -> T {
        work(self.0.terrain.grid())
    }
}

/// What `_map._native_walls` returns.
#[derive(FromPyObject)]
pub enum WallsArg<'py> {
    Array(PyReadonlyArray2<'py, bool>),
    Map(Bound<'py, Map>),
    Text(String),
}

/// Walls in a form that can be used without the GIL.
pub enum WallSource<'a> {
    Cells(Shape, &'a [bool]),
    Grid(&'a Grid),
    Text(&'a str),
    /// There are only those that the costs and the elevations make.
    None,
}

impl<'a> WallSource<'a> {
    pub fn new(walls: &'a Option<WallsArg>) -> PyResult<Self> {
        Ok(match walls {
            Some(WallsArg::Array(array)) => {
                convert::values(array).map(|(shape, cells)| Self::Cells(shape, cells))?
            }
            Some(WallsArg::Map(map)) => Self::Grid(map.get().bare_walls()),
            Some(WallsArg::Text(text)) => Self::Text(text),
            None => Self::None,
        })
    }

    /// The terrain with these walls. It borrows what it can.
    pub fn terrain(self, movement: Movement<'a>) -> mazeway::Result<Terrain<'a>> {
        let grid = match self {
            Self::Grid(grid) => return movement.on(grid),
            Self::Cells(shape, cells) => Grid::from_walls(shape.width(), shape.height(), cells)?,
            Self::Text(text) => text.parse()?,
            Self::None => Grid::open(movement.shape().ok_or(mazeway::Error::Empty)?),
        };
        movement.on(grid)
    }
}

#[pyclass(frozen, module = "mazeway._native")]
pub struct Map {
    pub walls: Walls,
}

impl Map {
    /// The `radius` and the `clearance` are in cells.
    fn on(mut terrain: Terrain<'static>, radius: f64, clearance: f64) -> mazeway::Result<Self> {
        let bare = (radius != 0.0).then(|| terrain.grid().clone());
        if bare.is_some() {
            terrain = route::with_radius(terrain, radius)?;
        }
        let walls = bare.as_ref().unwrap_or(terrain.grid());
        let penalised = (clearance != 0.0).then(|| route::with_clearance(&terrain, walls, clearance));
        let penalised = penalised.transpose()?.map(Terrain::into_owned);
        Ok(Self { walls: Walls(Arc::new(Ground { terrain, bare, penalised })) })
    }

    fn bare_walls(&self) -> &Grid {
        self.walls.0.bare.as_ref().unwrap_or(self.walls.0.terrain.grid())
    }
}

/// An edit's `op`, `at` and `letter`.
type Edit = (&'static str, usize, char);
/// As [`MovementArgs`], on the way out.
type MovementParts<'py> = (u8, Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>, f64);

#[pymethods]
impl Map {
    #[new]
    fn new(
        py: Python,
        walls: Option<WallsArg>,
        movement: MovementArgs,
        radius: f64,
        clearance: f64,
    ) -> PyResult<Self> {
        let (walls, movement) = (WallSource::new(&walls)?, movement.borrow()?);
        solve(py, || Self::on(walls.terrain(movement)?.into_owned(), radius, clearance))
    }

    /// A file's bare walls, its frame, and how many cells a radius of 1 is.
    #[staticmethod]
    fn read(
        py: Python,
        path: PathBuf,
        has_radius: bool,
        unknown_is_open: Option<bool>,
        nodata: Option<f64>,
        band: Option<usize>,
    ) -> PyResult<(Self, Frame, f64)> {
        let unknown = unknown_is_open.map(|is_open| if is_open { Unknown::Open } else { Unknown::Wall });
        let options = maps::Options { radius: None, unknown, nodata, band };
        let file =
            detached(py, || maps::read_map(&path, &options))?.map_err(|error| file_error(&path, error))?;
        file.radius_in_cells(has_radius.then_some(0.0)).map_err(|error| file_error(&path, error))?;
        let map = solve(py, || Self::on(file.grid.into(), 0.0, 0.0))?;
        Ok((map, Frame(file.frame), file.resolution.map_or(1.0, f64::recip)))
    }

    fn shape(&self) -> Index {
        let shape = self.walls.with(Grid::shape);
        (shape.height(), shape.width())
    }

    /// The walls with the radius, or the `bare` ones.
    #[pyo3(signature = (bare = false))]
    fn walls<'py>(&self, py: Python<'py>, bare: bool) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let grid = if bare { self.bare_walls() } else { self.walls.0.terrain.grid() };
        let walls = detached(py, || {
            let mut walls = Vec::with_capacity(grid.shape().area());
            grid.open_rows().for_each(|row| walls.extend(row.iter().map(|open| !open)));
            walls
        })?;
        convert::raster(py, grid.shape(), walls)
    }

    fn nearest_open(&self, py: Python, cell: Index, reach: f64) -> PyResult<Option<Index>> {
        let (grid, cell) = (self.walls.0.terrain.grid(), convert::cell(cell));
        solve(py, || {
            grid.shape().require("cell", cell)?;
            let centre = [cell.x as f64 + 0.5, cell.y as f64 + 0.5];
            let open =
                if grid.is_open(cell) { Some(cell) } else { route::nearest_open(grid, cell, centre, reach) };
            Ok(open.map(|cell| (cell.y, cell.x)))
        })
    }

    /// A copy of what it was made with.
    fn movement<'py>(&self, py: Python<'py>) -> PyResult<MovementParts<'py>> {
        let terrain = &self.walls.0.terrain;
        let array = |layer: &Layer| match layer {
            Layer::F32(values) => convert::raster(py, terrain.shape(), values.to_vec()).map(Bound::into_any),
            Layer::F64(values) => convert::raster(py, terrain.shape(), values.to_vec()).map(Bound::into_any),
        };
        let (costs, elevation) =
            (terrain.costs().map(array).transpose()?, terrain.elevation().map(array).transpose()?);
        Ok((if terrain.moves() == Moves::Eight { 8 } else { 4 }, costs, elevation, terrain.cell_size()))
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Index>,
        goals: Vec<Index>,
        search: Option<usize>,
        straighten: bool,
        frame: Option<&Frame>,
    ) -> PyResult<Option<FoundRoute<'py>>> {
        let (starts, goals) = (convert::cells(starts), convert::cells(goals));
        Question::new(self.walls.clone(), starts, goals, search, straighten, frame).answer(py)
    }

    fn waypoints<'py>(&self, py: Python<'py>, path: Vec<Index>) -> PyResult<Cells<'py>> {
        let Ground { terrain, penalised, .. } = &*self.walls.0;
        let line = solve(py, || route::waypoints(terrain, &convert::cells(path), penalised.as_ref()))?;
        convert::indices(py, line.iter().copied())
    }

    fn route_costs<'py>(
        &self,
        py: Python<'py>,
        pairs: Vec<(Index, Index)>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let pairs = Vec::from_iter(
            pairs.into_iter().map(|(start, goal)| (convert::cell(start), convert::cell(goal))),
        );
        let costs = solve(py, || self.walls.0.planner().costs(&pairs))?;
        Ok(PyArray1::from_iter(py, costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY))))
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Index>,
        toward: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let sources = convert::cells(sources);
        solve(py, || measure(self.walls.0.planner(), &sources, toward))?.into_array(py)
    }

    fn directions<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Index>,
        toward: bool,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let sources = convert::cells(sources);
        let codes = solve(py, || Ok(self.walls.0.planner().spread(&sources, toward)?.flow_field()))?;
        convert::raster(py, codes.shape(), codes.into_values())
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
