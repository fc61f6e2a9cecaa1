//! Between map coordinates and longitude and latitude.

use proj_core::{
    AreaOfInterest, AxisOrder, Coord, CrsDef, Ellipsoid, SelectionOptions, lookup_epsg,
    operation_candidates_between_with_selection_options,
};

use super::system::{System, unproject, unsupported};
use super::{Crs, Frame, GeoError};
use crate::Result;

/// Two coordinate systems that put a grid's corners within this many metres of each other count as
/// one. Modern datums, such as WGS 84 and NAD83, differ by less.
const SAME_PLACE: f64 = 5.0;
/// No datum is this many metres from WGS 84.
const MOST_SHIFT: f64 = 4000.0;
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
        let (to_degrees, is_swapped) = match shifted(system, earth, centre, [lon, lat]) {
            Some(shifted) => (shifted, is_swapped(earth)),
            None if needs_no_shift(earth.datum().ellipsoid()) => (projection, false),
            None => Err(unsupported(format_args!(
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
                (Some(a), Some(b)) => apart(a, b) <= SAME_PLACE,
                (a, b) => a == b,
            };
        if corners.into_iter().all(agree) {
            return Ok(());
        }
        Err(GeoError::CrsDiffers(ours.system()?.name(), theirs.name()).into())
    }
}

/// The best conversion to WGS 84 around `centre`, which is at `degrees` on the system's own datum.
fn shifted(
    system: &System,
    earth: &CrsDef,
    centre: [f64; 2],
    degrees: [f64; 2],
) -> Option<proj_core::Transform> {
    let area = AreaOfInterest::geographic_point(Coord::new(degrees[0], degrees[1]));
    let options = SelectionOptions::new().with_area_of_interest(area).with_wgs84_pivot();
    let centre = if is_swapped(earth) { [centre[1], centre[0]] } else { centre };
    // The library holds a piece of one grid of shifts, whose edge a raster could cross. A few of its
    // formulas are many kilometres off, such as the first for the Swiss CH1903.
    let is_sound = |shift: &proj_core::Transform| {
        !shift.selected_operation().uses_grids
            && convert(shift, centre).is_some_and(|found| apart(found, degrees) < MOST_SHIFT)
    };
    let attempt = |options| {
        let shift = proj_wkt::transform_from_crs_strings_horizontal_with_selection_options(
            &system.text,
            "EPSG:4326",
            options,
        );
        shift.ok().filter(is_sound)
    };
    attempt(options.clone()).or_else(|| {
        let others =
            operation_candidates_between_with_selection_options(earth, &lookup_epsg(4326)?, &options).ok()?;
        others.into_iter().find_map(|other| attempt(options.clone().with_operation(other.id?)))
    })
}

fn is_swapped(crs: &CrsDef) -> bool {
    crs.axis_order() == Some(AxisOrder::NorthEast)
}

/// About how many metres lie between two nearby places in degrees.
fn apart(first: [f64; 2], second: [f64; 2]) -> f64 {
    let east = (near(first[0], second[0]) - second[0]) * first[1].to_radians().cos();
    east.hypot(first[1] - second[1]) * METRES_PER_DEGREE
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
