//! `escape` as a hydrologist uses it: from a DEM or a flow raster to catchments and streams.

use std::collections::HashSet;

use mazeway::escape::{check_directions, check_fill};
use mazeway::{Arrows, Encoding, Field};
use serde_json::{Value, json};

use crate::folder::{Folder, asc};

const GAUGES: &str = "escape --elevation hills.tif --outlet gauges.csv";

fn features(folder: &Folder, name: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&folder.text(name)).unwrap()["features"].as_array().unwrap().clone()
}

fn field(folder: &Folder, name: &str) -> Field<f64> {
    let raster = folder.raster(name);
    Field::new(raster.shape(), raster.values().to_f64(), raster.nodata).unwrap()
}

#[test]
fn real_dems_pass_the_checkers_and_fill_as_in_taudem() {
    for name in ["taudem_med_dem.tif", "eno_dem.tif", "rhine_dem.tif", "roxborough_dem.tif"] {
        let files = [&format!("terrain/{name}"), "terrain/taudem_med_filled.tif"];
        let Some(folder) = Folder::with_data(&files) else { return };
        let summary =
            folder.json(&format!("escape --elevation {name} --filled f.tif --directions d.tif --check"));
        assert_eq!(summary["answer"], summary["cells"]);
        let (filled, sizes) = (field(&folder, "f.tif"), folder.raster(name).frame.cell_sizes().unwrap());
        let arrows =
            Arrows::decode(filled.shape(), &folder.values("d.tif"), Some(Encoding::Esri), Some(255.0));
        assert_eq!(check_fill(&field(&folder, name), &filled), Ok(()), "{name}");
        assert_eq!(check_directions(&filled, |row| sizes[row], &arrows.unwrap()), Ok(()), "{name}");
        assert!(!name.starts_with("taudem") || filled == folder.values("taudem_med_filled.tif"));
    }
}

#[test]
fn real_gauges_drain_their_known_areas() {
    let files = ["rasters/rhine_d8.tif", "rasters/taudem_logan_p.tif", "points/logan_outlet.geojson"];
    let Some(folder) = Folder::with_data(&files) else { return };
    let area = |line: &str| folder.json(line)["catchments"][0]["area_km2"].as_f64().unwrap().round();
    let rhine = "escape rhine_d8.tif --encoding merit --lonlat --outlet 6.11,51.84";
    folder.refuses(rhine, "(2 cells)");
    assert_eq!([area(&format!("{rhine} --snap 2km")), area(&format!("{rhine} --snap 0"))], [159_466.0, 1.0]);
    let logan = "escape taudem_logan_p.tif --encoding taudem --world --outlet logan_outlet.geojson";
    assert_eq!(area(&format!("{logan} --snap 100m")), 558.0);
}

#[test]
fn the_example_gives_gauges_their_catchments() {
    let folder = Folder::new();
    folder.refuses(GAUGES, "Mill Bridge: the outlet (column 195, row 113) seems to be beside its river");
    let line = format!("{GAUGES} --snap 200m --out out.geojson --basins b.tif --area a.tif --picture p.html");
    assert!(folder.answer(&line).starts_with("Mill Bridge: 71.2 km² (28481 cells)"));
    let (gauges, basins, areas) =
        (features(&folder, "out.geojson"), field(&folder, "b.tif"), field(&folder, "a.tif"));
    let cells: Vec<_> = gauges.iter().map(|gauge| gauge["properties"]["cells"].as_u64().unwrap()).collect();
    let labelled =
        [1.0, 2.0, 3.0, 4.0].map(|label| basins.iter().filter(|&&basin| basin == label).count() as u64);
    // The other three gauges are upstream of the first.
    assert_eq!((labelled.iter().sum::<u64>(), &labelled[1..]), (cells[0], &cells[1..]));
    assert_eq!(areas.iter().copied().reduce(f64::max), gauges[0]["properties"]["area_km2"].as_f64());
    assert!(gauges.iter().all(|gauge| gauge["geometry"]["type"].as_str().unwrap().ends_with("Polygon")));
    assert!(
        folder
            .answer(&format!("{GAUGES} --snap 200m --explain"))
            .contains("4 catchments cover from 8.99 km² to 71.2 km².")
    );
}

#[test]
fn a_listed_gauge_with_no_catchment_keeps_its_row_and_its_number() {
    let folder = Folder::new();
    folder.write("flow.asc", asc("1 1 1 -9999"));
    folder.write("list.csv", "name,x,y\nfar,9,9\ndry,3,0\n=low,2,0\n");
    let result = folder
        .json("escape flow.asc --encoding esri --outlet list.csv --outlet 0,0 --out o.csv --basins b.asc");
    assert_eq!(
        result["catchments"][2],
        json!({"cell": [2, 0], "cells": 3, "area_km2": 0.0003, "moved_m": 0.0, "status": "ok"})
    );
    assert_eq!([0, 1].map(|at| result["catchments"][at]["status"].clone()), ["off_map", "on_wall"]);
    assert_eq!(folder.values("b.asc"), [4.0, 3.0, 3.0, 0.0]);
    assert!(folder.text("o.csv").lines().nth(3).unwrap().starts_with("'=low,2,0,ok,"));
}

#[test]
fn reported_areas_choose_the_river() {
    let folder = Folder::new();
    let line = "escape --elevation hills.tif --outlet list.csv --snap 300m --area-column Area";
    folder.write("list.csv", "x;y;area\n173;99;12,2\n173;99;58\n173;99;\n");
    let result = folder.json(line);
    let [small, large, unreported] =
        [0, 1, 2].map(|at| result["catchments"][at]["area_km2"].as_f64().unwrap());
    assert!((small - 12.2).abs() < 0.5 && large > 45.0 && (unreported - small).abs() < 0.5, "{result}");
    assert!(folder.run(line).stderr.contains("outlet 3 drains"));
    folder.write("list.csv", "x,y,area\n173,99,\"1,250\"\n");
    folder.refuses(line, "\"1,250\"");
}

#[test]
fn unknown_areas_snap_by_distance_and_far_ones_get_a_note() {
    let folder = Folder::new();
    let line = "escape --elevation hills.tif --outlet list.csv --snap 300m";
    let by_area = format!("{line} --area-column area");
    folder.write("list.csv", "x,y,area\n173,99,NA\n173,99,-999\n173,99,0\n");
    assert_eq!(folder.json(&by_area), folder.json(line));
    for (area, is_far) in [("12.2", false), ("12200000", true)] {
        folder.write("list.csv", format!("x,y,area\n173,99,{area}\n"));
        assert_eq!(folder.run(&by_area).stderr.contains(&format!("not {area} km²")), is_far);
    }
}

#[test]
fn measures_and_streams() {
    let folder = Folder::new();
    folder.write("flow.asc", asc("2 -9999 8\n-9999 4 -9999\n-9999 0 -9999"));
    folder.write("rain.asc", asc("1.5 7 -9999\n7 2 7\n7 4 7"));
    let outputs = "--area a.asc --length l.asc --order o.asc --upstream u.tif --weights rain.asc";
    let run = folder
        .run(&format!("escape flow.asc --encoding esri {outputs} --streams s.geojson --min-area 100m2"));
    assert!(run.stderr.contains("nodata on 1 cell"), "{run:?}");
    let kept = |name| {
        let field = field(&folder, name);
        Vec::from_iter(field.shape().cells().filter_map(|cell| field.get(cell)))
    };
    let far = 10.0 + 10_f64.hypot(10.0);
    assert_eq!(kept("a.asc"), [0.0001, 0.0001, 0.0003, 0.0004]);
    assert_eq!(kept("l.asc"), [far, far, 10.0, 0.0]);
    assert_eq!(kept("o.asc"), [1.0, 1.0, 2.0, 2.0]);
    assert_eq!(kept("u.tif"), [1.5, 0.0, 3.5, 7.5]);
    let reaches = features(&folder, "s.geojson");
    assert_eq!((reaches.len(), &reaches[2]["properties"]), (3, &json!({"order": 2, "area_km2": 0.0004})));
    assert_eq!(reaches[2]["geometry"]["coordinates"], json!([[115.0, 215.0], [115.0, 205.0]]));
}

#[test]
fn streams_join_end_to_end_in_degrees() {
    let folder = Folder::new();
    folder.answer("escape --elevation hills.tif --outlet 196,112 --streams s.geojson --min-area 20ha");
    let lines: Vec<_> =
        features(&folder, "s.geojson").iter().map(|reach| reach["geometry"]["coordinates"].clone()).collect();
    let starts: HashSet<_> = lines.iter().map(|line| &line[0]).collect();
    let ends: HashSet<_> = lines.iter().filter_map(|line| line.as_array()?.last()).collect();
    assert!(lines.len() > 50 && ends.difference(&starts).count() == 1);
}

#[test]
fn directions_pass_the_check_in_every_encoding() {
    let folder = Folder::new();
    folder.write("dem.asc", asc("5 5 5 5\n5 1 2 3\n5 5 5 5\n-9999 9 9 9"));
    for encoding in Encoding::ALL {
        folder.answer(&format!(
            "escape --elevation dem.asc --encoding {encoding} --directions d.tif --filled f.asc"
        ));
        assert_eq!(folder.json(&format!("escape d.tif --encoding {encoding} --check"))["cells"], 15);
    }
    assert_eq!(folder.values("f.asc")[4..13], [5.0, 3.0, 3.0, 3.0, 5.0, 5.0, 5.0, 5.0, -9999.0]);

    folder.write("void.asc", asc("5 5 -32768"));
    folder.refuses("escape --elevation void.asc", "--nodata -32768");
    let cells =
        |nodata| folder.json(&format!("escape --elevation void.asc --nodata {nodata}"))["cells"].clone();
    assert_eq!([cells("-32768"), cells("nan")], [2, 3]);
}

#[test]
fn the_check_fails_what_a_model_rejects() {
    let folder = Folder::new();
    folder.write("ldd.asc", asc("6 6 6\n6 4 5"));
    let run = folder.run("escape ldd.asc --encoding ldd --check --break-loops out.asc");
    assert!(
        run.code == Some(1) && run.stdout.ends_with("at 0,1: captures 2 cells\n  at 2,0: captures 3 cells\n")
    );
    folder.answer("escape out.asc --encoding ldd --check");
    folder.write("sums.asc", asc("1 48 0"));
    assert_eq!(folder.run("escape sums.asc --encoding esri --check").code, Some(1));
    for (line, cause) in [
        ("escape sums.asc", "--encoding esri"),
        ("escape hills.tif", "--elevation"),
        ("escape arrows.in --area a.tif", "--area"),
        ("escape --elevation hills.tif --out o.csv", "--outlet"),
        ("escape --elevation hills.tif --streams s.geojson", "--min-area"),
        ("escape valley.asc --encoding esri --filled f.tif", "--filled"),
        ("escape --elevation hills.tif --outlet gauges.csv --out gauges.csv", "never overwritten"),
        ("escape --elevation hills.tif --upstream u.tif --weights ldd.asc", "--weights does not line up"),
        ("escape --elevation hills.tif --upstream u.tif --weights missing.tif", "error: missing.tif: "),
        ("escape --elevation hills.tif --outlet missing.csv", "error: missing.csv: "),
        ("escape --elevation hills.tif --outlet gauges.csv --out o.txt", "error: cannot write o.txt: "),
    ] {
        folder.refuses(line, cause);
    }
}
