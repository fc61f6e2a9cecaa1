//! What can be wrong with the arrows.

use std::fmt;

use super::{Drained, Encoding};
use crate::{Cell, Shape};

/// What can be wrong with the arrows.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ArrowError {
    #[error("expected one of the encodings {}, found {:?}", Encoding::ALL.map(Encoding::name).join(", "), .0)]
    UnknownEncoding(String),
    #[error("the value {} at {cell:#} is not in the {encoding} encoding, nor is it nodata", short(*value))]
    NotInEncoding { cell: Cell, value: f64, encoding: Encoding },
    #[error("no encoding fits: the value {} at {cell:#} is not nodata, and no encoding has both it and the values before it", short(*value))]
    NoEncoding { cell: Cell, value: f64 },
    #[error("no encoding fits, unless {0} of the cells are ESRI's undefined sinks, written as sums of codes")]
    OnlySums(usize),
    #[error("this looks like elevations, not flow directions")]
    Elevations,
    #[error(
        "the values fit several encodings, with different results:{}\nonly the tool that wrote them can settle it",
        .0.iter().map(|reading| format!("\n  {reading}")).collect::<String>()
    )]
    Ambiguous(Vec<Reading>),
    #[error("the outlet ({0:#}) is on nodata")]
    OutletOnNodata(Cell),
    #[error("the outlet ({0:#}) is on nodata, and so is every cell within the snapping distance")]
    NothingToSnapTo(Cell),
    #[error(
        "the outlet ({outlet:#}) seems to be beside its river: it drains {area}, but {river:#} drains {river_area}"
    )]
    BesideRiver { outlet: Cell, area: Drained, river: Cell, river_area: Drained },
    #[error("a gauge's reported area is a finite number above 0, not {0}")]
    BadReportedArea(f64),
    #[error("a grid of {shape} needs one cell size for each row or one for all, but {found} were given")]
    WrongSizes { shape: Shape, found: usize },
}

/// `-9999` and `-3.4e38`, each as people write it.
fn short(value: f64) -> String {
    if value.abs() < 1e20 { value.to_string() } else { format!("{value:e}") }
}

/// What a raster would hold if it were read in one encoding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    /// An encoding that has every one of its values.
    pub encoding: Encoding,
    /// The number of loops.
    pub loops: usize,
    /// The number of cells that are pits.
    pub pits: usize,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { encoding, loops, pits } = *self;
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(
            f,
            "{encoding:8}  {:27}  {loops} loop{}, {pits} pit{}",
            encoding.tools(),
            plural(loops),
            plural(pits)
        )
    }
}
