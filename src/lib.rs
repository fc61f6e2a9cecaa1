//! Can I get out of this grid, and how? Exact answers, each with a witness that can be checked.
//!
//! | Call | Answers |
//! |---|---|
//! | [`repair()`] | the fewest edits that make a robot's commands reach the exit |
//! | [`escape()`] | where the arrows of a grid lead; with [`escape::fill`], the catchments and streams of a DEM |
//! | [`meteor_shower`], [`evacuate()`], [`latest`] | a route out while cells are destroyed, and when to leave |
//! | [`route()`], [`distances`], [`route::cost_distances`] | a cheapest route, and the distance to every cell |
//!
//! A [`Grid`] holds walls, and a [`Terrain`] adds diagonal moves, costs and slopes to them. A [`Cell`]
//! is a column and a row, from 0 at the top left. A route is a [`Path`], and a result for each cell
//! is a [`Field`]. "There is no way out" is `None`; only a bad argument is an [`Error`].
//!
//! ```
//! use mazeway::{Cell, Direction, Grid};
//!
//! let grid: Grid = "...\n.#.\n...".parse()?;
//! let (start, exit) = (Cell::new(0, 0), Cell::new(2, 2));
//! assert_eq!(mazeway::route(&grid, start, exit)?.unwrap().steps(), 4);
//!
//! let repair = mazeway::repair(&grid, start, exit, &Direction::parse_all("LRDD")?)?.unwrap();
//! assert_eq!(Direction::spell(&repair.commands), "LRRDD");
//! # Ok::<(), mazeway::Error>(())
//! ```
//!
//! For many questions on one grid, keep a [`Map`] or a [`Plan`]. Each problem's module also has
//! the answer without its witness, a `reference` solver to learn from, and a `check` of witnesses.
//!
//! # Features
//!
//! With `default-features = false` there are only the solvers, and they start no thread.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | threads, on large inputs and batches |
//! | `crs` | coordinate systems: longitude and latitude, and sizes on the ground |
//! | `formats` | readers and writers: judge text, Moving AI, ROS, rasters, CSV and GeoJSON |
//! | `view` | JSON, explanations, PNG pictures and HTML replays |
//! | `judge` | generators of test cases, and the stress test |
//! | `cli` (default) | the command, and all of the above |

mod error;
mod grid;
mod memory;
mod parallel;
mod search;
mod simd;

pub mod escape;
pub mod evacuate;
pub mod geo;
pub mod repair;
pub mod route;
pub mod stop;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "formats")]
pub mod formats;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "view")]
pub mod view;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use error::{Error, Result};
pub use escape::{Arrows, Encoding, Fate, escape};
pub use evacuate::{Evacuation, Hazard, Meteor, Plan, evacuate, latest, meteor_shower};
pub use grid::{Cell, Direction, Field, Grid, Heading, Layer, Moves, Number, Path, Shape, Terrain};
pub use repair::{Edit, Repair, repair};
pub use route::{Distances, Map, distances, route};
