//! Planning for a fire or a flood, and the answers and files that come of it.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::hazard::Args;
use crate::cli::input;
use crate::cli::maps::{self, Located, Outputs, Places, Table};
use crate::cli::output::{self, Output};
use crate::cli::progress::Progress;
use crate::evacuate::{Evacuation, Plan, Status};
use crate::formats::raster::Values;
use crate::formats::vector::Feature;
use crate::view::{PlanReport, Start};

/// What `--latest` holds on a wall. Unlike NaN, every tool reads it in both formats.
const WALL: f64 = -9999.0;
/// `--explain` tells of each start if there are at most this many, and otherwise of all together.
const MOST_EXPLAINED: usize = 10;

pub fn run(args: &Args, output: &output::Args) -> Result<()> {
    let stages = args.hazard.len() + 1 + args.latest.iter().chain(&args.points.out).count();
    let progress = Progress::reading(&args.hazard[0], stages);
    let (hazard, ground) = args.read(&progress)?;
    let locator = args.points.open(&ground.frame, args.raster.world, args.from.iter().chain(&args.to))?;
    let sites = locator.locate_or("start", &args.from, ground.start, &ground, &progress)?;
    let marked_exit = ground.exit.filter(|_| !args.islands);
    let rules =
        args.rules(&ground, &locator.locate_or("shelter", &args.to, marked_exit, &ground, &progress)?)?;

    let inputs = [ground.files.clone(), locator.files()].concat();
    let output = output.open(&inputs)?;
    let outputs =
        Outputs::new(&args.latest, &ground.frame, &inputs)?.with_tables(&args.points.out)?.beside(&output)?;
    ensure!(
        !sites.sites.is_empty() || args.points.out.is_empty() && (args.latest.is_some() || output.draws()),
        "give --from for a route; without it there are only --latest, --picture and --explain"
    );

    progress.stage("finding the deadlines");
    let (name, metres_per_cell) = (input::name(&ground.path), ground.metres_per_cell().ok());
    let depart = args.depart.unwrap_or(0.0);
    let plan = Plan::new(ground.terrain, hazard, rules).with_context(|| name.clone())?;
    plan.require_departure(depart).with_context(|| name.clone())?;
    let report = PlanReport::new(&plan, depart).with_units(args.time_unit(), metres_per_cell);
    progress.note(report.assumptions());

    progress.stage("searching");
    let routes = if sites.sites.is_empty() { Vec::new() } else { plan.evacuate_all(&sites.cells(), depart)? };
    let starts = starts(&sites, &routes);
    if let Some(path) = &args.latest {
        let mut latest = plan.latest().into_values();
        latest.iter_mut().for_each(|time| *time = if time.is_nan() { WALL } else { *time });
        outputs.save(path, Values::F64(&latest), Some(WALL), &progress)?;
    }
    for path in &args.points.out {
        let columns = &["status", "leave_before", "destination_until", "travel_time", "length_m"];
        let features = starts.iter().map(|start| feature(start, metres_per_cell));
        outputs.save_table(path, Table { columns, features, points: Some(&sites) }, &progress)?;
    }

    let mut text = Vec::new();
    output.begin(&name);
    let shown = show(args, &report, &starts, locator.places, &output, &mut text);
    output.finish(shown)?;
    if starts.len() > 1 || !args.points.out.is_empty() {
        progress.note(report.summary(&starts));
    }
    Ok(progress.print(&text)?)
}

/// Each site with its route. There are `routes` only for the sites on open ground.
fn starts<'a>(sites: &Located, routes: &'a [Option<Evacuation>]) -> Vec<Start<'a>> {
    let (mut routes, mut names) = (routes.iter(), sites.column("name").into_iter().flatten());
    let starts = sites.sites.iter().map(|site| {
        let name = names.next().and_then(Value::as_str).unwrap_or_default().to_owned();
        let route = site.cell().and_then(|_| routes.next()?.as_ref());
        let status = match site.status {
            maps::Status::Open(_) => Status::of(route),
            maps::Status::OnWall => Status::OnWall,
            maps::Status::OffMap => Status::OffMap,
        };
        Start { name, cell: site.cell(), status, route }
    });
    starts.collect()
}

fn feature(&Start { status, route, .. }: &Start, metres_per_cell: Option<f64>) -> Feature {
    let millimetres = |(route, side): (&Evacuation, f64)| (route.path.length() * side * 1e3).round() / 1e3;
    let numbers = [
        route.and_then(|route| route.leave_before),
        route.and_then(|route| route.destination_until),
        route.map(|route| route.travel_time),
        route.zip(metres_per_cell).map(millimetres),
    ];
    Feature {
        geometry: route.filter(|route| route.steps() > 0).and_then(|route| maps::line(&route.path)),
        values: [status.name().into()].into_iter().chain(numbers.map(Value::from)).collect(),
    }
}

/// Appends what standard output gets to `text`, and draws the picture.
fn show(
    args: &Args,
    report: &PlanReport,
    starts: &[Start],
    places: Places,
    output: &Output,
    text: &mut Vec<u8>,
) -> Result<()> {
    match starts {
        [] if output.is_plain() => {
            let file = args.latest.as_ref().map_or(String::new(), |path| input::name(path) + ": ");
            writeln!(text, "{file}{}", report.summary_of_cells())?;
        }
        [] => output.write(&places.scene(report.latest()), text)?,
        [start] if start.cell.is_some() => output.show(places.scene(report.route(start)), text)?,
        _ => {
            let all = output.draw(places.scene(report.starts(starts)));
            if output.explains() && starts.len() > MOST_EXPLAINED {
                output.write(&all, text)?;
            } else {
                starts.iter().try_for_each(|start| output.write(&places.scene(report.route(start)), text))?;
            }
        }
    }
    if let Some(path) = &args.latest {
        output.begin(&input::name(path));
    }
    if starts.is_empty() || args.latest.is_some() {
        output.draw(places.scene(report.latest()));
    }
    Ok(())
}
