//! The generators of evacuate. A path gets to (x, y) at time x + y at the earliest, and a
//! meteor also hits the cells one step further on, so x + y + 2 is just late enough to let it by.

use super::{FARTHEST, LATEST, MOST_METEORS, Shower, meteor, numbers};
use crate::judge::family::square;
use crate::judge::repair::shortest;
use crate::judge::{Case, Dice, Family, Terrain, track};
use crate::{Cell, Direction, Shape};

/// A corridor's cells are this far apart, which leaves room for a wall of meteors between.
const PITCH: usize = 4;

pub(super) const ALL: &[Family<Shower>] = &[
    Family::new("random", "random places and times", |dice, side| {
        let count = dice.between(1, most_meteors(side));
        let hit =
            |_| meteor([dice.below(side), dice.below(side), dice.between(0, side * LATEST / (FARTHEST + 1))]);
        (0..count).map(hit).collect()
    }),
    Family::new("tiny", "at most 6 meteors", tiny),
    Family::new("limits", "the most meteors, of which the last one shuts the only way out", limits),
    Family::new("open", "every cell is hit, nearly all too late to matter", |dice, side| {
        covered(side, dice, |cell, dice| early_or_late(cell, side, 1000, dice))
    }),
    Family::new("rubble", "every cell is hit, and one meteor in six is in the way", |dice, side| {
        covered(side, dice, |cell, dice| early_or_late(cell, side, 6, dice))
    }),
    Family::new(
        "front",
        "meteors land on each cell just after it is passed, to catch times that are off by one",
        |dice, side| {
            let slack = dice.between(2, 8);
            covered(side, dice, |cell, dice| cell.x + cell.y + 1 + dice.below(slack + 1))
        },
    ),
    Family::new("repeats", "cells are hit again and again, in no order", |dice, side| {
        let shower = covered(side, dice, |cell, dice| early_or_late(cell, side, 8, dice));
        let again = shower.iter().map(|&hit| numbers(hit)).map(|[x, y, _]| meteor([x, y, latest_time(side)]));
        let mut shower: Shower = again.chain(shower.iter().copied()).collect();
        dice.shuffle(&mut shower);
        shower
    }),
    Family::new("axes", "meteors on the border of the quadrant, which nobody may cross", |dice, side| {
        let hit = |_| {
            let (along, off) = (dice.magnitude(0, side - 1), dice.below(side.min(3)));
            let time = along + off + dice.between(1, 6);
            meteor(if dice.one_in(2) { [along, off, time] } else { [off, along, time] })
        };
        (0..2 * side).map(hit).collect()
    }),
    Family::new("beyond-300", "safety lies one cell past the square, to catch small arrays", |dice, side| {
        lane(side, side, dice)
    }),
    Family::new("beyond-301", "safety lies two cells past the square, as far as it can", |dice, side| {
        lane(side + 1, side, dice)
    }),
    Family::new("sealed", "every cell is visited and none is safe, to catch a small queue", |dice, side| {
        sealed(side, |_| false, dice)
    }),
    Family::new("far-corner", "the only way out is at the far corner", |dice, side| {
        sealed(side, |cell| cell.x.min(cell.y) + 3 >= side, dice)
    }),
    Family::new("longest", "the largest answer, 1000, with no time to spare", |dice, side| {
        corridor(&stretched(&track::snake(junctions(side)), side), side, |step| step + 2, dice)
    }),
    Family::new("too-late", "the same corridor, but one meteor lands a moment too soon", |dice, side| {
        let path = stretched(&track::snake(junctions(side)), side);
        corridor(&path, side, |step| step + 2 - usize::from(step + 3 == path.len()), dice)
    }),
    Family::new("spiral", "a corridor that turns all four ways, to catch a greedy choice", |dice, side| {
        let path = stretched(&track::spiral(junctions(side.min(side.isqrt() * 4))), side);
        corridor(&path, side, |_| latest_time(side), dice)
    }),
    Family::new("maze", "a corridor that winds at random", |dice, side| {
        let last = 2 * (junctions(side).width() - 1);
        let grid = Terrain::Corridors.grid(square(last + 1), dice);
        let route = shortest(&grid, Cell::default(), Cell::new(last, last), dice);
        let steps: Vec<_> = route.into_iter().step_by(2).collect();
        corridor(&stretched(&steps, side), side, |step| (step + 2 + step % 3).min(latest_time(side)), dice)
    }),
];

fn is_legal(side: usize) -> bool {
    Shower::SIDES.contains(&side)
}

/// The latest time that a meteor lands.
fn latest_time(side: usize) -> usize {
    if is_legal(side) { LATEST } else { side * side }
}

/// As dense as the judge's most crowded case, or a little more on a small square.
fn most_meteors(side: usize) -> usize {
    let dense = side * side * 9 / 16 + 4;
    if is_legal(side) { dense.min(MOST_METEORS) } else { dense }
}

/// Meteors that between them hit every cell of the square, in random order.
fn covered(side: usize, dice: &mut Dice, mut time: impl FnMut(Cell, &mut Dice) -> usize) -> Shower {
    let on_border = |cell: Cell| cell.x.min(cell.y) == 0 || cell.x.max(cell.y) == side - 1;
    let sites = square(side).cells().filter(|&cell| (cell.x + 2 * cell.y) % 5 == 0 || on_border(cell));
    let mut shower: Shower = sites.map(|cell| meteor([cell.x, cell.y, time(cell, dice)])).collect();
    dice.shuffle(&mut shower);
    shower
}

/// One time in `rarity`, before a path can get there; otherwise after it has passed.
fn early_or_late(cell: Cell, side: usize, rarity: usize, dice: &mut Dice) -> usize {
    let arrival = cell.x + cell.y;
    if arrival > side.min(60) / 3 && dice.one_in(rarity) {
        dice.below(arrival)
    } else {
        dice.between(2 * side, 3 * side)
    }
}

/// A covered square whose far sides are hit just as a path gets there, but for a `gap`.
fn sealed(side: usize, gap: impl Fn(Cell) -> bool, dice: &mut Dice) -> Shower {
    let shuts = |cell: Cell| cell.x.max(cell.y) == side - 1 && !gap(cell);
    covered(side, dice, |cell, _| if shuts(cell) { cell.x + cell.y + 1 } else { latest_time(side) })
}

fn limits(dice: &mut Dice, side: usize) -> Shower {
    let plug = meteor([side - 1, 0, side]);
    let mut shower = sealed(side, |_| false, dice);
    shower.retain(|&hit| hit != plug);
    while side > 1 && shower.len() + 1 < most_meteors(side) {
        shower.push(meteor([dice.below(side - 1), dice.below(side - 1), latest_time(side)]));
    }
    shower.push(plug);
    shower
}

/// The cells where a corridor may turn, with room for a wall beyond the last.
fn junctions(side: usize) -> Shape {
    square(side.saturating_sub(3) / PITCH + 1)
}

/// A corridor along `steps` between junctions, as far as time allows.
fn stretched(steps: &[Direction], side: usize) -> Vec<Cell> {
    track::cells(steps, PITCH).take(latest_time(side) + 1).collect()
}

/// Meteors at time 0 that wall `path` in, and others that hit all of it but its last cell. The one
/// on the cell that is so many steps along lands at `time(steps)`.
fn corridor(path: &[Cell], side: usize, time: impl Fn(usize) -> usize, dice: &mut Dice) -> Shower {
    let shape = square(side);
    let floor = path.iter().take(path.len().saturating_sub(2).max(1)).enumerate();
    let mut shower: Shower = floor.map(|(step, cell)| meteor([cell.x, cell.y, time(step)])).collect();
    let mut reached = vec![false; shape.area()];
    let mut widen = |cells: Vec<Cell>| -> Vec<Cell> {
        let around = cells.iter().flat_map(|&cell| shape.neighbours(cell).chain([cell]));
        around
            .filter(|&at| shape.contains(at) && !std::mem::replace(&mut reached[shape.index(at)], true))
            .collect()
    };
    let beside = widen(path.to_vec());
    shower.extend(widen(beside).into_iter().map(|cell| meteor([cell.x, cell.y, 0])));
    shuffled(shower, dice)
}

/// A corridor of so many steps along an axis.
fn lane(steps: usize, side: usize, dice: &mut Dice) -> Shower {
    let floor = (0..(steps - 1).max(1)).flat_map(|x| [[x, 0, latest_time(side)], [x, 1, latest_time(side)]]);
    let wall = (0..side).map(|x| [x, 2, 0]);
    shuffled(floor.chain(wall).filter(|&[_, y, _]| y < side).map(meteor).collect(), dice)
}

/// In random order, and half the time with x and y swapped.
fn shuffled(mut shower: Shower, dice: &mut Dice) -> Shower {
    if dice.one_in(2) {
        shower.iter_mut().for_each(|hit| std::mem::swap(&mut hit.x, &mut hit.y));
    }
    dice.shuffle(&mut shower);
    shower
}

/// A few meteors near the start. Random ones mostly leave safety a step or two away, so they are
/// changed at random for as long as that takes it no nearer.
fn tiny(dice: &mut Dice, side: usize) -> Shower {
    let hit = |dice: &mut Dice| {
        let (x, y) = (dice.below(side.min(5)), dice.below(side.min(5)));
        let (x, y) = if dice.one_in(2) { (x / 2, y / 2) } else { (x, y) };
        let time = match dice.below(10) {
            0 | 1 => dice.between(0, x + y),
            2 => dice.pick(&[128, 256, 512, LATEST - 1, LATEST, LATEST]),
            3 | 4 => dice.between(5, 20),
            _ => x + y + dice.below(4),
        };
        meteor([x, y, time])
    };
    let mut shower: Shower = (0..dice.between(1, 6).max(dice.between(1, 6))).map(|_| hit(dice)).collect();
    let mut best = shower.answer();
    for _ in 0..dice.pick(&[0, 0, 4, 16, 64]) {
        let mut changed = shower.clone();
        changed[dice.below(shower.len())] = hit(dice);
        let answer = changed.answer();
        if answer >= best {
            (shower, best) = (changed, answer);
        }
    }
    // A last change is where the way out is only just shut, or only just open.
    if dice.one_in(3) {
        let index = dice.below(shower.len());
        shower[index] = hit(dice);
    }
    shower
}
