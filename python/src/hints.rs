//! Library errors as Python exceptions, with the arguments that would fix them.

use std::io;
use std::path::Path;

use mazeway::escape::ArrowError;
use mazeway::evacuate::HazardError;
use mazeway::geo::GeoError;
use mazeway::{Error, formats};
use pyo3::PyErr;

use crate::call::bad_value;

fn for_question(error: &Error) -> Option<String> {
    let hint = match error {
        Error::OffGrid { .. } => "a cell is (row, column), from 0",
        Error::Hazard(HazardError::NegativeTime { time, .. }) => {
            return Some(format!("if that means that the hazard never comes, give nodata={time}"));
        }
        Error::Hazard(HazardError::BorderIsZero) => "if it does, give nodata=0",
        Error::Hazard(HazardError::BorderIsHit) => {
            "name shelters with `to`, or accept clear ground inside the hazard with islands=True"
        }
        Error::Hazard(HazardError::EverythingIsHit) => {
            "name shelters with `to`, or the value that means \"never\" with `nodata`"
        }
        Error::WaypointsOnSlopes => "use `path`, or leave out `elevation`",
        Error::Arrow(ArrowError::Elevations) => "`flow_directions` derives them from a DEM",
        Error::Arrow(ArrowError::OnlySums(_)) => "if they are, give encoding=\"esri\"",
        Error::Arrow(ArrowError::Ambiguous(_)) => "give one as `encoding`",
        Error::Arrow(ArrowError::BesideRiver { .. }) => "snap=3 moves it onto the river, and snap=0 keeps it",
        Error::Geo(GeoError::NoTransform) => "give a `transform`",
        Error::Geo(GeoError::NoCrs) => "give a `crs`, such as \"EPSG:32613\"",
        Error::Geo(GeoError::LooksLikeDegrees) => {
            "give crs=\"EPSG:4326\" if they are degrees, or crs=\"local\" if they are metres"
        }
        Error::Geo(GeoError::NotToScale { utm, .. }) => {
            return Some(format!("reproject it, for example to EPSG:{utm}"));
        }
        _ => return None,
    };
    Some(hint.into())
}

fn for_file(error: &formats::Error) -> Option<String> {
    let hint = match error {
        formats::Error::Grid(error) => return for_question(error),
        formats::Error::NeedsRadius => "give `radius`, which may be 0",
        formats::Error::NotRos(_) => "leave out `unknown`",
        _ => return None,
    };
    Some(hint.into())
}

/// A `ValueError` for a bad argument.
pub fn question_error(error: Error) -> PyErr {
    bad_value(with_hint(error.to_string(), for_question(&error)))
}

/// An `OSError` or a `ValueError` for the file at `path`.
pub fn file_error(path: &Path, error: formats::Error) -> PyErr {
    let name = path.display();
    match &error {
        formats::Error::Io(cause) => io::Error::new(cause.kind(), format!("{name}: {cause}")).into(),
        formats::Error::Syntax(_) => bad_value(format_args!("{name}:{error}")),
        _ => bad_value(with_hint(format!("{name}: {error}"), for_file(&error))),
    }
}

fn with_hint(message: String, hint: Option<String>) -> String {
    hint.into_iter().fold(message, |message, hint| format!("{message}; {hint}"))
}
