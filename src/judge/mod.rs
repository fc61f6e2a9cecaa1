//! Test cases for the three contest problems, and the search for one that breaks a program.
//!
//! Each problem's input is a [`Case`]: a [`Maze`](crate::repair::Maze), [`Letters`] or a
//! [`Shower`]. It comes with [`Family`] generators, and with a model of each well-known
//! mistake. The models pick the cases worth running first, rate a test set, and put a name to
//! a wrong answer. The command also tests other problems, from a description of their input.
//!
//! ```
//! use mazeway::judge::{Case, Letters, Markers};
//!
//! let snake = Letters::family("snake").unwrap().generate(500, 1)?;
//! assert_eq!(snake.answer(), 250_000);
//! assert!(snake.text(Markers::default()).starts_with("500 500\n"));
//! # Ok::<(), mazeway::judge::BadSize>(())
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the command is the only user"))]

pub(crate) mod case;
mod cut;
mod dice;
mod escape;
mod evacuate;
mod family;
pub(crate) mod format;
pub(crate) mod mistake;
pub(crate) mod program;
mod repair;
pub(crate) mod schedule;
pub(crate) mod stress;
mod symmetry;
#[cfg(test)]
mod tests;
mod track;
mod validate;

pub use case::{Case, Markers};
pub use dice::Dice;
pub use escape::Letters;
pub use evacuate::Shower;
pub use family::{BadSize, Family};
pub use program::Program;
pub use repair::{Script, Terrain};
pub use schedule::{schedule, suite};
pub use stress::{Hunt, Stress, Test, Trial, Verdict};
pub use validate::validate;
