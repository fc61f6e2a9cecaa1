//! How repair goes wrong. Most models are the textbook search with one rule changed.

use std::collections::VecDeque;

use super::{LIMIT, with_commands};
use crate::judge::Prediction::{self, Garbles, Prints};
use crate::judge::mistake::wrapped;
use crate::judge::symmetry::Symmetry;
use crate::judge::{Case, Mistake};
use crate::repair::{self, Maze};
use crate::{Cell, Direction, route};

use Flaw::*;

pub(super) const ALL: &[Mistake<Maze>] = &[
    Mistake::new(
        "substitution",
        "replacing a letter counts as one edit, but it is a deletion and an insertion",
        |maze, _| search(maze, Replaces),
    ),
    Mistake::new(
        "run-past-exit",
        "the robot must be on the exit after the last command, but it stops as soon as it gets there",
        |maze, _| search(maze, RunsPastExit),
    ),
    Mistake::new(
        "delete-the-rest",
        "commands that are left at the exit are deleted, but the robot ignores them at no cost",
        |maze, _| search(maze, DeletesTheRest),
    ),
    Mistake::new(
        "bump-is-free",
        "a blocked command has to be deleted, but the robot ignores it at no cost",
        |maze, _| search(maze, PaysFor { walls: true, edges: true }),
    ),
    Mistake::new(
        "edge-bump",
        "a command off the grid has to be deleted, but it is ignored like one into a wall",
        |maze, _| search(maze, PaysFor { walls: false, edges: true }),
    ),
    Mistake::new(
        "wall-bump",
        "a command into a wall has to be deleted, but it is ignored like one off the grid",
        |maze, _| search(maze, PaysFor { walls: true, edges: false }),
    ),
    Mistake::new("no-insert-at-end", "nothing can be inserted after the last command", |maze, _| {
        search(maze, NoInsertAt(maze.commands.len()))
    }),
    Mistake::new("no-insert-at-start", "nothing can be inserted before the first command", |maze, _| {
        search(maze, NoInsertAt(0))
    }),
    Mistake::new(
        "edits-at-the-end",
        "letters are only added after the last command, but they can go anywhere",
        |maze, _| {
            let trail = repair::run(&maze.grid, maze.start, maze.exit, &maze.commands);
            route::distance(&maze.grid, trail[trail.len() - 1], maze.exit).map_or(Garbles, found)
        },
    ),
    Mistake::new(
        "greedy",
        "the robot follows the commands and is then led straight to the exit, but edits can be spread out",
        |maze, _| {
            let trail = repair::run(&maze.grid, maze.start, maze.exit, &maze.commands);
            route::distances(&maze.grid, &trail)
                .map_or(Garbles, |field| found(field.get(maze.exit).map(|steps| steps as usize)))
        },
    ),
    Mistake::new(
        "shortest-routes-only",
        "the commands are matched to a shortest route, but a longer route can need fewer edits",
        |maze, _| search(maze, OnlyNearer),
    ),
    Mistake::new(
        "plain-queue",
        "a plain breadth-first search keeps the first cost it finds, but running a command costs 0",
        |maze, _| search(maze, PlainQueue),
    ),
    Mistake::new(
        "closed-on-push",
        "a state is closed when it is pushed, but a move that costs 0 can still improve it",
        |maze, _| search(maze, ClosesOnPush),
    ),
    Mistake::new(
        "visited-by-cell",
        "a cell is visited only once, but a state is a cell and the number of commands used",
        |maze, _| search(maze, VisitsCellsOnce),
    ),
    Mistake::new(
        "start-is-wall",
        "the start's letter is taken for a wall, but it is an open cell",
        |maze, _| search(maze, StartIsWall),
    ),
    Mistake::new("through-walls", "an inserted letter may step onto a wall", |maze, _| {
        search(maze, InsertsOntoWalls)
    }),
    Mistake::new("row-wrap", "a step off the side of the grid comes back on the next row", |maze, _| {
        search(maze, WrapsRows)
    }),
    Mistake::new("swapped-sides", "rows and columns are swapped in the test for the edge", |maze, _| {
        search(maze, SwapsSides)
    }),
    Mistake::new("up-is-down", "U and D are swapped: U goes toward the first row", |maze, _| {
        misread(maze, Symmetry::FLIP_Y)
    }),
    Mistake::new("swapped-axes", "L and R change the row, and U and D the column", |maze, _| {
        misread(maze, Symmetry::TRANSPOSE)
    }),
    Mistake::new("last-command", "the last command is never run", |maze, _| Prints(without_last(maze))),
    Mistake::new(
        "49-commands",
        "an array has no room for 50 commands: from 0 to 50 of them can be used up",
        |maze: &Maze, right| Garbles.when(maze.commands.len() == LIMIT && without_last(maze) != right, right),
    )
    .needs("limits"),
    Mistake::new("49-rows", "an array has no room for row 50 or column 50", |maze: &Maze, right| {
        Garbles.when(maze.exit == Cell::new(LIMIT - 1, LIMIT - 1), right)
    })
    .needs("limits"),
    Mistake::new(
        "small-infinity",
        "the value for infinity, or the type of a cost, is too small: answers go past 1,600",
        |_, right| Garbles.when(right >= 100, right),
    )
    .needs("longest"),
    Mistake::new(
        "half-the-cells",
        "costs are capped near half the cells, but a corridor can take in two thirds of them",
        |_, right| Garbles.when(right > 1500, right),
    )
    .needs("longest"),
];

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    Replaces,
    RunsPastExit,
    DeletesTheRest,
    PaysFor { walls: bool, edges: bool },
    NoInsertAt(usize),
    OnlyNearer,
    PlainQueue,
    ClosesOnPush,
    VisitsCellsOnce,
    StartIsWall,
    InsertsOntoWalls,
    WrapsRows,
    SwapsSides,
}

fn found(edits: Option<usize>) -> Prediction {
    edits.map_or(Garbles, |edits| Prints(edits as i64))
}

fn misread(maze: &Maze, symmetry: Symmetry) -> Prediction {
    Prints(with_commands(maze, maze.commands.iter().map(|&way| symmetry.direction(way)).collect()).answer())
}

fn without_last(maze: &Maze) -> i64 {
    with_commands(maze, maze.commands[..maze.commands.len() - 1].to_vec()).answer()
}

/// A 0-1 breadth-first search over a cell and the number of commands used.
fn search(maze: &Maze, flaw: Flaw) -> Prediction {
    let (shape, count) = (maze.grid.shape(), maze.commands.len());
    let state =
        |cell, used| shape.index(cell) + if flaw == VisitsCellsOnce { 0 } else { used * shape.area() };
    let to_exit = route::distances(&maze.grid, &[maze.exit]).expect("the exit is open");
    let mut best = vec![usize::MAX; shape.area() * (count + 1)];
    best[state(maze.start, 0)] = 0;
    let mut queue = VecDeque::from([(maze.start, 0, 0)]);
    while let Some((cell, used, cost)) = queue.pop_front() {
        if cell == maze.exit && (used == count || !matches!(flaw, RunsPastExit | DeletesTheRest)) {
            return found(Some(cost));
        }
        let mut offer = |next: Cell, used, edits| {
            let known = &mut best[state(next, used)];
            let closed = matches!(flaw, PlainQueue | ClosesOnPush) && *known != usize::MAX;
            let strays = flaw == OnlyNearer && to_exit.get(next) > to_exit.get(cell);
            if cost + edits < *known && !closed && !strays {
                *known = cost + edits;
                match edits == 0 && flaw != PlainQueue {
                    true => queue.push_front((next, used, cost)),
                    false => queue.push_back((next, used, cost + edits)),
                }
            }
        };
        if cell == maze.exit && flaw == DeletesTheRest {
            offer(cell, used + 1, 1);
            continue;
        }
        let is_open = |&next: &Cell| maze.grid.is_open(next) && (flaw != StartIsWall || next != maze.start);
        if let Some(&command) = maze.commands.get(used) {
            let ahead = beside(maze, cell, command, flaw);
            match (ahead.filter(is_open), flaw) {
                (Some(next), _) => offer(next, used + 1, 0),
                (None, PaysFor { walls, edges }) if if ahead.is_some() { walls } else { edges } => {}
                (None, _) => offer(cell, used + 1, 0),
            }
            offer(cell, used + 1, 1);
        }
        for next in Direction::ALL.into_iter().filter_map(|way| beside(maze, cell, way, flaw)) {
            if flaw != NoInsertAt(used) && (is_open(&next) || flaw == InsertsOntoWalls) {
                offer(next, used, 1);
            }
            if flaw == Replaces && used < count && is_open(&next) {
                offer(next, used + 1, 1);
            }
        }
    }
    Garbles
}

/// The next cell in a direction, wall or not, unless the program takes it to be off the grid.
fn beside(maze: &Maze, cell: Cell, way: Direction, flaw: Flaw) -> Option<Cell> {
    let shape = maze.grid.shape();
    match flaw {
        WrapsRows => wrapped(shape, cell, way),
        SwapsSides => {
            shape.offset(cell, way.delta()).filter(|&next| Symmetry::TRANSPOSE.shape(shape).contains(next))
        }
        _ => shape.offset(cell, way.delta()),
    }
}
