//! `mazeway repair`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;

use super::input::Input;
use super::maps::{self, MapArgs, Places, Point, PointArgs, RasterArgs, Sources, TerrainArgs};
use super::output::{self, Output};
use super::progress::Progress;
use super::{Outcome, cases};
use crate::Direction;
use crate::formats::contest;
use crate::repair::{Maze, Question};
use crate::view::Scene;

const EXAMPLES: &str = "\
Examples:
  printf '3 3\\nR..\\n.#.\\n..E\\nLRDD\\n' | mazeway repair --explain
  mazeway repair --map rooms.map --from 1,1 --to 8,3 --commands DDRRRR --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("on_a_map").multiple(true).requires("map").conflicts_with("files")
    .args(["from", "to", "commands", "radius", "unknown", "world", "nodata", "band"]))]
pub struct Args {
    /// Judge text, with any number of cases; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// In place of judge text: a text grid, a Moving AI map, a ROS map's YAML file or a raster
    #[arg(long, conflicts_with = "files")]
    map: Option<PathBuf>,
    /// Where the robot starts [default: a text map's R or S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Point>,
    /// The exit [default: a text map's E or G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Point>,
    /// The string of L, U, R and D to repair [default: the line below a text map]
    #[arg(long, value_name = "TEXT")]
    commands: Option<String>,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    walls: MapArgs,
    #[command(flatten)]
    raster: RasterArgs,
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(path) = &args.map {
        on_a_map(&args, path)?;
    } else {
        cases::each_file(&args.files, &args.output, "--map", judge_text)?;
    }
    Ok(Outcome::Answered)
}

fn judge_text(input: Input, output: &Output) -> Result<()> {
    cases::answer_with_progress(input, output.draws(), contest::read_maze, |maze, out, progress| {
        let Maze { grid, start, exit, commands } = maze;
        let question = Question::new(&grid, start, exit, &commands)?.reporting_to(progress);
        if !output.needs_witness() {
            return output::plain(question.fewest_edits(), out);
        }
        output.show(Scene::repair(&grid, start, exit, &commands, question.repair().as_ref()), out)
    })
}

fn on_a_map(args: &Args, path: &Path) -> Result<()> {
    let progress = Progress::reading(path, 1);
    let (options, walls, points) = (args.raster.options(), &args.walls, &PointArgs::default());
    let map = TerrainArgs::default()
        .read(Sources { map: Some(path), options, base: None, walls, points }, &progress)?;
    let grid = map.terrain.grid();
    let places = Places::new(&map.frame, args.raster.world)?;
    let start = places.open_cell(&map, "start", args.from, map.start)?.context(maps::NO_START)?;
    let exit =
        places.open_cell(&map, "exit", args.to, map.exit)?.context("the map marks no exit; give --to X,Y")?;
    let commands = args.commands.as_deref().map(Direction::parse_all).transpose().context("--commands")?;
    let commands =
        commands.or(map.commands.clone()).context("the map has no commands; give --commands TEXT")?;
    let output = args.output.open(&map.files)?;

    progress.stage("searching");
    let report = |done: f64| progress.set(1, format_args!("searching, {:.1}%", 100.0 * done));
    let question = Question::new(grid, start, exit, &commands)?.reporting_to(&report);
    if !output.needs_witness() {
        return maps::show_plain(question.fewest_edits(), &progress);
    }
    let repair = question.repair();
    let scene = Scene::repair(grid, start, exit, &commands, repair.as_ref());
    maps::show(scene, places, path, output, &progress)
}
