//! `escape` and `evacuate` on rasters, and the rasters that they write.

use std::io::Write;

use crate::folder::{Folder, asc};
use mazeway::escape::Encoding;
use mazeway::formats::raster::{Frame, RasterTarget, Transform, Values};
use mazeway::formats::{Error, Target};
use mazeway::{Cell, Shape};
use serde_json::{Value, json};

const NO_INPUTS: &[&str] = &[];

#[test]
fn real_flow_rasters_give_their_known_results() {
    let Some(expected) = crate::common::data("rasters/expected.json") else { return };
    let rows: Vec<Value> = serde_json::from_slice(&std::fs::read(expected).unwrap()).unwrap();
    assert_eq!(rows.len(), 6);
    for row in rows {
        let (file, encoding) = (row["file"].as_str().unwrap(), row["encoding"].as_str().unwrap());
        let folder = Folder::with_data(&[&format!("rasters/{file}")]).unwrap();
        let summary = folder.json(&format!(
            "escape {file} --encoding {encoding} --fates f.tif --steps s.tif --upstream u.tif"
        ));
        for (field, value) in row["summary"].as_object().unwrap() {
            assert_eq!(&summary[field], value, "{field} of {file}");
        }
        let shape = folder.raster("f.tif").shape();
        assert_eq!(json!([shape.height(), shape.width()]), json!([row["rows"], row["columns"]]));
        let on_loops = folder.values("f.tif").iter().filter(|&&fate| fate == 5.0).count();
        assert_eq!(on_loops as u64, row["cells_on_loops"].as_u64().unwrap_or(0));
        if let Some(sum) = row["sum_of_steps"].as_f64() {
            assert_eq!(folder.values("s.tif").iter().filter(|&&steps| steps > 0.0).sum::<f64>(), sum);
            assert_eq!(folder.values("u.tif").into_iter().reduce(f64::max), row["largest_upstream"].as_f64());
        }
    }
}

#[test]
fn breaking_840_loops_changes_840_cells() {
    let Some(folder) = Folder::with_data(&["rasters/pysheds_dir.asc"]) else { return };
    folder.refuses("escape pysheds_dir.asc", "840 loops");
    for out in ["repaired.asc", "repaired.tif"] {
        let run =
            folder.run(&format!("escape pysheds_dir.asc --encoding whitebox --check --break-loops {out}"));
        assert_eq!(run.code, Some(1));
        assert!(
            run.stdout.contains("found 840 loops") && run.stdout.contains("changed 840 cells to a pit (0)")
        );
        assert_eq!(folder.json(&format!("escape {out} --encoding whitebox --check"))["loops"], 0);
        let pairs = folder.values("pysheds_dir.asc").into_iter().zip(folder.values(out));
        assert_eq!(pairs.filter(|(old, new)| old != new).count(), 840);
    }
}

#[test]
fn each_output_holds_what_it_promises() {
    let folder = Folder::new();
    folder.write("flow.asc", asc("16 16 1 -9999\n1 1 16 0"));
    for end in ["asc", "tif"] {
        let outputs = format!("--fates f.{end} --basins b.{end} --steps s.{end} --upstream u.{end}");
        let run = folder.run(&format!("escape flow.asc --encoding esri --check {outputs}"));
        assert_eq!(run.code, Some(1));
        assert!(
            run.stdout.starts_with("reach an outlet  4") && run.stdout.ends_with("at 1,1: 2 cells\n"),
            "{run:?}"
        );
        for (name, nodata, values) in [
            ("f", 0, [1, 1, 2, 0, 4, 5, 5, 3]),
            ("b", 0, [1, 1, 2, 0, 3, 3, 3, 4]),
            ("s", -1, [0, 1, 0, -1, -1, -1, -1, 0]),
            ("u", 0, [2, 1, 1, 0, 1, 3, 3, 1]),
        ] {
            let raster = folder.raster(&format!("{name}.{end}"));
            assert_eq!(
                (raster.nodata, raster.values().to_f64()),
                (Some(nodata.into()), values.map(f64::from).into())
            );
            assert_eq!(raster.frame.transform(), Some(Transform::north_up([100.0, 220.0], [10.0; 2])));
        }
    }
    assert_eq!(folder.json("escape flow.asc --encoding esri --outlet 1,1")["pit"], 3);
    assert_eq!(folder.json("escape flow.asc --encoding esri --world --outlet 105,215")["cells"], 2);
}

#[test]
fn a_loop_is_broken_in_every_encoding() {
    let folder = Folder::new();
    let east_and_west = ["1 16", "1 16", "2 32", "1 5", "8 4", "6 4", "2 6", "3 7"];
    for ((encoding, row), pit) in Encoding::ALL.into_iter().zip(east_and_west).zip([0, 0, 0, 0, 0, 5, -1, 9])
    {
        // With no nodata value to write, and no negative number in the file.
        folder.write("loop.asc", asc(row).replace("NODATA_value -9999\n", ""));
        folder.answer(&format!("escape loop.asc --encoding {encoding} --break-loops out.tif"));
        assert_eq!(folder.values("out.tif"), [f64::from(pit), folder.values("loop.asc")[1]], "{encoding}");
        assert_eq!(folder.json(&format!("escape out.tif --encoding {encoding}"))["trapped"], 0);
    }
}

#[test]
fn letters_take_the_options_that_make_sense_for_them() {
    let folder = Folder::new();
    folder.write("one.txt", "1 3\nLRL\n");
    folder.write("two.txt", "1 1\nL\n1 1\nL\n");
    let run = folder.run("escape one.txt --check --fates out.asc");
    assert_eq!((run.code, &*run.stdout), (Some(1), "1\n"));
    assert!(run.stderr.contains("at 1,0: 2 cells"));
    assert_eq!(folder.values("out.asc"), [1.0, 5.0, 5.0]);
    assert_eq!(folder.answer("escape two.txt --check"), "1\n1");
    folder.refuses("escape two.txt --fates out.tif", "only one case");
    folder.refuses("escape one.txt --encoding esri", "are for rasters");
}

#[test]
fn rasters_are_read_from_a_pipe() {
    let folder = Folder::new();
    folder.answer("escape valley.asc --encoding esri --break-loops valley.tif");
    for name in ["valley.asc", "valley.tif"] {
        let piped = crate::common::mazeway(
            &["escape", "--encoding", "esri"],
            std::fs::read(folder.path(name)).unwrap(),
        );
        assert_eq!(piped.stdout.trim_end(), folder.answer(&format!("escape {name} --encoding esri")));
    }
}

#[test]
fn bad_rasters_are_refused() {
    let folder = Folder::new();
    let good = asc("1 1 4\n1 1 4");
    for (old, new, cause) in [
        ("nrows 2", "nrows 600000000", "past the limit"),
        ("nrows 2", "nrows 200000000", "bad.asc:9:1: expected value 7 of the 600000000"),
        ("nrows 2", "nrows 1", "bad.asc:8:1: expected the end of the input"),
        ("nrows 2", "nrows 2\nNROWS 2", "bad.asc:3:1: expected each key"),
        ("cellsize 10\n", "", "bad.asc:6:1: expected `cellsize`"),
        ("cellsize 10", "cellsize -1", "bad.asc:5:10: expected a cell size above 0"),
        ("4\n1 1 4", "4\n1 1x 4", "bad.asc:8:3: expected a number, found \"1x\""),
        ("4\n1 1 4", "4\n1 300 4", "the value 300 at column 1, row 1 is not in the esri encoding"),
        ("4\n1 1 4", "4\n1 1.5 4", "the value 1.5 at column 1, row 1"),
    ] {
        folder.write("bad.asc", good.replace(old, new));
        folder.refuses("escape bad.asc --encoding esri --fates out.tif", cause);
    }
    folder.answer("escape valley.asc --encoding esri --break-loops whole.tif");
    let whole = std::fs::read(folder.path("whole.tif")).unwrap();
    folder.write("cut.tif", &whole[..whole.len() / 2]);
    folder.write("moved.asc", folder.text("fire.asc").replace("500000", "500030"));
    folder.write("burnt.asc", asc("1 2"));
    for (line, cause) in [
        ("escape cut.tif --encoding esri", "cut.tif: the TIFF file is truncated"),
        ("escape valley.asc", "whitebox"),
        ("escape valley.asc", "--encoding"),
        ("evacuate fire.asc", "see --hazard"),
        ("escape valley.asc --encoding esri --band 2", "no band 2"),
        ("escape valley.asc --encoding esri --outlet 7,0", "on nodata"),
        ("escape valley.asc --encoding esri --outlet 8,0", "off the map"),
        ("escape rooms.map", "found a Moving AI map"),
        ("evacuate --hazard fire.asc --standoff 0 --from 4,4", "--step-time"),
        ("evacuate --hazard fire.asc --standoff 0 --step-time 1", "--from"),
        ("evacuate --hazard fire.asc --standoff 0 --step-time 0 --from 4,4", "a step time is"),
        ("evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 4,4 --nodata -1", "--nodata"),
        ("evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 4,4 --radius 1", "--map"),
        ("evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 40,4 --latest out.tif", "off the map"),
        (
            "evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 2,1 --map fence.txt --latest out.tif",
            "on a wall",
        ),
        (
            "evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 4,4 --map valley.asc",
            "differ in shape",
        ),
        (
            "evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 4,4 --map moved.asc",
            "differ in transform",
        ),
        ("evacuate --hazard burnt.asc --standoff 0 --step-time 1 --from 0,0", "--islands"),
        ("evacuate --step-time 1", "--hazard"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn outputs_are_checked_before_any_is_written() {
    let folder = Folder::new();
    for (out, cause) in [
        ("valley.asc", "never overwritten"),
        ("./valley.asc", "never overwritten"),
        ("./first.tif", "two outputs"),
        ("absent/out.tif", "folder does not exist"),
        ("out.png", "must end in .tif"),
    ] {
        folder.refuses(
            &format!("escape valley.asc --encoding esri --fates first.tif --break-loops {out}"),
            cause,
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("valley.asc", folder.path("link.asc")).unwrap();
        folder.refuses("escape valley.asc --encoding esri --fates link.asc", "never overwritten");
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    std::fs::write(&path, "old").unwrap();
    let failed = Target::new(&path, NO_INPUTS).unwrap().save(|file| {
        file.write_all(&[0; 1 << 20])?;
        Err(Error::Invalid("the disk is full".into()))
    });
    assert!(failed.is_err());
    assert_eq!(
        (std::fs::read_to_string(path).unwrap(), folder.path().read_dir().unwrap().count()),
        ("old".into(), 1)
    );
}

#[test]
fn the_prj_file_is_copied_and_is_an_input() {
    let folder = Folder::new();
    folder.write("fire.prj", "PROJCS[\"ours\"]");
    let line = "evacuate --hazard fire.asc --standoff 0 --step-time 1 --latest";
    folder.answer(&format!("{line} out.asc"));
    assert_eq!(folder.text("out.prj"), folder.text("fire.prj"));

    folder.write("walls.txt", folder.text("fire.asc").replace("-9999 ", "0 "));
    folder.write("walls.prj", "PROJCS[\"theirs\"]");
    folder.refuses(&format!("{line} walls.asc --map walls.txt"), "walls.prj: it is an input");
}

#[test]
fn an_ascii_grid_needs_square_cells_and_north_up() {
    let folder = Folder::new();
    let save = |name: &str, transform| {
        let frame = Frame::new(Shape::new(1, 1).unwrap(), Some(transform));
        RasterTarget::new(folder.path(name), &frame, NO_INPUTS)?.save(Values::U8(&[1]), None)
    };
    let sides = |height| Transform::north_up([0.0, 0.0], [1.0, height]);
    save("square.asc", sides(1.0 + 5e-10)).unwrap();
    for transform in [sides(1.0 + 2e-9), sides(-1.0), Transform { column: [1.0, 0.5], ..sides(1.0) }] {
        assert!(save("out.asc", transform).unwrap_err().to_string().contains("write a .tif"));
        save("out.tif", transform).unwrap();
        assert_eq!(folder.raster("out.tif").frame.transform(), Some(transform));
    }
    folder.refuses("escape out.tif --encoding esri", "rotated or south-up");
}

#[test]
fn ascii_headers_and_numbers_come_in_many_forms() {
    let folder = Folder::new();
    let header = "NROWS 2\nNCols 3\nXLLCENTER 105\nyllcenter 2.05e2\ncellsize 10,0\n";
    folder.write("forms.asc", format!("{header}inf 2.000000e+00\n+3 -0,25 -1234567\n12345678"));
    assert_eq!(folder.values("forms.asc"), [f64::INFINITY, 2.0, 3.0, -0.25, -1_234_567.0, 12_345_678.0]);
    assert_eq!(folder.raster("forms.asc").frame.transform().unwrap().centre(Cell::new(0, 1)), [105.0, 205.0]);
}

#[test]
fn large_rasters_come_back_exactly_and_in_the_narrowest_type() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(5));
    let frame = Frame::new(Shape::new(701, 400).unwrap(), None);
    let mut values: Vec<f64> = frame.shape().cells().map(|_| random.u8(..).into()).collect();
    let mut round_trip = |tail: &mut dyn FnMut() -> f64| {
        values[270_000..].fill_with(tail);
        let whole: Vec<i32> = values.iter().map(|&value| value as i32).collect();
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        for name in ["out.tif", "out.asc"] {
            let target = RasterTarget::new(folder.path(name), &frame, NO_INPUTS).unwrap();
            target.save(if is_whole { Values::I32(&whole) } else { Values::F64(&values) }, None).unwrap();
            assert!(folder.values(name) == values, "{name}");
        }
        folder.raster("out.asc")
    };
    assert!(matches!(round_trip(&mut || 255.0).values(), Values::U8(_)));
    assert!(matches!(round_trip(&mut || random.i16(..).into()).values(), Values::I16(_)));
    assert!(matches!(
        round_trip(&mut || (random.i32(..) >> random.u8(..32)).into()).values(),
        Values::I32(_)
    ));
    assert!(matches!(
        round_trip(&mut || (random.f64() - 0.5) * 10_f64.powi(random.i32(-30..30))).values(),
        Values::F64(_)
    ));
}
