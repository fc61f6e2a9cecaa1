//! Evacuate's fast solvers, references and checkers, held against each other.

use fastrand::Rng;
use mazeway::evacuate::{
    self, Destinations, Evacuation, Hazard, HazardError, Meteor, Rules, check, reference,
};
use mazeway::{Cell, Error, Grid, Shape};

const UNTOUCHED: f64 = f64::INFINITY;

/// What two best walks must share.
fn merit(walk: &Option<Evacuation>) -> Option<(usize, Option<f64>)> {
    walk.as_ref().map(|walk| (walk.steps(), walk.leave_before))
}

/// The answer, once all ways to it have agreed.
fn agreed(meteors: &[Meteor]) -> Option<usize> {
    let walks = [evacuate::meteor_shower(meteors).unwrap(), reference::meteor_shower(meteors, |_| {})];
    assert_eq!(merit(&walks[0]), merit(&walks[1]), "{meteors:?}");
    walks.iter().flatten().for_each(|walk| check::meteor_shower(meteors, walk).unwrap());
    let steps = evacuate::steps_to_safety(meteors).unwrap();
    assert_eq!(steps, walks[0].as_ref().map(Evacuation::steps));
    steps
}

/// Meteors that hit all of a rectangle, one in `early` of them before a walker could get there.
fn cover(random: &mut Rng, width: u32, height: u32, early: u32) -> Vec<Meteor> {
    let sites = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let sites = sites.filter(|&(x, y)| (x + 2 * y) % 5 == 0 || x == 0 || y == 0);
    let late = width + height..2 * (width + height);
    let mut time =
        |far| if far > 4 && random.u32(..early) == 0 { random.u32(..far) } else { random.u32(late.clone()) };
    let mut meteors: Vec<_> = sites.map(|(x, y)| Meteor::new(x, y, time(x + y))).collect();
    random.shuffle(&mut meteors);
    meteors
}

/// A corridor along the diagonal, between two fences.
fn fenced_diagonal(length: u32) -> Vec<Meteor> {
    (0..length)
        .flat_map(|i| [[i, i, Meteor::LIMIT], [i + 3, i, 0], [i, i + 3, 0]])
        .map(Meteor::from)
        .collect()
}

#[test]
fn every_shower_of_up_to_three_tiny_meteors() {
    let all: Vec<_> = (0..45).map(|n| Meteor::new(n % 3, n / 3 % 3, n / 9)).collect();
    assert_eq!(agreed(&[]), Some(0));
    for a in 0..all.len() {
        for b in 0..=a {
            for c in 0..=b {
                agreed(&[all[a], all[b], all[c]]);
            }
        }
    }
}

#[test]
fn seeded_showers_of_every_shape() {
    let mut random = Rng::with_seed(1);
    let mut answers = Vec::new();
    for _ in 0..500 {
        let (width, height, early) = (random.u32(1..60), random.u32(1..60), random.u32(2..12));
        let mut meteors = cover(&mut random, width, height, early);
        let stray = [70, 1000, Meteor::LIMIT][random.usize(..3)];
        meteors.push(Meteor::new(random.u32(..=stray), random.u32(..=stray), 0));
        answers.push(agreed(&meteors));
    }
    assert!(answers.contains(&None) && answers.iter().any(|&steps| steps > Some(50)));
}

#[test]
fn seeded_showers_large_enough_for_bits() {
    let mut random = Rng::with_seed(4);
    let mut answers = Vec::new();
    for round in 0..60 {
        let side = random.u32(40..90);
        let (width, height, early) = (side, side + random.u32(..2), random.u32(5..40));
        let mut meteors = cover(&mut random, width, height, early);
        // Some fall while the search is on, and a stray one widens the box.
        meteors.extend(
            (0..round * 3)
                .map(|_| Meteor::new(random.u32(..side), random.u32(..side), random.u32(20..2 * side))),
        );
        meteors.push(Meteor::new(random.u32(260..270), random.u32(260..270), 0));
        answers.push(agreed(&meteors));
    }
    assert!(answers.iter().filter(|&&steps| steps > Some(40)).count() > 20);
}

#[test]
fn a_winding_walk_outlasts_the_meteors_sorted_first() {
    // Fences with a gap at alternate ends, on ground that is lost at `end`.
    let maze = |end| {
        let ground =
            (0..260).flat_map(|y| (0..260).map(move |x| [x, y, end])).filter(|[x, y, _]| (x + y) % 2 == 0);
        let fences = (1..13).flat_map(|row| (0..250).map(move |x| [x + row % 2 * 10, 20 * row, 0]));
        ground.chain(fences).chain((0..260).map(|y| [259, y, 0])).map(Meteor::from).collect::<Vec<_>>()
    };
    let steps = agreed(&maze(9999)).unwrap();
    assert!(steps > 2500);
    assert_eq!((agreed(&maze(steps as u32)), agreed(&maze(steps as u32 - 1))), (Some(steps), None));
}

#[test]
fn walks_of_every_length_as_the_ground_changes() {
    for length in (1..40).chain([300, 500]) {
        assert_eq!(agreed(&fenced_diagonal(length)), Some(2 * length as usize));
        // The fewest meteors that a walk of this length needs, for the bound on those that matter.
        let line = (0..length).flat_map(|i| [[3 * i + 1, 0, 9999], [3 * i, 2, 0], [3 * i + 2, 2, 0]]);
        assert!(agreed(&line.map(Meteor::from).collect::<Vec<_>>()) >= Some(3 * length as usize));
    }
    assert_eq!(evacuate::steps_to_safety(&fenced_diagonal(16_666)), Ok(Some(33_332)));
}

#[cfg(feature = "formats")]
mod text {
    use mazeway::formats::{self, Text, contest};

    use super::*;

    fn judge_text(meteors: &[Meteor], ending: &str) -> String {
        let lines = meteors.iter().map(|meteor| format!("{meteor}{ending}"));
        format!("{}{ending}{}", meteors.len(), lines.collect::<String>())
    }

    fn answers(text: &str) -> formats::Result<Vec<Option<usize>>> {
        let mut text = Text::new(text.as_bytes());
        let showers = std::iter::from_fn(|| contest::read_unordered_meteors(&mut text).transpose());
        let joined = |parts: &[&[[u32; 3]]]| parts.concat().into_iter().map(Meteor::from).collect::<Vec<_>>();
        showers.map(|shower| Ok(evacuate::steps_to_safety(&shower?.with_parts(joined))?)).collect()
    }

    #[test]
    fn a_shower_large_enough_for_threads() {
        let meteors = cover(&mut Rng::with_seed(2), 1300, 560, 8);
        let steps = agreed(&meteors);
        assert!(meteors.len() > 1 << 17 && steps > Some(500));
        for ending in ["\n", "\r\n\r\n", "\u{a0}\n"] {
            let text = judge_text(&meteors, ending);
            assert_eq!(answers(&format!("{text}1\n0 0 1\n")).unwrap(), [steps, None]);
            assert_eq!(contest::read_meteors(&mut Text::new(text.as_bytes())).unwrap().unwrap(), meteors);
        }
    }

    #[test]
    fn the_first_fault_is_reported_whichever_thread_finds_it() {
        let text = format!("300000\n{}{}", "1 2 3\n".repeat(100_000), "1 2 x\n".repeat(200_000));
        assert!(answers(&text).unwrap_err().to_string().starts_with("100002:5: "));
    }

    #[test]
    fn faults_in_the_text_are_pointed_at() {
        for (text, message) in [
            ("1\n0 0 -1\n", "2:5: expected a meteor's time, a whole number of 0 or more, found \"-1\""),
            ("2\n0 0\n1 1 1\n", "2:4: expected a meteor's time"),
            ("1\n0 0 1 1\n", "2:7: expected the end of the line"),
            ("1\n0 1000000001 1\n", "2:3: a meteor's y is past the limit"),
            ("1 1\n", "1:3: expected the end of the line"),
            (
                "1000000000000\n\n0 0 1\n",
                "4:1: expected meteor 2 of 1000000000000, found the end of the input",
            ),
        ] {
            let error = answers(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}

/// Holds the search, `latest`, their references and the checker together, from every start.
fn compare(hazard: &Hazard, depart: f64) {
    let (latest, slowly) = (hazard.latest(), reference::latest(hazard));
    for (index, start) in hazard.shape().cells().enumerate() {
        if hazard.is_wall(start) {
            assert!(latest[index].is_nan());
            assert_eq!(hazard.evacuate(start, 0.0), Err(Error::OnWall { role: "start", cell: start }));
            continue;
        }
        assert!(latest[index] == slowly[index] || (latest[index] - slowly[index]).abs() < 1e-9);
        assert_eq!(hazard.fewest_steps(start, 0.0).unwrap().is_some(), latest[index] != 0.0);
        let walks =
            [hazard.evacuate(start, depart).unwrap(), reference::evacuate(hazard, start, depart, |_| {})];
        assert_eq!(merit(&walks[0]), merit(&walks[1]));
        assert_eq!(hazard.fewest_steps(start, depart).unwrap(), walks[0].as_ref().map(Evacuation::steps));
        for walk in walks.iter().flatten() {
            check::evacuate(hazard, start, depart, walk).unwrap();
            assert!(walk.leave_before.unwrap_or(UNTOUCHED) <= latest[index] + 1e-9);
        }
    }
}

#[test]
fn every_tiny_raster() {
    let shape = Shape::new(3, 2).unwrap();
    for code in 0..5usize.pow(6) {
        let digit = |cell| code / 5usize.pow(shape.index(cell) as u32) % 5;
        let walls = Grid::from_fn(3, 2, |cell| digit(cell) == 4).unwrap();
        let times: Vec<_> = shape.cells().map(|cell| [0.0, 1.0, 2.5, UNTOUCHED, -1.0][digit(cell)]).collect();
        match Hazard::new(shape, &times, Rules { walls: Some(&walls), ..Rules::new(1.0) }) {
            Ok(hazard) => compare(&hazard, 0.0),
            Err(error) => {
                assert_eq!((error, times.contains(&UNTOUCHED)), (HazardError::BorderIsHit.into(), false))
            }
        }
    }
}

/// The safe destinations, by their definition.
fn joined_to_border(hazard: &Hazard) -> Vec<bool> {
    let shape = hazard.shape();
    let mut joined = vec![false; shape.area()];
    for cell in (0..shape.area()).flat_map(|_| shape.cells()) {
        let touches = shape.neighbours(cell).count() < 4
            || shape.neighbours(cell).any(|near| joined[shape.index(near)]);
        joined[shape.index(cell)] = touches && !hazard.is_wall(cell) && hazard.arrival(cell).is_none();
    }
    joined
}

#[test]
fn seeded_rasters_whose_times_are_multiples_of_the_step_time() {
    let mut random = Rng::with_seed(3);
    let mut compared = 0;
    for round in 0..900 {
        let shape = Shape::new(random.usize(1..14), random.usize(1..14)).unwrap();
        let (untouched, walled) = (random.f64() * random.f64(), random.f64() * 0.3);
        let walls = Grid::from_fn(shape.width(), shape.height(), |_| random.f64() < walled).unwrap();
        // As a program computes them, and as a file's decimals are read.
        let multiple = |n: u8| if round % 2 == 0 { f64::from(n) * 0.1 } else { f64::from(n) / 10.0 };
        let time = |_| if random.f64() < untouched { f64::NAN } else { multiple(random.u8(..16)) };
        let times: Vec<_> = shape.cells().map(time).collect();
        let shelters = [(); 2].map(|()| shape.cell(random.usize(..shape.area())));
        let to = [Destinations::Border, Destinations::Islands, Destinations::Shelters(&shelters)][round % 3];
        let Ok(hazard) = Hazard::new(shape, &times, Rules { walls: Some(&walls), to, ..Rules::new(0.1) })
        else {
            continue;
        };
        if to == Destinations::Border {
            assert!(shape.cells().map(|cell| hazard.is_destination(cell)).eq(joined_to_border(&hazard)));
        }
        compare(&hazard, multiple(random.u8(..4)));
        compared += 1;
    }
    assert!(compared > 600);
}

#[test]
fn a_hole_inside_the_fire_is_no_refuge() {
    let shape = Shape::new(5, 3).unwrap();
    let times: Vec<_> = shape
        .cells()
        .map(|cell| if cell == Cell::new(1, 1) || cell.x == 4 { -9999.9f32 } else { 9.0 }.into())
        .collect();
    let steps = |to| {
        let hazard = Hazard::new(
            shape,
            &times as &[f64],
            Rules { nodata: Some((-9999.9f32).into()), to, ..Rules::new(1.0) },
        );
        hazard.unwrap().fewest_steps(Cell::new(0, 1), 0.0).unwrap()
    };
    assert_eq!((steps(Destinations::Border), steps(Destinations::Islands)), (Some(4), Some(1)));
}

#[test]
fn a_time_that_is_only_near_nodata_is_a_time() {
    for (time, nodata) in [(0.0, f64::MIN_POSITIVE), (1e8, 99_999_999.0)] {
        let rules = Rules { nodata: Some(nodata), ..Rules::new(1.0) };
        let hazard = Hazard::new(Shape::new(2, 1).unwrap(), [time, nodata], rules).unwrap();
        assert_eq!([0, 1].map(|x| hazard.arrival(Cell::new(x, 0))), [Some(time), None]);
    }
}

#[test]
fn extreme_times_keep_their_order() {
    let shape = Shape::new(4, 1).unwrap();
    for step_time in [1e-300, 1.0, 1e300] {
        let times = [f64::MAX, 1e30, 1e-310, UNTOUCHED];
        let latest = evacuate::latest(shape, &times, step_time).unwrap();
        assert_eq!(latest, [0.0, 0.0, 1e-310, UNTOUCHED]);
    }
    assert_eq!(
        evacuate::latest(shape, &[f64::MAX, 1e30, 1e38, UNTOUCHED], 1.0).unwrap()[..3],
        [1e30, 1e30, 1e38]
    );
}

#[test]
fn bad_arguments_are_errors() {
    let (shape, start) = (Shape::new(2, 1).unwrap(), Cell::new(0, 0));
    let message = |times: &[f64], rules| Hazard::new(shape, times, rules).unwrap_err().to_string();
    let (fine, rules) = ([1.0, UNTOUCHED], Rules::new(1.0));
    assert!(message(&[-9999.0, UNTOUCHED], rules).contains("--nodata"));
    assert!(message(&[f64::NEG_INFINITY, UNTOUCHED], rules).contains("negative"));
    assert!(message(&[1.0], rules).contains("1 were given"));
    assert!(message(&[1.0, 1.0], rules).contains("--islands"));
    assert!(message(&[1.0, 1.0], Rules { to: Destinations::Islands, ..rules }).contains("--to"));
    assert!(message(&fine, Rules { to: Destinations::Shelters(&[]), ..rules }).contains("empty"));
    assert!(
        message(&fine, Rules { to: Destinations::Shelters(&[Cell { x: 2, y: 0 }]), ..rules })
            .contains("off the map")
    );
    let walls = ".\n.".parse().unwrap();
    assert!(message(&fine, Rules { walls: Some(&walls), ..rules }).contains("differ in shape"));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(message(&fine, Rules::new(bad)).contains("step time"));
        assert!(Hazard::new(shape, fine, rules).unwrap().evacuate(start, bad).is_err());
    }
    assert!(
        evacuate::meteor_shower(&[Meteor::new(0, u32::MAX, 0)]).unwrap_err().to_string().contains("10^9")
    );
}

#[test]
fn the_checker_refuses_each_kind_of_wrong_walk() {
    let meteors = [Meteor::new(0, 0, 3), Meteor::new(2, 0, 1)];
    let verdict = |path: &[(usize, usize)], leave_before| {
        let path = path.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        check::meteor_shower(&meteors, &Evacuation { path, leave_before })
    };
    assert_eq!(verdict(&[(0, 0), (0, 1), (1, 1)], Some(2.0)), Ok(()));
    for (path, fault) in [
        (&[(0, 1), (1, 1)][..], "does not start"),
        (&[(0, 0), (1, 1)], "not beside"),
        (&[(0, 0), (1, 0), (1, 1)], "too late"),
        (&[(0, 0), (0, 1)], "destination"),
        (&[(0, 0), (0, 1), (1, 1)], "must start before 2"),
    ] {
        assert!(verdict(path, None).unwrap_err().contains(fault));
    }
}
