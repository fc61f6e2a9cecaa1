//! What GDAL's XML says of a raster, in an `.aux.xml` file or a TIFF tag, and what a world file says.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use crate::formats::error::invalid;
use crate::formats::header::number;
use crate::formats::{Error, Result};
use crate::geo::{Crs, Transform};

/// The facts about a raster that change its meaning.
#[derive(Debug, Default)]
pub(crate) struct Metadata {
    pub transform: Option<Transform>,
    pub crs: Option<Crs>,
    /// A value for each band. A cell that has them all is hidden.
    pub hidden_values: Option<Vec<f64>>,
    /// By their index from 0.
    bands: BTreeMap<usize, BandMetadata>,
}

#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct BandMetadata {
    pub nodata: Option<f64>,
    pub is_alpha: bool,
    scale: Option<f64>,
    offset: Option<f64>,
}

impl BandMetadata {
    /// The scale and the offset, if either is given.
    pub(crate) fn scale(self) -> Option<[f64; 2]> {
        self.scale.or(self.offset).and(Some([self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0)]))
    }

    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match &*name.to_ascii_lowercase() {
            "nodatavalue" => self.nodata = Some(numbers::<1>(text, "its nodata value", |_| true)?[0]),
            "scale" => self.scale = Some(numbers::<1>(text, "its scale", f64::is_finite)?[0]),
            "offset" => self.offset = Some(numbers::<1>(text, "its offset", f64::is_finite)?[0]),
            "colorinterp" => self.is_alpha = text.eq_ignore_ascii_case("alpha"),
            _ => {}
        }
        Ok(())
    }
}

impl Metadata {
    pub(crate) fn band(&self, index: usize) -> BandMetadata {
        self.bands.get(&index).copied().unwrap_or_default()
    }

    /// Reads a `<PAMDataset>` from an `.aux.xml` file, or the `<GDALMetadata>` of a TIFF tag.
    pub(crate) fn parse(xml: &str) -> Result<Self> {
        let mut found = Self::default();
        if xml.trim().is_empty() {
            return Ok(found);
        }
        let document = Document::parse(xml.trim_start());
        let document = document.map_err(|error| Error::Invalid(format!("its XML has a fault: {error}")))?;
        let index = |node: Node, name| node.attribute(name)?.trim().parse::<usize>().ok();
        for node in document.descendants().filter(Node::is_element) {
            let (name, text) = (node.tag_name().name(), node.text().unwrap_or_default().trim());
            let parent = node.parent_element().unwrap_or(node);
            match (parent.tag_name().name(), name) {
                ("PAMDataset", "SRS") if !text.is_empty() => found.crs = Some(Crs::new(text)),
                // ArcGIS's own part of the file.
                ("SpatialReference", "WKT") if !text.is_empty() => {
                    _ = found.crs.get_or_insert(Crs::new(text))
                }
                ("GeodataXform", "SourceGCPs") if node.first_element_child().is_some() => {
                    return invalid!(
                        "it places the raster by control points; run `gdalwarp FILE out.tif` first"
                    );
                }
                ("PAMDataset", "GeoTransform") => {
                    let [x, a, b, y, d, e] =
                        numbers(&text.replace(',', " "), "its transform", f64::is_finite)?;
                    found.transform = Some(affine([x, y], [a, d], [b, e]));
                }
                ("PAMRasterBand", _) if !text.is_empty() => {
                    if let Some(band @ 1..) = index(parent, "band") {
                        found.bands.entry(band - 1).or_default().set(name, text)?;
                    }
                }
                _ if node.attribute("key").or(node.attribute("name")) == Some("NODATA_VALUES") => {
                    found.hidden_values =
                        text.split_whitespace().map(|word| number(word.as_bytes())).collect();
                }
                _ => {
                    if let Some((band, role)) = index(node, "sample").zip(node.attribute("role")) {
                        found.bands.entry(band).or_default().set(role, text)?;
                    }
                }
            }
        }
        Ok(found)
    }
}

/// An `.aux.xml` file that holds only a coordinate system.
pub(crate) fn auxiliary_with(wkt: &str) -> String {
    format!("<PAMDataset>\n  <SRS>{}</SRS>\n</PAMDataset>\n", wkt.replace('&', "&amp;").replace('<', "&lt;"))
}

/// The transform in a world file, whose last two numbers are the middle of the first cell.
pub(crate) fn world_file(text: &str) -> Result<Transform> {
    let words: Vec<_> = text.split_whitespace().take(6).collect();
    let [a, d, b, e, x, y] = numbers(&words.join(" "), "a world file", f64::is_finite)?;
    Ok(from_centre(affine([x, y], [a, d], [b, e])))
}

pub(super) fn affine(origin: [f64; 2], column: [f64; 2], row: [f64; 2]) -> Transform {
    Transform { origin, column, row, ties_go_up: false }
}

/// Moves an origin from the middle of the first cell to its corner, rounding as GDAL does.
pub(super) fn from_centre(transform @ Transform { origin, column, row, .. }: Transform) -> Transform {
    Transform { origin: [0, 1].map(|axis| origin[axis] - (column[axis] + row[axis]) / 2.0), ..transform }
}

fn numbers<const N: usize>(text: &str, what: &str, is_valid: fn(f64) -> bool) -> Result<[f64; N]> {
    let valid = |word: &str| number(word.as_bytes()).filter(|&value| is_valid(value));
    match text.split_whitespace().map(valid).collect::<Option<Vec<_>>>().map(<[f64; N]>::try_from) {
        Some(Ok(numbers)) => Ok(numbers),
        _ if N == 1 => invalid!("expected a number as {what}, found {text:?}"),
        _ => invalid!("expected {N} numbers as {what}, found {text:?}"),
    }
}
