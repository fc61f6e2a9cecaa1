//! Routes and distance fields.

use mazeway::geo::{self, Transform};
use mazeway::route::reference::Search;
use mazeway::route::{self, PlannedRoute, Planner};
use mazeway::{Cell, Field, Result, view};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::call::solve;
use crate::convert::{self, Cells, Index};
use crate::frame::Frame;
use crate::map::{WallSource, Walls, WallsArg};
use crate::scene::Scene;
use crate::terrain::MovementArgs;

/// In the order of `_route.SEARCHES`.
const SEARCHES: [Search; 4] = [Search::BreadthFirst, Search::DepthFirst, Search::Dijkstra, Search::AStar];

/// The arguments of `Route`: the path, the answer, the length, the waypoints and the cells visited.
pub type FoundRoute<'py> = (Cells<'py>, Bound<'py, PyAny>, f64, Option<Cells<'py>>, Option<usize>, Scene);

/// A question about a route, which its result keeps in order to draw itself.
pub struct Question {
    walls: Walls,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    search: Option<Search>,
    straightens: bool,
    frame: Option<geo::Frame>,
}

impl Question {
    pub fn new(
        walls: Walls,
        starts: Vec<Cell>,
        goals: Vec<Cell>,
        search: Option<usize>,
        straightens: bool,
        frame: Option<&Frame>,
    ) -> Self {
        let search = search.and_then(|number| SEARCHES.get(number).copied());
        Self { walls, starts, goals, search, straightens, frame: frame.map(|frame| frame.0.clone()) }
    }

    pub fn answer(self, py: Python<'_>) -> PyResult<Option<FoundRoute<'_>>> {
        let route = solve(py, || self.planner().route(&self.starts, &self.goals))?;
        let Some(path) = &route.path else { return Ok(None) };
        let answer = match &route.waypoints {
            Some(line) => line.cost().into_bound_py_any(py)?,
            None if self.walls.0.terrain.counts_steps() => path.steps().into_bound_py_any(py)?,
            None => path.cost().into_bound_py_any(py)?,
        };
        let (cells, length, visited) =
            (convert::indices(py, path.iter().copied())?, path.length(), route.visited);
        let waypoints =
            route.waypoints.as_ref().map(|line| convert::indices(py, line.iter().copied())).transpose()?;
        let scene = Scene::drawn_by(move |draw| draw(self.scene(&route)));
        Ok(Some((cells, answer, length, waypoints, visited, scene)))
    }

    fn planner(&self) -> Planner<'_> {
        let mut planner = self.walls.0.planner();
        (planner.search, planner.straightens) = (self.search, self.straightens);
        planner
    }

    fn scene<'a>(&'a self, route: &'a PlannedRoute) -> view::Scene<'a> {
        let bare_walls = self.walls.0.bare.as_ref();
        let scene = view::Scene::planned_route(self.planner(), &self.starts, &self.goals, route, bare_walls);
        match self.world() {
            Some((transform, unit)) => scene.in_world(transform, unit),
            None => scene,
        }
    }

    /// The map's coordinates and their unit, if lengths in them are true.
    fn world(&self) -> Option<(Transform, &'static str)> {
        let frame = self.frame.as_ref().filter(|frame| frame.metres_per_cell().is_ok())?;
        Some((frame.transform()?, frame.unit_symbol()))
    }
}

/// Whole steps where each costs 1, or else costs.
pub enum Distances {
    Steps(Field<i32>),
    Costs(Field<f64>),
}

impl Distances {
    pub fn into_array(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Steps(field) => {
                convert::raster(py, field.shape(), field.into_values()).map(Bound::into_any)
            }
            Self::Costs(field) => {
                convert::raster(py, field.shape(), field.into_values()).map(Bound::into_any)
            }
        }
    }
}

pub fn measure(planner: Planner, sources: &[Cell], toward: bool) -> Result<Distances> {
    Ok(if planner.searched().counts_steps() {
        Distances::Steps(route::distances(planner.terrain.grid(), sources)?)
    } else {
        Distances::Costs(planner.spread(sources, toward)?.into_costs())
    })
}

/// As `Map.distances`, on arrays that are only borrowed.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    walls: Option<WallsArg>,
    movement: MovementArgs,
    sources: Vec<Index>,
    toward: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (walls, movement, sources) = (WallSource::new(&walls)?, movement.borrow()?, convert::cells(sources));
    solve(py, || measure(Planner::new(&walls.terrain(movement)?), &sources, toward))?.into_array(py)
}
