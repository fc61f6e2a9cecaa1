//! A hazard on a terrain, under a planner's rules.

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::course::Course;
use super::error::HazardError;
use super::evacuation::Evacuation;
use super::fastest::{self, Searches, Ties};
use super::hazard::Hazard;
use super::rules::{Prefer, Rules};
use super::time::{NEVER, TIE, rounded};
use super::{destinations, latest, safest, standoff};
use crate::search::Search;
use crate::{Cell, Error, Field, Result, Shape, Terrain, memory, parallel};

/// The routes that one thread measures at a time.
const ROUTES_A_TASK: usize = 256;

/// The deadline of each cell and the destinations, ready for any number of questions.
///
/// A cell's deadline is the earliest arrival within the standoff, less the margin. A route must reach
/// each of its cells before the deadline, and end a diagonal step before that of both cells beside it.
/// Times that differ by less than one part in 10⁹ are equal, and so too late.
///
/// ```
/// use mazeway::evacuate::{Destinations, Hazard, Plan, Rules};
/// use mazeway::{Cell, Grid, Shape};
///
/// let shape = Shape::new(4, 1)?;
/// let flood = Hazard::new(shape, [5.0, 6.0, 7.0, 8.0], None)?;
/// let mut rules = Rules::new(2.0, 0.0);
/// rules.to = Destinations::Shelters(vec![Cell::new(3, 0)]);
/// let plan = Plan::new(Grid::open(shape), flood, rules)?;
/// assert_eq!(plan.fewest_steps(Cell::new(0, 0), 1.0)?, Some(3));
/// assert_eq!(plan.evacuate(Cell::new(0, 0), 2.0)?, None);
/// assert_eq!(plan.latest(), [2.0, 4.0, 6.0, 8.0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Plan<'a> {
    terrain: Terrain<'a>,
    hazard: Hazard,
    rules: Rules,
    /// `None` if they are the arrival times.
    deadlines: Option<Vec<f64>>,
    is_destination: Vec<bool>,
    entrances: Vec<usize>,
    latest: OnceLock<Vec<f64>>,
    /// The latest departures that reach each cell more than a tie before its deadline.
    latest_without_ties: OnceLock<Vec<f64>>,
    spare: Mutex<Option<Searches>>,
}

impl<'a> Plan<'a> {
    /// Finds the deadlines and the destinations. The `terrain` may be a [`Grid`](crate::Grid), for four
    /// moves that each cost 1. Takes O(cells · standoff) in vector code, and nine bytes a cell.
    ///
    /// # Errors
    ///
    /// If the shapes differ, a number of the rules is out of range, an open cell's arrival time is
    /// negative, a shelter is not an open cell, or there is no destination.
    pub fn new(terrain: impl Into<Terrain<'a>>, mut hazard: Hazard, rules: Rules) -> Result<Self> {
        let (terrain, Rules { step_time, standoff, margin, .. }) = (terrain.into(), &rules);
        require(*step_time, f64::MIN_POSITIVE, HazardError::BadStepTime)?;
        require(*standoff, 0.0, HazardError::BadStandoff)?;
        require(*margin, 0.0, HazardError::BadMargin)?;
        if terrain.shape() != hazard.shape() {
            return Err(Error::ShapesDiffer(hazard.shape(), terrain.shape()));
        }
        hazard.drop_negative_times(terrain.grid())?;
        let (is_destination, entrances) = destinations::find(terrain.grid(), &hazard, &rules)?;
        let deadlines = (*standoff > 0.0 || *margin > 0.0).then(|| {
            let mut deadlines = standoff::earliest_within(hazard.shape(), hazard.times(), *standoff);
            if *margin > 0.0 {
                let less_margin =
                    |time: f64| if time * (1.0 - TIE) > *margin { rounded(time - margin) } else { 0.0 };
                deadlines.iter_mut().for_each(|time| *time = less_margin(*time));
            }
            deadlines
        });
        let (latest, latest_without_ties, spare) = Default::default();
        Ok(Self {
            terrain,
            hazard,
            rules,
            deadlines,
            is_destination,
            entrances,
            latest,
            latest_without_ties,
            spare,
        })
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.terrain.shape()
    }

    /// The ground.
    pub fn terrain(&self) -> &Terrain<'a> {
        &self.terrain
    }

    /// The arrival times.
    pub fn hazard(&self) -> &Hazard {
        &self.hazard
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The time at which `cell` closes; `None` if it stays clear until the run ends, or is off the raster.
    pub fn deadline(&self, cell: Cell) -> Option<f64> {
        Some(self.course().deadlines[self.index(cell)?]).filter(|&time| time < NEVER)
    }

    /// Whether a route may end on `cell`.
    pub fn is_destination(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.is_destination[index])
    }

    /// For each cell, the time before which one must leave it to get to a destination: 0 if that is
    /// too late already or there is no way out, infinite if a way out stays clear until the run ends,
    /// and NaN on a wall. It is after a departure exactly where [`Self::evacuate`] finds a route.
    ///
    /// The first question that a plan is asked takes O(cells · log cells) at worst, and keeps eight
    /// bytes a cell. After that this takes O(cells).
    pub fn latest(&self) -> Field<f64> {
        let (shape, course, mut values) =
            (self.shape(), self.course(), memory::with_capacity(self.shape().area()));
        for (y, row) in self.terrain.grid().open_rows().enumerate() {
            let latest = |(&open, cell)| if open { self.shown_latest(course, cell) } else { f64::NAN };
            values.extend(row.iter().zip(y * shape.width()..).map(latest));
        }
        Field { shape, values, nodata: None }
    }

    /// The value of [`Self::latest`] for one cell; `None` on a wall and off the raster.
    pub fn latest_at(&self, cell: Cell) -> Option<f64> {
        self.terrain.grid().is_open(cell).then(|| self.shown_latest(self.course(), self.shape().index(cell)))
    }

    /// Whether a route works for one who leaves `cell` at the time `depart`. It costs what
    /// [`Self::latest_at`] does.
    pub fn has_route(&self, cell: Cell, depart: f64) -> bool {
        self.index(cell).is_some_and(|cell| self.can_leave(cell, depart))
    }

    /// How many open cells stay clear, how many must be left in time, and how many have no route at the
    /// time `depart`. It costs what [`Self::latest`] does.
    pub fn count_cells(&self, depart: f64) -> [usize; 3] {
        let open = self
            .terrain
            .grid()
            .open_rows()
            .map(|row| row.iter().filter(|&&open| open).count())
            .sum::<usize>();
        let clear = self.departures().iter().filter(|&&time| time == NEVER).count();
        let with_route = (0..self.shape().area()).filter(|&cell| self.can_leave(cell, depart)).count();
        [clear, with_route - clear, open - with_route]
    }

    /// The route that the rules prefer for one who leaves `start` at the time `depart`, or `None` if no
    /// route works. After a plan's first question, it takes time for the cells that are nearer than the
    /// route's end. For many starts, [`Self::evacuate_all`] is far quicker.
    ///
    /// # Errors
    ///
    /// If `start` is not an open cell, or if `depart` is negative or after the run's last arrival.
    pub fn evacuate(&self, start: Cell, depart: f64) -> Result<Option<Evacuation>> {
        Ok(self.evacuate_all(&[start], depart)?.pop().flatten())
    }

    /// [`Self::evacuate`] for each start. They share their searches, so that thousands of them take
    /// only a few times as long as [`Self::latest`], and up to 45 bytes a cell.
    ///
    /// # Errors
    ///
    /// As [`Self::evacuate`].
    pub fn evacuate_all(&self, starts: &[Cell], depart: f64) -> Result<Vec<Option<Evacuation>>> {
        self.routes(starts, depart, self.rules.prefer)
    }

    /// The steps of the fastest route, whichever the rules prefer. With four moves that cost the same,
    /// no route has fewer. It costs what [`Self::evacuate`] does.
    ///
    /// # Errors
    ///
    /// As [`Self::evacuate`].
    pub fn fewest_steps(&self, start: Cell, depart: f64) -> Result<Option<usize>> {
        Ok(self.routes(&[start], depart, Prefer::Fastest)?[0].as_ref().map(Evacuation::steps))
    }

    /// The same plan with no standoff, to tell whether that is what leaves a start with no route.
    /// It costs what [`Self::new`] does.
    pub fn without_standoff(&self) -> Self {
        let rules = Rules { standoff: 0.0, ..self.rules.clone() };
        Self::new(self.terrain.clone(), self.hazard.clone(), rules)
            .expect("a smaller standoff loses no destination")
    }

    /// Refuses a time of departure about which the plan can say nothing.
    ///
    /// # Errors
    ///
    /// If `depart` is negative, or after the run's last arrival.
    pub fn require_departure(&self, depart: f64) -> Result<()> {
        require(depart, 0.0, HazardError::BadDeparture)?;
        match self.hazard.last_arrival() {
            Some(end) if depart > end * (1.0 + TIE) => Err(HazardError::AfterTheRun { depart, end }.into()),
            _ => Ok(()),
        }
    }

    fn routes(&self, starts: &[Cell], depart: f64, prefer: Prefer) -> Result<Vec<Option<Evacuation>>> {
        self.require_departure(depart)?;
        let index =
            |&start| self.terrain.grid().require_open("start", start).map(|_| self.shape().index(start));
        let starts = starts.iter().map(index).collect::<Result<Vec<_>>>()?;
        let mut distinct = starts.clone();
        distinct.sort_unstable();
        distinct.dedup();

        let course = self.course();
        let mut paths = self.paths(distinct, depart, prefer);
        let tasks = std::iter::from_fn(|| {
            (!paths.is_empty()).then(|| paths.split_off(paths.len().saturating_sub(ROUTES_A_TASK)))
        });
        let measure = |(start, cells)| {
            let mut route = course.measure(cells);
            if prefer == Prefer::Safest {
                // The same time, but rounded just as the raster has it.
                route.leave_before = course.shown(start, self.departures()[start]);
            }
            (start, route)
        };
        let routes =
            parallel::map(tasks.collect(), |paths| paths.into_iter().map(measure).collect::<Vec<_>>());
        let mut routes: HashMap<_, _> = routes.into_iter().flatten().collect();

        // The last of the starts in a cell takes its route, and the others get copies.
        let last: HashMap<_, _> = starts.iter().zip(0..).collect();
        let route = |(start, place)| {
            if last[start] == place { routes.remove(start) } else { routes.get(start).cloned() }
        };
        Ok(starts.iter().zip(0usize..).map(route).collect())
    }

    /// The path from each of `starts` that has one, in no order.
    fn paths(&self, mut starts: Vec<usize>, depart: f64, prefer: Prefer) -> Vec<(usize, Vec<Cell>)> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spare().take();
        let mut searches =
            kept.unwrap_or_else(|| Searches { forward: Search::new(self.shape()), backward: None });
        let paths = if prefer == Prefer::Safest {
            starts.retain(|&start| self.can_leave(start, depart));
            safest::routes(self.course(), self.departures(), starts, &mut searches)
        } else {
            let (course, latest) = (self.course().without_ties(), self.departures_without_ties());
            let starts: Vec<_> = starts
                .into_iter()
                .filter(|&start| depart < latest[start])
                .map(|start| (start, depart))
                .collect();
            let found = fastest::routes(course, latest, &starts, Ties::LatestDeparture, &mut searches);
            starts.iter().zip(found).filter_map(|(&(start, _), found)| Some((start, found?.cells))).collect()
        };
        *spare() = Some(searches);
        paths
    }

    /// Whether `depart` is more than a tie before the latest departure from `cell`. A tie is a share of
    /// the deadline that is met, which may be far greater, so a close call needs a pass of its own.
    #[inline]
    fn can_leave(&self, cell: usize, depart: f64) -> bool {
        let spare = self.departures()[cell] - depart;
        spare > 0.0
            && (spare > TIE * self.hazard.greatest_time() || depart < self.departures_without_ties()[cell])
    }

    #[inline]
    fn shown_latest(&self, course: Course, cell: usize) -> f64 {
        if self.can_leave(cell, 0.0) {
            course.shown(cell, self.departures()[cell]).unwrap_or(NEVER)
        } else {
            0.0
        }
    }

    #[inline]
    fn departures(&self) -> &[f64] {
        self.latest.get_or_init(|| latest::everywhere(self.course()))
    }

    fn departures_without_ties(&self) -> &[f64] {
        self.latest_without_ties.get_or_init(|| latest::everywhere(self.course().without_ties()))
    }

    fn course(&self) -> Course<'_> {
        Course {
            terrain: &self.terrain,
            step_time: self.rules.step_time,
            deadlines: self.deadlines.as_deref().unwrap_or(self.hazard.times()),
            share: 1.0,
            is_destination: &self.is_destination,
            entrances: &self.entrances,
            open_until: f64::NEG_INFINITY,
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.shape().contains(cell).then(|| self.shape().index(cell))
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Plan for {} with {:?}", self.shape(), self.rules)
    }
}

/// Refuses a number that is below `least` or not finite.
fn require(number: f64, least: f64, error: fn(f64) -> HazardError) -> Result<(), HazardError> {
    if (least..NEVER).contains(&number) { Ok(()) } else { Err(error(number)) }
}
