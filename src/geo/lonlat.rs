//! Between map coordinates and longitude and latitude.

use proj_core::{AreaOfInterest, AxisOrder, Coord, Ellipsoid, SelectionOptions};

use super::system::{unproject, unsupported};
use super::{Crs, Frame, GeoError};
use crate::Result;

/// Two coordinate systems that put a grid's corners within this many metres of each other count as
/// one. Modern datums, such as WGS 84 and NAD83, differ by less.
const SAME_PLACE: f64 = 5.0;
const METRES_PER_DEGREE: f64 = 111_320.0;

/// Converts between map coordinates and `[longitude, latitude]` in degrees of WGS 84.
///
/// ```
/// use mazeway::geo::{Crs, LonLat};
///
/// let utm = LonLat::new(&Crs::new("EPSG:32613"), [500_000.0, 4_370_000.0])?;
/// let [x, y] = utm.to_map([-105.0, 39.5]).unwrap();
/// assert_eq!([x.round(), y.round()], [500_000.0, 4_372_265.0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug)]
pub struct LonLat {
    to_degrees: proj_core::Transform,
    to_map: proj_core::Transform,
    /// Whether the definition puts north first. A raster's coordinates never do.
    is_swapped: bool,
    /// For map coordinates in degrees, the longitude that results stay near: some run from 0 to 360.
    meridian: Option<f64>,
}

impl LonLat {
    /// For places around `centre`, in the coordinates of `crs`. That decides which datum shift fits best.
    ///
    /// # Errors
    ///
    /// If `crs` is local or not supported, or if `centre` is outside it.
    pub fn new(crs: &Crs, centre: [f64; 2]) -> Result<Self> {
        let system = crs.system()?;
        let earth = system.earth.as_ref().ok_or(GeoError::NoCrs)?;
        let (meridian, projection) = (earth.is_geographic().then_some(centre[0]), unproject(earth)?);
        let centre = if meridian.is_some() { [near(centre[0], 0.0), centre[1]] } else { centre };
        let [lon, lat] = convert(&projection, centre).ok_or_else(|| GeoError::OutsideCrs(system.name()))?;
        let options = SelectionOptions::new()
            .with_area_of_interest(AreaOfInterest::geographic_point(Coord::new(lon, lat)))
            .with_wgs84_pivot();
        let shifted = proj_wkt::transform_from_crs_strings_horizontal_with_selection_options(
            &system.text,
            "EPSG:4326",
            options,
        );
        let (to_degrees, is_swapped) = match shifted {
            Ok(shifted) => (shifted, earth.axis_order() == Some(AxisOrder::NorthEast)),
            Err(_) if needs_no_shift(earth.datum().ellipsoid()) => (projection, false),
            Err(_) => Err(unsupported(format_args!(
                "the shift from the datum of {} to WGS 84 is unknown",
                system.name()
            )))?,
        };
        Ok(Self { to_map: to_degrees.inverse().map_err(unsupported)?, to_degrees, is_swapped, meridian })
    }

    /// The longitude and latitude of `point`, unless it is outside the coordinate system.
    pub fn to_degrees(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let x = if self.meridian.is_some() { near(x, 0.0) } else { x };
        convert(&self.to_degrees, if self.is_swapped { [y, x] } else { [x, y] })
    }

    /// The map coordinates of a longitude and latitude, unless it is outside the coordinate system.
    pub fn to_map(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let lon = (-180.0..=360.0).contains(&lon).then(|| near(lon, 0.0))?;
        let [first, second] = convert(&self.to_map, [lon, lat])?;
        let [x, y] = if self.is_swapped { [second, first] } else { [first, second] };
        Some([self.meridian.map_or(x, |meridian| near(x, meridian)), y])
    }
}

impl Frame {
    /// The conversion between this frame's map coordinates and longitude and latitude.
    ///
    /// # Errors
    ///
    /// If the frame has no transform, or no supported coordinate system.
    pub fn lonlat(&self) -> Result<LonLat> {
        let transform = self.transform().ok_or(GeoError::NoTransform)?;
        let centre = transform.point([self.shape.width() as f64 / 2.0, self.shape.height() as f64 / 2.0]);
        LonLat::new(self.crs().ok_or(GeoError::NoCrs)?, centre)
    }

    /// Refuses two coordinate systems that put this frame in different places. One that is not
    /// supported gets the benefit of the doubt.
    pub(super) fn require_crs(&self, other: &Crs) -> Result<()> {
        let Some((ours, transform)) = self.crs().filter(|&ours| ours != other).zip(self.transform()) else {
            return Ok(());
        };
        let corners = transform.corners(self.shape);
        let (Ok(first), Ok(theirs)) = (self.lonlat(), other.system()) else { return Ok(()) };
        let second = match self.clone().with_crs(Some(other.clone())).lonlat() {
            Err(crate::Error::Geo(GeoError::OutsideCrs(_))) => None,
            Err(_) => return Ok(()),
            Ok(second) => Some(second),
        };
        let agree =
            |corner| match (first.to_degrees(corner), second.as_ref().and_then(|to| to.to_degrees(corner))) {
                (Some(a), Some(b)) => (a[0] - b[0]).hypot(a[1] - b[1]) * METRES_PER_DEGREE <= SAME_PLACE,
                (a, b) => a == b,
            };
        if corners.into_iter().all(agree) {
            return Ok(());
        }
        Err(GeoError::CrsDiffers(ours.system()?.name(), theirs.name()).into())
    }
}

/// Whether a datum on this ellipsoid may be taken for WGS 84: the modern ones are within two metres
/// of it, and models that use a sphere keep its latitudes.
fn needs_no_shift(ellipsoid: Ellipsoid) -> bool {
    ellipsoid.flattening() == 0.0 || (ellipsoid.semi_major_axis() - 6_378_137.0).abs() < 1.0
}

/// The same meridian as `longitude`, within half a turn of `other`.
pub(crate) fn near(longitude: f64, other: f64) -> f64 {
    let turns = (longitude - other) / 360.0;
    if turns.abs() <= 0.5 { longitude } else { longitude - 360.0 * turns.round() }
}

pub(super) fn convert(transform: &proj_core::Transform, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    transform
        .convert((x, y))
        .ok()
        .map(<[f64; 2]>::from)
        .filter(|point| point.iter().all(|value| value.is_finite()))
}
