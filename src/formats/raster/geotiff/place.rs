//! The tags that place an image in the world.

use std::fs;
use std::path::{Path, PathBuf};

use tiff_reader::{Ifd, Tag, TagValue};

use super::damaged;
use crate::Shape;
use crate::formats::Result;
use crate::formats::raster::frame::Original;
use crate::formats::raster::{Frame, Transform};
use crate::geo::Crs;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;
const KEYS: u16 = 34735;
const KEY_NUMBERS: u16 = 34736;
const KEY_TEXTS: u16 = 34737;

/// The key that says whether a cell's coordinates are those of its corner, or (2) of its centre.
const RASTER_TYPE: u16 = 1025;

pub(super) fn frame(image: &Ifd, shape: Shape, path: &Path) -> Result<Frame> {
    let codes = [PIXEL_SCALE, TIE_POINTS, MATRIX, KEYS, KEY_NUMBERS, KEY_TEXTS];
    // Made anew, so that each count is that of the value as it will be written.
    let tags: Vec<Tag> =
        codes.into_iter().filter_map(|code| Some(Tag::new(code, image.tag(code)?.value.clone()))).collect();
    let transform = transform(&tags);
    if transform.is_some_and(|transform| !transform.is_usable()) {
        return Err(damaged("its transform gives the cells no size or no place"));
    }
    let world_file = Some(path.with_extension("tfw")).filter(|file| transform.is_none() && file.is_file());
    let frame = Frame::new(shape, transform).with_crs(crs(&tags));
    Ok(frame.with_original(Original::GeoTiff { tags, unread: auxiliary(path).or(world_file) }))
}

fn crs(tags: &[Tag]) -> Option<Crs> {
    let value = |code| tags.iter().find(|tag| tag.code == code).map(|tag| &tag.value);
    let numbers = value(KEY_NUMBERS).and_then(TagValue::as_f64_vec).unwrap_or_default();
    let texts = value(KEY_TEXTS).and_then(TagValue::as_str).unwrap_or_default();
    Crs::from_geo_keys(value(KEYS)?.as_u16_slice()?, &numbers, texts)
}

/// The file in which GDAL keeps a raster's place when the raster's own format cannot, if it has one.
pub(crate) fn auxiliary(raster: &Path) -> Option<PathBuf> {
    let mut name = raster.as_os_str().to_owned();
    name.push(".aux.xml");
    let path = Some(PathBuf::from(name)).filter(|path| path.is_file())?;
    let xml = fs::read_to_string(&path).ok()?;
    (xml.contains("<SRS") || xml.contains("<GeoTransform")).then_some(path)
}

fn transform(tags: &[Tag]) -> Option<Transform> {
    let numbers = |code| tags.iter().find(|tag| tag.code == code)?.value.as_f64_vec();
    let (scale, ties, matrix) = (numbers(PIXEL_SCALE), numbers(TIE_POINTS), numbers(MATRIX));
    let mut transform = match (scale.as_deref(), ties.as_deref(), matrix.as_deref()) {
        (Some(&[width, height, ..]), Some(&[column, row, _, x, y, ..]), _) if width != 0.0 => {
            Transform::north_up([x - column * width, y + row * height], [width, height])
        }
        (_, _, Some(&[a, b, _, x, d, e, _, y, ..])) => {
            Transform { origin: [x, y], column: [a, d], row: [b, e], ties_go_up: false }
        }
        _ => return None,
    };
    if keys(tags).any(|key| key == [RASTER_TYPE, 0, 1, 2]) {
        transform.origin = transform.point([-0.5, -0.5]);
    }
    Some(transform)
}

/// Each GeoKey: its name, the tag that holds its value or 0, a count, and the value or its offset.
fn keys(tags: &[Tag]) -> impl Iterator<Item = &[u16]> {
    let directory = tags.iter().find(|tag| tag.code == KEYS).and_then(|tag| tag.value.as_u16_slice());
    directory.unwrap_or_default().chunks_exact(4).skip(1)
}

/// Whether `frame` is that of a GeoTIFF that names a coordinate system.
pub(crate) fn has_coordinate_system(frame: &Frame) -> bool {
    matches!(frame.original(), Some(Original::GeoTiff { tags, .. }) if keys(tags).any(|key| key[0] != RASTER_TYPE))
}

/// The tags that put an output where `frame` is.
pub(super) fn tags(frame: &Frame) -> Vec<Tag> {
    let tag = |code, numbers: &[f64]| Tag::new(code, TagValue::Double(numbers.to_vec()));
    match (frame.original(), frame.transform) {
        (Some(Original::GeoTiff { tags, .. }), _) => tags.clone(),
        (_, Some(transform @ Transform { origin: [x, y], column: [a, d], row: [b, e], .. })) => {
            if transform.is_north_up() {
                vec![tag(PIXEL_SCALE, &[a, -e, 0.0]), tag(TIE_POINTS, &[0.0, 0.0, 0.0, x, y, 0.0])]
            } else {
                vec![tag(
                    MATRIX,
                    [[a, b, 0.0, x], [d, e, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].as_flattened(),
                )]
            }
        }
        (_, None) => Vec::new(),
    }
}
