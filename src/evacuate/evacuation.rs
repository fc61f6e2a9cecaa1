//! The answer for one start.

use crate::Path;

/// A route to a destination, and when it must be started.
#[derive(Debug, Clone, PartialEq)]
pub struct Evacuation {
    /// The cells, start and end included.
    pub path: Path,
    /// The path's cost times the step time.
    pub travel_time: f64,
    /// The time before which the route must be started, or `None` if all of it stays clear.
    pub leave_before: Option<f64>,
    /// The deadline of the route's end, or `None` if that stays clear.
    pub destination_until: Option<f64>,
}

impl Evacuation {
    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.path.steps()
    }

    /// A route on which every step takes 1, to a cell that is never hit.
    pub(super) fn among_meteors(path: Path, leave_before: f64) -> Self {
        let leave_before = leave_before.is_finite().then_some(leave_before);
        Self { travel_time: path.cost(), path, leave_before, destination_until: None }
    }
}

/// What a plan says about one start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    /// Its whole route stays clear until the run ends.
    Clear,
    /// It must be left before [`Evacuation::leave_before`].
    Leave,
    /// No route works at the time of departure.
    TooLate,
    /// It is on a wall.
    OnWall,
    /// It is off the map.
    OffMap,
}

impl Status {
    /// `clear`, `leave`, `too_late`, `on_wall` or `off_map`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Leave => "leave",
            Self::TooLate => "too_late",
            Self::OnWall => "on_wall",
            Self::OffMap => "off_map",
        }
    }

    /// The status of an open cell that has this `route`.
    pub fn of(route: Option<&Evacuation>) -> Self {
        match route {
            Some(Evacuation { leave_before: None, .. }) => Self::Clear,
            Some(_) => Self::Leave,
            None => Self::TooLate,
        }
    }
}
