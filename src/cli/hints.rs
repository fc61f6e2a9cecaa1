//! The flags that would mend a library error. The library itself names none.

use crate::{Error, formats};

/// Advice to print after `cause`, if it is a library error that has some.
pub fn hint(cause: &(dyn std::error::Error + 'static)) -> Option<String> {
    cause.downcast_ref().and_then(for_question).or_else(|| cause.downcast_ref().and_then(for_file))
}

fn for_question(error: &Error) -> Option<String> {
    let hint = match error {
        Error::OffGrid { .. } => "X is the column and Y the row, from 0",
        _ => return None,
    };
    Some(hint.into())
}

fn for_file(error: &formats::Error) -> Option<String> {
    let hint = match error {
        formats::Error::Grid(error) => return for_question(error),
        formats::Error::NeedsBand(_) => "choose one with --band",
        formats::Error::BadNodata(_) => "give another with --nodata",
        formats::Error::NeedsRadius => "it needs --radius, which may be 0",
        formats::Error::NotRos(_) => "--unknown is for ROS maps",
        formats::Error::NotRaster(_) => "leave out --nodata and --band",
        _ => return None,
    };
    Some(hint.into())
}
