//! The text that the judges give: many cases to a file.
//!
//! Each reader takes one case, and gives `None` at the end of the text. Letter case, blank lines,
//! spaces between cells, titles above a header and a pasted "Sample Output" do not matter.
//!
//! ```
//! use mazeway::formats::{Text, contest};
//!
//! let mut text = Text::new("Sample Input 1\r\n1 3\r\nr . e\r\nRR".as_bytes());
//! assert_eq!(contest::read_maze(&mut text)?.unwrap().exit.x, 2);
//! assert_eq!(contest::read_maze(&mut text)?, None);
//! # Ok::<(), mazeway::formats::Error>(())
//! ```

mod escape;
mod evacuate;
mod header;
#[cfg(feature = "cli")]
mod part;
mod repair;
mod row;

pub use escape::{next_escaping_count, read_arrows};
pub use evacuate::{Shower, read_meteors, read_shower};
pub use header::header;
#[cfg(feature = "cli")]
pub(crate) use part::Cutter;
pub use repair::{TextMap, read_map, read_maze};
pub(super) use row::{Alphabet, RowOf};
