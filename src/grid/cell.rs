//! A place on a grid, and the four ways to leave it.

use std::cmp::Ordering;
use std::fmt;

use crate::{Error, Result};

/// A place on a grid, counted from 0 at the top left. Cells sort in row order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The steps from here to `other` when nothing is in the way.
    pub const fn manhattan(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `3,4`, as the command line takes it; with `{:#}`, `column 3, row 4`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            write!(f, "column {}, row {}", self.x, self.y)
        } else {
            write!(f, "{},{}", self.x, self.y)
        }
    }
}

/// A step to one of the four neighbours. Up is toward row 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All four, clockwise; `direction as usize` is the index.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change in `(x, y)`.
    #[inline]
    pub const fn delta(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// `U`, `R`, `D` or `L`.
    #[inline]
    pub const fn letter(self) -> char {
        b"URDL"[self as usize] as char
    }

    /// The direction that a letter of either case names.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'U' => Some(Self::Up),
            'R' => Some(Self::Right),
            'D' => Some(Self::Down),
            'L' => Some(Self::Left),
            _ => None,
        }
    }

    /// Reads a command string, ignoring white space and letter case.
    ///
    /// ```
    /// use mazeway::Direction::{self, Left, Up};
    ///
    /// assert_eq!(Direction::parse_all("LU u")?, [Left, Up, Up]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        letters
            .enumerate()
            .map(|(at, found)| Self::from_letter(found).ok_or(Error::UnknownCommand { at, found }))
            .collect()
    }

    /// Writes a command string.
    pub fn spell(commands: &[Self]) -> String {
        commands.iter().map(|command| command.letter()).collect()
    }
}
