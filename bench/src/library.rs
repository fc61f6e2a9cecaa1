//! Calls to the library, on inputs that are already in memory. A refusal is a fault, and panics.

use anyhow::Result;
use mazeway::evacuate::{self, Hazard, Plan, Prefer, Rules};
use mazeway::judge::{Dice, Letters, Script, Shower, Terrain};
use mazeway::repair::{self, Maze};
use mazeway::{Arrows, Cell, Map, Shape, escape, route};

use crate::inputs::{Cases, Fire, Place, data};
use crate::measure::{Measure, time, time_each};
use crate::peers::Floor;
use crate::table::{Tables, at_least};

pub const MAZES: &[Cases] = &[
    Cases(2000, "tiny", 4),
    Cases(30, "random", 50),
    Cases(1, "open", 120),
    Cases(1, "noise", 120),
    Cases(1, "short", 300),
    Cases(1, "slips", 150),
    Cases(1, "replacement", 300),
    Cases(1, "rooms", 150),
    Cases(1, "maze", 80),
    Cases(1, "spiral", 60),
    Cases(1, "tall", 500),
    Cases(1, "wide", 500),
];

pub const ARROWS: &[Cases] = &[
    Cases(2000, "tiny", 4),
    Cases(100, "random", 50),
    Cases(1, "random", 2000),
    Cases(1, "rivers", 2000),
    Cases(1, "winding", 2000),
    Cases(1, "spiral", 2000),
    Cases(1, "ring", 2000),
    Cases(1, "tall", 10_000),
    Cases(1, "wide", 10_000),
];

pub const SHOWERS: &[Cases] = &[
    Cases(2000, "tiny", 4),
    Cases(10, "random", 300),
    Cases(1, "limits", 300),
    Cases(1, "open", 1000),
    Cases(1, "rubble", 1000),
    Cases(1, "sealed", 1000),
    Cases(1, "spiral", 1000),
];

/// The queries that are timed on each map. The slowest peer takes a tenth of a second for some.
const QUERIES: usize = 24;

pub fn run(tables: &mut Tables) -> Result<()> {
    routes(tables)?;
    references(tables)?;
    witnesses(tables)?;
    scaling(tables)
}

fn routes(tables: &mut Tables) -> Result<()> {
    tables.begin("Library beside other crates", ["mazeway", "Fastest peer"], at_least(2.0));
    let race = |grid, queries: &[(Cell, Cell)]| {
        let floor = Floor::new(&grid);
        let ours = time_each(queries, |&(from, to)| Some(route(&grid, from, to).unwrap()?.steps()));
        let peers =
            [Floor::pathfinding_astar, Floor::pathfinding_bfs, Floor::cardinal_astar, Floor::cardinal_jumps];
        let [a, b, c, d] = peers.map(|peer| peer(&floor, queries));
        Ok([ours, a, b, c, d])
    };
    for place in Place::all() {
        tables.row(&format!("route, {place}"), || {
            place.load(QUERIES).and_then(|(grid, queries)| race(grid, &queries))
        })?;
    }
    tables.row("route, 20 steps on open 4000×4000", || {
        let (grid, far) = Place::Made(Terrain::Open, 4000, 4000).load(QUERIES)?;
        let near = |&(from, _): &(Cell, Cell)| (from, Cell::new(from.x.abs_diff(10), from.y.abs_diff(10)));
        race(grid, &far.iter().map(near).collect::<Vec<_>>())
    })?;
    for place in Place::all() {
        tables.row(&format!("distances, {place}"), || {
            let (grid, queries) = place.load(1)?;
            let ((source, probe), floor, mut map) = (queries[0], Floor::new(&grid), Map::new(grid));
            Ok([
                time(|| map.distances(&[source]).unwrap().get(probe)),
                floor.cardinal_distances(source, probe),
            ])
        })?;
    }
    for side in [50, 700] {
        tables.row(&format!("cost distance, noisy {side}×{side}"), || {
            let (terrain, costs) = noisy_costs(side)?;
            let (floor, source) = (Floor::new(terrain.grid()), Cell::new(side / 2, side / 2));
            let reached = || {
                route::cost_distances(&terrain, &[source])
                    .unwrap()
                    .values()
                    .iter()
                    .filter(|cost| cost.is_finite())
                    .count()
            };
            Ok([time(reached), floor.pathfinding_cost_distances(&costs, source)])
        })?;
    }
    Ok(())
}

/// Open ground with eight moves and costs from 1 to 10.
fn noisy_costs(side: usize) -> Result<(mazeway::Terrain<'static>, Vec<f64>)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs: Vec<f64> = (0..side * side).map(|_| 1.0 + 9.0 * rng.f64()).collect();
    let ground =
        mazeway::Terrain::new(mazeway::Grid::open(Shape::new(side, side)?)).with_moves(mazeway::Moves::Eight);
    Ok((ground.with_costs(costs.clone())?, costs))
}

fn references(tables: &mut Tables) -> Result<()> {
    tables.begin("Library beside its reference solvers", ["mazeway", "Reference"], at_least(2.0));
    for cases in MAZES {
        tables.row(&format!("repair, {cases}"), || {
            let mazes = cases.generate()?;
            Ok([time_each(&mazes, fewest_edits), time_each(&mazes, reference_edits)])
        })?;
    }
    for cases in ARROWS {
        tables.row(&format!("escape's fates, {cases}"), || {
            let grids: Vec<Arrows> = cases.generate()?.iter().map(Letters::arrows).collect();
            let reference = |arrows: &Arrows| escape::reference::fates(arrows, |_| ()).into_values();
            Ok([
                time_each(&grids, |arrows| escape(arrows).fates().into_values()),
                time_each(&grids, reference),
            ])
        })?;
    }
    for cases in SHOWERS {
        tables.row(&format!("evacuate, {cases}"), || {
            let showers = cases.generate()?;
            let reference =
                |shower: &Shower| Some(evacuate::reference::meteor_shower(shower, |_| ())?.steps());
            Ok([time_each(&showers, steps_to_safety), time_each(&showers, reference)])
        })?;
    }
    for (name, fire) in fires() {
        tables.row(&format!("evacuate, {name}"), || {
            let (fire, hazard) = with_hazard(fire()?)?;
            let reference = || Some(evacuate::reference::evacuate(&hazard, fire.start, 0.0, |_| ())?.steps());
            Ok([
                time(|| Some(plan(&fire).unwrap().evacuate(fire.start, 0.0).unwrap()?.steps())),
                time(reference),
            ])
        })?;
        tables.row(&format!("latest, {name}"), || {
            let (fire, hazard) = with_hazard(fire()?)?;
            let in_time = |latest: mazeway::Field<f64>| latest.iter().filter(|&&time| time > 0.0).count();
            Ok([
                time(|| in_time(plan(&fire).unwrap().latest())),
                time(|| in_time(evacuate::reference::latest(&hazard))),
            ])
        })?;
    }
    for place in Place::all().filter(|place| matches!(place, Place::Made(_, 500, _) | Place::Real(..))) {
        tables.row(&format!("scenario on all threads, {place}"), || {
            let (grid, queries) = place.load(2000)?;
            // The reference would take minutes, so it gets a sample.
            let sample = |index: &usize| index.is_multiple_of(queries.len().div_ceil(QUERIES));
            let sample: Vec<usize> = (0..queries.len()).filter(sample).collect();
            let ours = || {
                let lengths = route::lengths(&grid, &queries).unwrap();
                sample.iter().map(|&index| lengths[index]).collect::<Vec<_>>()
            };
            let reference = |&index: &usize| {
                let ((from, to), order) = (queries[index], route::reference::Search::BreadthFirst);
                Some(route::reference::search(&grid, from, to, order, |_| ()).unwrap().path?.steps())
            };
            Ok([time(ours).per(queries.len()), time_each(&sample, reference)])
        })?;
    }
    Ok(())
}

fn witnesses(tables: &mut Tables) -> Result<()> {
    tables.begin("Cost of a witness", ["Answer", "With its witness"], 0.0..=3.0);
    for cases in MAZES {
        tables.row(&format!("repair, {cases}"), || {
            let mazes = cases.generate()?;
            let witness = |maze: &Maze| {
                Some(repair::repair(&maze.grid, maze.start, maze.exit, &maze.commands).unwrap()?.edits.len())
            };
            Ok([time_each(&mazes, fewest_edits), time_each(&mazes, witness)])
        })?;
    }
    for cases in SHOWERS {
        tables.row(&format!("evacuate, {cases}"), || {
            let showers = cases.generate()?;
            let witness = |shower: &Shower| Some(evacuate::meteor_shower(shower).unwrap()?.steps());
            Ok([time_each(&showers, steps_to_safety), time_each(&showers, witness)])
        })?;
    }
    for (name, fire) in fires() {
        tables.row(&format!("evacuate, {name}"), || {
            let (Fire { start, .. }, hazard) = with_hazard(fire()?)?;
            let witness = || Some(hazard.evacuate(start, 0.0).unwrap()?.steps());
            Ok([time(|| hazard.fewest_steps(start, 0.0).unwrap()), time(witness)])
        })?;
    }
    for place in Place::all().filter(|place| matches!(place, Place::Made(..))) {
        tables.row(&format!("route, {place}"), || {
            let (grid, queries) = place.load(QUERIES)?;
            let answer = time_each(&queries, |&(from, to)| route::distance(&grid, from, to).unwrap());
            Ok([answer, time_each(&queries, |&(from, to)| Some(route(&grid, from, to).unwrap()?.steps()))])
        })?;
    }
    Ok(())
}

fn scaling(tables: &mut Tables) -> Result<()> {
    type AtSide = fn(usize) -> Result<Measure>;
    fn rooms(side: usize) -> Result<mazeway::Grid> {
        Ok(Terrain::Rooms.grid(Shape::new(side, side)?, &mut Dice::new(1)))
    }
    fn rivers<A: std::hash::Hash>(side: usize, raster: fn(&escape::Drainage) -> A) -> Result<Measure> {
        let arrows = Cases(1, "rivers", side).generate::<Letters>()?[0].arrows();
        Ok(time(|| raster(&escape(&arrows))))
    }
    let features: [(&str, AtSide); 10] = [
        ("repair, rooms, 500 commands", |side| {
            Ok(time_each(&[Script::Noise(500).maze(rooms(side)?, &mut Dice::new(1))], fewest_edits))
        }),
        ("escape's basins, rivers", |side| rivers(side, |drainage| drainage.basins().into_values())),
        ("escape's steps, rivers", |side| rivers(side, |drainage| drainage.steps().into_values())),
        ("escape's upstream, rivers", |side| rivers(side, |drainage| drainage.upstream().into_values())),
        ("evacuate, rubble", |side| Ok(time_each(&Cases(1, "rubble", side).generate()?, steps_to_safety))),
        ("latest, round fire", |side| {
            Fire::round(side).map(|fire| time(|| plan(&fire).unwrap().latest().len()))
        }),
        ("route, corridors", |side| {
            let (grid, queries) = Place::Made(Terrain::Corridors, side, side).load(QUERIES)?;
            Ok(time_each(&queries, |&(from, to)| route(&grid, from, to).is_ok()))
        }),
        ("distances, rooms", |side| {
            rooms(side)
                .map(|grid| time(|| route::distances(&grid, &[Cell::new(0, 0)]).unwrap().into_values()))
        }),
        ("cost distance, noisy", |side| {
            noisy_costs(side)
                .map(|(terrain, _)| time(|| route::cost_distances(&terrain, &[Cell::new(0, 0)]).is_ok()))
        }),
        ("radius 5, rooms", |side| rooms(side).map(|grid| time(|| route::inflate(&grid, 5.0).is_ok()))),
    ];
    // A large grid falls out of the cache, so the goal allows half as much again.
    tables.begin("Scaling to ten times the cells", ["Side 800", "Side 2530"], 0.0..=15.0);
    for (name, at_side) in features {
        tables.row(name, || Ok([at_side(800)?.unchecked(), at_side(2530)?.unchecked()]))?;
    }
    Ok(())
}

fn fewest_edits(maze: &Maze) -> Option<usize> {
    repair::fewest_edits(&maze.grid, maze.start, maze.exit, &maze.commands).unwrap()
}

pub fn reference_edits(maze: &Maze) -> Option<usize> {
    Some(
        repair::reference::repair(&maze.grid, maze.start, maze.exit, &maze.commands, |_| ())
            .unwrap()?
            .edits
            .len(),
    )
}

fn steps_to_safety(shower: &Shower) -> Option<usize> {
    evacuate::steps_to_safety(shower).unwrap()
}

type Ignite = fn() -> Result<Fire>;

fn fires() -> impl Iterator<Item = (&'static str, Ignite)> {
    let made: [(_, Ignite); 2] =
        [("round fire 50", || Fire::round(50)), ("round fire 400", || Fire::round(400))];
    made.into_iter().chain(data().map(|_| ("Roxborough fire", Fire::roxborough as Ignite)))
}

fn with_hazard(fire: Fire) -> Result<(Fire, Plan<'static>)> {
    let plan = plan(&fire)?;
    Ok((fire, plan))
}

/// A plan keeps its latest departures, so each timed call needs a new one.
fn plan(fire: &Fire) -> Result<Plan<'static>> {
    let mut rules = Rules::new(fire.step_time, 0.0);
    rules.prefer = Prefer::Fastest;
    Ok(Plan::new(mazeway::Grid::open(fire.shape), Hazard::new(fire.shape, &fire.arrival, None)?, rules)?)
}
