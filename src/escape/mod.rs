//! Which cells of an arrow grid lead out, and which into a loop.
//!
//! A judge's grid of `U R D L` and a hydrologist's D8 flow raster are both [`Arrows`]. [`escape`]
//! puts their cells in order, and the [`Drainage`] that it gives answers everything else on demand.
//! To learn the textbook method, read [`mod@reference`].

mod arrow;
mod arrows;
mod check;
mod count;
mod decode;
mod drainage;
mod encoding;
mod error;
mod order;
mod outcome;
pub mod reference;

pub use crate::Heading;
pub use arrow::Arrow;
pub use arrows::Arrows;
pub use check::check;
#[cfg(feature = "formats")]
pub(crate) use count::Tiles;
pub use count::count_escaping;
pub use drainage::{Drainage, escape};
pub use encoding::Encoding;
pub use error::{ArrowError, Reading};
pub use outcome::{Fate, Loop, Summary};
