//! Many queries on one grid.

use fearless_simd::dispatch;

use super::astar::AStar;
use super::guide::Landmarks;
use crate::{Cell, Grid, Result, parallel, simd};

/// One query in this many is answered first, to learn how hard the rest will be.
const SAMPLE: usize = 64;
/// Landmarks repay their cost once the searches would visit each cell this many times.
const VISITS_WORTH_LANDMARKS: usize = 32;
/// The largest grid that gets landmarks, which take about 30 bytes a cell.
const MOST_CELLS_WITH_LANDMARKS: usize = 1 << 24;
/// The visits that are worth handing to a thread.
const VISITS_A_PART: usize = 1 << 16;

/// The [`distance`](super::distance) for each `(from, to)`, on all threads. A hard batch is sped up
/// by first measuring the grid from a few landmarks. The error is the first bad query's.
///
/// ```
/// use mazeway::{Cell, Grid, route::lengths};
///
/// let (grid, start): (Grid, _) = ("..#.".parse()?, Cell::new(0, 0));
/// assert_eq!(lengths(&grid, &[(start, Cell::new(1, 0)), (start, Cell::new(3, 0))])?, [Some(1), None]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn lengths(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<Vec<Option<usize>>> {
    for &(from, to) in queries {
        grid.require_open("start", from)?;
        grid.require_open("goal", to)?;
    }
    let area = grid.shape().area();
    let sample: Vec<_> = queries.iter().copied().skip(SAMPLE / 2).step_by(SAMPLE).collect();
    let trials =
        answer_each(&sample, area, |search, from, to| (search.direct(grid, from, to), search.visits));
    let hardest = (0..sample.len()).max_by_key(|&trial| trials[trial].1);
    let visits_each =
        trials.iter().map(|trial| trial.1).sum::<usize>().checked_div(sample.len()).unwrap_or(area);

    let is_hard = visits_each.saturating_mul(queries.len()) / VISITS_WORTH_LANDMARKS > area;
    let seed = hardest.filter(|_| is_hard && area <= MOST_CELLS_WITH_LANDMARKS).map(|trial| sample[trial].1);
    let landmarks = seed.map(|seed| Landmarks::around(grid, seed)).transpose()?;
    Ok(answer_each(queries, visits_each, |search, from, to| match &landmarks {
        Some(landmarks) if landmarks.reach(from) != landmarks.reach(to) => None,
        Some(landmarks) if landmarks.reach(from) => {
            dispatch!(simd::level(), simd => search.search(grid, from, to, &landmarks.toward(simd, to)))
        }
        _ => search.direct(grid, from, to),
    }))
}

/// Shares out queries that each visit about `visits_each` cells.
fn answer_each<R: Send>(
    queries: &[(Cell, Cell)],
    visits_each: usize,
    answer: impl Fn(&mut AStar, Cell, Cell) -> R + Sync,
) -> Vec<R> {
    let parts = queries.chunks(VISITS_A_PART.div_ceil(visits_each.max(1)));
    let answers = parallel::map(parts.collect(), |part| {
        AStar::with_spare(|search| {
            part.iter().map(|&(from, to)| answer(search, from, to)).collect::<Vec<_>>()
        })
    });
    answers.into_iter().flatten().collect()
}
