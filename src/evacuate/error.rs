//! What can be wrong with a question about an evacuation.

use super::meteor::Meteor;
use crate::Cell;

/// What can be wrong with a question about an evacuation.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum HazardError {
    #[error("the meteor `{0}` is past the limit: coordinates and times go up to 10^9")]
    PastLimit(Meteor),
    #[error("a step time is a finite number above 0, not {0}")]
    BadStepTime(f64),
    #[error("a standoff is a finite number of 0 or more, not {0}")]
    BadStandoff(f64),
    #[error("a margin is a finite number of 0 or more, not {0}")]
    BadMargin(f64),
    #[error("a departure time is a finite number of 0 or more, not {0}")]
    BadDeparture(f64),
    #[error(
        "the departure at {depart} is after the run's last arrival, at {end}; the run says nothing about that time"
    )]
    AfterTheRun { depart: f64, end: f64 },
    #[error("the arrival time at {cell:#} is negative, {time}")]
    NegativeTime { cell: Cell, time: f64 },
    #[error(
        "every arrival time on the raster's border is 0, so 0 probably means that the hazard never comes"
    )]
    BorderIsZero,
    #[error(
        "there is no destination: no open cell on the border is more than twice the standoff from the hazard"
    )]
    BorderIsHit,
    #[error("there is no destination: no open cell is more than twice the standoff from the hazard")]
    EverythingIsHit,
    #[error("there is no destination: the list of shelters is empty")]
    NoShelter,
}
