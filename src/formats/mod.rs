//! Files to grids and back.
//!
//! A [`Source`] is a file, standard input or bytes in memory, with the files beside it. [`maps`] and
//! [`raster`] read one in any of their formats, and a [`Target`] is a file to be written.

mod bytes;
mod drivers;
mod error;
mod files;
mod format;
mod header;
mod line;
mod text;
mod unread;

pub mod contest;
pub mod maps;
pub mod points;
pub mod raster;
pub mod vector;

#[cfg(feature = "cli")]
pub(crate) use error::shell_word;
pub use error::{Error, Result, Syntax};
pub use files::{Source, Target};
pub(crate) use files::{is_stdin, open};
pub use format::Format;
pub use line::{Line, Word};
pub use text::{Block, Text};
