//! Where the robot can be, by counting letters.
//!
//! It gets no further right than its `R`s and its inserts take it, whatever the walls do, and must
//! be near enough to the goal for the letters that are left. On a string that heads for the goal,
//! this leaves a rectangle about as wide as the edits are many.

use super::sets::{Rectangle, SetLayout};
use crate::Direction;
use crate::repair::Question;

/// How often each [`Direction`] occurs.
pub(super) type Letters = [usize; 4];

pub(super) fn letters(commands: &[Direction]) -> Letters {
    Direction::ALL.map(|way| commands.iter().filter(|&&command| command == way).count())
}

/// The letters that may have been run, and those that may be still to run.
#[derive(Clone, Copy)]
pub(in crate::repair) struct Reach {
    pub(super) behind: Letters,
    pub(super) ahead: Letters,
}

impl Reach {
    /// For a robot that may be anywhere in its `commands`.
    pub fn anywhere(commands: &[Direction]) -> Self {
        let all = letters(commands);
        Self { behind: all, ahead: all }
    }

    /// A guess for the middle `segment` of those commands, if their letters are evenly mixed.
    pub fn halfway(self, segment: usize) -> Self {
        let half = self.ahead.map(|count| count.div_ceil(2) + segment / 8);
        Self { behind: half, ahead: half }
    }

    /// The words in a set of cells, with a limit of `most` edits.
    pub fn words(self, question: Question, most: usize) -> usize {
        SetLayout::new(self.rectangle(question, most, most)).words
    }

    /// How many steps toward the goal the letters lack: a lower bound on the edits.
    pub fn missing_letters(self, Question { start, goal, .. }: Question) -> usize {
        let missing = |start: usize, goal: usize, rising: Direction| {
            let way = if start < goal { rising } else { rising.opposite() };
            start.abs_diff(goal).saturating_sub(self.ahead[way as usize])
        };
        missing(start.x, goal.x, Direction::Right) + missing(start.y, goal.y, Direction::Down)
    }

    /// The cells that `made` inserts can get to, and from which `left` more can get to the goal.
    pub(super) fn rectangle(
        self,
        Question { grid, start, goal, .. }: Question,
        made: usize,
        left: usize,
    ) -> Rectangle {
        let span = |start: usize, goal: usize, side: usize, rising: Direction| {
            let (rising, falling) = (rising as usize, rising.opposite() as usize);
            let first = start.saturating_sub(self.behind[falling] + made);
            let last = (start + self.behind[rising] + made).min(goal + self.ahead[falling] + left);
            first.max(goal.saturating_sub(self.ahead[rising] + left))..side.min(last + 1)
        };
        Rectangle {
            columns: span(start.x, goal.x, grid.shape().width(), Direction::Right),
            rows: span(start.y, goal.y, grid.shape().height(), Direction::Down),
        }
    }
}
