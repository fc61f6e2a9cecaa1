//! The grids that break grid programs, for a problem whose rules we do not know.
//!
//! Each case guesses which value is the floor and which the wall, and draws a pattern with them.
//! The guesses follow the usual meanings, such as `.` and `#`, but not always.

use super::{Block, Contents};
use crate::judge::family::rectangle;
use crate::judge::symmetry::Symmetry;
use crate::judge::{Dice, Terrain, track};
use crate::{Cell, Shape};

/// A range with more values than this holds quantities, such as heights, and not kinds of cell.
const KINDS: u64 = 6;

/// The values of a grid or table. Its border and markers may still need to be made legal.
pub(super) fn cells(
    rows: usize,
    columns: usize,
    contents: &Contents,
    interval: (i64, i64),
    dice: &mut Dice,
) -> Block {
    if rows * columns == 0 {
        return Block { rows, columns, values: Vec::new() };
    }
    let shape = rectangle(columns, rows);
    let palette = palette(contents, interval, dice);
    let (floor, wall) = (palette[0], palette[1 % palette.len()]);
    let has_quantities = interval.0.abs_diff(interval.1) >= KINDS;
    let values = match dice.below(10) {
        0..6 if has_quantities => quantities(shape, interval, dice),
        0..2 => mix(shape.area(), &palette, dice),
        _ => {
            let mut values: Vec<_> =
                walls(shape, dice).into_iter().map(|is_wall| if is_wall { wall } else { floor }).collect();
            // Other kinds of cell are often sources or goals, of which there are few.
            for &value in palette.iter().skip(2) {
                for _ in 0..dice.pick(&[0, 1, 1, 1, 2, 2, 3, shape.area() / 8]) {
                    values[place(shape, dice)] = value;
                }
            }
            values
        }
    };
    let mut block = Block { rows, columns, values };
    // Problems often promise a wall round the grid, or that its first and last cell are open.
    let has_border = contents.border.is_some() || rows.min(columns) > 2 && dice.one_in(7);
    if has_border {
        let edge: Vec<_> = (0..shape.area()).filter(|&at| block.is_on_edge(at)).collect();
        let value = if dice.one_in(3) { floor } else { wall };
        edge.into_iter().for_each(|at| block.values[at] = value);
    } else if palette.len() == 2 && dice.below(10) < 7 {
        (block.values[0], block.values[shape.area() - 1]) = (floor, floor);
    }
    for &marker in &contents.once {
        let is_free =
            |&at: &usize| !(contents.once.contains(&block.values[at]) || has_border && block.is_on_edge(at));
        let places: Vec<_> = (0..12).map(|_| place(shape, dice)).filter(is_free).collect();
        if let Some(&at) = places.iter().take(3).find(|&&at| block.values[at] == floor).or(places.first()) {
            block.values[at] = marker;
        }
    }
    block
}

/// A line of `length` letters, out of so many kinds.
pub(super) fn word(length: usize, letters: usize, dice: &mut Dice) -> Block {
    let mut palette: Vec<_> = (0..letters as i64).collect();
    dice.shuffle(&mut palette);
    let values = if dice.one_in(2) {
        mix(length, &palette, dice)
    } else {
        (0..length).map(|_| dice.pick(&palette)).collect()
    };
    Block { rows: 1, columns: length, values }
}

/// The values to draw with: the floor, then the wall, then the others.
fn palette(contents: &Contents, (low, high): (i64, i64), dice: &mut Dice) -> Vec<i64> {
    let mut palette: Vec<_> = match low.abs_diff(high) {
        0..KINDS => (low..=high).collect(),
        _ => {
            let near = dice.pick(&[low, 0.clamp(low, high - 1), high - 1]);
            let choices = [vec![low, high], vec![near, near + 1], vec![low, high, dice.integer(low, high)]];
            choices[dice.below(3)].clone()
        }
    };
    palette.retain(|value| !contents.once.contains(value));
    dice.shuffle(&mut palette);
    let letter = |choices: &str| {
        contents.letters.iter().position(|&letter| choices.contains(letter)).map(|at| at as i64)
    };
    let usual = match contents.letters[..] {
        // Between 0 and 1, either may be the floor.
        [] if palette.len() > 2 => [Some(0), Some(-1)],
        _ => [letter("."), letter("#")],
    };
    for (place, value) in usual.into_iter().enumerate() {
        let found = palette.iter().position(|&other| Some(other) == value);
        if let Some(at) = found.filter(|_| place < palette.len() && !dice.one_in(6)) {
            palette.swap(place, at);
        }
    }
    if palette.is_empty() { vec![low] } else { palette }
}

/// The index of a cell, which is often in a corner.
fn place(shape: Shape, dice: &mut Dice) -> usize {
    let corners = [0, shape.width() - 1, shape.area() - shape.width(), shape.area() - 1];
    if dice.one_in(3) { dice.pick(&corners) } else { dice.below(shape.area()) }
}

/// Random values, of which some are common and some rare.
fn mix(count: usize, palette: &[i64], dice: &mut Dice) -> Vec<i64> {
    let shares = palette.iter().flat_map(|&value| vec![value; dice.pick(&[1, 1, 2, 4, 12])]);
    let urn: Vec<_> = shares.collect();
    (0..count).map(|_| dice.pick(&urn)).collect()
}

/// Whether each cell is a wall.
fn walls(shape: Shape, dice: &mut Dice) -> Vec<bool> {
    let turn = Symmetry {
        transpose: dice.one_in(2),
        ..if dice.one_in(3) { Symmetry::mirror(dice) } else { Symmetry::default() }
    };
    let turned = turn.shape(shape);
    let (Cell { x: some_x, y: some_y }, other_y) = (dice.cell(turned), dice.below(turned.height()));
    let percent = dice.pick(&[10, 20, 30, 40, 50, 65]);
    let terrain = |terrain: Terrain, dice: &mut Dice| {
        let grid = terrain.grid(turned, dice);
        turned.cells().map(|cell| !grid.is_open(cell)).collect()
    };
    let drawn =
        |is_wall: &dyn Fn(usize, usize) -> bool| turned.cells().map(|cell| is_wall(cell.x, cell.y)).collect();
    let mut walls: Vec<bool> = match dice.below(20) {
        0..5 => turned.cells().map(|_| dice.below(100) < percent).collect(),
        5..8 => terrain(Terrain::Rubble(percent), dice),
        8 | 9 => terrain(Terrain::Corridors, dice),
        10 | 11 => terrain(Terrain::Snake, dice),
        12 => terrain(dice.pick(&[Terrain::Spiral, Terrain::Stairs, Terrain::Rooms]), dice),
        13 | 14 => drawn(&|_, _| false),
        // A corner that is walled off, a wall or two right across, a chessboard, and a ring.
        15 => drawn(&|x, y| x + y == (some_x + some_y).max(1)),
        16 | 17 => drawn(&|_, y| y == some_y || y == other_y),
        18 => drawn(&|x, y| (x + y) % 2 == 1),
        _ => drawn(&|x, y| x.abs_diff(some_x).max(y.abs_diff(some_y)) == 1 + other_y / 3),
    };
    // A few changes make gaps, shortcuts and dead ends. On an open floor they make a lone wall.
    for _ in 0..dice.pick(&[0, 0, 1, 1, 2, 3, shape.area() / 10]) {
        walls[dice.below(shape.area())] ^= true;
    }
    shape.cells().map(|cell| walls[turned.index(turn.cell(shape, cell))]).collect()
}

/// Heights, costs and the like.
fn quantities(shape: Shape, (low, high): (i64, i64), dice: &mut Dice) -> Vec<i64> {
    let (kind, is_falling, spread) = (dice.below(8), dice.one_in(2), dice.pick(&[2, 4, 6]));
    let mut rising = |ranks: Vec<usize>, noise| {
        let height = |rank: usize| {
            let rise = rank as i64 + dice.integer(0, noise);
            if is_falling { high.saturating_sub(rise).max(low) } else { low.saturating_add(rise).min(high) }
        };
        ranks.into_iter().map(height).collect()
    };
    match kind {
        // One long slope, which winds through every cell or runs from corner to corner.
        0 => {
            let mut ranks = vec![0; shape.area()];
            track::cells(&track::snake(shape), 1)
                .enumerate()
                .for_each(|(rank, cell)| ranks[shape.index(cell)] = rank);
            rising(ranks, 0)
        }
        1 => rising(shape.cells().map(|cell| cell.x + cell.y).collect(), spread / 2 - 1),
        // Values near one end of the range, so that they tie or overflow.
        2..5 => rising(vec![0; shape.area()], spread),
        _ => (0..shape.area()).map(|_| dice.integer(low, high)).collect(),
    }
}
