//! Points each cell of a filled DEM down its steepest slope, and drains the flats.
//!
//! A flat cell has no lower neighbour and is not at the edge of the data. Two breadth-first searches
//! count its steps from an outlet of its flat and from higher ground. Its *potential* is twice the
//! first count less the second, and it points to the neighbour with the lowest potential (Barnes,
//! Lehman and Mulla, 2014). A step toward the outlet always lowers the potential, so there is no loop.
//!
//! Flat cells that touch have the same height, so flats need no labels. And the potentials of
//! neighbours differ by at most 3, so their last five bits are enough to compare them.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::TIE_ORDER;
use super::fill::Height;
use super::window::{Window, for_each_where, row_slots, slot_offsets, with_neighbours};
use crate::escape::arrow::{Code, NODATA, PIT};
use crate::escape::sizes::Sizes;
use crate::grid::Slot;
use crate::memory::{self, Buffer};
use crate::{Shape, simd, stop};

/// What is known of a flat cell: the flags below, and above them its potential. Other cells have 0.
type State = u8;
const FLAT: State = 1;
/// The search from the outlets has not reached the cell.
const AWAITS_OUTLET: State = 2;
/// The search from higher ground has not reached the cell.
const AWAITS_SLOPE: State = 4;
/// One unit of potential.
const UNIT: State = 8;

/// The code of each cell's arrow.
pub(super) fn directions<T: Height>(shape: Shape, heights: &[T], sizes: Sizes) -> Vec<Code> {
    let (mut codes, mut states) = (memory::zeroed(shape.area()), Buffer::zeroed(shape.slots()));
    dispatch!(simd::level(), _ => {
        point_downhill(shape, heights, sizes, &mut codes, &mut states);
        point_to_outlets(shape, &mut codes, &mut states);
    });
    add_distances(shape, &mut states, AWAITS_OUTLET, 2 * UNIT);
    add_distances(shape, &mut states, AWAITS_SLOPE, UNIT.wrapping_neg());
    dispatch!(simd::level(), _ => point_across_flats(shape, &mut codes, &states));
    codes
}

/// Marks the flat cells, and gives every other cell its code. In place of a code, a flat cell gets a bit
/// for each neighbour at its own height.
#[inline(always)]
fn point_downhill<T: Height>(
    shape: Shape,
    heights: &[T],
    sizes: Sizes,
    codes: &mut [Code],
    states: &mut [State],
) {
    let (width, mut window) = (shape.width(), Window::new(shape, f64::NAN));
    for (y, codes) in codes.chunks_exact_mut(width).enumerate() {
        stop::check();
        // No factor is below 1, so that no small drop is rounded to nothing.
        let lengths = sizes.steps(y);
        let longest = lengths.into_iter().fold(0.0, f64::max);
        let factors = lengths.map(|length| (longest / length).max(1.0));
        let (row, neighbours) = window.move_to(heights, y);
        let (codes, states) = (&mut codes[..width], &mut states[row_slots(shape, y)][..width]);
        for x in 0..width {
            let (mut steepest, mut downhill, mut out, mut level) = (0.0, 0_u64, u64::from(PIT), 0_u64);
            for at in 0..8 {
                let heading = TIE_ORDER[at] as usize;
                let slope = (row[x] - neighbours[heading][x]) * factors[heading];
                downhill = select_unpredictable(slope > steepest, heading as u64, downhill);
                steepest = if slope > steepest { slope } else { steepest };
                level |= u64::from(row[x] == neighbours[heading][x]) << heading;
                let heading = TIE_ORDER[7 - at] as usize;
                out = select_unpredictable(neighbours[heading][x].is_nan(), heading as u64, out);
            }
            let code = select_unpredictable(steepest > 0.0, downhill, out);
            let code = select_unpredictable(row[x].is_nan(), NODATA.into(), code);
            let is_flat = code == u64::from(PIT);
            codes[x] = select_unpredictable(is_flat, level, code) as Code;
            states[x] = State::from(is_flat) * FLAT;
        }
    }
}

/// Points each flat cell beside an outlet to it, and makes the others pits for now. Flags the cells that
/// the two searches do not start from.
#[inline(always)]
fn point_to_outlets(shape: Shape, codes: &mut [Code], states: &mut [State]) {
    let (width, mut flagged) = (shape.width(), memory::zeroed::<State>(shape.width()));
    for (y, codes) in codes.chunks_exact_mut(width).enumerate() {
        let (row, neighbours) = row_of_states(shape, states, y);
        let (codes, flagged) = (&mut codes[..width], &mut flagged[..width]);
        for x in 0..width {
            let (level, mut code) = (codes[x], PIT);
            for at in (0..8).rev() {
                let heading = TIE_ORDER[at] as usize;
                let is_outlet = (level & 1 << heading != 0) & (neighbours[heading][x] == 0);
                code = select_unpredictable(is_outlet, heading as Code, code);
            }
            let flags = (u8::from(code == PIT) * AWAITS_OUTLET) | (u8::from(level == u8::MAX) * AWAITS_SLOPE);
            flagged[x] = select_unpredictable(row[x] == 0, 0, FLAT | flags);
            codes[x] = select_unpredictable(row[x] == 0, level, code);
        }
        states[row_slots(shape, y)].copy_from_slice(flagged);
    }
}

/// Searches from the flat cells without the flag `awaits`, and adds `per_step` for each step from them.
fn add_distances(shape: Shape, states: &mut [State], awaits: State, per_step: State) {
    const BATCH: usize = 32;
    let offsets = slot_offsets(shape);
    let mut front = dispatch!(simd::level(), _ => first_step(shape, states, awaits));
    for &slot in &front {
        states[slot as usize] = states[slot as usize].wrapping_add(per_step) - awaits;
    }
    let (mut next, mut found, mut potential) = (Vec::new(), [0; 8 * BATCH], per_step);
    while !front.is_empty() {
        potential = potential.wrapping_add(per_step);
        let change = potential.wrapping_sub(awaits);
        stop::check();
        for batch in front.chunks(BATCH) {
            let mut count = 0;
            for &slot in batch {
                for offset in offsets {
                    let neighbour = slot.wrapping_add(offset);
                    let state = &mut states[neighbour as usize];
                    let is_new = *state & awaits != 0;
                    *state = state.wrapping_add(select_unpredictable(is_new, change, 0));
                    found[count % found.len()] = neighbour;
                    count += usize::from(is_new);
                }
            }
            memory::reserve(&mut next, count);
            next.extend_from_slice(&found[..count]);
        }
        std::mem::swap(&mut front, &mut next);
        next.clear();
    }
}

/// The cells that a search reaches in its first step. On rough ground most flat cells are where it
/// starts, and this spares it a visit to each of those.
#[inline(always)]
fn first_step(shape: Shape, states: &[State], awaits: State) -> Vec<Slot> {
    let (width, mut slots, mut reached) = (shape.width(), Vec::new(), memory::zeroed(shape.width()));
    for y in 0..shape.height() {
        let ((row, neighbours), reached) = (row_of_states(shape, states, y), &mut reached[..width]);
        for x in 0..width {
            let mut is_beside_start = false;
            for neighbour in neighbours {
                is_beside_start |= neighbour[x] & (FLAT | awaits) == FLAT;
            }
            reached[x] = u8::from(is_beside_start & (row[x] & awaits != 0));
        }
        memory::reserve(&mut slots, width);
        let first = row_slots(shape, y).start;
        for_each_where(reached, |reached| reached != 0, |x| slots.push((first + x) as Slot));
    }
    slots
}

/// Points each cell that is still a pit to its neighbour with the lowest potential.
#[inline(always)]
fn point_across_flats(shape: Shape, codes: &mut [Code], states: &[State]) {
    let width = shape.width();
    for (y, codes) in codes.chunks_exact_mut(width).enumerate() {
        let ((row, neighbours), codes) = (row_of_states(shape, states, y), &mut codes[..width]);
        for x in 0..width {
            let (mut lowest, mut code) = (0, PIT);
            for heading in TIE_ORDER {
                let neighbour = neighbours[heading as usize][x];
                let rise = (neighbour & !(UNIT - 1)).wrapping_sub(row[x] & !(UNIT - 1)) as i8;
                let is_lower = (neighbour != 0) & (rise < lowest);
                lowest = select_unpredictable(is_lower, rise, lowest);
                code = select_unpredictable(is_lower, heading as Code, code);
            }
            codes[x] = select_unpredictable(codes[x] == PIT, code, codes[x]);
        }
    }
}

#[inline(always)]
fn row_of_states(shape: Shape, states: &[State], y: usize) -> (&[State], [&[State]; 8]) {
    let (stride, above) = (shape.stride(), &states[y * shape.stride()..]);
    with_neighbours([above, &above[stride..], &above[2 * stride..]], shape.width())
}
