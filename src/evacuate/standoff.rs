//! What lies within a distance of each cell.
//!
//! A disc is a stack of rows, each no wider than the one nearer the middle. So its least value is
//! found from the middle row outward: widen what has been found so far by as much as the next two
//! rows are narrower, and take those rows in. That is one pass over a row of the raster for each row
//! of half the disc, in vector code, and so the time follows the disc's radius and not its area.

use fearless_simd::dispatch;

use super::time::{NEVER, TIE, earlier};
use crate::grid::inflate::grow_walls;
use crate::{Grid, Shape, memory, parallel, simd, stop};

/// The cells × passes in one thread's task: about a millisecond of work.
const TASK: usize = 1 << 22;

/// For each row of a disc from its middle outward, how many cells it reaches to either side. Ties
/// are within the disc. It is cut off where it would be larger than the raster.
fn half_widths(shape: Shape, radius: f64) -> Vec<usize> {
    let radius = radius * (1.0 + TIE);
    let half_width = |rows: usize| ((radius - rows as f64) * (radius + rows as f64)).sqrt() as usize;
    (0..=(radius as usize).min(shape.height() - 1))
        .map(|rows| half_width(rows).min(shape.width() - 1))
        .collect()
}

/// For each cell, the earliest of the `times` whose cells' centres are within `radius` of its own.
pub(super) fn earliest_within(shape: Shape, times: &[f64], radius: f64) -> Vec<f64> {
    let (width, half_widths) = (shape.width(), half_widths(shape, radius));
    // Each pass widens by so many cells, and then takes in the two rows at some distance, if any.
    let mut passes = Vec::new();
    for (rows, &half_width) in half_widths.iter().enumerate() {
        let (narrower, mut widened) = (half_width - half_widths.get(rows + 1).unwrap_or(&0), 0);
        while 2 * widened + 1 < narrower {
            passes.push((widened + 1, None));
            widened = 2 * widened + 1;
        }
        passes.push((narrower - widened, (rows + 1 < half_widths.len()).then_some(rows + 1)));
    }

    let (mut earliest, rows_a_task) = (memory::zeroed(shape.area()), TASK.div_ceil(width * passes.len()));
    let (pad, nothing) = (half_widths[0], memory::filled(NEVER, width));
    let row = |y: Option<usize>| y.and_then(|y| times.get(y * width..(y + 1) * width)).unwrap_or(&nothing);
    parallel::map(earliest.chunks_mut(rows_a_task * width).enumerate().collect(), |(task, rows)| {
        stop::check();
        let [mut found, mut next] = [(); 2].map(|()| memory::filled(NEVER, width + 2 * pad));
        for (y, result) in (task * rows_a_task..).zip(rows.chunks_mut(width)) {
            found[pad..][..width].copy_from_slice(row(Some(y)));
            for &(shift, rows) in &passes {
                let [left, here, right] = [pad - shift, pad, pad + shift].map(|first| &found[first..]);
                let (above, below) = (rows.and_then(|rows| y.checked_sub(rows)), rows.map(|rows| y + rows));
                least_of([left, here, right, row(above), row(below)], &mut next[pad..][..width]);
                std::mem::swap(&mut found, &mut next);
            }
            result.copy_from_slice(&found[pad..][..width]);
        }
    });
    earliest
}

fn least_of(rows: [&[f64]; 5], least: &mut [f64]) {
    dispatch!(simd::level(), _ => {
        let [a, b, c, d, e] = rows.map(|row| &row[..least.len()]);
        for x in 0..least.len() {
            least[x] = earlier(earlier(earlier(a[x], b[x]), earlier(c[x], d[x])), e[x]);
        }
    });
}

/// A grid that is open where no cell within `radius` has an arrival. Takes O(cells) for any radius.
pub(super) fn far_from_arrivals(shape: Shape, times: &[f64], radius: f64) -> Grid {
    let untouched = Grid::from_rows(shape, |y, row| {
        row.iter_mut().zip(&times[y * shape.width()..]).for_each(|(open, &time)| *open = time == NEVER);
    });
    let spans = half_widths(shape, radius).into_iter().map(|half_width| half_width as u32 + 1);
    grow_walls(&untouched, &Vec::from_iter(spans.chain([0])))
}
