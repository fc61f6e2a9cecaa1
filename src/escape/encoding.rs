//! The ways in which tools write an arrow as a number.

use std::fmt;
use std::str::FromStr;

use super::{Arrow, ArrowError, Heading};

/// How a D8 raster's numbers stand for arrows. The numbers alone seldom tell which one was used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Powers of two, clockwise from east. 0, −1, −2 and a sum of codes are pits.
    Esri,
    /// ESRI's arrows. 0, −1 and 255 are pits; −9 and 247 are nodata. In signed bytes, north-east is −128.
    Merit,
    /// Powers of two, clockwise from north-east. 0 is a pit.
    Whitebox,
    /// 1 to 8, anticlockwise from east. It has no pit.
    Taudem,
    /// 1 to 8, anticlockwise from north-east. 0 is a pit, and −n leaves the region in direction n.
    Grass,
    /// The keys of a numeric keypad. 5 is a pit, and 255 is nodata.
    Ldd,
    /// 0 to 7, clockwise from north, which may also be 8. −1 is a pit.
    Saga,
    /// 1 to 8, clockwise from north. 9 is the outlet, and 0 is nodata.
    Vic,
}

impl Encoding {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Esri,
        Self::Merit,
        Self::Whitebox,
        Self::Taudem,
        Self::Grass,
        Self::Ldd,
        Self::Saga,
        Self::Vic,
    ];

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        ["esri", "merit", "whitebox", "taudem", "grass", "ldd", "saga", "vic"][self as usize]
    }

    /// The tools and data sets that write it.
    pub const fn tools(self) -> &'static str {
        match self {
            Self::Esri => "ArcGIS, pysheds, HydroSHEDS",
            Self::Merit => "MERIT Hydro, pyflwdir",
            Self::Whitebox => "WhiteboxTools",
            Self::Taudem => "TauDEM",
            Self::Grass => "GRASS r.watershed",
            Self::Ldd => "PCRaster, wflow",
            Self::Saga => "SAGA",
            Self::Vic => "VIC, SMASH",
        }
    }

    /// The number to write for a pit; `None` if pits are written as nodata.
    pub const fn pit(self) -> Option<i16> {
        match self {
            Self::Esri | Self::Merit | Self::Whitebox | Self::Grass => Some(0),
            Self::Taudem => None,
            Self::Ldd => Some(5),
            Self::Saga => Some(-1),
            Self::Vic => Some(9),
        }
    }

    /// The number to write for nodata.
    pub const fn nodata(self) -> i16 {
        match self {
            Self::Esri | Self::Ldd => 255,
            Self::Merit => 247,
            Self::Vic => 0,
            Self::Whitebox | Self::Taudem | Self::Grass | Self::Saga => i16::MIN,
        }
    }

    /// The numbers to write for the arrows, in the order of [`Heading::ALL`].
    pub const fn numbers(self) -> [i16; 8] {
        match self {
            Self::Esri | Self::Merit => [64, 128, 1, 2, 4, 8, 16, 32],
            Self::Whitebox => [128, 1, 2, 4, 8, 16, 32, 64],
            Self::Taudem => [3, 2, 1, 8, 7, 6, 5, 4],
            Self::Grass => [2, 1, 8, 7, 6, 5, 4, 3],
            Self::Ldd => [8, 9, 6, 3, 2, 1, 4, 7],
            Self::Saga => [0, 1, 2, 3, 4, 5, 6, 7],
            Self::Vic => [1, 2, 3, 4, 5, 6, 7, 8],
        }
    }

    /// What `number` stands for, if anything.
    pub fn arrow(self, number: i16) -> Option<Arrow> {
        let heading = |number| Some(Heading::ALL[self.numbers().iter().position(|&n| n == number)?]);
        heading(number).map(Arrow::Flow).or_else(|| match (self, number) {
            (Self::Merit, -9 | 247) | (Self::Ldd, 255) | (Self::Vic, 0) => Some(Arrow::Nodata),
            (Self::Merit, -128) => heading(128).map(Arrow::Flow),
            (Self::Saga, 8) => heading(0).map(Arrow::Flow),
            (Self::Esri, -2..=255) | (Self::Merit, -1 | 255) => Some(Arrow::Pit),
            (Self::Grass, -8..=-1) => heading(-number).map(Arrow::Leave),
            _ => (Some(number) == self.pit()).then_some(Arrow::Pit),
        })
    }
}

/// Reads a [`name`](Self::name) in any letter case.
impl FromStr for Encoding {
    type Err = ArrowError;

    fn from_str(name: &str) -> Result<Self, ArrowError> {
        let named = Self::ALL.into_iter().find(|encoding| encoding.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| ArrowError::UnknownEncoding(name.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
