//! What can be said of a plan, in words that claim no more than the simulation does.

use std::cell::OnceCell;

use crate::evacuate::{Destinations, Evacuation, Plan, Status};
use crate::view::words::{count, decimal, grouped, rounded};
use crate::{Cell, memory};

/// One start, and what the plan says about it.
#[derive(Debug, Clone)]
pub struct Start<'a> {
    /// What people call it, or nothing.
    pub name: String,
    /// `None` if it is on a wall or off the map.
    pub cell: Option<Cell>,
    #[allow(missing_docs)]
    pub status: Status,
    #[allow(missing_docs)]
    pub route: Option<&'a Evacuation>,
}

impl<'a> Start<'a> {
    /// An open cell with no name.
    pub fn new(cell: Cell, route: Option<&'a Evacuation>) -> Self {
        Self { name: String::new(), cell: Some(cell), status: Status::of(route), route }
    }

    pub(super) fn leave_before(&self) -> Option<f64> {
        self.route?.leave_before
    }
}

/// A plan, a time of departure and units: the source of its summaries and its scenes.
///
/// ```
/// use mazeway::evacuate::{Hazard, Plan, Rules};
/// use mazeway::view::{PlanReport, Start};
/// use mazeway::{Cell, Grid, Shape};
///
/// let (shape, home) = (Shape::new(3, 1)?, Cell::new(0, 0));
/// let plan = Plan::new(Grid::open(shape), Hazard::new(shape, [5.0, 9.0, f64::NAN], None)?, Rules::new(1.0, 0.0))?;
/// let (report, route) = (PlanReport::new(&plan, 0.0).with_units("min", Some(30.0)), plan.evacuate(home, 0.0)?);
/// assert!(report.route(&Start::new(home, route.as_ref())).explain(false).starts_with("Leave before 5 min."));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct PlanReport<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) depart: f64,
    time_unit: &'static str,
    metres_per_cell: Option<f64>,
    /// Whether each cell has a route if there is no standoff, once that is needed.
    without_standoff: OnceCell<Vec<bool>>,
}

impl<'a> PlanReport<'a> {
    /// For people who leave at the time `depart`.
    pub fn new(plan: &'a Plan<'a>, depart: f64) -> Self {
        Self { plan, depart, time_unit: "", metres_per_cell: None, without_standoff: OnceCell::new() }
    }

    /// Gives times in `time_unit`, such as `min`, unless that is empty, and distances in metres.
    #[must_use]
    pub fn with_units(self, time_unit: &'static str, metres_per_cell: Option<f64>) -> Self {
        Self { time_unit, metres_per_cell, ..self }
    }

    /// What a reader should check before trusting the plan, in one line.
    pub fn assumptions(&self) -> String {
        let (rules, unit) =
            (self.plan.rules(), if self.time_unit.is_empty() { "unit of time" } else { self.time_unit });
        let speed = format!("the speed is {} per {unit}", self.distance(rules.step_time.recip()));
        let standoff = match rules.standoff {
            0.0 => "there is no standoff".into(),
            ..1.0 => "the standoff is less than a cell, so it closes none".into(),
            1.0 => "the standoff is 1 cell".into(),
            cells => format!("the standoff is {} cells", rounded(cells, 2)),
        };
        let end = self.plan.hazard().last_arrival().map_or("the hazard touches no cell".into(), |end| {
            format!("the run's last arrival is at {}, and nodata means untouched until then", self.time(end))
        });
        format!("{speed}; {standoff}; {end}")
    }

    /// One line about many `starts` that a planner can quote.
    pub fn summary(&self, starts: &[Start]) -> String {
        let with = |status| starts.iter().filter(|start| start.status == status).count();
        let first = starts.iter().filter_map(Start::leave_before).reduce(f64::min).unwrap_or(0.0);
        let parts = [
            (
                with(Status::Leave),
                ["must leave, before", "must leave, the first before"]
                    .map(|says| format!("{says} {}", self.time(first))),
            ),
            (with(Status::Clear), ["stays", "stay"].map(|verb| format!("{verb} {}", self.clear()))),
            (
                with(Status::TooLate),
                ["has", "have"].map(|verb| format!("{verb} no route at {}", self.time(self.depart))),
            ),
            (with(Status::OnWall), ["is", "are"].map(|verb| format!("{verb} on a wall"))),
            (with(Status::OffMap), ["is", "are"].map(|verb| format!("{verb} off the map"))),
        ];
        let parts = parts.iter().filter(|part| part.0 > 0);
        let parts: Vec<_> = parts
            .map(|(number, says)| format!("{} {}", grouped(*number), says[usize::from(*number > 1)]))
            .collect();
        format!("Of {}, with {}: {}.", count(starts.len(), "start"), self.precautions(), parts.join("; "))
    }

    /// One line about all the cells. Takes O(cells).
    pub fn summary_of_cells(&self) -> String {
        let [clear, in_time, too_late] = self.plan.count_cells(self.depart);
        format!(
            "{}: {} {}, {} to be left in time, {} with no way out",
            count(clear + in_time + too_late, "open cell"),
            grouped(clear),
            self.clear(),
            grouped(in_time),
            grouped(too_late)
        )
    }

    /// Whether `start` would have a route with no standoff; `None` if there is no standoff anyway.
    pub(super) fn has_route_without_standoff(&self, start: Cell) -> Option<bool> {
        let shape = self.plan.shape();
        let find = || {
            let plan = self.plan.without_standoff();
            memory::collect((0..shape.area()).map(|index| plan.has_route(shape.cell(index), self.depart)))
        };
        (self.plan.rules().standoff > 0.0)
            .then(|| self.without_standoff.get_or_init(find)[shape.index(start)])
    }

    /// `a standoff of 100 m and a margin of 5 min`.
    pub(super) fn precautions(&self) -> String {
        let rules = self.plan.rules();
        let standoff = if rules.standoff > 0.0 {
            format!("a standoff of {}", self.distance(rules.standoff))
        } else {
            "no standoff".into()
        };
        if rules.margin > 0.0 {
            format!("{standoff} and a margin of {}", self.duration(rules.margin))
        } else {
            standoff
        }
    }

    /// `clear until the run ends at 240 min`.
    pub(super) fn clear(&self) -> String {
        let end = self.plan.hazard().last_arrival();
        end.map_or("clear in this run".into(), |end| {
            format!("clear until the run ends at {}", self.time(end))
        })
    }

    /// What a legend calls the destinations.
    pub(super) fn destination(&self) -> String {
        match self.plan.rules().to {
            Destinations::Shelters(_) => "a shelter".into(),
            _ => format!("a destination: {}", self.clear()),
        }
    }

    /// `43.5 min`, or with no unit `time 43.5`.
    pub(super) fn time(&self, time: f64) -> String {
        if self.time_unit.is_empty() { format!("time {}", decimal(time)) } else { self.duration(time) }
    }

    /// `43.5 min`, or with no unit `43.5`.
    pub(super) fn duration(&self, time: f64) -> String {
        format!("{} {}", decimal(time), self.time_unit).trim_end().into()
    }

    /// ` (min)` for a legend, or nothing.
    pub(super) fn unit_in_brackets(&self) -> String {
        if self.time_unit.is_empty() { String::new() } else { format!(" ({})", self.time_unit) }
    }

    /// `127.3 m`, or with no scale `4.243 cells`.
    pub(super) fn distance(&self, cells: f64) -> String {
        let (length, unit) = self
            .metres_per_cell
            .map_or((cells, if cells == 1.0 { "cell" } else { "cells" }), |side| (cells * side, "m"));
        format!("{} {unit}", rounded(length, (3.0 - length.log10().floor()).clamp(0.0, 12.0) as usize))
    }
}
