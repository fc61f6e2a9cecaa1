//! The rows or features of `--out`. Shapes are given in columns and rows, and written in the user's terms.

use serde_json::Value;

use super::places::rounded;
use super::{Located, Places};
use crate::Cell;
use crate::formats::vector::{Feature, Geometry};
use crate::geo::{Frame, LonLat, Transform, near};

/// A straight edge on the grid bends in degrees. Longer ones are cut up, so that rings do not cross.
const LONGEST_EDGE: f64 = 32.0;

/// What a vector output holds.
pub struct Table<'a, F> {
    pub columns: &'a [&'a str],
    /// Each with a value a column, and a shape in columns and rows from the outer corner of the first cell.
    pub features: F,
    /// If each feature answers one of these points, in order: then it begins with what that point
    /// carries, and is drawn at that point if it has no shape of its own.
    pub points: Option<&'a Located>,
}

/// The line through the centres of `cells`, or the point of just one.
pub fn line(cells: &[Cell]) -> Option<Geometry> {
    let centre = |cell: &Cell| [cell.x as f64 + 0.5, cell.y as f64 + 0.5];
    match cells {
        [] => None,
        [cell] => Some(Geometry::Point(centre(cell))),
        _ => Some(Geometry::LineString(cells.iter().map(centre).collect())),
    }
}

impl<F: IntoIterator<Item = Feature>> Table<'_, F> {
    /// The names of all columns. One that is carried gives way to a result, and to an earlier one, of its name.
    pub(super) fn names(&self) -> Vec<String> {
        let mut taken: Vec<String> = self.columns.iter().map(|&name| name.into()).collect();
        for name in self.points.iter().flat_map(|points| &points.columns) {
            let mut name = name.clone();
            while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "input_");
            }
            taken.push(name);
        }
        taken.rotate_left(self.columns.len());
        taken
    }

    /// The features, each after what its point carries.
    pub(super) fn joined(self) -> impl Iterator<Item = Feature> {
        let (points, features) = (self.points, self.features.into_iter());
        features.enumerate().map(move |(index, feature)| {
            let Some(points) = points else { return feature };
            let site = &points.sites[index];
            let mut values = site.values.clone();
            values.resize(points.columns.len(), Value::Null);
            values.extend(feature.values);
            Feature { geometry: feature.geometry.or(site.place.map(Geometry::Point)), values }
        })
    }
}

/// Takes shapes from columns and rows to degrees, or as near to that as a frame allows.
pub(super) struct Projector {
    transform: Transform,
    lonlat: crate::Result<LonLat>,
}

impl Projector {
    pub fn new(frame: &Frame) -> anyhow::Result<Self> {
        Ok(Self {
            transform: Places::new(frame, frame.transform().is_some())?.transform(),
            lonlat: frame.lonlat(),
        })
    }

    /// Why the shapes are not in degrees, if they are not.
    pub fn obstacle(&self) -> Option<&crate::Error> {
        self.lonlat.as_ref().err()
    }

    pub fn project(&self, mut geometry: Geometry) -> Option<Geometry> {
        let Ok(lonlat) = &self.lonlat else {
            return geometry.try_map(|place| Some(rounded(self.transform.point(place))));
        };
        geometry.rings_mut().for_each(|(_, ring)| *ring = with_short_edges(ring));
        let mut previous = None;
        geometry.try_map(|place| {
            let [lon, lat] = lonlat.to_degrees(self.transform.point(place))?;
            // A shape that crosses the antimeridian stays in one piece.
            let lon = *previous.insert(near(lon, previous.unwrap_or(0.0)));
            // A billionth of a degree is a tenth of a millimetre.
            Some([lon, lat].map(|degrees| (degrees * 1e9).round() / 1e9))
        })
    }
}

fn with_short_edges(ring: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let points = edges.flat_map(|(from, to)| {
        let parts = ((to[0] - from[0]).hypot(to[1] - from[1]) / LONGEST_EDGE).ceil();
        (0..parts as usize)
            .map(move |part| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part as f64 / parts))
    });
    points.collect()
}
