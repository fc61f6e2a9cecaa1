//! `mazeway evacuate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ArgGroup;
use serde_json::json;

use super::input::{self, Input};
use super::maps::{self, MapArgs, Outputs, Places, Point, RasterArgs};
use super::output::{self, Output};
use super::progress::Progress;
use super::words::counted;
use super::{Outcome, cases};
use crate::Cell;
use crate::Number;
use crate::cli::maps::InflatedMap;
use crate::evacuate::{Destinations, Hazard, Rules, meteor_shower};
use crate::formats::contest;
use crate::formats::raster::{self, Raster, Values, with_values};
use crate::view::Scene;

const EXAMPLES: &str = "\
Examples:
  printf '4\\n0 0 2\\n2 1 2\\n1 1 2\\n0 3 5\\n' | mazeway evacuate --explain
  mazeway evacuate --hazard fire.asc --step-time 0.5 --from 4,4 --picture walk.png
  mazeway evacuate --hazard fire.asc --step-time 0.5 --map fence.txt --latest latest.tif";

/// What `--latest` holds on a wall. Unlike NaN, every tool reads it in both formats.
const WALL: f64 = -9999.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("on_a_raster").multiple(true).requires("hazard").conflicts_with("files")
    .args(["step_time", "map", "from", "depart", "to", "islands", "latest", "world", "nodata", "band"]))]
#[command(group = ArgGroup::new("on_a_map").multiple(true).requires("map").conflicts_with("files")
    .args(["radius", "unknown", "map_band"]))]
pub struct Args {
    /// Judge text, with any number of cases; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// In place of judge text: when a fire or flood gets to each cell; nodata means never
    #[arg(long, value_name = "RASTER", conflicts_with = "files", requires = "step_time")]
    hazard: Option<PathBuf>,
    /// How long a step to the next cell takes, in the raster's own unit of time
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    step_time: Option<f64>,
    /// Walls, from a map or raster of the same shape
    #[arg(long)]
    map: Option<PathBuf>,
    /// Where the walker starts [default: a text map's R or S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Point>,
    /// When the walker leaves [default: 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    depart: Option<f64>,
    /// A shelter, to be reached before the hazard is there; may be repeated [default: a text map's
    /// E or G, or else untouched ground that is joined to the border]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Point>,
    /// Also accept untouched cells that the hazard encloses, which may be deadly
    #[arg(long, conflicts_with = "to")]
    islands: bool,
    /// Write the time before which one must leave each cell, as .tif or .asc
    #[arg(long, value_name = "OUT")]
    latest: Option<PathBuf>,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    walls: MapArgs,
    #[command(flatten)]
    raster: RasterArgs,
    /// As --band, for --map; --band and --nodata are for --hazard
    #[arg(long, value_name = "N")]
    map_band: Option<usize>,
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some((path, step_time)) = args.hazard.as_deref().zip(args.step_time) {
        on_a_raster(&args, path, step_time)?;
    } else {
        cases::each_file(&args.files, &args.output, "--hazard", judge_text)?;
    }
    Ok(Outcome::Answered)
}

fn judge_text(input: Input, output: &Output) -> Result<()> {
    if !output.needs_witness() {
        return cases::answer_all(input, false, contest::read_unordered_meteors, |meteors, out| {
            output::plain(meteors.with_parts(crate::evacuate::steps_among)?, out)
        });
    }
    cases::answer_all(input, output.draws(), contest::read_meteors, |meteors, out| {
        output.show(Scene::meteors(&meteors, meteor_shower(&meteors)?.as_ref()), out)
    })
}

fn on_a_raster(args: &Args, path: &Path, step_time: f64) -> Result<()> {
    let progress = Progress::reading(path, 2 + 2 * args.latest.iter().len());
    let times = raster::read_raster(path, &args.raster.options()).with_context(|| input::name(path))?;
    let map = args.map.as_deref().map(|map| args.read_walls(map, path, &times)).transpose()?;
    let places = Places::new(&times.frame, args.raster.world)?;
    let (start, shelters) = args.ends(places, map.as_ref())?;
    let inputs = [&times.files[..], map.as_ref().map_or(&[], |map| &map.files)].concat();
    let (outputs, output) = (Outputs::new(&args.latest, &times.frame, &inputs)?, args.output.open(&inputs)?);
    if start.is_none() && (args.latest.is_none() || args.depart.is_some() || output.draws()) {
        bail!("give --from X,Y for a walk; without it there is only --latest OUT");
    }

    progress.stage("finding the destinations");
    let to = match &shelters[..] {
        [] if args.islands => Destinations::Islands,
        [] => Destinations::Border,
        shelters => Destinations::Shelters(shelters),
    };
    let rules = Rules { step_time, nodata: times.nodata, walls: map.as_ref().map(|map| &map.grid), to };
    let hazard = with_values!(times.values(), values => {
        Hazard::new(times.shape(), values.iter().map(|time| time.to_f64()), rules)
    });
    let hazard = hazard.with_context(|| input::name(path))?;
    progress.note(assumptions(&hazard, &times));

    progress.stage("searching");
    let depart = args.depart.unwrap_or(0.0);
    let walk = start.map(|start| hazard.evacuate(start, depart)).transpose()?.flatten();
    if let Some(out) = &args.latest {
        progress.stage("finding the latest departures");
        let (latest, words, fields) = latest(&hazard);
        outputs.save(out, Values::F64(&latest), Some(WALL), &progress)?;
        if start.is_none() {
            maps::sum_up(out, words, fields, &output, &progress)?;
        }
    }
    let Some(start) = start else { return Ok(()) };
    let scene = Scene::hazard(&hazard, start, depart, walk.as_ref());
    maps::show(scene, places, path, output, &progress)
}

impl Args {
    fn read_walls(&self, path: &Path, hazard: &Path, times: &Raster) -> Result<InflatedMap> {
        let map = self.walls.read(path, raster::Options { nodata: None, band: self.map_band })?;
        let both = || format!("{} and {}", input::name(hazard), input::name(path));
        times.frame.require_same(&map.frame).with_context(both)?;
        Ok(map)
    }

    /// The start, if there is one, and the shelters.
    fn ends(&self, places: Places, map: Option<&InflatedMap>) -> Result<(Option<Cell>, Vec<Cell>)> {
        let find = |role, point: Option<Point>, marker| match map {
            Some(map) => places.open_cell(map, role, point, marker),
            None => point.map(|point| places.cell(role, point)).transpose(),
        };
        let (start, exit) = map.map_or((None, None), |map| (map.start, map.exit));
        let named = self.to.iter().map(|&point| find("shelter", Some(point), None));
        let marked = (self.to.is_empty() && !self.islands).then(|| find("shelter", None, exit));
        Ok((
            find("start", self.from, start)?,
            named.chain(marked).filter_map(Result::transpose).collect::<Result<_>>()?,
        ))
    }
}

/// What the user should check before trusting the answer.
fn assumptions(hazard: &Hazard, times: &Raster) -> String {
    let step_time = hazard.step_time();
    let rounded = |value: f64| format!("{value:.5e}").parse().unwrap_or(value);
    let speed =
        match times.frame.transform().map(|world| world.cell_size().map(|side| rounded(side / step_time))) {
            Some([across, down]) if across == down => format!("{across} map units"),
            Some([across, down]) => format!("{across} map units across or {down} down"),
            None => format!("{} cells", rounded(1.0 / step_time)),
        };
    let last = hazard.last_arrival().map_or("no open cell is ever hit".into(), |last| {
        format!("the last arrival is at {}", rounded(last))
    });
    format!(
        "a step time of {step_time} is a speed of {speed} per unit of time; {last}; nodata is taken as untouched \
         (--map walls off a masked area)"
    )
}

/// The raster of latest departures, and its counts in words and as JSON.
fn latest(hazard: &Hazard) -> (Vec<f64>, String, serde_json::Value) {
    let mut latest = hazard.latest();
    latest.iter_mut().for_each(|time| *time = if time.is_nan() { WALL } else { *time });
    let count = |wanted| latest.iter().filter(|&&time| time == wanted).count();
    let (cells, safe, too_late) = (latest.len() - count(WALL), count(f64::INFINITY), count(0.0));
    let in_time = cells - safe - too_late;
    let words = format!(
        "{}: {safe} safe, {in_time} to be left in time, {too_late} with no way out",
        counted(cells, "open cell")
    );
    (latest, words, json!({ "cells": cells, "safe": safe, "in_time": in_time, "too_late": too_late }))
}
