//! What can be wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is about a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or written. The caller knows the file's name, and adds it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A fault at one place in a text.
    #[error("{}:{}: {}", .0.line, .0.column, .0.message)]
    Syntax(Box<Syntax>),
    /// A fault that has no line and column.
    #[error("{0}")]
    Invalid(String),
    /// A fault in a file that goes with the one that was named.
    #[error("{}: {cause}", path.display())]
    Beside {
        /// That file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A format, or a variant of one, that GDAL reads and this crate does not.
    #[error("this is {what}, which is not supported; convert it with `gdal_translate {arguments} out.tif`")]
    Unsupported {
        /// What the file is.
        what: String,
        /// What `gdal_translate` needs before the output's name.
        arguments: String,
    },
    /// The raster has this many bands, and none was chosen.
    #[error("the file has {0} bands, and none was chosen")]
    NeedsBand(usize),
    /// The raster lacks the band that was chosen.
    #[error("there is no band {band}: bands count from 1, and the file has {count}")]
    NoSuchBand {
        /// The band that was chosen.
        band: usize,
        /// How many there are.
        count: usize,
    },
    /// The raster's own nodata value cannot be used, so another must be given.
    #[error("its nodata value {0:?} is not a number that its cells can hold")]
    BadNodata(String),
    /// A ROS map was given no radius.
    #[error(
        "a ROS map needs the robot's radius in metres: a route for a point grazes what a real robot would hit"
    )]
    NeedsRadius,
    /// An option for ROS maps was given for a file of this format.
    #[error("only a ROS map has unknown cells, and this is {0}")]
    NotRos(&'static str),
    /// An option for rasters was given for a file of this format.
    #[error("a nodata value and a band are for rasters, and this is {0}")]
    NotRaster(&'static str),
    /// A list of points cannot be read.
    #[error(transparent)]
    Points(#[from] super::points::PointsError),
    /// The file is well formed, but its grid is not.
    #[error(transparent)]
    Grid(#[from] crate::Error),
}

impl Error {
    pub(super) fn unsupported(what: impl Into<String>, arguments: &str) -> Self {
        Self::Unsupported { what: what.into(), arguments: arguments.into() }
    }

    /// Puts `path` in place of `FILE` in the command that the message suggests, if it has one.
    pub(super) fn naming(self, path: &Path) -> Self {
        let name = shell_word(path);
        match self {
            Self::Unsupported { what, arguments } => {
                Self::unsupported(what, &arguments.replace("FILE", &name))
            }
            Self::Invalid(message) if message.contains("`gdal") => {
                Self::Invalid(message.replace(" FILE ", &format!(" {name} ")))
            }
            Self::Beside { path: beside, cause } => about(&beside)(cause.naming(path)),
            other => other,
        }
    }
}

/// `path` as one word of a shell command. Standard input has no name, and is called `FILE`.
pub(crate) fn shell_word(path: &Path) -> String {
    let name = path.to_str().filter(|_| !super::is_stdin(path));
    name.and_then(|name| shlex::try_quote(name).ok()).map_or("FILE".into(), String::from)
}

/// Says that an error is about a file beside the one that the caller named.
pub(super) fn about(path: &Path) -> impl Fn(Error) -> Error {
    move |cause| Error::Beside { path: path.into(), cause: cause.into() }
}

/// An `Err` for a fault that has no line and column.
macro_rules! invalid {
    ($($message:tt)*) => { Err($crate::formats::Error::Invalid(format!($($message)*))) };
}
pub(super) use invalid;

/// A fault at one place in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Syntax {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// What was expected there.
    pub message: String,
    /// The part of the line around the fault.
    pub excerpt: String,
    /// Where the fault is in `excerpt`, in bytes.
    pub offset: usize,
}
