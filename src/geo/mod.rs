//! Where a grid lies in the world: transforms, coordinate systems and units. It reads no files.

mod crs;
mod error;
mod frame;
mod transform;

pub use crs::Crs;
pub use error::GeoError;
pub use frame::Frame;
pub use transform::Transform;
