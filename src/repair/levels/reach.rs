//! Where the robot can be, by counting letters.
//!
//! It gets no further right than its `R`s and its inserts take it, whatever the walls do, and must
//! be near enough to the exit for the letters that are left. On a string that heads for the exit,
//! this leaves a window about as wide as the edits are many.

use std::ops::Range;

use crate::repair::Question;
use crate::{Cell, Direction};

/// How often each [`Direction`] occurs.
pub(super) type Letters = [usize; 4];

pub(super) fn letters(commands: &[Direction]) -> Letters {
    Direction::ALL.map(|way| commands.iter().filter(|&&command| command == way).count())
}

/// A rectangle of cells.
#[derive(Clone)]
pub(super) struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }
}

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// The letters that may have been run, and those that may be still to run.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub behind: Letters,
    pub ahead: Letters,
}

impl Reach {
    /// The cells that `made` inserts can get to, and from which `left` more can get to the exit.
    pub fn window(self, Question { grid, start, exit, .. }: Question, made: usize, left: usize) -> Window {
        let span = |start: usize, exit: usize, side: usize, rising: Direction| {
            let (rising, falling) = (rising as usize, rising.opposite() as usize);
            let first = start.saturating_sub(self.behind[falling] + made);
            let last = (start + self.behind[rising] + made).min(exit + self.ahead[falling] + left);
            first.max(exit.saturating_sub(self.ahead[rising] + left))..side.min(last + 1)
        };
        Window {
            columns: span(start.x, exit.x, grid.shape().width(), Direction::Right),
            rows: span(start.y, exit.y, grid.shape().height(), Direction::Down),
        }
    }
}

/// How many steps toward the exit the string lacks, given `all` its letters.
pub(super) fn least_inserts(Question { start, exit, .. }: Question, all: Letters) -> usize {
    let lack = |start: usize, exit: usize, rising: Direction| {
        let way = if start < exit { rising } else { rising.opposite() };
        start.abs_diff(exit).saturating_sub(all[way as usize])
    };
    lack(start.x, exit.x, Direction::Right) + lack(start.y, exit.y, Direction::Down)
}
