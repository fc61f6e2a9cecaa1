//! Fills depressions on the graph of basins, with no priority queue.
//!
//! 1. Each cell links to one lower neighbour. Links end in a pit or outside the data, and the cells
//!    whose links end in the same place are a basin. All of a basin floods to one level.
//! 2. Water first passes from one basin to another at a saddle: a cell whose lower neighbours fall
//!    into groups that do not touch. Few cells are saddles, so the graph of these passes is small.
//! 3. Each basin joins the one beyond its lowest pass, and the joined basins do so again until all
//!    have joined the outside. This is Borůvka's algorithm. A basin's level is the highest pass that
//!    it took on the way.
//!
//! Of two cells at the same height, the first in row order counts as lower. So a flat is a slope
//! here, and needs no case of its own.

use std::hint::select_unpredictable;
use std::ops::Neg;

use fearless_simd::dispatch;

use super::window::{Window, for_each_where, row_slots, shifted, slot_offsets};
use crate::Heading::{self, *};
use crate::memory::{self, Buffer};
use crate::{Shape, simd, stop};

/// The type of a DEM's heights.
pub(super) trait Height: Copy + PartialOrd + Neg<Output = Self> + From<f32> + Into<f64> {}
impl Height for f32 {}
impl Height for f64 {}

/// A basin's number or, with [`LINK`] added, the index of another label in the same basin. A label
/// that links to itself is the bottom of a basin that has no number yet.
type Label = u32;
const LINK: Label = 1 << 31;
/// The basin of nodata, of the border, and of the cells that drain to them.
const OUTSIDE: Label = 0;

/// A cell links to the first of these that is lower. Those in the row above come first, because
/// their labels can be copied at once.
const PREFERRED: [Heading; 8] = [North, NorthWest, NorthEast, South, SouthWest, SouthEast, East, West];

/// A place where water can flow between two basins.
#[derive(Clone, Copy)]
struct Pass<T> {
    basins: [Label; 2],
    height: T,
}

/// Raises each cell to the level of its basin. Nodata becomes NaN. Returns how many cells rose.
pub(super) fn fill<T: Height>(shape: Shape, heights: &mut [T]) -> usize {
    let infinity = T::from(f32::INFINITY);
    for height in &mut *heights {
        *height = if *height < infinity && *height > -infinity { *height } else { f32::NAN.into() };
    }
    let (mut labels, mut lower) = (Buffer::zeroed(shape.slots()), Buffer::zeroed(shape.area()));
    dispatch!(simd::level(), _ => link_downhill(shape, heights, &mut labels, &mut lower));
    let basins = number_basins(&mut labels);
    let passes = find_passes(shape, heights, &labels, &lower);
    drop(lower);
    let (levels, mut raised) = (water_levels(basins, passes), 0);
    for (heights, labels) in heights.chunks_exact_mut(shape.width()).zip(shape.rows_in(&labels)) {
        for (height, &basin) in heights.iter_mut().zip(labels) {
            raised += usize::from(levels[basin as usize] > *height);
            *height = higher(*height, levels[basin as usize]);
        }
    }
    raised
}

/// The higher of the two, or NaN if `height` is.
#[inline(always)]
fn higher<T: Height>(height: T, other: T) -> T {
    if other > height { other } else { height }
}

/// Gives each slot its label, and each cell a bit for each heading that leads lower.
#[inline(always)]
fn link_downhill<T: Height>(shape: Shape, heights: &[T], labels: &mut [Label], lower: &mut [u8]) {
    let (width, offsets) = (shape.width(), slot_offsets(shape));
    let mut window = Window::new(shape, T::from(f32::NAN));
    for (y, lower) in lower.chunks_exact_mut(width).enumerate() {
        stop::check();
        let (row, neighbours) = window.move_to(heights, y);
        let first = row_slots(shape, y).start;
        let (done, labels) = labels.split_at_mut(first);
        let [north_west, north, north_east] = shifted(&done[first - 1 - shape.stride()..], width);
        let (labels, lower) = (&mut labels[..width], &mut lower[..width]);
        for x in 0..width {
            let (height, to_itself) = (row[x], LINK + (first + x) as u32);
            let (mut label, mut bits) = (to_itself, 0_u32);
            for at in (0..8).rev() {
                let heading = PREFERRED[at];
                let neighbour = neighbours[heading as usize][x];
                // Neither comparison holds for nodata, which so counts as lower.
                let is_higher = match heading {
                    West | NorthWest | North | NorthEast => neighbour > height,
                    _ => neighbour >= height,
                };
                let beyond = match heading {
                    North => north[x],
                    NorthWest => north_west[x],
                    NorthEast => north_east[x],
                    _ => to_itself.wrapping_add(offsets[heading as usize]),
                };
                label = select_unpredictable(is_higher, label, beyond);
                bits |= u32::from(!is_higher) << heading as u32;
            }
            labels[x] = if height.into().is_nan() { OUTSIDE } else { label };
            lower[x] = bits as u8;
        }
    }
}

/// Replaces each link with the number of its basin. Returns how many there are, the outside included.
fn number_basins(labels: &mut [Label]) -> usize {
    let mut last = OUTSIDE;
    // Most links lead forward, so going backward one hop usually finds a number.
    for at in (0..labels.len()).rev() {
        if at % (1 << 18) == 0 {
            stop::check();
        }
        let own = labels[at];
        let mut label = labels[select_unpredictable(own >= LINK, (own % LINK) as usize, at)];
        if label >= LINK {
            while label >= LINK {
                let next = &mut labels[(label - LINK) as usize];
                let is_bottom = *next == label;
                last += u32::from(is_bottom);
                label = select_unpredictable(is_bottom, last, *next);
                *next = select_unpredictable(is_bottom, last, *next);
            }
            let mut link = own;
            while link >= LINK {
                link = std::mem::replace(&mut labels[(link - LINK) as usize], label);
            }
        }
        labels[at] = label;
    }
    last as usize + 1
}

/// For each set of lower neighbours, one neighbour from each group but the one that the cell links to.
static OTHER_GROUPS: [u8; 256] = {
    const SIDES: u8 = 0b0101_0101;
    let mut table = [0; 256];
    let mut lower = 0;
    while lower < 256 {
        let (mut seen, mut at) = (0_u8, 0);
        while at < 8 {
            let bit = lower as u8 & !seen & 1 << PREFERRED[at] as u8;
            table[lower] |= if seen == 0 { 0 } else { bit };
            let mut before = seen;
            seen |= bit;
            while seen != before {
                before = seen;
                // A neighbour touches the next ones round the ring, and a side also touches the next sides.
                let (next, sides) = (seen.rotate_left(1) | seen.rotate_right(1), seen & SIDES);
                seen |= lower as u8 & (next | sides.rotate_left(2) | sides.rotate_right(2));
            }
            at += 1;
        }
        lower += 1;
    }
    table
};

fn find_passes<T: Height>(shape: Shape, heights: &[T], labels: &[Label], lower: &[u8]) -> Vec<Pass<T>> {
    let (offsets, mut passes) = (slot_offsets(shape), Vec::new());
    let rows = heights.chunks_exact(shape.width()).zip(lower.chunks_exact(shape.width()));
    for (y, (heights, lower)) in rows.enumerate() {
        stop::check();
        memory::reserve(&mut passes, 3 * shape.width());
        let first = row_slots(shape, y).start;
        let is_saddle = |lower| OTHER_GROUPS[usize::from(lower)] != 0;
        for_each_where(lower, is_saddle, |x| {
            let mut others = OTHER_GROUPS[usize::from(lower[x])];
            while others != 0 {
                let beyond = ((first + x) as u32).wrapping_add(offsets[others.trailing_zeros() as usize]);
                let basins = [labels[first + x], labels[beyond as usize]];
                passes.push(Pass { basins, height: heights[x] });
                passes.truncate(passes.len() - usize::from(basins[0] == basins[1]));
                others &= others - 1;
            }
        });
    }
    passes
}

/// The level to which each basin floods. Each call at least halves the number of basins.
fn water_levels<T: Height>(basins: usize, mut passes: Vec<Pass<T>>) -> Vec<T> {
    stop::check();
    let (mut levels, mut joined) = (memory::filled(T::from(f32::INFINITY), basins), memory::zeroed(basins));
    for &Pass { basins: [one, other], height } in &passes {
        for (basin, beyond) in [(one as usize, other), (other as usize, one)] {
            let level = levels[basin];
            joined[basin] = select_unpredictable(height < level, LINK + beyond, joined[basin]);
            levels[basin] = if height < level { height } else { level };
        }
    }
    (levels[0], joined[0]) = (T::from(f32::NEG_INFINITY), OUTSIDE);
    // Where two basins chose each other, the first becomes the bottom of the joined one.
    for basin in 1..basins {
        let (to_itself, link) = (LINK + basin as u32, joined[basin]);
        let is_mutual = joined[(link % LINK) as usize] == to_itself && link > to_itself;
        joined[basin] = select_unpredictable(is_mutual, to_itself, link);
    }
    let left = number_basins(&mut joined);
    if left > 1 {
        let mut kept = 0;
        for at in 0..passes.len() {
            let basins = passes[at].basins.map(|basin| joined[basin as usize]);
            passes[kept] = Pass { basins, ..passes[at] };
            kept += usize::from(basins[0] != basins[1]);
        }
        passes.truncate(kept);
        let later = water_levels(left, passes);
        for (level, &basin) in levels.iter_mut().zip(&joined) {
            *level = higher(*level, later[basin as usize]);
        }
    }
    levels
}
