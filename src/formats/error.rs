//! What can be wrong with a file.

use std::io;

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
    /// The file is well formed, but its grid is not.
    #[error(transparent)]
    Grid(#[from] crate::Error),
}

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
