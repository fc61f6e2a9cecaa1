//! The choices that a planner makes.

use crate::Cell;

/// Where a route may end.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Destinations {
    /// The open cells that are more than twice the standoff from every arrival, and are joined to the
    /// raster's border through such cells. So a route ends neither in a hole inside a fire, nor in a
    /// gap that is only just wide enough to pass.
    #[default]
    Border,
    /// The same, joined to the border or not.
    Islands,
    /// These cells, each to be reached before its deadline.
    Shelters(Vec<Cell>),
}

/// Which of the routes that work is chosen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Prefer {
    /// One that can be started latest. Of those, one whose destination stays clear longest, and of
    /// those the fastest.
    #[default]
    Safest,
    /// The fastest at the time of departure. Of those, one that can be started latest.
    Fastest,
}

/// How fast people move, how far they keep from the hazard, and where they go.
///
/// ```
/// use mazeway::evacuate::{Prefer, Rules};
///
/// let mut rules = Rules::new(0.5, 3.0);
/// (rules.margin, rules.prefer) = (10.0, Prefer::Fastest);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// How long a step that costs 1 takes, in the hazard's own unit of time.
    pub step_time: f64,
    /// A cell closes when the hazard is this many cells from it, centre to centre, or nearer.
    pub standoff: f64,
    /// Each cell closes this much earlier still.
    pub margin: f64,
    /// Where a route may end.
    pub to: Destinations,
    /// Which route is chosen.
    pub prefer: Prefer,
}

impl Rules {
    /// The safest route to ground that is joined to the border, with no margin.
    pub const fn new(step_time: f64, standoff: f64) -> Self {
        Self { step_time, standoff, margin: 0.0, to: Destinations::Border, prefer: Prefer::Safest }
    }
}
