//! The other crates that find routes on grids, each used in its fastest way.

use grid_search_cardinal::distance_map::{DistanceMap, PopulateContext};
use grid_search_cardinal::point_to_point::{Context, expand};
use grid_search_cardinal::{CanEnter, ICoord, Path, UCoord};
use mazeway::{Cell, Grid, Heading};
use pathfinding::prelude::{astar, bfs, dijkstra_all};

use crate::measure::{Measure, time, time_each};

/// A grid as the peers take it: a flat array behind a test of the bounds.
pub struct Floor {
    open: Vec<bool>,
    size: UCoord,
}

impl CanEnter for Floor {
    fn can_enter(&self, at: ICoord) -> bool {
        at.is_valid(self.size) && self.open[(at.y as u32 * self.size.width() + at.x as u32) as usize]
    }
}

fn coord(cell: Cell) -> ICoord {
    ICoord::new(cell.x as i32, cell.y as i32)
}

impl Floor {
    pub fn new(grid: &Grid) -> Self {
        let size = UCoord::new(grid.shape().width() as u32, grid.shape().height() as u32);
        Self { open: grid.open_rows().flatten().copied().collect(), size }
    }

    fn neighbours(&self, at: ICoord) -> impl Iterator<Item = ICoord> {
        let steps = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter();
        steps.map(move |(dx, dy)| at + ICoord::new(dx, dy)).filter(|&next| self.can_enter(next))
    }

    pub fn pathfinding_astar(&self, queries: &[(Cell, Cell)]) -> Measure {
        let steps = |&(from, to): &(Cell, Cell)| {
            let (moves, to) = (|&at: &ICoord| self.neighbours(at).map(|next| (next, 1)), coord(to));
            Some(astar(&coord(from), moves, |at| at.manhattan_distance(to), |&at| at == to)?.1 as usize)
        };
        time_each(queries, steps).by("pathfinding A*")
    }

    pub fn pathfinding_bfs(&self, queries: &[(Cell, Cell)]) -> Measure {
        let steps = |&(from, to): &(Cell, Cell)| {
            Some(bfs(&coord(from), |&at| self.neighbours(at), |&at| at == coord(to))?.len() - 1)
        };
        time_each(queries, steps).by("pathfinding BFS")
    }

    pub fn cardinal_astar(&self, queries: &[(Cell, Cell)]) -> Measure {
        let (mut context, mut path) = (Context::new(self.size), Path::default());
        let steps = |&(from, to): &(Cell, Cell)| {
            context
                .point_to_point_search_path(expand::Sequential, self, coord(from), coord(to), &mut path)
                .ok()?;
            Some(path.len())
        };
        time_each(queries, steps).by("grid_search_cardinal A*")
    }

    /// It is spared building the path, which with a reused context can allocate without bound.
    pub fn cardinal_jumps(&self, queries: &[(Cell, Cell)]) -> Measure {
        let mut context = Context::new(self.size);
        let found = |&(from, to): &(Cell, Cell)| {
            context.point_to_point_search_profile(expand::JumpPoint, self, coord(from), coord(to)).1.is_ok()
        };
        time_each(queries, found).unchecked().by("grid_search_cardinal JPS")
    }

    /// Eight moves on `costs`, which it takes in whole millionths.
    pub fn pathfinding_cost_distances(&self, costs: &[f64], source: Cell) -> Measure {
        let cost = |at: ICoord| costs[(at.y as u32 * self.size.width() + at.x as u32) as usize];
        let moves = |&at: &ICoord| {
            Heading::ALL.into_iter().filter_map(move |heading| {
                let (dx, dy) = heading.delta();
                let [next, left, right] =
                    [(dx, dy), (dx, 0), (0, dy)].map(|(x, y)| at + ICoord::new(x as i32, y as i32));
                let is_open = [next, left, right].into_iter().all(|cell| self.can_enter(cell));
                is_open.then(|| (next, (heading.length() * (cost(at) + cost(next)) * 5e5) as u64))
            })
        };
        time(|| dijkstra_all(&coord(source), moves).len() + 1).by("pathfinding")
    }

    /// Its answer is the distance to `probe`.
    pub fn cardinal_distances(&self, source: Cell, probe: Cell) -> Measure {
        let (mut context, mut field) = (PopulateContext::default(), DistanceMap::new(self.size));
        let measure = time(|| {
            context.add(coord(source));
            context.populate_approach(self, u32::MAX, &mut field);
            field.distance(coord(probe)).map(|steps| steps as i32)
        });
        measure.by("grid_search_cardinal")
    }
}
