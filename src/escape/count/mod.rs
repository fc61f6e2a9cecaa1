//! The fast path for the plain count of a grid of `U`, `R`, `D` and `L`.
//!
//! An arrow is two bits, and 8×8 cells are a tile of two words. A flood starts from the cells that
//! point off the grid and runs against the arrows, so it touches only cells that escape.

mod flood;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use tiles::Tiles;

use crate::{Cell, Error, Result, Shape, simd};

/// How many cells lead off a grid of `letters`, given in row order and in either case.
///
/// It is [`Summary::answer`](super::Summary) alone, in two bits a cell and many times faster.
///
/// ```
/// let shape = mazeway::Shape::new(3, 2)?;
/// assert_eq!(mazeway::escape::count_escaping(shape, b"RLUURU")?, 3);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn count_escaping(shape: Shape, letters: &[u8]) -> Result<usize> {
    shape.require_area(letters.len())?;
    let mut tiles = Tiles::new(shape);
    let mut rows = letters.chunks_exact(shape.width()).enumerate();
    if let Some((y, row)) = rows.find(|&(y, row)| !tiles.put_row(y, row)) {
        let x = row.iter().take_while(|&&letter| tiles::is_arrow(letter)).count();
        return Err(Error::UnknownCell {
            cell: Cell::new(x, y),
            expected: "U, R, D or L",
            found: row[x].into(),
        });
    }
    Ok(tiles.count_escaping())
}

impl Tiles {
    /// How many cells lead off the grid.
    pub(crate) fn count_escaping(&self) -> usize {
        flood::count(simd::level(), self)
    }
}
