//! The views of an evacuation: one route and its time to spare, where a walker is cut off, the latest
//! departure from each cell, and many starts by their deadlines.

mod meteors;
mod overview;
mod replay;
mod report;
mod route;
mod situation;

pub use report::{PlanReport, Start};

use super::Scene;
use crate::Cell;
use crate::evacuate::{Evacuation, Meteor, Status};
use overview::Overview;
use route::RouteView;
use situation::Situation;

impl<'a> Scene<'a> {
    /// The argument and the answer of [`crate::evacuate::meteor_shower`].
    pub fn meteors(meteors: &'a [Meteor], route: Option<&'a Evacuation>) -> Self {
        let situation = Situation::Meteors(meteors, Default::default());
        Self::new(RouteView { situation, start: Cell::new(0, 0), status: Status::of(route), route })
    }
}

impl PlanReport<'_> {
    /// The answer for one start.
    pub fn route<'s>(&'s self, start: &Start<'s>) -> Scene<'s> {
        let &Start { cell, status, route, .. } = start;
        Scene::new(RouteView {
            situation: Situation::Plan(self),
            start: cell.unwrap_or(Cell::new(0, 0)),
            status,
            route,
        })
    }

    /// Many starts on the hazard, each in the colour of its deadline.
    pub fn starts<'s>(&'s self, starts: &'s [Start<'s>]) -> Scene<'s> {
        Scene::new(Overview { situation: Situation::Plan(self), report: self, starts: Some(starts) })
    }

    /// The latest departure from each cell.
    pub fn latest(&self) -> Scene<'_> {
        Scene::new(Overview { situation: Situation::Plan(self), report: self, starts: None })
    }
}
