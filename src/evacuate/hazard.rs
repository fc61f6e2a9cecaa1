//! A raster of arrival times, with its walls and destinations.

use std::borrow::Borrow;
use std::fmt;

use super::ground::{Dense, Mark, fill_border};
use super::search::{Search, Threat};
use super::{Evacuation, HazardError};
use crate::grid::Slot;
use crate::memory::Buffer;
use crate::{Cell, Error, Grid, Result, Shape};

/// The arrival time of a cell that is never hit.
pub(super) const UNTOUCHED: f64 = f64::INFINITY;
/// The arrival time of a wall or the border: before any walker.
pub(super) const WALL: f64 = f64::NEG_INFINITY;

/// Where a walk may end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Destinations<'a> {
    /// The untouched cells that are joined to the raster's border through untouched open cells.
    /// Enclosed ones, often a hole one cell wide inside a fire, may only be crossed.
    #[default]
    Border,
    /// Every untouched cell, enclosed or not.
    Islands,
    /// These cells, to be reached before the hazard is there.
    Shelters(&'a [Cell]),
}

/// How to read a raster of arrival times.
#[derive(Debug, Clone, Copy)]
pub struct Rules<'a> {
    /// How long a step takes, in the raster's own unit of time.
    pub step_time: f64,
    /// A value that means untouched, as infinity and NaN always do. It is compared exactly, so for
    /// times that were `f32` give it as that type rounds it.
    pub nodata: Option<f64>,
    /// Cells that cannot be entered. Their arrival times are ignored.
    pub walls: Option<&'a Grid>,
    /// Where a walk may end.
    pub to: Destinations<'a>,
}

impl Rules<'_> {
    /// No nodata, no walls, and the safe destinations.
    pub const fn new(step_time: f64) -> Self {
        Self { step_time, nodata: None, walls: None, to: Destinations::Border }
    }
}

/// When a fire or a flood gets to each cell, ready for any number of questions. It takes nine bytes
/// a cell. After s steps a walker may be on a cell only if departure + s · step time < arrival.
///
/// ```
/// use mazeway::evacuate::{Destinations, Hazard, Rules};
/// use mazeway::{Cell, Shape};
///
/// let flood = [5.0, 6.0, 7.0, 8.0];
/// let rules = Rules { to: Destinations::Shelters(&[Cell::new(3, 0)]), ..Rules::new(2.0) };
/// let hazard = Hazard::new(Shape::new(4, 1)?, flood, rules)?;
/// assert_eq!(hazard.fewest_steps(Cell::new(0, 0), 1.0)?, Some(3));
/// assert_eq!(hazard.evacuate(Cell::new(0, 0), 2.0)?, None);
/// assert_eq!(hazard.latest(), [2.0, 4.0, 6.0, 8.0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Hazard {
    shape: Shape,
    step_time: f64,
    /// For each slot.
    pub(super) times: Buffer<f64>,
    /// For each slot.
    pub(super) destinations: Vec<bool>,
}

impl Hazard {
    /// Reads one arrival time a cell, in row order. Refuses a negative time, and a raster with no
    /// destination. Takes O(cells).
    pub fn new(
        shape: Shape,
        arrival: impl IntoIterator<Item: Borrow<f64>, IntoIter: ExactSizeIterator>,
        rules: Rules,
    ) -> Result<Self> {
        let Rules { step_time, to, .. } = rules;
        if !(step_time > 0.0 && step_time.is_finite()) {
            return Err(HazardError::BadStepTime(step_time).into());
        }
        let times = read_times(shape, arrival.into_iter().map(|time| *time.borrow()), rules)?;
        let mut hazard = Self { shape, step_time, times, destinations: Vec::new() };
        hazard.destinations = hazard.find(to)?;
        Ok(hazard)
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How long a step takes.
    pub fn step_time(&self) -> f64 {
        self.step_time
    }

    /// When the hazard gets to `cell`; `None` if it is untouched, a wall or off the raster.
    pub fn arrival(&self, cell: Cell) -> Option<f64> {
        Some(self.time(cell)).filter(|time| time.is_finite())
    }

    /// When the hazard gets to the last open cell that it touches, if it touches any.
    pub fn last_arrival(&self) -> Option<f64> {
        self.times.iter().copied().filter(|time| time.is_finite()).reduce(f64::max)
    }

    /// Whether `cell` is a wall or off the raster.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.time(cell) == WALL
    }

    /// Whether a walk may end on `cell`.
    pub fn is_destination(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.destinations[self.shape.slot(cell) as usize]
    }

    /// Of the shortest walks from `start` to a destination for one who leaves at `depart`, one with
    /// the latest [`Evacuation::leave_before`]. Takes O(cells within that many steps).
    pub fn evacuate(&self, start: Cell, depart: f64) -> Result<Option<Evacuation>> {
        self.ask(start, depart, |search| search.evacuation())
    }

    /// The number of steps of [`Self::evacuate`], without the walk.
    pub fn fewest_steps(&self, start: Cell, depart: f64) -> Result<Option<usize>> {
        self.ask(start, depart, |search| search.fewest_steps())
    }

    fn ask<A>(
        &self,
        start: Cell,
        depart: f64,
        question: impl Fn(&mut Search<Dense, Race>) -> A,
    ) -> Result<A> {
        let start = self.require_open("start", start)?;
        if !(depart >= 0.0 && depart.is_finite()) {
            return Err(HazardError::BadDeparture(depart).into());
        }
        let marks = &mut Buffer::zeroed(self.shape.slots());
        let race =
            Race { times: &self.times, destinations: &self.destinations, step_time: self.step_time, depart };
        Ok(question(&mut Search::new(Dense { shape: self.shape, marks }, race, start)))
    }

    fn time(&self, cell: Cell) -> f64 {
        if self.shape.contains(cell) { self.times[self.shape.slot(cell) as usize] } else { WALL }
    }

    fn require_open(&self, role: &'static str, cell: Cell) -> Result<Slot> {
        self.shape.require(role, cell)?;
        if self.is_wall(cell) { Err(Error::OnWall { role, cell }) } else { Ok(self.shape.slot(cell)) }
    }

    /// Whether each slot is a destination.
    fn find(&self, to: Destinations) -> Result<Vec<bool>> {
        let untouched = || self.times.iter().map(|&time| time == UNTOUCHED).collect();
        let (found, none) = match to {
            Destinations::Border => (joined_to_border(self.shape, untouched()), HazardError::BorderIsHit),
            Destinations::Islands => (untouched(), HazardError::EverythingIsHit),
            Destinations::Shelters(shelters) => {
                let mut found = vec![false; self.shape.slots()];
                for &shelter in shelters {
                    found[self.require_open("shelter", shelter)? as usize] = true;
                }
                (found, HazardError::NoShelter)
            }
        };
        if found.contains(&true) { Ok(found) } else { Err(none.into()) }
    }
}

impl fmt::Debug for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Hazard of {} with a step time of {}", self.shape, self.step_time)
    }
}

/// The time for each slot: 0 or more, [`UNTOUCHED`] or [`WALL`].
fn read_times(
    shape: Shape,
    mut arrival: impl ExactSizeIterator<Item = f64>,
    rules: Rules,
) -> Result<Buffer<f64>> {
    shape.require_area(arrival.len())?;
    if let Some(walls) = rules.walls.filter(|walls| walls.shape() != shape) {
        return Err(Error::ShapesDiffer(shape, walls.shape()));
    }
    let nodata = rules.nodata.unwrap_or(UNTOUCHED);
    let mut walls = rules.walls.map(Grid::open_rows);
    let mut times = Buffer::zeroed(shape.slots());
    for (y, row) in shape.rows_in_mut(&mut times).enumerate() {
        for (time, given) in row.iter_mut().zip(&mut arrival) {
            *time = if given.is_nan() | (given == nodata) { UNTOUCHED } else { given };
        }
        let open = walls.as_mut().and_then(Iterator::next);
        if row.iter().fold(false, |any, &time| any | (time < 0.0))
            && let Some(x) = (0..row.len()).find(|&x| row[x] < 0.0 && open.is_none_or(|open| open[x]))
        {
            return Err(HazardError::NegativeTime { cell: Cell::new(x, y), time: row[x] }.into());
        }
        for (time, &open) in row.iter_mut().zip(open.unwrap_or_default()) {
            *time = if open { *time } else { WALL };
        }
    }
    fill_border(shape, &mut times, WALL);
    Ok(times)
}

/// The slots of `region` that are joined to the edge of the raster, filled a run of a row at a time.
fn joined_to_border(shape: Shape, mut region: Vec<bool>) -> Vec<bool> {
    let (width, height, stride) = (shape.width(), shape.height(), shape.stride());
    let mut joined = vec![false; shape.slots()];
    let slot = |x, y| shape.slot(Cell::new(x, y)) as usize;
    let sides = (0..height).flat_map(|y| [slot(0, y), slot(width - 1, y)]).map(|at| at..at + 1);
    let mut beside_joined = Vec::new();
    for edge in [0, height - 1].map(|y| slot(0, y)..slot(width, y)).into_iter().chain(sides) {
        beside_joined.push(edge);
        while let Some(mut span) = beside_joined.pop() {
            while let Some(inside) = span.find(|&at| region[at]) {
                let start = inside - region[..inside].iter().rev().take_while(|&&is_in| is_in).count();
                let end = inside + region[inside..].iter().take_while(|&&is_in| is_in).count();
                region[start..end].fill(false);
                joined[start..end].fill(true);
                beside_joined.extend([start - stride..end - stride, start + stride..end + stride]);
                span.start = end;
            }
        }
    }
    joined
}

/// The threat of a hazard to one who leaves at `depart`.
struct Race<'a> {
    times: &'a [f64],
    destinations: &'a [bool],
    step_time: f64,
    depart: f64,
}

impl Threat for Race<'_> {
    #[inline]
    fn admits(&self, slot: Slot, mark: Mark, steps: u32) -> bool {
        // However long the steps are, untouched ground stays open.
        let now = (self.depart + f64::from(steps) * self.step_time).min(f64::MAX);
        (mark >= 0) & (now < self.times[slot as usize])
    }

    #[inline]
    fn is_destination(&self, slot: Slot, _: Mark) -> bool {
        self.destinations[slot as usize]
    }

    #[inline]
    fn leave_before(&self, slot: Slot, _: Mark, steps: u32) -> f64 {
        self.times[slot as usize] - (f64::from(steps) * self.step_time).min(f64::MAX)
    }
}
