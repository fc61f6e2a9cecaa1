//! What can be wrong with the hazard.

use super::Meteor;
use crate::Cell;

/// What can be wrong with the hazard.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum HazardError {
    #[error("the meteor `{0}` is past the limit: coordinates and times go up to 10^9")]
    PastLimit(Meteor),
    #[error("a step time is a finite number above 0, not {0}")]
    BadStepTime(f64),
    #[error("a departure time is a finite number of 0 or more, not {0}")]
    BadDeparture(f64),
    #[error(
        "the arrival time at {cell:#} is negative, {time}; if that value means untouched, give it as --nodata"
    )]
    NegativeTime { cell: Cell, time: f64 },
    #[error(
        "there is no destination: no untouched open cell is on the border; name shelters with --to, or accept enclosed untouched cells with --islands"
    )]
    BorderIsHit,
    #[error(
        "there is no destination: every open cell is hit, so even --islands finds none; name shelters with --to, or the value that means untouched with --nodata"
    )]
    EverythingIsHit,
    #[error("there is no destination: the list of shelters (--to) is empty")]
    NoShelter,
}
