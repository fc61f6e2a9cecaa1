//! A grid's shape together with its place in the world.

use super::{Crs, GeoError, Transform};
use crate::{Error, Result, Shape};

/// A grid's shape, and what is known of its place in the world.
#[derive(Debug, Clone)]
pub struct Frame {
    pub(crate) shape: Shape,
    pub(crate) transform: Option<Transform>,
    crs: Option<Crs>,
}

impl Frame {
    /// A frame with no coordinate system.
    pub fn new(shape: Shape, transform: Option<Transform>) -> Self {
        Self { shape, transform, crs: None }
    }

    /// The same frame in the coordinate system `crs`.
    pub fn with_crs(self, crs: Option<Crs>) -> Self {
        Self { crs, ..self }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the cells are, if that is known.
    pub fn transform(&self) -> Option<Transform> {
        self.transform
    }

    /// The coordinate system, if it is known.
    pub fn crs(&self) -> Option<&Crs> {
        self.crs.as_ref()
    }

    /// Checks that two grids can be laid over each other.
    ///
    /// # Errors
    ///
    /// If they differ in shape, or in a transform or coordinate system that both have.
    pub fn require_same(&self, other: &Self) -> Result<()> {
        if self.shape != other.shape {
            return Err(Error::ShapesDiffer(self.shape, other.shape));
        }
        let describe = |transform: Transform| {
            let [first, _, last, _] = transform.corners(self.shape);
            format!("from {},{} to {},{}", first[0], first[1], last[0], last[1])
        };
        match self.transform.zip(other.transform) {
            Some((ours, theirs)) if !ours.coincides(&theirs, self.shape) => {
                Err(GeoError::TransformsDiffer(describe(ours), describe(theirs)).into())
            }
            #[cfg(feature = "crs")]
            _ => other.crs().map_or(Ok(()), |crs| self.require_crs(crs)),
            #[cfg(not(feature = "crs"))]
            _ => Ok(()),
        }
    }

    /// The frame of two grids that lie over each other, with all that either says of their place.
    ///
    /// # Errors
    ///
    /// As [`Self::require_same`].
    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.require_same(other)?;
        let knowledge = |frame: &Self| (frame.transform.is_some(), frame.crs.is_some());
        let (better, worse) = if knowledge(other) > knowledge(self) { (other, self) } else { (self, other) };
        Ok(better.clone().with_crs(better.crs.clone().or_else(|| worse.crs.clone())))
    }
}
