//! One command: a sweep over the lines that cross it, in its direction.
//!
//! "Ahead" is the direction of the command, and "east" is toward the high bits of a line.

use fearless_simd::prelude::*;

use super::layout::{LANES, LineLayout, Pair, Vector};
use crate::memory;

/// What is known of one word of the current line. Each field is a set of its cells.
#[derive(Clone, Copy)]
pub(super) struct Masks<S: Simd> {
    /// Between lines, these two are what flows into the next.
    falls: Vector<S>,
    holds: Vector<S>,
    /// By the slope of the step ahead.
    up_ahead: Vector<S>,
    level_ahead: Vector<S>,
    /// By the slope of the step that enters them from the west.
    up_from_west: Vector<S>,
    level_from_west: Vector<S>,
    down_from_west: Vector<S>,
}

/// The memory that a sweep works in.
pub(super) struct Sweep<S: Simd> {
    simd: S,
    line: Vec<Masks<S>>,
    /// The needs and the walls of the line that lies ahead of each lane's last.
    beyond: [Vec<Pair>; 2],
}

/// What a sweep reads.
pub(super) struct SweepInput<'a> {
    pub layout: &'a LineLayout,
    /// The edits needed once the command is used up, mod 4.
    pub needs: &'a [Pair],
    /// Low: the cell is open. High: so is its neighbour to the west.
    pub open: &'a [Pair],
    /// The goal's line, and its position in that.
    pub goal: (usize, usize),
}

impl<S: Simd> Sweep<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, line: Vec::new(), beyond: Default::default() }
    }

    /// Writes to `out` the edits needed with the command still to run. If it is `ascending`, it
    /// points at the lines with higher numbers.
    #[inline(always)]
    pub fn run(&mut self, input: SweepInput, ascending: bool, out: &mut [Pair]) {
        let (simd, none) = (self.simd, Vector::splat(self.simd, 0));
        let empty = Masks {
            falls: none,
            holds: none,
            up_ahead: none,
            level_ahead: none,
            up_from_west: none,
            level_from_west: none,
            down_from_west: none,
        };
        let words = input.layout.words;
        if words == 1 {
            // A line that is known to be one word stays in registers.
            let [mut needs, mut open] = [[Pair::default()]; 2];
            return passes(simd, input, ascending, &mut [empty], [&mut needs, &mut open], out);
        }
        self.line.clear();
        memory::reserve(&mut self.line, words);
        self.line.resize(words, empty);
        self.beyond.iter_mut().for_each(|beyond| beyond.resize(words, Pair::default()));
        let [needs, open] = &mut self.beyond;
        passes(simd, input, ascending, &mut self.line, [needs, open], out);
    }
}

/// [`Sweep::run`], in the memory for a `line` and for what lies `beyond` each lane's last.
#[inline(always)]
fn passes<S: Simd>(
    simd: S,
    SweepInput { layout, needs, open, goal }: SweepInput,
    ascending: bool,
    line: &mut [Masks<S>],
    mut beyond: [&mut [Pair]; 2],
    out: &mut [Pair],
) {
    let (words, depth) = (line.len(), layout.depth);
    let nth = |count: usize| if ascending { count } else { depth - 1 - count } * words;
    let (goal_pair, goal_lane) = layout.locate(goal.0, goal.1 / 64);
    let goal_cell = Vector::from_fn(simd, |lane| u64::from(lane == goal_lane) << (goal.1 % 64));
    for (beyond, pairs) in beyond.iter_mut().zip([needs, open]) {
        for (beyond, first) in beyond.iter_mut().zip(&pairs[nth(0)..]) {
            beyond.low = change_lanes(first.low.simd_into(simd), !ascending).into();
            beyond.high = change_lanes(first.high.simd_into(simd), !ascending).into();
        }
    }

    // Each lane starts as if nothing flowed into it. A further pass hands on what the lane
    // before it found, and ends at the first line to which that makes no difference.
    for pass in 0..LANES {
        for count in 0..depth {
            let here = nth(count)..nth(count) + words;
            let [needs_ahead, open_ahead] = if count + 1 < depth {
                [&needs[nth(count + 1)..], &open[nth(count + 1)..]]
            } else {
                [&*beyond[0], &*beyond[1]]
            };
            if here.contains(&goal_pair) {
                line[goal.1 / 64].holds |= goal_cell;
            }
            let (needs, open) = ([&needs[here.clone()], needs_ahead], [&open[here.clone()], open_ahead]);
            if !sweep_line(simd, line, needs, open, &mut out[here]) && pass > 0 {
                return;
            }
        }
        for word in &mut *line {
            word.falls = change_lanes(word.falls, ascending);
            word.holds = change_lanes(word.holds, ascending);
        }
    }
}

/// Updates one line, given it and the line ahead. Returns whether `out` changed.
#[inline(always)]
fn sweep_line<S: Simd>(
    simd: S,
    line: &mut [Masks<S>],
    [needs, needs_ahead]: [&[Pair]; 2],
    [open, open_ahead]: [&[Pair]; 2],
    out: &mut [Pair],
) -> bool {
    let (none, words) = (Vector::splat(simd, 0), line.len());
    let (needs, needs_ahead, open, open_ahead) =
        (&needs[..words], &needs_ahead[..words], &open[..words], &open_ahead[..words]);

    // Eastward: the slopes, the seeds, and the flood of `falls`.
    let (mut west, mut flooding) = ([none; 2], none);
    for (index, word) in line.iter_mut().enumerate() {
        let here = load(simd, &needs[index]);
        let ([is_open, joined], [is_open_ahead, _]) =
            (load(simd, &open[index]), load(simd, &open_ahead[index]));
        let down_ahead;
        [word.up_ahead, word.level_ahead, down_ahead] =
            slopes(here, load(simd, &needs_ahead[index]), is_open & is_open_ahead);
        let before = [here[0] << 1 | west[0] >> 63, here[1] << 1 | west[1] >> 63];
        [word.up_from_west, word.level_from_west, word.down_from_west] = slopes(before, here, joined);
        west = here;
        word.holds |= !word.up_ahead;
        word.falls = flood(word.falls | down_ahead, word.up_from_west, &mut flooding);
    }

    // Westward: both floods, with the bits reversed, since carries run one way only.
    let (mut east_down, mut east_level, mut flooding) = (none, none, [none; 2]);
    for word in line.iter_mut().rev() {
        let up_from_east = (word.down_from_west >> 1 | east_down << 63).reverse_bits();
        word.falls = flood(word.falls.reverse_bits(), up_from_east, &mut flooding[0]).reverse_bits();
        let level = word.falls & word.level_from_west;
        let seeds = word.holds | level >> 1 | east_level << 63;
        word.holds = flood(seeds.reverse_bits(), up_from_east, &mut flooding[1]).reverse_bits();
        (east_down, east_level) = (word.down_from_west, level);
    }

    // Eastward again: the flood of `holds`, the new needs, and what flows ahead.
    let (mut west_falls, mut flooding, mut changed) = (none, none, none);
    for ((word, needs), out) in line.iter_mut().zip(needs).zip(out) {
        let falls = word.falls;
        let seeds = word.holds | falls | (falls << 1 | west_falls >> 63) & word.level_from_west;
        let holds = flood(seeds, word.up_from_west, &mut flooding);
        let ([low, high], [old_low, old_high]) = (load(simd, needs), load(simd, out));
        let (low, high) = (low ^ (falls | !holds), high ^ (falls & !low | low & !holds));
        changed |= low ^ old_low | high ^ old_high;
        *out = Pair { low: low.into(), high: high.into() };
        word.falls = falls & word.up_ahead;
        word.holds = holds & word.up_ahead | falls & word.level_ahead;
        west_falls = falls;
    }
    !changed.simd_eq(none).all_true()
}

/// Which of the `open` steps between two numbers mod 4 go up, stay level and go down.
#[inline(always)]
fn slopes<S: Simd>(from: [Vector<S>; 2], to: [Vector<S>; 2], open: Vector<S>) -> [Vector<S>; 3] {
    let sloped = (from[0] ^ to[0]) & open;
    let not_up = from[1] ^ from[0] ^ to[1];
    [sloped & !not_up, open ^ sloped, sloped & not_up]
}

/// Spreads `seeds` toward the high bits through the `enterable` cells, as a carry ripples through
/// a sum. `carry` is the flood that comes from the word before, and goes to the next.
#[inline(always)]
fn flood<S: Simd>(seeds: Vector<S>, enterable: Vector<S>, carry: &mut Vector<S>) -> Vector<S> {
    let reached = seeds | enterable & !((seeds | enterable) + seeds + *carry);
    *carry = reached >> 63;
    reached
}

#[inline(always)]
fn load<S: Simd>(simd: S, pair: &Pair) -> [Vector<S>; 2] {
    [pair.low.simd_into(simd), pair.high.simd_into(simd)]
}

/// Moves each lane to the next, or to the one before.
#[inline(always)]
fn change_lanes<S: Simd>(cells: Vector<S>, to_next: bool) -> Vector<S> {
    if to_next { cells.shift_elements_right::<1>(0) } else { cells.shift_elements_left::<1>(0) }
}
