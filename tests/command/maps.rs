//! `route` and `repair` on text grids, Moving AI maps and ROS maps.

use std::fs::File;

use crate::folder::{Folder, as_saved, asc};
use mazeway::formats::Text;
use mazeway::formats::maps::{Options, Scenario, Unknown, read_map};
use mazeway::route::reference::{Search, search};
use mazeway::{Cell, route};
use serde_json::json;

#[test]
fn the_corridor_maze_gives_every_length_of_its_scenario() {
    let Some(folder) = Folder::with_data(&["maps/maze512-1-0.map", "maps/maze512-1-0.map.scen"]) else {
        return;
    };
    let scenario = folder.text("maze512-1-0.map.scen");
    let expected: Vec<f64> =
        scenario.lines().skip(1).map(|row| row.rsplit('\t').next().unwrap().parse().unwrap()).collect();
    let printed = folder.answer("route maze512-1-0.map --moves 4 --scenario maze512-1-0.map.scen");
    assert_eq!(expected.len(), 11_960);
    assert!(printed.lines().map(|line| line.parse::<f64>().unwrap()).eq(expected));
}

#[test]
fn route_agrees_with_its_reference_on_the_other_maps() {
    let Some(maps) = crate::common::data("maps") else { return };
    let names = ["8room_000", "Berlin_0_1024", "arena", "brc202d", "den520d", "random512-10-0"];
    let warehouse = ("warehouse-20-40-10-2-2", "warehouse-20-40-10-2-2-random-1.scen".into());
    for (name, scenario) in
        names.map(|name| (name, format!("{name}.map.scen"))).into_iter().chain([warehouse])
    {
        let grid = read_map(maps.join(format!("{name}.map")), &Options::default()).unwrap().grid;
        let rows = Scenario::new(Text::new(File::open(maps.join(scenario)).unwrap()), &grid).unwrap();
        let all: Vec<_> = rows.map(Result::unwrap).collect();
        let queries: Vec<_> = all.iter().copied().step_by(all.len() / 12).collect();
        for (&(from, to), length) in queries.iter().zip(route::lengths(&grid, &queries).unwrap()) {
            let expected = search(&grid, from, to, Search::BreadthFirst, |_| {}).unwrap().path.unwrap();
            let path = route::route(&grid, from, to).unwrap().unwrap();
            assert_eq!((length, path.steps()), (Some(expected.steps()), expected.steps()), "{name}");
            assert_eq!(route::check(&grid, from, to, &path), Ok(()), "{name}");
        }
    }
}

#[test]
fn grey_205_stays_unknown_on_a_real_map() {
    let Some(path) = crate::common::data("maps/depot.yaml") else { return };
    let open_cells = |unknown| {
        let grid = read_map(&path, &Options { unknown, ..Options::default() }).unwrap().grid;
        grid.shape().cells().filter(|&cell| grid.is_open(cell)).count()
    };
    assert_eq!(open_cells(Some(Unknown::Open)) - open_cells(None), 8_894);
}

#[test]
fn every_format_gives_the_same_route() {
    let folder = Folder::new();
    folder.write("bare.txt", ".#.\n...\n");
    folder.write("headed.txt", "2 3\n.#.\n...\n");
    folder.write("terrain.map", "type octile\nheight 2\nwidth 3\nmap\nGTS\n...\n");
    folder.write("walls.asc", asc("0 7 0\n0 0 0"));
    folder.write("masked.asc", asc("0 -9999 0\n0 0 0"));
    for name in ["bare.txt", "headed.txt", "terrain.map", "walls.asc", "masked.asc"] {
        let route = folder.json(&format!("route {name} --from 0,0 --to 2,0"));
        assert_eq!(route["path"], json!([[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]), "{name}");
        assert_eq!(folder.answer(&format!("repair --map {name} --from 0,0 --to 2,0 --commands drr")), "1");
    }
}

#[test]
fn markers_stand_in_for_points_and_yield_to_them() {
    let folder = Folder::new();
    folder.write("case.txt", "R..#.\n..E#.\nRR\n");
    assert_eq!(folder.answer("route case.txt"), "3");
    assert_eq!(folder.answer("route case.txt --from 2,1"), "0");
    assert_eq!(folder.answer("route case.txt --to 4,0"), "-1");
    assert_eq!(folder.answer("repair --map case.txt"), "1");
    assert_eq!(folder.answer("repair --map case.txt --commands RDR"), "0");
    assert_eq!(crate::common::mazeway(&["route", "-"], "S.G").stdout, "2\n");
}

#[test]
fn depth_first_finds_some_route_and_says_so() {
    let folder = Folder::new();
    let line = "route rooms.map --moves 4 --from 1,1 --to 14,8";
    assert_eq!(folder.answer(&format!("{line} --search bfs")), folder.answer(line));
    let run = folder.run(&format!("{line} --search dfs"));
    assert!(run.stdout.trim().parse::<usize>().unwrap() > folder.answer(line).parse().unwrap());
    assert!(run.stderr.contains("need not be the shortest"));
}

#[test]
fn distances_come_from_the_nearest_source() {
    let folder = Folder::new();
    folder.write("line.txt", ".....#.\n");
    let line = "route line.txt --from 0,0 --from 4,0 --distances out.tif";
    assert_eq!(folder.answer(line), "out.tif: 5 cells reached, the farthest in 2 steps");
    assert_eq!(folder.json(line), json!({ "reached": 5, "farthest": 2 }));
    assert_eq!(folder.values("out.tif"), [0.0, 1.0, 2.0, 1.0, 0.0, -1.0, -1.0]);
    assert_eq!(folder.raster("out.tif").nodata, Some(-1.0));
    assert_eq!(folder.json(&format!("{line} --to 3,0"))["path"], json!([[4, 0], [3, 0]]));
}

#[test]
fn a_scenario_is_answered_up_to_a_bad_row() {
    let folder = Folder::new();
    let rows = "version 1\n0 old name.map 16 10 1 1 3 2 2.4\n";
    for (bad, cause) in [
        ("0 a.map 10 16 1 1 3 2 2", "bad.scen:3:9: this row is for a map of 16 rows and 10 columns"),
        ("0 a.map 16 10 0 0 3 2 2", "bad.scen:3:15: the start (column 0, row 0) is on a wall"),
        ("0 a.map 16 10 1 1 30 2 2", "bad.scen:3:19: the goal (column 30, row 2) is off the map"),
        ("0 a.map 16 10 1 1 3", "bad.scen:3:20: expected the goal's y"),
    ] {
        folder.write("bad.scen", format!("{rows}{bad}"));
        let run = folder.run("route rooms.map --scenario bad.scen");
        assert_eq!((run.code, &*run.stdout), (Some(2), "2.414213562\n"));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn text_formats_are_read_as_people_save_them() {
    let folder = Folder::new();
    for (name, line) in [
        ("rooms.map", "route rooms.map --scenario rooms.map.scen"),
        ("rooms.map.scen", "route rooms.map --scenario rooms.map.scen --json"),
        ("office.yaml", "route office.yaml --radius 0.2 --world --from -1.5,-0.5 --to 1.6,-0.8 --json"),
        ("valley.asc", "escape valley.asc --encoding esri"),
    ] {
        let expected = folder.answer(line);
        for saved in as_saved(&folder.text(name)) {
            folder.write(name, saved);
            assert_eq!(folder.answer(line), expected, "{name}");
        }
    }
}

#[test]
fn world_points_have_y_up_and_hold_their_lower_left_border() {
    let folder = Folder::new();
    let route = folder.json("route office.yaml --radius 0 --world --from -1.7,-0.9 --to -1.61,-0.71");
    assert_eq!(route["path"], json!([[3, 20], [3, 19]]));
    let near = |value: &serde_json::Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-9;
    assert!(near(&route["world_path"][0][0], -1.65) && near(&route["world_path"][0][1], -0.85), "{route}");
    assert!(near(&route["world_length"], 0.1));

    folder.answer("route office.yaml --radius 0 --from 3,20 --distances out.asc");
    assert!(folder.text("out.asc").contains("xllcorner    -2\nyllcorner    -1.2\ncellsize     0.1\n"));
}

#[test]
fn the_radius_is_in_metres_on_a_ros_map_and_else_in_cells() {
    let map = |path, radius| {
        let map = read_map(path, &Options::default()).unwrap();
        route::inflate(&map.grid, map.radius_in_cells(Some(radius)).unwrap()).unwrap()
    };
    let (office, rooms) = (map("examples/office.yaml", 0.3), map("examples/rooms.map", 1.0));
    assert!(!office.is_open(Cell::new(3, 18)) && office.is_open(Cell::new(4, 18)));
    assert!(!rooms.is_open(Cell::new(1, 2)) && rooms.is_open(Cell::new(2, 2)));
}

#[test]
fn bad_questions_are_refused() {
    let folder = Folder::new();
    folder.write("turned.yaml", folder.text("office.yaml").replace("-1.2, 0]", "-1.2, 1.57]"));
    assert_eq!(folder.answer("route turned.yaml --radius 0 --from 1,1 --to 2,2"), "1.414213562");
    for (line, cause) in [
        ("route rooms.map --from 0,0 --to 1,1", "the start (column 0, row 0) is on a wall"),
        ("route rooms.map --from 1,1 --to 8,14 --distances out.tif", "the goal (8,14) is off the map"),
        ("route rooms.map --from -1,1 --to 1,1", "off the map"),
        ("route rooms.map --from 1.5,1 --to 1,1", "add --world"),
        ("route rooms.map --from 1 --to 1,1", "two numbers"),
        ("route rooms.map --from 1,1", "--to"),
        ("route rooms.map --to 1,1", "--from"),
        ("route rooms.map --from 1,1 --to 2,2 --radius 1", "within --radius of a wall"),
        ("route rooms.map --from 1,1 --to 2,2 --radius -1", "a radius is"),
        ("route rooms.map --from 1,1 --to 2,2 --world", "--world needs"),
        ("route rooms.map --from 1,1 --to 2,2 --unknown open", "--unknown is for ROS maps"),
        ("route rooms.map --from 1,1 --to 2,2 --band 1", "are for rasters"),
        ("route rooms.map --from 1,1 --distances out.tif --explain", "--to"),
        ("route rooms.map --scenario rooms.map.scen --search dfs", "cannot be used with"),
        ("route rooms.map.scen --from 1,1 --to 2,2", "found a Moving AI scenario"),
        ("route office.pgm --from 1,1 --to 2,2", "give its .yaml file"),
        ("route office.yaml --from 1,1 --to 2,2", "needs --radius"),
        ("route office.yaml --radius 0 --world --from 2,0 --to 0,0", "reaches from -2,1.2 to 2,-1.2"),
        ("route turned.yaml --radius 0 --world --from 0,0 --to 1,0", "yaw"),
        ("repair --map rooms.map --from 1,1 --to 2,2", "--commands"),
        ("repair --map rooms.map --from 1,1 --to 2,2 --commands RX", "found 'X'"),
        ("repair --radius 1", "--map"),
        ("repair rooms.map", "found a Moving AI map; see --map"),
        ("repair maze.txt --from 1,1", "cannot be used with"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn bad_maps_are_refused() {
    let folder = Folder::new();
    let (rooms, office) = (folder.text("rooms.map"), folder.text("office.yaml"));
    for (text, cause) in [
        (rooms.replace("height 10", "height 40000000"), "bad.map:15:1: expected row 11 of 40000000"),
        (rooms.replace("height 10", "height 9"), "bad.map:14:1: expected the end of the map"),
        (rooms.replace("width 16", "width 999999999"), "past the limit"),
        (rooms.replace("width 16", "width 17"), "bad.map:5:17: expected 17 cells"),
        (rooms.replacen('T', "X", 1), "bad.map:7:10: expected ground"),
    ] {
        folder.write("bad.map", text);
        folder.refuses("route bad.map --from 1,1 --to 2,2", cause);
    }
    folder.write("lying.pgm", "P5\n40000 40000\n255\nabc");
    folder.write("narrow.pgm", folder.text("office.pgm").replace("40 24", "39 24"));
    folder.write("cut.pgm", &folder.text("office.pgm")[..999]);
    for (old, new, cause) in [
        ("office.pgm", "absent.pgm", "absent.pgm: "),
        ("office.pgm", "lying.pgm", "its header claims 40000 rows"),
        ("office.pgm", "narrow.pgm", "holds more than the 24 rows and 39 columns"),
        ("office.pgm", "cut.pgm", "truncated"),
        ("resolution: 0.1", "resolution: fine", "bad.yaml:3:13: "),
        ("resolution: 0.1", "resolution: 0", "above 0"),
        ("resolution: 0.1", "", "resolution"),
        ("trinary", "binary", "trinary, scale or raw"),
    ] {
        folder.write("bad.yaml", office.replace(old, new));
        folder.refuses("route bad.yaml --radius 0 --from 1,1 --to 2,2", cause);
    }
}

#[test]
fn the_image_of_a_ros_map_is_an_input() {
    let folder = Folder::new();
    folder.write("office.png", folder.text("office.pgm"));
    folder.write("office.yaml", folder.text("office.yaml").replace(".pgm", ".png"));
    folder.refuses(
        "route office.yaml --radius 0 --from 1,1 --to 2,2 --picture office.png",
        "never overwritten",
    );
}

#[test]
fn a_ros_map_may_be_written_as_json_and_its_faults_are_in_a_users_words() {
    let folder = Folder::new();
    let (clean, line) =
        (folder.text("office.yaml"), "route other.yaml --radius 0 --world --from -1.5,-0.5 --to 1.6,-0.8");
    let keys: Vec<_> = clean.lines().filter(|line| !line.starts_with('#')).collect();
    for text in [format!("{{\n{}\n}}\n", keys.join(",\n")), format!("---\n{clean}---\n")] {
        folder.write("other.yaml", text);
        assert_eq!(folder.answer(line).trim(), "4.155634919");
    }
    folder.write("other.yaml", clean + "resolution: 1\n");
    folder.refuses(line, "`resolution` is not allowed here");
}

#[test]
fn distances_do_not_need_the_marked_goal_to_be_open() {
    let folder = Folder::new();
    folder.write("tight.txt", "S..\n.#G\n");
    assert!(folder.answer("route tight.txt --radius 0.5 --distances out.asc").contains("1 cell reached"));
}

#[cfg(unix)]
#[test]
fn the_manual_shows_what_its_commands_print() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(".", folder.path("examples")).unwrap();
    for page in [
        "README",
        "docs/repair",
        "docs/escape",
        "docs/evacuate",
        "docs/route",
        "docs/pictures",
        "docs/points",
        "docs/hydrology",
    ] {
        let text = std::fs::read_to_string(format!("{page}.md")).unwrap();
        let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let examples: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
        assert!(!examples.is_empty());
        for (line, expected) in examples.into_iter().map(|example| example.split_once('\n').unwrap()) {
            let script = format!("exec 2>&1; mazeway() {{ \"$0\" \"$@\"; }}; {line}");
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_mazeway")]).current_dir(folder.path(""));
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert_eq!(printed.trim_end(), expected.trim_end(), "{line}");
        }
    }
}
