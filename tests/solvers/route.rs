//! Four-way routes: the fast search, the reference solver and the checker, held against each other.

use fastrand::Rng;
use mazeway::route::reference::{Search, Step, search};
use mazeway::route::{Map, check, distance, distances, lengths, route};
use mazeway::{Cell, Error, Grid};

use crate::route_terrain::open_cells;

/// A grid of any proportions and density, with at least one open cell.
fn random_grid(rng: &mut Rng, longest_side: usize) -> Grid {
    let mut side = || if rng.u8(..8) == 0 { 1 } else { rng.usize(1..=longest_side) };
    let (width, height, density) = (side(), side(), rng.f64() / 2.0);
    let kept_open = Cell::new(rng.usize(..width), rng.usize(..height));
    Grid::from_fn(width, height, |cell| cell != kept_open && rng.f64() < density).unwrap()
}

fn reference_length(grid: &Grid, from: Cell, to: Cell) -> Option<usize> {
    search(grid, from, to, Search::BreadthFirst, |_| ()).unwrap().path.map(|path| path.steps())
}

/// Asks in every way that there is.
fn assert_all_agree(map: &mut Map, from: Cell, to: Cell) {
    let grid = &map.grid().clone();
    let expected = reference_length(grid, from, to);
    let [breadth, depth] = [Search::BreadthFirst, Search::DepthFirst]
        .map(|order| search(grid, from, to, order, |_| ()).unwrap().path);
    let shortest = [route(grid, from, to).unwrap(), map.route(from, to).unwrap().cloned(), breadth];
    for path in &shortest {
        assert_eq!(path.as_ref().map(|path| path.steps()), expected, "{from} to {to} on {grid:?}");
    }
    assert_eq!(depth.is_some(), expected.is_some());
    for path in shortest.iter().chain([&depth]).flatten() {
        assert_eq!(check(grid, from, to, path), Ok(()), "{path:?} on {grid:?}");
    }
    assert_eq!(distance(grid, from, to), Ok(expected));
    assert_eq!(map.distance(from, to), Ok(expected));
    assert_eq!(map.distances(&[from]).unwrap().get(to), expected.map(|steps| steps as i32));
}

#[test]
fn every_tiny_question() {
    for (width, height) in [(1, 1), (6, 1), (1, 6), (3, 3), (5, 2), (2, 5)] {
        for walls in 0..1 << (width * height) {
            let grid =
                Grid::from_fn(width, height, |cell| walls >> (cell.y * width + cell.x) & 1 == 1).unwrap();
            let (cells, mut map) = (open_cells(&grid), Map::new(grid));
            for &from in &cells {
                cells.iter().for_each(|&to| assert_all_agree(&mut map, from, to));
            }
        }
    }
}

#[test]
fn random_questions_while_the_walls_change() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..400 {
        let mut map = Map::new(random_grid(rng, 70));
        let shape = map.grid().shape();
        for _ in 0..6 {
            let [wall, from, to] = [(); 3].map(|()| shape.cell(rng.usize(..shape.area())));
            for (cell, wall) in [(wall, true), (from, false), (to, false)] {
                map.set_wall(cell, wall).unwrap();
            }
            assert_all_agree(&mut map, from, to);
        }
    }
}

#[test]
fn a_map_outlives_its_search_numbers() {
    let mut map = Map::new("...\n##.\n...".parse().unwrap());
    let (corner, far) = (Cell::new(0, 0), Cell::new(0, 2));
    // Long gaps leave old marks on the far cells for the numbers to come round to.
    for gap in (16_380..16_386).chain([70_000]) {
        assert_eq!(map.distance(corner, far), Ok(Some(6)));
        (0..gap).for_each(|_| assert_eq!(map.distance(corner, corner), Ok(Some(0))));
    }
}

#[test]
fn a_map_that_has_warmed_up_allocates_nothing() {
    let rng = &mut Rng::with_seed(7);
    let mut map = Map::new(Grid::from_fn(90, 70, |_| rng.f64() < 0.3).unwrap());
    let cells = open_cells(map.grid());
    let mut ask = || {
        for (&from, &to) in cells.iter().zip(cells.iter().rev()).step_by(97) {
            let steps = map.route(from, to).unwrap().map(|path| path.steps() as i32);
            assert_eq!(map.distances(&[from]).unwrap().get(to), steps);
        }
    };
    assert_ne!(allocation_counter::measure(&mut ask).count_total, 0);
    assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
}

#[test]
fn a_snake_through_every_cell() {
    let side = 601;
    let gap = |y: usize| if y % 4 == 1 { side - 1 } else { 0 };
    let grid = Grid::from_fn(side, side, |cell| cell.y % 2 == 1 && cell.x != gap(cell.y)).unwrap();
    let (from, to) = (Cell::new(0, 0), Cell::new(side - 1, side - 1));
    assert_eq!(distance(&grid, from, to), Ok(Some(open_cells(&grid).len() - 1)));
    assert_all_agree(&mut Map::new(grid), from, to);
}

#[test]
fn a_batch_keeps_its_order_and_reports_its_first_bad_query() {
    let rng = &mut Rng::with_seed(2);
    let grid = Grid::from_fn(150, 90, |_| rng.f64() < 0.35).unwrap();
    let cells = open_cells(&grid);
    let mut any = || cells[rng.usize(..cells.len())];
    let mut queries: Vec<_> = (0..400).map(|_| (any(), any())).collect();
    let expected = queries.iter().map(|&(from, to)| reference_length(&grid, from, to)).collect();
    assert_eq!(lengths(&grid, &queries), Ok(expected));
    assert_eq!(lengths(&grid, &[]), Ok(vec![]));

    (queries[100].1, queries[300].0) = (Cell::new(150, 0), Cell::new(0, 90));
    assert!(matches!(lengths(&grid, &queries), Err(Error::OffGrid { role: "goal", .. })));
}

#[test]
fn a_hard_batch_on_a_corridor_longer_than_a_landmark_can_count() {
    let (rng, side) = (&mut Rng::with_seed(5), 401);
    // The last gap is closed, so the bottom row is a region of its own.
    let is_gap = |cell: Cell| cell.y != side - 2 && cell.x == if cell.y % 4 == 1 { side - 1 } else { 0 };
    let grid = Grid::from_fn(side, side, |cell| cell.y % 2 == 1 && !is_gap(cell)).unwrap();
    let (cells, along) = (open_cells(&grid), distances(&grid, &[Cell::new(0, 0)]).unwrap());
    let mut any = || cells[rng.usize(..cells.len())];
    let mut queries: Vec<_> = (0..600).map(|_| (any(), any())).collect();
    queries.extend([
        (Cell::new(0, 0), Cell::new(0, side - 3)),
        (Cell::new(0, side - 1), Cell::new(9, side - 1)),
    ]);
    let expected = queries.iter().map(|&(from, to)| match (along.get(from), along.get(to)) {
        (Some(from), Some(to)) => Some(from.abs_diff(to) as usize),
        (None, None) => Some(from.manhattan(to)),
        _ => None,
    });
    assert_eq!(lengths(&grid, &queries), Ok(expected.collect()));
}

#[test]
fn batches_of_every_pair_on_random_grids() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..60 {
        let grid = random_grid(rng, 14);
        let cells = open_cells(&grid);
        let (mut queries, mut expected) = (Vec::new(), Vec::new());
        for &from in &cells {
            let field = distances(&grid, &[from]).unwrap();
            queries.extend(cells.iter().map(|&to| (from, to)));
            expected.extend(cells.iter().map(|&to| field.get(to).map(|steps| steps as usize)));
        }
        assert_eq!(lengths(&grid, &queries), Ok(expected), "{grid:?}");
    }
}

#[test]
fn distances_lead_to_the_nearest_source() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let grid = random_grid(rng, 12);
        let cells = open_cells(&grid);
        let sources: Vec<Cell> = (0..rng.usize(..5)).map(|_| cells[rng.usize(..cells.len())]).collect();
        let field = distances(&grid, &sources).unwrap();
        assert_eq!(field.values().len(), grid.shape().area());
        for (cell, &value) in grid.shape().cells().zip(field.values()) {
            let reaching = sources.iter().filter(|_| grid.is_open(cell));
            let expected = reaching.filter_map(|&source| reference_length(&grid, source, cell)).min();
            let steps = expected.map(|steps| steps as i32);
            assert_eq!((field.get(cell), value), (steps, steps.unwrap_or(-1)));

            let cells: Vec<Cell> = std::iter::successors(Some(cell), |&cell| field.next_step(cell)).collect();
            assert_eq!(cells.len() - 1, expected.unwrap_or(0));
            let path = cells.into();
            assert_eq!(
                sources.iter().any(|&source| check(&grid, cell, source, &path).is_ok()),
                expected.is_some()
            );
        }
        assert_eq!(field.get(Cell::new(grid.shape().width(), 0)), None);
    }
}

#[test]
fn bad_cells_are_errors_that_leave_a_map_usable() {
    let mut map = Map::new("..#\n...".parse().unwrap());
    let (open, wall, outside) = (Cell::new(0, 0), Cell::new(2, 0), Cell::new(1, 2));
    assert_eq!(map.distance(wall, open), Err(Error::OnWall { role: "start", cell: wall }));
    assert_eq!(map.route(open, wall), Err(Error::OnWall { role: "goal", cell: wall }));
    assert!(matches!(map.route(open, Cell::new(usize::MAX, usize::MAX)), Err(Error::OffGrid { .. })));
    assert!(matches!(map.distances(&[open, outside]), Err(Error::OffGrid { .. })));
    assert!(search(map.grid(), open, wall, Search::DepthFirst, |_| ()).is_err());
    assert_all_agree(&mut map, Cell::new(2, 1), open);
}

#[test]
fn the_depth_first_stack_ends_as_the_route() {
    let grid: Grid = "...#\n.#..\n.##.".parse().unwrap();
    let (mut stack, mut pushes) = (Vec::new(), 0);
    let outcome = search(&grid, Cell::new(0, 0), Cell::new(0, 2), Search::DepthFirst, |step| match step {
        Step::Push { cell, from } => {
            assert_eq!(from, stack.last().copied());
            stack.push(cell);
            pushes += 1;
        }
        Step::Pop(cell) => assert_eq!(stack.pop(), Some(cell)),
        Step::Wall { cell, .. } => assert!(!grid.is_open(cell)),
        Step::Seen { from, .. } => assert_eq!(stack.last(), Some(&from)),
        Step::Improve { .. } => unreachable!("there is no priority queue"),
    });
    let outcome = outcome.unwrap();
    assert_eq!((outcome.path.unwrap().cells(), outcome.visited), (&stack[..], pushes));
    assert_eq!(pushes, 8);
}
