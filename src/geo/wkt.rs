//! The dialects of `.prj` files, rewritten as `proj-wkt` reads them.

/// Names of methods and parameters that ESRI, GDAL or WKT2 use, each with the one that is understood.
const SYNONYMS: [(&str, &str); 11] = [
    ("Albers", "Albers_Equal_Area"),
    ("Albers_Conic_Equal_Area", "Albers_Equal_Area"),
    ("Gauss_Kruger", "Transverse_Mercator"),
    ("Hotine_Oblique_Mercator_Azimuth_Center", "Hotine_Oblique_Mercator_Variant_B"),
    ("Hotine_Oblique_Mercator_Azimuth_Natural_Origin", "Hotine_Oblique_Mercator_Variant_A"),
    ("Lambert Conic Conformal (1SP)", "Lambert_Conformal_Conic_1SP"),
    ("Lambert Conic Conformal (2SP)", "Lambert_Conformal_Conic_2SP"),
    ("Stereographic_North_Pole", "Polar_Stereographic"),
    ("Stereographic_South_Pole", "Polar_Stereographic"),
    ("Easting at false origin", "False_Easting"),
    ("Northing at false origin", "False_Northing"),
];

/// `wkt` with the names that are understood.
pub(super) fn standardised(wkt: &str) -> String {
    let renamed =
        |wkt: String, (old, new): (&str, &str)| wkt.replace(&format!("[\"{old}\""), &format!("[\"{new}\""));
    let wkt = SYNONYMS.into_iter().fold(wkt.into(), renamed);
    if wkt.contains("[\"Polar_Stereographic\"") {
        renamed(wkt, ("Standard_Parallel_1", "Standard_Parallel"))
    } else {
        wkt
    }
}

/// The EPSG code that `wkt` ends with, if that is the code of the whole and not of a part.
pub(super) fn epsg_code(wkt: &str) -> Option<u32> {
    let (_, code) = wkt.strip_suffix(']')?.trim_end().strip_suffix(']')?.rsplit_once("[\"EPSG\",")?;
    code.trim().trim_matches('"').parse().ok()
}

/// The metres in a unit, if `text` defines a local system.
pub(super) fn local_unit(text: &str) -> Option<f64> {
    let is_local =
        text.eq_ignore_ascii_case("local") || text.starts_with("LOCAL_CS") || text.starts_with("ENGCRS");
    is_local.then(|| last_unit(text).unwrap_or(1.0))
}

/// The size of the last `UNIT["name",size]` in some WKT.
pub(super) fn last_unit(wkt: &str) -> Option<f64> {
    let size = wkt.rsplit_once("UNIT[")?.1.split([',', ']']).nth(1)?;
    size.trim().parse().ok().filter(|&size: &f64| size > 0.0 && size.is_finite())
}

/// A PROJ string for the `.prj` of ArcInfo Workstation, which has a key and a value on each line,
/// if it is in degrees or in UTM metres.
pub(super) fn from_arc_info(text: &str) -> Option<String> {
    let text = text.to_ascii_uppercase();
    let value = |key| text.lines().find_map(|line| line.trim().strip_prefix(key)).map(str::trim);
    let is_zero = |key| value(key).is_none_or(|shift| shift.parse() == Ok(0.0));
    let projection = match (value("PROJECTION ")?, value("UNITS ")?) {
        ("GEOGRAPHIC", "DD") => "longlat".into(),
        ("UTM", "METERS") if is_zero("XSHIFT ") && is_zero("YSHIFT ") => {
            let zone: i32 = value("ZONE ")?.parse().ok()?;
            format!("utm +zone={}{}", zone.unsigned_abs(), if zone < 0 { " +south" } else { "" })
        }
        _ => return None,
    };
    Some(format!("+proj={projection} +datum={}", value("DATUM ").or(value("SPHEROID "))?))
}
