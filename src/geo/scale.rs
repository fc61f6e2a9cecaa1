//! How large a frame's cells are on the ground.

use proj_core::{CrsDef, Ellipsoid, ProjectionMethod};

use super::lonlat::{convert, near};
use super::system::unproject;
use super::{CellSize, Distance, Frame, GeoError, Transform};
use crate::{Result, memory};

/// For a search, cells must be square and true to scale to within this fraction.
const TOLERANCE: f64 = 0.01;

impl Frame {
    /// The side of a cell in metres, for a search. With no coordinate system, map coordinates are
    /// taken to be metres.
    ///
    /// # Errors
    ///
    /// If there is no transform, if coordinates with no system look like degrees, or if the cells are
    /// not square and true to scale on the ground, to 1%. Degrees and Web Mercator never are.
    pub fn metres_per_cell(&self) -> Result<f64> {
        let (transform, earth, unit) = self.ground()?;
        let [width, height] = transform.cell_size();
        if let Some(earth) = earth {
            self.require_true_scale(transform, earth, unit)?;
        }
        let is_upright = transform.area().abs() >= width * height * (1.0 - TOLERANCE * TOLERANCE);
        if (width / height - 1.0).abs() > TOLERANCE || !is_upright {
            return Err(GeoError::NotSquare { width, height }.into());
        }
        Ok((width + height) / 2.0 * unit)
    }

    /// The size on the ground of the cells in each row: on the ellipsoid for degrees and for cylindrical
    /// projections such as Web Mercator, and otherwise from the cell size. Takes O(rows).
    ///
    /// # Errors
    ///
    /// If there is no transform, if the coordinate system is not supported, or if there is none and
    /// the coordinates look like degrees.
    pub fn cell_sizes(&self) -> Result<Vec<CellSize>> {
        let (transform, earth, unit) = self.ground()?;
        let Some(earth) = earth.filter(|&earth| rows_are_parallels(earth)) else {
            let [width, height] = transform.cell_size().map(|side| side * unit);
            let size = CellSize { width, height, area: transform.area().abs() * unit * unit };
            return Ok(memory::filled(size, self.shape.height()));
        };
        if transform.column[1] != 0.0 || transform.row[0] != 0.0 {
            return Err(GeoError::UnsupportedCrs("the grid is rotated against its parallels".into()).into());
        }
        let (ellipsoid, projection) = (earth.datum().ellipsoid(), unproject(earth)?);
        let degrees = |x: f64, y: f64| {
            let point = transform.point([x, y]);
            // The cells of a global grid may be centred on the poles, and so reach past them.
            let is_near_earth = point[1].abs() <= 90.0 + transform.row[1].abs();
            let degrees = match earth.is_geographic() {
                true => is_near_earth.then(|| [point[0], point[1].clamp(-90.0, 90.0)]),
                false => convert(&projection, point),
            };
            degrees.ok_or_else(|| self.outside())
        };
        let middle = self.shape.width() as f64 / 2.0;
        let (west, east) = (degrees(middle - 0.25, 0.5)?[0], degrees(middle + 0.25, 0.5)?[0]);
        let span = 2.0 * (near(east, west) - west).abs().to_radians();
        let mut sizes = memory::with_capacity(self.shape.height());
        for y in 0..self.shape.height() {
            let edge = |y: usize| degrees(middle, y as f64).map(|[_, latitude]| latitude.to_radians());
            sizes.push(between_parallels(ellipsoid, edge(y)?, edge(y + 1)?, span));
        }
        Ok(sizes)
    }

    /// The metres in a unit of this raster's heights. That is the unit of its vertical coordinate
    /// system if it has one, and otherwise the unit of its map coordinates, or metres beside degrees.
    pub fn metres_per_height_unit(&self) -> f64 {
        let system = self.crs().and_then(|crs| crs.system().ok());
        system.map_or(1.0, |system| system.height_unit.unwrap_or(system.unit))
    }

    /// The unit of the map coordinates: `m`, `ft` or `°`, or nothing if it is another or is unknown.
    pub fn unit_symbol(&self) -> &'static str {
        match self.ground() {
            Ok((_, Some(earth), _)) if earth.is_geographic() => "°",
            Ok((.., 1.0)) => "m",
            Ok((.., 0.3047..0.3049)) => "ft",
            _ => "",
        }
    }

    /// The transform, the coordinate system if that is tied to the Earth, and the metres in its unit.
    fn ground(&self) -> Result<(Transform, Option<&CrsDef>, f64), GeoError> {
        let transform = self.transform().ok_or(GeoError::NoTransform)?;
        match self.crs().map(|crs| crs.system()).transpose()? {
            Some(system) => Ok((transform, system.earth.as_ref(), system.unit)),
            None if self.looks_like_degrees(transform) => Err(GeoError::LooksLikeDegrees),
            None => Ok((transform, None, 1.0)),
        }
    }

    /// Whether the grid would fit on the globe, with cells of under a degree or all the way round it.
    fn looks_like_degrees(&self, transform: Transform) -> bool {
        let (corners, [side, _]) = (transform.corners(self.shape), transform.cell_size());
        let fits = |&[x, y]: &[f64; 2]| (x - 90.0).abs() <= 270.0 + side && y.abs() <= 90.0 + side;
        let is_global =
            (side * self.shape.width() as f64 - 360.0).abs() < 1e-6 && corners.iter().any(|c| c[1] < 0.0);
        // Site plans often begin at 0,0. In degrees that is open sea.
        let is_plan = side >= 0.01 && corners.iter().any(|&[x, y]| x.hypot(y) < 1e-9);
        corners.iter().all(fits) && (is_global || side < 1.0 && !is_plan)
    }

    /// Compares a cell's sides with their lengths on the ellipsoid, at nine places across the grid.
    fn require_true_scale(&self, transform: Transform, earth: &CrsDef, unit: f64) -> Result<(), GeoError> {
        let (ellipsoid, projection) = (earth.datum().ellipsoid(), unproject(earth)?);
        let degrees = |place| match earth.is_geographic() {
            true => Ok(transform.point(place)),
            false => convert(&projection, transform.point(place)).ok_or_else(|| self.outside()),
        };
        let (columns, rows) = (self.shape.width() as f64, self.shape.height() as f64);
        let [lon, lat] = degrees([columns / 2.0, rows / 2.0])?;
        let utm = if lat < 0.0 { 32701 } else { 32601 } + ((lon + 180.0).rem_euclid(360.0) / 6.0) as u32;
        let refuse = |reason: &str| Err(GeoError::NotToScale { reason: reason.into(), utm });
        match earth.as_projected().map(|crs| crs.method()) {
            None => return refuse("these are in degrees"),
            Some(ProjectionMethod::WebMercator) => return refuse("these are in Web Mercator"),
            Some(_) => {}
        }
        // Steps of a hundred metres are short beside the Earth, and long beside rounding errors.
        let [across, down] = transform.cell_size().map(|side| 100.0 / (side * unit));
        let mut worst = 0.0_f64;
        for [x, y] in
            (0..9).map(|place| [(place % 3) as f64 * columns / 2.0, (place / 3) as f64 * rows / 2.0])
        {
            for next in [[x + across, y], [x, y + down]] {
                worst = worst.max((chord(ellipsoid, degrees([x, y])?, degrees(next)?) / 100.0 - 1.0).abs());
            }
        }
        if worst > TOLERANCE {
            return refuse(&format!("this projection is off by up to {:.1}% here", 100.0 * worst));
        }
        Ok(())
    }

    fn outside(&self) -> GeoError {
        GeoError::OutsideCrs(
            self.crs().and_then(|crs| crs.system().ok()).map(|system| system.name()).unwrap_or_default(),
        )
    }
}

impl Distance {
    /// This distance in the cells of `frame`, for a search.
    ///
    /// # Errors
    ///
    /// As [`Frame::metres_per_cell`], if the distance is in a real unit.
    pub fn in_cells(self, frame: &Frame) -> Result<f64> {
        match self {
            Self::Cells(cells) => Ok(cells),
            Self::Metres(metres) => Ok(metres / frame.metres_per_cell()?),
        }
    }
}

fn rows_are_parallels(crs: &CrsDef) -> bool {
    use ProjectionMethod::{EquidistantCylindrical, Mercator, WebMercator};
    let method = crs.as_projected().map(|crs| crs.method());
    matches!(method, None | Some(WebMercator | Mercator { .. } | EquidistantCylindrical { .. }))
}

/// The cell between two latitudes that is `span` wide, all in radians.
fn between_parallels(ellipsoid: Ellipsoid, top: f64, bottom: f64, span: f64) -> CellSize {
    let middle = (top + bottom) / 2.0;
    let width = |latitude: f64| ellipsoid.n_radius(latitude) * latitude.cos() * span;
    let height = |latitude: f64| ellipsoid.m_radius(latitude) * (top - bottom).abs();
    // Simpson's rule, which is right to one part in 10⁷ even for cells of five degrees.
    let area =
        [(top, 1.0), (middle, 4.0), (bottom, 1.0)].map(|(at, weight)| weight / 6.0 * width(at) * height(at));
    CellSize { width: width(middle), height: height(middle), area: area.iter().sum() }
}

/// The straight distance in metres between two places, each a longitude and a latitude.
fn chord(ellipsoid: Ellipsoid, from: [f64; 2], to: [f64; 2]) -> f64 {
    let [from, to] = [from, to].map(|place| {
        let [lon, lat] = place.map(f64::to_radians);
        let radius = ellipsoid.n_radius(lat);
        [
            radius * lat.cos() * lon.cos(),
            radius * lat.cos() * lon.sin(),
            radius * (1.0 - ellipsoid.e2()) * lat.sin(),
        ]
    });
    (0..3).map(|axis| (from[axis] - to[axis]).powi(2)).sum::<f64>().sqrt()
}
