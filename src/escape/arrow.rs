//! What one cell holds.

use crate::Heading;

/// Where a cell sends what reaches it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arrow {
    /// Sends it to a neighbour, which may be nodata or off the grid.
    Flow(Heading),
    /// Sends it out of the region although the neighbour there has data, as GRASS's negative codes can.
    Leave(Heading),
    /// Stops it: a pit or a river mouth.
    Pit,
    /// The cell is no part of the map.
    Nodata,
}

/// An [`Arrow`] in a byte that also tells whether a path ends there, and how. The first four kinds
/// have a [`Heading`] added.
pub(super) type Code = u8;

/// Leads to another cell of the map. Every higher code is the last of a path, or nodata.
pub(super) const FLOW: Code = 0;
pub(super) const LEAVE: Code = 8;
pub(super) const OFF_GRID: Code = 16;
pub(super) const INTO_NODATA: Code = 24;
pub(super) const PIT: Code = 32;
/// A pit that was written as a sum of ESRI's codes.
pub(super) const SUM_PIT: Code = 33;
pub(super) const NODATA: Code = 34;
/// A power of two above every code, so that a table of this size needs no bounds check.
pub(super) const CODES: usize = 64;

impl Arrow {
    /// The code, before anything is known of the neighbours.
    pub(super) const fn code(self) -> Code {
        match self {
            Self::Flow(heading) => FLOW + heading as Code,
            Self::Leave(heading) => LEAVE + heading as Code,
            Self::Pit => PIT,
            Self::Nodata => NODATA,
        }
    }

    pub(super) const fn from_code(code: Code) -> Self {
        let heading = Heading::ALL[code as usize % 8];
        match code {
            NODATA => Self::Nodata,
            PIT.. => Self::Pit,
            LEAVE..OFF_GRID => Self::Leave(heading),
            _ => Self::Flow(heading),
        }
    }
}
