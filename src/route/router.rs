//! The choice of a method for one route, and the memory that the methods keep between routes.

use std::cell::RefCell;

use super::eight::jump::JumpSearch;
use super::four::astar::AStar;
use super::weighted;
use crate::search::Search;
use crate::{Cell, Moves, Path, Result, Shape, Terrain};

/// How to find a route. The first two are fast paths, which give what the last would.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// A* with two stacks, since all steps cost the same.
    TwoStacks,
    /// Jump point search, since all cells cost the same.
    JumpPoints,
    /// The weighted search.
    Weighted,
}

impl Method {
    pub(super) fn choose(terrain: &Terrain) -> Self {
        match (terrain.is_uniform(), terrain.moves()) {
            (true, Moves::Four) => Self::TwoStacks,
            (true, Moves::Eight) => Self::JumpPoints,
            _ => Self::Weighted,
        }
    }
}

/// The scratch memory of each method, which is allocated when that method first runs.
#[derive(Default)]
pub(super) struct Router {
    pub(super) astar: AStar,
    pub(super) jumps: Option<JumpSearch>,
    weighted: Option<Search>,
    /// How many cells or jump points the latest search expanded, or the weighted one could have.
    pub(super) expanded: usize,
}

impl Router {
    /// Lends this thread's scratch memory for a grid of this `shape`.
    pub(super) fn with_spare<R>(shape: Shape, work: impl FnOnce(&mut Self) -> R) -> R {
        // At up to eleven bytes a cell, more would be too much to hold on to.
        const MOST_CELLS_KEPT: usize = 1 << 24;
        thread_local!(static SPARE: RefCell<Option<Box<Router>>> = RefCell::default());

        // It is taken out, so that a search that is interrupted leaves nothing half done behind.
        let mut router = SPARE.take().unwrap_or_default();
        let result = work(&mut router);
        SPARE.set(Some(router).filter(|_| shape.area() <= MOST_CELLS_KEPT));
        result
    }

    /// The cost of a cheapest route between two cells that are known to be open.
    pub(super) fn cost(&mut self, terrain: &Terrain, start: Cell, goal: Cell) -> Option<f64> {
        let cost;
        (cost, self.expanded) = match Method::choose(terrain) {
            Method::TwoStacks => (
                self.astar.distance(terrain.grid(), start, goal).map(|steps| steps as f64),
                self.astar.expanded,
            ),
            Method::JumpPoints => {
                let jumps = self.jumps.get_or_insert_default();
                (jumps.length(terrain.runs(), start, goal, None), jumps.expanded)
            }
            Method::Weighted => {
                let path = weighted::route(self.search(terrain), terrain, &[start], &[goal]);
                (path.map(|path| path.cost()), terrain.shape().area())
            }
        };
        cost
    }

    /// Writes the cheapest route from any start to any goal to `path`, and tells whether there is one.
    pub(super) fn route(
        &mut self,
        terrain: &Terrain,
        starts: &[Cell],
        goals: &[Cell],
        path: &mut Path,
    ) -> Result<bool> {
        require_open(terrain, starts, goals)?;
        Ok(match (Method::choose(terrain), starts, goals) {
            (Method::TwoStacks, &[start], &[goal]) => self.astar.route(terrain.grid(), start, goal, path),
            (Method::JumpPoints, &[start], &[goal]) => {
                self.jumps.get_or_insert_default().route(terrain.runs(), start, goal, path)
            }
            _ => weighted::route(self.search(terrain), terrain, starts, goals)
                .map(|found| *path = found)
                .is_some(),
        })
    }

    fn search(&mut self, terrain: &Terrain) -> &mut Search {
        self.weighted.take_if(|search| search.shape() != terrain.shape());
        self.weighted.get_or_insert_with(|| Search::new(terrain.shape()))
    }
}

/// Refuses a start or a goal that is off the grid or on a wall.
pub(super) fn require_open(terrain: &Terrain, starts: &[Cell], goals: &[Cell]) -> Result<()> {
    starts.iter().try_for_each(|&start| terrain.grid().require_open("start", start).map(drop))?;
    goals.iter().try_for_each(|&goal| terrain.grid().require_open("goal", goal).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    /// The cost of one route on a fresh router, and the one method that allocated any memory for it.
    fn run(terrain: &Terrain) -> (f64, Method) {
        let mut router = Router::default();
        let cost = router.cost(terrain, Cell::new(0, 0), Cell::new(4, 0)).unwrap();
        match (router.astar.expanded > 0, router.jumps.is_some(), router.weighted.is_some()) {
            (true, false, false) => (cost, Method::TwoStacks),
            (false, true, false) => (cost, Method::JumpPoints),
            (false, false, true) => (cost, Method::Weighted),
            ran => panic!("not exactly one method ran: {ran:?}"),
        }
    }

    #[test]
    fn each_fast_path_runs_and_gives_what_the_weighted_search_does() {
        let grid: Grid = "..#..\n.....".parse().unwrap();
        let diagonals = 2.0 + 2.0 * 2f64.sqrt();
        for (moves, cost, method) in
            [(Moves::Four, 6.0, Method::TwoStacks), (Moves::Eight, diagonals, Method::JumpPoints)]
        {
            let terrain = Terrain::from(&grid).with_moves(moves);
            assert_eq!(run(&terrain), (cost, method));
            let (weighted, method) = run(&terrain.with_costs(vec![1.0; 10]).unwrap());
            assert!((weighted - cost).abs() < 1e-12 && method == Method::Weighted);
        }
    }
}
