//! What can be wrong with a place or a unit.

/// What can be wrong with a place or a unit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GeoError {
    #[error("the grids differ in transform: one reaches {0}, the other {1}")]
    TransformsDiffer(String, String),
}
