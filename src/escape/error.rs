//! What can be wrong with the arrows.

use std::fmt;

use super::Encoding;
use crate::Cell;

/// What can be wrong with the arrows.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ArrowError {
    #[error("expected one of the encodings {}, found {:?}", Encoding::ALL.map(Encoding::name).join(", "), .0)]
    UnknownEncoding(String),
    #[error("the value {} at {cell:#} is not in the {encoding} encoding, nor is it nodata", short(*value))]
    NotInEncoding { cell: Cell, value: f64, encoding: Encoding },
    #[error("no encoding fits: none has the value {} at {cell:#} and all before it, nor is it nodata", short(*value))]
    NoEncoding { cell: Cell, value: f64 },
    #[error(
        "the values fit several encodings, with different results; name the encoding of the tool that wrote them:{}",
        .0.iter().map(|reading| format!("\n  {reading}")).collect::<String>()
    )]
    Ambiguous(Vec<Reading>),
    #[error("the outlet ({0:#}) is on nodata")]
    OutletOnNodata(Cell),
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
