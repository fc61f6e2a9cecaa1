//! The flags that would fix a library error. The library itself names none.

use crate::escape::ArrowError;
use crate::evacuate::HazardError;
use crate::formats::points::PointsError;
use crate::geo::GeoError;
use crate::{Error, formats};

/// Advice to print after `cause`, if it is a library error that has some. `file` is the name that
/// a suggested command reads, quoted for a shell.
pub fn hint(cause: &(dyn std::error::Error + 'static), file: &str) -> Option<String> {
    match cause.downcast_ref() {
        Some(error) => for_question(error, file),
        None => for_file(cause.downcast_ref()?, file),
    }
}

fn for_question(error: &Error, file: &str) -> Option<String> {
    let hint = match error {
        Error::OffGrid { .. } => "X is the column and Y the row, from 0",
        Error::WaypointsOnSlopes => "leave out --waypoints or --elevation",
        Error::Hazard(HazardError::NegativeTime { time, .. }) => {
            return Some(format!("if that means that the hazard never comes, give --nodata {time}"));
        }
        Error::Hazard(HazardError::BorderIsZero) => "if it does, give --nodata 0",
        Error::Hazard(HazardError::BorderIsHit) => {
            "name shelters with --to, or accept clear ground inside the hazard with --islands"
        }
        Error::Hazard(HazardError::EverythingIsHit) => {
            "even --islands finds none, so name shelters with --to, or the value that means \"never\" with --nodata"
        }
        Error::Hazard(HazardError::NoShelter) => "no point of --to is on open ground",
        Error::Hazard(HazardError::AfterTheRun { .. }) => "give an earlier --depart",
        Error::Arrow(ArrowError::Elevations) => "to derive directions from a DEM, give it as --elevation",
        Error::Arrow(ArrowError::OnlySums(_)) => {
            "if they are, add --encoding esri; for a DEM, use --elevation"
        }
        Error::Arrow(ArrowError::NoEncoding { .. }) => {
            "if it means nodata, say so with --nodata; for a DEM, use --elevation"
        }
        Error::Arrow(ArrowError::Ambiguous(_)) => "choose one with --encoding",
        Error::Arrow(ArrowError::OutletOnNodata(_)) => "--snap D moves it by up to D, onto a river",
        Error::Arrow(ArrowError::BesideRiver { .. }) => {
            "--snap 3cells moves it onto the river, and --snap 0 keeps it"
        }
        Error::Geo(GeoError::NoCrs) => "name one with --crs, such as --crs EPSG:32613",
        Error::Geo(GeoError::LooksLikeDegrees) => {
            "add --crs EPSG:4326 if they are degrees, or --crs local if they are metres"
        }
        Error::Geo(GeoError::UnsupportedCrs(_)) => "give an EPSG code with --crs, or reproject with gdalwarp",
        Error::Geo(GeoError::NoTransform) => "count in cells instead, as in 3cells",
        Error::Geo(GeoError::NotSquare { width, height }) => {
            return Some(format!("resample with gdalwarp -tr {0} {0} {file} out.tif", width.min(*height)));
        }
        Error::Geo(GeoError::NotToScale { utm, .. }) => {
            return Some(format!("reproject with gdalwarp -t_srs EPSG:{utm} {file} out.tif"));
        }
        _ => return None,
    };
    Some(hint.into())
}

fn for_file(error: &formats::Error, file: &str) -> Option<String> {
    let hint = match error {
        formats::Error::Grid(error) => return for_question(error, file),
        formats::Error::Points(PointsError::SeveralPairs(pairs)) => {
            return Some(format!("choose one, as in --columns {}", pairs[0]));
        }
        formats::Error::Points(PointsError::NoCoordinates(_)) => "name the two with --columns X,Y",
        formats::Error::NeedsBand(_) => "choose one with --band",
        formats::Error::BadNodata(_) => "give another with --nodata",
        formats::Error::NeedsRadius => "it needs --radius, which may be 0",
        formats::Error::NotRos(_) => "--unknown is for ROS maps",
        formats::Error::NotRaster(_) => "leave out --nodata and --band",
        _ => return None,
    };
    Some(hint.into())
}
