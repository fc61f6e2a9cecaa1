//! A GeoTIFF's GeoKeys (OGC 19-008r4) as an EPSG code, or as WKT if the file defines its own system.

use super::GeoError;

pub(super) const MODEL: u16 = 1024;
pub(super) const GEOGRAPHIC_CRS: u16 = 2048;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN: u16 = 2061;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const TO_WGS84: u16 = 2062;
pub(super) const PROJECTED_CRS: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

pub(super) const GEOGRAPHIC_MODEL: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32767;
/// ArcGIS, and GDAL after it, put WKT in a citation after these words when keys cannot say it all.
pub(super) const ESRI_WKT: &str = "ESRI PE String = ";

/// The WKT name of each projection method.
const METHODS: [(u16, &str); 14] = [
    (1, "Transverse_Mercator"),
    (3, "Hotine_Oblique_Mercator"),
    (7, "Mercator_1SP"),
    (8, "Lambert_Conformal_Conic_2SP"),
    (9, "Lambert_Conformal_Conic_1SP"),
    (10, "Lambert_Azimuthal_Equal_Area"),
    (11, "Albers_Conic_Equal_Area"),
    (12, "Azimuthal_Equidistant"),
    (15, "Polar_Stereographic"),
    (16, "Oblique_Stereographic"),
    (17, "Equidistant_Cylindrical"),
    (18, "Cassini_Soldner"),
    (22, "Polyconic"),
    (9815, "Hotine_Oblique_Mercator_Azimuth_Center"),
];

/// The WKT name of each parameter, with the keys that writers use for it.
const PARAMETERS: [(&str, &[u16]); 9] = [
    ("standard_parallel_1", &[STANDARD_PARALLEL]),
    ("standard_parallel_2", &[3079]),
    ("central_meridian", &[3095, 3080, 3084, 3088]),
    ("latitude_of_origin", &[3081, 3085, 3089]),
    ("false_easting", &[3082, 3086, 3090]),
    ("false_northing", &[3083, 3087, 3091]),
    ("scale_factor", &[3092, 3093]),
    ("azimuth", &[3094]),
    ("rectified_grid_angle", &[3096]),
];

pub(super) struct GeoKeys<'a> {
    pub directory: &'a [u16],
    pub numbers: &'a [f64],
    pub texts: &'a str,
}

impl GeoKeys<'_> {
    /// The horizontal coordinate system as text.
    pub fn definition(&self) -> Result<String, GeoError> {
        let is_geographic = self.code(MODEL) == Some(GEOGRAPHIC_MODEL);
        if let Some(code) = self.code(if is_geographic { GEOGRAPHIC_CRS } else { PROJECTED_CRS }) {
            return Ok(format!("EPSG:{code}"));
        } else if let Some((_, wkt)) = self.texts.split_once(ESRI_WKT) {
            return Ok(wkt.split('|').next().unwrap_or(wkt).into());
        } else if is_geographic {
            return self.geographic();
        }
        let unit = self.code(LINEAR_UNIT).and_then(metres_per_unit).or(self.number(LINEAR_UNIT_SIZE));
        let unit = format!("UNIT[\"unit\",{}]", unit.unwrap_or(1.0));
        match self.projection()? {
            Some(projection) => {
                Ok(format!("PROJCS[\"user-defined\",{},{projection},{unit}]", self.geographic()?))
            }
            None if self.code(MODEL).is_none() && self.code(GEOGRAPHIC_CRS).is_some() => self.geographic(),
            None => Ok(format!("LOCAL_CS[\"local\",{unit}]")),
        }
    }

    /// The metres in a unit of height, if the file says.
    pub fn height_unit(&self) -> Option<f64> {
        let of_crs = || proj_core::lookup_vertical_epsg(self.code(VERTICAL_CRS)?.into());
        self.code(VERTICAL_UNIT).and_then(metres_per_unit).or_else(|| Some(of_crs()?.linear_unit_to_meter()))
    }

    /// The WKT of the method and its parameters, if there is a projection.
    fn projection(&self) -> Result<Option<String>, GeoError> {
        let wkt = |method, parameters: &[(&str, f64)]| {
            let parameters = parameters.iter().map(|(name, value)| format!(",PARAMETER[\"{name}\",{value}]"));
            Ok(Some(format!("PROJECTION[\"{method}\"]{}", parameters.collect::<String>())))
        };
        match (self.code(METHOD), self.code(PROJECTION)) {
            (Some(code), _) => {
                let method = METHODS.iter().find(|method| method.0 == code);
                let (_, method) = method.ok_or_else(|| unsupported("projection method", code))?;
                let has_parallel = self.number(STANDARD_PARALLEL).is_some();
                let method = if *method == "Mercator_1SP" && has_parallel { "Mercator_2SP" } else { method };
                let given =
                    |(name, keys): (_, &[u16])| Some((name, keys.iter().find_map(|&key| self.number(key))?));
                wkt(method, &Vec::from_iter(PARAMETERS.into_iter().filter_map(given)))
            }
            // The UTM zones, north and then south.
            (None, Some(code @ (16001..=16060 | 16101..=16160))) => {
                let unit = self.code(LINEAR_UNIT).and_then(metres_per_unit).unwrap_or(1.0);
                let parameters = [
                    ("central_meridian", f64::from(code % 100) * 6.0 - 183.0),
                    ("scale_factor", 0.9996),
                    ("false_easting", 5e5 / unit),
                    ("false_northing", if code > 16100 { 1e7 / unit } else { 0.0 }),
                ];
                wkt(METHODS[0].1, &parameters)
            }
            (None, Some(code)) => Err(unsupported("projection", code)),
            (None, None) => Ok(None),
        }
    }

    /// The WKT of the geographic system.
    fn geographic(&self) -> Result<String, GeoError> {
        // The classic datums are numbered 2000 above their geographic systems.
        let of_datum = self.code(DATUM).filter(|code| (6200..7000).contains(code)).map(|code| code - 2000);
        let known =
            self.code(GEOGRAPHIC_CRS).or(of_datum).and_then(|code| proj_core::lookup_epsg(code.into()));
        if let Some(wkt) = known.and_then(|crs| proj_wkt::to_wkt(&crs).ok()) {
            return Ok(wkt);
        }
        let (major, flattening) = match (self.number(SEMI_MAJOR_AXIS), self.code(ELLIPSOID)) {
            (Some(major), _) => {
                let minor = self.number(SEMI_MINOR_AXIS).filter(|&minor| minor != major);
                (major, self.number(INVERSE_FLATTENING).or(minor.map(|minor| major / (major - minor))))
            }
            // GRS 80 and WGS 84, which differ by a tenth of a millimetre.
            (None, Some(7019 | 7030)) => (6_378_137.0, Some(298.257_223_563)),
            _ => {
                return Err(GeoError::UnsupportedCrs("the GeoTIFF names no known datum or ellipsoid".into()));
            }
        };
        let shift = self.values(TO_WGS84).map(|shift| format!(",TOWGS84{shift:?}")).unwrap_or_default();
        Ok(format!(
            "GEOGCS[\"user-defined\",DATUM[\"user-defined\",SPHEROID[\"user-defined\",{major},{}]{shift}],\
             PRIMEM[\"user-defined\",{}],UNIT[\"degree\",0.0174532925199433]]",
            flattening.unwrap_or(0.0),
            self.number(PRIME_MERIDIAN).unwrap_or(0.0),
        ))
    }

    /// A key's entry: its name, the tag that holds its value or 0, a count, and the value or its offset.
    fn entry(&self, key: u16) -> Option<&[u16]> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[0] == key)
    }

    /// The code that a key holds, unless that is "undefined" or "user-defined".
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key)
            .filter(|entry| entry[1] == 0)
            .map(|entry| entry[3])
            .filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn values(&self, key: u16) -> Option<&[f64]> {
        let entry = self.entry(key).filter(|entry| entry[1] != 0)?;
        self.numbers.get(entry[3].into()..)?.get(..entry[2].into())
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.values(key)?.first().copied()
    }
}

/// The size of the unit with this EPSG code.
fn metres_per_unit(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(0.3048),
        9003 => Some(1200.0 / 3937.0),
        9036 => Some(1000.0),
        _ => None,
    }
}

fn unsupported(what: &str, code: u16) -> GeoError {
    GeoError::UnsupportedCrs(format!("the GeoTIFF's {what} has the code {code}"))
}
