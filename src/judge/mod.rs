//! Test cases for the three contest problems, and the search for one that breaks a program.
//!
//! Each problem's input is a [`Case`]: a [`Maze`](crate::repair::Maze), [`Letters`] or a
//! [`Shower`]. It comes with [`Family`] generators, and with a model of each well-known
//! [`Mistake`]. The models pick the cases worth running first, rate a test set, and put a name to
//! a wrong answer.
//!
//! ```
//! use mazeway::judge::{Case, Letters, Markers};
//!
//! let snake = Letters::family("snake").unwrap().generate(500, 1)?;
//! assert_eq!(snake.answer(), 250_000);
//! assert!(snake.text(Markers::default()).starts_with("500 500\n"));
//! # Ok::<(), mazeway::judge::BadSize>(())
//! ```

mod case;
mod cut;
mod dice;
mod escape;
mod evacuate;
mod family;
mod mistake;
mod program;
mod repair;
mod schedule;
mod stress;
mod symmetry;
mod track;
mod validate;

pub use case::{Breach, Case, Markers, Reduction};
pub use dice::Dice;
pub use escape::Letters;
pub use evacuate::Shower;
pub use family::{BadSize, Family};
pub use mistake::{Mistake, Prediction};
pub use program::{Ending, Limits, Program, Run, prepare};
pub use repair::{Script, Terrain};
pub use schedule::{schedule, suite};
pub use stress::{Hunt, Stress, Test, Trial, Verdict};
pub use validate::validate;
