//! The arrival times of a simulated fire or flood.

use std::borrow::Borrow;
use std::fmt;

use super::error::HazardError;
use super::time::{NEVER, earlier};
use crate::{Cell, Error, Grid, Result, Shape, memory};

/// When a fire or a flood gets to each cell, in one run of a simulation or the earliest of several.
/// It takes eight bytes a cell.
///
/// ```
/// use mazeway::{Cell, Hazard, Shape};
///
/// let shape = Shape::new(3, 1)?;
/// let east_wind = Hazard::new(shape, [9.0, 2.0, -1.0], Some(-1.0))?;
/// let both = east_wind.merge(&Hazard::new(shape, [4.0, 5.0, f64::NAN], None)?)?;
/// assert_eq!([0, 1, 2].map(|x| both.arrival(Cell::new(x, 0))), [Some(4.0), Some(2.0), None]);
/// assert_eq!(both.last_arrival(), Some(5.0));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Hazard {
    shape: Shape,
    times: Vec<f64>,
    /// The earliest and the latest of the runs' last arrivals.
    ends: Option<[f64; 2]>,
}

impl Hazard {
    /// Reads one run: a time for each cell in row order. Infinity, NaN and `nodata` mean that the
    /// hazard never comes. `nodata` is compared exactly, so for times that were `f32` give it as that
    /// type rounds it. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If there is not one time a cell, or if the whole border is 0, which is how some simulators
    /// write "never".
    pub fn new(
        shape: Shape,
        arrival: impl IntoIterator<Item: Borrow<f64>, IntoIter: ExactSizeIterator>,
        nodata: Option<f64>,
    ) -> Result<Self> {
        let (arrival, nodata) = (arrival.into_iter().map(|time| *time.borrow()), nodata.unwrap_or(NEVER));
        shape.require_area(arrival.len())?;
        let times =
            memory::collect(arrival.map(|time| if time.is_nan() | (time == nodata) { NEVER } else { time }));

        let (width, last_row) = (shape.width(), shape.area() - shape.width());
        let sides = times.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
        if times[..width].iter().chain(&times[last_row..]).chain(sides).all(|&time| time == 0.0) {
            return Err(HazardError::BorderIsZero.into());
        }
        let last =
            times.iter().fold(-1.0, |last, &time| if last < time && time < NEVER { time } else { last });
        Ok(Self { shape, times, ends: (last >= 0.0).then_some([last; 2]) })
    }

    /// Adds the runs of `other`: each cell keeps its earliest arrival. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If the shapes differ.
    pub fn merge(mut self, other: &Self) -> Result<Self> {
        if self.shape != other.shape {
            return Err(Error::ShapesDiffer(self.shape, other.shape));
        }
        self.times.iter_mut().zip(&other.times).for_each(|(time, &other)| *time = earlier(*time, other));
        self.ends = self.ends.into_iter().chain(other.ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Ok(self)
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// When the hazard gets to `cell`; `None` if it never does, or if `cell` is off the raster.
    pub fn arrival(&self, cell: Cell) -> Option<f64> {
        self.shape.contains(cell).then(|| self.times[self.shape.index(cell)]).filter(|&time| time < NEVER)
    }

    /// The run's last arrival, after which it says nothing; with several runs, the earliest such
    /// time. `None` if the hazard touches no cell.
    pub fn last_arrival(&self) -> Option<f64> {
        self.ends.map(|[earliest, _]| earliest)
    }

    /// No cell has a later arrival than this.
    pub(super) fn greatest_time(&self) -> f64 {
        self.ends.map_or(0.0, |[_, latest]| latest)
    }

    pub(super) fn times(&self) -> &[f64] {
        &self.times
    }

    /// Refuses a negative time on an open cell. On a wall it is a simulator's mark, and is dropped.
    pub(super) fn drop_negative_times(&mut self, grid: &Grid) -> Result<(), HazardError> {
        if self.times.iter().fold(false, |any, &time| any | (time < 0.0)) {
            for (cell, time) in self.shape.cells().zip(&mut self.times).filter(|(_, time)| **time < 0.0) {
                if grid.is_open(cell) {
                    return Err(HazardError::NegativeTime { cell, time: *time });
                }
                *time = NEVER;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Hazard of {}", self.shape)
    }
}
