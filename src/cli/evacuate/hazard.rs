//! The options for a fire or a flood, and the files that they name.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValue;
use clap::{ArgGroup, ValueEnum};

use crate::cli::input;
use crate::cli::maps::{Ground, Located, MapArgs, PointArgs, PointSource, RasterArgs, Sources, TerrainArgs};
use crate::cli::progress::Progress;
use crate::evacuate::{Destinations, Hazard, Prefer, Rules};
use crate::formats::raster::{self, Raster, with_values};
use crate::geo::{Distance, Frame, Speed};
use crate::{Number, memory};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "A fire or a flood")]
#[command(group = ArgGroup::new("pace").args(["step_time", "speed"]))]
#[command(group = ArgGroup::new("on_a_raster").multiple(true).requires("hazard").conflicts_with("files").args([
    "standoff", "step_time", "speed", "time_unit", "margin", "prefer", "masked", "map", "from", "depart", "to",
    "islands", "latest", "world", "nodata", "band", "moves", "costs", "elevation", "lonlat", "crs", "columns",
    "snap", "out",
]))]
#[command(group = ArgGroup::new("on_a_map").multiple(true).requires("map").conflicts_with("files")
    .args(["radius", "unknown", "map_band"]))]
pub struct Args {
    /// In place of judge text: when a fire or flood gets to each cell; nodata means not in this run.
    /// Repeat it for several runs, and each cell's earliest arrival counts
    #[arg(long, value_name = "RASTER", conflicts_with = "files", requires_all = ["standoff", "pace"])]
    pub hazard: Vec<PathBuf>,
    /// How far to keep from the hazard, such as 100m or 3cells, or 0. No default would be safe
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    standoff: Option<Distance>,
    /// The speed on ordinary level ground, such as 1.4m/s, 5km/h or 3mph
    #[arg(long, value_name = "V", allow_hyphen_values = true, requires = "time_unit")]
    speed: Option<Speed>,
    /// The unit of the raster's times, and so of every other time
    #[arg(long, value_name = "s|min|h", hide_possible_values = true, ignore_case = true)]
    time_unit: Option<TimeUnit>,
    /// In place of --speed: how long a step to the next cell takes, in the raster's unit of time
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    step_time: Option<f64>,
    /// Be out of each cell this much earlier than the standoff asks [default: 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    margin: Option<f64>,
    /// The route that can be started latest, or the fastest at the departure [default: safest]
    #[arg(long, value_name = "safest|fastest", hide_possible_values = true, ignore_case = true)]
    prefer: Option<Prefer>,
    /// What the cells that a mask or an alpha band hides are [default: wall]
    #[arg(long, value_name = "wall|clear", hide_possible_values = true, ignore_case = true)]
    masked: Option<Masked>,
    /// Walls, from a map or raster of the same shape
    #[arg(long)]
    map: Option<PathBuf>,
    /// Where people start: X,Y, or a .csv or .geojson file; may be repeated [default: a text map's R or S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pub from: Vec<PointSource>,
    /// When they leave [default: 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub depart: Option<f64>,
    /// Shelters: X,Y, or a file of points; may be repeated [default: a text map's E or G, or else ground
    /// that is over twice the standoff from the hazard and joined to the border]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pub to: Vec<PointSource>,
    /// Also accept such ground where the hazard encloses it, which may be deadly
    #[arg(long, conflicts_with = "to")]
    pub islands: bool,
    /// Write the time before which one must leave each cell, as .tif or .asc
    #[arg(long, value_name = "OUT")]
    pub latest: Option<PathBuf>,
    #[command(flatten)]
    terrain: TerrainArgs,
    #[command(flatten)]
    pub points: PointArgs,
    #[command(flatten)]
    walls: MapArgs,
    #[command(flatten)]
    pub raster: RasterArgs,
    /// As --band, for --map; --band and --nodata are for --hazard
    #[arg(long, value_name = "N")]
    map_band: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Masked {
    Wall,
    Clear,
}

#[derive(Clone, Copy, ValueEnum)]
enum TimeUnit {
    #[value(aliases = ["sec", "second", "seconds"])]
    S,
    #[value(aliases = ["minute", "minutes"])]
    Min,
    #[value(aliases = ["hr", "hour", "hours"])]
    H,
}

impl TimeUnit {
    fn symbol_and_seconds(self) -> (&'static str, f64) {
        [("s", 1.0), ("min", 60.0), ("h", 3600.0)][self as usize]
    }
}

impl ValueEnum for Prefer {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Safest, Self::Fastest]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::Safest { "safest" } else { "fastest" }))
    }
}

/// What the runs so far have said.
struct Runs {
    hazard: Hazard,
    frame: Frame,
    /// Whether any run hides each cell; empty if none does.
    hidden: Vec<bool>,
    files: Vec<PathBuf>,
}

impl Runs {
    fn new(raster: Raster) -> crate::Result<Self> {
        let hidden = memory::collect(raster.hidden().unwrap_or_default().iter().copied());
        let hazard = with_values!(raster.values(), values => {
            let time = |(index, time): (usize, &_)| if hidden.get(index) == Some(&true) { f64::NAN } else { Number::to_f64(*time) };
            Hazard::new(raster.shape(), values.iter().enumerate().map(time), raster.nodata)?
        });
        Ok(Self { hazard, frame: raster.frame, hidden, files: raster.files })
    }

    fn merge(self, other: Self) -> crate::Result<Self> {
        let (frame, mut hidden) = (self.frame.merge(&other.frame)?, [self.hidden, other.hidden]);
        hidden.sort_by_key(Vec::len);
        let [fewer, mut hidden] = hidden;
        hidden.iter_mut().zip(fewer).for_each(|(hidden, also)| *hidden |= also);
        Ok(Self {
            hazard: self.hazard.merge(&other.hazard)?,
            frame,
            hidden,
            files: [self.files, other.files].concat(),
        })
    }
}

impl Args {
    pub fn is_given(&self) -> bool {
        !self.hazard.is_empty()
    }

    /// The symbol of `--time-unit`, or nothing.
    pub fn time_unit(&self) -> &'static str {
        self.time_unit.map_or("", |unit| unit.symbol_and_seconds().0)
    }

    /// The arrival times of all the runs, and the ground under them with all the files that were read.
    pub fn read(&self, progress: &Progress) -> Result<(Hazard, Ground)> {
        let read = |path: &PathBuf| -> Result<Runs> {
            let raster =
                raster::read_raster(path, &self.raster.options()).with_context(|| input::about(path))?;
            Runs::new(raster).with_context(|| input::about(path))
        };
        let first = &self.hazard[0];
        let runs = self.hazard[1..].iter().try_fold(read(first)?, |runs, path| {
            progress.stage(format_args!("reading {}", input::name(path)));
            runs.merge(read(path)?).with_context(|| input::misaligned(first, path))
        })?;

        let sources = Sources {
            map: self.map.as_deref(),
            options: raster::Options { nodata: None, band: self.map_band },
            base: Some((first, &runs.frame)),
            walls: &self.walls,
            points: &self.points,
        };
        let mut ground = self.terrain.read(sources, progress)?;
        ground.files.extend(runs.files);
        if !runs.hidden.is_empty() && self.masked != Some(Masked::Clear) {
            let cells = ground.frame.shape().cells().zip(runs.hidden);
            for (cell, _) in cells.filter(|&(_, is_hidden)| is_hidden) {
                ground.terrain.set_wall(cell, true)?;
                ground.bare.iter_mut().try_for_each(|bare| bare.set_wall(cell, true))?;
            }
            progress.note(
                "masked cells are unknown ground, and so walls; --masked clear takes them as untouched",
            );
        }
        Ok((runs.hazard, ground))
    }

    /// The rules in cells and in the raster's unit of time.
    pub fn rules(&self, ground: &Ground, shelters: &Located) -> Result<Rules> {
        let step_time = match self.speed.zip(self.time_unit) {
            Some((speed, unit)) => {
                ground.metres_per_cell().context("--speed")?
                    / (speed.metres_per_second * unit.symbol_and_seconds().1)
            }
            None => self.step_time.context("give --step-time, or --speed and --time-unit")?,
        };
        let mut rules =
            Rules::new(step_time, ground.cells("--standoff", self.standoff.context("give --standoff")?)?);
        (rules.margin, rules.prefer) = (self.margin.unwrap_or(0.0), self.prefer.unwrap_or_default());
        if self.islands {
            rules.to = Destinations::Islands;
        } else if !shelters.sites.is_empty() {
            rules.to = Destinations::Shelters(shelters.cells());
        }
        Ok(rules)
    }
}
