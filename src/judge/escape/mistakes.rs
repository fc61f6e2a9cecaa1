//! How escape goes wrong. Most models follow every arrow once and then misjudge the walks.

use super::Letters;
use crate::judge::Prediction::{self, Crashes, Garbles, Prints, Stalls};
use crate::judge::mistake::{TOO_MANY_STEPS, wrapped};
use crate::judge::symmetry::Symmetry;
use crate::judge::{Case, Mistake};
use crate::{Cell, Direction};

pub(super) const ALL: &[Mistake<Letters>] = &[
    Mistake::new(
        "seen-is-trapped",
        "a cell that an earlier walk has visited counts as a loop, but it ends as that walk did",
        |letters, _| count(&walks(letters), |walk| walk.escapes && !walk.joins && walk.is_fresh),
    ),
    Mistake::new(
        "seen-is-out",
        "a cell that an earlier walk has visited counts as out, but it ends as that walk did",
        |letters, _| count(&walks(letters), |walk| walk.escapes || walk.joins || !walk.is_fresh),
    ),
    Mistake::new(
        "joining-is-trapped",
        "a walk that joins an earlier one counts as trapped, but it ends as that one did",
        |letters, _| count(&walks(letters), |walk| walk.escapes && !walk.joins),
    ),
    Mistake::new(
        "joining-is-out",
        "a walk that joins an earlier one counts as out, but it ends as that one did",
        |letters, _| count(&walks(letters), |walk| walk.escapes || walk.joins),
    ),
    Mistake::new(
        "loop-is-out",
        "a walk that meets itself counts as out, but it is in a loop",
        |letters, _| Prints(letters.shape.area() as i64),
    ),
    Mistake::new(
        "outlets-only",
        "only the cells that point off the grid are counted, but so are all that lead to them",
        |letters, _| within(letters, 1),
    ),
    Mistake::new(
        "only-loops-trapped",
        "only the cells of a loop count as trapped, but so are those that lead into one",
        |letters, _| count(&walks(letters), |walk| walk.escapes || walk.steps > walk.loop_length),
    ),
    Mistake::new(
        "loop-through-start",
        "a loop is noticed only when the walk returns to its start, but it may start outside the loop",
        |letters, right| {
            Stalls.when(walks(letters).iter().any(|w| !w.escapes && w.steps > w.loop_length), right)
        },
    ),
    Mistake::new(
        "short-loops-only",
        "only loops of two or four arrows are noticed, but a loop can have any even length",
        |letters, right| Stalls.when(walks(letters).iter().any(|walk| walk.loop_length > 4), right),
    ),
    Mistake::new(
        "few-steps",
        "a walk is given up after rows + columns steps, but it can take in every cell",
        |letters, _| within(letters, letters.shape.width() + letters.shape.height()),
    ),
    Mistake::new(
        "one-step-short",
        "a walk is given up one step early: the longest takes rows × columns steps to get out",
        |letters, _| within(letters, letters.shape.area() - 1),
    ),
    Mistake::new("row-wrap", "a step off the side of the grid comes back on the next row", |letters, _| {
        escaping(letters, |cell, way| wrapped(letters.shape, cell, way))
    }),
    Mistake::new(
        "negative-index",
        "row or column -1 is read as the last one, as Python does, but it is off the grid",
        |letters, _| {
            let (last_x, last_y) = (letters.shape.width() - 1, letters.shape.height() - 1);
            escaping(letters, |cell, way| match (way, cell) {
                (Direction::Left, Cell { x: 0, y }) => Some(Cell::new(last_x, y)),
                (Direction::Up, Cell { x, y: 0 }) => Some(Cell::new(x, last_y)),
                _ => letters.shape.offset(cell, way.delta()),
            })
        },
    ),
    Mistake::new("early-edge", "the first row and column count as off the grid", |letters, _| {
        escaping(letters, |cell, way| {
            letters.shape.offset(cell, way.delta()).filter(|at| at.x > 0 && at.y > 0)
        })
    }),
    Mistake::new(
        "swapped-sides",
        "rows and columns are swapped in the test for the edge",
        |letters, right| {
            let swapped = Symmetry::TRANSPOSE.shape(letters.shape);
            let step = |cell, way: Direction| {
                letters.shape.offset(cell, way.delta()).filter(|&at| swapped.contains(at))
            };
            Garbles.when(escaping(letters, step) != Prints(right), right)
        },
    ),
    Mistake::new("up-is-down", "U and D are swapped: U goes toward the first row", |letters, _| {
        misread(letters, Symmetry::FLIP_Y)
    }),
    Mistake::new("swapped-axes", "L and R change the row, and U and D the column", |letters, _| {
        misread(letters, Symmetry::TRANSPOSE)
    }),
    Mistake::new(
        "recursion-limit",
        "the recursion is as deep as the longest walk, and outgrows the language's limit or stack",
        |letters, right| Crashes.when(longest(letters) > 990, right),
    )
    .needs("snake"),
    Mistake::new(
        "deep-recursion",
        "the stack or the recursion limit was raised, but not to the 250,000 calls of the longest walk",
        |letters, right| Crashes.when(longest(letters) > 200_000, right),
    )
    .needs("snake"),
    Mistake::new(
        "quadratic",
        "walks that get out are followed again from each cell; remember the outcome for the whole walk",
        |letters, right| Stalls.when(work(letters, true) > TOO_MANY_STEPS, right),
    )
    .needs("snake"),
    Mistake::new(
        "quadratic-loops",
        "trapped walks are followed again from each cell; remember that outcome too",
        |letters, right| Stalls.when(work(letters, false) > TOO_MANY_STEPS, right),
    )
    .needs("snake-into-loop"),
    Mistake::new(
        "1000-steps",
        "a walk is given up after 1,000 steps, but it can take 250,000",
        |letters, _| within(letters, 1000),
    )
    .needs("spiral"),
    Mistake::new("16-bits", "a count is kept in 16 bits, but the answer can be 250,000", |_, right| {
        Garbles.when(right > i16::MAX.into(), right)
    })
    .needs("rivers"),
    Mistake::new("499-rows", "an array has no room for row 500 or column 500", |letters: &Letters, right| {
        let corner = Cell::new(499, 499);
        Garbles.when(
            letters.shape.contains(corner) && walks(letters)[letters.shape.index(corner)].escapes,
            right,
        )
    })
    .needs("outward"),
];

/// The walk from one cell.
#[derive(Clone, Copy, Default)]
struct Walk {
    escapes: bool,
    /// The cells on it.
    steps: usize,
    /// The cells of the loop that it ends in, or 0.
    loop_length: usize,
    /// Whether it ran into a walk from an earlier cell in row order.
    joins: bool,
    /// Whether no walk from an earlier cell crosses its start.
    is_fresh: bool,
}

fn walks(letters: &Letters) -> Vec<Walk> {
    follow(letters, |cell, way| letters.shape.offset(cell, way.delta()))
}

/// The walk from each cell, where `step` says what an arrow leads to.
fn follow(letters: &Letters, step: impl Fn(Cell, Direction) -> Option<Cell>) -> Vec<Walk> {
    let shape = letters.shape;
    let mut walks = vec![Walk::default(); shape.area()];
    let mut seen = vec![false; shape.area()];
    let mut trail = Vec::new();
    for start in shape.cells() {
        let (mut next, is_fresh) = (Some(start), !seen[shape.index(start)]);
        while let Some(cell) = next.filter(|&cell| !seen[shape.index(cell)]) {
            seen[shape.index(cell)] = true;
            trail.push(shape.index(cell));
            next = step(cell, letters.way(cell));
        }
        let met = next.map(|cell| shape.index(cell));
        let mut walk = match (met, trail.iter().position(|&index| Some(index) == met)) {
            (None, _) => Walk { escapes: true, ..Walk::default() },
            (Some(earlier), None) => Walk { joins: true, is_fresh: false, ..walks[earlier] },
            (_, Some(entry)) => {
                let length = trail.len() - entry;
                let round = Walk { steps: length, loop_length: length, ..Walk::default() };
                trail.drain(entry..).for_each(|index| walks[index] = round);
                round
            }
        };
        while let Some(index) = trail.pop() {
            walk.steps += 1;
            walks[index] = walk;
        }
        walks[shape.index(start)].is_fresh = is_fresh;
    }
    walks
}

fn count(walks: &[Walk], counts: impl Fn(&Walk) -> bool) -> Prediction {
    Prints(walks.iter().filter(|walk| counts(walk)).count() as i64)
}

fn escaping(letters: &Letters, step: impl Fn(Cell, Direction) -> Option<Cell>) -> Prediction {
    count(&follow(letters, step), |walk| walk.escapes)
}

fn within(letters: &Letters, steps: usize) -> Prediction {
    count(&walks(letters), |walk| walk.escapes && walk.steps <= steps)
}

fn misread(letters: &Letters, symmetry: Symmetry) -> Prediction {
    Prints(Letters::from_fn(letters.shape, |cell| symmetry.direction(letters.way(cell))).answer())
}

fn longest(letters: &Letters) -> usize {
    walks(letters).iter().map(|walk| walk.steps).max().unwrap_or(0)
}

/// The steps of all the walks that escape, or of all that do not.
fn work(letters: &Letters, escapes: bool) -> u64 {
    walks(letters).iter().filter(|walk| walk.escapes == escapes).map(|walk| walk.steps as u64).sum()
}
