//! What can be wrong with the hazard.

/// What can be wrong with the hazard.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HazardError {}
