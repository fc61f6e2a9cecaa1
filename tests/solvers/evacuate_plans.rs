//! Plans on rasters of arrival times, held against the reference solvers and the checker.

use fastrand::Rng;
use mazeway::evacuate::{
    self, Destinations, Evacuation, Hazard, HazardError, Plan, Prefer, Rules, check, reference,
};
use mazeway::{Cell, Error, Grid, Moves, Shape, Terrain};

const NEVER: f64 = f64::INFINITY;

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * (1.0 + a.min(b))
}

fn rules(step_time: f64, standoff: f64, change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::new(step_time, standoff);
    change(&mut rules);
    rules
}

fn on_open_ground(width: usize, times: &[f64], rules: Rules) -> mazeway::Result<Plan<'static>> {
    let shape = Shape::new(width, times.len() / width)?;
    Plan::new(Grid::open(shape), Hazard::new(shape, times, None)?, rules)
}

/// Compares `latest` everywhere, and the routes from every so many open cells, alone and together.
fn compare(plan: &Plan, depart: f64, every: usize) {
    let (latest, slowly) = (plan.latest(), reference::latest(plan));
    for cell in plan.shape().cells() {
        assert_eq!(latest.get(cell), plan.latest_at(cell));
        assert_eq!(latest.get(cell).is_some(), plan.terrain().grid().is_open(cell));
        let [fast, slow] = [&latest, &slowly].map(|field| field.get(cell).unwrap_or(0.0));
        assert!(is_near(fast, slow) && (fast == 0.0) == (slow == 0.0), "{cell}: {fast}, not {slow}");
    }
    let starts: Vec<_> =
        plan.shape().cells().filter(|&cell| latest.get(cell).is_some()).step_by(every).collect();
    let is_safest = plan.rules().prefer == Prefer::Safest;
    let merit = |route: &Evacuation| {
        let until = route.destination_until.filter(|_| is_safest);
        [route.travel_time, route.leave_before.unwrap_or(NEVER), until.unwrap_or(NEVER)]
    };
    for (&start, together) in starts.iter().zip(plan.evacuate_all(&starts, depart).unwrap()) {
        let (latest, expected) =
            (latest.get(start).unwrap(), reference::evacuate(plan, start, depart, |_| ()));
        assert_eq!(expected.is_some(), latest > depart * (1.0 + 1e-9), "from {start}, {latest} and {depart}");
        for route in [together, plan.evacuate(start, depart).unwrap()] {
            assert_eq!(route.is_some(), expected.is_some(), "from {start}");
            let (Some(route), Some(expected)) = (route, &expected) else { continue };
            let agrees = merit(&route).into_iter().zip(merit(expected)).all(|(a, b)| is_near(a, b));
            assert!(agrees, "{plan:?}: {route:?}, not {expected:?}");
            assert!(!is_safest || route.leave_before.unwrap_or(NEVER) == latest);
            assert_eq!(
                [&route, expected].map(|route| check::evacuate(plan, start, depart, route)),
                [Ok(()), Ok(())]
            );
        }
    }
}

#[test]
fn every_tiny_raster() {
    let shape = Shape::new(3, 2).unwrap();
    for code in 0..5usize.pow(6) {
        let digit = |cell| code / 5usize.pow(shape.index(cell) as u32) % 5;
        let walls = Grid::from_fn(3, 2, |cell| digit(cell) == 4).unwrap();
        let terrain = Terrain::new(walls).with_moves([Moves::Four, Moves::Eight][code % 2]);
        let times: Vec<_> = shape.cells().map(|cell| [0.0, 1.0, 2.5, NEVER, -1.0][digit(cell)]).collect();
        let rules = rules(1.0, 0.0, |rules| rules.prefer = [Prefer::Safest, Prefer::Fastest][code / 2 % 2]);
        match Hazard::new(shape, &times, None).and_then(|hazard| Plan::new(terrain, hazard, rules)) {
            Ok(plan) => compare(&plan, 0.0, 1),
            Err(_) => assert!(!times.contains(&NEVER)),
        }
    }
}

/// A few ragged fires in tenths of a unit of time, on ground with a random choice of each option.
fn random_plan(random: &mut Rng, side: usize) -> Option<Plan<'static>> {
    let shape = Shape::new(random.usize(side / 3..side) + 1, random.usize(side / 3..side) + 1).unwrap();
    let any_cell = |random: &mut Rng| shape.cell(random.usize(..shape.area()));
    let run = |random: &mut Rng| {
        let (origin, reach) = (any_cell(random), random.usize(side / 4..side) as f64);
        let (slowness, noise, as_product) =
            (random.f64() * random.f64() * 8.0, random.u8(1..20), random.bool());
        let time = |cell: Cell| {
            let distance = (cell.x.abs_diff(origin.x) as f64).hypot(cell.y.abs_diff(origin.y) as f64);
            let tenths = (distance * slowness).round() + f64::from(random.u8(..noise));
            // As a program computes them, and as a file's decimals are read.
            if distance > reach {
                f64::NAN
            } else if as_product {
                tenths * 0.1
            } else {
                tenths / 10.0
            }
        };
        Hazard::new(shape, shape.cells().map(time).collect::<Vec<_>>(), None).ok()
    };
    let mut hazard = run(random)?;
    if random.bool() {
        hazard = hazard.merge(&run(random)?).unwrap();
    }

    let walled = [0.0, 0.05, 0.25][random.usize(..3)];
    let walls = Grid::from_fn(shape.width(), shape.height(), |_| random.f64() < walled).unwrap();
    let mut terrain = Terrain::new(walls).with_moves([Moves::Four, Moves::Eight][random.usize(..2)]);
    let layer =
        |random: &mut Rng, most| (0..shape.area()).map(|_| f64::from(random.u8(..most))).collect::<Vec<_>>();
    if random.u8(..3) == 0 {
        terrain = terrain.with_costs(layer(random, 4)).unwrap();
    }
    if random.u8(..4) == 0 {
        terrain = terrain.with_elevation(layer(random, 9), 30.0).unwrap();
    }
    let mut rules = Rules::new(0.1, [0.0, 0.0, 1.0, 1.5, 5f64.sqrt()][random.usize(..5)]);
    rules.margin = [0.0, 0.3][random.usize(..2)];
    rules.prefer = [Prefer::Safest, Prefer::Safest, Prefer::Fastest][random.usize(..3)];
    rules.to = match random.u8(..4) {
        0 => Destinations::Islands,
        1 => Destinations::Shelters((0..random.u8(1..6)).map(|_| any_cell(random)).collect()),
        _ => Destinations::Border,
    };
    Plan::new(terrain, hazard, rules).ok()
}

#[test]
fn seeded_fires_with_and_without_each_option() {
    let mut random = Rng::with_seed(3);
    for (side, rounds, every) in [(9, 900, 1), (24, 70, 2)] {
        let mut compared = 0;
        for _ in 0..rounds {
            let Some(plan) = random_plan(&mut random, side) else { continue };
            let depart = f64::from(random.u8(..4)) / 10.0;
            compare(&plan, depart.min(plan.hazard().last_arrival().unwrap_or(0.0)), every);
            compared += 1;
        }
        assert!(compared > rounds / 4, "most plans were refused");
    }
}

#[test]
fn deadlines_and_destinations_follow_their_definitions() {
    let mut random = Rng::with_seed(5);
    for round in 0..150 {
        let shape = Shape::new(random.usize(1..30), random.usize(1..30)).unwrap();
        let burnt = random.f64().powi(5);
        let times: Vec<_> = (0..shape.area())
            .map(|_| if random.f64() < burnt { 1.0 + random.f64() } else { NEVER })
            .collect();
        let grid =
            Grid::from_fn(shape.width(), shape.height(), |cell| cell.x > 0 && random.u8(..8) == 0).unwrap();
        let squared = [random.usize(..6), random.usize(..30), random.usize(..1500)][round % 3];
        let earliest = |cell: Cell, squared| {
            let is_near =
                |near: &Cell| near.x.abs_diff(cell.x).pow(2) + near.y.abs_diff(cell.y).pow(2) <= squared;
            shape.cells().filter(is_near).map(|near| times[shape.index(near)]).fold(NEVER, f64::min)
        };
        let plan = |to| {
            let rules = rules(1.0, (squared as f64).sqrt(), |rules| rules.to = to);
            Plan::new(&grid, Hazard::new(shape, &times, None).unwrap(), rules)
        };
        let sheltered = plan(Destinations::Shelters(vec![Cell::new(0, 0)])).unwrap();
        assert!(
            shape.cells().all(|cell| sheltered.deadline(cell).unwrap_or(NEVER) == earliest(cell, squared))
        );

        let islands: Vec<_> =
            shape.cells().map(|cell| grid.is_open(cell) && earliest(cell, 4 * squared) == NEVER).collect();
        let mut joined = vec![false; shape.area()];
        let mut stack: Vec<_> = shape.cells().filter(|&cell| shape.neighbours(cell).count() < 4).collect();
        while let Some(cell) = stack.pop() {
            if islands[shape.index(cell)] && !std::mem::replace(&mut joined[shape.index(cell)], true) {
                stack.extend(shape.neighbours(cell));
            }
        }
        for (to, expected) in [(Destinations::Islands, islands), (Destinations::Border, joined)] {
            let plan = plan(to).ok();
            assert!(
                shape
                    .cells()
                    .map(|cell| plan.as_ref().is_some_and(|plan| plan.is_destination(cell)))
                    .eq(expected)
            );
        }
    }
}

#[test]
fn a_tie_is_too_late_for_the_route_and_for_latest() {
    for prefer in [Prefer::Safest, Prefer::Fastest] {
        for (time, depart, is_in_time) in [
            (2.1, 0.0, false),
            (2.100_000_001, 0.0, false),
            (2.100_000_01, 0.0, true),
            (2.8, 0.7, false),
            (2.8, 0.69, true),
        ] {
            let plan = on_open_ground(
                5,
                &[9.0, 9.0, 9.0, time, NEVER],
                rules(0.7, 0.0, |rules| rules.prefer = prefer),
            );
            let (plan, start) = (plan.unwrap(), Cell::new(0, 0));
            assert_eq!(plan.evacuate(start, depart).unwrap().is_some(), is_in_time, "{time}");
            assert_eq!(plan.latest()[0] > depart, is_in_time, "{time}");
        }
    }
}

#[test]
fn a_shelter_that_stays_clear_beats_a_nearer_one_that_burns() {
    let end = |times: &[f64], prefer| {
        let to = Destinations::Shelters(vec![Cell::new(0, 0), Cell::new(4, 0)]);
        let plan = on_open_ground(5, times, rules(1.0, 0.0, |rules| (rules.to, rules.prefer) = (to, prefer)));
        let route = plan.unwrap().evacuate(Cell::new(1, 0), 0.0).unwrap().unwrap();
        (route.path[route.steps()].x, route.leave_before, route.destination_until)
    };
    assert_eq!(end(&[50.0, 5.0, 9.0, 9.0, NEVER], Prefer::Safest), (4, Some(5.0), None));
    assert_eq!(end(&[50.0, 5.0, 9.0, 9.0, NEVER], Prefer::Fastest), (0, Some(5.0), Some(50.0)));
    assert_eq!(end(&[50.0, 5.0, 9.0, 6.0, NEVER], Prefer::Safest), (0, Some(5.0), Some(50.0)));
}

#[test]
fn starts_in_one_cell_each_get_the_route() {
    let plan = on_open_ground(3, &[5.0, 5.0, NEVER], Rules::new(1.0, 0.0)).unwrap();
    let routes = plan.evacuate_all(&[0, 1, 0].map(|x| Cell::new(x, 0)), 0.0).unwrap();
    assert!(routes.iter().map(|route| route.as_ref().unwrap().steps()).eq([2, 1, 2]));
}

#[test]
fn a_time_that_is_only_near_nodata_is_a_time() {
    for (time, nodata) in [(0.0, f64::MIN_POSITIVE), (1e8, 99_999_999.0)] {
        let hazard = Hazard::new(Shape::new(2, 1).unwrap(), [time, nodata], Some(nodata)).unwrap();
        assert_eq!([0, 1].map(|x| hazard.arrival(Cell::new(x, 0))), [Some(time), None]);
    }
}

#[test]
fn extreme_times_keep_their_order() {
    let shape = Shape::new(4, 1).unwrap();
    for step_time in [1e-300, 1.0, 1e200] {
        let latest = evacuate::latest(shape, &[1e300, 1e30, 1e-301, NEVER], step_time, 0.0).unwrap();
        assert_eq!(latest, [0.0, 0.0, 1e-301, NEVER]);
    }
    assert_eq!(
        evacuate::latest(shape, &[1e300, 1e30, 1e38, NEVER], 1.0, 0.0).unwrap()[..3],
        [1e30, 1e30, 1e38]
    );
    let unix = [1.7e9 + 90.0, 1.7e9 + 60.0, 1.7e9 + 61.0, NEVER];
    let route = evacuate::evacuate(shape, &unix, Cell::new(0, 0), 2.5, 0.0).unwrap().unwrap();
    assert_eq!((route.travel_time, route.leave_before), (7.5, Some(1.7e9 + 56.0)));
}

#[test]
fn bad_arguments_are_errors() {
    use HazardError::*;
    let (fine, start) = ([1.0, NEVER], Cell::new(0, 0));
    let error = |times: &[f64], change: fn(&mut Rules)| {
        on_open_ground(2, times, rules(1.0, 0.0, change)).unwrap_err()
    };
    assert_eq!(error(&[-9999.0, NEVER], |_| ()), NegativeTime { cell: start, time: -9999.0 }.into());
    assert_eq!(error(&[0.0, 0.0], |_| ()), BorderIsZero.into());
    assert_eq!(error(&[1.0, 1.0], |_| ()), EverythingIsHit.into());
    assert_eq!(error(&fine, |rules| rules.standoff = 0.5), EverythingIsHit.into());
    assert_eq!(error(&fine, |rules| rules.standoff = 1e300), EverythingIsHit.into());
    assert_eq!(error(&fine, |rules| rules.standoff = -1.0), BadStandoff(-1.0).into());
    assert_eq!(error(&fine, |rules| rules.margin = NEVER), BadMargin(NEVER).into());
    assert_eq!(error(&fine, |rules| rules.step_time = 0.0), BadStepTime(0.0).into());
    assert_eq!(error(&fine, |rules| rules.to = Destinations::Shelters(vec![])), NoShelter.into());
    let far_shelter = error(&fine, |rules| rules.to = Destinations::Shelters(vec![Cell::new(2, 0)]));
    assert!(matches!(far_shelter, Error::OffGrid { role: "shelter", .. }));
    let hole = [1.0, 1.0, 1.0, 1.0, NEVER, 1.0, 1.0, 1.0, 1.0];
    assert_eq!(on_open_ground(3, &hole, Rules::new(1.0, 0.0)).unwrap_err(), BorderIsHit.into());

    let plan = on_open_ground(2, &fine, Rules::new(1.0, 0.0)).unwrap();
    assert_eq!(plan.evacuate(start, -1.0), Err(BadDeparture(-1.0).into()));
    assert_eq!(plan.evacuate(start, 1.5), Err(AfterTheRun { depart: 1.5, end: 1.0 }.into()));
    let walls: Grid = ".\n.".parse().unwrap();
    let mismatch = Plan::new(walls, plan.hazard().clone(), Rules::new(1.0, 0.0));
    assert!(matches!(mismatch, Err(Error::ShapesDiffer(..))));
}

#[test]
fn the_checker_refuses_each_kind_of_wrong_route() {
    let shape = Shape::new(3, 2).unwrap();
    let hazard = Hazard::new(shape, [9.0, 1.2, NEVER, 9.0, 9.0, NEVER], None).unwrap();
    let terrain = Terrain::new(Grid::open(shape)).with_moves(Moves::Eight);
    let plan = Plan::new(terrain, hazard, Rules::new(1.0, 0.0)).unwrap();
    let (start, good) = (Cell::new(0, 0), plan.evacuate(Cell::new(0, 0), 0.0).unwrap().unwrap());
    let along = |cells: &[(usize, usize)]| {
        let path = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>().into();
        Evacuation { path, ..good.clone() }
    };
    assert_eq!(check::evacuate(&plan, start, 0.0, &good), Ok(()));
    for (route, fault) in [
        (along(&[(0, 0), (1, 1), (2, 1)]), "1,0 closes at 1.2"),
        (along(&[(0, 0), (0, 1), (0, 2)]), "off the raster"),
        (along(&[(0, 0), (2, 0)]), "no step leads"),
        (along(&[(0, 0), (0, 1)]), "destination"),
        (Evacuation { travel_time: 2.0, ..good.clone() }, "takes 3"),
        (Evacuation { leave_before: None, ..good.clone() }, "must start before 7"),
        (Evacuation { destination_until: Some(9.0), ..good.clone() }, "not 9"),
    ] {
        assert!(check::evacuate(&plan, start, 0.0, &route).unwrap_err().contains(fault), "{fault}");
    }
}
