//! Points on the command line, and the cells that they mean.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::maps::InflatedMap;
use crate::formats::raster::{Frame, Transform};
use crate::{Cell, Shape};

/// `X,Y`: a column and a row, or with `--world` a place in the file's own coordinates.
#[derive(Debug, Clone, Copy)]
pub struct Point([f64; 2]);

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let point = text.split_once(',').and_then(|(x, y)| Some(Self([number(x)?, number(y)?])));
        point.ok_or("expected two numbers with a comma between them, such as 3,4")
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

/// Turns points into the cells of one grid.
#[derive(Clone, Copy)]
pub struct Places {
    shape: Shape,
    /// Only with `--world`.
    pub world: Option<Transform>,
}

impl Places {
    pub fn new(frame: &Frame, world: bool) -> Result<Self> {
        ensure!(
            !world || frame.transform().is_some(),
            "--world needs a raster with a transform, or a ROS map whose `origin` has a yaw of 0"
        );
        Ok(Self { shape: frame.shape(), world: frame.transform().filter(|_| world) })
    }

    /// The cell that holds `point`, or an error that calls it by its `role`.
    pub fn cell(&self, role: &'static str, point: Point) -> Result<Cell> {
        let (Point([x, y]), shape) = (point, self.shape);
        if let Some(world) = self.world {
            return world.cell_at([x, y], shape).with_context(|| {
                let [first, _, last, _] = world.corners(shape).map(tidy).map(Point);
                format!("the {role} ({point}) is off the map, which reaches from {first} to {last}")
            });
        }
        let cell = Cell::new(x as usize, y as usize);
        if x.fract() != 0.0 || y.fract() != 0.0 {
            bail!("the {role} ({point}) is no column and row; for the file's own coordinates, add --world");
        } else if x < 0.0 || y < 0.0 || !shape.contains(cell) {
            bail!(
                "the {role} ({point}) is off the map, which has {shape}; X is the column and Y the row, from 0"
            );
        }
        Ok(cell)
    }

    /// The open cell of `map` that `point` names, or else its `marker` does.
    pub fn open_cell(
        &self,
        map: &InflatedMap,
        role: &'static str,
        point: Option<Point>,
        marker: Option<Cell>,
    ) -> Result<Option<Cell>> {
        let Some(cell) = point.map(|point| self.cell(role, point)).transpose()?.or(marker) else {
            return Ok(None);
        };
        if !map.grid.is_open(cell) && map.bare.as_ref().is_some_and(|bare| bare.is_open(cell)) {
            bail!("the {role} ({cell:#}) is within --radius of a wall");
        }
        map.grid.require_open(role, cell)?;
        Ok(Some(cell))
    }

    /// `cell` as the user would give it.
    pub fn spell(&self, cell: Cell) -> String {
        self.world.map_or_else(|| cell.to_string(), |world| Point(tidy(world.centre(cell))).to_string())
    }
}

/// Without the noise of rounding in its last digits.
pub(super) fn tidy(point: [f64; 2]) -> [f64; 2] {
    point.map(|value| format!("{value:.12}").parse().unwrap_or(value))
}
