//! Coordinate systems, sizes on the ground and units. Expected places and sizes are pyproj's.

use mazeway::geo::{Area, Crs, Distance, Frame, GeoError, Speed, Transform};
use mazeway::{Error, Shape};

const COLORADO: [f64; 2] = [-105.07, 39.43];
const STATE_PLANE: &str = r#"PROJCS["NAD_1983_StatePlane_Colorado_Central_FIPS_0502_Feet",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Lambert_Conformal_Conic"],PARAMETER["False_Easting",3000000.0],PARAMETER["False_Northing",1000000.0],PARAMETER["Central_Meridian",-105.5],PARAMETER["Standard_Parallel_1",39.75],PARAMETER["Standard_Parallel_2",38.45],PARAMETER["Latitude_Of_Origin",37.8333333333333],UNIT["Foot_US",0.304800609601219]]"#;
const CONUS_ALBERS: &str = r#"PROJCS["NAD_1983_Contiguous_USA_Albers",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Albers"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-96.0],PARAMETER["Standard_Parallel_1",29.5],PARAMETER["Standard_Parallel_2",45.5],PARAMETER["Latitude_Of_Origin",23.0],UNIT["Meter",1.0]]"#;

/// Ten by ten cells of this `size`.
fn frame(origin: [f64; 2], size: [f64; 2], crs: Option<Crs>) -> Frame {
    Frame::new(Shape::new(10, 10).unwrap(), Some(Transform::north_up(origin, size))).with_crs(crs)
}

/// The coordinate system of GeoKeys that hold these `codes` and `numbers`.
fn keys(codes: &[(u16, u16)], numbers: &[(u16, &[f64])]) -> Crs {
    let (mut directory, mut all) = (vec![1, 1, 0, (codes.len() + numbers.len()) as u16], Vec::new());
    directory.extend(codes.iter().flat_map(|&(key, code)| [key, 0, 1, code]));
    for &(key, values) in numbers {
        directory.extend([key, 34736, values.len() as u16, all.len() as u16]);
        all.extend(values);
    }
    Crs::from_geo_keys(&directory, &all, "").unwrap()
}

#[track_caller]
fn fault<T: std::fmt::Debug>(result: mazeway::Result<T>) -> GeoError {
    match result {
        Err(Error::Geo(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn places_agree_with_pyproj() {
    let (utm, feet) = ([493975.436, 4364498.248], [3121459.535, 1581794.694]);
    let albers = keys(
        &[(1024, 1), (2048, 4269), (3072, 32767), (3075, 11), (3076, 9001)],
        &[(3078, &[29.5]), (3079, &[45.5]), (3080, &[-96.0]), (3081, &[23.0])],
    );
    let conic_in_feet = keys(
        &[(1024, 1), (2048, 32767), (2056, 7019), (3072, 32767), (3075, 8), (3076, 9003)],
        &[(3078, &[33.0]), (3079, &[45.0]), (3084, &[-96.0]), (3085, &[23.0]), (3086, &[3280.83333333333])],
    );
    let shifted = keys(
        &[(1024, 1), (2048, 32767), (3072, 32767), (3074, 16033), (3076, 9001)],
        &[(2057, &[6378388.0]), (2059, &[297.0]), (2062, &[-87.0, -98.0, -121.0])],
    );
    for (crs, degrees, expected) in [
        (Crs::new("EPSG:32613"), COLORADO, utm),
        (keys(&[(1024, 1), (3072, 32613)], &[]), COLORADO, utm),
        (
            Crs::new("Projection    UTM\r\nZone  13\r\nDatum  WGS84\r\nZunits NO\r\nUnits METERS\r\n"),
            COLORADO,
            utm,
        ),
        (Crs::new("epsg:2232"), COLORADO, feet),
        (Crs::new(format!("\u{feff}{STATE_PLANE}\n")), COLORADO, feet),
        (Crs::new("urn:ogc:def:crs:EPSG::3035"), [15.2, 48.5], [4705075.814, 2834273.202]),
        (Crs::new("EPSG:31467"), [9.1, 48.8], [3507422.086, 5406950.858]),
        (Crs::new("EPSG:3857"), [6.1, 51.8], [679048.894, 6764043.361]),
        (Crs::new("EPSG:21781"), [8.2, 46.8], [658121.836, 183485.727]),
        (Crs::new(CONUS_ALBERS), COLORADO, [-772449.501, 1859992.813]),
        (albers, COLORADO, [-772449.501, 1859992.813]),
        (conic_in_feet, COLORADO, [-2540626.830, 6144675.413]),
        (shifted, [15.2, 48.5], [514846.566, 5372089.557]),
    ] {
        let lonlat = frame(expected, [1.0; 2], Some(crs.clone())).lonlat().unwrap();
        let ([x, y], [lon, lat]) = (lonlat.to_map(degrees).unwrap(), lonlat.to_degrees(expected).unwrap());
        assert!((x - expected[0]).hypot(y - expected[1]) < 1.0, "{crs:?}: {x},{y}");
        assert!((lon - degrees[0]).hypot(lat - degrees[1]) < 1e-5, "{crs:?}: {lon},{lat}");
    }
}

#[test]
fn longitudes_may_run_to_360() {
    let lonlat = frame([250.0, 40.0], [1.0; 2], Some(Crs::new("EPSG:4326"))).lonlat().unwrap();
    assert_eq!(lonlat.to_map([-105.0, 39.0]), Some([255.0, 39.0]));
    assert_eq!(lonlat.to_degrees([255.0, 39.0]), Some([-105.0, 39.0]));
    assert_eq!(lonlat.to_map([39.0, -105.0]), None);
}

#[test]
fn a_search_needs_square_cells_that_are_true_to_scale() {
    let side = |origin, size, crs: Option<&str>| frame(origin, size, crs.map(Crs::new)).metres_per_cell();
    assert_eq!(side([490999.0, 4374430.0], [30.0; 2], Some("EPSG:32613")), Ok(30.0));
    assert_eq!(side([490999.0, 4374430.0], [30.0; 2], None), Ok(30.0));
    assert_eq!(side([-772449.0, 1859992.0], [30.0; 2], Some("EPSG:5070")), Ok(30.0));
    assert_eq!(side([0.0, 5.0], [0.5; 2], None), Ok(0.5));
    assert_eq!(side([-3.0, 4.0], [0.05; 2], Some("local")), Ok(0.05));
    assert!((side([3121459.0, 1581794.0], [100.0; 2], Some(STATE_PLANE)).unwrap() - 30.48006).abs() < 1e-5);

    assert_eq!(fault(side([-97.4, 32.8], [0.001; 2], None)), GeoError::LooksLikeDegrees);
    assert!(matches!(fault(side([5e5, 4e6], [30.0, 31.0], None)), GeoError::NotSquare { .. }));
    assert!(matches!(fault(side([5e5, 4e6], [30.0; 2], Some("EPSG:1"))), GeoError::UnsupportedCrs(_)));
    assert!(matches!(
        fault(side([5e5, 4e6], [30.0; 2], Some("+proj=eqc +datum=WGS84"))),
        GeoError::UnsupportedCrs(_)
    ));
    for (origin, size, crs) in [
        ([6.1, 51.8], 0.01, "4326"),
        ([679048.0, 6764043.0], 30.0, "3857"),
        ([679048.0, 6764043.0], 30.0, "3395"),
    ] {
        assert!(
            matches!(fault(side(origin, [size; 2], Some(crs))), GeoError::NotToScale { utm: 32632, .. }),
            "{crs}"
        );
    }
}

#[test]
fn cells_in_degrees_and_web_mercator_are_measured_on_the_ellipsoid() {
    let first = frame([6.0, 52.0], [0.01; 2], Some(Crs::new("EPSG:4326"))).cell_sizes().unwrap()[0];
    for (found, expected) in [(first.area, 764246.586), (first.width, 686.85667), (first.height, 1112.67258)]
    {
        assert!((found / expected - 1.0).abs() < 1e-6, "{first:?}");
    }
    let mercator =
        frame([679048.0, 6764043.0], [100.0; 2], Some(Crs::new("EPSG:3857"))).cell_sizes().unwrap();
    assert!((mercator[0].width - 61.97).abs() < 0.01 && mercator[9].area > mercator[0].area, "{mercator:?}");

    let globe =
        Frame::new(Shape::new(360, 180).unwrap(), Some(Transform::north_up([-180.0, 90.0], [1.0; 2])));
    assert_eq!(fault(globe.cell_sizes()), GeoError::LooksLikeDegrees);
    let rows = globe.with_crs(Some(Crs::new("EPSG:4326"))).cell_sizes().unwrap();
    assert!((rows.iter().map(|row| 360.0 * row.area).sum::<f64>() / 510_065_621.7e6 - 1.0).abs() < 1e-8);
}

#[test]
fn heights_are_in_the_unit_of_the_vertical_system_or_else_of_the_map() {
    let unit = |crs| frame([3121459.0, 1581794.0], [1.0; 2], Some(crs)).metres_per_height_unit() as f32;
    assert_eq!(unit(Crs::new("EPSG:2232")), 0.304_800_6);
    assert_eq!(unit(keys(&[(1024, 1), (3072, 2232), (4096, 5703)], &[])), 1.0);
    assert_eq!(
        unit(Crs::new(format!(r#"{STATE_PLANE},VERTCS["NAVD_1988",VDATUM["N"],UNIT["Meter",1.0]]"#))),
        1.0
    );
    assert_eq!(unit(Crs::new("EPSG:4326")), 1.0);
}

#[test]
fn frames_merge_unless_their_coordinate_systems_disagree() {
    let utm = |crs: Option<&str>| frame([490999.0, 4374430.0], [30.0; 2], crs.map(Crs::new));
    let merged = utm(None).merge(&utm(Some("EPSG:32613"))).unwrap();
    assert_eq!(merged.crs().unwrap().definition(), "EPSG:32613");
    assert!(merged.merge(&utm(Some("EPSG:26913"))).is_ok());
    for other in ["EPSG:32612", "EPSG:4326"] {
        assert_eq!(
            fault(merged.merge(&utm(Some(other)))),
            GeoError::CrsDiffers("EPSG:32613".into(), other.into())
        );
    }
}

#[test]
fn quantities_need_a_unit() {
    for (text, metres) in
        [("200m", 200.0), ("0.5 KM", 500.0), ("1e2m", 100.0), ("1250ft", 381.0), ("22cm", 0.22)]
    {
        assert_eq!(text.parse(), Ok(Distance::Metres(metres)));
    }
    assert_eq!(
        ["3cells", "0", "0km"].map(str::parse),
        [3.0, 0.0, 0.0].map(|cells| Ok(Distance::Cells(cells)))
    );
    for bad in ["200", "-1m", "m", "", "infm", "1,5km", "5km2", "1e999m"] {
        assert!(bad.parse::<Distance>().is_err(), "{bad}");
    }
    assert_eq!(
        ["10km2", "10km²", "1000ha"].map(str::parse),
        [1e7; 3].map(|area| Ok(Area::SquareMetres(area)))
    );
    assert_eq!(("500cells".parse(), "5".parse::<Area>().ok()), (Ok(Area::Cells(500.0)), None));
    let speed = |text: &str| text.parse().ok().map(|speed: Speed| speed.metres_per_second as f32);
    assert_eq!(
        ["1.4m/s", "3.6km/h", "3mph", "0m/s", "5"].map(speed),
        [Some(1.4), Some(1.0), Some(1.34112), None, None]
    );
}
