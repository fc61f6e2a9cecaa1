//! Meteors, and plans on arrays of arrival times.

use std::sync::Arc;

use mazeway::evacuate::{Destinations, Prefer, Rules, Status};
use mazeway::view::{self, PlanReport, Start};
use mazeway::{Cell, Evacuation, Grid, Hazard, Meteor, Number};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::call::{bad_value, detached, solve};
use crate::convert::{self, Cells, Index, with_dtype};
use crate::frame::Frame;
use crate::scene::Scene;
use crate::terrain::MovementArgs;

/// A path, its travel time and length, `leave_before`, `destination_until`, and its picture.
type Route<'py> = (Cells<'py>, f64, f64, Option<f64>, Option<f64>, Scene);

fn route<'py>(path: Cells<'py>, route: &Evacuation, scene: Scene) -> Route<'py> {
    (path, route.travel_time, route.path.length(), route.leave_before, route.destination_until, scene)
}

#[pyfunction]
pub fn meteor_shower<'py>(py: Python<'py>, strikes: PyReadonlyArray2<u32>) -> PyResult<Option<Route<'py>>> {
    let rows = strikes.as_slice()?.as_chunks().0;
    let (meteors, found) = solve(py, || {
        let meteors: Vec<_> = rows.iter().copied().map(Meteor::from).collect();
        mazeway::meteor_shower(&meteors).map(|found| (meteors, found))
    })?;
    let Some(found) = found else { return Ok(None) };
    let (path, kept) = (convert::pairs(py, found.path.iter().map(|cell| [cell.x, cell.y]))?, found.clone());
    Ok(Some(route(
        path,
        &found,
        Scene::drawn_by(move |draw| draw(view::Scene::meteors(&meteors, Some(&kept)))),
    )))
}

/// The step time, the standoff, the margin, whether the fastest route is preferred, the shelters, and
/// whether islands are destinations.
type RuleArgs = (f64, f64, f64, bool, Option<Vec<Index>>, bool);

#[pyclass(frozen, module = "mazeway._native")]
#[derive(Clone)]
pub struct Plan {
    plan: Arc<mazeway::Plan<'static>>,
    time_unit: &'static str,
    metres_per_cell: Option<f64>,
}

impl Plan {
    fn report(&self, depart: f64) -> PlanReport<'_> {
        PlanReport::new(&self.plan, depart).with_units(self.time_unit, self.metres_per_cell)
    }

    /// A place off the map has no cell.
    fn start<'a>(&self, cell: Option<Cell>, route: Option<&'a Evacuation>) -> Start<'a> {
        let without_cell = |status| Start { name: String::new(), cell: None, status, route };
        match cell.filter(|&cell| self.plan.shape().contains(cell)) {
            Some(cell) if self.plan.terrain().grid().is_open(cell) => Start::new(cell, route),
            Some(_) => without_cell(Status::OnWall),
            None => without_cell(Status::OffMap),
        }
    }

    fn route<'py>(&self, py: Python<'py>, found: Arc<Evacuation>, depart: f64) -> PyResult<Route<'py>> {
        let (this, kept) = (self.clone(), found.clone());
        let scene = Scene::drawn_by(move |draw| {
            draw(this.report(depart).route(&Start::new(kept.path[0], Some(&kept))))
        });
        Ok(route(convert::indices(py, found.path.iter().copied())?, &found, scene))
    }
}

/// The status and the route of each start, their summary, and their picture.
type Routes<'py> = (Vec<&'static str>, Vec<Option<Route<'py>>>, String, Scene);

#[pymethods]
impl Plan {
    #[new]
    fn new(
        py: Python,
        runs: Vec<(Bound<PyAny>, Option<f64>)>,
        walls: Option<PyReadonlyArray2<bool>>,
        movement: MovementArgs,
        rules: RuleArgs,
        time_unit: Option<&str>,
        frame: Option<&Frame>,
    ) -> PyResult<Self> {
        let mut hazard = None::<Hazard>;
        for (arrival, nodata) in runs {
            let run = with_dtype!(arrival => {
                let (shape, times) = convert::values(&arrival)?;
                solve(py, || Hazard::new(shape, times.iter().map(|time| time.to_f64()), nodata))?
            });
            hazard = Some(if let Some(hazard) = hazard { solve(py, || hazard.merge(&run))? } else { run });
        }
        let hazard = hazard.ok_or_else(|| bad_value("arrival must hold at least one run"))?;

        let (step_time, standoff, margin, is_fastest, shelters, islands) = rules;
        let mut rules = Rules::new(step_time, standoff);
        (rules.margin, rules.prefer) = (margin, if is_fastest { Prefer::Fastest } else { Prefer::Safest });
        rules.to = match shelters {
            Some(shelters) => Destinations::Shelters(convert::cells(shelters)),
            None if islands => Destinations::Islands,
            None => Destinations::Border,
        };
        let (walls, movement) = (walls.as_ref().map(convert::values).transpose()?, movement.borrow()?);
        let plan = solve(py, || {
            let grid = match walls {
                Some((shape, walls)) => Grid::from_walls(shape.width(), shape.height(), walls)?,
                None => Grid::open(hazard.shape()),
            };
            mazeway::Plan::new(movement.on(grid)?.into_owned(), hazard, rules)
        })?;
        Ok(Self {
            plan: Arc::new(plan),
            time_unit: ["s", "min", "h"].into_iter().find(|&unit| Some(unit) == time_unit).unwrap_or(""),
            metres_per_cell: frame.and_then(|frame| frame.0.metres_per_cell().ok()),
        })
    }

    fn last_arrival(&self) -> Option<f64> {
        self.plan.hazard().last_arrival()
    }

    fn evacuate<'py>(&self, py: Python<'py>, start: Index, depart: f64) -> PyResult<Option<Route<'py>>> {
        let found = solve(py, || self.plan.evacuate(convert::cell(start), depart))?;
        found.map(|found| self.route(py, found.into(), depart)).transpose()
    }

    fn evacuate_all<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Option<Index>>,
        depart: f64,
    ) -> PyResult<Routes<'py>> {
        let cells: Vec<_> = starts.into_iter().map(|start| start.map(convert::cell)).collect();
        let open = |cell: &Option<Cell>| cell.filter(|&cell| self.plan.terrain().grid().is_open(cell));
        let found =
            solve(py, || self.plan.evacuate_all(&Vec::from_iter(cells.iter().filter_map(open)), depart))?;
        let mut found = found.into_iter();
        let found: Vec<_> =
            cells.iter().map(|cell| open(cell).and_then(|_| found.next()?.map(Arc::new))).collect();

        let starts: Vec<_> =
            cells.iter().zip(&found).map(|(&cell, route)| self.start(cell, route.as_deref())).collect();
        let (statuses, summary) =
            (starts.iter().map(|start| start.status.name()).collect(), self.report(depart).summary(&starts));
        let routes =
            found.iter().map(|route| route.clone().map(|route| self.route(py, route, depart)).transpose());
        let (routes, this) = (routes.collect::<PyResult<_>>()?, self.clone());
        let scene = Scene::drawn_by(move |draw| {
            let starts = cells.iter().zip(&found).map(|(&cell, route)| this.start(cell, route.as_deref()));
            draw(this.report(depart).starts(&Vec::from_iter(starts)))
        });
        Ok((statuses, routes, summary, scene))
    }

    fn latest<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        convert::raster(py, self.plan.shape(), detached(py, || self.plan.latest().into_values())?)
    }

    fn scene(&self) -> Scene {
        let this = self.clone();
        Scene::drawn_by(move |draw| draw(this.report(0.0).latest()))
    }
}

/// A speed with a unit, in metres a second.
#[pyfunction]
pub fn metres_per_second(speed: &str) -> PyResult<f64> {
    Ok(speed.parse::<mazeway::geo::Speed>().map_err(bad_value)?.metres_per_second)
}
