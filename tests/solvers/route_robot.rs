//! The radius, the clearance and waypoints, against plain geometry.

use fastrand::Rng;
use mazeway::route::{cheapest, inflate, waypoints, with_clearance};
use mazeway::{Cell, Error, Grid, Layer, Moves, Terrain};

use crate::route_terrain::{is_near, open_cells, random_costs, random_walls};

fn centre(cell: Cell) -> [f64; 2] {
    [cell.x as f64, cell.y as f64]
}

/// The distance from a point to the nearest point of any wall.
fn room(grid: &Grid, [x, y]: [f64; 2]) -> f64 {
    let gap = |from: f64, to: usize| ((from - to as f64).abs() - 0.5).max(0.0);
    let walls = grid.shape().cells().filter(|&cell| !grid.is_open(cell));
    walls.map(|wall| gap(x, wall.x).powi(2) + gap(y, wall.y).powi(2)).fold(f64::INFINITY, f64::min).sqrt()
}

fn cost_at(terrain: &Terrain, cell: Cell) -> f64 {
    match terrain.costs() {
        Some(Layer::F32(costs)) => costs[terrain.shape().index(cell)].into(),
        Some(Layer::F64(costs)) => costs[terrain.shape().index(cell)],
        None => 1.0,
    }
}

/// The cost of a line, by clipping each segment to each cell.
fn line_cost(terrain: &Terrain, line: &[Cell]) -> f64 {
    let inside = |cell: Cell, from: [f64; 2], to: [f64; 2]| {
        let (mut enters, mut leaves) = (0f64, 1f64);
        for (axis, middle) in centre(cell).into_iter().enumerate() {
            let [a, b] = [-0.5, 0.5].map(|edge| (middle + edge - from[axis]) / (to[axis] - from[axis]));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        let length = (leaves - enters) * (to[0] - from[0]).hypot(to[1] - from[1]);
        if length > 0.0 { length * cost_at(terrain, cell) } else { 0.0 }
    };
    let segment = |ends: &[Cell]| -> f64 {
        terrain.shape().cells().map(|cell| inside(cell, centre(ends[0]), centre(ends[1]))).sum()
    };
    line.windows(2).map(segment).sum()
}

#[test]
fn the_radius_closes_the_cells_that_near_to_a_walls_edge() {
    let rng = &mut Rng::with_seed(4);
    let ties = [0.0, 0.49, 0.5, 0.5f64.sqrt(), 0.075 / 0.05, 2.5f64.sqrt(), 4.5, 4.5 - 1e-8, 1e300];
    for round in 0..600 {
        let (width, height, density) = (rng.usize(1..20), rng.usize(1..20), rng.f64() / 20.0);
        let grid = Grid::from_fn(width, height, |_| rng.f64() < density).unwrap();
        let radius = if round % 2 == 0 { ties[rng.usize(..ties.len())] } else { rng.f64() * 9.0 };
        let expected = Grid::from_fn(width, height, |cell| room(&grid, centre(cell)) <= radius + 1e-9);
        assert_eq!(inflate(&grid, radius), expected, "radius {radius} on {grid:?}");
    }
}

#[test]
fn the_clearance_follows_the_distance_to_a_walls_edge_and_closes_nothing() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..300 {
        let grid = random_walls(rng, 18);
        let (costs, clearance) = (random_costs(rng, &grid), [0.0, 1.0, 3.3, 8.0, 1e200][round % 5]);
        let terrain =
            if rng.bool() { Terrain::new(grid) } else { Terrain::new(grid).with_costs(costs).unwrap() };
        let penalised = with_clearance(&terrain, terrain.grid(), clearance).unwrap();
        assert_eq!(penalised.grid(), terrain.grid());
        for cell in open_cells(terrain.grid()) {
            let missing = (1.0 - room(terrain.grid(), centre(cell)) / clearance).max(0.0);
            let expected = cost_at(&terrain, cell) * (1.0 + 4.0 * missing * missing);
            assert!(is_near(cost_at(&penalised, cell), expected), "{cell} with {clearance} on {terrain:?}");
        }
    }
}

#[test]
fn waypoints_keep_the_radius_and_never_cost_more() {
    let (rng, mut straightened) = (&mut Rng::with_seed(6), 0);
    for _ in 0..900 {
        let (walls, radius) = (random_walls(rng, 26), [0.0, 0.0, 0.6, 1.4, 2.2][rng.usize(..5)]);
        let moves = if rng.u8(..4) == 0 { Moves::Four } else { Moves::Eight };
        let mut terrain = Terrain::new(inflate(&walls, radius).unwrap()).with_moves(moves);
        if rng.bool() {
            terrain = terrain.with_costs(random_costs(rng, &walls)).unwrap();
        }
        let penalised = rng.bool().then(|| with_clearance(&terrain, &walls, 4.0).unwrap());
        let (cells, searched) = (open_cells(terrain.grid()), penalised.as_ref().unwrap_or(&terrain));
        let (Some(&start), Some(&goal)) = (rng.choice(&cells), rng.choice(&cells)) else { continue };
        let Some(path) = cheapest(searched, &[start], &[goal]).unwrap() else { continue };

        let line = waypoints(&terrain, &path, penalised.as_ref()).unwrap();
        assert_eq!((line[0], line[line.len() - 1]), (start, goal));
        assert!(is_near(line.cost(), line_cost(&terrain, &line)), "{line:?} on {terrain:?}");
        assert!(line.cost() <= terrain.path(path.to_vec()).unwrap().cost());
        assert!(line_cost(searched, &line) <= path.cost() * (1.0 + 1e-9));
        assert!(!terrain.is_uniform() || is_near(line.length(), line.cost()));
        for (ends, part) in line.windows(2).flat_map(|ends| (0..=24).map(move |part| (ends, part))) {
            let ([from, to], part) = ([ends[0], ends[1]].map(centre), f64::from(part) / 24.0);
            let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part);
            assert!(room(&walls, point) > radius, "{line:?} with {radius} on {walls:?}");
            assert!(room(terrain.grid(), point) > 0.5 - 1e-9, "{line:?} on {terrain:?}");
        }
        straightened += usize::from(line.cost() < 0.99 * path.cost());
    }
    assert!(straightened > 100, "{straightened}");
}

#[test]
fn waypoints_turn_only_at_the_corners_of_a_long_snake() {
    let side = 401;
    let gap = |y: usize| if y % 4 == 1 { side - 1 } else { 0 };
    let grid = Grid::from_fn(side, side, |cell| cell.y % 2 == 1 && cell.x != gap(cell.y)).unwrap();
    let terrain = Terrain::new(grid).with_costs(vec![0.1; side * side]).unwrap();
    let path = cheapest(&terrain, &[Cell::new(0, 0)], &[Cell::new(side - 1, side - 1)]).unwrap().unwrap();
    let line = waypoints(&terrain, &path, None).unwrap();
    assert_eq!((line.len(), line.length()), (side + 1, path.length()));
}

#[test]
fn waypoints_are_pulled_tight_round_a_pillar() {
    let grid = Grid::from_fn(101, 60, |cell| cell.x == 50 && cell.y < 21).unwrap();
    let (terrain, ends) = (Terrain::new(grid).with_moves(Moves::Eight), [Cell::new(0, 0), Cell::new(100, 0)]);
    let wide: Vec<Cell> = (0..=100).map(|x| Cell::new(x, x.min(100 - x))).collect();
    for path in [wide, cheapest(&terrain, &ends[..1], &ends[1..]).unwrap().unwrap().into()] {
        let line = waypoints(&terrain, &path, None).unwrap();
        assert!(line.len() <= 4 && line.length() < 1.01 * (2.0 * 49f64.hypot(21.0) + 2.0), "{line:?}");
    }
}

#[test]
fn bad_arguments_are_refused() {
    let terrain = Terrain::new("...".parse().unwrap());
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(inflate(terrain.grid(), bad), Err(Error::BadRadius(_))));
        assert!(matches!(with_clearance(&terrain, terrain.grid(), bad), Err(Error::BadClearance(_))));
    }
    assert!(matches!(with_clearance(&terrain, &".".parse().unwrap(), 1.0), Err(Error::ShapesDiffer(..))));
    let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
    assert_eq!(waypoints(&terrain, &[from, to], None), Err(Error::NotARoute { from, to }));
    let sloping = terrain.with_elevation(vec![0.0; 3], 1.0).unwrap();
    assert_eq!(waypoints(&sloping, &[from], None), Err(Error::WaypointsOnSlopes));
}
