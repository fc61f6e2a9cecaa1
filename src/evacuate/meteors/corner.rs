//! The steps to safety in the 32×32 cells at the start, where most small showers are decided.
//!
//! A row of times is one vector and a row of the search is one word, so nothing is allocated.

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::shower::Shower;
use crate::evacuate::meteor::{Meteor, Strike};
use crate::simd;

const SIDE: usize = 32;
const NEVER: u8 = u8::MAX;

/// The fewest steps, or that there is no way out. Gives up with `None` where the search would depend
/// on a meteor outside the corner, and on a meteor past the limit.
pub(super) fn fewest_steps(shower: &Shower<impl Strike>) -> Option<Option<usize>> {
    // The time of each cell's first hit, with a border all round.
    let (mut hits, mut largest) = ([[NEVER; SIDE + 2]; SIDE + 2], 0);
    shower.meteors().for_each(|Meteor { x, y, time }| {
        largest = largest.max(x.max(y).max(time));
        let (x, y) = (x as usize, y as usize);
        if x < SIDE && y < SIDE {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)] {
                hits[y + dy][x + dx] = hits[y + dy][x + dx].min(time.min(u32::from(NEVER - 1)) as u8);
            }
        }
    });
    (largest <= Meteor::LIMIT).then(|| dispatch!(simd::level(), simd => search(simd, &hits)))?
}

#[inline(always)]
fn search<S: Simd>(simd: S, hits: &[[u8; SIDE + 2]; SIDE + 2]) -> Option<Option<usize>> {
    // For each row, the cells beside the last ring, and those that have been entered.
    let (mut beside, mut visited) = ([0_u32; SIDE], [0; SIDE]);
    beside[0] = 1;
    for steps in 0..SIDE - 1 {
        let (mut entered, mut safe, mut above, mut offered) = (0, 0, 0, beside[0]);
        for y in 0..=steps {
            let row = u8x32::from_slice(simd, &hits[y + 1][1..=SIDE]);
            let ring =
                offered & !visited[y] & row.simd_gt(u8x32::splat(simd, steps as u8)).to_bitmask() as u32;
            safe |= ring & row.simd_eq(u8x32::splat(simd, NEVER)).to_bitmask() as u32;
            (entered, visited[y]) = (entered | ring, visited[y] | ring);
            beside[y] = ring << 1 | ring >> 1 | above;
            beside[y.saturating_sub(1)] |= ring;
            (above, offered) = (ring, beside[y + 1]);
        }
        beside[steps + 1] = above;
        if safe != 0 || entered == 0 {
            return Some((safe != 0).then_some(steps));
        }
    }
    None
}
