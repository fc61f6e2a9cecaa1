//! What can be wrong with the arrows.

/// What can be wrong with the arrows.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrowError {}
