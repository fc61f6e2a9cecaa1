//! Meteor Shower's fast solvers, references and checkers, held against each other.

use fastrand::Rng;
use mazeway::Cell;
use mazeway::evacuate::{self, Evacuation, Meteor, check, reference};

/// What two best routes must share.
fn merit(route: &Option<Evacuation>) -> Option<(usize, Option<f64>)> {
    route.as_ref().map(|route| (route.steps(), route.leave_before))
}

/// The answer, once all ways to it have agreed.
fn agreed(meteors: &[Meteor]) -> Option<usize> {
    let routes = [evacuate::meteor_shower(meteors).unwrap(), reference::meteor_shower(meteors, |_| {})];
    assert_eq!(merit(&routes[0]), merit(&routes[1]), "{meteors:?}");
    routes.iter().flatten().for_each(|route| check::meteor_shower(meteors, route).unwrap());
    let steps = evacuate::steps_to_safety(meteors).unwrap();
    assert_eq!(steps, routes[0].as_ref().map(Evacuation::steps));
    steps
}

/// Meteors that hit all of a rectangle, one in `early` of them before anyone could get there.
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
fn a_winding_route_outlasts_the_meteors_sorted_first() {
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
fn routes_of_every_length_as_the_ground_changes() {
    for length in (1..40).chain([300, 500]) {
        assert_eq!(agreed(&fenced_diagonal(length)), Some(2 * length as usize));
        // The fewest meteors that a route of this length needs, for the bound on those that matter.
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

#[test]
fn a_meteor_past_the_limit_is_an_error() {
    let error = evacuate::meteor_shower(&[Meteor::new(0, u32::MAX, 0)]).unwrap_err();
    assert!(error.to_string().contains("10^9"));
}

#[test]
fn the_checker_refuses_each_kind_of_wrong_route() {
    let meteors = [Meteor::new(0, 0, 3), Meteor::new(2, 0, 1)];
    let verdict = |path: &[(usize, usize)], leave_before| {
        let cells: Vec<_> = path.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        let (path, travel_time) = (cells.into(), path.len() as f64 - 1.0);
        check::meteor_shower(
            &meteors,
            &Evacuation { path, travel_time, leave_before, destination_until: None },
        )
    };
    assert_eq!(verdict(&[(0, 0), (0, 1), (1, 1)], Some(2.0)), Ok(()));
    for (path, fault) in [
        (&[(0, 1), (1, 1)][..], "does not start"),
        (&[(0, 0), (1, 1)], "no step leads"),
        (&[(0, 0), (1, 0), (1, 1)], "too late"),
        (&[(0, 0), (0, 1)], "destination"),
        (&[(0, 0), (0, 1), (1, 1)], "must start before 2"),
    ] {
        assert!(verdict(path, None).unwrap_err().contains(fault));
    }
}
