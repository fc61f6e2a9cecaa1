//! Points, units and vector output, which route, evacuate and escape share.

use serde_json::{Value, json};

use crate::folder::{Folder, asc};

/// Open ground of 12 by 9 cells of 30 m, with a wall at 4,4. In UTM zone 13, it is in Colorado.
fn folder() -> Folder {
    let folder = Folder::new();
    let row = |y| (0..12).map(|x| if (x, y) == (4, 4) { "1 " } else { "0 " }).collect::<String>() + "\n";
    let header = "ncols 12\nnrows 9\nxllcorner 500000\nyllcorner 4360000\ncellsize 30\n";
    folder.write("field.asc", header.to_owned() + &(0..9).map(row).collect::<String>());
    folder
}

/// The centres of the cells 1,1 and 9,7, by pyproj.
const START: &str = "-104.999477428,39.391516018";
const GOAL: &str = "-104.996690453,39.389894037";

#[test]
fn a_point_is_a_cell_map_coordinates_or_degrees() {
    let folder = folder();
    folder.write("cells.csv", "X,Y\n1,1\n");
    folder.write("degrees.csv", format!("lon,lat\n{START}\n"));
    folder.write("degrees.geojson", format!(r#"{{"type": "Point", "coordinates": [{START}]}}"#));
    folder.write("metres.geojson", r#"{"type": "Point", "coordinates": [500045, 4360225]}"#);
    let crs = r#""crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32613"}}"#;
    folder.write("named.geojson", format!(r#"{{"type": "Point", {crs}, "coordinates": [500045, 4360225]}}"#));
    for (points, length) in [
        ("--from cells.csv --to 9,7".into(), "14"),
        ("--from degrees.geojson --to 9,7".into(), "14"),
        ("--from named.geojson --to 9,7".into(), "14"),
        ("--world --from metres.geojson --to 500285,4360045".into(), "420"),
        ("--world --from degrees.csv --to 500285,4360045".into(), "420"),
        (format!("--from degrees.csv --to {GOAL}"), "420"),
        (format!("--lonlat --from {START} --to {GOAL}"), "420"),
    ] {
        assert_eq!(
            folder.answer(&format!("route field.asc --moves 4 --crs EPSG:32613 {points}")),
            length,
            "{points}"
        );
    }
}

#[test]
fn a_point_that_cannot_be_used_says_what_would_help() {
    let folder = folder();
    folder.write("metres.geojson", r#"{"type": "Point", "coordinates": [500045, 4360225]}"#);
    folder.write("two.csv", "x,y,lon,lat\n1,1,2,2\n");
    folder.write("decimals.csv", "x,y\n1.0,1.0\n");
    for (points, cause) in [
        ("--from 1.0,1.0 --to 9,7".into(), "add --world"),
        ("--from decimals.csv --to 9,7".into(), "add --world"),
        ("--from 4,4 --to 9,7".into(), "--snap"),
        ("--from 4,4 --to 9,7 --snap 29m".into(), "within the 29 m"),
        ("--from 4,4 --to 9,7 --snap 3".into(), "with a unit"),
        ("--from two.csv --to 9,7".into(), "--columns lon,lat"),
        ("--from two.csv --columns a,b --to 9,7".into(), "no row has the columns"),
        ("--from 1,1 --columns a,b --to 9,7".into(), "--columns is for a CSV"),
        ("--from metres.geojson --to 9,7 --crs EPSG:32613".into(), "use --world"),
        ("--from 1,1 --to 9,7 --crs EPSG:1".into(), "not supported"),
        ("--from 1,1 --to 9,7 --out route.shp".into(), ".csv or .geojson"),
        ("--from two.csv --columns x,y --to 9,7 --out two.csv".into(), "is an input"),
        (format!("--lonlat --from {START} --to {GOAL}"), "--crs"),
        (format!("--world --crs EPSG:32613 --from {START} --to {GOAL}"), "add --lonlat"),
    ] {
        folder.refuses(&format!("route field.asc {points}"), cause);
    }
}

#[test]
fn a_file_may_list_points_that_are_off_the_map_or_on_a_wall() {
    let folder = folder();
    folder.write("some.csv", "x,y\n1,1\n4,4\n99,1\n-1,0\n");
    let run = folder.run("route field.asc --moves 4 --from some.csv --to 4,0");
    assert_eq!(run.stdout, "4\n");
    assert!(run.stderr.contains("of 4 points, 2 off the map, 1 on a wall"), "{}", run.stderr);
    assert_eq!(folder.answer("route field.asc --moves 4 --from some.csv --to 4,0 --snap 30m"), "3");
    folder.write("none.csv", "x,y\n99,1\n");
    folder.refuses("route field.asc --from none.csv --to 4,0", "no point is on the map");
}

#[test]
fn geojson_is_in_degrees_where_the_coordinate_system_is_known() {
    let folder = folder();
    let first = || {
        let collection: Value = serde_json::from_str(&folder.text("out.geojson")).unwrap();
        collection["features"][0]["geometry"]["coordinates"][0].clone()
    };
    let line = "route field.asc --from 1,1 --to 9,7 --out out.geojson";
    assert!(folder.run(line).stderr.contains("is in map coordinates"));
    assert_eq!(first(), json!([500045.0, 4360225.0]));
    assert_eq!(folder.run(&format!("{line} --crs EPSG:32613")).stderr, "");
    assert_eq!(first().to_string(), format!("[{START}]"));
}

#[test]
fn layers_must_line_up_and_give_real_units() {
    let folder = folder();
    folder.write("small.asc", asc("1 1"));
    folder.write("degrees.asc", "ncols 2\nnrows 1\nxllcorner 6\nyllcorner 52\ncellsize 0.01\n1 1\n");
    folder.refuses("route field.asc --costs small.asc --from 0,0 --to 1,0", "do not line up");
    folder.refuses("route maze.txt --radius 1m", "3cells");
    folder.refuses("route --elevation degrees.asc --from 0,0 --to 1,0", "--crs");
    folder.refuses(
        "route --elevation degrees.asc --crs EPSG:4326 --from 0,0 --to 1,0",
        "gdalwarp -t_srs EPSG:32632 degrees.asc out.tif",
    );
    assert_eq!(folder.answer("route --costs degrees.asc --from 0,0 --to 1,0"), "1");

    folder.write("holed.asc", asc("1 1 -9999"));
    assert_eq!(folder.answer("route --costs holed.asc --radius 4m --from 0,0 --to 1,0"), "1");
    folder.refuses("route --costs holed.asc --radius 5m --from 0,0 --to 1,0", "within --radius");
}
