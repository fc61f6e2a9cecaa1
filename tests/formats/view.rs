//! Scenes as JSON, words and pictures. The pages are driven in `tests/browser`.

use fastrand::Rng;
use mazeway::escape::{Arrow, Arrows, Heading};
use mazeway::evacuate::{Destinations, Hazard, Meteor, Plan, Rules, meteor_shower};
use mazeway::geo::Transform;
use mazeway::route::reference::{Search, search};
use mazeway::view::{Album, Format, Scene};
use mazeway::{Cell, Direction, Grid, Shape};
use serde_json::{Value, json};

const ORIGIN: Cell = Cell::new(0, 0);

fn parsed(scene: &Scene) -> Value {
    let mut line = Vec::new();
    scene.write_json(&mut line);
    assert_eq!(line.iter().position(|&byte| byte == b'\n'), Some(line.len() - 1));
    serde_json::from_slice(&line).unwrap()
}

fn size_of_png(scene: &Scene) -> (u32, u32) {
    let image = image::load_from_memory(&scene.png()).unwrap();
    (image.width(), image.height())
}

#[track_caller]
fn assert_says(scene: &Scene, phrases: &[&str]) {
    let text = scene.explain(false);
    let flowed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flowed.contains(phrase), "no {phrase:?} in\n{text}");
    }
}

fn with_repair(maze: &str, exit: Cell, commands: &str, test: impl FnOnce(Scene)) {
    let (grid, commands): (Grid, _) = (maze.parse().unwrap(), Direction::parse_all(commands).unwrap());
    let repair = mazeway::repair(&grid, ORIGIN, exit, &commands).unwrap();
    test(Scene::repair(&grid, ORIGIN, exit, &commands, repair.as_ref()));
}

fn with_meteors(meteors: &[(u32, u32, u32)], test: impl FnOnce(Scene)) {
    let meteors: Vec<_> = meteors.iter().map(|&(x, y, time)| Meteor::new(x, y, time)).collect();
    test(Scene::meteors(&meteors, meteor_shower(&meteors).unwrap().as_ref()));
}

#[test]
fn a_repair_shows_where_the_string_goes_wrong_and_its_edits() {
    with_repair("R..\n##.\n##E", Cell::new(2, 2), "RLRDD", |scene| {
        let edits = json!([{ "op": "delete", "at": 1, "letter": "L" }]);
        assert_eq!(parsed(&scene), json!({ "answer": 1, "commands": "RRDD", "edits": edits }));
        assert_says(
            &scene,
            &["ends on (1,0) after 3 steps and 2 bumps, 3 steps from the exit", "at command 2"],
        );
        let text = scene.explain(false);
        assert!(text.contains("original  RLRDD\n  repaired  R RDD\n             -\n"), "{text}");
        assert!(text.contains("  0  R → ↓\n  1  # # ↓\n  2  # # E\n"), "{text}");
    });
}

#[test]
fn a_walled_off_exit_is_null_and_shows_both_regions() {
    with_repair("R.#E", Cell::new(3, 0), "RR", |scene| {
        assert_eq!(parsed(&scene), json!({ "answer": null, "commands": null, "edits": null }));
        assert_says(&scene, &["walls separate the start from the exit", "has 2 cells", "R o # E"]);
    });
}

#[test]
fn fates_can_be_told_apart_without_colour() {
    let drainage = mazeway::escape(&"LRRL".parse().unwrap());
    let scene = Scene::escape(&drainage);
    let counts = json!({
        "answer": 1, "cells": 4, "edge": 1, "nodata": 0, "pit": 0, "trapped": 3, "loops": 1, "outlets": 1, "longest": 0,
    });
    assert_eq!(parsed(&scene), counts);
    assert_says(&scene, &["1 loop traps 3 cells", "(2,0), (3,0)", "← (→)[→][←]"]);
    assert!(!scene.explain(false).contains('\x1b') && scene.explain(true).contains('\x1b'));
}

#[test]
fn an_evacuation_tells_the_time_to_spare() {
    with_meteors(&[(0, 0, 7), (0, 2, 1), (2, 1, 3)], |scene| {
        assert_eq!(
            parsed(&scene),
            json!({ "answer": 3, "path": [[0, 0], [1, 0], [2, 0], [3, 0]], "leave_before": 1.0 })
        );
        assert_says(&scene, &["closest call is on (2,0), with 1 to spare", "1 1,0 1 7 6", "3 3,0 3 never"]);
    });
}

#[test]
fn a_walker_with_no_way_out_is_told_why() {
    with_meteors(&[(1, 0, 0)], |scene| assert_says(&scene, &["(0,0) is hit at time 0"]));
    with_meteors(&[(0, 0, 3), (2, 0, 1), (0, 2, 1)], |scene| {
        assert_eq!(parsed(&scene), json!({ "answer": null, "path": null, "leave_before": null }));
        assert_says(&scene, &["the walker is cut off", "can reach 1 cell", "0,0 1,0 1 1"]);
    });
}

#[test]
fn a_route_has_its_world_path() {
    let (grid, to): (Grid, _) = ("..\n#.".parse().unwrap(), Cell::new(1, 1));
    let path = mazeway::route(&grid, ORIGIN, to).unwrap();
    let transform = Transform::north_up([0.0, 0.25], [2.0, 0.5]);
    let scene = |path| Scene::route(&grid, ORIGIN, to, Search::BreadthFirst, path).in_world(transform, "m");
    let found = parsed(&scene(path.as_ref()));
    assert_eq!(found["world_path"], json!([[1.0, 0.0], [3.0, 0.0], [3.0, -0.5]]));
    assert_eq!(found["world_length"], 2.5);
    assert_eq!(
        parsed(&scene(None)),
        json!({ "answer": null, "steps": null, "length": null, "path": null, "world_path": null, "world_length": null })
    );
    assert_says(&scene(path.as_ref()), &["visited 3 of the 3 open cells"]);
}

#[test]
fn a_png_shows_each_fate_in_as_many_pixels_as_it_has_cells() {
    let drainage = mazeway::escape(&"LLLLLLRL".parse().unwrap());
    let image = image::load_from_memory(&Scene::escape(&drainage).png()).unwrap().into_rgb8();
    let area = |colour: [u8; 3]| image.pixels().filter(|pixel| pixel.0 == colour).count() as f64;
    let (out, looping) = (area([0xbf, 0xe0, 0xf7]), area([0xc2, 0x41, 0x0c]));
    assert!((2.8..3.1).contains(&(out / looping)), "{out} against {looping}");
}

#[test]
fn a_title_stays_text() {
    let drainage = mazeway::escape(&"RL".parse().unwrap());
    let scene = Scene::escape(&drainage).titled("</title><b>&\"\x1b[2J\u{9b}\u{202e}\r\n");
    assert!(scene.explain(false).starts_with("</title><b>&\"\\u{1b}[2J\\u{9b}\\u{202e}\\r\\n\n"));
    assert!(!scene.html().contains("</title><b>") && !scene.html().contains('\x1b'));
}

#[test]
fn huge_questions_are_summed_up() {
    let is_summed_up = |scene: Scene| {
        let text = scene.explain(false);
        assert!(text.lines().count() < 90 && text.lines().all(|line| line.chars().count() < 120), "{text}");
        let (width, height) = size_of_png(&scene);
        assert!(width < 2200 && height < 3000, "{width} by {height}");
        assert!(scene.html().len() < 2_000_000);
    };
    with_repair(&".".repeat(30_000), Cell::new(29_999, 0), &"RLU".repeat(3000), is_summed_up);
    with_repair(&".\n".repeat(20_000), Cell::new(0, 19_999), "", is_summed_up);
    with_meteors(&[(0, 0, Meteor::LIMIT), (Meteor::LIMIT, Meteor::LIMIT, 0)], is_summed_up);
    // A diagonal corridor, whose bounding box has 25 million cells.
    let corridor = (0..5000).flat_map(|at| [(at, at, Meteor::LIMIT), (at + 3, at, 0), (at, at + 3, 0)]);
    with_meteors(&Vec::from_iter(corridor), is_summed_up);
}

#[test]
fn a_png_stacks_its_scenes_and_counts_the_rest() {
    let drainage = mazeway::escape(&"RL".parse().unwrap());
    let (scene, mut album) = (Scene::escape(&drainage), Album::new(Format::Png));
    (0..12).for_each(|_| album.push(&scene));
    assert_eq!((album.drawn(), album.left_out()), (10, 2));
    assert!(image::load_from_memory(&album.into_bytes()).unwrap().height() > 10 * size_of_png(&scene).1);
}

/// Whatever the question, every form is drawn, and the words give the answer.
#[test]
fn random_questions_can_all_be_shown() {
    let mut rng = Rng::with_seed(4);
    let assert_drawn = |scene: &Scene| {
        assert!(scene.explain(false).lines().count() > 3 && parsed(scene).is_object());
        assert!(scene.html().contains("<h1>") && size_of_png(scene).0 > 100);
    };
    let show = |scene: Scene| {
        let headline = scene.explain(false).lines().next().unwrap().to_owned();
        assert!(
            headline.contains(&scene.answer().map_or("There is no".into(), |answer| answer.to_string())),
            "{headline}"
        );
        assert_eq!(parsed(&scene)["answer"], json!(scene.answer()));
        assert_drawn(&scene);
    };
    for _ in 0..12 {
        let shape = Shape::new(rng.usize(1..5), rng.usize(1..5)).unwrap();
        let [from, to] = [(); 2].map(|()| shape.cell(rng.usize(..shape.area())));
        let is_wall = |cell| cell != from && cell != to && rng.u8(..3) == 0;
        let grid = Grid::from_fn(shape.width(), shape.height(), is_wall).unwrap();

        let commands: Vec<_> = (0..rng.usize(..8)).map(|_| Direction::ALL[rng.usize(..4)]).collect();
        let repair = mazeway::repair(&grid, from, to, &commands).unwrap();
        show(Scene::repair(&grid, from, to, &commands, repair.as_ref()));

        let path = search(&grid, from, to, Search::DepthFirst, |_| ()).unwrap().path;
        show(Scene::route(&grid, from, to, Search::DepthFirst, path.as_ref()));

        let times = shape.cells().map(|_| [0.0, 0.7, 2.5, 1e300, f64::INFINITY][rng.usize(..5)]);
        if let Ok(hazard) = Hazard::new(shape, times.collect::<Vec<_>>(), None) {
            let mut rules = Rules::new(0.3, 1.0);
            rules.to = Destinations::Shelters(vec![to]);
            let plan = Plan::new(&grid, hazard, rules).unwrap();
            let (report, route) =
                (mazeway::view::PlanReport::new(&plan, 0.0), plan.evacuate(from, 0.0).unwrap());
            let starts = [mazeway::view::Start::new(from, route.as_ref())];
            let travel_time = route.as_ref().map(|route| route.travel_time);
            assert_eq!(parsed(&report.route(&starts[0]))["answer"].as_f64().is_some(), travel_time.is_some());
            assert_eq!(report.route(&starts[0]).answer().map(|answer| answer.0), travel_time);
            [report.route(&starts[0]), report.starts(&starts), report.latest()].iter().for_each(assert_drawn);
        }

        let arrow = |_| match rng.usize(..10) {
            8 => Arrow::Pit,
            9 => Arrow::Nodata,
            heading => Arrow::Flow(Heading::ALL[heading]),
        };
        let drainage = mazeway::escape(&Arrows::from_fn(shape, arrow));
        let (scene, summary) = (Scene::escape(&drainage), drainage.summary());
        // Where nothing leads out, the headline counts the cells that drain to a pit instead.
        if summary.answer == 0 && summary.pit > 0 {
            assert_says(&scene, &[&format!("{} of {} cell", summary.pit, summary.cells), "to a pit"]);
            assert_drawn(&scene);
        } else {
            show(scene);
        }
    }
}
