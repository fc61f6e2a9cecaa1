//! What can be wrong with a place or a unit.

/// What can be wrong with a place or a unit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GeoError {
    #[error("the grids differ in transform: one reaches {0}, the other {1}")]
    TransformsDiffer(String, String),
    #[error("the coordinate systems differ: one is {0}, the other {1}")]
    CrsDiffers(String, String),
    #[error("a transform is six finite numbers that give a cell an area")]
    BadTransform,
    #[error("the grid has no map coordinates, so its cells have no place or size on the ground")]
    NoTransform,
    #[error("the grid has no coordinate system, so it has no longitudes and latitudes")]
    NoCrs,
    #[error("the grid has no coordinate system, and its coordinates look like degrees, not metres")]
    LooksLikeDegrees,
    #[error("the coordinate system is not supported: {0}")]
    UnsupportedCrs(String),
    #[error("the grid's coordinates are outside the range of its coordinate system, {0}")]
    OutsideCrs(String),
    #[error("a search in real units needs square cells, but these are {width} by {height}")]
    NotSquare { width: f64, height: f64 },
    #[error("a search in real units needs cells that are true to scale on the ground, but {reason}")]
    NotToScale {
        reason: String,
        /// The EPSG code of the UTM zone at the grid's centre.
        utm: u32,
    },
    #[error("expected a number of 0 or more with a unit, such as {0}")]
    BadQuantity(&'static str),
    #[error("a speed must be above 0")]
    ZeroSpeed,
}
