//! Typed points, and the cells that they mean.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::Ground;
use crate::geo::{Frame, Transform};
use crate::view::{Scene, without_noise};
use crate::{Cell, Grid, Shape};

/// `X,Y`: a column and a row, or with `--world` a place in map coordinates.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub(super) position: [f64; 2],
    /// Whether it is written with decimals, as a cell never is.
    pub(super) has_decimals: bool,
}

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let position = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let position = position.ok_or("expected two numbers with a comma between them, such as 3,4")?;
        Ok(Self {
            position,
            has_decimals: text.contains('.') || position.iter().any(|value| value.fract() != 0.0),
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y] = self.position;
        if self.has_decimals { write!(f, "{x:?},{y:?}") } else { write!(f, "{x},{y}") }
    }
}

/// How the user counts places on one grid: in cells, or in map coordinates.
#[derive(Clone, Copy)]
pub struct Places {
    shape: Shape,
    /// Only with `--world`.
    pub world: Option<Transform>,
    /// The symbol for the unit of `world`, which may be empty.
    pub unit: &'static str,
}

impl Places {
    pub fn new(frame: &Frame, world: bool) -> Result<Self> {
        ensure!(
            !world || frame.transform().is_some(),
            "--world needs a raster with a transform, or a ROS map whose `origin` has a yaw of 0"
        );
        let unit = if world { frame.unit_symbol() } else { "" };
        Ok(Self { shape: frame.shape(), world: frame.transform().filter(|_| world), unit })
    }

    /// The cell that holds `point`, or an error that calls it by its `role`.
    pub fn cell(&self, role: &'static str, point: Point) -> Result<Cell> {
        self.require_kind(role, point)?;
        match self.cell_at(point.position) {
            Some(cell) => Ok(cell),
            None => bail!("the {role} ({point}) is off the map, which {}", self.extent()),
        }
    }

    /// The open cell of `ground` that `point` names, or else its `marker` does.
    pub fn open_cell(
        &self,
        ground: &Ground,
        role: &'static str,
        point: Option<Point>,
        marker: Option<Cell>,
    ) -> Result<Option<Cell>> {
        let cell = point.map(|point| self.cell(role, point)).transpose()?.or(marker);
        cell.map(|cell| require_open(role, cell, ground.terrain.grid(), ground.bare.as_ref())).transpose()
    }

    /// `cell` as the user would give it.
    pub fn spell(&self, cell: Cell) -> String {
        spell(self.position(cell))
    }

    /// The column and row of `cell`, or with `--world` its centre.
    pub fn position(&self, cell: Cell) -> [f64; 2] {
        self.world.map_or([cell.x as f64, cell.y as f64], |world| rounded(world.centre(cell)))
    }

    /// `scene`, with its places and lengths in the user's coordinates.
    pub fn scene<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        match self.world {
            Some(transform) => scene.in_world(transform, self.unit),
            None => scene,
        }
    }

    /// The side of a cell in the user's unit.
    pub fn scale(&self) -> f64 {
        self.world.map_or(1.0, |world| world.cell_side())
    }

    pub(super) fn require_kind(&self, role: &str, point: Point) -> Result<()> {
        ensure!(
            self.world.is_some() || !point.has_decimals,
            "the {role} {point} is not a cell; for map coordinates, add --world, or for degrees --lonlat"
        );
        Ok(())
    }

    pub(super) fn cell_at(&self, position: [f64; 2]) -> Option<Cell> {
        self.transform().cell_at(position, self.shape)
    }

    /// From columns and rows to the user's positions. Without `--world`, whole numbers are the centres of cells.
    pub(super) fn transform(&self) -> Transform {
        self.world.unwrap_or(Transform::north_up([-0.5; 2], [1.0, -1.0]))
    }

    /// The end of the sentence "the map …".
    pub(super) fn extent(&self) -> String {
        match self.world.map(|world| world.corners(self.shape).map(rounded).map(spell)) {
            Some([first, _, last, _]) => format!("reaches from {first} to {last}"),
            None => format!("has {}; X is the column and Y the row, from 0", self.shape),
        }
    }
}

/// `cell`, unless it is a wall of `grid`. The error says so if only `--radius` closed it.
pub(super) fn require_open(role: &'static str, cell: Cell, grid: &Grid, bare: Option<&Grid>) -> Result<Cell> {
    if !grid.is_open(cell) && bare.is_some_and(|bare| bare.is_open(cell)) {
        bail!("the {role} ({cell:#}) is within --radius of a wall");
    }
    grid.require_open(role, cell)?;
    Ok(cell)
}

pub(super) fn spell([x, y]: [f64; 2]) -> String {
    format!("{x},{y}")
}

/// `point` without the noise of arithmetic in its last digits, and with 0 in place of −0.
pub(super) fn rounded(point: [f64; 2]) -> [f64; 2] {
    point.map(|value| without_noise(value) + 0.0)
}
