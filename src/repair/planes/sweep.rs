//! One command: a sweep over the lines that cross it, in its direction.
//!
//! "Ahead" is the way of the command, and "east" is toward the high bits of a line.

use fearless_simd::{prelude::*, u64x4};

use super::layout::{LANES, Layout, Pair};

/// What is known of one word of the line in hand. Each field is a set of its cells.
#[derive(Clone, Copy)]
pub(super) struct Word<S: Simd> {
    /// Between lines, these two are what flows into the next.
    falls: u64x4<S>,
    holds: u64x4<S>,
    /// By the slope of the step ahead.
    up_ahead: u64x4<S>,
    level_ahead: u64x4<S>,
    /// By the slope of the step that enters them from the west.
    up_from_west: u64x4<S>,
    level_from_west: u64x4<S>,
    down_from_west: u64x4<S>,
}

/// The memory that a sweep works in.
pub(super) struct Sweep<S: Simd> {
    simd: S,
    line: Vec<Word<S>>,
    /// The needs and the walls of the line that lies ahead of each lane's last.
    beyond: [Vec<Pair>; 2],
}

/// What a sweep reads.
pub(super) struct Terrain<'a> {
    pub layout: &'a Layout,
    /// The edits needed once the command is used up, mod 4.
    pub needs: &'a [Pair],
    /// Low: the cell is open. High: so is its neighbour to the west.
    pub open: &'a [Pair],
    /// The exit's line, and its position in that.
    pub exit: (usize, usize),
}

impl<S: Simd> Sweep<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, line: Vec::new(), beyond: Default::default() }
    }

    /// Writes to `out` the edits needed with the command still to run. If it is `ascending`, it
    /// points at the lines with higher numbers.
    #[inline(always)]
    pub fn run(&mut self, terrain: Terrain, ascending: bool, out: &mut [Pair]) {
        let (simd, none) = (self.simd, u64x4::splat(self.simd, 0));
        let blank = Word {
            falls: none,
            holds: none,
            up_ahead: none,
            level_ahead: none,
            up_from_west: none,
            level_from_west: none,
            down_from_west: none,
        };
        let words = terrain.layout.words;
        if words == 1 {
            // A line that is known to be one word stays in registers.
            let [mut needs, mut open] = [[Pair::default()]; 2];
            return laps(simd, terrain, ascending, &mut [blank], [&mut needs, &mut open], out);
        }
        self.line.clear();
        self.line.resize(words, blank);
        self.beyond.iter_mut().for_each(|beyond| beyond.resize(words, Pair::default()));
        let [needs, open] = &mut self.beyond;
        laps(simd, terrain, ascending, &mut self.line, [needs, open], out);
    }
}

/// [`Sweep::run`], in the memory for a `line` and for what lies `beyond` each lane's last.
#[inline(always)]
fn laps<S: Simd>(
    simd: S,
    Terrain { layout, needs, open, exit }: Terrain,
    ascending: bool,
    line: &mut [Word<S>],
    mut beyond: [&mut [Pair]; 2],
    out: &mut [Pair],
) {
    let (words, depth) = (line.len(), layout.depth);
    let nth = |count: usize| if ascending { count } else { depth - 1 - count } * words;
    let (exit_pair, exit_lane) = layout.locate(exit.0, exit.1 / 64);
    let exit_cell = u64x4::from_fn(simd, |lane| u64::from(lane == exit_lane) << (exit.1 % 64));
    for (beyond, pairs) in beyond.iter_mut().zip([needs, open]) {
        for (beyond, first) in beyond.iter_mut().zip(&pairs[nth(0)..]) {
            beyond.low = change_lanes(first.low.simd_into(simd), !ascending).into();
            beyond.high = change_lanes(first.high.simd_into(simd), !ascending).into();
        }
    }

    // Each lane starts as if nothing flowed into it. A further lap hands on what the lane
    // before it found, and ends at the first line to which that makes no difference.
    for lap in 0..LANES {
        for count in 0..depth {
            let here = nth(count)..nth(count) + words;
            let [needs_ahead, open_ahead] = if count + 1 < depth {
                [&needs[nth(count + 1)..], &open[nth(count + 1)..]]
            } else {
                [&*beyond[0], &*beyond[1]]
            };
            if here.contains(&exit_pair) {
                line[exit.1 / 64].holds |= exit_cell;
            }
            let (needs, open) = ([&needs[here.clone()], needs_ahead], [&open[here.clone()], open_ahead]);
            if !sweep_line(simd, line, needs, open, &mut out[here]) && lap > 0 {
                return;
            }
        }
        for word in &mut *line {
            word.falls = change_lanes(word.falls, ascending);
            word.holds = change_lanes(word.holds, ascending);
        }
    }
}

/// Settles one line, given it and the line ahead. Returns whether `out` changed.
#[inline(always)]
fn sweep_line<S: Simd>(
    simd: S,
    line: &mut [Word<S>],
    [needs, needs_ahead]: [&[Pair]; 2],
    [open, open_ahead]: [&[Pair]; 2],
    out: &mut [Pair],
) -> bool {
    let (none, words) = (u64x4::splat(simd, 0), line.len());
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

    // Westward: both floods, in a mirror, since carries run one way only.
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
fn slopes<S: Simd>(from: [u64x4<S>; 2], to: [u64x4<S>; 2], open: u64x4<S>) -> [u64x4<S>; 3] {
    let sloped = (from[0] ^ to[0]) & open;
    let not_up = from[1] ^ from[0] ^ to[1];
    [sloped & !not_up, open ^ sloped, sloped & not_up]
}

/// Spreads `seeds` toward the high bits through the `enterable` cells, as a carry ripples through
/// a sum. `carry` is the flood that comes from the word before, and goes to the next.
#[inline(always)]
fn flood<S: Simd>(seeds: u64x4<S>, enterable: u64x4<S>, carry: &mut u64x4<S>) -> u64x4<S> {
    let reached = seeds | enterable & !((seeds | enterable) + seeds + *carry);
    *carry = reached >> 63;
    reached
}

#[inline(always)]
fn load<S: Simd>(simd: S, pair: &Pair) -> [u64x4<S>; 2] {
    [pair.low.simd_into(simd), pair.high.simd_into(simd)]
}

/// Moves each lane to the next, or to the one before.
#[inline(always)]
fn change_lanes<S: Simd>(cells: u64x4<S>, to_next: bool) -> u64x4<S> {
    if to_next { cells.shift_elements_right::<1>(0) } else { cells.shift_elements_left::<1>(0) }
}
