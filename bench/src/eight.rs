//! Eight-way routes on one thread, beside the jump point searches of mkpath.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use mazeway::{Cell, Moves, Terrain, route};

use crate::command::{Launcher, timed};
use crate::inputs::Place;
use crate::measure::{Measure, time};
use crate::table::{Tables, at_least};

/// A real map's whole scenario, or so many random queries on a made-up one.
const RANDOM_QUERIES: usize = 400;
/// The most queries that are timed one by one.
const SINGLE_QUERIES: usize = 1000;

/// `examples` is the folder that holds mkpath's programs `jps` and `jps_plus`.
pub fn run(tables: &mut Tables, launcher: &Launcher, examples: &Path) -> Result<()> {
    let examples = &fs::canonicalize(examples).context("cannot find mkpath's examples")?;
    let mkpath = |program: &str| launcher.launch(examples.join(program), "place.scen");
    let whole = |place: Place| if matches!(place, Place::Real(..)) { usize::MAX } else { RANDOM_QUERIES };

    tables.begin("One eight-way route", ["mazeway", "mkpath"], at_least(2.0));
    for place in Place::all() {
        tables.row(&place.to_string(), || {
            let count = whole(place).min(SINGLE_QUERIES);
            launcher.write_scenario(place, count)?;
            let (grid, queries) = place.load(count)?;
            let terrain = Terrain::new(grid).with_moves(Moves::Eight);
            let cost = |&(start, goal): &(Cell, Cell)| Some(route(&terrain, start, goal).unwrap()?.cost());
            let ours = time(|| rounded(queries.iter().map(cost)));
            Ok([ours, searching(&mut mkpath("jps"))?.by("JPS")].map(|measure| measure.per(queries.len())))
        })?;
    }

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    tables.begin("An eight-way scenario, with its preprocessing", ["mazeway", "mkpath"], at_least(2.0));
    for place in Place::all() {
        tables.row(&place.to_string(), || {
            launcher.write_scenario(place, whole(place))?;
            let (grid, queries) = place.load(whole(place))?;
            let costs = || route::costs(&Terrain::from(&grid).with_moves(Moves::Eight), &queries).unwrap();
            let ours = one_thread.install(|| time(|| rounded(costs())));
            Ok([
                ours,
                searching(&mut mkpath("jps"))?.by("JPS"),
                searching(&mut mkpath("jps_plus"))?.by("JPS+"),
            ])
        })?;
    }

    tables.begin("The command on an eight-way scenario", ["mazeway", "mkpath"], at_least(2.0));
    for place in Place::all() {
        tables.row(&place.to_string(), || {
            let line = launcher.write_scenario(place, whole(place).min(4 * SINGLE_QUERIES))?;
            let ours = timed(launcher.mazeway(&line).env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()))?;
            let theirs = |program| timed(mkpath(program).stdout(Stdio::null()));
            Ok([ours, theirs("jps")?.by("JPS"), theirs("jps_plus")?.by("JPS+")])
        })?;
    }
    Ok(())
}

/// Lengths in hundredths, which is how mkpath prints them.
fn rounded(lengths: impl IntoIterator<Item = Option<f64>>) -> Vec<Option<u64>> {
    lengths.into_iter().map(|length| length.map(|length| (length * 100.0).round() as u64)).collect()
}

/// The time that one of mkpath's programs reports for its searches, which leaves out reading the
/// files. Its answer is the lengths that it prints.
fn searching(program: &mut Command) -> Result<Measure> {
    let printed = String::from_utf8(program.output()?.stdout)?;
    let lengths = rounded(printed.lines().map(|line| line.split(' ').next()?.parse().ok()));
    let (mut least, mut spent) = (f64::MAX, 0.0);
    for _ in 0..20 {
        let run = program.stdout(Stdio::null()).output()?;
        let report = String::from_utf8(run.stderr)?;
        ensure!(run.status.success(), "{program:?} failed: {report}");
        let seconds = report.rsplit(' ').next().and_then(seconds).context("mkpath reported no time")?;
        (least, spent) = (least.min(seconds), spent + seconds);
        if spent > 0.5 {
            break;
        }
    }
    Ok(Measure::seconds(least, &lengths))
}

/// Reads a `Duration` as `Debug` prints it.
fn seconds(text: &str) -> Option<f64> {
    let mut units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)].into_iter();
    units.find_map(|(unit, size)| Some(text.trim().strip_suffix(unit)?.parse::<f64>().ok()? * size))
}
