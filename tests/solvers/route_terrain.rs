//! Routes on any terrain: the fast solvers, the textbook searches and the checker, held against each other.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use mazeway::route::reference::{Search, Step, search_between};
use mazeway::route::{self, Map, check};
use mazeway::{Cell, Encoding, Grid, Heading, Layer, Moves, Path, Terrain};

pub fn open_cells(grid: &Grid) -> Vec<Cell> {
    grid.shape().cells().filter(|&cell| grid.is_open(cell)).collect()
}

/// Scattered walls, or blocks and bars with wide spaces between them.
pub fn random_walls(rng: &mut Rng, longest_side: usize) -> Grid {
    let mut side = || if rng.u8(..10) == 0 { rng.usize(1..3) } else { rng.usize(1..=longest_side) };
    let (width, height) = (side(), side());
    let density = [0.0, 0.01, 0.1, 0.3][rng.usize(..4)] * (0.5 + rng.f64());
    let mut grid = Grid::from_fn(width, height, |_| rng.f64() < density).unwrap();
    for _ in 0..rng.usize(..12) {
        let (x, y) = (rng.usize(..width), rng.usize(..height));
        let (long, short) = (rng.usize(1..=longest_side / 2 + 1), rng.usize(1..3));
        let (columns, rows) = if rng.bool() { (long, short) } else { (short, long) };
        for (x, y) in (x..width.min(x + columns)).flat_map(|x| (y..height.min(y + rows)).map(move |y| (x, y)))
        {
            grid.set_wall(Cell::new(x, y), true).unwrap();
        }
    }
    grid
}

pub fn random_costs(rng: &mut Rng, grid: &Grid) -> Layer<'static> {
    let (kind, scale) = (rng.u8(..8), [1.0, 1.0, 1e-9, 1e9][rng.usize(..4)]);
    let patches: Vec<f64> = (0..64).map(|_| [0.0, 1.0, 1.0, 3.0, 1e12][rng.usize(..5)]).collect();
    let cost = |cell: Cell| match kind {
        0 => 1.0 + rng.f64() * 9.0,
        1 => f64::from(rng.u8(..3)),
        2 => 10f64.powf(rng.f64() * 12.0),
        3 => patches[cell.x / 5 % 8 * 8 + cell.y / 4 % 8],
        4 => 2.0 + (cell.x as f64 / 7.0).sin() + (cell.y as f64 / 5.0).cos() * 0.9,
        5 => [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].get(rng.usize(..30)).copied().unwrap_or(rng.f64()),
        6 => [1e-12, 1.0][usize::from(rng.u8(..20) > 0)],
        _ => patches[0],
    };
    let costs: Vec<f64> = grid.shape().cells().map(cost).map(|cost| cost * scale).collect();
    if rng.bool() { costs.into() } else { costs.iter().map(|&cost| cost as f32).collect::<Vec<_>>().into() }
}

fn random_terrain(rng: &mut Rng, longest_side: usize) -> Terrain<'static> {
    let grid = random_walls(rng, longest_side);
    let (costs, relief, noise) =
        (random_costs(rng, &grid), rng.f64() * 30.0, [0.0, 1.0, 20.0][rng.usize(..3)]);
    let height = |cell: Cell| relief * (cell.x as f64 / 9.0 + cell.y as f64 / 6.0).sin() + noise * rng.f64();
    let heights: Vec<f64> = grid.shape().cells().map(height).collect();
    let mut terrain =
        Terrain::new(grid).with_moves(if rng.u8(..4) == 0 { Moves::Four } else { Moves::Eight });
    if rng.u8(..3) > 0 {
        terrain = terrain.with_costs(costs).unwrap();
    }
    if rng.u8(..3) == 0 { terrain.with_elevation(heights, 10.0).unwrap() } else { terrain }
}

pub fn is_near(found: f64, expected: f64) -> bool {
    found == expected || (found - expected).abs() <= 1e-6 * expected.min(f64::MAX)
}

fn textbook(terrain: &Terrain, starts: &[Cell], goals: &[Cell], order: Search) -> Option<Path> {
    search_between(terrain, starts, goals, order, |_| Continue(())).unwrap().path
}

/// The cost to each cell by the textbook's Dijkstra.
fn textbook_costs(terrain: &Terrain, starts: &[Cell]) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; terrain.shape().area()];
    let observe = |step| {
        if let Step::Improve { cell, cost, .. } = step {
            costs[terrain.shape().index(cell)] = cost;
        }
        Continue(())
    };
    search_between(terrain, starts, &[], Search::Dijkstra, observe).unwrap();
    costs
}

/// Asserts that `path` is a route from a start to a goal, and costs `expected`, or is none if that is infinite.
#[track_caller]
fn assert_route(terrain: &Terrain, starts: &[Cell], goals: &[Cell], path: Option<&Path>, expected: f64) {
    let cost = path.map_or(f64::INFINITY, Path::cost);
    assert!(is_near(cost, expected), "{cost}, not {expected}, from {starts:?} to {goals:?} on {terrain:?}");
    if let Some(path) = path {
        let (start, goal) = (path[0], path[path.steps()]);
        assert!(starts.contains(&start) && goals.contains(&goal), "{path:?} for {starts:?} to {goals:?}");
        assert_eq!(check(terrain, start, goal, path), Ok(()), "{path:?} on {terrain:?}");
    }
}

/// Asks about each pair in every way that there is.
fn assert_pairs_agree(map: &mut Map, starts: &[Cell], goals: &[Cell]) {
    let terrain = &map.terrain().clone();
    let (mut queries, mut answers) = (Vec::new(), Vec::new());
    for &start in starts {
        let costs = textbook_costs(terrain, &[start]);
        for &goal in goals {
            let expected = costs[terrain.shape().index(goal)];
            assert_route(
                terrain,
                &[start],
                &[goal],
                route::route(terrain, start, goal).unwrap().as_ref(),
                expected,
            );
            assert_route(terrain, &[start], &[goal], map.route(start, goal).unwrap(), expected);
            assert!(is_near(route::cost(terrain, start, goal).unwrap().unwrap_or(f64::INFINITY), expected));
            queries.push((start, goal));
            answers.push(expected);
        }
    }
    assert_batch(terrain, &queries, &answers);
}

fn assert_batch(terrain: &Terrain, queries: &[(Cell, Cell)], expected: &[f64]) {
    let costs = route::costs(terrain, queries).unwrap();
    assert_eq!(costs.len(), queries.len());
    for ((cost, &expected), query) in costs.into_iter().zip(expected).zip(queries) {
        assert!(
            is_near(cost.unwrap_or(f64::INFINITY), expected),
            "{cost:?}, not {expected}: {query:?} on {terrain:?}"
        );
    }
}

/// Asks for the route between two sets of cells, and for the fields from the one and toward the other.
fn assert_sets_agree(terrain: &Terrain, starts: &[Cell], goals: &[Cell]) {
    let (shape, costs) = (terrain.shape(), textbook_costs(terrain, starts));
    let expected = goals.iter().map(|&goal| costs[shape.index(goal)]).fold(f64::INFINITY, f64::min);
    assert_route(terrain, starts, goals, route::cheapest(terrain, starts, goals).unwrap().as_ref(), expected);
    for order in [Search::Dijkstra, Search::AStar, Search::BreadthFirst, Search::DepthFirst] {
        let path = textbook(terrain, starts, goals, order);
        assert_eq!(path.is_some(), expected.is_finite());
        let own = path.as_ref().filter(|_| !order.is_exact_on(terrain)).map(Path::cost);
        assert_route(terrain, starts, goals, path.as_ref(), own.unwrap_or(expected));
    }

    let from = route::cost_distances(terrain, starts).unwrap();
    for (cell, (&found, &expected)) in shape.cells().zip(from.values().iter().zip(&costs)) {
        assert!(
            is_near(found, expected),
            "{found}, not {expected}, at {cell} from {starts:?} on {terrain:?}"
        );
    }
    let toward = route::cost_distances_to(terrain, goals).unwrap();
    let least = starts.iter().map(|&start| toward.values()[shape.index(start)]).fold(f64::INFINITY, f64::min);
    assert!(is_near(least, expected), "{least}, not {expected}, from {starts:?} to {goals:?} on {terrain:?}");

    for (field, sources, to_sources) in [(&from, starts, false), (&toward, goals, true)] {
        // With itself as the penalised terrain, the costs are summed afresh along the directions.
        let mut planner = route::Planner::new(terrain);
        planner.penalised = Some(terrain);
        let along = planner.spread(sources, to_sources).unwrap().into_costs();
        let codes = route::flow_field(terrain, field);
        for (cell, &cost) in shape.cells().zip(field.values()) {
            assert!(is_near(along[shape.index(cell)], cost), "the directions from {cell} on {terrain:?}");
            assert_eq!(codes.get(cell).is_some(), cost.is_finite());
            assert_eq!(codes.get(cell) == Some(0), sources.contains(&cell));
            let code = i16::from(codes[shape.index(cell)]);
            if let Some(way) = Encoding::Esri.numbers().iter().position(|&number| number == code) {
                let next = shape.offset(cell, Heading::ALL[way].delta()).unwrap();
                let step =
                    if to_sources { terrain.step_cost(cell, next) } else { terrain.step_cost(next, cell) };
                assert!(is_near(field.values()[shape.index(next)] + step.unwrap(), cost));
            }
        }
    }
}

#[test]
fn every_tiny_grid_with_eight_moves() {
    for (width, height) in [(1, 1), (5, 1), (1, 5), (3, 3), (4, 2), (2, 4), (4, 3), (3, 4)] {
        for walls in 0..1u32 << (width * height) {
            let grid =
                Grid::from_fn(width, height, |cell| walls >> (cell.y * width + cell.x) & 1 == 1).unwrap();
            let (cells, mut map) = (open_cells(&grid), Map::on(Terrain::new(grid).with_moves(Moves::Eight)));
            assert_pairs_agree(&mut map, &cells, &cells);
        }
    }
}

#[test]
fn every_tiny_grid_of_walls_and_extreme_costs() {
    for (width, height, moves) in [(3, 2, Moves::Eight), (2, 2, Moves::Four), (1, 4, Moves::Eight)] {
        for choice in 0..1usize << (2 * width * height) {
            let cost = |cell: usize| [f64::NAN, 0.0, 1.0, 1e12][choice >> (2 * cell) & 3];
            let terrain = Terrain::new(Grid::from_fn(width, height, |_| false).unwrap()).with_moves(moves);
            let terrain = terrain.with_costs((0..width * height).map(cost).collect::<Vec<_>>()).unwrap();
            let cells = open_cells(terrain.grid());
            let (starts, goals) = cells.split_at(cells.len().min(1));
            assert_sets_agree(&terrain, starts, &goals[goals.len() / 2..]);
            assert_pairs_agree(&mut Map::on(terrain), starts, &cells);
        }
    }
}

#[test]
fn random_terrains_with_several_starts_and_goals() {
    let rng = &mut Rng::with_seed(11);
    for round in 0..700 {
        let terrain = random_terrain(rng, if round % 25 == 0 { 140 } else { 24 });
        let cells = open_cells(terrain.grid());
        let mut some =
            || (0..rng.usize(1..5)).filter_map(|_| rng.choice(&cells).copied()).collect::<Vec<_>>();
        let (starts, goals) = (some(), some());
        assert_sets_agree(&terrain, &starts, &goals);
        assert_pairs_agree(&mut Map::on(terrain), &starts[..starts.len().min(1)], &goals);
    }
}

#[test]
fn random_terrains_while_the_walls_change() {
    let rng = &mut Rng::with_seed(12);
    for round in 0..120 {
        let uniform = Terrain::new(random_walls(rng, 140)).with_moves(Moves::Eight);
        let mut map = Map::on(if round % 2 == 0 { uniform } else { random_terrain(rng, 30) });
        for _ in 0..3 {
            let cells = open_cells(map.grid());
            let (Some(&start), Some(&goal)) = (rng.choice(&cells), rng.choice(&cells)) else { break };
            assert_pairs_agree(&mut map, &[start], &[goal, cells[0], cells[cells.len() - 1]]);
            let (shape, path) = (map.grid().shape(), map.route(start, goal).unwrap().cloned());
            map.set_wall(path.map_or(start, |path| path[path.steps() / 2]), true).unwrap();
            map.set_wall(shape.cell(rng.usize(..shape.area())), false).unwrap();
        }
    }
}

/// A batch this large may be answered by another method than a single query.
#[test]
fn large_batches_with_eight_moves() {
    let rng = &mut Rng::with_seed(13);
    for _ in 0..30 {
        let terrain = Terrain::new(random_walls(rng, 150)).with_moves(Moves::Eight);
        let (cells, mut queries, mut expected) = (open_cells(terrain.grid()), Vec::new(), Vec::new());
        for start in (0..4).filter_map(|_| rng.choice(&cells).copied()).collect::<Vec<_>>() {
            let costs = textbook_costs(&terrain, &[start]);
            for goal in (0..100).filter_map(|_| rng.choice(&cells).copied()) {
                queries.extend([(start, goal), (goal, start)]);
                expected.extend([costs[terrain.shape().index(goal)]; 2]);
            }
        }
        assert_batch(&terrain, &queries, &expected);
    }
}

#[test]
fn a_slope_costs_what_toblers_function_says() {
    let terrain = Terrain::new("..".parse().unwrap()).with_elevation(vec![0.0, 1.0], 10.0).unwrap();
    let (low, high) = (Cell::new(0, 0), Cell::new(1, 0));
    assert!(is_near(route::cost(&terrain, low, high).unwrap().unwrap(), 0.35f64.exp()));
    assert!(is_near(route::cost(&terrain, high, low).unwrap().unwrap(), 1.0));
}

#[test]
fn a_priority_queue_gives_its_cheapest_cell_and_a_star_visits_fewer() {
    let terrain = Terrain::new(Grid::from_fn(30, 20, |cell| cell.x == 15 && cell.y > 6).unwrap());
    let (terrain, ends) = (terrain.with_moves(Moves::Eight), [Cell::new(8, 10), Cell::new(25, 12)]);
    let [dijkstra, a_star] = [Search::Dijkstra, Search::AStar].map(|order| {
        let mut waiting = std::collections::HashMap::new();
        let observe = |step| {
            match step {
                Step::Improve { cell, priority, .. } => {
                    assert!(waiting.insert(cell, priority).is_none_or(|before| priority < before - 1e-9));
                }
                Step::Pop(cell) => {
                    let priority = waiting.remove(&cell).unwrap();
                    assert!(waiting.values().all(|&other| other > priority - 1e-9));
                }
                _ => {}
            }
            Continue(())
        };
        search_between(&terrain, &ends[..1], &ends[1..], order, observe).unwrap().visited
    });
    assert!(2 * a_star < dijkstra, "{a_star} and {dijkstra}");
    let broken_off = search_between(&terrain, &ends[..1], &ends[1..], Search::AStar, |_| Break(())).unwrap();
    assert_eq!((broken_off.path, broken_off.visited), (None, 1));
}

#[test]
fn the_checker_names_each_kind_of_bad_route() {
    let four = Terrain::new(".#.\n...\n...".parse().unwrap());
    let eight = four.clone().with_moves(Moves::Eight);
    let dear = eight.clone().with_costs(vec![2.0; 9]).unwrap();
    let fault = |terrain: &Terrain, cells: &[(usize, usize)]| {
        let path = Path::from(cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>());
        check(terrain, Cell::new(0, 0), Cell::new(2, 0), &path).err().unwrap_or_default()
    };
    let (square, diagonal) =
        ([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], [(0, 0), (0, 1), (1, 2), (2, 1), (2, 0)]);
    assert_eq!(fault(&four, &square), "");
    assert_eq!(fault(&eight, &diagonal), "");
    assert_eq!(fault(&four, &diagonal), "no move leads from 0,1 to 1,2");
    assert_eq!(fault(&dear, &square), "the route's steps cost 8, not 4");
    assert_eq!(
        fault(&eight, &[(0, 0), (1, 1), (2, 0)]),
        "the step from 0,0 to 1,1 cuts the corner of a wall"
    );
    assert_eq!(fault(&eight, &[(0, 0), (2, 0)]), "no move leads from 0,0 to 2,0");
    assert_eq!(fault(&four, &[(0, 0), (1, 0), (2, 0)]), "1,0 is not an open cell");
    assert_eq!(fault(&four, &[(0, 0), (0, 3), (2, 0)]), "0,3 is not an open cell");
    assert_eq!(fault(&four, &square[1..]), "the route does not begin at the start, 0,0");
    assert_eq!(fault(&four, &square[..2]), "the route does not end at the goal, 2,0");
    assert_eq!(fault(&four, &[]), "the route does not begin at the start, 0,0");
}
