//! Files that cannot be read as they are. The refusal says why, with a command that can be pasted.

use crate::folder::Folder;

#[test]
fn the_command_that_converts_a_raster_has_its_name() {
    let folder = Folder::new();
    folder.write("FILE(1).img", b"EHFA_HEADER_TAG\0");
    folder.write("lerc.tif", include_bytes!("../formats/tiffs/lerc.tif"));
    folder.write("a.nc", b"CDF\x01");
    folder.write("a.png", b"\x89PNG\r\n");
    for (name, arguments) in [
        ("FILE(1).img", "'FILE(1).img'"),
        ("lerc.tif", "lerc.tif"),
        ("a.nc", "NETCDF:a.nc:VARIABLE"),
        ("a.png", "a.png"),
    ] {
        for line in ["escape --elevation", "route --from 0,0 --to 1,0"] {
            folder.refuses(&format!("{line} {name}"), &format!("`gdal_translate {arguments} out.tif`"));
        }
    }
}

#[test]
fn points_in_another_format_are_named() {
    let folder = Folder::new();
    for (name, bytes, cause) in [
        (
            "a.shp",
            &b"\0\0\x27\x0A"[..],
            "a shapefile; convert it with `ogr2ogr -t_srs EPSG:4326 out.geojson a.shp`",
        ),
        ("a.gpkg", &b"SQLite format 3\0"[..], "a GeoPackage"),
        ("a.kml", &b"<?xml version=\"1.0\"?>"[..], "KML"),
        ("a.xlsx", &b"PK\x03\x04"[..], "a workbook"),
    ] {
        folder.write(name, bytes);
        folder.refuses(&format!("escape --elevation hills.tif --outlet {name}"), cause);
    }
}

#[test]
fn an_empty_raster_is_called_empty() {
    let folder = Folder::new();
    folder.write("a.tif", "");
    for line in [
        "escape --encoding esri",
        "escape --elevation",
        "route --band 1 --from 0,0 --to 1,0",
        "evacuate --standoff 0 --step-time 1 --from 0,0 --hazard",
    ] {
        folder.refuses(&format!("{line} a.tif"), "a.tif: the file is empty");
    }
}
