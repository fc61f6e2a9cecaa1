//! ROS occupancy maps: a YAML file that names an image, read as Nav2's map server reads them.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use serde::Deserialize;
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use super::Unknown;
use crate::formats::Source;
use crate::formats::raster::{Transform, about, invalid};
use crate::formats::{Error, Line, Result, Text};
use crate::{Grid, Shape};

/// What the map saver writes for "unknown", which the thresholds of many maps would make free.
const UNKNOWN_GREY: f64 = 205.0;
/// A longer file is no map's description.
const MOST_BYTES: usize = 1 << 20;

pub(super) struct RosMap {
    pub grid: Grid,
    /// Metres a cell.
    pub resolution: f64,
    /// None if the map has a yaw, which Nav2 ignores and other tools do not.
    pub transform: Option<Transform>,
    pub image: PathBuf,
}

#[derive(Deserialize)]
struct Description {
    image: PathBuf,
    resolution: f64,
    origin: [f64; 3],
    negate: Flag,
    occupied_thresh: f64,
    free_thresh: f64,
    mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected 0, 1, false or true for `negate`")]
enum Flag {
    Number(u8),
    Word(bool),
}

pub(super) fn read(source: Source, unknown: Unknown) -> Result<RosMap> {
    let folder = source.path().parent().unwrap_or(Path::new("")).to_owned();
    let description = describe(Text::new(source))?;
    let Description { resolution, origin: [left, bottom, yaw], .. } = description;
    let is_open = description.open_greys(unknown)?;
    let image = folder.join(&description.image);
    let (shape, pixels) = load(&image).map_err(about(&image))?;
    let top = bottom + shape.height() as f64 * resolution;
    let transform = Transform { ties_go_up: true, ..Transform::north_up([left, top], [resolution; 2]) };
    if resolution <= 0.0 || !transform.is_usable() {
        return invalid!("expected a `resolution` above 0 and a finite `origin`");
    }
    let grid = match pixels {
        DynamicImage::ImageLuma8(greys) => classify(shape, &greys, |[grey]| is_open[3 * usize::from(grey)]),
        other => classify(shape, &other.into_rgba8(), |[red, green, blue, alpha]| match alpha {
            u8::MAX => is_open[usize::from(red) + usize::from(green) + usize::from(blue)],
            _ => unknown == Unknown::Open,
        }),
    };
    Ok(RosMap { grid, resolution, transform: (yaw == 0.0).then_some(transform), image })
}

fn describe(mut text: Text) -> Result<Description> {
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

impl Description {
    /// Whether an opaque pixel is open, for each sum of its red, green and blue.
    fn open_greys(&self, unknown: Unknown) -> Result<[bool; 3 * 255 + 1]> {
        let mode = self.mode.as_deref().unwrap_or("trinary").to_ascii_lowercase();
        if !matches!(&*mode, "trinary" | "scale" | "raw") {
            return invalid!("expected trinary, scale or raw as `mode`, found {mode:?}");
        }
        if mode != "raw" && ![self.free_thresh, self.occupied_thresh].iter().all(|p| (0.0..=1.0).contains(p))
        {
            return invalid!("expected `free_thresh` and `occupied_thresh` to lie from 0 to 1");
        }
        let negate = matches!(self.negate, Flag::Number(1..) | Flag::Word(true));
        Ok(std::array::from_fn(|sum| {
            let grey = sum as f64 / 3.0;
            let occupancy = if negate { grey } else { 255.0 - grey } / 255.0;
            let is_free = match &*mode {
                "raw" => (grey.round() <= 100.0).then_some(grey.round() == 0.0),
                "trinary" if grey == UNKNOWN_GREY && !negate => None,
                _ if occupancy >= self.occupied_thresh => Some(false),
                _ => (occupancy <= self.free_thresh).then_some(true),
            };
            is_free.unwrap_or(unknown == Unknown::Open)
        }))
    }
}

fn load(path: &Path) -> Result<(Shape, DynamicImage)> {
    if !fs::metadata(path)?.is_file() {
        return invalid!("the image is not a plain file");
    }
    let bytes = fs::read(path)?;
    let mut cursor = Cursor::new(&bytes);
    let mut reader = ImageReader::new(&mut cursor).with_guessed_format()?;
    let is_pnm = reader.format() == Some(ImageFormat::Pnm);
    // The most pixels that a byte can stand for: a bit each, and in a PNG deflated too.
    let expansion = match reader.format() {
        Some(ImageFormat::Pnm) => 8,
        Some(ImageFormat::Png) => 8 * 1032,
        _ => return invalid!("the image is neither a PGM nor a PNG"),
    };
    let most = bytes.len().saturating_mul(expansion);
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(most.max(64 << 20) as u64);
    reader.limits(limits);
    let damaged = |error| Error::Invalid(format!("the image is truncated or damaged: {error}"));
    let decoder = reader.into_decoder().map_err(damaged)?;
    let shape = Shape::new(decoder.dimensions().0 as usize, decoder.dimensions().1 as usize)?;
    // A palette makes at most four bytes of a bit.
    if shape.area() > most || decoder.total_bytes() / 4 > most as u64 {
        return invalid!(
            "the image is truncated: its header claims {shape}, which {} bytes cannot hold",
            bytes.len()
        );
    }
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    // A width that is too small would shear the map, and nothing else would show it.
    let rest = bytes.get(cursor.position() as usize..).unwrap_or_default().trim_ascii();
    if is_pnm && !matches!(rest, [] | [b'#' | 0x1A, ..]) {
        return invalid!("the image holds more than the {shape} that its header claims");
    }
    Ok((shape, pixels))
}

fn classify<const CHANNELS: usize>(
    shape: Shape,
    pixels: &[u8],
    is_open: impl Fn([u8; CHANNELS]) -> bool,
) -> Grid {
    let pixels = pixels.as_chunks().0;
    Grid::from_rows(shape, |y, row| {
        row.iter_mut().zip(&pixels[y * shape.width()..]).for_each(|(open, &pixel)| *open = is_open(pixel));
    })
}
