//! Routes and distance fields.

use std::ops::ControlFlow::Continue;

use mazeway::geo::{self, Transform};
use mazeway::route::reference::{Search, search_between};
use mazeway::route::{self, CostDistances, Waypoints};
use mazeway::view::{self, RouteScene};
use mazeway::{Cell, Field, Path, Result, Terrain};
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
    frame: Option<geo::Frame>,
}

impl Question {
    pub fn new(walls: Walls, starts: Vec<Cell>, goals: Vec<Cell>, search: Option<usize>, frame: Option<&Frame>) -> Self {
        let search = search.and_then(|number| SEARCHES.get(number).copied());
        Self { walls, starts, goals, search, frame: frame.map(|frame| frame.0.clone()) }
    }

    pub fn answer(self, py: Python<'_>, straighten: bool) -> PyResult<Option<FoundRoute<'_>>> {
        let Some((path, line, visited)) = solve(py, || self.solve(straighten))? else { return Ok(None) };
        let answer = match &line {
            Some(line) => line.cost().into_bound_py_any(py)?,
            None if self.walls.0.terrain.counts_steps() => path.steps().into_bound_py_any(py)?,
            None => path.cost().into_bound_py_any(py)?,
        };
        let (cells, length) = (convert::indices(py, path.iter().copied())?, path.length());
        let waypoints = line.as_ref().map(|line| convert::indices(py, line.iter().copied())).transpose()?;
        let scene = Scene::new(move |draw| draw(self.scene(&path, line.as_ref())));
        Ok(Some((cells, answer, length, waypoints, visited, scene)))
    }

    /// The path, its waypoints, and how many cells a textbook search visited.
    fn solve(&self, straighten: bool) -> Result<Option<(Path, Option<Waypoints>, Option<usize>)>> {
        let (ground, Self { starts, goals, .. }) = (&self.walls.0, self);
        let (mut path, visited) = match self.search {
            Some(search) => {
                let outcome = search_between(ground.searched(), starts, goals, search, |_| Continue(()))?;
                (outcome.path, Some(outcome.visited))
            }
            None => (route::cheapest(ground.searched(), starts, goals)?, None),
        };
        if ground.penalised.is_some() {
            path = path.and_then(|path| ground.terrain.path(path.into()));
        }
        let Some(path) = path else { return Ok(None) };
        let line = straighten.then(|| route::waypoints(&ground.terrain, &path, ground.penalised.as_ref()));
        Ok(Some((path, line.transpose()?, visited)))
    }

    fn scene<'a>(&'a self, path: &'a Path, line: Option<&'a Waypoints>) -> view::Scene<'a> {
        let ground = &self.walls.0;
        let mut scene = RouteScene::new(&ground.terrain, &self.starts, &self.goals, Some(path));
        (scene.bare_walls, scene.penalised) = (ground.bare.as_ref(), ground.penalised.as_ref());
        (scene.search, scene.waypoints) = (self.search, line.map(Some));
        match self.world() {
            Some((transform, unit)) => view::Scene::from(scene).in_world(transform, unit),
            None => scene.into(),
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
            Self::Steps(field) => convert::raster(py, field.shape(), field.into_values()).map(Bound::into_any),
            Self::Costs(field) => convert::raster(py, field.shape(), field.into_values()).map(Bound::into_any),
        }
    }
}

/// Searches all of `terrain`, for travel from the `sources` or `toward` them.
pub fn search(terrain: &Terrain, sources: &[Cell], toward: bool) -> Result<CostDistances> {
    if toward { route::cost_distances_to(terrain, sources) } else { route::cost_distances(terrain, sources) }
}

/// The distances on `terrain`, along the routes that are cheapest on the `penalised` one if there is one.
pub fn measure(terrain: &Terrain, penalised: Option<&Terrain>, sources: &[Cell], toward: bool) -> Result<Distances> {
    Ok(match penalised {
        Some(penalised) => Distances::Costs(route::costs_along(terrain, &search(penalised, sources, toward)?, toward)),
        None if terrain.counts_steps() => Distances::Steps(route::distances(terrain.grid(), sources)?),
        None => Distances::Costs(search(terrain, sources, toward)?.into_field()),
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
    solve(py, || measure(&walls.terrain(movement)?, None, &sources, toward))?.into_array(py)
}
