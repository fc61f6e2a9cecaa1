//! The fast path for the plain count of a grid of `U`, `R`, `D` and `L`.
//!
//! An arrow is two bits, and 8×8 cells are a tile of two words. A flood starts from the cells that
//! point off the grid and runs against the arrows, so it touches only cells that escape.

#[cfg(feature = "cli")]
mod escaping;
mod flood;
mod packed;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use escaping::EscapingCells;
pub use packed::PackedArrows;

use crate::{Error, Result, Shape, simd};

/// How many cells lead off a grid of `letters`, given in row order and in either case.
///
/// It is [`Summary::answer`](super::Summary) alone, in two bits a cell and many times faster. It
/// takes linear time at worst.
///
/// # Errors
///
/// Refuses a number of letters that does not fit the shape, and a letter that is not an arrow.
///
/// ```
/// let shape = mazeway::Shape::new(3, 2)?;
/// assert_eq!(mazeway::escape::count_escaping(shape, b"RLUURU")?, 3);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn count_escaping(shape: Shape, letters: &[u8]) -> Result<usize> {
    shape.require_area(letters.len())?;
    let mut arrows = PackedArrows::new(shape);
    if arrows.put_rows(0, letters, shape.width()) {
        return Ok(arrows.count_escaping());
    }
    let index = letters.iter().take_while(|&&letter| packed::is_arrow(letter)).count();
    Err(Error::UnknownCell {
        cell: shape.cell(index),
        expected: "U, R, D or L",
        found: letters[index].into(),
    })
}

impl PackedArrows {
    /// How many cells lead off the grid. Takes time in proportion to that number and the border.
    pub fn count_escaping(&self) -> usize {
        flood::count(simd::level(), self)
    }
}
