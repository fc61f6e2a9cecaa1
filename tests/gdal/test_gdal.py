"""GDAL opens what mazeway writes, and mazeway reads what GDAL writes.

MAZEWAY names the command to test, if it is not the release build.
"""

import json
import os
import random
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import rasterio.warp
from rasterio.transform import Affine
from rasterio.windows import Window

MAZEWAY = Path(os.environ.get("MAZEWAY", "target/release/mazeway")).resolve()
DATA = os.environ.get("MAZEWAY_DATA", "")

UTM = Affine(30, 0, 490_999.5, 0, -30, 4_374_430.25)
TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
COMPRESSIONS = ["none", "lzw", "deflate", "packbits", "zstd"]
LAYOUTS: dict[str, dict[str, Any]] = {
    "strips": {"blockysize": 7},
    "one-strip": {"blockysize": 1000},
    "tiles": {"tiled": True, "blockxsize": 32, "blockysize": 16},
    "bigtiff": {"bigtiff": "yes"},
    "big-endian-bigtiff-tiles": {"tiled": True, "bigtiff": "yes", "endianness": "big"},
}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def mazeway(line: str, code: int = 0) -> subprocess.CompletedProcess[str]:
    run = subprocess.run([MAZEWAY, *line.split()], capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == code, run.stderr
    return run


def write(name: str, bands: np.ndarray, tags: Any = None, **options: Any) -> None:
    bands = bands.reshape(-1, *bands.shape[-2:])
    count, height, width = bands.shape
    profile = {"driver": "GTiff", "crs": "EPSG:32613", "transform": UTM, "dtype": bands.dtype} | options
    with rasterio.open(name, "w", count=count, height=height, width=width, **profile) as file:
        file.update_tags(**tags or {})
        file.write(bands)


def read(name: str) -> Any:
    with rasterio.open(name) as file:
        return file.read(1)


def arrows(dtype: str, shape: tuple[int, ...] = (45, 70), seed: int = 1) -> np.ndarray:
    """Pits and arrows to the south and east in ESRI's encoding, which make no loop, and 99 for nodata."""
    return np.random.default_rng(seed).choice([0, 1, 2, 4, 99], shape).astype(dtype)


def as_mazeway_reads(name: str, options: str = "") -> Any:
    """With no loop to break, --break-loops copies every cell."""
    mazeway(f"escape {name} --encoding esri --break-loops copy.tif {options}")
    return read("copy.tif")


def assert_copied(name: str, values: np.ndarray, options: str = "") -> None:
    np.testing.assert_array_equal(as_mazeway_reads(name, options), values, strict=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("compress", COMPRESSIONS)
@pytest.mark.parametrize("dtype", TYPES)
def test_reads_every_type_compression_and_layout(dtype: str, compress: str, layout: str) -> None:
    values = arrows(dtype)
    write("in.tif", values, nodata=99, compress=compress, **LAYOUTS[layout])
    assert_copied("in.tif", values)


@pytest.mark.parametrize("endianness", ["little", "big"])
@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize(
    ("dtype", "predictor"), [(t, 2) for t in TYPES] + [("float32", 3), ("float64", 3), ("int16", 1)]
)
def test_reads_predictors_and_bands(dtype: str, predictor: int, interleave: str, endianness: str) -> None:
    bands = arrows(dtype, (3, 45, 70))
    options = {"nodata": 99, "compress": "deflate", "predictor": predictor, "endianness": endianness}
    write("one.tif", bands[0], **options)
    write("three.tif", bands, interleave=interleave, **options, **LAYOUTS["tiles"])
    assert_copied("one.tif", read("one.tif"))
    with rasterio.open("three.tif") as file:
        assert_copied("three.tif", file.read(2), "--band 2")
    assert "--band" in mazeway("escape three.tif", code=2).stderr


@pytest.mark.parametrize("compress", COMPRESSIONS)
def test_reads_large_blocks_of_noise_and_of_one_value(compress: str) -> None:
    values = arrows("uint8", (1500, 1100))
    values[600:] = 4
    for layout in [{"blockysize": 1500}, {"tiled": True, "blockxsize": 512, "blockysize": 512}, {}]:
        write("in.tif", values, nodata=99, compress=compress, **layout)
        assert_copied("in.tif", values)


@pytest.mark.parametrize(
    ("dtype", "nbits"), [("uint8", 1), ("uint8", 3), ("uint16", 11), ("uint32", 21), ("float32", 16)]
)
def test_reads_packed_bits(dtype: str, nbits: int) -> None:
    values = arrows(dtype) % (2 if nbits == 1 else 8)
    write("in.tif", values, nbits=nbits, compress="lzw")
    assert_copied("in.tif", values)


def test_reads_half_floats_with_a_predictor() -> None:
    times = np.array([[-1, 6e-8, 0.1], [-1, 1000.5, 65504]], "float16").astype("float32")
    write("in.tif", times, nbits=16, nodata=-1, compress="deflate", predictor=3)
    shelters = " ".join(f"--to {x},{y}" for x in range(3) for y in range(2))
    mazeway(f"evacuate --hazard in.tif --standoff 0 --moves 4 --step-time 1 {shelters} --latest out.tif")
    np.testing.assert_array_equal(read("out.tif"), np.where(times < 0, np.inf, times))


def test_reads_a_cloud_optimised_file_with_overviews() -> None:
    values = arrows("uint8", (600, 700))
    write("in.tif", values, driver="COG", nodata=99, blocksize=128)
    assert_copied("in.tif", values)


@pytest.mark.parametrize(
    ("dtype", "nodata"),
    [
        ("uint8", 255),
        ("int16", -32768),
        ("uint32", 2**32 - 1),
        ("float32", np.nan),
        ("float32", -3.4e38),
        ("float64", -1e300),
    ],
)
def test_missing_tiles_are_nodata(dtype: str, nodata: float) -> None:
    profile = {"width": 70, "height": 45, "count": 1, "transform": UTM, "sparse_ok": True} | LAYOUTS["tiles"]
    with rasterio.open("in.tif", "w", dtype=dtype, nodata=nodata, **profile) as file:
        file.write(np.ones((16, 32), dtype), 1, window=Window(32, 16, 32, 16))
    assert json.loads(mazeway("escape in.tif --encoding esri --json").stdout)["cells"] == 16 * 32
    assert_copied("in.tif", read("in.tif"))
    with rasterio.open("copy.tif") as copy:
        assert copy.read(1, masked=True).count() == 16 * 32


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("LERC", {"compress": "lerc"}),
        ("LZMA", {"compress": "lzma"}),
        ("ERDAS", {"driver": "HFA"}),
        ("GeoPackage", {"driver": "GPKG"}),
        ("binary grid", {"driver": "EHdr"}),
    ],
)
def test_what_is_not_read_is_named_with_its_conversion(words: str, options: dict[str, str]) -> None:
    name = {"EHdr": "in.bil", "GPKG": "in.gpkg"}.get(options.get("driver", ""), "in.tif")
    write(name, arrows("uint8"), **options)
    message = mazeway(f"escape {name}", code=2).stderr
    assert words in message
    assert "gdal_translate" in message


@pytest.mark.parametrize("kind", ["inner", "beside", "alpha", "cloud-optimised"])
def test_hides_the_cells_that_gdal_hides(kind: str) -> None:
    values, shown = arrows("uint8") % 99, arrows("uint8", seed=2) != 99
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=kind != "beside"):
        if kind == "alpha":
            write("in.tif", np.stack([values, shown * np.uint8(255)]), alpha="yes")
        else:
            write("in.tif", values)
            with rasterio.open("in.tif", "r+") as file:
                file.write_mask(shown)
        if kind == "cloud-optimised":
            Path("in.tif").rename("plain.tif")
            rasterio.shutil.copy("plain.tif", "in.tif", driver="COG", blocksize=16)
    as_mazeway_reads("in.tif")
    with rasterio.open("in.tif") as old, rasterio.open("copy.tif") as new:
        assert old.read_masks(1).astype(bool).tolist() == shown.tolist()
        assert new.read(1, masked=True).tolist() == old.read(1, masked=True).tolist()


@pytest.mark.parametrize("compress", COMPRESSIONS)
def test_damage_is_refused_or_harmless(compress: str) -> None:
    write("whole.tif", arrows("int16"), nodata=99, compress=compress, **LAYOUTS["tiles"])
    whole, chance = Path("whole.tif").read_bytes(), random.Random(1)
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[chance.randrange(chance.choice([300, len(whole)]))] = chance.randrange(256)
        Path("in.tif").write_bytes(damaged)
        run = subprocess.run(
            [MAZEWAY, "escape", "in.tif", "--encoding=esri"], capture_output=True, timeout=10, check=False
        )
        assert run.returncode in (0, 2), run.stderr
    Path("in.tif").write_bytes(whole[:-9])
    assert "truncated" in mazeway("escape in.tif", code=2).stderr


def assert_same_place(source: str, output: str) -> None:
    with rasterio.open(source) as old, rasterio.open(output) as new:
        assert new.shape == old.shape
        if new.driver == old.driver or new.driver == "GTiff":
            assert new.transform == old.transform
        else:
            assert new.transform.almost_equals(old.transform, precision=1e-9 * old.res[0] * old.height)
        assert new.crs == old.crs


@pytest.mark.parametrize("point", ["Area", "Point"])
@pytest.mark.parametrize(
    "crs", ["EPSG:4326", "EPSG:32613", "+proj=laea +lat_0=52.5 +lon_0=11.25 +ellps=GRS80"]
)
@pytest.mark.parametrize(
    "transform", [UTM, UTM @ Affine.scale(1, 0.7), UTM @ Affine.scale(1, -1), UTM @ Affine.rotation(20)]
)
def test_a_geotiff_keeps_its_place(transform: Affine, crs: str, point: str) -> None:
    write("in.tif", np.zeros((5, 8), "uint8"), {"AREA_OR_POINT": point}, crs=crs, transform=transform)
    (x, y), goal = transform @ (2.1, 3.9), transform @ (2.5, 1.5)
    line = f"repair --map in.tif --world --from {x},{y} --to {goal[0]},{goal[1]} --commands UU"
    assert mazeway(line).stdout == "0\n"
    mazeway("route in.tif --from 2,3 --moves 4 --distances out.tif")
    assert_same_place("in.tif", "out.tif")
    np.testing.assert_array_equal(read("out.tif"), np.add.outer(abs(np.arange(5) - 3), abs(np.arange(8) - 2)))


@pytest.mark.parametrize("output", ["tif", "asc", "map"])
@pytest.mark.parametrize(("source", "driver"), [("tif", "GTiff"), ("asc", "AAIGrid")])
def test_every_output_opens_in_every_format(source: str, driver: str, output: str) -> None:
    write(f"flow.{source}", np.array([[16, 16, 99], [1, 16, 0]], "uint8"), driver=driver, nodata=99)
    write(f"fire.{source}", np.array([[-1, 0.25, 3], [-1, 2.5, 0]], "float32"), driver=driver, nodata=-1)
    Path("walls.txt").write_text("..#\n...\n")
    for line, expected in [
        (f"escape flow.{source} --encoding esri --fates", [[1, 1, None], [5, 5, 3]]),
        (f"escape flow.{source} --encoding esri --basins", [[1, 1, None], [2, 2, 3]]),
        (f"escape flow.{source} --encoding esri --steps", [[0, 1, None], [None, None, 0]]),
        (f"escape flow.{source} --encoding esri --upstream", [[2, 1, None], [2, 2, 1]]),
        (f"escape flow.{source} --encoding esri --break-loops", [[16, 16, None], [0, 16, 0]]),
        (
            f"evacuate --hazard fire.{source} --standoff 0 --moves 4 --step-time 1 --map walls.txt --latest",
            [[np.inf, 0.25, None], [np.inf, 2.5, 0]],
        ),
    ]:
        run = mazeway(f"{line} out.{output}")
        assert "cannot keep" not in run.stderr
        assert_same_place(f"flow.{source}", f"out.{output}")
        with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(f"out.{output}") as file:
            assert file.read(1, masked=True).tolist() == expected


@pytest.mark.skipif(not DATA, reason="set MAZEWAY_DATA to test with real rasters")
def test_real_rasters_are_copied_exactly() -> None:
    for row in json.loads(Path(DATA, "rasters/expected.json").read_text())[:5]:
        Path(row["file"]).symlink_to(Path(DATA, "rasters", row["file"]))
        mazeway(f"escape {row['file']} --encoding {row['encoding']} --break-loops out.tif")
        assert_same_place(row["file"], "out.tif")
        np.testing.assert_array_equal(read("out.tif"), read(row["file"]))


@pytest.mark.parametrize("nodata", [-3.4e38, 1e20, -9999.9])
def test_text_of_single_precision_keeps_its_nodata(nodata: float) -> None:
    write("d8.asc", np.array([[1, 1, nodata]], "float32"), driver="AAIGrid", nodata=nodata)
    assert json.loads(mazeway("escape d8.asc --encoding esri --json").stdout)["nodata"] == 2


def test_packed_arrival_times_are_unpacked() -> None:
    write("fire.tif", np.array([[[0, 0, 0]], [[1000, 3000, -9999]]], "int16"), nodata=-9999)
    with rasterio.open("fire.tif", "r+") as file:
        file.scales, file.offsets = (7, 0.001), (0, 0.5)
    mazeway("evacuate --hazard fire.tif --band 2 --standoff 0 --moves 4 --step-time 1 --latest latest.tif")
    assert read("latest.tif").tolist() == [[1.5, 3.5, np.inf]]


@pytest.mark.parametrize("options", [{"profile": "baseline"}, {"profile": "baseline", "tfw": "yes"}])
def test_georeferencing_beside_a_raster_is_kept(options: dict[str, str]) -> None:
    write("in.tif", arrows("uint8"), nodata=99, **options)
    if "tfw" in options:
        Path("in.tif.aux.xml").unlink()
    mazeway("escape in.tif --encoding esri --nodata 99 --basins out.tif")
    assert_same_place("in.tif", "out.tif")


@pytest.mark.parametrize("output", ["tif", "asc", "map"])
@pytest.mark.parametrize(("source", "driver"), [("tif", "GTiff"), ("asc", "AAIGrid")])
@pytest.mark.parametrize(
    "crs", ["EPSG:4326", "EPSG:2232", "EPSG:5070", "+proj=laea +lat_0=52.5 +lon_0=11.25 +datum=WGS84"]
)
def test_the_coordinate_system_passes_between_formats(
    crs: str, source: str, driver: str, output: str
) -> None:
    write(
        f"in.{source}",
        arrows("uint8"),
        nodata=99,
        driver=driver,
        crs=crs,
        transform=Affine(1, 0, 0, 0, -1, 50),
    )
    mazeway(f"escape in.{source} --encoding esri --fates out.{output}")
    with rasterio.open(f"out.{output}") as file:
        there = rasterio.warp.transform(file.crs, crs, [10], [40])
    np.testing.assert_allclose(there, [[10], [40]], atol=1e-3)


def test_an_ldd_is_read_and_written_as_a_pcraster_map() -> None:
    ldd = np.array([[6, 6, 2], [255, 6, 5]], "uint8")
    write("in.tif", ldd, {"PCRASTER_VALUESCALE": "VS_LDD"}, nodata=255)
    rasterio.shutil.copy("in.tif", "in.map", driver="PCRaster")
    mazeway("escape in.map --encoding ldd --check --break-loops out.map")
    assert_same_place("in.map", "out.map")
    with rasterio.open("out.map") as file:
        assert (file.tags()["PCRASTER_VALUESCALE"], file.read(1).tolist()) == ("VS_LDD", ldd.tolist())
