//! Which cells of an arrow grid lead out, and which into a loop.

mod error;

pub use error::ArrowError;
