//! Many queries on one terrain, and the choice of what to prepare for them.

use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;

use super::eight::{self, memo::Memo};
use super::four::heuristic;
use super::landmarks::{Landmarks, MOST_LANDMARKS};
use super::router::{Method, Router, require_open};
use crate::{Cell, Grid, Result, Shape, Terrain, parallel, simd};

/// One query in this many is answered first, to learn how hard the rest will be.
const SAMPLE: usize = 64;
/// The largest grid that gets landmarks, which take up to 50 bytes a cell.
const MOST_CELLS_WITH_LANDMARKS: usize = 1 << 24;
/// The nanoseconds of work that are worth handing to a thread.
const TIME_A_PART: usize = 300_000;

/// About how many nanoseconds a method takes to expand one node, and to measure one open cell from
/// a landmark. Only their ratios matter.
fn times(method: Method) -> (usize, usize) {
    match method {
        Method::TwoStacks => (5, 5),
        Method::JumpPoints => (60, 20),
        Method::Weighted => (20, usize::MAX),
    }
}

/// How many landmarks pay for a batch that would otherwise take so much `time`. They save most of
/// it, so placing them may take a third. Fewer than two are of little use.
fn landmarks_worth_placing(terrain: &Terrain, time: usize) -> usize {
    let area = terrain.shape().area();
    let open = terrain.grid().open_slots().iter().filter(|&&open| open).count();
    let time_each = times(Method::choose(terrain)).1.saturating_mul(open).saturating_add(3 * area);
    let count = (time / 3 / time_each).saturating_sub(1).min(MOST_LANDMARKS);
    if count >= 2 && area <= MOST_CELLS_WITH_LANDMARKS { count } else { 0 }
}

/// The [`cost`](super::cost) for each `(start, goal)`, on all threads. Where every cell costs the same,
/// a hard batch is sped up by first measuring the grid from a few landmarks.
///
/// # Errors
///
/// For the first query with an end that is off the grid or on a wall.
pub fn costs(terrain: &Terrain, queries: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
    queries.iter().try_for_each(|&(start, goal)| require_open(terrain, &[start], &[goal]))?;
    Ok(Batch::plan(terrain, queries).answer())
}

/// The [`distance`](super::distance) for each `(start, goal)`: [`costs`] with four moves that each cost 1.
///
/// ```
/// use mazeway::{Cell, Grid, route::lengths};
///
/// let (grid, start): (Grid, _) = ("..#.".parse()?, Cell::new(0, 0));
/// assert_eq!(lengths(&grid, &[(start, Cell::new(1, 0)), (start, Cell::new(3, 0))])?, [Some(1), None]);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// For the first query with an end that is off the grid or on a wall.
pub fn lengths(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<Vec<Option<usize>>> {
    Ok(costs(&grid.into(), queries)?.into_iter().map(|cost| cost.map(|steps| steps as usize)).collect())
}

/// Queries between open cells, and how to answer them.
struct Batch<'a> {
    terrain: &'a Terrain<'a>,
    queries: &'a [(Cell, Cell)],
    time_each: usize,
    /// How many landmarks to place, and a cell in the region that needs them most.
    landmarks: usize,
    seed: Cell,
}

impl<'a> Batch<'a> {
    fn plan(terrain: &'a Terrain<'a>, queries: &'a [(Cell, Cell)]) -> Self {
        let (shape, time_an_expansion) = (terrain.shape(), times(Method::choose(terrain)).0);
        let sample: Vec<_> = queries.iter().copied().skip(SAMPLE / 2).step_by(SAMPLE).collect();
        let trials = answer_each(shape, &sample, shape.area() / 16, |router, start, goal| {
            router.cost(terrain, start, goal);
            router.expanded * time_an_expansion
        });
        let Some((_, &(_, seed))) = trials.iter().zip(&sample).max() else {
            return Self { terrain, queries, time_each: shape.area(), landmarks: 0, seed: Cell::default() };
        };
        let time_each = trials.iter().sum::<usize>() / trials.len();
        let landmarks = landmarks_worth_placing(terrain, time_each.saturating_mul(queries.len()));
        Self { terrain, queries, time_each, landmarks, seed }
    }

    fn answer(&self) -> Vec<Option<f64>> {
        let Self { terrain, queries, time_each, landmarks: count, seed } = *self;
        match (Method::choose(terrain), count) {
            (Method::TwoStacks, 1..) => {
                self.with(&heuristic::landmarks(terrain.grid(), seed, count), |router, landmarks, start, goal| {
                    let steps = dispatch!(simd::level(), simd => {
                        router.astar.search(terrain.grid(), start, goal, &heuristic::toward(simd, landmarks, goal))
                    });
                    steps.map(|steps| steps as f64)
                })
            }
            (Method::JumpPoints, 1..) => self.with(&eight::landmarks(terrain, seed, count), |router, landmarks, start, goal| {
                router.jumps.get_or_insert_default().length_by_landmarks(terrain.runs(), start, goal, landmarks)
            }),
            // Where landmarks do not pay, jump points are few and far apart, and queries repeat the same long scans.
            (Method::JumpPoints, 0) if queries.len() >= SAMPLE => {
                let idle = Mutex::new(Vec::<Memo>::new());
                let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
                answer_each(terrain.shape(), queries, time_each, |router, start, goal| {
                    let mut memo = idle().pop().unwrap_or_default();
                    let length = router.jumps.get_or_insert_default().length(terrain.runs(), start, goal, Some(&mut memo));
                    idle().push(memo);
                    length
                })
            }
            _ => answer_each(terrain.shape(), queries, time_each, |router, start, goal| router.cost(terrain, start, goal)),
        }
    }

    /// Answers with `search` the queries that lie in the region of the `landmarks`.
    fn with<T: bytemuck::Pod + Sync>(
        &self,
        landmarks: &Landmarks<T>,
        search: impl Fn(&mut Router, &Landmarks<T>, Cell, Cell) -> Option<f64> + Sync,
    ) -> Vec<Option<f64>> {
        answer_each(self.terrain.shape(), self.queries, self.time_each, |router, start, goal| {
            match [start, goal].map(|end| landmarks.reach(end)) {
                [true, true] => search(router, landmarks, start, goal),
                [false, false] => router.cost(self.terrain, start, goal),
                _ => None,
            }
        })
    }
}

/// Shares out queries that each take about `time_each` nanoseconds.
fn answer_each<R: Send>(
    shape: Shape,
    queries: &[(Cell, Cell)],
    time_each: usize,
    answer: impl Fn(&mut Router, Cell, Cell) -> R + Sync,
) -> Vec<R> {
    let parts = queries.chunks(TIME_A_PART.div_ceil(time_each.max(1)));
    let answers = parallel::map(parts.collect(), |part| {
        Router::with_spare(shape, |router| {
            part.iter().map(|&(start, goal)| answer(router, start, goal)).collect::<Vec<_>>()
        })
    });
    answers.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Moves;

    #[test]
    fn only_a_hard_batch_gets_landmarks_and_they_change_no_answer() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let grid = Grid::from_fn(70, 50, |_| rng.f64() < 0.33).unwrap();
        let cells: Vec<_> = grid.shape().cells().filter(|&cell| grid.is_open(cell)).collect();
        let mut any = || cells[rng.usize(..cells.len())];
        let queries: Vec<_> = (0..1500).map(|_| (any(), any())).collect();
        for moves in [Moves::Four, Moves::Eight] {
            let terrain = Terrain::from(&grid).with_moves(moves);
            assert_eq!(Batch::plan(&terrain, &queries[..40]).landmarks, 0);
            let batch = Batch::plan(&terrain, &queries);
            assert_eq!(batch.landmarks, MOST_LANDMARKS);
            let [none, few] = [0, 2].map(|landmarks| Batch { landmarks, ..batch }.answer());
            assert!(batch.answer() == none && few == none);
            assert!(
                queries
                    .iter()
                    .zip(none)
                    .all(|(&(start, goal), cost)| super::super::cost(&terrain, start, goal) == Ok(cost))
            );
        }
    }
}
