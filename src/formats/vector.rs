//! Writing results as the rows of a CSV file, or as the features of a GeoJSON file (RFC 7946).
//!
//! ```
//! use mazeway::formats::vector::{Feature, Geometry, VectorFormat};
//!
//! let mill = Feature { geometry: Some(Geometry::Point([3.0, 4.0])), values: vec!["=1+1".into(), (-2.5).into()] };
//! let mut csv = Vec::new();
//! VectorFormat::Csv.write(&mut csv, &["name", "depth"], [mill])?;
//! assert_eq!(csv, b"name,depth\n'=1+1,-2.5\n");
//! # Ok::<(), mazeway::formats::Error>(())
//! ```

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Result;

/// A format for tables and shapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorFormat {
    /// The values only, with commas and decimal points.
    Csv,
    /// A feature collection.
    GeoJson,
}

/// A row of a table, and its shape on a map.
#[derive(Debug, Clone, PartialEq)]
pub struct Feature {
    /// Only GeoJSON has it.
    pub geometry: Option<Geometry>,
    /// One value a column. One that does not exist is `null`, as NaN and infinity become.
    pub values: Vec<Value>,
}

/// A shape, as points `[x, y]`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub enum Geometry {
    /// One point.
    Point([f64; 2]),
    /// Two points or more.
    LineString(Vec<[f64; 2]>),
    /// The outer ring, and then the holes. The writer closes each ring, and turns it the right way round.
    Polygon(Vec<Vec<[f64; 2]>>),
    /// Several polygons.
    MultiPolygon(Vec<Vec<Vec<[f64; 2]>>>),
}

impl Geometry {
    /// Each ring, with whether it is a hole.
    pub(crate) fn rings_mut(&mut self) -> impl Iterator<Item = (bool, &mut Vec<[f64; 2]>)> {
        let polygons = match self {
            Self::Polygon(rings) => std::slice::from_mut(rings),
            Self::MultiPolygon(polygons) => polygons,
            Self::Point(_) | Self::LineString(_) => &mut [],
        };
        polygons
            .iter_mut()
            .flat_map(|rings| rings.iter_mut().enumerate().map(|(number, ring)| (number > 0, ring)))
    }

    /// The same shape with each point moved, unless one cannot be.
    pub fn try_map(mut self, mut moved: impl FnMut([f64; 2]) -> Option<[f64; 2]>) -> Option<Self> {
        let mut all = |points: &mut [[f64; 2]]| {
            points.iter_mut().try_for_each(|point| moved(*point).map(|to| *point = to))
        };
        match &mut self {
            Self::Point(point) => all(std::slice::from_mut(point)),
            Self::LineString(points) => all(points),
            polygons => polygons.rings_mut().try_for_each(|(_, ring)| all(ring)),
        }?;
        Some(self)
    }

    /// Closes the rings, and makes outer ones run anticlockwise and holes clockwise.
    fn normalised(mut self) -> Self {
        for (is_hole, ring) in self.rings_mut() {
            let Some(&[x, y]) = ring.first() else { continue };
            if ring.last() != Some(&[x, y]) {
                ring.push([x, y]);
            }
            let turn =
                |edge: &[[f64; 2]]| (edge[0][0] - x) * (edge[1][1] - y) - (edge[1][0] - x) * (edge[0][1] - y);
            if (ring.windows(2).map(turn).sum::<f64>() < 0.0) != is_hole {
                ring.reverse();
            }
        }
        self
    }
}

impl VectorFormat {
    /// The format that the name of `path` asks for: `.csv`, or `.geojson` or `.json`.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "geojson" | "json" => Some(Self::GeoJson),
            _ => None,
        }
    }

    /// Writes a line for each feature. In CSV, text that a spreadsheet would run as a formula gets a
    /// `'` before it.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(
        self,
        out: impl Write,
        columns: &[&str],
        features: impl IntoIterator<Item = Feature>,
    ) -> Result<()> {
        Ok(match self {
            Self::Csv => write_csv(out, columns, features),
            Self::GeoJson => write_geojson(out, columns, features),
        }?)
    }
}

fn write_csv(
    out: impl Write,
    columns: &[&str],
    features: impl IntoIterator<Item = Feature>,
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(columns.iter().map(|name| as_plain_text(name).into_owned()))?;
    for feature in features {
        table.write_record(feature.values.iter().map(|value| match value {
            Value::Null => String::new(),
            Value::String(text) => as_plain_text(text).into_owned(),
            // A whole number has no `.0`, so that a cell can be read back as one.
            Value::Number(number) if number.is_f64() => number.to_string().trim_end_matches(".0").into(),
            other => other.to_string(),
        }))?;
    }
    table.flush()
}

/// `text` in a form that a spreadsheet shows and does not run.
fn as_plain_text(text: &str) -> Cow<'_, str> {
    let is_negative_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_negative_number { format!("'{text}").into() } else { text.into() }
}

fn write_geojson(
    mut out: impl Write,
    columns: &[&str],
    features: impl IntoIterator<Item = Feature>,
) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "Feature")]
    struct Written<'a> {
        #[serde(serialize_with = "as_object")]
        properties: (&'a [&'a str], &'a [Value]),
        geometry: Option<Geometry>,
    }

    fn as_object<S: Serializer>((names, values): &(&[&str], &[Value]), out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(names.iter().zip(*values))
    }

    // The collection is written by hand, so that each feature gets a line and none is kept.
    out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
    for (number, Feature { geometry, values }) in features.into_iter().enumerate() {
        out.write_all(if number == 0 { b"\n" } else { b",\n" })?;
        let feature =
            Written { properties: (columns, &values), geometry: geometry.map(Geometry::normalised) };
        serde_json::to_writer(&mut out, &feature)?;
    }
    out.write_all(b"\n]}\n")
}
