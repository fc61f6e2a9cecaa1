//! Each parser, fed seeded damage: it reads the file or says why not, and never panics.

use std::io::Cursor;

use crate::folder::Folder;
use fastrand::Rng;
use mazeway::formats::maps::{Options, Scenario, read_map};
use mazeway::formats::raster::{RasterTarget, read_raster};
use mazeway::formats::{Result, Text};
use tiff_reader::constants::{Compression, Predictor};
use tiff_reader::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

/// `MAZEWAY_DAMAGE` asks for a longer hunt.
fn rounds() -> u64 {
    std::env::var("MAZEWAY_DAMAGE").map_or(500, |rounds| rounds.parse().unwrap())
}

fn damage(whole: &[u8], random: &mut Rng) -> Vec<u8> {
    const WORDS: [&[u8]; 10] =
        [b"0", b"-", b"99999", b"1e999", b"nan", b"\n", b" ", b"\xC2\xA0", b"\0\0\0\0", b"\xFF\xFF\xFF\x7F"];
    let mut bytes = whole.to_vec();
    for _ in 0..random.usize(1..=3) {
        // Headers lie at the start, or in a TIFF file at the end.
        let near = random.usize(..bytes.len().min(200));
        let at = [near, bytes.len() - 1 - near, random.usize(..bytes.len())][random.usize(..3)];
        let word = WORDS[random.usize(..WORDS.len())];
        let end = bytes.len().min(at + word.len());
        match random.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => drop(bytes.splice(at..at, word.iter().copied())),
            2 if at > 0 => drop(bytes.drain(at..end)),
            3 | 4 => drop(bytes.splice(at..end, word.iter().copied())),
            5 => bytes[at] = random.u8(..),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
    }
    bytes
}

/// Damages the file `name` again and again. Some of that must be harmless, and some be noticed.
fn survives(folder: &Folder, name: &str, read: impl Fn() -> Result<()>) {
    let whole = std::fs::read(folder.path(name)).unwrap();
    read().unwrap();
    let mut refused = 0;
    for seed in 0..rounds() {
        folder.write(name, damage(&whole, &mut Rng::with_seed(seed)));
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&read));
        refused += u64::from(result.unwrap_or_else(|_| panic!("{name} with seed {seed}")).is_err());
    }
    assert!((rounds() / 4..rounds()).contains(&refused), "{name}: {refused} refused");
    folder.write(name, whole);
}

#[test]
fn maps() {
    let folder = Folder::new();
    let mut png = Cursor::new(Vec::new());
    image::open(folder.path("office.pgm")).unwrap().write_to(&mut png, image::ImageFormat::Png).unwrap();
    folder.write("office.png", png.get_ref());
    folder.write("png.yaml", folder.text("office.yaml").replace(".pgm", ".png"));
    let options = Options::default();
    for (damaged, opened) in [
        ("maze.txt", "maze.txt"),
        ("rooms.map", "rooms.map"),
        ("office.yaml", "office.yaml"),
        ("office.pgm", "office.yaml"),
        ("office.png", "png.yaml"),
    ] {
        survives(&folder, damaged, || read_map(folder.path(opened), &options).map(drop));
    }
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    let grid = read_map(folder.path("rooms.map"), &Options::default()).unwrap().grid;
    survives(&folder, "rooms.map.scen", || {
        let text = Text::new(std::fs::File::open(folder.path("rooms.map.scen"))?);
        Scenario::new(text, &grid)?
            .try_for_each(|row| row.map(|(start, goal)| assert!(grid.is_open(start) && grid.is_open(goal))))
    });
}

/// Reads a raster. Whatever is accepted must come back the same from a copy.
fn copy_raster(folder: &Folder, name: &str) -> Result<()> {
    let raster = read_raster(folder.path(name), &Default::default())?;
    if raster.shape().area() < 1 << 16 {
        RasterTarget::new(folder.path("copy.tif"), &raster.frame, &raster.files)?
            .save(raster.values(), raster.nodata)?;
        let copy = folder.raster("copy.tif");
        assert_eq!(format!("{:?}", copy.values()), format!("{:?}", raster.values()));
        assert_eq!(copy.frame.transform(), raster.frame.transform());
    }
    Ok(())
}

#[test]
fn ascii_grids() {
    let folder = Folder::new();
    for name in ["fire.asc", "valley.asc"] {
        survives(&folder, name, || copy_raster(&folder, name));
    }
}

/// A file of `image`, in which `fill` gives each block's values, or none to leave it out.
fn tiff(image: ImageBuilder, fill: impl Fn(usize) -> Option<Vec<u16>>) -> Vec<u8> {
    let image = image.sample_type::<u16>().tag(Tag::new(42113, TagValue::Ascii("7".into())));
    let image = image.tag(Tag::new(33550, TagValue::Double(vec![30.0, 30.0, 0.0])));
    let image = image.tag(Tag::new(33922, TagValue::Double(vec![0.0, 0.0, 0.0, 5e5, 4e6, 0.0])));
    let mut writer = TiffWriter::new(Cursor::new(Vec::new()), WriteOptions::auto()).unwrap();
    let (blocks, handle) = (image.checked_block_count().unwrap(), writer.add_image(image).unwrap());
    for index in 0..blocks {
        match fill(index) {
            Some(values) => writer.write_block(&handle, index, &values).unwrap(),
            None => writer.write_block_sparse(&handle, index).unwrap(),
        }
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn geotiffs() {
    let folder = Folder::new();
    let values = |index| (index != 1).then(|| (0..256).map(|at| at * at / 99 % 9).collect());
    let image = || ImageBuilder::new(32, 24);
    for image in [
        image().strips(8),
        image().tiles(16, 16).compression(Compression::Lzw),
        image().strips(8).compression(Compression::Deflate).predictor(Predictor::Horizontal),
    ] {
        let whole = tiff(image, values);
        folder.write("in.tif", &whole);
        survives(&folder, "in.tif", || copy_raster(&folder, "in.tif"));
        for length in (0..whole.len() - 1).step_by(7) {
            folder.write("in.tif", &whole[..length]);
            assert!(copy_raster(&folder, "in.tif").is_err(), "cut to {length} bytes");
        }
    }
}

#[test]
fn a_tiff_header_that_lies_is_refused_before_memory_is_taken() {
    let folder = Folder::new();
    folder.write("empty.tif", tiff(ImageBuilder::new(40_000, 40_000).strips(40_000), |_| None));
    folder.refuses("escape empty.tif", "it stores only 0 cells");
    for compression in [Compression::None, Compression::Lzw, Compression::Deflate] {
        let honest =
            tiff(ImageBuilder::new(16, 16).strips(16).compression(compression), |_| Some(vec![1; 256]));
        let width = 8 + honest.windows(8).position(|entry| entry == [0, 1, 4, 0, 1, 0, 0, 0]).unwrap();
        for (claim, cause) in [(100_000_000_u32, "cannot hold"), (17, "claims"), (u32::MAX, "past the limit")]
        {
            folder
                .write("lying.tif", [&honest[..width], &claim.to_le_bytes(), &honest[width + 4..]].concat());
            folder.refuses("escape lying.tif --encoding esri", cause);
        }
    }
}
