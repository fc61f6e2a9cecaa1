"""Filling, directions, streams and catchments, against pyflwdir and shapely."""

import pickle
from pathlib import Path

import mazeway
import numpy as np
import pyflwdir
import pytest
import rasterio
from mazeway._hydrology import Encoding
from rasterio.features import rasterize
from shapely.geometry import shape

PLACE = rasterio.Affine(30, 0, 500000, 0, -30, 5600000)


def rough_ground() -> np.ndarray:
    random = np.random.default_rng(1)
    heights = np.add.outer(np.arange(60), np.arange(80)) + random.integers(0, 25, (60, 80))
    return np.where(random.random(heights.shape) < 0.004, -9999, heights)


@pytest.mark.parametrize("dtype", ["i2", "i4", "i8", "f4", "f8", ">f4"])
def test_fill_keeps_the_type_and_the_nodata(dtype: str) -> None:
    dem = rough_ground().astype(dtype)
    expected, _ = pyflwdir.dem.fill_depressions(dem.astype("f4"), nodata=-9999)
    filled = mazeway.fill(np.asfortranarray(dem), nodata=-9999)
    assert filled.dtype == dem.dtype and (filled == expected).all()
    masked = mazeway.fill(np.ma.masked_equal(dem, -9999))
    assert isinstance(masked, np.ma.MaskedArray)
    assert (masked.filled(-9999) == expected).all() and (masked.mask == (dem == -9999)).all()


def test_directions_keep_their_nodata_on_the_way_to_escape() -> None:
    dem = rough_ground()
    flow = mazeway.escape(mazeway.flow_directions(dem, -9999), "esri")
    assert flow.answer == flow.cells == (dem != -9999).sum() and flow.passes_check
    assert mazeway.escape(flow.directions("ldd"), "ldd").pit == flow.cells
    with pytest.raises(ValueError, match="south-up"):
        mazeway.flow_directions(dem, transform=(30, 0, 0, 0, 30, 0))


def test_polygons_are_valid_and_hold_their_catchments() -> None:
    flow = mazeway.escape(mazeway.flow_directions(rough_ground(), -9999), "esri", transform=PLACE, crs=32632)
    gauges = flow.catchments(np.argwhere(flow.upstream > 40))
    shapes = [shape(polygon) for polygon in gauges.polygons()]
    assert any(found.geom_type == "MultiPolygon" for found in shapes)
    assert all(shape(polygon).is_valid for polygon in gauges.polygons(lonlat=True))
    for found, cell, km2 in zip(shapes, gauges.cell, gauges.area_km2, strict=True):
        assert found.is_valid and found.area / 1e6 == pytest.approx(km2)
        assert (rasterize([found], (60, 80), transform=PLACE) == flow.catchment(cell)).all()


def test_a_catchment_may_have_holes() -> None:
    flow = mazeway.escape([[1, 1, 4], [64, 0, 4], [64, 16, 0]], "esri")
    (polygon,) = flow.catchments((2, 2)).polygons()
    assert shape(polygon).is_valid and (shape(polygon).area, len(shape(polygon).interiors)) == (8, 1)


def test_the_rhine_agrees_with_pyflwdir(data: Path) -> None:
    with rasterio.open(data / "rasters/rhine_d8.tif") as file:
        d8, place, crs = file.read(1), file.transform, file.crs
    ours = mazeway.escape(d8, "merit", transform=place, crs=crs)
    theirs, kept = pyflwdir.from_array(d8, "d8", transform=place, latlon=True), d8 != 247
    rain = np.random.default_rng(1).random(d8.shape)
    assert np.allclose(ours.accumulate(rain)[kept], theirs.accuflux(rain)[kept], rtol=1e-9)
    assert (ours.order() == theirs.stream_order()).all()
    assert (ours.order(100) == theirs.stream_order(mask=ours.upstream >= 100)).all()
    assert np.allclose(ours.area[kept], theirs.upstream_area("km2")[kept], rtol=0.006)
    assert np.allclose(ours.length[kept], theirs.stream_distance(unit="m")[kept], rtol=0.006)

    with pytest.raises(ValueError, match=r"beside its river.*snap"):
        ours.catchments((6.11, 51.84), lonlat=True)
    gauges = ours.catchments([(6.11, 51.84), (0, 0)], lonlat=True, snap="2km")
    assert gauges.status == ["ok", "off_map"] and gauges.area_km2[0] == pytest.approx(159500, abs=100)
    lines = [reach["geometry"]["coordinates"] for reach in ours.streams("100km2")["features"]]
    assert len({tuple(line[-1]) for line in lines} - {tuple(line[0]) for line in lines}) == 1


@pytest.mark.parametrize(("codes", "encoding"), [([1, 48, 1, 16], "esri"), ([6, 255, 6, 6], "ldd")])
def test_results_pickle_with_their_faults_and_their_place(codes: list[int], encoding: Encoding) -> None:
    flow = mazeway.escape([codes], encoding, transform=PLACE)
    copy, gauges = pickle.loads(pickle.dumps((flow, flow.catchments((0, 2)))))
    assert (repr(copy), copy.explain(), copy.transform) == (repr(flow), flow.explain(), flow.transform)
    assert not copy.passes_check and copy.new_pits.tolist() == flow.new_pits.tolist()
    assert copy.undefined_sinks.tolist() == flow.undefined_sinks.tolist()
    assert gauges.area_km2[0] == flow.area[0, 2] and "km²" in gauges.explain()
