//! Meteors and rasters of arrival times, behind the same few questions.

use std::cell::OnceCell;

use super::meteors::MeteorIndex;
use crate::Cell;
use crate::evacuate::reference::{self, Step};
use crate::evacuate::{Hazard, Meteor};
use crate::view::figure::Extent;

pub enum Arrivals<'a> {
    /// With their index, once that is needed.
    Meteors(&'a [Meteor], OnceCell<MeteorIndex<'a>>),
    Raster(&'a Hazard),
}

impl Arrivals<'_> {
    /// The most cells that the reference search may cover.
    pub fn cells(&self) -> usize {
        self.raster().map_or(5 * self.centres().len(), |hazard| hazard.shape().area())
    }

    fn raster(&self) -> Option<&Hazard> {
        if let Self::Raster(hazard) = self { Some(hazard) } else { None }
    }

    pub fn arrival(&self, cell: Cell) -> Option<f64> {
        match self {
            Self::Raster(hazard) => hazard.arrival(cell),
            Self::Meteors(meteors, index) => {
                index.get_or_init(|| MeteorIndex::new(meteors)).first_hit(cell).map(f64::from)
            }
        }
    }

    pub fn step_time(&self) -> f64 {
        self.raster().map_or(1.0, Hazard::step_time)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.raster().is_some_and(|hazard| hazard.is_wall(cell))
    }

    /// Whether a cell that is hit is a destination all the same.
    pub fn is_shelter(&self, cell: Cell) -> bool {
        self.raster().is_some_and(|hazard| hazard.is_destination(cell))
    }

    pub fn is_destination(&self, cell: Cell) -> bool {
        self.raster().map_or_else(|| self.arrival(cell).is_none(), |hazard| hazard.is_destination(cell))
    }

    /// The cells of `extent` that are hit, and when, in no order.
    pub fn hits_in(&self, extent: Extent) -> Vec<(Cell, f64)> {
        match self {
            Self::Raster(hazard) => {
                hazard.shape().cells().filter_map(|cell| Some((cell, hazard.arrival(cell)?))).collect()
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
    pub fn search(&self, start: Cell, depart: f64, observe: impl FnMut(Step)) {
        match self {
            Self::Meteors(meteors, _) => reference::meteor_shower(meteors, observe),
            Self::Raster(hazard) => reference::evacuate(hazard, start, depart, observe),
        };
    }

    /// What to draw, and how many meteors fall outside it. Meteors strewn far and thin would shrink
    /// the route to a dot, so then it is only the ground round the cells that the search `reached`.
    pub fn extent(&self, reached: impl FnOnce() -> Vec<Cell>) -> (Extent, usize) {
        if let Some(hazard) = self.raster() {
            return (hazard.shape().into(), 0);
        }
        let plane = Extent { origin: [0, 0], size: [usize::MAX; 2], y_up: true };
        let origin = [Cell::new(0, 0)];
        let mut extent = plane.around(self.centres().chain(origin), 2);
        if extent.longer_side() > 32 && extent.area() > 64 * self.centres().len() {
            extent = plane.around(reached().into_iter().chain(origin), 4);
        }
        (extent, self.centres().filter(|&centre| !extent.contains(centre)).count())
    }
}
