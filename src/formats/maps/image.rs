//! The image of a ROS map, turned into walls.

use std::io::Cursor;

use image::{ColorType, ImageDecoder, ImageFormat, ImageReader};

use crate::formats::error::invalid;
use crate::formats::{Error, Result};
use crate::{Grid, Shape, memory};

/// Which pixels are open.
pub(super) struct OpenPixels {
    pub by_grey: [bool; 256],
    /// Whether one that is not fully opaque is, unless its grey decides that too.
    pub transparent: Option<bool>,
}

pub(super) fn read(bytes: &[u8], open: &OpenPixels) -> Result<Grid> {
    let (shape, colour, mut pixels) = decode(bytes)?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        let narrow = |&wide| ((u32::from(u16::from_ne_bytes(wide)) + 128) / 257) as u8;
        pixels = memory::collect(pixels.as_chunks().0.iter().map(narrow));
    }
    let is_open = |grey: u8, alpha: u8| {
        open.transparent.filter(|_| alpha < u8::MAX).unwrap_or(open.by_grey[usize::from(grey)])
    };
    Ok(match colour.channel_count() {
        1 => classify(shape, &pixels, |[grey]| open.by_grey[usize::from(grey)]),
        2 => classify(shape, &pixels, |[grey, alpha]| is_open(grey, alpha)),
        3 => classify(shape, &pixels, |colour| is_open(luma(colour), u8::MAX)),
        _ => classify(shape, &pixels, |[red, green, blue, alpha]| is_open(luma([red, green, blue]), alpha)),
    })
}

/// A colour's grey by Rec. 601, as the image library under Nav2 weighs it.
fn luma(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}

fn decode(bytes: &[u8]) -> Result<(Shape, ColorType, Vec<u8>)> {
    let mut cursor = Cursor::new(bytes);
    let mut reader = ImageReader::new(&mut cursor).with_guessed_format()?;
    let is_pnm = reader.format() == Some(ImageFormat::Pnm);
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return invalid!(
            "the image is not a PGM, PNG, BMP or JPEG; convert it with `gdal_translate FILE map.png`"
        );
    }
    // The most pixels that a byte can stand for: a bit each, and in the other formats compressed too.
    let most = bytes.len().saturating_mul(if is_pnm { 8 } else { 8 * 1032 });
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
    let (colour, mut pixels) = (decoder.color_type(), memory::zeroed(decoder.total_bytes() as usize));
    decoder.read_image(&mut pixels).map_err(damaged)?;
    // A width that is too small would shear the map, and nothing else would show it.
    let rest = bytes.get(cursor.position() as usize..).unwrap_or_default().trim_ascii();
    if is_pnm && !matches!(rest, [] | [b'#' | 0x1A, ..]) {
        return invalid!("the image holds more than the {shape} that its header claims");
    }
    Ok((shape, colour, pixels))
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
