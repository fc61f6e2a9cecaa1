//! Explanations and pictures of large inputs take memory for what they show, not for the input.

use mazeway::evacuate::{Meteor, meteor_shower};
use mazeway::route::reference::Search;
use mazeway::view::Scene;
use mazeway::{Cell, Direction, Grid, Shape};

const ORIGIN: Cell = Cell::new(0, 0);

/// Fails unless the explanation has `phrase`, and takes at most so many `megabytes`.
#[track_caller]
fn assert_explains(scene: &Scene, phrase: &str, megabytes: u64) {
    let mut text = String::new();
    let bytes = allocation_counter::measure(|| text = scene.explain(false)).bytes_max;
    assert!(text.replace('\n', " ").contains(phrase), "no {phrase:?} in\n{text}");
    assert!(bytes <= megabytes << 20, "{bytes} bytes");
}

/// Fails unless each kind of picture takes at most so many `megabytes`.
#[track_caller]
fn assert_draws(scene: &Scene, megabytes: u64) {
    for draw in [Scene::png, |scene: &Scene| scene.html().into()] {
        let bytes = allocation_counter::measure(|| drop(draw(scene))).bytes_max;
        assert!(bytes <= megabytes << 20, "{bytes} bytes");
    }
}

#[test]
fn a_short_route_on_a_huge_map() {
    let (grid, goal) = (Grid::open(Shape::new(8000, 8000).unwrap()), Cell::new(5, 5));
    let path = mazeway::route(&grid, ORIGIN, goal).unwrap();
    let scene = Scene::route(&grid, ORIGIN, goal, Search::BreadthFirst, path.as_ref());
    assert_explains(&scene, "takes 10 steps", 2);
    // That is the size of the grid itself.
    assert_draws(&scene, 61);
}

#[test]
fn a_goal_that_is_walled_in_on_a_large_map() {
    let goal = Cell::new(2999, 2999);
    let grid = Grid::from_fn(3000, 3000, |cell| cell.manhattan(goal) == 2).unwrap();
    let scene = Scene::route(&grid, ORIGIN, goal, Search::BreadthFirst, None);
    assert_explains(
        &scene,
        "has more than 262,144 cells. The goal at (2999,2999) lies in another region, of 3 cells.",
        2,
    );
}

#[test]
fn a_sealed_shower_of_many_meteors() {
    let time = |x, y| if x == 499 || y == 499 { 0 } else { Meteor::LIMIT };
    let meteors: Vec<_> =
        (0..500).flat_map(|y| (0..500).map(move |x| Meteor::new(x, y, time(x, y)))).collect();
    let route = meteor_shower(&meteors).unwrap();
    let scene = Scene::meteors(&meteors, route.as_ref());
    assert_explains(&scene, "There is no way out", 3);
    assert_draws(&scene, 40);
}

#[test]
fn a_sealed_shower_of_a_judges_size() {
    let time = |x, y| if x == 219 || y == 219 { 0 } else { Meteor::LIMIT };
    let meteors: Vec<_> =
        (0..220).flat_map(|y| (0..220).map(move |x| Meteor::new(x, y, time(x, y)))).collect();
    assert_explains(&Scene::meteors(&meteors, None), "There is no way out", 2);
}

#[test]
fn a_robot_that_visits_every_cell_of_a_large_maze() {
    let (grid, exit) = (Grid::open(Shape::new(600, 600).unwrap()), Cell::new(0, 599));
    let two_rows = format!("{}D{}D", "R".repeat(599), "L".repeat(599));
    let commands = Direction::parse_all(&two_rows.repeat(300)).unwrap();
    let repair = mazeway::repair(&grid, ORIGIN, exit, &commands).unwrap();
    let scene = Scene::repair(&grid, ORIGIN, exit, &commands, repair.as_ref());
    assert_explains(&scene, "after 359,999 steps and 0 bumps, with 1 command to spare", 2);
    assert_draws(&scene, 40);
}
