//! The tags that place an image in the world.

use tiff_reader::{Ifd, Tag, TagValue};

use crate::formats::drivers::metadata::{affine, from_centre};
use crate::geo::{Crs, Frame, Transform};

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;
const KEYS: u16 = 34735;
const KEY_NUMBERS: u16 = 34736;
const KEY_TEXTS: u16 = 34737;

/// The GeoKey that says that a cell's coordinates are those of its centre, and of its corner.
const PIXEL_IS_POINT: [u16; 4] = [1025, 0, 1, 2];
const PIXEL_IS_AREA: [u16; 4] = [1025, 0, 1, 1];

pub(super) fn transform(image: &Ifd) -> Option<Transform> {
    let [scale, ties, matrix] = [PIXEL_SCALE, TIE_POINTS, MATRIX].map(|code| numbers(image, code));
    let transform = match (&scale[..], &ties[..], &matrix[..]) {
        // As in GDAL, a negative height is taken for a writer's mistake, and north stays up.
        (&[width, height, ..], &[column, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            Transform::north_up([x - column * width, y + row * height.abs()], [width, height.abs()])
        }
        (_, _, &[a, b, _, x, d, e, _, y, ..]) => affine([x, y], [a, d], [b, e]),
        _ => return None,
    };
    let is_point = keys(image).as_chunks().0.contains(&PIXEL_IS_POINT);
    Some(if is_point { from_centre(transform) } else { transform })
}

pub(super) fn crs(image: &Ifd) -> Option<Crs> {
    let texts = image.tag(KEY_TEXTS).and_then(|tag| tag.value.as_str()).unwrap_or_default();
    Crs::from_geo_keys(keys(image), &numbers(image, KEY_NUMBERS), texts)
}

fn numbers(image: &Ifd, code: u16) -> Vec<f64> {
    image.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

fn keys(image: &Ifd) -> &[u16] {
    image.tag(KEYS).and_then(|tag| tag.value.as_u16_slice()).unwrap_or_default()
}

/// The tags that put an output where `frame` is.
pub(super) fn tags(frame: &Frame) -> Vec<Tag> {
    let doubles = |code, numbers: &[f64]| Tag::new(code, TagValue::Double(numbers.to_vec()));
    let mut tags = match frame.transform() {
        Some(transform @ Transform { origin: [x, y], column: [a, _], row: [_, e], .. })
            if transform.is_north_up() =>
        {
            vec![doubles(PIXEL_SCALE, &[a, -e, 0.0]), doubles(TIE_POINTS, &[0.0, 0.0, 0.0, x, y, 0.0])]
        }
        Some(Transform { origin: [x, y], column: [a, d], row: [b, e], .. }) => {
            vec![doubles(
                MATRIX,
                [[a, b, 0.0, x], [d, e, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].as_flattened(),
            )]
        }
        None => Vec::new(),
    };
    if let Some((mut keys, numbers, texts)) = frame.crs().and_then(Crs::to_geo_keys) {
        keys.as_chunks_mut()
            .0
            .iter_mut()
            .filter(|key| **key == PIXEL_IS_POINT)
            .for_each(|key| *key = PIXEL_IS_AREA);
        tags.push(Tag::new(KEYS, TagValue::Short(keys)));
        tags.extend((!numbers.is_empty()).then(|| doubles(KEY_NUMBERS, &numbers)));
        tags.extend((!texts.is_empty()).then(|| Tag::new(KEY_TEXTS, TagValue::Ascii(texts))));
    }
    tags
}
