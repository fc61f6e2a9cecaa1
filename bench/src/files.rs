//! Readers, writers, pictures, stress tests and memory. These have no peer that does the same job,
//! so each stands beside the least that its job could take.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use mazeway::escape::Arrow;
use mazeway::formats::maps;
use mazeway::formats::raster::{Frame, RasterTarget, Values, read_raster};
use mazeway::judge::{Letters, Shower, Terrain};
use mazeway::repair::Maze;
use mazeway::{Encoding, Shape};

use crate::command::{Launcher, printed, timed};
use crate::inputs::{Cases, Fire, Place, data};
use crate::measure::{Measure, time};
use crate::table::{NO_GOAL, Tables};

const SIDE: usize = 2000;

pub fn run(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    formats(tables, launcher)?;
    outputs(tables, launcher)?;
    stress(tables, launcher)?;
    memory(tables, launcher)
}

fn save(path: &Path, shape: Shape, values: Values) -> Result<()> {
    Ok(RasterTarget::new(path, &Frame::new(shape, None), &[] as &[&Path])?.save(values, None)?)
}

/// Writes rivers in ESRI's encoding, and gives the arguments that sum them up.
fn write_rivers(launcher: &Launcher, side: usize) -> Result<String> {
    let arrows = Cases(1, "rivers", side).generate::<Letters>()?[0].arrows();
    let number = |cell| match arrows.get(cell) {
        Arrow::Flow(heading) => Encoding::Esri.numbers()[heading as usize] as u8,
        _ => 0,
    };
    save(
        &launcher.path("rivers.tif"),
        arrows.shape(),
        Values::U8(&Vec::from_iter(arrows.shape().cells().map(number))),
    )?;
    Ok("escape rivers.tif --encoding esri".to_owned())
}

/// Writes a fire, and gives the arguments that outrun it.
fn write_fire(launcher: &Launcher, side: usize) -> Result<String> {
    let Fire { shape, arrival, start, step_time } = Fire::round(side)?;
    save(&launcher.path("fire.tif"), shape, Values::F64(&arrival))?;
    Ok(format!("evacuate --hazard fire.tif --standoff 0 --step-time {step_time} --from {start}"))
}

/// Writes a map of rooms, and gives the arguments that cross it.
fn write_rooms(launcher: &Launcher, side: usize) -> Result<String> {
    let place = Place::Made(Terrain::Rooms, side, side);
    launcher.write_scenario(place, 0)?;
    let (from, to) = place.load(1)?.1[0];
    Ok(format!("route place.map --from {from} --to {to}"))
}

fn formats(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    tables.begin("Readers and writers", ["Its bytes alone", "mazeway"], NO_GOAL);
    let reading = |path: &Path, read: &dyn Fn() -> Result<()>| {
        read()?;
        Ok([time(|| fs::read(path).is_ok()), time(|| read().is_ok())])
    };
    let raster = |path: &Path| reading(path, &|| Ok(read_raster(path, &Default::default()).map(drop)?));
    let map = |path: &Path| {
        let options = maps::Options::default();
        reading(path, &|| Ok(maps::read_map(path, &options).map(drop)?))
    };
    for extension in ["tif", "asc"] {
        let path = &launcher.path(&format!("times.{extension}"));
        let write = |fire: &Fire| {
            let times: Vec<f32> = fire.arrival.iter().map(|&time| time.min(1e4) as f32 / 7.0).collect();
            move |shape| save(path, shape, Values::F32(&times))
        };
        tables.row(&format!("write .{extension}, floats {SIDE}"), || {
            let fire = Fire::round(SIDE)?;
            let write = write(&fire);
            write(fire.shape)?;
            let bytes = fs::read(path)?;
            Ok([time(|| fs::write(path, &bytes).is_ok()), time(|| write(fire.shape).is_ok())])
        })?;
        tables.row(&format!("read .{extension}, floats {SIDE}"), || {
            Fire::round(SIDE).and_then(|fire| write(&fire)(fire.shape))?;
            raster(path)
        })?;
    }
    tables.row(&format!("read .map, rooms {SIDE}"), || {
        write_rooms(launcher, SIDE).and_then(|_| map(&launcher.path("place.map")))
    })?;
    if let Some(data) = data() {
        for file in
            ["whitebox_lanai_d8.tif", "taudem_logan_p.tif", "pysheds_dir.asc", "fire_roxborough_toa.asc"]
        {
            tables.row(&format!("read {file}"), || raster(&data.join("rasters").join(file)))?;
        }
        for file in ["Berlin_0_1024.map", "depot.yaml"] {
            tables.row(&format!("read {file}"), || map(&data.join("maps").join(file)))?;
        }
    }
    Ok(())
}

/// Writes an input with this side, and gives the arguments that answer it.
type Prepare = fn(&Launcher, usize) -> Result<String>;

const MAZE: Prepare = |run, side| run.write_cases::<Maze>(Cases(1, "short", side));
const LETTERS: Prepare = |run, side| run.write_cases::<Letters>(Cases(1, "dammed", side));
const SHOWER: Prepare = |run, side| run.write_cases::<Shower>(Cases(1, "rubble", side));

fn outputs(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    tables.begin("Command with an output", ["The answer alone", "With the output"], NO_GOAL);
    let mut row = |name: &str, prepare: Prepare, side: usize, option: &str| {
        tables.row(&format!("{name} {side}, `{option}`"), || {
            let line = prepare(launcher, side)?;
            let with_output = timed(&mut launcher.mazeway(&format!("{line} {option}")))?;
            Ok([timed(&mut launcher.mazeway(&line))?, with_output.unchecked()])
        })
    };
    for raster in ["fates", "basins", "steps", "upstream", "break-loops"] {
        row("escape, rivers", write_rivers, SIDE, &format!("--{raster} out.tif"))?;
    }
    row("evacuate, round fire", write_fire, SIDE, "--latest out.tif")?;
    row("route, rooms", write_rooms, SIDE, "--distances out.tif")?;
    let drawn = [
        ("repair, short", MAZE),
        ("escape, dammed", LETTERS),
        ("evacuate, rubble", SHOWER),
        ("route, rooms", write_rooms),
    ];
    for ((name, prepare), side) in drawn.into_iter().flat_map(|drawn| [(drawn, 30), (drawn, 1000)]) {
        for option in ["--explain", "--picture out.png", "--picture out.html"] {
            row(name, prepare, side, option)?;
        }
    }
    Ok(())
}

fn stress(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    const CASES: usize = 200;
    tables.begin("Stress, per case", ["One run of the program", "mazeway stress"], NO_GOAL);
    for (problem, prepare) in [("repair", MAZE), ("escape", LETTERS), ("evacuate", SHOWER)] {
        tables.row(problem, || {
            let mut stress = launcher.mazeway(&format!("stress {problem} --cases {CASES} --"));
            let stress = timed(stress.arg(&launcher.mazeway).arg(problem))?.per(CASES);
            Ok([timed(&mut launcher.mazeway(&prepare(launcher, 10)?))?, stress.unchecked()])
        })?;
    }
    Ok(())
}

/// The command's peak, as GNU time reports it.
fn memory(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    let peak = |line: &str| {
        let mut command = launcher.launch("time", "--format %M --output peak.txt");
        printed(command.arg(&launcher.mazeway).args(line.split_whitespace()))?;
        let kibibytes: f64 =
            fs::read_to_string(launcher.path("peak.txt"))?.trim().parse().context("not GNU time")?;
        anyhow::Ok(Measure::bytes(kibibytes * 1024.0))
    };
    if peak("--version").is_err() {
        eprintln!("skipped: install GNU time to measure memory");
        return Ok(());
    }
    tables.begin("Memory at ten times the cells", ["Side 1000", "Side 3162"], 0.0..=10.0);
    let runs: [(&str, Prepare, &str); 8] = [
        ("repair, short", MAZE, "--json"),
        ("escape, dammed", LETTERS, ""),
        ("escape's basins, rivers", write_rivers, "--basins out.tif"),
        ("escape's steps, rivers", write_rivers, "--steps out.tif"),
        ("escape's upstream, rivers", write_rivers, "--upstream out.tif"),
        ("evacuate, rubble", SHOWER, "--json"),
        ("latest, round fire", write_fire, "--latest out.tif"),
        ("distances, rooms", write_rooms, "--distances out.tif"),
    ];
    for (name, prepare, option) in runs {
        let at_side = |side| peak(&format!("{} {option}", prepare(launcher, side)?));
        tables.row(name, || Ok([at_side(1000)?, at_side(3162)?]))?;
    }
    Ok(())
}
