//! Routes with a clearance, waypoints or a textbook search, in one call.

use std::ops::ControlFlow::Continue;

use super::reference::{Search, search_between};
use super::{CostDistances, Waypoints};
use crate::{Cell, Field, Path, Result, Terrain, parallel};

/// A terrain, and how to find routes on it. Its methods fail and cost as the functions that they call do.
///
/// ```
/// use mazeway::route::{Planner, with_clearance};
/// use mazeway::{Cell, Moves, Terrain};
///
/// let terrain = Terrain::new("#######\n.......\n.......\n.......".parse()?).with_moves(Moves::Eight);
/// let cautious = with_clearance(&terrain, terrain.grid(), 2.0)?;
/// let mut planner = Planner::new(&terrain);
/// (planner.penalised, planner.straightens) = (Some(&cautious), true);
///
/// let route = planner.route(&[Cell::new(0, 1)], &[Cell::new(6, 1)])?;
/// assert_eq!(route.path.unwrap()[3], Cell::new(3, 2));
/// assert_eq!(route.waypoints.unwrap().len(), 4);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Planner<'a> {
    /// The terrain that gives every answer its cost.
    pub terrain: &'a Terrain<'a>,
    /// That terrain [with a clearance](super::with_clearance), to choose the routes on.
    pub penalised: Option<&'a Terrain<'a>>,
    /// A textbook search to use in place of the fast one.
    pub search: Option<Search>,
    /// Whether a route is straightened into [`waypoints`](super::waypoints()).
    pub straightens: bool,
}

/// What a [`Planner`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlannedRoute {
    /// The route, if there is one. Its cost leaves out the clearance's penalty.
    pub path: Option<Path>,
    /// The straightened route, if that was asked for.
    pub waypoints: Option<Waypoints>,
    /// How many cells a textbook search visited, if one ran.
    pub visited: Option<usize>,
}

impl PlannedRoute {
    /// The points and the cost of the waypoints if there are any, or else of the path.
    pub fn line(&self) -> Option<(&[Cell], f64)> {
        let straight = self.waypoints.as_ref().map(|line| (line.cells(), line.cost()));
        straight.or(self.path.as_ref().map(|path| (path.cells(), path.cost())))
    }
}

impl<'a> Planner<'a> {
    /// Finds plain [`cheapest`](super::cheapest()) routes.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self { terrain, penalised: None, search: None, straightens: false }
    }

    /// The terrain on which routes are chosen.
    pub fn searched(&self) -> &'a Terrain<'a> {
        self.penalised.unwrap_or(self.terrain)
    }

    /// The route from any of `starts` to any of `goals`.
    pub fn route(&self, starts: &[Cell], goals: &[Cell]) -> Result<PlannedRoute> {
        let (mut path, visited) = match self.search {
            Some(search) => {
                let outcome = search_between(self.searched(), starts, goals, search, |_| Continue(()))?;
                (outcome.path, Some(outcome.visited))
            }
            None => (super::cheapest(self.searched(), starts, goals)?, None),
        };
        if self.penalised.is_some() {
            path = path.and_then(|path| self.terrain.path(path.into()));
        }
        let to_straighten = path.as_ref().filter(|_| self.straightens);
        let waypoints = to_straighten.map(|path| super::waypoints(self.terrain, path, self.penalised));
        Ok(PlannedRoute { waypoints: waypoints.transpose()?, path, visited })
    }

    /// The cost of the [line](PlannedRoute::line) for each `(start, goal)`, on all threads.
    pub fn costs(&self, queries: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
        match (self.penalised, self.search, self.straightens, queries) {
            (None, None, false, &[(start, goal)]) => Ok(vec![super::cost(self.terrain, start, goal)?]),
            (None, None, false, _) => super::costs(self.terrain, queries),
            _ => {
                let cost = |(start, goal)| Ok(self.route(&[start], &[goal])?.line().map(|(_, cost)| cost));
                parallel::map(queries.to_vec(), cost).into_iter().collect()
            }
        }
    }

    /// Finds every cell's route from the nearest of `sources`, or `toward` it. That differs on slopes.
    pub fn spread(&self, sources: &[Cell], toward: bool) -> Result<RouteTree<'a>> {
        let search = if toward { super::cost_distances_to } else { super::cost_distances };
        Ok(RouteTree { planner: *self, searched: search(self.searched(), sources)?, toward })
    }
}

/// A route between each cell and its nearest source, from [`Planner::spread`].
pub struct RouteTree<'a> {
    planner: Planner<'a>,
    searched: CostDistances,
    toward: bool,
}

impl RouteTree<'_> {
    /// As [`flow_field`](super::flow_field()).
    pub fn flow_field(&self) -> Field<u8> {
        super::flow_field(self.planner.terrain, &self.searched)
    }

    /// What each route costs without the clearance's penalty, with infinity as nodata. Takes O(cells).
    pub fn into_costs(self) -> Field<f64> {
        match self.planner.penalised {
            Some(_) => super::flow_field::costs_along(self.planner.terrain, &self.searched, self.toward),
            None => self.searched.into_field(),
        }
    }
}
