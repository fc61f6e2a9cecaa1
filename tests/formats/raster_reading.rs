//! What each raster format's bytes stand for, with the sidecars that change it.

use mazeway::formats::raster::{Options, Raster, Transform, Values};
use mazeway::formats::{Error, Result, Source};
use mazeway::geo::Crs;
use mazeway::{Layer, Shape};

const HEADER: &str = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n";

fn read(source: Source) -> Result<Raster> {
    Raster::read(source, &Options::default())
}

fn file(path: &str) -> Source {
    Source::from_bytes("in.tif", std::fs::read(format!("tests/{path}")).unwrap())
}

fn grid(rest: &str) -> Source {
    Source::from_bytes("in.asc", format!("{HEADER}{rest}"))
}

fn band_xml(content: &str) -> String {
    format!("<PAMDataset><PAMRasterBand band=\"1\">{content}</PAMRasterBand></PAMDataset>")
}

/// The cells' meanings, with `None` for nodata and hidden cells.
fn cells(source: Source) -> Vec<Option<f64>> {
    let values = match read(source).unwrap().to_layer() {
        Layer::F32(values) => Values::F32(&values).to_f64(),
        Layer::F64(values) => values.into_owned(),
    };
    values.into_iter().map(|value| (!value.is_nan()).then_some(value)).collect()
}

#[track_caller]
fn assert_refused(source: Source, words: &str) {
    let message = read(source).unwrap_err().to_string();
    assert!(message.contains(words), "expected {words:?} in {message}");
}

/// What `tests/gdal/make_tiffs.py` had GDAL write.
fn pattern(meaning: impl Fn(f64) -> f64) -> Vec<f64> {
    let cells = Shape::new(21, 19).unwrap().cells();
    cells.map(|cell| meaning(((cell.x / 3 * 37 + cell.y * cell.y) % 251) as f64)).collect()
}

#[test]
fn every_compression_gives_the_values_that_gdal_wrote() {
    let values = |name: &str, band| {
        let (path, options) = (format!("formats/tiffs/{name}.tif"), Options { band, nodata: None });
        let from_disk = Raster::read(Source::open(format!("tests/{path}")).unwrap(), &options).unwrap();
        assert_eq!(from_disk.values(), Raster::read(file(&path), &options).unwrap().values());
        from_disk.values().to_f64()
    };
    for codec in ["none", "packbits", "lzw", "deflate", "zstd"] {
        assert_eq!(values(&format!("{codec}_bytes"), None), pattern(|value| value), "{codec}");
        assert_eq!(
            values(&format!("{codec}_shorts"), None),
            pattern(|value| value * 100.0 - 9000.0),
            "{codec}"
        );
        assert_eq!(values(&format!("{codec}_floats"), Some(2)), pattern(|value| value / 8.0), "{codec}");
    }
    assert_eq!(values("halves", None), pattern(|value| value / 8.0));
    assert_eq!(values("eleven_bits", None), pattern(|value| value));
    for name in ["oldlzw", "zerocount"] {
        assert_eq!(read(file(&format!("faults/{name}.tif"))).unwrap().values(), Values::U8(&[0, 1, 0]));
    }
    assert!(matches!(read(file("formats/tiffs/lzw_floats.tif")), Err(Error::NeedsBand(2))));
}

#[test]
fn masks_and_alpha_bands_hide_cells() {
    let odd: Vec<bool> = pattern(|value| value % 2.0).into_iter().map(|rest| rest == 1.0).collect();
    for name in ["masked", "alpha"] {
        let mut raster = read(file(&format!("formats/tiffs/{name}.tif"))).unwrap();
        assert_eq!((raster.hidden(), raster.nodata), (Some(&odd[..]), None), "{name}");
        raster.hidden_to_nodata();
        let is_nodata = |value: &f64| raster.nodata.unwrap().total_cmp(value).is_eq();
        assert_eq!(Vec::from_iter(raster.values().to_f64().iter().map(is_nodata)), odd, "{name}");
    }
    let mask = std::fs::read("tests/faults/oldlzw.tif").unwrap();
    assert_eq!(cells(grid("4 5 6").with_file("in.asc.msk", mask.clone())), [None, Some(5.0), None]);
    assert_refused(
        file("formats/tiffs/alpha.tif").with_file("in.tif.msk", mask),
        "in.tif.msk: the grids differ",
    );
}

#[test]
fn an_auxiliary_file_gives_nodata_scale_and_place() {
    let band = band_xml("<NoDataValue>1.0E+00</NoDataValue><Offset>5</Offset><Scale>2</Scale>");
    assert_eq!(
        cells(file("faults/oldlzw.tif").with_file("in.tif.aux.xml", &*band)),
        [Some(5.0), None, Some(5.0)]
    );
    // An ASCII grid's own nodata value comes first.
    let own = grid("NODATA_value 2\n1 2 3").with_file("in.asc.aux.xml", &*band);
    assert_eq!(cells(own), [Some(7.0), None, Some(11.0)]);

    let place = "\u{FEFF}<PAMDataset><SRS>EPSG:32614</SRS><GeoTransform> 1.0e+00, 2, 0, 3, 0, -2</GeoTransform></PAMDataset>";
    let frame = read(file("faults/auxnd.tif").with_file("in.tif.aux.xml", place)).unwrap().frame;
    assert_eq!(frame.transform(), Some(Transform::north_up([1.0, 3.0], [2.0; 2])));
    assert_eq!(frame.crs(), Some(&Crs::new("EPSG:32614")));

    let all_bands = "<PAMDataset><Metadata><MDI key=\"NODATA_VALUES\">1</MDI></Metadata></PAMDataset>";
    assert_eq!(
        cells(file("faults/oldlzw.tif").with_file("in.tif.aux.xml", all_bands)),
        [Some(0.0), None, Some(0.0)]
    );
    for bad in [&band[..50], &band_xml("<Scale>much</Scale>")] {
        assert_refused(grid("1 2 3").with_file("in.asc.aux.xml", bad), "in.asc.aux.xml: ");
    }
    assert_refused(grid("1 2 3").with_file("in.aux", "EHFA Eimg_NonInitializedValue\0"), "in.aux: ");
}

#[test]
fn a_world_file_places_a_tiff_that_has_no_place() {
    // Without its pixel scale, the file has no transform.
    let mut unplaced = std::fs::read("tests/faults/oldlzw.tif").unwrap();
    let scale = unplaced.windows(3).position(|tag| tag == [0x0E, 0x83, 12]).unwrap();
    unplaced[scale] = 0x0F;
    let (unplaced, world) =
        (|| Source::from_bytes("in.tif", unplaced.clone()), "10,0\r\n0\r\n0\r\n-10\r\n5\r\n95");
    for name in ["in.tfw", "in.TFW", "in.tifw", "in.wld"] {
        let raster = read(unplaced().with_file(name, world).with_file("in.prj", "EPSG:32613")).unwrap();
        assert_eq!(raster.frame.transform(), Some(Transform::north_up([0.0, 100.0], [10.0; 2])));
        assert_eq!((raster.frame.crs(), raster.files.len()), (Some(&Crs::new("EPSG:32613")), 3));
    }
    let placed = read(file("faults/negscale.tif").with_file("in.tfw", world)).unwrap();
    assert_eq!(placed.frame.transform(), Some(Transform::north_up([1000.0, 2000.0], [10.0; 2])));
    assert_refused(unplaced().with_file("in.tfw", "10 0 0"), "in.tfw: expected 6 numbers");
    assert_refused(unplaced().with_file("in.tab", "!table"), "in.tab: ");
}

#[test]
fn each_way_to_write_a_missing_value_is_nodata() {
    for rest in [
        "1.5 -9999 3",
        "1.5 null 3",
        "1.5 * 3",
        "NODATA_value -1\n1.5 NA 3",
        "NODATA_value nan\n1.5 -nan(ind) 3",
        "NODATA_value 1.#QNAN\n1.5 -1.#IND00 3",
        "NODATA_value -9999\n1.5 -9999.001 3",
        "NODATA_value -3.4e38\n1.5 -3.4028234663852886e+38 3",
        "NODATA_value -1.79769313486232e+308\n1.5 -1.7976931348623157e+308 3",
        "NODATA_value 1e20\n1.5 100000002004087734272 3",
        "byteorder LSBFIRST\nnodata -1\n1,5 -1 3",
    ] {
        assert_eq!(cells(grid(rest)), [Some(1.5), None, Some(3.0)], "{rest}");
    }
    assert_eq!(cells(grid("NODATA_value -1\n-9999 -1 -1.01")), [Some(-9999.0), None, Some(-1.01)]);
    let integers = "NODATA_value 2147483647\n0 2147483646 2147483647";
    assert_eq!(cells(grid(integers)), [Some(0.0), Some(2_147_483_646.0), None]);
}

#[test]
fn a_comma_is_a_decimal_mark_only_where_the_file_shows_it() {
    assert_eq!(cells(grid("1,200 0,250 7")), [Some(1.2), Some(0.25), Some(7.0)]);
    for rest in ["950 1,200 7", "950.5 -1,200 1,5", "1,200,000 1 2", "1,200.5 1 2", "1,2,3", "1, 2, 3"] {
        assert_refused(grid(rest), "comma");
    }
}

#[test]
fn grass_headers_give_edges_and_a_multiplier() {
    let text = "north:45:30N\nsouth: 45N\neast: 1:30W\nwest: 3W\nrows: 1\ncols: 3\nnull: *\ntype: int\nmultiplier: 2\n1 * 3";
    let source = || Source::from_bytes("-", text);
    assert_eq!(cells(source()), [Some(2.0), None, Some(6.0)]);
    assert_eq!(read(source()).unwrap().frame.transform(), Some(Transform::north_up([-3.0, 45.5], [0.5; 2])));
    assert_refused(Source::from_bytes("-", text.replace("west: 3W\n", "")), "expected `west:`");
    assert_eq!(
        cells(Source::from_bytes("-", HEADER.replace('\n', " ").replace("3 ", "3.0 ") + "\n1 2 3")).len(),
        3
    );
}

#[test]
fn a_pcraster_map_is_read_and_a_cut_one_refused() {
    let raster = read(file("faults/ldd.map")).unwrap();
    assert_eq!((raster.values(), raster.nodata), (Values::U8(&[3, 2, 1, 6, 2, 4, 6, 5, 4]), Some(255.0)));
    assert_eq!(raster.frame.transform(), Some(Transform::north_up([0.0, 30.0], [10.0; 2])));
    let whole = std::fs::read("tests/faults/ldd.map").unwrap();
    for length in [100, 260] {
        assert_refused(Source::from_bytes("ldd.map", &whole[..length]), "truncated");
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_its_conversion() {
    let named = |name, bytes: &[u8]| Source::from_bytes(name, bytes);
    for (source, name) in [
        (file("faults/ldd.nc"), "NetCDF"),
        (file("formats/tiffs/lerc.tif"), "LERC"),
        (named("a.nc", b"\x89HDF\r\n"), "NetCDF-4"),
        (named("a.img", b"EHFA_HEADER_TAG\0"), "ERDAS"),
        (named("a.lcp", b"\x15\0\0\0\x14\0\0\0"), "landscape"),
        (named("a.bil", b"5\0\x09\0"), "binary grid"),
        (named("a.sgrd", b"NAME\t= a\n"), "SAGA"),
        (named("a.dat", b"5\0\x01\0"), "binary data"),
    ] {
        let message = read(source).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("gdal_translate"), "{message}");
    }
}

#[test]
fn heights_that_need_f64_become_a_layer_in_place() {
    let raster = read(grid("0.1234567890123 -9999 7")).unwrap();
    let Values::F64(stored) = raster.values() else { panic!("{raster:?}") };
    let address = stored.as_ptr();
    let Layer::F64(heights) = raster.into_layer() else { panic!("the heights were narrowed") };
    assert_eq!((heights.as_ptr(), heights[0], heights[2]), (address, 0.1234567890123, 7.0));
    assert!(heights[1].is_nan());
}
