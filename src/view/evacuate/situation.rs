//! A meteor shower or a plan, behind the same few questions.

use std::cell::OnceCell;

use super::meteors::MeteorIndex;
use super::report::PlanReport;
use crate::Cell;
use crate::evacuate::reference::{self, Step};
use crate::evacuate::{Meteor, Plan};
use crate::view::figure::{Extent, Label, LegendEntry, Panel, Shading, Tile};
use crate::view::palette::{Ink, Tone};
use crate::view::words::decimal;

pub enum Situation<'a> {
    /// With their index, once that is needed.
    Meteors(&'a [Meteor], OnceCell<MeteorIndex<'a>>),
    Plan(&'a PlanReport<'a>),
}

impl Situation<'_> {
    pub fn report(&self) -> Option<&PlanReport<'_>> {
        if let Self::Plan(report) = self { Some(report) } else { None }
    }

    pub fn plan(&self) -> Option<&Plan<'_>> {
        Some(self.report()?.plan)
    }

    /// The most cells that the reference search may cover.
    pub fn cells(&self) -> usize {
        self.plan().map_or(5 * self.centres().len(), |plan| plan.shape().area())
    }

    pub fn depart(&self) -> f64 {
        self.report().map_or(0.0, |report| report.depart)
    }

    /// A time in a sentence.
    pub fn time(&self, time: f64) -> String {
        self.report().map_or_else(|| format!("time {}", decimal(time)), |report| report.time(time))
    }

    /// When `cell` itself is hit.
    pub fn arrival(&self, cell: Cell) -> Option<f64> {
        match self {
            Self::Plan(report) => report.plan.hazard().arrival(cell),
            Self::Meteors(meteors, index) => {
                index.get_or_init(|| MeteorIndex::new(meteors)).first_hit(cell).map(f64::from)
            }
        }
    }

    /// From when nobody may be on `cell`.
    pub fn deadline(&self, cell: Cell) -> Option<f64> {
        self.plan().map_or_else(|| self.arrival(cell), |plan| plan.deadline(cell))
    }

    /// How long a step takes, unless a wall is in its way.
    pub fn step_time(&self, from: Cell, to: Cell) -> Option<f64> {
        self.plan()
            .map_or(Some(1.0), |plan| Some(plan.terrain().step_cost(from, to)? * plan.rules().step_time))
    }

    pub fn is_destination(&self, cell: Cell) -> bool {
        self.plan().map_or_else(|| self.arrival(cell).is_none(), |plan| plan.is_destination(cell))
    }

    /// The cells of `extent` that have a deadline, with it, in no order.
    pub fn deadlines_in(&self, extent: Extent) -> Vec<(Cell, f64)> {
        match self {
            Self::Plan(PlanReport { plan, .. }) => {
                let open = plan.shape().cells().filter(|&cell| plan.terrain().grid().is_open(cell));
                open.filter_map(|cell| Some((cell, plan.deadline(cell)?))).collect()
            }
            Self::Meteors(meteors, _) => {
                let hits = reference::first_hits(meteors).into_iter().map(|(cell, time)| (cell, time.into()));
                hits.filter(|&(cell, _)| extent.contains(cell)).collect()
            }
        }
    }

    /// Where meteors fall; nowhere, on a raster.
    pub fn centres(&self) -> impl ExactSizeIterator<Item = Cell> {
        let meteors = if let Self::Meteors(meteors, _) = self { *meteors } else { &[] };
        meteors.iter().map(|meteor| meteor.centre())
    }

    /// Runs the reference search.
    pub fn search(&self, start: Cell, observe: impl FnMut(Step)) {
        match self {
            Self::Meteors(meteors, _) => reference::meteor_shower(meteors, observe),
            Self::Plan(report) => reference::evacuate(report.plan, start, report.depart, observe),
        };
    }

    /// What to draw, and how many meteors fall outside it. Meteors that lie far apart would shrink
    /// the route to a dot, so then it is only the ground round the cells that the search `reached`.
    pub fn extent(&self, reached: impl FnOnce() -> Vec<Cell>) -> (Extent, usize) {
        if let Some(plan) = self.plan() {
            return (plan.shape().into(), 0);
        }
        let plane = Extent { origin: [0, 0], size: [usize::MAX; 2], y_up: true };
        let origin = [Cell::new(0, 0)];
        let mut extent = plane.around(self.centres().chain(origin), 2);
        if extent.longer_side() > 32 && extent.area() > 64 * self.centres().len() {
            extent = plane.around(reached().into_iter().chain(origin), 4);
        }
        (extent, self.centres().filter(|&centre| !extent.contains(centre)).count())
    }

    /// A cell, in whatever `tone` gives for the time at which it is hit.
    pub fn tile(&self, cell: Cell, tone: impl Fn(f64) -> Tone) -> Tile {
        let (plan, arrival) = (self.plan(), self.arrival(cell));
        let tone = match arrival {
            _ if plan.is_some_and(|plan| !plan.terrain().grid().is_open(cell)) => {
                return Tile::plain(Ink::Wall);
            }
            _ if plan.map_or(arrival.is_none(), |plan| plan.is_destination(cell)) => Ink::Clear.into(),
            Some(time) => tone(time),
            None if self.deadline(cell).is_some() => Ink::TooNear.into(),
            None => Ink::Open.into(),
        };
        Tile { tone, label: arrival.map(Label::Number) }
    }

    /// The shades of the times at which cells are hit. Among meteors, their range comes from a sample.
    pub fn shading(&self, extent: Extent) -> Shading {
        let arrival = |cell| self.arrival(cell);
        match self.plan() {
            Some(plan) => Shading::over(Ink::Hit, plan.shape().cells().filter_map(arrival)),
            None => Shading::over(Ink::Hit, extent.samples().filter_map(arrival)),
        }
    }

    /// The hazard, with the cells for which `is_reached` is true picked out.
    pub fn panel<'p>(&'p self, extent: Extent, is_reached: impl Fn(Cell) -> bool + 'p) -> Panel<'p> {
        let shading = self.shading(extent);
        let (hit, destination) = match self.report() {
            Some(report) => {
                (format!("when the hazard arrives{}", report.unit_in_brackets()), report.destination())
            }
            None => ("the time when it is hit".into(), "never hit".into()),
        };
        let legend = vec![
            shading.legend(hit),
            LegendEntry::swatch(Ink::Visited, "can be reached"),
            LegendEntry::swatch(Ink::TooNear, "within the standoff"),
            LegendEntry::swatch(Ink::Clear, destination),
            LegendEntry::swatch(Ink::Open, "untouched, but no destination"),
            LegendEntry::swatch(Ink::Wall, "wall"),
        ];
        let mut panel = Panel::new(extent, legend, move |cell| {
            let tile = self.tile(cell, |time| shading.tone(time));
            if is_reached(cell) { Tile { tone: Ink::Visited.into(), ..tile } } else { tile }
        });
        panel.describe("hit at {}", |cell| self.arrival(cell));
        if let Some(plan) = self.plan() {
            panel.describe("closes at {}", |cell| {
                plan.deadline(cell).filter(|&time| Some(time) != self.arrival(cell))
            });
        }
        panel
    }
}
