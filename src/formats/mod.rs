//! Files to grids and back: one module a format.

mod error;
mod line;
mod open;
mod save;
mod source;
mod text;
mod unread;

pub mod contest;
pub mod maps;
pub mod points;
pub mod raster;
pub mod vector;

pub use error::{Error, Result, Syntax};
pub use line::{Line, Word};
pub(crate) use open::{is_stdin, open};
pub use save::Target;
pub use source::{Format, Source};
pub use text::{Block, Text};
