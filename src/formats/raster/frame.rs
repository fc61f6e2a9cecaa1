//! The shape and georeferencing that an output takes from an input.

use std::path::PathBuf;

use tiff_reader::Tag;

use super::{Transform, invalid};
use crate::Shape;
use crate::formats::Result;

/// A grid's shape, and what its file says of its place in the world.
#[derive(Debug, Clone)]
pub struct Frame {
    pub(super) shape: Shape,
    pub(super) transform: Option<Transform>,
    pub(super) original: Original,
}

/// The georeferencing as the file had it, for an output in the same format to copy exactly.
#[derive(Debug, Clone)]
pub(super) enum Original {
    None,
    /// With a file beside it that says more of its place.
    GeoTiff {
        tags: Vec<Tag>,
        unread: Option<PathBuf>,
    },
    EsriAscii {
        bottom: f64,
        prj: Option<Vec<u8>>,
    },
}

impl Frame {
    /// A frame with no coordinate system.
    pub fn new(shape: Shape, transform: Option<Transform>) -> Self {
        Self { shape, transform, original: Original::None }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the cells are, if the file says.
    pub fn transform(&self) -> Option<Transform> {
        self.transform
    }

    /// Refuses to lay two grids over each other unless they agree in shape, and in transform if
    /// both have one.
    pub fn require_same(&self, other: &Self) -> Result<()> {
        if self.shape != other.shape {
            return Err(crate::Error::ShapesDiffer(self.shape, other.shape).into());
        }
        let describe = |transform: Transform| {
            let [first, _, last, _] = transform.corners(self.shape);
            format!("from {},{} to {},{}", first[0], first[1], last[0], last[1])
        };
        match self.transform.zip(other.transform) {
            Some((ours, theirs)) if !ours.coincides(&theirs, self.shape) => invalid!(
                "the grids differ in transform: one reaches {}, the other {}",
                describe(ours),
                describe(theirs)
            ),
            _ => Ok(()),
        }
    }
}
