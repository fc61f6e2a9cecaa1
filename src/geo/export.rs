//! A coordinate system in the forms that raster files keep it in.

use super::Crs;
use super::crs::Definition;
use super::geo_keys::{ESRI_WKT, GEOGRAPHIC_CRS, GEOGRAPHIC_MODEL, MODEL, PROJECTED_CRS, USER_DEFINED};

const PROJECTED_MODEL: u16 = 1;
const CITATION: u16 = 3073;
/// The tag that holds the keys' texts.
const TEXTS: u16 = 34737;

impl Crs {
    /// As WKT, in the input's own words if it was that. `None` if it is not supported.
    pub(crate) fn to_wkt(&self) -> Option<String> {
        match &*self.definition {
            Definition::Text(text) if text.trim_end().ends_with(']') => Some(text.trim().into()),
            _ => self.to_old_wkt(),
        }
    }

    /// As a `.prj` file, which holds the first version of WKT or the keys and values of ArcInfo.
    pub(crate) fn to_prj(&self) -> Option<String> {
        match &*self.definition {
            Definition::Text(text) if is_old_wkt(text) || text.trim_start().starts_with("Projection") => {
                Some(text.clone())
            }
            _ => self.to_old_wkt(),
        }
    }

    fn to_old_wkt(&self) -> Option<String> {
        match self.system().ok()? {
            _ if is_old_wkt(&self.definition()) => Some(self.definition()),
            system => proj_wkt::to_wkt(system.earth.as_ref()?).ok(),
        }
    }

    /// As the values of a GeoTIFF's three GeoKey tags: an EPSG code if it has one, and else WKT.
    pub(crate) fn to_geo_keys(&self) -> Option<(Vec<u16>, Vec<f64>, String)> {
        if let Definition::GeoKeys { directory, numbers, texts } = &*self.definition {
            return Some((directory.clone(), numbers.clone(), texts.clone()));
        }
        let earth = self.system().ok().and_then(|system| system.earth.as_ref());
        let (model, key, texts) = match earth.map(|crs| (u16::try_from(crs.epsg()), crs.as_projected())) {
            Some((Ok(code @ 1..USER_DEFINED), Some(_))) => {
                (PROJECTED_MODEL, [PROJECTED_CRS, 0, 1, code], String::new())
            }
            Some((Ok(code @ 1..USER_DEFINED), None)) => {
                (GEOGRAPHIC_MODEL, [GEOGRAPHIC_CRS, 0, 1, code], String::new())
            }
            _ => {
                let citation = format!(
                    "{ESRI_WKT}{}|",
                    self.to_wkt()?.replace(|c: char| c == '|' || !c.is_ascii(), "_")
                );
                (USER_DEFINED, [CITATION, TEXTS, citation.len().try_into().ok()?, 0], citation)
            }
        };
        // The first entry is the directory's version and its count of keys.
        Some(([[1, 1, 0, 2], [MODEL, 0, 1, model], key].concat(), Vec::new(), texts))
    }
}

fn is_old_wkt(text: &str) -> bool {
    ["PROJCS[", "GEOGCS[", "LOCAL_CS[", "COMPD_CS["].iter().any(|start| text.trim_start().starts_with(start))
}
