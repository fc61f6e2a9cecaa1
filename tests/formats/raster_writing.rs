//! Output rasters: their place in each format, and what becomes of the files beside them.

use std::fs;
use std::path::{Path, PathBuf};

use mazeway::Shape;
use mazeway::formats::Target;
use mazeway::formats::raster::{Frame, RasterTarget, Transform, Values, read_raster};
use mazeway::geo::Crs;

const NO_INPUTS: &[&str] = &[];

fn frame(crs: Option<&str>) -> Frame {
    let transform = Transform::north_up([5e5, 4e6], [30.0; 2]);
    Frame::new(Shape::new(3, 1).unwrap(), Some(transform)).with_crs(crs.map(Crs::new))
}

/// Writes a raster, and returns its warning.
fn save(path: &Path, frame: &Frame, inputs: &[PathBuf]) -> Option<String> {
    let target = RasterTarget::new(path, frame, inputs).unwrap();
    target.save(Values::U8(&[6, 5, 255]), Some(255.0)).unwrap();
    target.warning().map(str::to_owned)
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_coordinate_system_passes_through_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for (crs, mark) in
        [("EPSG:32613", "32613"), ("+proj=laea +lat_0=52.5 +lon_0=11.25 +datum=WGS84", "11.25")]
    {
        let mut passed = frame(Some(crs));
        for name in ["a.tif", "b.asc", "c.map", "d.tif", "e.tif"] {
            assert_eq!(save(&folder.path().join(name), &passed, &[]), None);
            let copy = read_raster(folder.path().join(name), &Default::default()).unwrap();
            assert_eq!((copy.values(), copy.nodata), (Values::U8(&[6, 5, 255]), Some(255.0)));
            passed = copy.frame;
            assert_eq!(passed.transform(), frame(None).transform());
            assert!(passed.crs().unwrap().definition().contains(mark), "{name}");
        }
    }
}

#[test]
fn a_pcraster_map_has_the_value_scale_that_its_values_need() {
    let folder = tempfile::tempdir().unwrap();
    let (path, frame) = (folder.path().join("out.map"), frame(None));
    for (values, nodata, value_scale) in [
        (Values::I16(&[6, 5, -9]), -9.0, 0xF0),
        (Values::U32(&[6, 5, 0]), 0.0, 0xE2),
        (Values::F64(&[6.5, 5.0, -1.0]), -1.0, 0xEB),
    ] {
        RasterTarget::new(&path, &frame, NO_INPUTS).unwrap().save(values, Some(nodata)).unwrap();
        assert_eq!(fs::read(&path).unwrap()[64], value_scale);
        let copy = read_raster(&path, &Default::default()).unwrap();
        let (copied, missing) = (copy.values().to_f64(), copy.nodata.unwrap());
        assert_eq!(copied[..2], values.to_f64()[..2]);
        assert!(copied[2] == missing || copied[2].is_nan() && missing.is_nan());
    }
}

#[test]
fn replacing_a_raster_removes_its_sidecars_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let make = |all: &str| all.split(' ').for_each(|name| fs::write(path(name), "old").unwrap());
    make(
        "a.tif a.tif.ovr a.tif.aux.xml a.tif.msk a.tfw a.prj b.asc b.asc.aux.xml b.prj c.txt c.asc c.prj d.prj",
    );
    assert_eq!(save(&path("a.tif"), &frame(None), &[]), None);
    assert_eq!(save(&path("b.asc"), &frame(None), &[]), None);
    // One is an input's, and the other came with no raster of that name.
    assert!(save(&path("c.asc"), &frame(None), &[path("c.txt"), path("c.prj")]).unwrap().contains("c.prj"));
    assert!(save(&path("d.asc"), &frame(None), &[]).unwrap().contains("d.prj"));
    assert_eq!(names(folder.path()).join(" "), "a.prj a.tif b.asc c.asc c.prj c.txt d.asc d.prj");

    assert!(save(&path("a.asc"), &frame(Some("EPSG:32613")), &[path("a.tif")]).is_some());
    assert_eq!(fs::read(path("a.prj")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn links_and_read_only_folders_are_seen_before_the_work() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let target = |name| Target::new(path(name), NO_INPUTS);
    symlink("unwritten.tif", path("soft.png")).unwrap();
    assert_eq!(target("soft.png").unwrap(), target("unwritten.tif").unwrap());
    fs::write(path("old.tif"), "old").unwrap();
    fs::hard_link(path("old.tif"), path("hard.png")).unwrap();
    assert_eq!(target("hard.png").unwrap(), target("old.tif").unwrap());
    assert_ne!(target("hard.png").unwrap(), target("soft.png").unwrap());

    fs::create_dir(path("locked")).unwrap();
    fs::set_permissions(path("locked"), fs::Permissions::from_mode(0o555)).unwrap();
    assert!(target("locked/out.tif").unwrap_err().to_string().contains("read-only"));
}
