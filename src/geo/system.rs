//! What a coordinate system's definition means, as `proj-core` reads it.

use proj_core::{CrsDef, Datum, DatumToWgs84, GeographicCrsDef, ProjectedCrsDef, ProjectionMethod};

use super::crs::Definition;
use super::geo_keys::GeoKeys;
use super::wkt::{epsg_code, from_arc_info, last_unit, local_unit, standardised};
use super::{Crs, GeoError};

/// A coordinate system that has been interpreted.
#[derive(Debug)]
pub(super) struct System {
    /// A definition that `proj-wkt` reads.
    pub text: String,
    /// `None` for a local system, which is not tied to the Earth.
    pub earth: Option<CrsDef>,
    /// The metres in a unit of x and y, or 1 for degrees.
    pub unit: f64,
    /// The metres in a unit of height, if the definition says.
    pub height_unit: Option<f64>,
}

impl Crs {
    /// The coordinate system as text that [`Crs::new`] reads: an EPSG code, WKT or a PROJ string.
    pub fn definition(&self) -> String {
        match &*self.definition {
            Definition::Text(text) => text.clone(),
            Definition::GeoKeys { directory, numbers, texts } => {
                GeoKeys { directory, numbers, texts }.definition().unwrap_or_else(|_| "unsupported".into())
            }
        }
    }

    /// Checks that the coordinate system can be used.
    ///
    /// # Errors
    ///
    /// If it is not supported.
    pub fn require_supported(&self) -> crate::Result<()> {
        Ok(self.system().map(drop)?)
    }

    pub(super) fn system(&self) -> Result<&System, GeoError> {
        let interpret = || match &*self.definition {
            Definition::Text(text) => System::parse(text),
            Definition::GeoKeys { directory, numbers, texts } => {
                let keys = GeoKeys { directory, numbers, texts };
                let system = System::parse(&keys.definition()?)?;
                Ok(System { height_unit: keys.height_unit().or(system.height_unit), ..system })
            }
        };
        self.system.get_or_init(interpret).as_ref().map_err(Clone::clone)
    }
}

impl System {
    fn parse(text: &str) -> Result<Self, GeoError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let text = from_arc_info(text).unwrap_or_else(|| standardised(text));
        if let Some(unit) = local_unit(&text) {
            return Ok(Self { text, earth: None, unit, height_unit: None });
        }
        // ESRI writes a vertical system after the horizontal one, with nothing round the two, or inside it.
        let (text, vertical) = match text.split_once(",VERTCS[") {
            Some((horizontal, vertical)) if !text.starts_with("COMP") => {
                let is_inside = horizontal.matches('[').count() > horizontal.matches(']').count();
                (horizontal.to_owned() + if is_inside { "]" } else { "" }, last_unit(vertical))
            }
            _ => (text, None),
        };
        let (crs, text) = match (proj_wkt::parse_crs(&text), epsg_code(&text)) {
            (Ok(crs), _) => (crs, text),
            (Err(error), None) => return Err(unsupported(error)),
            // The library refuses WKT that differs from its registry, if only in rounding.
            (Err(error), Some(code)) => {
                (proj_core::lookup_epsg(code).ok_or(unsupported(error))?, format!("EPSG:{code}"))
            }
        };
        let height_unit = vertical.or(crs.vertical_crs().map(|vertical| vertical.linear_unit_to_meter()));
        let earth = crs.horizontal_crs().ok_or_else(|| unsupported("it is geocentric"))?;
        let method = earth.as_projected().map(ProjectedCrsDef::method);
        // The library uses the ellipsoid here and GDAL a sphere, which puts places up to 20 km apart.
        if matches!(method, Some(ProjectionMethod::EquidistantCylindrical { .. }))
            && earth.datum().ellipsoid().flattening() != 0.0
        {
            return Err(unsupported(
                "programs disagree on an equidistant cylindrical projection of an ellipsoid",
            ));
        }
        let unit = earth.as_projected().map_or(1.0, ProjectedCrsDef::linear_unit_to_meter);
        Ok(Self { text, earth: Some(earth), unit, height_unit })
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match (self.earth.as_ref().map(CrsDef::epsg), self.text.split('"').nth(1)) {
            (Some(code @ 1..), _) => format!("EPSG:{code}"),
            (_, name) => format!("{:?}", name.unwrap_or(&self.text)),
        }
    }
}

/// The projection alone: from the coordinates of `crs` to degrees on its own ellipsoid.
pub(super) fn unproject(crs: &CrsDef) -> Result<proj_core::Transform, GeoError> {
    let datum = Datum::new(crs.datum().ellipsoid(), DatumToWgs84::Identity).map_err(unsupported)?;
    let degrees = CrsDef::Geographic(GeographicCrsDef::new(0, datum.clone(), ""));
    let source = match crs.as_projected() {
        Some(crs) => CrsDef::Projected(ProjectedCrsDef::new(0, datum, crs.method(), crs.linear_unit(), "")),
        None => degrees.clone(),
    };
    proj_core::Transform::from_crs_defs(&source, &degrees).map_err(unsupported)
}

pub(super) fn unsupported(reason: impl ToString) -> GeoError {
    GeoError::UnsupportedCrs(reason.to_string())
}
