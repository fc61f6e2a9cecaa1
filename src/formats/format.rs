//! Telling a file's format from its first bytes, since names are not to be trusted.

use super::drivers::DRIVERS;
use super::header::{is_data, starts_with_key};
use super::{Error, Line, Text};

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A judge's text, a grid of `.` and `#`, or text that is not known.
    Text,
    /// A Moving AI map.
    MovingAi,
    /// A Moving AI scenario.
    Scenario,
    /// The YAML file of a ROS map.
    Ros,
    /// A raster that is read, with its format's name.
    Raster(&'static str),
    /// A raster that must be converted first, with its format's name.
    Foreign(&'static str),
    /// A PGM, PNG, BMP or JPEG image.
    Image,
    /// A zip or gzip file.
    Archive,
}

const NETCDF: &str = "a NetCDF file";
const HDF5: &str = "a NetCDF-4 or HDF5 file";
const UNKNOWN_BINARY: &str = "binary data of an unknown format";

/// Rasters that are not read, by their first bytes.
const FOREIGN_SIGNATURES: &[(&str, &[&[u8]])] = &[
    (NETCDF, &[b"CDF\x01", b"CDF\x02", b"CDF\x05"]),
    (HDF5, &[b"\x89HDF"]),
    ("an HDF4 file", &[b"\x0E\x03\x13\x01"]),
    ("an ERDAS Imagine file", &[b"EHFA_HEADER_TAG"]),
    (
        "a FARSITE landscape file (LCP)",
        &[b"\x14\0\0\0\x14\0", b"\x14\0\0\0\x15\0", b"\x15\0\0\0\x14\0", b"\x15\0\0\0\x15\0"],
    ),
    ("a GeoPackage", &[b"SQLite format 3"]),
    ("a GDAL virtual raster (VRT)", &[b"<VRTDataset"]),
    ("a Surfer grid", &[b"DSAA", b"DSBB", b"DSRB"]),
    ("a GRIB file", &[b"GRIB\0"]),
    ("a JPEG 2000 file", &[b"\0\0\0\x0CjP", b"\xFF\x4F\xFF\x51"]),
    ("a PCIDSK file", &[b"PCIDSK"]),
    ("an ArcInfo binary grid", &[b"GRID1.2"]),
];

/// Rasters that are not read and have no signature, by their extensions: those of binary files,
/// then those of text files.
const FOREIGN_EXTENSIONS: &[(&str, &[&str], &[&str])] = &[
    ("an ESRI or ENVI binary grid", &["bil", "bip", "bsq", "flt", "img"], &["hdr"]),
    ("an ArcInfo binary grid", &["adf"], &[]),
    ("a SAGA grid", &["sdat"], &["sgrd"]),
    ("an Idrisi raster", &["rst"], &["rdc"]),
    ("an R raster", &["gri"], &["grd"]),
    ("an SRTM tile", &["hgt"], &[]),
    ("a DTED file", &["dt0", "dt1", "dt2"], &[]),
    ("a USGS DEM", &[], &["dem"]),
    ("an XYZ grid", &[], &["xyz"]),
];

impl Format {
    /// What a message calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "a text grid",
            Self::MovingAi => "a Moving AI map",
            Self::Scenario => "a Moving AI scenario",
            Self::Ros => "a ROS map",
            Self::Raster(name) | Self::Foreign(name) => name,
            Self::Image => "an image",
            Self::Archive => "a compressed archive",
        }
    }

    /// The error for a file of this format where another was `expected`.
    pub(crate) fn in_place_of(self, expected: &str) -> Error {
        let advice = match self {
            Self::Foreign(name @ (NETCDF | HDF5)) => return Error::unsupported(name, "NETCDF:FILE:VARIABLE"),
            Self::Foreign(name) => return Error::unsupported(name, "FILE"),
            Self::Image => {
                "; for a ROS map, give its .yaml file, and for a raster, run `gdal_translate FILE out.tif`"
            }
            Self::Archive => "; unpack it first",
            _ => "",
        };
        Error::Invalid(format!("expected {expected}, found {}{advice}", self.name()))
    }

    /// The format of a file that starts with `head` and has this lower-case `extension`, unless
    /// more of it is needed to tell.
    pub(super) fn detect(head: &[u8], extension: &str) -> Option<Self> {
        if let Some(format) = Self::of_signature(head) {
            return Some(format);
        } else if matches!(extension, "yaml" | "yml") {
            return Some(Self::Ros);
        }
        let is_binary = head.iter().any(|&byte| byte < b'\t');
        let by_extension = FOREIGN_EXTENSIONS.iter().find(|(_, binary, text)| {
            if is_binary { binary.contains(&extension) } else { text.contains(&extension) }
        });
        let mut text = Text::new(head);
        let by_text = std::iter::from_fn(|| Some(Self::of_line(text.line().ok()??))).flatten().next();
        match (by_text, by_extension) {
            (None | Some(Self::Text), Some(&(name, ..))) => Some(Self::Foreign(name)),
            (None | Some(Self::Text), None) if starts_as_binary(head) => Some(Self::Foreign(UNKNOWN_BINARY)),
            _ => by_text,
        }
    }

    fn of_signature(head: &[u8]) -> Option<Self> {
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| head.starts_with(signature));
        let read = DRIVERS.iter().find(|driver| starts(driver.signatures));
        let foreign = || FOREIGN_SIGNATURES.iter().find(|(_, signatures)| starts(signatures));
        match head {
            [b'P', b'1'..=b'6', b'\n' | b'\r', b'#' | b'1'..=b'9', ..]
            | [0x89, b'P', b'N', b'G', ..]
            | [b'B', b'M', _, _, _, _, 0, 0, ..]
            | [0xFF, 0xD8, 0xFF, ..] => Some(Self::Image),
            [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] => Some(Self::Archive),
            _ => read.map(|driver| Self::Raster(driver.name)).or_else(|| Some(Self::Foreign(foreign()?.0))),
        }
    }

    /// The format that opens with `line`, or `None` if it may be a title.
    pub(super) fn of_line(line: Line) -> Option<Self> {
        let is_key = |keys| starts_with_key(line, keys);
        match line.first_word().following().bytes {
            value if is_key(&["type"]) && value.eq_ignore_ascii_case(b"octile") => Some(Self::MovingAi),
            [b'0'..=b'9', ..] if is_key(&["height", "width"]) => Some(Self::MovingAi),
            [b'0'..=b'9', ..] if is_key(&["version"]) => Some(Self::Scenario),
            _ if is_key(&["image:", "resolution:", "origin:", "free_thresh:"]) => Some(Self::Ros),
            _ if is_data(line) => Some(Self::Text),
            _ => DRIVERS.iter().find(|driver| is_key(driver.keys)).map(|driver| Self::Raster(driver.name)),
        }
    }
}

/// Whether `head` starts as no text does. A lone 0 byte may be UTF-16, which has its own advice.
fn starts_as_binary(head: &[u8]) -> bool {
    let is_utf16 = matches!(head, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    !is_utf16 && head.windows(2).take(64).any(|pair| matches!(pair, [0, 0] | [1..=8, _]))
}
