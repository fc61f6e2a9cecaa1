"""From a DEM to flow directions, and the catchments of gauges."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Array
from ._frame import Crs, Transform, native_frame
from ._result import Result

Encoding: TypeAlias = Literal["esri", "merit", "whitebox", "taudem", "grass", "ldd", "saga", "vic"]
GeoJson: TypeAlias = dict[str, Any]


def numbers(
    given: ArrayLike, name: str, nodata: float | None, *, north_up: bool = False
) -> tuple[Array, Array, float | None]:
    """The array as it was given, and as the native module takes it, with the value of its nodata."""
    array, mask = _arguments.raster(given, name, north_up=north_up)
    nodata = _arguments.stored(nodata, array)
    plain = array.astype(np.uint8) if array.dtype.kind == "b" else array
    if mask is not None:
        plain = np.where(mask if nodata is None else mask | (array == nodata), np.float32("nan"), plain)
    return array, _arguments.in_row_order(plain), nodata


def north_up_frame(shape: Sequence[int], transform: Transform | None, crs: Crs) -> _native.Frame | None:
    """As `native_frame`, but it refuses a grid whose directions could follow the compass or the rows."""
    frame = native_frame(shape, transform, crs)
    if (
        frame
        and (affine := frame.parts()[1])
        and not (affine[0] > 0 > affine[4] and affine[1] == affine[3] == 0)
    ):
        raise ValueError(
            "the transform is rotated or south-up; flow directions need a grid with north at the top"
        )
    return frame


def as_codes(codes: NDArray[np.int16], encoding: str) -> Array:
    """Directions in the narrowest type of their encoding, and masked if any cell is nodata."""
    nodata = _native.nodata_of(encoding)
    narrow: Array = codes if nodata < 0 else codes.astype(np.uint8)
    mask = narrow == nodata
    return np.ma.masked_array(narrow, mask, fill_value=nodata) if mask.any() else narrow


def positions(places: Array, frame: _native.Frame | None, lonlat: bool) -> list[list[float]]:
    """Rows and columns from the grid's outer corner, as `[x, y]` in the frame's coordinates."""
    if frame is None and lonlat:
        raise ValueError("longitudes and latitudes need a `transform` and a `crs`")
    points = frame.points_at(places.astype(np.float64), lonlat) if frame else places[:, ::-1]
    return points.tolist()  # type: ignore[no-any-return, unused-ignore]


def fill(elevation: ArrayLike, nodata: float | None = None) -> Array:
    """Fills the depressions of a DEM, so that water can flow from every cell to the edge of the data.

    Args:
        elevation: A 2-D array of heights. Cells that are masked, NaN or infinite are nodata.
        nodata: Another value that marks such cells.

    Returns:
        A new array of the same type, in which nodata is as it was.

    >>> fill([[9, 9, 9], [9, 1, 4], [9, 9, 9]]).tolist()
    [[9, 9, 9], [9, 4, 4], [9, 9, 9]]
    """
    array, heights, nodata = numbers(elevation, "elevation", nodata)
    filled: Array = _native.fill(heights, nodata)
    # The native result is NaN on nodata, where `fmax` takes the given value.
    filled = np.fmax(filled, array, out=filled if filled.dtype == array.dtype else None)
    filled = filled.astype(array.dtype, copy=False)
    if isinstance(elevation, np.ma.MaskedArray):
        mask = np.ma.getmaskarray(elevation).reshape(array.shape).copy()
        filled = np.ma.masked_array(filled, mask, fill_value=elevation.fill_value)
    return filled


def flow_directions(
    elevation: ArrayLike,
    nodata: float | None = None,
    *,
    transform: Transform | None = None,
    crs: Crs = None,
    encoding: Encoding = "esri",
) -> Array:
    """Fills a DEM, drains its flats, and gives each cell's D8 direction of steepest descent.

    Args:
        elevation, nodata: As for `fill`.
        transform, crs: As for `Frame`. Without them, cells are square.
        encoding: The codes to use.

    Returns:
        An array of codes with no loop. If any cell is nodata it is a masked array, which `escape` reads
        as such. Under the mask, ESRI's codes have 255.

    >>> flow_directions([[9, 9, 9], [9, 1, 4], [9, 9, 9]]).tolist()
    [[2, 4, 4], [1, 1, 1], [128, 64, 64]]
    """
    array, heights, nodata = numbers(elevation, "elevation", nodata, north_up=True)
    frame = north_up_frame(array.shape, transform, crs)
    return as_codes(_native.flow_directions(heights, nodata, frame, encoding), encoding)


class Catchments(Result):
    """The catchments (watersheds) of some gauges. Each attribute has an item for each, in the order given.

    Attributes:
        status: "ok", "off_map", or "on_wall" for a gauge on nodata.
        cell: The `(row, column)` of the outlet, after snapping; `(-1, -1)` if there is none.
        cells: How many cells drain through it, whatever other gauges lie upstream.
        area_km2: Their area. Like the next two, it is NaN where it cannot be known.
        moved_m: How far snapping moved the outlet.
        larger_km2: The area of a river within the snapping distance that drains over twice as much.
    """

    def __init__(
        self, native: _native.Catchments, frame: _native.Frame | None, again: Callable[[], Catchments]
    ) -> None:
        self._native, self._frame, self._scene, self._again = native, frame, native.scene(), again
        measures = native.measures().reshape(-1, 6)
        self.cell: NDArray[np.intp] = measures[:, :2].astype(np.intp)
        self.cells: NDArray[np.intp] = measures[:, 2].astype(np.intp)
        self.area_km2: NDArray[np.float64] = measures[:, 3]
        self.moved_m: NDArray[np.float64] = measures[:, 4]
        self.larger_km2: NDArray[np.float64] = measures[:, 5]
        self.status: list[str] = native.statuses()

    @cached_property
    def basins(self) -> NDArray[np.uint32]:
        """The first gauge that each cell reaches, counted from 1; 0 if it reaches none."""
        return self._native.basins()

    def polygons(self, *, lonlat: bool = False) -> list[GeoJson | None]:
        """Each catchment's valid GeoJSON geometry, in map coordinates or with `lonlat` in degrees."""

        def geometry(polygons: list[list[NDArray[np.intp]]]) -> GeoJson | None:
            parts = [
                [positions(_cut_up(ring) if lonlat else ring, self._frame, lonlat) for ring in rings]
                for rings in polygons
            ]
            if len(parts) > 1:
                return {"type": "MultiPolygon", "coordinates": parts}
            return {"type": "Polygon", "coordinates": parts[0]} if parts else None

        return [geometry(polygons) for polygons in self._native.outlines()]

    def __len__(self) -> int:
        return len(self.status)

    def __reduce__(self) -> tuple[Callable[[], Catchments], tuple[()]]:
        return self._again, ()

    def __repr__(self) -> str:
        return f"Catchments(cells={self.cells}, area_km2={self.area_km2})"


def _cut_up(ring: NDArray[np.intp]) -> NDArray[np.float64]:
    """The ring with a corner at least every 32 cells, since a straight side bends in degrees."""
    along = np.concatenate([[0], np.abs(np.diff(ring, axis=0)).sum(axis=1).cumsum()])
    stops = np.union1d(along, np.arange(0, along[-1], 32))
    return np.stack([np.interp(stops, along, axis) for axis in ring.T], axis=1)
