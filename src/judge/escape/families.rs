//! The generators of escape.

use super::Letters;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::judge::case::Shrinkable;
use crate::judge::family::{rectangle, square};
use crate::judge::symmetry::Symmetry;
use crate::judge::{Dice, Family, track};
use crate::{Cell, Shape};

pub(super) const ALL: &[Family<Letters>] = &[
    Family::new("random", "random arrows: many short paths and small loops", |dice, side| {
        noise(square(side), dice)
    }),
    Family::new("tiny", "at most 12 cells", tiny),
    Family::new(
        "snake",
        "one path through every cell, to catch deep recursion and quadratic work",
        |dice, side| across_or_down(snake(square(side)), dice),
    ),
    Family::new("snake-back", "the same path from the last row to the first", |dice, side| {
        across_or_down(snake(square(side)).turned(Symmetry::FLIP_Y), dice)
    }),
    Family::new("snake-into-loop", "one path through every cell that ends in a loop", |dice, side| {
        across_or_down(trapped(square(side), &track::snake(square(side))), dice)
    }),
    Family::new("spiral", "one path that spirals from the middle to the edge", |dice, side| {
        spiral(square(side)).turned(Symmetry::mirror(dice))
    }),
    Family::new("ring", "the longest loop that fits", |dice, side| across_or_down(ring(square(side)), dice)),
    Family::new("rivers", "every cell escapes, through one of a few outlets", |dice, side| {
        rivers(square(side), Growth::Anywhere, dice)
    }),
    Family::new(
        "dammed",
        "rivers with some arrows turned, so that whole basins are trapped",
        |dice, side| dammed(rivers(square(side), Growth::Anywhere, dice), side, dice),
    ),
    Family::new("winding", "long paths that join each other, a few of them trapped", |dice, side| {
        dammed(rivers(square(side), Growth::AtTheTip, dice), 2, dice)
    }),
    Family::new("outward", "each arrow points to the nearest edge: the largest answer", |_, side| {
        let gaps = |cell: Cell| [cell.y, side - 1 - cell.x, side - 1 - cell.y, cell.x];
        let nearest =
            |cell| Direction::ALL.into_iter().min_by_key(|&direction| gaps(cell)[direction as usize]);
        Letters::from_fn(square(side), |cell| nearest(cell).unwrap_or(Up))
    }),
    Family::new("fenced", "random arrows with few ways off the grid", |dice, side| {
        fenced(square(side), dice)
    }),
    Family::new("tall", "few columns, to catch swapped rows and columns", |dice, side| tall(side, dice)),
    Family::new("wide", "few rows, to catch swapped rows and columns", |dice, side| {
        tall(side, dice).turned(Symmetry::TRANSPOSE)
    }),
];

fn noise(shape: Shape, dice: &mut Dice) -> Letters {
    Letters { shape, directions: dice.directions(shape.area()) }
}

fn fenced(shape: Shape, dice: &mut Dice) -> Letters {
    Letters::from_fn(shape, |cell| {
        let direction = dice.direction();
        if shape.offset(cell, direction.delta()).is_none() && !dice.one_in(4) {
            direction.opposite()
        } else {
            direction
        }
    })
}

fn tall(side: usize, dice: &mut Dice) -> Letters {
    let shape = rectangle(3 + side / 64, side);
    dammed(rivers(shape, Growth::AtTheTip, dice), 3, dice)
}

/// Rows or columns: either way the first cell stays where it is.
fn across_or_down(letters: Letters, dice: &mut Dice) -> Letters {
    if dice.one_in(2) { letters.turned(Symmetry::TRANSPOSE) } else { letters }
}

/// Arrows along a path from the top left. Those of the other cells, and of its last, point down.
fn along(shape: Shape, steps: &[Direction]) -> Letters {
    let mut letters = Letters { shape, directions: vec![Down; shape.area()] };
    track::cells(steps, 1).zip(steps).for_each(|(cell, &direction)| letters.point(cell, direction));
    letters
}

fn snake(shape: Shape) -> Letters {
    along(shape, &track::snake(shape))
}

/// Arrows along a path whose last cell points back.
fn trapped(shape: Shape, steps: &[Direction]) -> Letters {
    along(shape, &[steps, &[steps[steps.len() - 1].opposite()]].concat())
}

fn spiral(shape: Shape) -> Letters {
    let steps = track::spiral(shape);
    let mut letters = Letters { shape, directions: vec![Left; shape.area()] };
    track::cells(&steps, 1)
        .skip(1)
        .zip(&steps)
        .for_each(|(cell, direction)| letters.point(cell, direction.opposite()));
    letters
}

/// A snake through an even number of rows, which comes back up the first column.
fn ring(shape: Shape) -> Letters {
    let rows = shape.height() & !1;
    let snake = track::snake(rectangle(shape.width() - 1, rows));
    along(shape, &[vec![Right], snake, vec![Left], vec![Up; rows - 1]].concat())
}

/// Where a river gains its next cell.
#[derive(Clone, Copy, PartialEq)]
enum Growth {
    Anywhere,
    AtTheTip,
}

/// Trees grown inward from a few mouths on the edge.
fn rivers(shape: Shape, growth: Growth, dice: &mut Dice) -> Letters {
    let mut directions = vec![None; shape.area()];
    let mut growing = Vec::new();
    for _ in 0..dice.between(1, shape.width().min(9) - 1) {
        let (Cell { x, y }, direction) = (dice.cell(shape), dice.direction());
        let mouths = [(x, 0), (shape.width() - 1, y), (x, shape.height() - 1), (0, y)];
        growing.push((Cell::new(mouths[direction as usize].0, mouths[direction as usize].1), direction));
    }
    while !growing.is_empty() {
        let next = if growth == Growth::Anywhere { dice.below(growing.len()) } else { growing.len() - 1 };
        let (cell, downstream) = growing.swap_remove(next);
        if directions[shape.index(cell)].is_none() {
            directions[shape.index(cell)] = Some(downstream);
            let order = if growth == Growth::Anywhere { Direction::ALL } else { dice.shuffled_directions() };
            let beside = order
                .into_iter()
                .filter_map(|direction| Some((shape.offset(cell, direction.delta())?, direction.opposite())));
            growing.extend(beside.filter(|&(next, _)| directions[shape.index(next)].is_none()));
        }
    }
    Letters { shape, directions: directions.into_iter().flatten().collect() }
}

fn dammed(mut letters: Letters, dams: usize, dice: &mut Dice) -> Letters {
    (0..dams).for_each(|_| letters.point(dice.cell(letters.shape), dice.direction()));
    letters
}

/// Any of the other families in small, since random arrows alone seldom make a long path or loop.
fn tiny(dice: &mut Dice, side: usize) -> Letters {
    let shape = rectangle(3, dice.between(3, side.min(4)));
    let letters = match dice.below(10) {
        0 => snake(shape),
        1 => spiral(shape),
        2 => ring(shape),
        3 => trapped(shape, &track::spiral(shape)),
        4 | 5 => rivers(shape, Growth::AtTheTip, dice),
        6 | 7 => fenced(shape, dice),
        _ => noise(shape, dice),
    };
    let letters = (0..dice.below(3)).fold(letters, |letters, _| letters.mutated(dice));
    across_or_down(letters.turned(Symmetry::mirror(dice)), dice)
}
