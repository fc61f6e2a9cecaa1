//! Work that is interrupted.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use mazeway::stop::{self, Stopped};
use mazeway::{Cell, Grid, Map, Moves, Shape, Terrain};

#[test]
fn a_map_gives_the_same_answer_after_an_interruption_at_any_point() {
    let (shape, mut random) = (Shape::new(500, 500).unwrap(), fastrand::Rng::with_seed(1));
    let costs: Vec<f32> = (0..shape.area()).map(|_| 0.01 + random.f32()).collect();
    let terrain = Terrain::new(Grid::open(shape)).with_moves(Moves::Eight).with_costs(costs).unwrap();
    let mut map = Map::on(terrain);
    let mut cost = || map.route(Cell::new(0, 0), Cell::new(499, 499)).unwrap().unwrap().cost();
    let expected = stop::catch(&mut cost).unwrap();
    for checks in [0, 1] {
        let count = AtomicUsize::new(0);
        assert_eq!(
            stop::catch_or_interrupt(move || count.fetch_add(1, Relaxed) >= checks, &mut cost),
            Err(Stopped::Interrupted)
        );
        assert_eq!(cost(), expected);
    }
    assert_eq!(stop::catch_or_interrupt(|| false, cost), Ok(expected));
}

#[test]
#[should_panic(expected = "a bug")]
fn other_panics_are_not_caught() {
    let _ = stop::catch(|| panic!("a bug"));
}
