//! Coordinate reference systems.

/// A coordinate reference system. It is interpreted only when it is needed, so a raster in an
/// unsupported one can still be searched in cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Crs(Definition);

#[derive(Debug, Clone, PartialEq)]
enum Definition {
    Text(String),
    GeoKeys { directory: Vec<u16>, numbers: Vec<f64>, texts: String },
}

impl Crs {
    /// From a code such as `EPSG:32613`, from OGC or ESRI WKT, or from a PROJ string.
    pub fn new(definition: impl Into<String>) -> Self {
        Self(Definition::Text(definition.into()))
    }

    /// From the values of a GeoTIFF's three GeoKey tags, or `None` if they name no coordinate system.
    pub fn from_geo_keys(directory: &[u16], numbers: &[f64], texts: &str) -> Option<Self> {
        let is_named = directory.chunks_exact(4).skip(1).any(|key| key[0] >= 2048);
        let (directory, numbers, texts) = (directory.to_vec(), numbers.to_vec(), texts.to_owned());
        is_named.then_some(Self(Definition::GeoKeys { directory, numbers, texts }))
    }
}
