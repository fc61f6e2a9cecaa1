//! Can I get out of this grid, and how?

mod buffer;
mod error;
mod grid;
mod parallel;
mod simd;

pub mod escape;
pub mod evacuate;
pub mod repair;
pub mod route;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "formats")]
pub mod formats;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "view")]
pub mod view;

pub use error::{Error, Result};
pub use escape::{Arrows, Encoding, Fate, escape};
pub use evacuate::{Evacuation, Hazard, Meteor, evacuate, latest, meteor_shower};
pub use grid::{Cell, Direction, Grid, Shape};
pub use repair::repair;
pub use repair::{Edit, Repair};
pub use route::{Distances, Map, Path, distances, route};
