//! The generators of repair.

use super::Script::{self, Bumps, Detour, Noise, Overshoot, Replaced, Slips};
use super::Terrain::{self, Corridors, Open, Rooms, Rubble, Snake, Spiral, Stairs};
use super::script::{mirrored, reachable};
use super::{LIMIT, grid};
use crate::judge::case::BuiltIn;
use crate::judge::family::{rectangle, square};
use crate::judge::{Dice, Family};
use crate::repair::Maze;
use crate::{Cell, Shape};

const RUBBLE: Terrain = Rubble(22);

pub(super) const ALL: &[Family<Maze>] = &[
    Family::new("random", "random walls, ends and commands", |dice, side| {
        let (terrain, count) = (Rubble(dice.below(40)), dice.between(1, side.max(LIMIT).min(4 * side)));
        anywhere(square(side), terrain, Noise(count), dice)
    }),
    Family::new("tiny", "at most 12 cells and 6 commands", tiny),
    Family::new("limits", "corner to corner with 50 commands, all of them needed", |dice, side| {
        across(square(side), Rubble(dice.below(30)), Replaced(0), dice)
    }),
    Family::new("open", "no walls, so the most states and the most routes", |dice, side| {
        across(square(side), Open, Noise(2 * side), dice)
    }),
    Family::new("noise", "random walls, and commands that do not help", |dice, side| {
        across(square(side), RUBBLE, Noise(2 * side), dice)
    }),
    Family::new("short", "a long way to go, and few commands", |dice, side| {
        across(square(side), RUBBLE, Noise(dice.between(1, side.min(LIMIT))), dice)
    }),
    Family::new("slips", "a route with one letter in twenty wrong", |dice, side| {
        across(square(side), RUBBLE, Slips(20), dice)
    }),
    Family::new("replacement", "a route with a few letters replaced, at two edits each", |dice, side| {
        anywhere(square(side), RUBBLE, Replaced(dice.between(1, 8)), dice)
    }),
    Family::new("bumps", "a route with commands into walls, which are free", |dice, side| {
        anywhere(square(side), Rubble(35), Bumps, dice)
    }),
    Family::new("overshoot", "commands that go on after the exit", |dice, side| {
        anywhere(square(side), RUBBLE, Overshoot, dice)
    }),
    Family::new("detour", "a longer route needs fewer edits, to catch a greedy choice", |dice, side| {
        anywhere(square(side), RUBBLE, Detour, dice)
    }),
    Family::new("rooms", "rooms and doors", |dice, side| across(square(side), Rooms, Slips(10), dice)),
    Family::new("maze", "corridors and dead ends", |dice, side| {
        across(square(side), Corridors, Slips(20), dice)
    }),
    Family::new("spiral", "one corridor that turns all four ways", |dice, side| {
        across(square(side), Spiral, Slips(20), dice)
    }),
    Family::new("snake", "one corridor that runs back and forth, to catch deep recursion", |dice, side| {
        across(square(side), Snake, Noise(2 * side), dice)
    }),
    Family::new("longest", "the largest answers, to catch an infinity that is too small", |dice, side| {
        across(square(side), Stairs, Noise(1), dice)
    }),
    Family::new("tall", "few columns, to catch swapped rows and columns", |dice, side| {
        across(rectangle(narrow(side, dice), side), RUBBLE, Slips(5), dice)
    }),
    Family::new("wide", "few rows, to catch swapped rows and columns", |dice, side| {
        across(rectangle(side, narrow(side, dice)), RUBBLE, Slips(5), dice)
    }),
];

fn narrow(side: usize, dice: &mut Dice) -> usize {
    dice.between(1, (side / 2).min(3)) + side / 64
}

/// From a corner to the farthest cell.
fn across(shape: Shape, terrain: Terrain, script: Script, dice: &mut Dice) -> Maze {
    mirrored(&script.maze(terrain.grid(shape, dice), dice), dice)
}

/// Between two random cells, on rubble.
fn anywhere(shape: Shape, terrain: Terrain, script: Script, dice: &mut Dice) -> Maze {
    let grid = terrain.grid(shape, dice);
    let start = reachable(&grid, Cell::default(), dice);
    let exit = reachable(&grid, start, dice);
    mirrored(&script.between(grid, start, exit, dice), dice)
}

fn tiny(dice: &mut Dice, side: usize) -> Maze {
    loop {
        let (short, flat) = (dice.pick(&[1, 2, 2, 3, 3]).min(side), dice.one_in(2));
        let long = dice.between(short, (12 / short).min(side));
        let shape = if flat { rectangle(long, short) } else { rectangle(short, long) };
        let (percent, count) = (dice.pick(&[0, 15, 30]), dice.between(1, 6));
        let (start, exit) = (dice.cell(shape), dice.cell(shape));
        let grid = grid(shape, |cell| cell != start && cell != exit && dice.below(100) < percent);
        let maze = Maze { grid, start, exit, commands: dice.directions(count) };
        // Most mistakes need some way to go.
        if maze.violation().is_none() && (start.manhattan(exit) > 1 || dice.one_in(4)) {
            return maze;
        }
    }
}
