//! `mazeway route`.

use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::input::Input;
use super::maps::{self, MapArgs, Outputs, Places, Point, RasterArgs};
use super::output::{self, Output};
use super::progress::Progress;
use super::words::counted;
use super::{Outcome, queue};
use crate::Grid;
use crate::formats::Text;
use crate::formats::maps::Scenario;
use crate::formats::raster::Values;
use crate::route::reference::{Search, search};
use crate::route::{Distances, distance, distances, lengths, route};
use crate::view::Scene;

const EXAMPLES: &str = "\
Examples:
  mazeway route maze.txt --search dfs --picture maze.html
  mazeway route rooms.map --scenario rooms.map.scen
  mazeway route office.yaml --radius 0.2 --world --from -1.5,-0.5 --to 1.6,-0.8 --json
  mazeway route rooms.map --from 1,1 --from 14,8 --distances steps.tif";

/// How many rows of a scenario are answered together: for their lengths, and for their walks.
const LENGTHS_AT_ONCE: usize = 16 << 10;
const WALKS_AT_ONCE: usize = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A grid of `.` and `#`, a Moving AI map, a ROS map's YAML file or a raster; `-` is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    map: PathBuf,
    /// The start; with --distances it may be repeated [default: a text map's R or S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Point>,
    /// The goal [default: a text map's E or G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Point>,
    /// Use a textbook search, and say how many cells it visits
    #[arg(long, ignore_case = true)]
    search: Option<Order>,
    /// Write the steps from the nearest --from to each cell, as .tif or .asc
    #[arg(long, value_name = "OUT")]
    distances: Option<PathBuf>,
    /// Answer each row of a Moving AI scenario
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "search", "distances", "world"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    walls: MapArgs,
    #[command(flatten)]
    raster: RasterArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// Breadth first: finds a shortest walk
    Bfs,
    /// Depth first: finds some walk, often a far longer one
    Dfs,
}

pub fn run(args: Args) -> Result<Outcome> {
    let progress = Progress::reading(&args.map, 1 + 2 * args.distances.iter().len());
    let map = args.walls.read(&args.map, args.raster.options())?;
    if let Some(path) = &args.scenario {
        drop(progress);
        let output = args.output.open(&[&map.files[..], std::slice::from_ref(path)].concat())?;
        let answered = scenario(Input::open(path)?, &map.grid, &output);
        output.finish(answered)?;
    } else {
        query(&args, &map, &progress)?;
    }
    Ok(Outcome::Answered)
}

fn query(args: &Args, map: &maps::InflatedMap, progress: &Progress) -> Result<()> {
    let (grid, places) = (&map.grid, Places::new(&map.frame, args.raster.world)?);
    let start = |index| {
        places.open_cell(map, "start", args.from.get(index).copied(), map.start)?.context(maps::NO_START)
    };
    let starts = (0..args.from.len().max(1)).map(start).collect::<Result<Vec<_>>>()?;
    // Distances need no goal, so a marked one that the radius has closed does not stop them.
    let marked = map.exit.filter(|&exit| args.distances.is_none() || grid.is_open(exit));
    let goal = places.open_cell(map, "goal", args.to, marked)?;
    let (outputs, output) =
        (Outputs::new(&args.distances, &map.frame, &map.files)?, args.output.open(&map.files)?);
    if goal.is_none() && (args.distances.is_none() || args.search.is_some() || output.draws()) {
        bail!("the map marks no goal; give --to X,Y for a walk, or only --distances OUT");
    } else if starts.len() > 1 && args.distances.is_none() {
        bail!("--from may be repeated only with --distances");
    }

    let mut start = starts[0];
    if let Some(out) = &args.distances {
        progress.stage("measuring distances");
        let field = distances(grid, &starts)?;
        outputs.save(out, Values::I32(field.values()), Some(-1.0), progress)?;
        let Some(goal) = goal else { return sum_up(out, &field, &output, progress) };
        let downhill = successors(field.get(goal).and(Some(goal)), |&cell| field.next_step(cell));
        start = downhill.last().unwrap_or(start);
    }
    let Some(goal) = goal else { return Ok(()) };

    progress.stage("searching");
    let order =
        if matches!(args.search, Some(Order::Dfs)) { Search::DepthFirst } else { Search::BreadthFirst };
    let path = if args.search.is_some() {
        let outcome = search(grid, start, goal, order, |_| {})?;
        let caveat = if order == Search::DepthFirst { "; its walk need not be the shortest" } else { "" };
        progress.note(format_args!("the search visited {}{caveat}", counted(outcome.visited, "cell")));
        outcome.path
    } else if output.needs_witness() {
        route(grid, start, goal)?
    } else {
        return maps::show_plain(distance(grid, start, goal)?, progress);
    };
    let scene = Scene::route(grid, start, goal, order, path.as_ref());
    maps::show(scene, places, &args.map, output, progress)
}

fn sum_up(out: &Path, field: &Distances, output: &Output, progress: &Progress) -> Result<()> {
    let reached = field.values().iter().filter(|&&steps| steps >= 0).count();
    let farthest = field.values().iter().copied().max().unwrap_or(0) as usize;
    let words =
        format!("{} reached, the farthest in {}", counted(reached, "cell"), counted(farthest, "step"));
    maps::sum_up(out, words, json!({ "reached": reached, "farthest": farthest }), output, progress)
}

/// Answers a row a line. The rows before a bad one are still answered.
fn scenario(Input { name, reader, .. }: Input, grid: &Grid, output: &Output) -> Result<()> {
    let mut queries = Vec::new();
    let mut rows = Scenario::new(Text::new(reader), grid).context(name.clone())?;
    let read = rows.try_for_each(|row| row.map(|query| queries.push(query)));

    let progress = Progress::new(Some(queries.len() as u64));
    progress.note("these walks are four-way; the lengths in a scenario are eight-way, and often shorter");
    output.begin(&name);
    let at_once = if output.needs_witness() { WALKS_AT_ONCE } else { LENGTHS_AT_ONCE };
    queue::in_order(&progress, |queue| {
        (0..).step_by(at_once).zip(queries.chunks(at_once)).try_for_each(|(done, batch)| {
            progress.set(done as u64, format_args!("row {} of {}", done + 1, queries.len()));
            // Lengths are shared out by the library.
            queue.add(0, output.needs_witness() && !output.draws(), move |out| {
                if !output.needs_witness() {
                    return lengths(grid, batch)?.into_iter().try_for_each(|steps| output::plain(steps, out));
                }
                batch.iter().try_for_each(|&(start, goal)| {
                    let path = route(grid, start, goal)?;
                    output.show(Scene::route(grid, start, goal, Search::BreadthFirst, path.as_ref()), out)
                })
            })
        })
    })?;
    read.context(name)
}
