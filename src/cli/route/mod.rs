//! `mazeway route`.

mod fields;
mod out;
mod scenario;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Outcome;
use super::maps::{
    self, Ground, Located, MapArgs, Outputs, PointArgs, PointSource, RasterArgs, Sources, TerrainArgs,
};
use super::output;
use super::progress::Progress;
use super::words::counted;
use crate::formats::shell_word;
use crate::geo::Distance;
use crate::route::Planner;
use crate::route::reference::Search;
use crate::view::Scene;
use crate::{Cell, Error, Moves, Terrain, route};

const EXAMPLES: &str = "\
Examples:
  mazeway route maze.txt --search dfs --picture maze.html
  mazeway route rooms.map --scenario rooms.map.scen --check
  mazeway route office.yaml --radius 0.2 --world --from -1.5,-0.5 --to 1.6,-0.8 --waypoints --out path.csv
  mazeway route --costs friction.tif --elevation dem.tif --to clinics.geojson --distances cost.tif
  mazeway route rooms.map --to 14,8 --directions flow.tif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A grid of `.` and `#`, a Moving AI map, a ROS map's YAML file or a raster; `-` is standard input.
    /// --costs or --elevation can stand in for it
    map: Option<PathBuf>,
    /// The start: X,Y, or a .csv or .geojson file. It may be repeated [default: a text map's R or S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Vec<PointSource>,
    /// The goal, in the same forms. Of several, the route takes the cheapest [default: a text map's E or G]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Vec<PointSource>,
    /// Where there is room, keep this far from walls, such as 1m or 5cells
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    clearance: Option<Distance>,
    /// Straighten the route into a few segments at any angle
    #[arg(long)]
    waypoints: bool,
    /// Use a textbook search, and say how many cells it visits
    #[arg(long, ignore_case = true)]
    search: Option<Textbook>,
    /// Write each cell's cost from the nearest --from, or else to the nearest --to, as .tif or .asc
    #[arg(long, value_name = "OUT")]
    distances: Option<PathBuf>,
    /// Write a flow field in ESRI's D8 codes: each cell's step toward that nearest point
    #[arg(long, value_name = "OUT")]
    directions: Option<PathBuf>,
    /// Answer each row of a Moving AI scenario
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["from", "to", "search", "distances", "directions"])]
    #[arg(conflicts_with_all = ["world", "lonlat", "columns", "snap", "out"])]
    scenario: Option<PathBuf>,
    /// Compare each answer with the scenario's length, and exit with 1 if any differs
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    terrain: TerrainArgs,
    #[command(flatten)]
    points: PointArgs,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    walls: MapArgs,
    #[command(flatten)]
    raster: RasterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Textbook {
    /// Breadth first: finds a route with the fewest steps; four-way unless --moves is given
    Bfs,
    /// Depth first: finds some route, often a far longer one; four-way unless --moves is given
    Dfs,
    /// Dijkstra's algorithm: finds a cheapest route
    Dijkstra,
    /// A*: finds a cheapest route, and visits fewer cells
    #[value(alias = "a*", alias = "a-star")]
    Astar,
}

impl From<Textbook> for Search {
    fn from(search: Textbook) -> Self {
        match search {
            Textbook::Bfs => Self::BreadthFirst,
            Textbook::Dfs => Self::DepthFirst,
            Textbook::Dijkstra => Self::Dijkstra,
            Textbook::Astar => Self::AStar,
        }
    }
}

impl Args {
    /// The rasters to write.
    fn rasters(&self) -> impl Iterator<Item = &PathBuf> {
        self.distances.iter().chain(&self.directions)
    }
}

pub fn run(mut args: Args) -> Result<Outcome> {
    ensure!(!args.check || args.scenario.is_some(), "--check needs --scenario FILE, whose lengths it checks");
    ensure!(!args.waypoints || args.terrain.elevation.is_none(), Error::WaypointsOnSlopes);
    if matches!(args.search, Some(Textbook::Bfs | Textbook::Dfs)) {
        args.terrain.moves.get_or_insert(Moves::Four);
    }
    let first = args.map.as_deref().or(args.terrain.stand_in()).unwrap_or(Path::new("-"));
    let map = (args.map.is_some() || args.terrain.stand_in().is_none()).then_some(first);
    let progress = Progress::reading(first, 1 + 2 * args.rasters().count());
    let (options, walls, points) = (args.raster.options(), &args.walls, &args.points);
    let ground = args.terrain.read(Sources { map, options, base: None, walls, points }, &progress)?;
    let penalised = with_clearance(args.clearance, &ground, &progress)?;
    let (search, straightens) = (args.search.map(Search::from), args.waypoints);
    let planner = Planner { terrain: &ground.terrain, penalised: penalised.as_ref(), search, straightens };

    let Some(path) = &args.scenario else {
        return query(&args, &ground, planner, &progress).map(|()| Outcome::Answered);
    };
    drop(progress);
    let output = args.output.open(&[&ground.files[..], std::slice::from_ref(path)].concat())?;
    let answered = scenario::answer(path, &ground, planner, args.check, &output);
    let outcome = answered.as_ref().map_or(Outcome::FoundFault, |&outcome| outcome);
    output.finish(answered.map(drop)).map(|()| outcome)
}

/// The terrain with the penalty of `--clearance`, if that adds any.
fn with_clearance<'a>(
    clearance: Option<Distance>,
    ground: &'a Ground,
    progress: &Progress,
) -> Result<Option<Terrain<'a>>> {
    let cells = clearance.map_or(Ok(0.0), |distance| ground.cells("--clearance", distance))?;
    if cells > 0.0 && cells <= ground.radius {
        progress.note("--clearance has no effect: it is measured from the wall, and is within --radius");
    }
    let walls = ground.bare.as_ref().unwrap_or(ground.terrain.grid());
    Ok((cells > ground.radius).then(|| route::with_clearance(&ground.terrain, walls, cells)).transpose()?)
}

/// Answers a run's one question, and writes its files.
fn query(args: &Args, ground: &Ground, planner: Planner, progress: &Progress) -> Result<()> {
    let (Ground { frame, terrain, .. }, has_rasters) = (ground, args.rasters().count() > 0);
    let locator = args.points.open(frame, args.raster.world, args.from.iter().chain(&args.to))?;
    let places = locator.places;
    if places.world.is_some() {
        ground.metres_per_cell().context("the route's length cannot be given in map units")?;
    }
    let from = locator.locate_or("start", &args.from, ground.start, ground, progress)?;
    // A raster needs no goal, so a marked one that the radius has closed does not stop it.
    let exit = ground.exit.filter(|&exit| !has_rasters || terrain.grid().is_open(exit));
    let to = locator.locate_or("goal", &args.to, exit, ground, progress)?;
    let (starts, goals) = (open_cells("start", &from)?, open_cells("goal", &to)?);

    let inputs = [&ground.files[..], &locator.files()].concat();
    let output = args.output.open(&inputs)?;
    let outputs =
        Outputs::new(args.rasters(), frame, &inputs)?.with_tables(&args.points.out)?.beside(&output)?;
    let is_for_a_route =
        args.search.is_some() || args.waypoints || !args.points.out.is_empty() || output.draws();
    if !has_rasters || is_for_a_route {
        ensure!(!starts.is_empty(), maps::NO_START);
        ensure!(
            !goals.is_empty(),
            "the map marks no goal; give --to X,Y for a route, or only --distances OUT"
        );
    }
    if has_rasters {
        ensure!(!starts.is_empty() || !goals.is_empty(), maps::NO_START);
        let is_north_up = frame.transform().is_none_or(|transform| transform.is_north_up());
        ensure!(
            is_north_up || args.directions.is_none(),
            "--directions needs a north-up raster, since ESRI's codes follow the compass; gdalwarp {} out.tif makes one",
            shell_word(&ground.path)
        );
        if args.from.is_empty() && !args.to.is_empty() && !starts.is_empty() {
            progress.note("the rasters are measured from the start that the map marks, not from --to; --from names another");
        }
        let summary = fields::write(args, planner, [&starts, &goals], places, &outputs, progress)?;
        if let Some(path) = args.rasters().next().filter(|_| starts.is_empty() || goals.is_empty()) {
            return maps::sum_up(path, summary.words, summary.json, &output, progress);
        }
    }

    progress.stage("searching");
    if let (&[start], &[goal], false) = (&starts[..], &goals[..], is_for_a_route || output.needs_witness()) {
        return maps::show_plain(
            planner.costs(&[(start, goal)])?[0].map(|cost| cost * places.scale()),
            progress,
        );
    }
    let plan = planner.route(&starts, &goals)?;
    if let Some((search, visited)) = planner.search.zip(plan.visited) {
        let best = if planner.searched().is_uniform() { "shortest" } else { "cheapest" };
        let is_exact = search.is_exact_on(planner.searched());
        let caveat = if is_exact { String::new() } else { format!("; its route need not be the {best}") };
        progress.note(format_args!("the search visited {}{caveat}", counted(visited, "cell")));
    }
    for path in &args.points.out {
        out::write(path, &plan, [&from, &to], ground, places, &outputs, progress)?;
    }
    let scene = Scene::planned_route(planner, &starts, &goals, &plan, ground.bare.as_ref());
    maps::show(scene, places, &ground.path, output, progress)
}

/// The cells of some points. A file may list points that have none, but not only such points.
fn open_cells(role: &str, points: &Located) -> Result<Vec<Cell>> {
    let cells = points.cells();
    ensure!(
        !cells.is_empty() || points.sites.is_empty(),
        "every {role} is on a wall or off the map; --snap D moves a point to an open cell within D"
    );
    Ok(cells)
}
