//! The input formats of the contest problems. A file may hold many cases.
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
mod repair;
mod row;
#[cfg(feature = "cli")]
mod split;

pub use escape::{read_arrows, read_packed_arrows};
pub use evacuate::{UnorderedMeteors, read_meteors, read_unordered_meteors};
pub use repair::{TextMap, read_map, read_maze};
pub(super) use row::{Alphabet, RowOf};
#[cfg(feature = "cli")]
pub(crate) use split::Splitter;
