//! Finding a route in the way that the flags ask for.

use std::ops::ControlFlow::Continue;

use anyhow::Result;

use super::Args;
use crate::cli::maps::Ground;
use crate::cli::progress::Progress;
use crate::route::reference::{Search, search_between};
use crate::route::{self, Waypoints};
use crate::view::{RouteScene, Scene};
use crate::{Cell, Path, Terrain};

/// The ground, with `--clearance`, `--search` and `--waypoints`.
pub struct Planner<'a> {
    pub ground: &'a Ground,
    /// The terrain with the clearance's penalty.
    pub penalised: Option<Terrain<'a>>,
    pub search: Option<Search>,
    wants_waypoints: bool,
}

/// What was found for one question.
pub struct Plan {
    /// With its cost on the ground, which leaves out the clearance's penalty.
    pub path: Option<Path>,
    pub waypoints: Option<Waypoints>,
    /// The cells that a textbook search visited.
    pub visited: Option<usize>,
}

impl Plan {
    /// The points and the cost of the answer: the waypoints if there are any, or else the path.
    pub fn line(&self) -> Option<(&[Cell], f64)> {
        let straight = self.waypoints.as_ref().map(|line| (line.cells(), line.cost()));
        straight.or(self.path.as_ref().map(|path| (path.cells(), path.cost())))
    }
}

impl<'a> Planner<'a> {
    pub fn new(args: &Args, ground: &'a Ground, progress: &Progress) -> Result<Self> {
        let clearance = args.clearance.map(|distance| ground.cells("--clearance", distance)).transpose()?;
        if clearance.is_some_and(|cells| cells > 0.0 && cells <= ground.radius) {
            progress.note("--clearance has no effect: it is measured from the wall, and is within --radius");
        }
        let walls = ground.bare.as_ref().unwrap_or(ground.terrain.grid());
        let penalised = clearance.filter(|&cells| cells > ground.radius);
        let penalised =
            penalised.map(|cells| route::with_clearance(&ground.terrain, walls, cells)).transpose()?;
        Ok(Self { ground, penalised, search: args.search.map(Into::into), wants_waypoints: args.waypoints })
    }

    /// Whether the answer is simply the least cost on the ground.
    pub fn is_plain(&self) -> bool {
        self.penalised.is_none() && self.search.is_none() && !self.wants_waypoints
    }

    /// The terrain on which routes are chosen.
    pub fn searched(&self) -> &Terrain<'a> {
        self.penalised.as_ref().unwrap_or(&self.ground.terrain)
    }

    pub fn plan(&self, starts: &[Cell], goals: &[Cell]) -> Result<Plan> {
        let terrain = &self.ground.terrain;
        let (mut path, visited) = match self.search {
            Some(search) => {
                let outcome = search_between(self.searched(), starts, goals, search, |_| Continue(()))?;
                (outcome.path, Some(outcome.visited))
            }
            None => (route::cheapest(self.searched(), starts, goals)?, None),
        };
        if self.penalised.is_some() {
            path = path.and_then(|path| terrain.path(path.into()));
        }
        let to_straighten = path.as_ref().filter(|_| self.wants_waypoints);
        let waypoints = to_straighten.map(|path| route::waypoints(terrain, path, self.penalised.as_ref()));
        Ok(Plan { waypoints: waypoints.transpose()?, path, visited })
    }

    pub fn scene<'s>(&'s self, starts: &[Cell], goals: &[Cell], plan: &'s Plan) -> Scene<'s> {
        let mut scene = RouteScene::new(&self.ground.terrain, starts, goals, plan.path.as_ref());
        scene.search = self.search;
        scene.bare_walls = self.ground.bare.as_ref();
        scene.penalised = self.penalised.as_ref();
        scene.waypoints = self.wants_waypoints.then_some(plan.waypoints.as_ref());
        scene.into()
    }
}
