//! The points of a GeoJSON file (RFC 7946).

use std::fmt;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::{Axes, Points, PointsError, Row};
use crate::geo::Crs;

/// A feature collection, a feature or a geometry.
#[derive(Deserialize)]
struct Object {
    #[serde(rename = "type")]
    kind: String,
    features: Option<Vec<Object>>,
    geometry: Option<Box<Object>>,
    coordinates: Option<Value>,
    id: Option<Value>,
    properties: Option<Properties>,
    crs: Option<Value>,
}

/// The members of an object, in the file's order.
#[derive(Default)]
struct Properties(Vec<(String, Value)>);

pub(super) fn read(text: &str) -> Result<Points, PointsError> {
    let mut root: Object =
        serde_json::from_str(text).map_err(|error| PointsError::NotGeoJson(error.to_string()))?;
    let crs = root.crs.as_ref().and_then(|crs| crs.pointer("/properties/name")?.as_str()).map(Crs::new);
    let (mut columns, mut known, mut rows) = (Vec::new(), HashMap::default(), Vec::new());
    for (number, mut feature) in (1..).zip(root.features.take().unwrap_or_else(|| vec![root])) {
        let Properties(mut properties) = feature.properties.take().unwrap_or_default();
        if let Some(id) = feature.id.take().filter(|_| properties.iter().all(|(name, _)| name != "id")) {
            properties.insert(0, ("id".into(), id));
        }
        let mut values = Vec::new();
        for (name, value) in properties {
            let column = *known.entry(name).or_insert_with_key(|name: &String| {
                columns.push(name.clone());
                columns.len() - 1
            });
            values.resize(columns.len(), Value::Null);
            values[column] = value;
        }
        let positions = positions(feature.geometry.as_deref().unwrap_or(&feature));
        let positions = positions.map_err(|found| PointsError::NotPoint { number, found })?;
        rows.extend(positions.into_iter().map(|position| Row { position, values: values.clone() }));
    }
    rows.iter_mut().for_each(|row| row.values.resize(columns.len(), Value::Null));
    if rows.is_empty() {
        Err(PointsError::Empty)
    } else {
        Ok(Points { axes: Axes::GeoJson(crs), columns, rows })
    }
}

/// The positions of a `Point` or a `MultiPoint`, or else what was found.
fn positions(geometry: &Object) -> Result<Vec<[f64; 2]>, String> {
    let position = |value: &Value| Some([value.get(0)?.as_f64()?, value.get(1)?.as_f64()?]);
    let coordinates = geometry.coordinates.as_ref();
    let positions = match geometry.kind.as_str() {
        "Point" => coordinates.and_then(position).map(|position| vec![position]),
        "MultiPoint" => coordinates.and_then(|points| points.as_array()?.iter().map(position).collect()),
        "Feature" => return Err("no geometry".into()),
        other => return Err(format!("a {other}")),
    };
    positions.ok_or("coordinates that are not two numbers".into())
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Properties {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of properties")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut members: M) -> Result<Self, M::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
