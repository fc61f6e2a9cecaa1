//! What can be wrong with a question.

use crate::escape::ArrowError;
use crate::evacuate::HazardError;
use crate::geo::GeoError;
use crate::{Cell, Shape};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A bad argument. "There is no way out" is an answer, `None`, and never an error.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("a grid needs at least one row and one column")]
    Empty,
    #[error(
        "{height} rows of {width} columns are past the limit: a grid has fewer than 2^31 cells, counting a border of one cell"
    )]
    TooLarge { width: usize, height: usize },
    #[error("a grid of {shape} has {} cells, but {found} were given", shape.area())]
    WrongLength { shape: Shape, found: usize },
    #[error("the grids differ in shape: one has {0}, the other {1}")]
    ShapesDiffer(Shape, Shape),
    #[error("row {y} has {found} cells, but the first row has {width}")]
    Ragged { y: usize, width: usize, found: usize },
    #[error("expected {expected} at {cell:#}, found {found:?}")]
    UnknownCell { cell: Cell, expected: &'static str, found: char },
    #[error("the {role} ({cell:#}) is off the map, which has {shape}")]
    OffGrid { role: &'static str, cell: Cell, shape: Shape },
    #[error("the {role} ({cell:#}) is on a wall")]
    OnWall { role: &'static str, cell: Cell },
    #[error("expected one of L, U, R and D as command {}, found {found:?}", at + 1)]
    UnknownCommand { at: usize, found: char },
    #[error("the commands are past the limit: a string has fewer than 2^31 letters")]
    TooManyCommands,
    #[error("a radius is a finite number of 0 or more, not {0}")]
    BadRadius(f64),
    #[error("a clearance is a finite number of 0 or more, not {0}")]
    BadClearance(f64),
    #[error("waypoints need level ground: a straight line across slopes has no defined cost")]
    WaypointsOnSlopes,
    #[error("the cells are not a route on this terrain: no move leads from {from} to {to}")]
    NotARoute { from: Cell, to: Cell },
    #[error("the cost at {cell:#} is negative, {cost}; a cost must be 0 or more")]
    NegativeCost { cell: Cell, cost: f64 },
    #[error("a cell size is a finite number above 0, not {0}")]
    BadCellSize(f64),
    #[error(transparent)]
    Geo(#[from] GeoError),
    #[error(transparent)]
    Arrow(#[from] ArrowError),
    #[error(transparent)]
    Hazard(#[from] HazardError),
}
