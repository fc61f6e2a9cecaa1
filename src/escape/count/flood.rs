//! Flooding tiles against the arrows.
//!
//! A cell has one arrow, so the flood reaches it at most once. There is nothing to mark, then, and
//! nothing for threads or vector lanes to share: a job is a tile and the cells by which the flood
//! enters it, and it leaves a job for each neighbouring tile that the flood goes on into. A long
//! thin path costs its length, not its length times the area.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::tiles::{SIDE, Tiles};
use crate::parallel;

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;
const LEFT_COLUMN: u64 = 0xFF;

/// The jobs that vector code does at once.
const LANES: usize = 8;
/// Threads share out the jobs afresh after each has done this many.
const JOBS_A_ROUND: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Job {
    /// The tile's first word.
    tile: usize,
    entered: u64,
}

/// How many cells lead off the grid.
pub(super) fn count(level: Level, tiles: &Tiles) -> usize {
    let work = |stack| dispatch!(level, simd => work_through(simd, tiles, stack));
    let mut outlets = outlets(tiles);
    let mut jobs = Vec::with_capacity(6 * LANES);
    jobs.extend(outlets.by_ref().take(JOBS_A_ROUND));
    // Most grids are done in one round, with no threads.
    let (mut escaping, mut jobs) = work(jobs);
    loop {
        jobs.extend(outlets.by_ref().take(JOBS_A_ROUND.saturating_sub(jobs.len())));
        if jobs.is_empty() {
            return escaping;
        }
        // Dealt out in turn, since jobs near each other on the stack are of like size.
        let newest = jobs.split_off(jobs.len().saturating_sub(JOBS_A_ROUND));
        let hands = if newest.len() > LANES { parallel::threads() } else { 1 };
        let dealt = (0..hands).map(|hand| newest.iter().copied().skip(hand).step_by(hands).collect());
        for (flooded, left) in parallel::map(dealt.collect(), work) {
            escaping += flooded;
            jobs.extend(left);
        }
    }
}

/// A job for each tile with cells that point off the grid.
fn outlets(tiles: &Tiles) -> impl Iterator<Item = Job> {
    let (last_x, last_y) = (tiles.shape.width() - 1, tiles.shape.height() - 1);
    let (right, bottom) = (last_x / SIDE, last_y / SIDE);
    let only_if = |holds: bool, cells: u64| if holds { cells } else { 0 };
    let job = move |x: usize, y: usize| {
        let tile = (y + 1) * 2 * tiles.across + x;
        let arrows = Arrows::new(tiles.words[tile].to_le(), tiles.words[tile + tiles.across].to_le());
        let last_column = LEFT_COLUMN << (last_x % SIDE * SIDE);
        let past_the_edge = only_if(x == right, !(last_column | (last_column - 1)));
        let entered = only_if(y == 0, arrows.up & TOP_ROW)
            | only_if(y == bottom, arrows.down & TOP_ROW << (last_y % SIDE) & !past_the_edge)
            | only_if(x == 0, arrows.left & LEFT_COLUMN)
            | only_if(x == right, arrows.right & last_column);
        (entered != 0).then_some(Job { tile, entered })
    };
    (0..=bottom).flat_map(move |y| {
        let gap = if y == 0 || y == bottom { 1 } else { right.max(1) };
        (0..right + 1).step_by(gap).filter_map(move |x| job(x, y))
    })
}

/// Does a round's jobs from the top of `stack`. Returns the cells flooded and the jobs left.
#[inline(always)]
fn work_through<S: Simd>(simd: S, tiles: &Tiles, mut stack: Vec<Job>) -> (usize, Vec<Job>) {
    let (words, across) = (&*tiles.words, tiles.across);
    let beside = [1_usize.wrapping_neg(), 1, (2 * across).wrapping_neg(), 2 * across];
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
                beside,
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
            let load = |offset| words[tile.wrapping_add(offset)].to_le();
            let (reached, onward) = flood_tile(entered, beside, across, load, |cells| cells == 0);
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

/// Floods a tile from the cells `entered`. Returns the cells reached, and those by which the flood
/// enters the tiles `beside` it: left, right, above and below. `load` reads relative to the tile.
#[inline(always)]
fn flood_tile<T: Cells>(
    entered: T,
    beside: [usize; 4],
    across: usize,
    load: impl Fn(usize) -> T,
    is_empty: impl Fn(T) -> bool,
) -> (T, [T; 4]) {
    let here = Arrows::new(load(0), load(across));
    let (up, down) = (here.up & !TOP_ROW, here.down & !BOTTOM_ROW);
    let (mut front, mut reached) = (entered, entered);
    while !is_empty(front) {
        for _ in 0..4 {
            front =
                (front >> 8 & here.right | front << 8 & here.left) | (front >> 1 & down | front << 1 & up);
            reached = reached | front;
        }
    }
    let [left, right, above, below] = beside;
    let onward = [
        reached << 56 & Arrows::new(load(left), load(left.wrapping_add(across))).right,
        reached >> 56 & Arrows::new(load(right), load(right + across)).left,
        (reached & TOP_ROW) << 7 & Arrows::new(load(above), load(above.wrapping_add(across))).down,
        (reached & BOTTOM_ROW) >> 7 & Arrows::new(load(below), load(below + across)).up,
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
struct Arrows<T> {
    up: T,
    right: T,
    down: T,
    left: T,
}

impl<T: Cells> Arrows<T> {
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
