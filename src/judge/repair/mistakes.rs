//! How repair goes wrong. Most models are the textbook search with one rule changed.

use std::collections::VecDeque;

use super::{LIMIT, with_commands};
use crate::judge::Case;
use crate::judge::mistake::Prediction::{self, Fails, Prints};
use crate::judge::mistake::{Mistake, wrapped};
use crate::judge::symmetry::Symmetry;
use crate::repair::{self, Maze};
use crate::{Cell, Direction, route};

use Flaw::*;

pub(super) const ALL: &[Mistake<Maze>] = &[
    Mistake::new(
        "substitution",
        "counts replacing a letter as one edit",
        "A replacement is a deletion and an insertion, so it costs two",
        |maze, _| search(maze, Replaces),
    ),
    Mistake::new(
        "run-past-exit",
        "wants the robot on the exit after the last command",
        "The robot stops as soon as it reaches the exit",
        |maze, _| search(maze, RunsPastExit),
    ),
    Mistake::new(
        "delete-the-rest",
        "pays to delete the commands that are left at the exit",
        "The robot ignores them at no cost",
        |maze, _| search(maze, DeletesTheRest),
    ),
    Mistake::new(
        "bump-is-free",
        "pays to delete a command that is blocked",
        "The robot ignores such a command at no cost",
        |maze, _| search(maze, PaysFor { walls: true, edges: true }),
    ),
    Mistake::new(
        "edge-bump",
        "pays to delete a command that leads off the grid",
        "The robot ignores it at no cost, like one into a wall",
        |maze, _| search(maze, PaysFor { walls: false, edges: true }),
    ),
    Mistake::new(
        "wall-bump",
        "pays to delete a command that leads into a wall",
        "The robot ignores it at no cost, like one off the grid",
        |maze, _| search(maze, PaysFor { walls: true, edges: false }),
    ),
    Mistake::new(
        "no-insert-at-end",
        "inserts nothing after the last command",
        "A letter can be inserted anywhere",
        |maze, _| search(maze, NoInsertAt(maze.commands.len())),
    ),
    Mistake::new(
        "no-insert-at-start",
        "inserts nothing before the first command",
        "A letter can be inserted anywhere",
        |maze, _| search(maze, NoInsertAt(0)),
    ),
    Mistake::new(
        "edits-at-the-end",
        "adds letters only after the last command",
        "A letter can be inserted or deleted anywhere",
        |maze, _| {
            let trail = repair::run(&maze.grid, maze.start, maze.exit, &maze.commands);
            route::distance(&maze.grid, trail[trail.len() - 1], maze.exit).map_or(Fails, found)
        },
    ),
    Mistake::new(
        "greedy",
        "follows some of the commands and then goes straight to the exit",
        "The fewest edits may be spread over the whole string",
        |maze, _| {
            let trail = repair::run(&maze.grid, maze.start, maze.exit, &maze.commands);
            route::distances(&maze.grid, &trail)
                .map_or(Fails, |field| found(field.get(maze.exit).map(|steps| steps as usize)))
        },
    ),
    Mistake::new(
        "shortest-routes-only",
        "matches the commands only to shortest routes",
        "A longer route can need fewer edits",
        |maze, _| search(maze, OnlyNearer),
    ),
    Mistake::with_variants(
        "plain-queue",
        "searches with a plain queue and keeps the first cost that it finds",
        "Running a command costs 0, so that move belongs at the front of a deque",
        ORDERS,
        |maze, order| search_in_order(maze, PlainQueue, order),
    ),
    Mistake::with_variants(
        "closed-on-push",
        "marks a state as visited when it pushes it",
        "A move that costs 0 can still improve that state, so compare costs, or mark it when you pop it",
        ORDERS,
        |maze, order| search_in_order(maze, ClosesOnPush, order),
    ),
    Mistake::with_variants(
        "visited-by-cell",
        "visits each cell only once",
        "A state is a cell together with the number of commands used",
        ORDERS,
        |maze, order| search_in_order(maze, VisitsCellsOnce, order),
    ),
    Mistake::new(
        "start-is-wall",
        "takes the start's letter for a wall",
        "The start is an open cell, and the robot may come back to it",
        |maze, _| search(maze, StartIsWall),
    ),
    Mistake::new(
        "through-walls",
        "lets an inserted letter step onto a wall",
        "Walls block inserted letters too",
        |maze, _| search(maze, InsertsOntoWalls),
    ),
    Mistake::new(
        "row-wrap",
        "lets a step off the side of the grid come back on the next row",
        "The edge blocks the robot, so test the column as well as the index",
        |maze, _| search(maze, WrapsRows),
    ),
    Mistake::new(
        "swapped-sides",
        "swaps rows and columns when it tests for the edge",
        "The first number of the input is the rows, and the second the columns",
        |maze, _| search(maze, SwapsSides),
    ),
    Mistake::new("up-is-down", "swaps U and D", "U goes toward the first row", |maze, _| {
        misread(maze, Symmetry::FLIP_Y)
    }),
    Mistake::new(
        "swapped-axes",
        "changes the row on L and R, and the column on U and D",
        "L and R change the column",
        |maze, _| misread(maze, Symmetry::TRANSPOSE),
    ),
    Mistake::new(
        "last-command",
        "never runs the last command",
        "Every command is run until the robot reaches the exit",
        |maze, _| Prints(without_last(maze)),
    ),
    Mistake::new(
        "49-commands",
        "has an array with no room for 50 commands",
        "From 0 to 50 commands can be used, which takes 51 places",
        |maze: &Maze, right| Fails.when(maze.commands.len() == LIMIT && without_last(maze) != right, right),
    )
    .needs("limits"),
    Mistake::new(
        "49-rows",
        "has an array with no room for row 50 or column 50",
        "A grid can have 50 of each",
        |maze: &Maze, right| Fails.when(maze.exit == Cell::new(LIMIT - 1, LIMIT - 1), right),
    )
    .needs("limits"),
    Mistake::new(
        "small-infinity",
        "has too small a value for infinity, or too small a type for a cost",
        "Answers go past 1,600",
        |_, right| Fails.when(right >= 100, right),
    )
    .needs("longest"),
    Mistake::new(
        "half-the-cells",
        "assumes that the answer is at most about half the cells",
        "A winding corridor can cover two thirds of them",
        |_, right| Fails.when(right > 1500, right),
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
    edits.map_or(Fails, |edits| Prints(edits as i64))
}

fn misread(maze: &Maze, symmetry: Symmetry) -> Prediction {
    Prints(
        with_commands(maze, maze.commands.iter().map(|&direction| symmetry.direction(direction)).collect())
            .answer(),
    )
}

fn without_last(maze: &Maze) -> i64 {
    with_commands(maze, maze.commands[..maze.commands.len() - 1].to_vec()).answer()
}

/// A move of the search.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Run,
    Delete,
    Insert(Direction),
}

/// How many ways to list the moves are modelled; see [`moves`].
const ORDERS: usize = 120 * 3 * 2;

/// The moves as one program tries them, and whether it inserts the letter that it could run for free.
/// A right search may leave out that insertion, and deletions too, since an insertion can undo a step.
fn moves(order: usize) -> (Vec<Move>, bool) {
    // A stride with no factor in common with `ORDERS` makes the first few orders very different.
    let mut digits = order * 277 % ORDERS;
    let mut digit = |base| (digits % base, digits /= base).0;
    let mut unused = Vec::from_iter([Move::Delete].into_iter().chain(Direction::ALL.map(Move::Insert)));
    let mut moves: Vec<_> = (1..=5).rev().map(|count| unused.remove(digit(count))).collect();
    let run = digit(3);
    moves.retain(|&step| step != Move::Delete || run != 2);
    moves.insert(if run == 1 { moves.len() } else { 0 }, Move::Run);
    (moves, digit(2) == 0)
}

fn search(maze: &Maze, flaw: Flaw) -> Prediction {
    search_in_order(maze, flaw, 0)
}

/// A 0-1 breadth-first search over a cell and the number of commands used.
fn search_in_order(maze: &Maze, flaw: Flaw, order: usize) -> Prediction {
    let (moves, inserts_next_command) = moves(order);
    let (shape, count) = (maze.grid.shape(), maze.commands.len());
    let state =
        |cell, used| shape.index(cell) + if flaw == VisitsCellsOnce { 0 } else { used * shape.area() };
    let to_exit =
        (flaw == OnlyNearer).then(|| route::distances(&maze.grid, &[maze.exit]).expect("the exit is open"));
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
            let is_detour = to_exit.as_ref().is_some_and(|to_exit| to_exit.get(next) > to_exit.get(cell));
            if cost + edits < *known && !closed && !is_detour {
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
        for &step in &moves {
            match (step, maze.commands.get(used)) {
                (Move::Run, Some(&command)) => {
                    let ahead = beside(maze, cell, command, flaw);
                    match (ahead.filter(is_open), flaw) {
                        (Some(next), _) => offer(next, used + 1, 0),
                        (None, PaysFor { walls, edges }) if if ahead.is_some() { walls } else { edges } => {}
                        (None, _) => offer(cell, used + 1, 0),
                    }
                }
                (Move::Delete, Some(_)) => offer(cell, used + 1, 1),
                (Move::Insert(direction), command) if inserts_next_command || command != Some(&direction) => {
                    let Some(next) = beside(maze, cell, direction, flaw) else { continue };
                    if flaw != NoInsertAt(used) && (is_open(&next) || flaw == InsertsOntoWalls) {
                        offer(next, used, 1);
                    }
                    if flaw == Replaces && used < count && is_open(&next) {
                        offer(next, used + 1, 1);
                    }
                }
                _ => {}
            }
        }
    }
    Fails
}

/// The next cell in a direction, wall or not, unless the program takes it to be off the grid.
fn beside(maze: &Maze, cell: Cell, direction: Direction, flaw: Flaw) -> Option<Cell> {
    let shape = maze.grid.shape();
    match flaw {
        WrapsRows => wrapped(shape, cell, direction),
        SwapsSides => shape
            .offset(cell, direction.delta())
            .filter(|&next| Symmetry::TRANSPOSE.shape(shape).contains(next)),
        _ => shape.offset(cell, direction.delta()),
    }
}
