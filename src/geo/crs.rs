//! Coordinate reference systems.

use std::sync::Arc;

/// A coordinate reference system. It is interpreted only when it is needed, so a raster in an
/// unsupported one can still be searched in cells.
#[derive(Debug, Clone)]
pub struct Crs {
    pub(super) definition: Arc<Definition>,
    #[cfg(feature = "crs")]
    pub(super) system: Arc<std::sync::OnceLock<Result<super::system::System, super::GeoError>>>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Definition {
    Text(String),
    GeoKeys { directory: Vec<u16>, numbers: Vec<f64>, texts: String },
}

impl Crs {
    /// From a code such as `EPSG:32613`, from OGC or ESRI WKT, or from a PROJ string.
    pub fn new(definition: impl Into<String>) -> Self {
        Definition::Text(definition.into()).into()
    }

    /// Metres that are not tied to the Earth, as on a floor plan. Its definition is `local`.
    pub fn local() -> Self {
        Self::new("local")
    }

    /// From the values of a GeoTIFF's three GeoKey tags, or `None` if they name no coordinate system.
    pub fn from_geo_keys(directory: &[u16], numbers: &[f64], texts: &str) -> Option<Self> {
        let is_named = directory.chunks_exact(4).skip(1).any(|key| (2048..4096).contains(&key[0]));
        let (directory, numbers, texts) = (directory.to_vec(), numbers.to_vec(), texts.to_owned());
        is_named.then(|| Definition::GeoKeys { directory, numbers, texts }.into())
    }
}

impl From<Definition> for Crs {
    fn from(definition: Definition) -> Self {
        Self {
            definition: Arc::new(definition),
            #[cfg(feature = "crs")]
            system: Arc::default(),
        }
    }
}

/// Whether both are written in the same way.
impl PartialEq for Crs {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}
