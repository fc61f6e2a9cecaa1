"""Arrays with a place in the world, and the forms in which people hold them."""

import mazeway
import numpy as np
import pyproj
import pytest
import rasterio
import xarray
from rasterio.transform import Affine

CODES = [32613, 26912, 3035, 5070, 2232, 27700, 28992, 2056, 21781, 2154, 31467, 3857, 3413, 3031, 3577, 3005]


@pytest.mark.parametrize("code", CODES)
def test_places_agree_with_pyproj_in_each_form_of_a_crs(code: int) -> None:
    crs = pyproj.CRS(code)
    assert crs.area_of_use
    west, south, east, north = crs.area_of_use.bounds
    degrees = (west + east) / 2 + 0.1, (south + north) / 2 + 0.1
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*degrees)
    forms = code, crs, rasterio.CRS.from_epsg(code), crs.to_wkt("WKT1_ESRI"), crs.to_wkt("WKT1_GDAL")
    for form in forms:
        frame = mazeway.Frame((3, 3), Affine(1, 0, x - 1.5, 0, -1, y + 1.5), form)
        assert frame.cell_at(*degrees, lonlat=True) == (1, 1), form
        assert frame.points_at((1, 1), lonlat=True) == pytest.approx(degrees, abs=1e-5), form


def test_cells_go_to_points_and_back() -> None:
    frame = mazeway.Frame((2, 3), (30, 0, 1000, 0, -30, 2000))
    assert frame.points_at([(0, 0), (1, 2)]).tolist() == [[1015, 1985], [1075, 1955]]
    assert frame.cells_at([(1075, 1955), (0, 0), (np.nan, 1955)]).tolist() == [[1, 2], [-1, -1], [-1, -1]]
    assert (frame.cell_size, frame.cell_areas.sum()) == (30, 5400)
    with pytest.raises(ValueError, match="crs"):
        frame.cell_at(6, 52, lonlat=True)
    with pytest.raises(ValueError, match="from_gdal"):
        mazeway.Frame((2, 3), (1000, 30, 0, 2000, 0, -30))
    with pytest.raises(ValueError, match="EPSG:32632"):
        _ = mazeway.Frame((2, 3), (0.01, 0, 6.5, 0, -0.01, 52), 4326).cell_size


def test_a_space_among_walls_is_an_open_cell() -> None:
    expected = [[True, False, False, False, True]] * 2
    for rows in ["#   #", "#   #"], [list("#   #")] * 2, "\n    #   #\n    #   #\n", ["# . . . #"] * 2:
        assert mazeway.Map(rows).walls.tolist() == expected
    with pytest.raises(ValueError, match="space"):
        mazeway.Map(["#. .#", "#. .#"])


def test_xarray_fill_values_are_nodata_and_south_up_arrows_are_refused() -> None:
    codes = np.array([[4, 0], [1, 64]], np.uint8)
    arrows = xarray.DataArray(codes, {"y": [15, 5], "x": [5, 15]}, attrs={"_FillValue": 0})
    expected = repr(mazeway.escape(codes, "esri", 0))
    assert repr(mazeway.escape(arrows, "esri")) == expected != repr(mazeway.escape(codes, "esri"))
    assert repr(mazeway.escape(arrows.where(arrows > 0), "esri")) == expected
    for turned, advice in (arrows.sortby("y"), "sortby"), (arrows.T, "transpose"):
        with pytest.raises(ValueError, match=advice):
            mazeway.escape(turned, "esri")
        with pytest.raises(ValueError, match=advice):
            mazeway.flow_directions(turned)
