//! Flooding tiles against the arrows.
//!
//! A cell has one arrow, so the flood reaches it at most once. No cell needs to be marked as visited,
//! and so threads and vector lanes share nothing. A job is a tile with the cells by which the flood
//! enters it. Doing it makes a job for each neighbouring tile that the flood goes on into.

use std::ops::{BitAnd, BitOr, Not, Range, Shl, Shr};

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::packed::{PackedArrows, SIDE};
use crate::{parallel, stop};

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;
const LEFT_COLUMN: u64 = 0xFF;

/// The jobs that vector code does at once.
const LANES: usize = 8;
/// Threads share out the jobs afresh after each has done this many.
const JOBS_A_ROUND: usize = 1 << 16;
/// In each round, a thread also starts the flood in this many tiles of the border.
const BORDER_TILES_A_ROUND: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
pub(super) struct Job {
    /// The tile's first word.
    pub tile: usize,
    pub entered: u64,
}

/// How many cells lead off the grid.
pub(super) fn count(level: Level, arrows: &PackedArrows) -> usize {
    let (right, bottom) = ((arrows.shape.width() - 1) / SIDE, (arrows.shape.height() - 1) / SIDE);
    if right + bottom == 0 {
        let Job { tile, entered } = outlets(arrows, 0, 0);
        return flood_one(&arrows.words, arrows.across, tile, entered).0.count_ones() as usize;
    }
    // The tiles on the border, numbered: the top and bottom rows, then the two ends of the other rows.
    let (in_rows, ends) = ((right + 1) * (bottom.min(1) + 1), right.min(1));
    let border = in_rows + (bottom.saturating_sub(1) << ends);
    let border_job = |number: usize| match number.checked_sub(in_rows) {
        None if number <= right => outlets(arrows, number, 0),
        None => outlets(arrows, number - right - 1, bottom),
        Some(end) => outlets(arrows, (end & ends) * right, 1 + (end >> ends)),
    };
    // A thread's round: it adds jobs for some border tiles to those that it was dealt.
    let work = |(mut stack, numbers): (Vec<Job>, Range<usize>)| {
        stack.reserve(numbers.len() + 5 * LANES);
        stack.extend(numbers.map(border_job).filter(|job| job.entered != 0));
        dispatch!(level, simd => work_through(simd, arrows, stack))
    };

    // Most grids are done in one round, with no threads.
    let mut started = border.min(BORDER_TILES_A_ROUND);
    let (mut escaping, mut jobs) = work((Vec::new(), 0..started));
    while started < border || !jobs.is_empty() {
        stop::check();
        let newest = jobs.split_off(jobs.len().saturating_sub(JOBS_A_ROUND));
        let threads = if newest.len() > LANES || started < border { parallel::threads() } else { 1 };
        let shares = (0..threads).map(|thread| {
            let numbers = started..border.min(started + BORDER_TILES_A_ROUND);
            started = numbers.end;
            // Jobs are dealt in turn, since those near each other on the stack are of similar size.
            (newest.iter().copied().skip(thread).step_by(threads).collect(), numbers)
        });
        for (flooded, left) in parallel::map(shares.collect(), work) {
            escaping += flooded;
            jobs.extend(left);
        }
    }
    escaping
}

/// The job for the cells of a tile that point off the grid.
#[inline]
pub(super) fn outlets(arrows: &PackedArrows, x: usize, y: usize) -> Job {
    let (last_x, last_y) = (arrows.shape.width() - 1, arrows.shape.height() - 1);
    let (right, bottom) = (last_x / SIDE, last_y / SIDE);
    let only_if = |holds: bool, cells: u64| if holds { cells } else { 0 };
    let tile = (y + 1) * 2 * arrows.across + x;
    let pointing = Pointing::new(arrows.words[tile].to_le(), arrows.words[tile + arrows.across].to_le());
    let last_column = LEFT_COLUMN << (last_x % SIDE * SIDE);
    let past_the_edge = only_if(x == right, !(last_column | (last_column - 1)));
    let entered = only_if(y == 0, pointing.up & TOP_ROW)
        | only_if(y == bottom, pointing.down & TOP_ROW << (last_y % SIDE) & !past_the_edge)
        | only_if(x == 0, pointing.left & LEFT_COLUMN)
        | only_if(x == right, pointing.right & last_column);
    Job { tile, entered }
}

/// Does a round's jobs from the top of `stack`. Returns the cells flooded and the jobs left.
#[inline(always)]
fn work_through<S: Simd>(simd: S, arrows: &PackedArrows, mut stack: Vec<Job>) -> (usize, Vec<Job>) {
    let (words, across) = (&*arrows.words, arrows.across);
    let beside = beside(across);
    let (mut height, mut flooded, mut done) = (stack.len(), 0, 0);
    while height > 0 && done < JOBS_A_ROUND {
        if stack.len() < height + 4 * LANES {
            stack.resize(height + 5 * LANES, Job::default());
        }
        if height >= LANES / 2 {
            let taken = height.min(LANES);
            height -= taken;
            let jobs: [Job; LANES] = std::array::from_fn(|lane| {
                if lane < taken { stack[height + lane] } else { Job { entered: 0, ..stack[height] } }
            });
            let (reached, onward) = flood_tile(
                u64x8::from_fn(simd, |lane| jobs[lane].entered),
                across,
                #[inline(always)]
                |offset| u64x8::from_fn(simd, |lane| words[jobs[lane].tile.wrapping_add(offset)].to_le()),
                #[inline(always)]
                |cells| cells.simd_eq(0).all_true(),
            );
            for (lane, job) in jobs.iter().enumerate() {
                flooded += reached[lane].count_ones() as usize;
                // Every job is written, and the empty ones overwritten: that needs no branch.
                for (offset, entered) in beside.iter().zip(&onward) {
                    stack[height] = Job { tile: job.tile.wrapping_add(*offset), entered: entered[lane] };
                    height += usize::from(entered[lane] != 0);
                }
            }
            done += taken;
        } else {
            height -= 1;
            let Job { tile, entered } = stack[height];
            let (reached, onward) = flood_one(words, across, tile, entered);
            flooded += reached.count_ones() as usize;
            // Along a lone path a branch is faster, as the next tile loads before this one ends.
            for (offset, entered) in beside.into_iter().zip(onward).filter(|&(_, entered)| entered != 0) {
                stack[height] = Job { tile: tile.wrapping_add(offset), entered };
                height += 1;
            }
            done += 1;
        }
    }
    stack.truncate(height);
    (flooded, stack)
}

/// What to add to a tile's first word, with wrapping, for the tiles left, right, above and below.
#[inline(always)]
pub(super) fn beside(across: usize) -> [usize; 4] {
    [1_usize.wrapping_neg(), 1, (2 * across).wrapping_neg(), 2 * across]
}

/// [`flood_tile`] without vectors.
#[inline(always)]
pub(super) fn flood_one(words: &[u64], across: usize, tile: usize, entered: u64) -> (u64, [u64; 4]) {
    flood_tile(entered, across, |offset| words[tile.wrapping_add(offset)].to_le(), |cells| cells == 0)
}

/// Floods a tile from the cells `entered`. Returns the cells reached, and those by which the flood
/// enters the tiles [`beside`] it. `load` reads relative to the tile.
#[inline(always)]
fn flood_tile<T: Cells>(
    entered: T,
    across: usize,
    load: impl Fn(usize) -> T,
    is_empty: impl Fn(T) -> bool,
) -> (T, [T; 4]) {
    let here = Pointing::new(load(0), load(across));
    let (up, down) = (here.up & !TOP_ROW, here.down & !BOTTOM_ROW);
    let (mut front, mut reached) = (entered, entered);
    while !is_empty(front) {
        for _ in 0..4 {
            front =
                (front >> 8 & here.right | front << 8 & here.left) | (front >> 1 & down | front << 1 & up);
            reached = reached | front;
        }
    }
    let [left, right, above, below] = beside(across);
    let onward = [
        reached << 56 & Pointing::new(load(left), load(left.wrapping_add(across))).right,
        reached >> 56 & Pointing::new(load(right), load(right + across)).left,
        (reached & TOP_ROW) << 7 & Pointing::new(load(above), load(above.wrapping_add(across))).down,
        (reached & BOTTOM_ROW) >> 7 & Pointing::new(load(below), load(below + across)).up,
    ];
    (reached, onward)
}

/// A set of cells in one tile, or one such set in each lane of a vector.
trait Cells:
    Copy
    + Not<Output = Self>
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Cells for u64 {}
impl<S: Simd> Cells for u64x8<S> {}

/// The cells of a tile that point each way.
struct Pointing<T> {
    up: T,
    right: T,
    down: T,
    left: T,
}

impl<T: Cells> Pointing<T> {
    #[inline(always)]
    fn new(up_or_right: T, up_or_left: T) -> Self {
        Self {
            up: up_or_right & up_or_left,
            right: up_or_right & !up_or_left,
            down: !(up_or_right | up_or_left),
            left: !up_or_right & up_or_left,
        }
    }
}
