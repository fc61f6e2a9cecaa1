//! Many queries on one terrain, and the choice of what to prepare for them.

use fearless_simd::dispatch;

use super::eight::subgoals::{self, SubgoalGraph};
use super::four::heuristic::Landmarks;
use super::router::{Method, Router, require_open};
use crate::{Cell, Grid, Result, Shape, Terrain, parallel, simd};

/// One query in this many is answered first, to learn how hard the rest will be.
const SAMPLE: usize = 64;
/// Four-way landmarks take nine searches of the grid, and save about two thirds of the work. They
/// pay once the queries would expand each cell this many times.
const EXPANSIONS_WORTH_LANDMARKS: usize = 32;
/// The largest grid that gets four-way landmarks, which take about 30 bytes a cell.
const MOST_CELLS_WITH_LANDMARKS: usize = 1 << 24;
/// Finding the subgoals takes about as long for this many cells as expanding one jump point does.
const CELLS_AN_EXPANSION: usize = 64;
/// A subgoal's edges cost about this many expansions, and its distance from a landmark one more.
const EXPANSIONS_A_SUBGOAL: usize = 8;
/// The expansions that are worth handing to a thread.
const EXPANSIONS_A_PART: usize = 1 << 14;

/// What is worked out before a batch, to make each query quicker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Preparation {
    Nothing,
    Landmarks,
    Subgoals { landmarks: usize },
}

impl Preparation {
    /// Chooses for a batch that would otherwise make so many `expansions` in all.
    fn choose(terrain: &Terrain, expansions: usize) -> Self {
        let (area, side) = (terrain.shape().area(), terrain.shape().width().max(terrain.shape().height()));
        match Method::choose(terrain) {
            Method::TwoStacks
                if expansions / EXPANSIONS_WORTH_LANDMARKS > area && area <= MOST_CELLS_WITH_LANDMARKS =>
            {
                Self::Landmarks
            }
            Method::JumpPoints
                if expansions > area / CELLS_AN_EXPANSION && side <= subgoals::LONGEST_SIDE =>
            {
                // Preparing may take up to a third of the time that the batch would without it.
                let each = expansions / 3 / terrain.runs().count_jump_points().max(1);
                match each.saturating_sub(EXPANSIONS_A_SUBGOAL).min(subgoals::MOST_LANDMARKS) {
                    0 => Self::Nothing,
                    landmarks => Self::Subgoals { landmarks },
                }
            }
            _ => Self::Nothing,
        }
    }
}

/// The [`cost`](super::cost) for each `(start, goal)`, on all threads. Where every cell costs the same,
/// a hard batch is sped up by first measuring the grid from a few landmarks.
///
/// # Errors
///
/// For the first query with an end that is off the grid or on a wall.
pub fn costs(terrain: &Terrain, queries: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
    queries.iter().try_for_each(|&(start, goal)| require_open(terrain, &[start], &[goal]))?;
    let shape = terrain.shape();
    let is_sampled = Method::choose(terrain) != Method::Weighted;
    let sample: Vec<_> =
        queries.iter().copied().skip(SAMPLE / 2).step_by(SAMPLE).filter(|_| is_sampled).collect();
    let trials = answer_each(shape, &sample, shape.area() / CELLS_AN_EXPANSION, |router, start, goal| {
        router.cost(terrain, start, goal);
        router.expanded
    });
    let Some((_, &(_, far_cell))) = trials.iter().zip(&sample).max() else {
        return Ok(answer(terrain, queries, shape.area(), Preparation::Nothing, Cell::default()));
    };
    let each = trials.iter().sum::<usize>() / trials.len();
    Ok(answer(
        terrain,
        queries,
        each,
        Preparation::choose(terrain, each.saturating_mul(queries.len())),
        far_cell,
    ))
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

/// Answers queries that would `each` make so many expansions. Landmarks go in the region of `seed`.
fn answer(
    terrain: &Terrain,
    queries: &[(Cell, Cell)],
    each: usize,
    preparation: Preparation,
    seed: Cell,
) -> Vec<Option<f64>> {
    let (grid, shape) = (terrain.grid(), terrain.shape());
    match preparation {
        Preparation::Nothing => {
            answer_each(shape, queries, each, |router, start, goal| router.cost(terrain, start, goal))
        }
        Preparation::Landmarks => {
            let landmarks = Landmarks::around(grid, seed);
            answer_each(shape, queries, each, |router, start, goal| {
                match [start, goal].map(|end| landmarks.reach(end)) {
                    [true, true] => dispatch!(simd::level(), simd => {
                        router.astar.search(grid, start, goal, &landmarks.toward(simd, goal)).map(|steps| steps as f64)
                    }),
                    [false, false] => router.cost(terrain, start, goal),
                    _ => None,
                }
            })
        }
        Preparation::Subgoals { landmarks } => {
            let graph = SubgoalGraph::new(grid, seed, landmarks);
            answer_each(shape, queries, each / 4, |router, start, goal| {
                graph.length(router.subgoals.get_or_insert_default(), start, goal)
            })
        }
    }
}

fn answer_each<R: Send>(
    shape: Shape,
    queries: &[(Cell, Cell)],
    expansions_each: usize,
    answer: impl Fn(&mut Router, Cell, Cell) -> R + Sync,
) -> Vec<R> {
    let parts = queries.chunks(EXPANSIONS_A_PART.div_ceil(expansions_each.max(1)));
    let answers = parallel::map(parts.collect(), |part| {
        Router::with_spare(shape, |router| {
            part.iter().map(|&(start, goal)| answer(router, start, goal)).collect::<Vec<_>>()
        })
    });
    answers.into_iter().flatten().collect()
}
