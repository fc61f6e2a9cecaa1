//! Distances, areas and speeds, as people type them.

use std::fmt;
use std::str::FromStr;

use super::GeoError;
use crate::Heading;

const FOOT: f64 = 0.3048;
const MILE: f64 = 5280.0 * FOOT;
const HOUR: f64 = 3600.0;

/// A distance of 0 or more, such as `200m`, `0.5km`, `300ft` or `3cells`. 0 needs no unit.
///
/// ```
/// use mazeway::geo::Distance;
///
/// assert_eq!("0.5km".parse(), Ok(Distance::Metres(500.0)));
/// assert_eq!("0".parse(), Ok(Distance::Cells(0.0)));
/// assert!("200".parse::<Distance>().is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Distance {
    Metres(f64),
    Cells(f64),
}

/// An area of 0 or more, such as `10km2`, `5ha` or `500cells`. 0 needs no unit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Area {
    SquareMetres(f64),
    Cells(f64),
}

/// A speed above 0, such as `1.4m/s`, `5km/h` or `3mph`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Speed {
    pub metres_per_second: f64,
}

/// The size of a cell on the ground, in metres and square metres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct CellSize {
    pub width: f64,
    pub height: f64,
    pub area: f64,
}

impl CellSize {
    /// A square cell with this `side`.
    pub const fn square(side: f64) -> Self {
        Self { width: side, height: side, area: side * side }
    }

    /// The length in metres of the step to a neighbour.
    pub fn step(self, heading: Heading) -> f64 {
        let (dx, dy) = heading.delta();
        (dx as f64 * self.width).hypot(dy as f64 * self.height)
    }
}

impl FromStr for Distance {
    type Err = GeoError;

    fn from_str(text: &str) -> Result<Self, GeoError> {
        let bad = GeoError::BadQuantity("200m, 0.5km, 300ft or 3cells");
        let (number, unit) = split(text).ok_or(bad.clone())?;
        let metres = match unit.as_str() {
            "cell" | "cells" => return Ok(Self::Cells(number)),
            "m" | "metre" | "metres" | "meter" | "meters" => number,
            "mm" => number / 1000.0,
            "cm" => number / 100.0,
            "km" => number * 1000.0,
            "ft" | "foot" | "feet" => number * FOOT,
            "mi" | "mile" | "miles" => number * MILE,
            "" if number == 0.0 => 0.0,
            _ => return Err(bad),
        };
        // Nothing is nothing in any unit, so it needs no scale.
        Ok(if metres == 0.0 { Self::Cells(0.0) } else { Self::Metres(metres) })
    }
}

impl FromStr for Area {
    type Err = GeoError;

    fn from_str(text: &str) -> Result<Self, GeoError> {
        let bad = GeoError::BadQuantity("10km2, 5ha or 500cells");
        let (number, unit) = split(text).ok_or(bad.clone())?;
        let size = match unit.replace("^2", "2").replace('²', "2").as_str() {
            "cell" | "cells" => return Ok(Self::Cells(number)),
            "m2" => 1.0,
            "ha" => 1e4,
            "km2" => 1e6,
            "ft2" => FOOT * FOOT,
            "ac" | "acre" | "acres" => MILE * MILE / 640.0,
            "mi2" => MILE * MILE,
            "" if number == 0.0 => 0.0,
            _ => return Err(bad),
        };
        Ok(if number == 0.0 { Self::Cells(0.0) } else { Self::SquareMetres(number * size) })
    }
}

impl FromStr for Speed {
    type Err = GeoError;

    fn from_str(text: &str) -> Result<Self, GeoError> {
        let bad = GeoError::BadQuantity("1.4m/s, 5km/h or 3mph");
        let (number, unit) = split(text).ok_or(bad.clone())?;
        let metres_per_second = match unit.as_str() {
            _ if number == 0.0 => return Err(GeoError::ZeroSpeed),
            "m/s" => number,
            "m/min" => number / 60.0,
            "km/h" | "kmh" | "kph" => number * 1000.0 / HOUR,
            "ft/s" => number * FOOT,
            "ft/min" => number * FOOT / 60.0,
            "mph" | "mi/h" => number * MILE / HOUR,
            _ => return Err(bad),
        };
        Ok(Self { metres_per_second })
    }
}

/// The number that `text` begins with, if it is 0 or more and stays finite in any unit, and the rest in lower case.
fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end =
        text.find(|letter| !matches!(letter, '0'..='9' | '.' | 'e' | 'E' | '+' | '-')).unwrap_or(text.len());
    let number = text[..end].parse().ok().filter(|number: &f64| (0.0..1e300).contains(number))?;
    Some((number, text[end..].trim().to_lowercase()))
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Metres(metres) => write!(f, "{} m", metres as f32),
            Self::Cells(cells) => write!(f, "{cells} cell{}", if cells == 1.0 { "" } else { "s" }),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::SquareMetres(area) => write!(f, "{} km²", (area / 1e6) as f32),
            Self::Cells(cells) => Distance::Cells(cells).fmt(f),
        }
    }
}
