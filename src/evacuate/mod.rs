//! The fastest walk to safety while cells are destroyed.

mod error;

pub use error::HazardError;
