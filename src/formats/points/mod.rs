//! Lists of points, from CSV and GeoJSON, each with its other columns or properties.
//!
//! ```
//! use mazeway::formats::points::{Axes, Points};
//!
//! let homes = Points::from_csv(b"Name;Latitude;Longitude\nMill;39,5;-105,25\n", None)?;
//! assert_eq!((&homes.axes, homes.rows[0].position), (&Axes::Degrees, [-105.25, 39.5]));
//! assert_eq!(homes.rows[0].values[0], "Mill");
//! # Ok::<(), mazeway::formats::Error>(())
//! ```

mod csv;
mod geojson;
mod header;

use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use super::error::{invalid, shell_word};
use super::{Result, open};
use crate::geo::Crs;

/// The longest file that is read.
const MOST_BYTES: u64 = 256 << 20;

/// The points of one file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Points {
    /// What the positions mean.
    pub axes: Axes,
    /// The names of each row's values. Those of a CSV include its two coordinates.
    pub columns: Vec<String>,
    /// The points, in the file's order. There is at least one.
    pub rows: Vec<Row>,
}

/// One point of a file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// `[x, y]`, or `[longitude, latitude]`.
    pub position: [f64; 2],
    /// One value a column. Those of a CSV are text, except for its coordinates and empty cells.
    pub values: Vec<Value>,
}

/// What a file says about its coordinates.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Axes {
    /// A CSV's x and y, which may be cells, map coordinates or degrees.
    Unknown {
        /// Whether any is written with decimals, as a cell never is.
        has_decimals: bool,
    },
    /// A CSV's longitude and latitude.
    Degrees,
    /// GeoJSON, which is in degrees unless it has the `crs` member that was dropped from the standard.
    GeoJson(Option<Crs>),
}

/// What can be wrong with a file of points.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PointsError {
    #[error("the file has no points")]
    Empty,
    #[error("the file is past the limit of {} MiB for a list of points", MOST_BYTES >> 20)]
    TooLong,
    #[error("line {0} is not UTF-8 text; save the file as CSV UTF-8, or as GeoJSON")]
    NotText(usize),
    #[error("no header names the coordinates as x and y, or as lon and lat; the first row is {0:?}")]
    NoCoordinates(String),
    #[error("several pairs of columns could be the coordinates: {}", .0.join(" or "))]
    SeveralPairs(Vec<String>),
    #[error("no row has the columns {wanted:?}; the first row is {first:?}")]
    NoSuchColumns { wanted: String, first: String },
    #[error("line {line}: expected a number in the column {column:?}, found {found:?}")]
    NotNumber { line: usize, column: String, found: String },
    #[error(
        "line {line} has {found} values, but the header has {expected}; put quotes round a value that holds {separator:?}"
    )]
    TooManyValues { line: usize, found: usize, expected: usize, separator: char },
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(usize),
    #[error("it is not valid GeoJSON: {0}")]
    NotGeoJson(String),
    #[error("expected a point as feature {number}, found {found}")]
    NotPoint { number: usize, found: String },
}

/// Reads a CSV or GeoJSON file, which is told from its contents; `-` is standard input. `columns`
/// is as for [`Points::from_csv`].
///
/// # Errors
///
/// If the file cannot be read, is longer than 256 MiB, or is not a list of points.
pub fn read_points(path: impl AsRef<Path>, columns: Option<[&str; 2]>) -> Result<Points> {
    let mut bytes = Vec::new();
    if open(path.as_ref())?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(PointsError::TooLong.into());
    }
    require_csv_or_geojson(&bytes, path.as_ref())?;
    let text = decode(&bytes)?;
    let is_json = text.trim_start().starts_with('{');
    Ok(if is_json { geojson::read(&text) } else { csv::read(&text, columns) }?)
}

/// Names the other formats that points often come in, and says how to convert them.
fn require_csv_or_geojson(bytes: &[u8], path: &Path) -> Result<()> {
    let what = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return invalid!("this is a workbook or an archive; save its points as CSV UTF-8, or as GeoJSON");
        }
        [0, 0, 0x27, 0x0A, ..] => "a shapefile",
        _ if bytes.starts_with(b"SQLite format 3") => "a GeoPackage",
        _ if bytes.starts_with(b"<?xml") => "XML, such as KML or GPX",
        _ => return Ok(()),
    };
    invalid!(
        "expected CSV or GeoJSON, found {what}; convert it with `ogr2ogr -t_srs EPSG:4326 out.geojson {}`",
        shell_word(path)
    )
}

impl Points {
    /// Reads CSV with commas, semicolons, tabs or bars between values, and decimal points or commas.
    /// `columns` gives the x and the y, each by its name or by its number from 1. Without it, the
    /// header must have exactly one pair such as `x` and `y` or `lon` and `lat`. Takes O(bytes).
    ///
    /// # Errors
    ///
    /// If the columns cannot be found, if a row lacks a number in one, or if there are no rows.
    pub fn from_csv(bytes: &[u8], columns: Option<[&str; 2]>) -> Result<Self> {
        Ok(csv::read(&decode(bytes)?, columns)?)
    }

    /// Reads the points of a feature collection, a feature or a bare geometry. Takes O(bytes).
    ///
    /// # Errors
    ///
    /// If it is not GeoJSON, has a feature that is not a point, or has no points.
    pub fn from_geojson(bytes: &[u8]) -> Result<Self> {
        Ok(geojson::read(&decode(bytes)?)?)
    }
}

/// UTF-8, or UTF-16 after a byte order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
        .read_to_end(&mut text)?;
    String::from_utf8(text).map_err(|error| {
        PointsError::NotText(line_at(error.as_bytes(), error.utf8_error().valid_up_to())).into()
    })
}

/// The line, from 1, of the byte at `offset`.
fn line_at(text: &[u8], offset: usize) -> usize {
    let count = |end| memchr::memchr_iter(end, &text[..offset]).count();
    1 + count(b'\n').max(count(b'\r'))
}
