//! Lists of points as people save them, and tables as they are written.

use mazeway::formats::Error;
use mazeway::formats::points::{Axes, Points, PointsError};
use mazeway::formats::vector::{Feature, Geometry, VectorFormat};
use serde_json::{Value, json};

const HOMES: &str = "name,lat,lon,size\nMill,39.5,-105.25,1.5\nÉcole,39.75,-105,007\n";

fn csv(text: &str) -> Points {
    Points::from_csv(text.as_bytes(), None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn fault(result: mazeway::formats::Result<Points>) -> PointsError {
    match result {
        Err(Error::Points(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_way_a_csv_is_saved_makes_no_difference() {
    let clean = csv(HOMES);
    assert_eq!((&clean.axes, clean.rows[1].position), (&Axes::Degrees, [-105.0, 39.75]));
    assert_eq!(clean.rows[1].values, [json!("École"), json!(39.75), json!(-105.0), json!("007")]);
    let european = HOMES.replace(',', ";").replace('.', ",");
    let quoted = format!("\"{}\"", european.trim_end().replace(';', "\",\"").replace('\n', "\"\n\""));
    for text in [
        format!("sep=;\n{european}"),
        quoted,
        HOMES.replace(',', "\t"),
        HOMES.replace(',', " | "),
        HOMES.replace('\n', "\r"),
        HOMES.replace('\n', ",,\r\n,,,\r\n"),
        HOMES.replace('-', "\u{2212}"),
        format!("\u{feff}Homes at risk, 2024\n\n{HOMES}# the end"),
        format!(",{}", HOMES.replace('\n', "\n,")),
    ] {
        assert_eq!(csv(&text), clean, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{HOMES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Points::from_csv(&utf16, None).unwrap(), clean);
}

#[test]
fn the_header_or_the_caller_names_the_coordinates() {
    for header in ["LNG,Latitude", "OriginLon,OriginLat", "Longitude (deg),Latitude (deg)", "long_dd,lat_dd"]
    {
        assert_eq!(csv(&format!("{header}\n1,2")).axes, Axes::Degrees, "{header}");
    }
    for header in ["Y,X", "POINT_Y,POINT_X", "Northing,Easting"] {
        let points = csv(&format!("{header},max,may\n1,2"));
        assert_eq!(
            (points.axes, points.rows[0].position),
            (Axes::Unknown { has_decimals: false }, [2.0, 1.0])
        );
    }
    let two = b"HomeLat,HomeLon,RoadLat,RoadLon\n1,2,3,4";
    let pairs = vec!["HomeLon,HomeLat".into(), "RoadLon,RoadLat".into()];
    assert_eq!(fault(Points::from_csv(two, None)), PointsError::SeveralPairs(pairs));
    for columns in [["RoadLon", "RoadLat"], ["road_lat", "road lon"], ["4", "3"]] {
        let points = Points::from_csv(two, Some(columns)).unwrap();
        assert_eq!((points.axes, points.rows[0].position), (Axes::Degrees, [4.0, 3.0]));
    }
    assert_eq!(Points::from_csv(b"1,2\n3,4", Some(["1", "2"])).unwrap().rows.len(), 2);
}

#[test]
fn a_bad_csv_names_its_fault() {
    for (text, cause) in [
        (&b""[..], "no points"),
        (b"x,y\n", "no points"),
        (b"1,2\n3,4\n", "no header names the coordinates"),
        (b"x,y\n1,2\n\n3,\n", "line 4: expected a number in the column \"y\""),
        (b"x,y\r\n1,2\r\nNaN,4\r\n", "line 3: expected a number in the column \"x\""),
        (b"x,y\n#N/A,#N/A\n1,2\n", "line 2: expected a number"),
        (b"x,y\n1,5,2,5\n", "line 2 has 4 values"),
        (b"x,y,name\n1,2,\"Mill\n3,4,Inn\n", "line 2 opens a quote"),
        (b"x,y,name\n1,2,\xC9cole\n", "line 2 is not UTF-8"),
    ] {
        let message = fault(Points::from_csv(text, None)).to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(csv("x,y,name\n1,2,\"Old\nMill\"\n").rows[0].values[2], "Old\nMill");
}

#[test]
fn geojson_keeps_its_properties_in_order() {
    let text = r#"{"type": "FeatureCollection", "features": [
        {"type": "Feature", "id": 7, "properties": {"z": "a", "b": 2}, "geometry": {"type": "Point", "coordinates": [1, 2, 3]}},
        {"type": "Feature", "properties": null, "geometry": {"type": "MultiPoint", "coordinates": [[4, 5], [6, 7]]}}]}"#;
    let points = Points::from_geojson(text.as_bytes()).unwrap();
    assert_eq!(points.columns, ["id", "z", "b"]);
    assert_eq!(
        Vec::from_iter(points.rows.iter().map(|row| row.position)),
        [[1.0, 2.0], [4.0, 5.0], [6.0, 7.0]]
    );
    assert_eq!(
        json!([points.rows[0].values, points.rows[2].values]),
        json!([[7, "a", 2], [null, null, null]])
    );

    let line = text.replace("MultiPoint", "LineString");
    assert_eq!(
        fault(Points::from_geojson(line.as_bytes())),
        PointsError::NotPoint { number: 2, found: "a LineString".into() }
    );
    assert!(matches!(fault(Points::from_geojson(&text.as_bytes()[..60])), PointsError::NotGeoJson(_)));
}

#[test]
fn text_that_a_spreadsheet_would_run_stays_text() {
    let values = json!(["=1+1", " @x", "+1", "-1+2", "-inf", "\tx", "-2.5", -3.0, 1e30, null, "a,\"b\""]);
    let features = values
        .as_array()
        .unwrap()
        .iter()
        .map(|value| Feature { geometry: None, values: vec![0.into(), value.clone()] });
    let mut table = Vec::new();
    VectorFormat::Csv.write(&mut table, &["n", "=name"], features).unwrap();
    let table = String::from_utf8(table).unwrap();
    let cells: Vec<_> = table.lines().map(|line| &line[2..]).collect();
    assert_eq!(
        cells,
        [
            "'=name",
            "'=1+1",
            "' @x",
            "'+1",
            "'-1+2",
            "'-inf",
            "'\tx",
            "-2.5",
            "-3",
            "1e+30",
            "",
            "\"a,\"\"b\"\"\""
        ]
    );
}

#[test]
fn rings_are_closed_and_follow_the_right_hand_rule() {
    let clockwise = |low: f64, high: f64| vec![[low, low], [low, high], [high, high]];
    let geometry = Some(Geometry::Polygon(vec![clockwise(0.0, 9.0), clockwise(1.0, 2.0)]));
    let mut text = Vec::new();
    VectorFormat::GeoJson
        .write(&mut text, &["area"], [Feature { geometry, values: vec![f64::NAN.into()] }])
        .unwrap();
    let rings =
        [[[0.0, 0.0], [9.0, 9.0], [0.0, 9.0], [0.0, 0.0]], [[1.0, 1.0], [1.0, 2.0], [2.0, 2.0], [1.0, 1.0]]];
    let feature = json!({"type": "Feature", "properties": {"area": null}, "geometry": {"type": "Polygon", "coordinates": rings}});
    assert_eq!(
        serde_json::from_slice::<Value>(&text).unwrap(),
        json!({"type": "FeatureCollection", "features": [feature]})
    );
}
