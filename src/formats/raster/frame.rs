//! The georeferencing that an output copies from an input.

use std::path::PathBuf;

use tiff_reader::Tag;

/// The georeferencing as the file had it, for an output in the same format to copy exactly.
#[derive(Debug, Clone)]
pub(super) enum Original {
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
