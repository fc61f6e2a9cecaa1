//! The steps that lead from a cell to its neighbours.

use std::f64::consts::SQRT_2;

use crate::{Cell, Direction};

/// A step to one of the eight neighbours. North is toward row 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Heading {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Heading {
    /// All eight, clockwise; `heading as usize` is the index.
    pub const ALL: [Self; 8] = {
        use Heading::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The heading of the step from one cell to another, if they are neighbours.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let delta = (to.x.wrapping_sub(from.x) as isize, to.y.wrapping_sub(from.y) as isize);
        Self::ALL.into_iter().find(|heading| heading.delta() == delta)
    }

    /// The change in `(x, y)`.
    #[inline]
    pub const fn delta(self) -> (isize, isize) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Whether the step changes both the column and the row.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The length of the step in cells: 1, or √2 on a diagonal.
    #[inline]
    pub const fn length(self) -> f64 {
        if self.is_diagonal() { SQRT_2 } else { 1.0 }
    }

    /// The heading after turning clockwise by so many `eighths` of a circle.
    #[inline]
    pub const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// For a diagonal step, the headings of the two cells that it passes between.
    #[inline]
    pub const fn sides(self) -> Option<[Self; 2]> {
        if self.is_diagonal() { Some([self.turned(7), self.turned(1)]) } else { None }
    }

    /// `↑`, `↗` and so on.
    pub const fn symbol(self) -> char {
        ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][self as usize]
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        Self::ALL[2 * direction as usize]
    }
}

/// The steps that a traveller may take.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Diagonal steps as well, where both cells beside the step are open.
    Eight,
}

impl Moves {
    /// The headings of these steps, clockwise from north.
    pub const fn headings(self) -> &'static [Heading] {
        match self {
            Self::Four => &[Heading::North, Heading::East, Heading::South, Heading::West],
            Self::Eight => &Heading::ALL,
        }
    }

    /// The cells that must be open for a step, as headings from where it starts.
    #[inline]
    pub(crate) const fn needs_open(self, heading: Heading) -> [Heading; 3] {
        match heading.sides() {
            Some([left, right]) => [heading, left, right],
            None => [heading; 3],
        }
    }

    /// The length of a shortest path over so many columns and rows, if nothing is in the way.
    #[inline]
    pub fn distance(self, columns: usize, rows: usize) -> f64 {
        let (longer, shorter) = (columns.max(rows) as u32, columns.min(rows) as u32);
        f64::from(longer)
            + f64::from(shorter)
                * match self {
                    Self::Four => 1.0,
                    Self::Eight => SQRT_2 - 1.0,
                }
    }
}
