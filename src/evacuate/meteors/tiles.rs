//! The answer to a large shower, on sets of bits.
//!
//! A time for every cell makes an array far larger than the cache. Here a cell is one bit of an
//! 8 × 8 tile, open or not, and a step moves all of a ring's cells in a tile at once. Times are kept
//! with the meteors, which close cells as the search's clock gets to them. Most are never sorted: one
//! that falls before anyone could be there is a wall from the start, and one that falls after the
//! search is over only says that its cells are not safe.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::shower::Shower;
use crate::evacuate::meteor::{Meteor, Strike};
use crate::grid::Slot;
use crate::grid::tiles::{OPEN, Ring, Tiling};
use crate::memory::Buffer;
use crate::{Cell, Shape};

/// The sets of a tile: the search's own two, and the safe cells.
type Tile = [u64; 3];
const SAFE: usize = 2;

/// How a search that reached safety ended.
pub(super) struct Exits {
    pub(super) steps: usize,
    /// The safe cells that are so many steps from the start.
    cells: Vec<Cell>,
}

impl Exits {
    /// The far corners of one or two rectangles from the start; each shortest route lies in one.
    /// Exits are mostly on a shower's right side or its bottom, which makes two thin rectangles.
    pub(super) fn corners(&self) -> Vec<Cell> {
        let farther = |a: Cell, b: Cell| Cell::new(a.x.max(b.x), a.y.max(b.y));
        let corner = |is_right: bool| {
            let exits = self.cells.iter().filter(|exit| (exit.x > exit.y) == is_right);
            // Each step past the exit costs two.
            let detour = |exit: &Cell| (self.steps - exit.x - exit.y) / 2;
            exits.map(|exit| Cell::new(exit.x + detour(exit), exit.y + detour(exit))).reduce(farther)
        };
        let area = |corner: Cell| (corner.x + 1).saturating_mul(corner.y + 1);
        match (corner(true), corner(false)) {
            (Some(right), Some(below)) if area(farther(right, below)) / 2 < area(right).max(area(below)) => {
                vec![farther(right, below)]
            }
            (right, below) => right.into_iter().chain(below).collect(),
        }
    }
}

/// The search has taken more steps than it was given.
pub(super) struct TooLong;

/// The fewest steps to safety within `area`, unless it takes over `most_steps` to tell.
pub(super) fn search(
    shower: &Shower<impl Strike>,
    area: Shape,
    most_steps: u32,
) -> Result<Option<Exits>, TooLong> {
    let tiling = Tiling::over(area);
    let (tiles, mut ring) = (&mut *tiles_at_start(shower, tiling), Ring::before(tiling, Cell::new(0, 0)));
    // The meteors that fall before the horizon, latest first.
    let (mut horizon, mut falling) = (0, Vec::<Meteor>::new());
    for steps in 0..most_steps {
        if steps == horizon {
            // A route with no detour is shorter than the area's width and height together.
            horizon = steps.saturating_mul(4).max((area.width() + area.height()) as u32);
            falling = falling_in(shower, steps..horizon);
        }
        while let Some(meteor) = falling.pop_if(|meteor| meteor.time == steps) {
            if tiling.covers(meteor.centre()) {
                for (slot, cells) in tiling.grow(tiling.locate(meteor.centre())) {
                    tiles[slot as usize][OPEN] &= !cells;
                }
            }
        }
        let mut safe = 0;
        if !ring.widen(tiles, |tile, cells| safe |= cells & tile[SAFE]) {
            return Ok(None);
        }
        if safe != 0 {
            let exits = ring.parts.iter().map(|&(slot, cells)| (slot, cells & tiles[slot as usize][SAFE]));
            let cells = exits.flat_map(|part| tiling.cells_of(part)).collect();
            return Ok(Some(Exits { steps: steps as usize, cells }));
        }
    }
    Err(TooLong)
}

/// The tiles at time 0. The border's are closed.
fn tiles_at_start<S: Strike>(shower: &Shower<S>, tiling @ Tiling(shape): Tiling) -> Buffer<Tile> {
    // Two planes of centres: of the meteors that are not walls, and then of those that are.
    let mark_centres = move |share: Shower<S>| {
        let mut buffer = Buffer::<u64>::zeroed(2 * shape.slots());
        let centres = &mut *buffer;
        // The writes miss the cache. In a loop of their own, many more of them wait at once.
        let mut writes = [(0, 0); 128];
        for batch in share.batches(writes.len()) {
            for (write, &meteor) in writes.iter_mut().zip(batch) {
                let meteor: Meteor = meteor.into();
                let (slot, centre) = tiling.locate(meteor.centre());
                let plane = select_unpredictable(is_wall(meteor), shape.slots(), 0);
                *write =
                    if tiling.covers(meteor.centre()) { (plane + slot as usize, centre) } else { (0, 0) };
            }
            writes[..batch.len()].iter().for_each(|&(at, centre)| centres[at] |= centre);
        }
        buffer
    };
    let centres = &*shower.share(mark_centres, |mut all, more| {
        all.iter_mut().zip(&*more).for_each(|(all, more)| *all |= more);
        all
    });
    let (other_centres, wall_centres) = centres.split_at(shape.slots());
    let mut buffer = Buffer::<Tile>::zeroed(shape.slots());
    let tiles = &mut *buffer;
    for slot in shape.cells().map(|tile| shape.slot(tile)) {
        // What a neighbour spills into this tile is its growth in the opposite direction.
        let hit = |plane: &[u64]| {
            let spill = |from: Slot, part: usize| tiling.grow((0, plane[from as usize]))[part].1;
            let [up, right, down, left] = shape.steps().map(|step| slot.wrapping_add(step));
            spill(down, 0) | spill(left, 1) | spill(up, 2) | spill(right, 3) | spill(slot, 4)
        };
        let walls = hit(wall_centres);
        tiles[slot as usize] = [!walls, 0, !(walls | hit(other_centres))];
    }
    buffer
}

/// Whether all five of the meteor's cells are lost before anyone could be there.
#[inline]
fn is_wall(meteor: Meteor) -> bool {
    meteor.time < meteor.distance()
}

/// The meteors that fall within `times` and are not walls, latest first.
fn falling_in(shower: &Shower<impl Strike>, times: Range<u32>) -> Vec<Meteor> {
    let pick = |share: Shower<_>| {
        let mut picked = Vec::new();
        share.meteors().for_each(|meteor| {
            // One comparison, which is seldom true, in place of three that cannot be predicted.
            let time = select_unpredictable(is_wall(meteor), u32::MAX, meteor.time);
            if time.wrapping_sub(times.start) < times.end - times.start {
                picked.push(meteor);
            }
        });
        picked.sort_unstable_by_key(|meteor| !meteor.time);
        picked
    };
    let mut falling = shower.share(pick, |mut all, more| {
        all.extend(more);
        all
    });
    // This sort finds the runs that the threads made, and merges them.
    falling.sort_by_key(|meteor| !meteor.time);
    falling
}
