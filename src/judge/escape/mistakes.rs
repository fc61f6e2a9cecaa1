//! How escape goes wrong. Most models follow every arrow once and then misjudge the paths.

use super::Letters;
use crate::judge::Case;
use crate::judge::mistake::Prediction::{self, Crashes, Fails, Hangs, Prints};
use crate::judge::mistake::{Mistake, TOO_MANY_STEPS, wrapped};
use crate::judge::symmetry::Symmetry;
use crate::{Cell, Direction};

pub(super) const ALL: &[Mistake<Letters>] = &[
    Mistake::new(
        "seen-is-trapped",
        "counts a cell as trapped if an earlier path has visited it",
        "Such a cell ends the same way as that path",
        |letters, _| count(&traces(letters), |path| path.escapes && !path.joins && path.is_unvisited),
    ),
    Mistake::new(
        "seen-is-out",
        "counts a cell as escaping if an earlier path has visited it",
        "Such a cell ends the same way as that path",
        |letters, _| count(&traces(letters), |path| path.escapes || path.joins || !path.is_unvisited),
    ),
    Mistake::new(
        "joining-is-trapped",
        "counts a path as trapped if it joins an earlier one",
        "It ends the same way as the path that it joins",
        |letters, _| count(&traces(letters), |path| path.escapes && !path.joins),
    ),
    Mistake::new(
        "joining-is-out",
        "counts a path as escaping if it joins an earlier one",
        "It ends the same way as the path that it joins",
        |letters, _| count(&traces(letters), |path| path.escapes || path.joins),
    ),
    Mistake::new(
        "loop-is-out",
        "counts a path as escaping if it meets itself",
        "Such a path is a loop, and never leaves the grid",
        |letters, _| Prints(letters.shape.area() as i64),
    ),
    Mistake::new(
        "outlets-only",
        "counts only the cells that point off the grid",
        "Every cell that leads to one of them escapes too",
        |letters, _| within(letters, 1),
    ),
    Mistake::new(
        "only-loops-trapped",
        "counts only the cells of a loop as trapped",
        "The cells that lead into a loop are trapped too",
        |letters, _| count(&traces(letters), |path| path.escapes || path.steps > path.loop_length),
    ),
    Mistake::new(
        "loop-through-start",
        "notices a loop only when the path returns to its start",
        "A path can start outside the loop that it ends in",
        |letters, right| {
            Hangs.when(traces(letters).iter().any(|w| !w.escapes && w.steps > w.loop_length), right)
        },
    ),
    Mistake::new(
        "short-loops-only",
        "notices only loops of two or four arrows",
        "A loop can have any even length",
        |letters, right| Hangs.when(traces(letters).iter().any(|path| path.loop_length > 4), right),
    ),
    Mistake::new(
        "few-steps",
        "gives up on a path after rows + columns steps",
        "A path can pass through every cell",
        |letters, _| within(letters, letters.shape.width() + letters.shape.height()),
    ),
    Mistake::new(
        "one-step-short",
        "gives up on a path one step too early",
        "The longest path takes rows × columns steps to leave the grid",
        |letters, _| within(letters, letters.shape.area() - 1),
    ),
    Mistake::new(
        "row-wrap",
        "lets a step off the side of the grid come back on the next row",
        "Such a step leaves the grid, so test the column as well as the index",
        |letters, _| escaping(letters, |cell, direction| wrapped(letters.shape, cell, direction)),
    ),
    Mistake::new(
        "negative-index",
        "reads row or column -1 as the last one, as Python's lists do",
        "Row or column -1 is off the grid",
        |letters, _| {
            let (last_x, last_y) = (letters.shape.width() - 1, letters.shape.height() - 1);
            escaping(letters, |cell, direction| match (direction, cell) {
                (Direction::Left, Cell { x: 0, y }) => Some(Cell::new(last_x, y)),
                (Direction::Up, Cell { x, y: 0 }) => Some(Cell::new(x, last_y)),
                _ => letters.shape.offset(cell, direction.delta()),
            })
        },
    ),
    Mistake::new(
        "early-edge",
        "counts the first row and column as off the grid",
        "They are part of it",
        |letters, _| {
            escaping(letters, |cell, direction| {
                letters.shape.offset(cell, direction.delta()).filter(|at| at.x > 0 && at.y > 0)
            })
        },
    ),
    Mistake::new(
        "swapped-sides",
        "swaps rows and columns when it tests for the edge",
        "The first number of the input is the rows, and the second the columns",
        |letters, right| {
            let swapped = Symmetry::TRANSPOSE.shape(letters.shape);
            let step = |cell, direction: Direction| {
                letters.shape.offset(cell, direction.delta()).filter(|&at| swapped.contains(at))
            };
            Fails.when(escaping(letters, step) != Prints(right), right)
        },
    ),
    Mistake::new("up-is-down", "swaps U and D", "U goes toward the first row", |letters, _| {
        misread(letters, Symmetry::FLIP_Y)
    }),
    Mistake::new(
        "swapped-axes",
        "changes the row on L and R, and the column on U and D",
        "L and R change the column",
        |letters, _| misread(letters, Symmetry::TRANSPOSE),
    ),
    Mistake::new(
        "recursion-limit",
        "recurses deeper than its language or its stack allows",
        "A path can be 250,000 cells long, so raise the limit or use a loop",
        |letters, right| Crashes.when(longest(letters) > 990, right),
    )
    .needs("snake"),
    Mistake::new(
        "deep-recursion",
        "has a raised stack or recursion limit that is still too low",
        "A path can be 250,000 cells long",
        |letters, right| Crashes.when(longest(letters) > 200_000, right),
    )
    .needs("snake"),
    Mistake::new(
        "quadratic",
        "follows a path that escapes again from each of its cells",
        "Store the outcome for every cell of the path",
        |letters, right| Hangs.when(work(letters, true) > TOO_MANY_STEPS, right),
    )
    .needs("snake"),
    Mistake::new(
        "quadratic-loops",
        "follows a trapped path again from each of its cells",
        "Store that outcome too, for every cell of the path",
        |letters, right| Hangs.when(work(letters, false) > TOO_MANY_STEPS, right),
    )
    .needs("snake-into-loop"),
    Mistake::new(
        "1000-steps",
        "gives up on a path after 1,000 steps",
        "A path can take 250,000",
        |letters, _| within(letters, 1000),
    )
    .needs("spiral"),
    Mistake::new("16-bits", "keeps a count in 16 bits", "The answer can be 250,000", |_, right| {
        Fails.when(right > i16::MAX.into(), right)
    })
    .needs("rivers"),
    Mistake::new(
        "499-rows",
        "has an array with no room for row 500 or column 500",
        "A grid can have 500 of each",
        |letters: &Letters, right| {
            let corner = Cell::new(499, 499);
            Fails.when(
                letters.shape.contains(corner) && traces(letters)[letters.shape.index(corner)].escapes,
                right,
            )
        },
    )
    .needs("outward"),
];

/// What is known about the path from one cell.
#[derive(Clone, Copy, Default)]
struct Trace {
    escapes: bool,
    /// The cells on it.
    steps: usize,
    /// The cells of the loop that it ends in, or 0.
    loop_length: usize,
    /// Whether it ran into a path from an earlier cell in row order.
    joins: bool,
    /// Whether no path from an earlier cell crosses its start.
    is_unvisited: bool,
}

fn traces(letters: &Letters) -> Vec<Trace> {
    follow(letters, |cell, direction| letters.shape.offset(cell, direction.delta()))
}

/// The path from each cell, where `step` says what an arrow leads to.
fn follow(letters: &Letters, step: impl Fn(Cell, Direction) -> Option<Cell>) -> Vec<Trace> {
    let shape = letters.shape;
    let mut paths = vec![Trace::default(); shape.area()];
    let mut seen = vec![false; shape.area()];
    let mut trail = Vec::new();
    for start in shape.cells() {
        let (mut next, is_unvisited) = (Some(start), !seen[shape.index(start)]);
        while let Some(cell) = next.filter(|&cell| !seen[shape.index(cell)]) {
            seen[shape.index(cell)] = true;
            trail.push(shape.index(cell));
            next = step(cell, letters.direction(cell));
        }
        let met = next.map(|cell| shape.index(cell));
        let mut path = match (met, trail.iter().position(|&index| Some(index) == met)) {
            (None, _) => Trace { escapes: true, ..Trace::default() },
            (Some(earlier), None) => Trace { joins: true, is_unvisited: false, ..paths[earlier] },
            (_, Some(entry)) => {
                let length = trail.len() - entry;
                let round = Trace { steps: length, loop_length: length, ..Trace::default() };
                trail.drain(entry..).for_each(|index| paths[index] = round);
                round
            }
        };
        while let Some(index) = trail.pop() {
            path.steps += 1;
            paths[index] = path;
        }
        paths[shape.index(start)].is_unvisited = is_unvisited;
    }
    paths
}

fn count(paths: &[Trace], counts: impl Fn(&Trace) -> bool) -> Prediction {
    Prints(paths.iter().filter(|path| counts(path)).count() as i64)
}

fn escaping(letters: &Letters, step: impl Fn(Cell, Direction) -> Option<Cell>) -> Prediction {
    count(&follow(letters, step), |path| path.escapes)
}

fn within(letters: &Letters, steps: usize) -> Prediction {
    count(&traces(letters), |path| path.escapes && path.steps <= steps)
}

fn misread(letters: &Letters, symmetry: Symmetry) -> Prediction {
    Prints(Letters::from_fn(letters.shape, |cell| symmetry.direction(letters.direction(cell))).answer())
}

fn longest(letters: &Letters) -> usize {
    traces(letters).iter().map(|path| path.steps).max().unwrap_or(0)
}

/// The steps of all the paths that escape, or of all that do not.
fn work(letters: &Letters, escapes: bool) -> u64 {
    traces(letters).iter().filter(|path| path.escapes == escapes).map(|path| path.steps as u64).sum()
}
