//! Where a grid lies in the world: transforms, coordinate systems and units. It reads no files.
//!
//! A [`Frame`] is a grid's shape, its [`Transform`] and its [`Crs`]. With the `crs` feature it also
//! gives the size of the cells on the ground, and converts to and from longitude and latitude.

mod crs;
mod error;
mod frame;
mod transform;
mod units;

#[cfg(feature = "formats")]
mod export;
#[cfg(feature = "crs")]
mod geo_keys;
#[cfg(feature = "crs")]
mod lonlat;
#[cfg(feature = "crs")]
mod scale;
#[cfg(feature = "crs")]
mod system;
#[cfg(feature = "crs")]
mod wkt;

pub use crs::Crs;
pub use error::GeoError;
pub use frame::Frame;
#[cfg(feature = "crs")]
pub use lonlat::LonLat;
#[cfg(feature = "cli")]
pub(crate) use lonlat::near;
pub use transform::Transform;
pub use units::{Area, CellSize, Distance, Speed};
