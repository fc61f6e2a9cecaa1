//! `route` with eight moves, costs, slopes, a radius, a clearance, waypoints and fields.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use mazeway::formats::maps::read_map;
use serde_json::{Value, json};

use crate::common::data;
use crate::folder::{Folder, asc};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-7 * expected.abs(), "{found}, not {expected}");
}

fn number(folder: &Folder, line: &str) -> f64 {
    folder.answer(line).parse().unwrap()
}

fn points(list: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn every_published_length_is_reproduced() {
    let Some(maps) = data("maps") else { return };
    let (folder, mut lengths) = (Folder::new(), 0);
    for name in ["8room_000", "Berlin_0_1024", "arena", "brc202d", "den520d", "random512-10-0"] {
        for file in [format!("{name}.map"), format!("{name}.map.scen")] {
            folder.write(&file, std::fs::read(maps.join(&file)).unwrap());
        }
        let run = folder.run(&format!("route {name}.map --scenario {name}.map.scen --check"));
        assert!(run.code == Some(0) && run.stderr.contains("every answer matches"), "{name}: {}", run.stderr);
        lengths += run.stdout.lines().count();
    }
    assert_eq!(lengths, 11_027);
}

#[test]
fn a_check_lists_the_rows_that_differ() {
    let (folder, line) = (Folder::new(), "route rooms.map --scenario rooms.map.scen --check");
    assert_eq!(folder.answer(line), "5.242640687\n18.24264069\n18.24264069");
    for extra in ["--moves 4", "--moves 4 --json"] {
        let run = folder.run(&format!("{line} {extra}"));
        assert_eq!((run.code, run.stdout.lines().count()), (Some(1), 3));
        assert!(run.stderr.contains("row 1, from 1,1 to 5,4: the answer is 7, but"), "{}", run.stderr);
        assert!(run.stderr.contains("3 of the scenario's 3 lengths; published lengths are for --moves 8"));
    }
    folder.write("rooms.map.scen", folder.text("rooms.map.scen").replace("5.24264069", "5.2428"));
    assert_eq!(folder.run(line).code, Some(1));
}

#[test]
fn a_robot_in_the_depot_keeps_its_distance() {
    let Some(folder) = Folder::with_data(&["maps/depot.yaml", "maps/depot.pgm"]) else { return };
    let map = read_map(folder.path("depot.yaml"), &Default::default()).unwrap();
    let (grid, transform) = (&map.grid, map.frame.transform().unwrap());
    let walls = grid.shape().cells().filter(|&cell| !grid.is_open(cell));
    let walls: Vec<_> = walls.map(|cell| transform.centre(cell)).collect();
    let room = |line: &Value| {
        let line = points(line);
        let along = line.windows(2).flat_map(|ends| {
            let (from, to) = (ends[0], ends[1]);
            let parts = ((to[0] - from[0]).hypot(to[1] - from[1]) / 0.04).ceil();
            (0..=parts as u32).map(move |part| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(part) / parts)
            })
        });
        let gap = |from: f64, to: f64| ((from - to).abs() - 0.025).max(0.0);
        let squares = along.flat_map(|[x, y]| {
            walls.iter().map(move |wall| gap(x, wall[0]).powi(2) + gap(y, wall[1]).powi(2))
        });
        squares.fold(f64::MAX, f64::min).sqrt()
    };
    let line = "route depot.yaml --radius 0.22 --world --from 2,2 --to 28,13";
    let shortest = number(&folder, line);
    assert_eq!(format!("{shortest:.1}"), "30.6");
    for (extra, least_room) in [("", 0.22), (" --clearance 1m", 0.5)] {
        let found = folder.json(&format!("{line}{extra} --waypoints"));
        let (length, straight) = (found["world_length"].as_f64().unwrap(), &found["world_waypoints"]);
        assert!(room(&found["world_path"]) > least_room && room(straight) > least_room, "{extra}");
        assert!(points(straight).len() <= 20 && found["answer"].as_f64().unwrap() < length, "{straight}");
        assert!(length < 1.1 * shortest);
        assert_near(number(&folder, &format!("{line}{extra}")), length);
    }
}

#[test]
fn only_text_grids_and_the_two_plain_searches_move_four_way() {
    let folder = Folder::new();
    folder.write("open.txt", "..\n..\n");
    folder.write("open.asc", asc("0 0\n0 0"));
    for (line, answer) in [
        ("open.txt", "2"),
        ("open.txt --moves 8", "1.414213562"),
        ("open.txt --search astar", "2"),
        ("open.asc", "1.414213562"),
        ("open.asc --moves 4", "2"),
        ("open.asc --search bfs", "2"),
        ("open.asc --search bfs --moves 8", "1.414213562"),
        ("open.asc --search dijkstra", "1.414213562"),
    ] {
        assert_eq!(folder.answer(&format!("route {line} --from 0,0 --to 1,1")), answer, "{line}");
    }
    assert_eq!(folder.answer("route open.asc --world --from 105,215 --to 115,205"), "14.14213562");
    let found = folder.json("route open.asc --from 0,0 --to 1,1");
    assert_eq!(found, json!({ "answer": SQRT_2, "steps": 1, "length": SQRT_2, "path": [[0, 0], [1, 1]] }));
}

#[test]
fn costs_and_slopes_stand_in_for_the_map() {
    let folder = Folder::new();
    folder.write("costs.asc", asc("1 9 1\n1 1 1\n1 -9999 3"));
    folder.write("hill.asc", asc("0 1 2\n0 1 2\n0 1 2"));
    assert_near(number(&folder, "route --costs costs.asc --from 0,0 --to 2,0"), 2.0 * SQRT_2);
    assert_eq!(folder.answer("route --costs costs.asc --from 0,2 --to 2,2"), "5");
    assert_eq!(folder.answer("route --costs costs.asc --from 0,2 --from 2,0 --to 2,2 --to 1,0"), "3");
    assert_near(number(&folder, "route --elevation hill.asc --from 0,0 --to 2,0"), 2.0 * 0.35f64.exp());
    assert_eq!(folder.answer("route --elevation hill.asc --from 2,0 --to 0,0"), "2");

    folder.answer("route --elevation hill.asc --to 0,0 --distances down.tif");
    assert_near(folder.values("down.tif")[2], 2.0);
    let line = "route --costs costs.asc --moves 4 --world --from 105,225 --distances cost.tif";
    assert_eq!(folder.answer(line), "cost.tif: 8 cells reached, the farthest at a cost of 50");
    assert_eq!(folder.values("cost.tif"), [0.0, 50.0, 40.0, 10.0, 20.0, 30.0, 20.0, -1.0, 50.0]);
}

#[test]
fn escape_follows_a_flow_field_to_its_sources() {
    let folder = Folder::new();
    folder.write("small.txt", "..#\n..#\n##.\n");
    folder.answer("route small.txt --moves 8 --to 0,0 --directions small.asc");
    assert_eq!(folder.values("small.asc"), [0.0, 16.0, 255.0, 64.0, 32.0, 255.0, 255.0, 255.0, 255.0]);
    folder.answer("route rooms.map --to 1,1 --to 14,8 --clearance 2cells --directions flow.tif");
    let drained = folder.json("escape flow.tif --encoding esri");
    assert_eq!((&drained["pit"], &drained["loops"]), (&json!(79), &json!(0)));
}

#[test]
fn the_clearances_penalty_is_in_no_answer() {
    let folder = Folder::new();
    folder.write("hall.txt", "#######\nS.....G\n.......\n.......\n");
    assert_eq!(folder.answer("route hall.txt"), "6");
    assert_eq!(folder.answer("route hall.txt --clearance 2cells --distances far.tif"), "8");
    assert_eq!(folder.values("far.tif")[13], 8.0);
}

#[test]
fn out_writes_poses_or_a_line() {
    let folder = Folder::new();
    folder.write("room.asc", asc("0 0 0\n0 0 0\n0 1 1"));
    folder.write("goals.csv", "name,x,y\n=far,125,225\nnowhere,0,0\n");
    let line = "route room.asc --world --from 105,205 --to goals.csv";
    folder.answer(&format!("{line} --waypoints --out path.csv"));
    let slant = 10f64.atan2(20.0);
    let expected = format!("x,y,yaw\n105,205,{FRAC_PI_2}\n105,215,{slant}\n125,225,{slant}\n");
    assert_eq!(folder.text("path.csv"), expected);

    let answer = number(&folder, &format!("{line} --waypoints --out line.geojson"));
    assert_near(answer, 10.0 + 500f64.sqrt());
    let feature = &serde_json::from_str::<Value>(&folder.text("line.geojson")).unwrap()["features"][0];
    assert_eq!(points(&feature["geometry"]["coordinates"]), [[105.0, 205.0], [105.0, 215.0], [125.0, 225.0]]);
    assert_near(feature["properties"]["length_m"].as_f64().unwrap(), answer);
    assert_eq!(feature["properties"]["goal_name"], "=far");

    folder.write("shut.txt", "S#G\n");
    assert_eq!(folder.answer("route shut.txt --out path.csv"), "-1");
    assert_eq!(folder.text("path.csv"), "x,y,yaw\n");
    assert_eq!(folder.json("route shut.txt --waypoints").get("waypoints"), Some(&Value::Null));
}

#[test]
fn an_explanation_tells_the_radius_from_a_wall() {
    let folder = Folder::new();
    folder.write("door.txt", "....#....\nS.......G\n....#....\n");
    let shut = folder.answer("route door.txt --radius 0.5 --explain");
    for words in ["There is no path", "without the radius", "+   within the radius of a wall", "#   wall"] {
        assert!(shut.contains(words), "{words:?} in {shut}");
    }
    let office =
        folder.answer("route office.yaml --radius 0.2 --world --from -1.5,-0.5 --to 1.6,-0.8 --explain");
    assert!(office.contains(" m long.") && office.contains('↗'), "{office}");
}

#[test]
fn the_replay_has_dijkstra_and_a_star_wherever_steps_differ_in_cost() {
    let folder = Folder::new();
    for (extra, has_priorities) in
        [("8", true), ("4", false), ("4 --search astar", true), ("8 --search dfs", false)]
    {
        folder.answer(&format!("route rooms.map --from 1,1 --to 14,8 --picture page.html --moves {extra}"));
        let page = folder.text("page.html");
        assert_eq!(
            page.contains("\"caption\":\"A*\"") && page.contains("Priority queue, least"),
            has_priorities
        );
        assert_eq!(page.contains("Stack, top first"), !has_priorities, "{extra}");
    }
}

#[test]
fn bad_ground_and_bad_units_are_refused() {
    let folder = Folder::new();
    folder.write("flat.asc", asc("1 1\n1 1"));
    folder.write("negative.asc", asc("1 1\n-2 1"));
    folder.write("wide.asc", asc("1 1 1\n1 1 1"));
    folder.write("moved.asc", asc("1 1\n1 1").replace("xllcorner 100", "xllcorner 150"));
    folder.write(
        "degrees.asc",
        asc("1 1\n1 1").replace("yllcorner 200", "yllcorner 40").replace("cellsize 10", "cellsize 0.001"),
    );
    folder.write("walled.csv", "x,y\n0,0\n");
    for (line, cause) in [
        ("--costs negative.asc", "column 0, row 1 is negative"),
        ("--costs flat.asc --elevation wide.asc", "do not line up"),
        ("--costs flat.asc --elevation moved.asc", "differ in transform"),
        ("--elevation degrees.asc", "--crs"),
        ("--costs degrees.asc --crs EPSG:4326 --world", "gdalwarp"),
        ("maze.txt --clearance 1m", "no map coordinates"),
        ("maze.txt --clearance 3", "with a unit"),
        ("maze.txt --moves 6", "4 or 8"),
        ("--elevation flat.asc --waypoints", "level ground"),
        ("maze.txt --check", "--scenario"),
        ("maze.txt --out path.txt", ".csv or .geojson"),
    ] {
        folder.refuses(&format!("route {line} --from 0,0 --to 1,0"), cause);
    }
    folder.refuses("route office.yaml --radius 0 --from 12.0,12.0 --to 2,2", "--world");
    folder.refuses("route rooms.map --from walled.csv --to 1,1", "every start is on a wall");
    folder.refuses("route rooms.map --from 1,1 --distances far.tif --out path.csv", "no goal");
    folder.refuses("route rooms.map --directions flow.tif", "no start");
}

#[test]
fn a_raster_says_when_it_is_measured_from_a_marked_start() {
    let folder = Folder::new();
    let has_note = |ends: &str| {
        folder
            .run(&format!("route maze.txt {ends} --directions flow.asc"))
            .stderr
            .contains("that the map marks")
    };
    assert!(has_note("--to 4,0") && !has_note("--from 4,0"));
}
