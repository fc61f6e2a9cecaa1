//! One meteor of Meteor Shower.

use std::fmt;

use crate::Cell;

/// A strike that destroys its cell and the four beside it: nobody may be on one from `time` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Meteor {
    pub x: u32,
    pub y: u32,
    pub time: u32,
}

impl Meteor {
    /// The largest coordinate or time.
    pub const LIMIT: u32 = 1_000_000_000;

    /// A strike on `(x, y)` at `time`.
    pub const fn new(x: u32, y: u32, time: u32) -> Self {
        Self { x, y, time }
    }

    /// The cell in the middle of the five.
    #[inline]
    pub const fn centre(self) -> Cell {
        Cell::new(self.x as usize, self.y as usize)
    }

    /// The steps from the start to its centre, once it is known to be within the limit.
    #[inline]
    pub(super) fn distance(self) -> u32 {
        self.x + self.y
    }
}

impl From<[u32; 3]> for Meteor {
    #[inline]
    fn from([x, y, time]: [u32; 3]) -> Self {
        Self { x, y, time }
    }
}

/// `x y time`, as a judge writes it.
impl fmt::Display for Meteor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.time)
    }
}

/// A meteor, or its three numbers.
pub(crate) trait Strike: Copy + Sync + Into<Meteor> {}
impl<T: Copy + Sync + Into<Meteor>> Strike for T {}
