//! ROS maps, pixel by pixel, as Nav2's map server reads them.

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, RgbImage, RgbaImage};
use mazeway::formats::Source;
use mazeway::formats::maps::{MapFile, Options, Unknown};

const KEYS: &str = "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25";

/// Which pixels of a row are open: with unknown cells as walls, and as open.
fn open_pixels(image: &[u8], keys: &str) -> [String; 2] {
    [Unknown::Wall, Unknown::Open].map(|unknown| {
        let yaml = format!("image: C:\\maps\\row.img\nresolution: 1\norigin: [0, 0, 0]\n{keys}");
        let source = Source::from_bytes("maps/row.yaml", yaml).with_file("maps/row.img", image);
        let map = MapFile::read(source, &Options { unknown: Some(unknown), ..Options::default() });
        map.unwrap().grid.to_string().trim_end().into()
    })
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn greys_follow_the_mode() {
    let greys = [&b"P5\n# a comment\n8 1\n255\n"[..], &[0, 51, 53, 100, 101, 204, 205, 255]].concat();
    for (keys, expected) in [
        ("negate: 0", ["#####.#.", "##......"]),
        ("negate: 'false'\nmode: scale", ["##......", "##......"]),
        ("negate: 1", ["..######", ".....###"]),
        ("negate: yes\nmode: RAW", [".#######", ".###...."]),
    ] {
        assert_eq!(
            open_pixels(&greys, &format!("occupied_thresh: \"0.8\"\nfree_thresh: 0.2\n{keys}")),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_pixel_that_is_not_opaque_is_unknown_except_in_raw_mode() {
    let pixels = [[255, 255, 255, 255], [255, 255, 255, 254], [0, 0, 0, 0], [90, 0, 0, 255]];
    let png = encoded(RgbaImage::from_raw(4, 1, pixels.concat()).unwrap(), ImageFormat::Png);
    assert_eq!(open_pixels(&png, KEYS), [".###", "...#"]);
    assert_eq!(open_pixels(&png, &format!("{KEYS}\nmode: raw")), ["##.#", "...#"]);
}

#[test]
fn colours_are_weighed_by_their_brightness_in_each_image_format() {
    // Yellow, green and blue.
    let colours = RgbImage::from_raw(3, 1, vec![255, 255, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm] {
        assert_eq!(open_pixels(&encoded(colours.clone(), format), KEYS), [".##", "..#"]);
    }
    let deep = ImageBuffer::<Luma<u16>, _>::from_raw(3, 1, vec![65535, 205 * 257, 255]).unwrap();
    assert_eq!(open_pixels(&encoded(deep, ImageFormat::Png), KEYS), [".##", "..#"]);
    let white = RgbImage::from_raw(2, 1, vec![255; 6]).unwrap();
    assert_eq!(open_pixels(&encoded(white, ImageFormat::Jpeg), KEYS), [".."; 2]);
}
