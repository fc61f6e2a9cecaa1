//! The model that every solver shares: cells, moves, the terrain, paths, and a value for each cell.

mod around;
mod cell;
mod field;
pub(crate) mod inflate;
mod layer;
mod moves;
mod number;
mod path;
mod runs;
mod shape;
mod terrain;
pub(crate) mod tiles;
mod walls;

pub(crate) use around::Around;
pub use cell::{Cell, Direction};
pub use field::Field;
pub use layer::Layer;
pub(crate) use layer::with_layer;
pub use moves::{Heading, Moves};
pub use number::Number;
pub use path::Path;
pub(crate) use runs::{Run, Runs};
pub use shape::Shape;
pub(crate) use shape::Slot;
pub use terrain::Terrain;
pub(crate) use terrain::Travel;
pub use walls::Grid;
pub(crate) use walls::packed;

use crate::{Error, Result};

/// Reads a grid written one character a cell, ignoring blank lines and white space.
pub(crate) fn parse_cells<T>(
    text: &str,
    expected: &'static str,
    meaning: impl Fn(char) -> Option<T>,
) -> Result<(Shape, Vec<T>)> {
    let (mut cells, mut width, mut y) = (Vec::new(), 0, 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        for (x, found) in line.chars().filter(|symbol| !symbol.is_whitespace()).enumerate() {
            cells.push(meaning(found).ok_or(Error::UnknownCell {
                cell: Cell::new(x, y),
                expected,
                found,
            })?);
        }
        let found = cells.len() - y * width;
        if y > 0 && found != width {
            return Err(Error::Ragged { y, width, found });
        }
        (width, y) = (found, y + 1);
    }
    Ok((Shape::new(width, y)?, cells))
}
