//! Which cells of an arrow grid lead out, and the hydrology of a D8 raster or a DEM.
//!
//! A judge's grid of `U R D L` and a hydrologist's D8 flow raster are both [`Arrows`]. [`escape`]
//! puts their cells in order, and the [`Drainage`] that it gives answers everything else on demand.
//! That includes flow accumulation, [`Streams`], and the [`Catchments`] (watersheds) of [`Gauges`].
//! [`fill()`] leads from elevations to arrows. To learn the textbook method, read [`mod@reference`].

mod arrow;
mod arrows;
mod catchments;
mod check;
mod count;
mod decode;
mod dem;
mod drainage;
mod encoding;
mod error;
mod gauges;
mod order;
mod outcome;
mod outline;
pub mod reference;
mod sizes;
mod streams;

pub use crate::Heading;
pub use arrow::Arrow;
pub use arrows::Arrows;
pub use catchments::Catchments;
pub use check::check;
#[cfg(feature = "cli")]
pub(crate) use count::EscapingCells;
pub use count::{PackedArrows, count_escaping};
pub use dem::check::{check_directions, check_fill};
pub use dem::{Filled, fill};
pub use drainage::{Drainage, escape};
pub use encoding::Encoding;
pub use error::{ArrowError, Reading};
pub use gauges::{Gauges, Outlet};
pub use outcome::{Drained, Fate, Loop, Summary};
pub use outline::Polygon;
pub use streams::{Reach, Streams};
