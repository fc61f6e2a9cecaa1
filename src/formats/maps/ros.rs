//! The YAML file of a ROS occupancy map, read as Nav2's map server reads it.

use serde::Deserialize;
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use super::image::OpenPixels;
use crate::Shape;
use crate::formats::error::invalid;
use crate::formats::{Error, Line, Result, Text};
use crate::geo::{Crs, Frame, Transform};

/// What the map saver writes for "unknown", which the thresholds of many maps would make free.
const UNKNOWN_GREY: usize = 205;
/// A longer file is no map's description.
const MOST_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
pub(super) struct Description {
    pub image: String,
    /// Metres a cell.
    pub resolution: Scalar,
    origin: [Scalar; 3],
    negate: Scalar,
    occupied_thresh: Scalar,
    free_thresh: Scalar,
    mode: Option<String>,
}

/// A number or a truth value. As in Nav2's YAML library, quotes round it make no difference.
#[derive(Clone, Copy)]
pub(super) struct Scalar(pub f64);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let value = match &*text.trim().to_lowercase() {
            "true" | "yes" | "y" | "on" => Ok(1.0),
            "false" | "no" | "n" | "off" => Ok(0.0),
            ".nan" => Ok(f64::NAN),
            number => number.parse(),
        };
        value
            .map(Self)
            .map_err(|_| serde::de::Error::custom(format_args!("expected a number, found {text:?}")))
    }
}

impl Description {
    pub(super) fn read(mut text: Text) -> Result<Self> {
        // Rebuilt line for line, so that errors keep their place, with plain spaces, and without the titles
        // that come with a paste.
        let (mut lines, mut bytes) = (Vec::<String>::new(), 0);
        while let Some(line) = text.line()? {
            bytes += line.bytes.len();
            if bytes.max(line.number) > MOST_BYTES {
                return Err(line.error(0, "expected the few lines that describe a ROS map, found over 1 MiB"));
            }
            if !lines.is_empty() || line.bytes.contains(&b':') || line.first_word().bytes == b"{" {
                lines.resize(line.number - 1, String::new());
                lines.push(String::from_utf8_lossy(line.bytes).replace(['\t', '\u{A0}', '\u{1A}'], " "));
            }
        }
        lines.pop_if(|last| last.trim() == "---");
        if lines.is_empty() {
            return Err(text.ended_early("the keys of a ROS map, such as `image:`"));
        }
        serde_saphyr::from_str(&lines.join("\n")).map_err(|error| {
            let message = UserMessageFormatter.format_message(error.without_snippet()).into_owned();
            let Some(place) = error.location() else { return Error::Invalid(message) };
            let (number, column) = (place.line() as usize, place.column() as usize);
            let line = lines.get(number.wrapping_sub(1)).map_or("", String::as_str);
            let offset =
                line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(offset, _)| offset);
            Line { number, bytes: line.as_bytes() }.error(offset, message)
        })
    }

    /// Where an image of `shape` lies. With a yaw, which Nav2 ignores and other tools do not, it has no place.
    pub(super) fn frame(&self, shape: Shape) -> Result<Frame> {
        let (Scalar(side), [left, bottom, yaw]) = (self.resolution, self.origin.map(|number| number.0));
        let top = bottom + shape.height() as f64 * side;
        let transform = Transform { ties_go_up: true, ..Transform::north_up([left, top], [side; 2]) };
        if side <= 0.0 || !transform.is_usable() {
            return invalid!("expected a `resolution` above 0 and a finite `origin`");
        }
        // The map saver of ROS 1 writes NaN for a map that was given no orientation.
        Ok(Frame::new(shape, (yaw == 0.0 || yaw.is_nan()).then_some(transform)).with_crs(Some(Crs::local())))
    }

    /// Which pixels are open, if those that are neither free nor occupied count as `unknown_is_open`.
    pub(super) fn open_pixels(&self, unknown_is_open: bool) -> Result<OpenPixels> {
        let mode = self.mode.as_deref().unwrap_or("trinary").to_ascii_lowercase();
        // Nav2 compares in single precision.
        let (free, occupied) = (self.free_thresh.0 as f32, self.occupied_thresh.0 as f32);
        if !matches!(&*mode, "trinary" | "scale" | "raw") {
            return invalid!("expected trinary, scale or raw as `mode`, found {mode:?}");
        } else if mode != "raw" && ![free, occupied].iter().all(|threshold| (0.0..=1.0).contains(threshold)) {
            return invalid!("expected `free_thresh` and `occupied_thresh` to lie from 0 to 1");
        }
        let negate = self.negate.0 != 0.0;
        let by_grey = std::array::from_fn(|grey| {
            let occupancy = if negate { grey as f32 / 255.0 } else { 1.0 - grey as f32 / 255.0 };
            match &*mode {
                "raw" if grey <= 100 => grey == 0,
                "trinary" if grey == UNKNOWN_GREY && !negate => unknown_is_open,
                "trinary" | "scale" if occupancy <= free => true,
                "trinary" | "scale" if occupancy >= occupied => false,
                // Nav2 makes this a percentage, and drives through anything below 100.
                "scale" => ((occupancy - free) / (occupied - free) * 100.0).round() < 100.0,
                _ => unknown_is_open,
            }
        });
        Ok(OpenPixels { by_grey, transparent: (mode != "raw").then_some(unknown_is_open) })
    }
}
