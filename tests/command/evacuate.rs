//! Plans for a fire or a flood, from the command.

use mazeway::evacuate::{Hazard, Plan, Prefer, Rules, check, reference};
use mazeway::{Cell, Grid, Moves, Terrain};
use serde_json::{Value, json};

use crate::folder::{Folder, asc};

const ROXBOROUGH: &str = "rasters/fire_roxborough_toa.asc";
const WALKING: &str = "--standoff 100m --speed 1.4m/s --time-unit min";

fn json_lines(folder: &Folder, line: &str) -> Vec<Value> {
    folder.answer(&format!("{line} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn routes_on_a_real_fire_agree_with_the_reference() {
    let Some(folder) = Folder::with_data(&[ROXBOROUGH]) else { return };
    let fire = folder.raster("fire_roxborough_toa.asc");
    for (standoff, moves, prefer) in
        [(10.0 / 3.0, Moves::Eight, Prefer::Safest), (0.0, Moves::Four, Prefer::Fastest)]
    {
        let hazard = Hazard::new(fire.shape(), fire.values().to_f64(), fire.nodata).unwrap();
        let mut rules = Rules::new(0.5, standoff);
        rules.prefer = prefer;
        let plan =
            Plan::new(Terrain::new(Grid::open(fire.shape())).with_moves(moves), hazard, rules).unwrap();
        let is_same = |a: f64, b: f64| a == b || (a - b).abs() < 1e-8;
        assert!(plan.latest().iter().zip(&*reference::latest(&plan)).all(|(&a, &b)| is_same(a, b)));

        let starts: Vec<_> =
            fire.shape().cells().filter(|&cell| !plan.is_destination(cell)).step_by(151).collect();
        for (&start, route) in starts.iter().zip(plan.evacuate_all(&starts, 0.0).unwrap()) {
            let expected = reference::evacuate(&plan, start, 0.0, |_| ());
            assert_eq!(route.is_some(), expected.is_some());
            let Some((route, expected)) = route.zip(expected) else { continue };
            assert_eq!(check::evacuate(&plan, start, 0.0, &route), Ok(()));
            assert!(is_same(route.travel_time, expected.travel_time), "from {start}");
            assert!(is_same(route.leave_before.unwrap_or(0.0), expected.leave_before.unwrap_or(0.0)));
        }
    }
}

#[test]
fn the_default_route_leaves_a_real_fire_and_keeps_out_of_its_holes() {
    let Some(folder) = Folder::with_data(&[ROXBOROUGH]) else { return };
    let line = "evacuate --hazard fire_roxborough_toa.asc";
    let route = folder.json(&format!("{line} {WALKING} --from 263,296 --latest latest.tif"));
    assert!(route["path"].as_array().unwrap().last().unwrap()[0].as_u64() < Some(250));
    let latest = folder.raster("latest.tif");
    let latest = latest.values().to_f64()[latest.shape().index(Cell::new(263, 296))];
    assert!((route["leave_before"].as_f64().unwrap() - latest).abs() < 1e-12);

    let line = format!("{line} --step-time 0.5 --standoff 0 --moves 4 --prefer fastest --from 138,308");
    assert_eq!(
        [folder.json(&line), folder.json(&format!("{line} --islands"))].map(|route| route["steps"].clone()),
        [39, 2]
    );
}

#[test]
fn real_homes_give_a_row_and_a_feature_each() {
    let Some(folder) = Folder::with_data(&[ROXBOROUGH, "points/roxborough_homes.csv"]) else { return };
    let homes = "--from roxborough_homes.csv --columns OriginLon,OriginLat --crs EPSG:32613";
    let line = format!("evacuate --hazard fire_roxborough_toa.asc {WALKING} {homes}");
    assert_eq!(folder.answer(&format!("{line} --out plan.csv --out plan.geojson")).lines().count(), 1000);
    assert_eq!(folder.text("plan.csv").lines().count(), 1001);
    let plan: Value = serde_json::from_str(&folder.text("plan.geojson")).unwrap();
    assert_eq!(plan["features"].as_array().unwrap().len(), 1000);
}

#[test]
fn walls_shelters_and_each_option_change_the_travel_time() {
    let folder = Folder::new();
    folder.write("fire.asc", asc("9 9 9 -9999\n9 1 4 -9999"));
    folder.write("costs.asc", asc("3 3 3 3\n3 3 3 3"));
    folder.write("walls.txt", "..#.\nS...\n");
    let line = "evacuate --hazard fire.asc --standoff 0 --step-time 0.5";
    for (options, time) in [
        ("--from 0,1 --prefer fastest", 1.5),
        ("--from 0,1", 2.0),
        ("--from 0,1 --prefer fastest --depart 0.5", 2.0),
        ("--from 0,1 --prefer fastest --margin 0.5", 2.0),
        ("--from 0,1 --prefer fastest --costs costs.asc", 6.0),
        ("--from 0,1 --margin 7.5", -1.0),
        ("--map walls.txt", 1.5),
        ("--map walls.txt --depart 0.5", -1.0),
        ("--from 0,1 --to 2,0 --to 0,0", 0.5),
        ("--from 135,205 --world", 0.0),
    ] {
        assert_eq!(folder.answer(&format!("{line} {options}")).parse(), Ok(time), "{options}");
    }
    let run = folder.run(&format!("{line} --map walls.txt --moves 4 --latest out.asc"));
    assert!(run.stderr.contains("20 m per unit of time") && run.stderr.contains("last arrival is at time 9"));
    assert_eq!(folder.values("out.asc"), [0.0, 0.5, -9999.0, f64::INFINITY, 0.5, 1.0, 4.0, f64::INFINITY]);

    let at_speed = "evacuate --hazard fire.asc --standoff 0 --speed 0.3km/h --time-unit min --from 2,0";
    assert_eq!(folder.answer(at_speed), "2");
}

#[test]
fn several_runs_count_by_their_earliest_arrival_and_their_earliest_end() {
    let folder = Folder::new();
    folder.write("a.asc", asc("20 30 -9999 -9999"));
    folder.write("b.asc", asc("-9999 5 8 -9999"));
    let line = "evacuate --hazard a.asc --hazard b.asc --standoff 0 --step-time 1 --from 0,0";
    let route = folder.json(line);
    assert_eq!(
        [&route["answer"], &route["leave_before"], &route["clear_until"]],
        [&json!(3), &json!(4.0), &json!(8.0)]
    );
    folder.refuses(&format!("{line} --depart 9"), "after the run's last arrival, at 8");
    folder.refuses(&format!("{line} --hazard fire.asc"), "do not line up");
}

#[test]
fn each_start_of_a_file_gets_its_status() {
    let folder = Folder::new();
    folder.write("fire.asc", asc("1 1 9 -9999 -9999 -9999 -9999"));
    folder.write("walls.txt", "......#\n");
    folder.write("homes.csv", "name,x,y\n=1+1,0,0\nmill,3,0\nfarm,5,0\nrock,6,0\nfar,9,9\nbarn,1,0\n");
    let line = "evacuate --hazard fire.asc --map walls.txt --standoff 10m --step-time 1 --from homes.csv";
    let run = folder.run(&format!("{line} --out plan.csv"));
    assert_eq!(run.stdout, "-1\n2\n0\n-1\n-1\n-1\n");
    assert!(
        run.stderr.contains(
            "Of 6 starts, with a standoff of 10 m: 1 must leave, before time 9; 1 stays clear until"
        )
    );
    let rows: Vec<_> = folder.text("plan.csv").lines().map(|row| row.replace(".0", "")).collect();
    assert_eq!(rows[0], "name,x,y,status,leave_before,destination_until,travel_time,length_m");
    assert_eq!(rows[1..4], ["'=1+1,0,0,too_late,,,,", "mill,3,0,leave,9,,2,20", "farm,5,0,clear,,,0,0"]);
    let statuses: Vec<_> = json_lines(&folder, line).iter().map(|route| route["status"].clone()).collect();
    assert_eq!(statuses, ["too_late", "leave", "clear", "on_wall", "off_map", "too_late"]);

    let words = folder.answer(&format!("{line} --explain"));
    assert!(
        words.contains("No route exists without the standoff")
            && words.contains("A route exists without the standoff")
    );
    assert!(words.contains("stays clear until the run ends at time 9"));
    assert!(!words.replace("safest", "").contains("safe") && !words.contains("refuge"));
}

#[test]
fn masked_cells_are_walls_unless_they_are_said_to_be_clear() {
    // The row is 9, 9, hidden, 9 and nodata, above a row of 9s that ends in nodata.
    let folder = Folder::new();
    folder.write("masked.tif", include_bytes!("../faults/masked_fire.tif"));
    let line = "evacuate --hazard masked.tif --standoff 0 --step-time 1 --moves 4";
    assert_eq!(folder.answer(&format!("{line} --from 0,0")), "5");
    assert_eq!(folder.answer(&format!("{line} --from 0,0 --masked clear")), "2");
    folder.refuses(&format!("{line} --from 2,0"), "on a wall");
}

#[test]
fn times_since_1970_stay_distinct() {
    let folder = Folder::new();
    folder.write("fire.asc", asc("1700000090 1700000060 1700000061 -9999"));
    let words = folder.answer("evacuate --hazard fire.asc --standoff 0 --step-time 2.5 --from 0,0 --explain");
    assert!(words.contains("Leave before time 1700000056.") && words.contains("1700000061"));
}

#[test]
fn ties_and_a_border_of_zeros() {
    let folder = Folder::new();
    folder.write("tie.asc", asc("9 9 9 2.1 -9999"));
    assert_eq!(
        folder.answer("evacuate --hazard tie.asc --standoff 0 --step-time 0.7 --from 0,0 --latest out.asc"),
        "-1"
    );
    assert_eq!(folder.values("out.asc")[..4], [0.0, 0.7, 1.4, 2.1]);

    folder.write("zero.asc", asc("0 0 0 0\n0 5 6 0\n0 0 0 0"));
    let line = "evacuate --hazard zero.asc --standoff 0 --step-time 1 --from 1,1 --to 3,1";
    folder.refuses(line, "--nodata 0");
    assert_eq!(folder.answer(&format!("{line} --nodata 0")), "2");
}

#[test]
fn what_no_default_would_make_safe_must_be_given() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--step-time 1", "--standoff"),
        ("--step-time 1 --standoff 100", "3cells"),
        ("--standoff 0 --speed 1m/s", "--time-unit"),
        ("--standoff 0 --speed 1m/s --time-unit s --step-time 1", "cannot be used with"),
        ("--standoff 0 --step-time 1 --margin -1", "a margin is"),
        ("--standoff 1km --step-time 1", "there is no destination"),
    ] {
        folder.refuses(&format!("evacuate --hazard fire.asc --from 4,4 {options}"), cause);
    }
}

#[test]
fn the_latest_departures_and_many_homes_are_drawn() {
    let folder = Folder::new();
    let line = "evacuate --hazard wildfire.asc --standoff 100m --speed 4km/h --time-unit min";
    folder.answer(&format!("{line} --latest latest.tif --picture latest.html"));
    assert!(folder.text("latest.html").contains("leave before (min)"));
    folder.answer(&format!("{line} --from homes.csv --picture homes.html"));
    assert!(folder.text("homes.html").contains("Mill House: leave before"));
}

#[test]
fn a_legend_spans_every_time_of_a_wide_raster() {
    let folder = Folder::new();
    let mut rows = vec![vec!["-9999"; 300]; 5];
    rows[2][99..103].copy_from_slice(&["500", "987", "5", "500"]);
    folder.write("wide.asc", asc(&Vec::from_iter(rows.iter().map(|row| row.join(" "))).join("\n")));
    let line = "evacuate --hazard wide.asc --standoff 0 --step-time 1 --picture page.html";
    for start in ["", " --from 101,2"] {
        folder.answer(&format!("{line}{start}"));
        assert!(folder.text("page.html").contains(r#""ends":["5","987"]"#), "{start}");
    }
}
