"""Where an array lies in the world: from cells to places, and back."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

# Six numbers, or an `affine.Affine`, which is a sequence of nine.
Transform: TypeAlias = Sequence[float] | NDArray[np.floating[Any]]
# A code, WKT or a PROJ string, or the CRS object of rasterio or pyproj.
Crs: TypeAlias = Any


def native_frame(shape: Sequence[int], transform: Transform | None, crs: Crs = None) -> _native.Frame | None:
    """The frame of an array that has this `shape`, or `None` with no `transform`."""
    if transform is None:
        if crs is not None:
            raise ValueError("a `crs` needs a `transform`")
        return None
    numbers = np.ravel(np.asarray(transform[:6] if isinstance(transform, tuple) else transform, float))
    if len(numbers) not in (6, 9):
        raise ValueError(f"a transform is an Affine or its six numbers (a, b, c, d, e, f), not {transform!r}")
    a, b, c, d, e, f = numbers[:6].tolist()
    # In GDAL's order, the zeros of a north-up grid land where its corner's x and its cells' height belong.
    if c == e == 0 and b and f:
        raise ValueError("the transform looks like GDAL's order; pass `Affine.from_gdal(*transform)`")
    rows, columns = shape[-2:]  # rasterio puts the bands first.
    return _native.Frame((rows, columns), (a, b, c, d, e, f), _definition(crs), False)


def _definition(crs: Crs) -> str | None:
    if not crs:
        return None
    if isinstance(crs, (str, Integral)):
        return str(crs)
    if not hasattr(crs, "to_wkt"):
        raise TypeError(f'a crs is a code such as "EPSG:32613", WKT, or a CRS object, not {crs!r}')
    code = crs.to_epsg(100) if crs.is_projected and "VERT" not in crs.to_wkt() else None
    return f"EPSG:{code}" if code else str(crs.to_wkt())


def in_cells(distance: float | str, frame: _native.Frame | None) -> float:
    """A number of cells as it is, or a distance with a unit, such as "200m", in cells."""
    if not isinstance(distance, str):
        return distance
    return (frame or _native.Frame((1, 1), None, None, False)).in_cells(distance)


def _pairs(given: ArrayLike, name: str) -> NDArray[np.float64]:
    pairs = np.ascontiguousarray(np.ma.filled(np.ma.asarray(given, np.float64), np.nan))
    if pairs.shape[-1] != 2 and pairs.shape != (0,):
        raise ValueError(f"{name} must be pairs of numbers, one to a row, but their shape is {pairs.shape}")
    return pairs.reshape(0, 2) if pairs.shape == (0,) else pairs


class Placed:
    """A grid that may have been given a `transform` and a `crs`."""

    _frame: _native.Frame | None = None

    @property
    def transform(self) -> tuple[float, ...] | None:
        """The six numbers of its `Affine`, if it has one."""
        affine = self._frame.parts()[1] if self._frame else None
        return tuple(affine) if affine else None

    @property
    def crs(self) -> str | None:
        """Its coordinate system as a code or as WKT, if it has one."""
        return self._frame.parts()[2] if self._frame else None

    def cell_at(self, x: float, y: float, *, lonlat: bool = False) -> tuple[int, int]:
        """The `(row, column)` of a point in map coordinates, or with `lonlat` in degrees of WGS 84."""
        row, column = self.cells_at((x, y), lonlat=lonlat).tolist()
        if row < 0:
            raise ValueError(f"the point {x},{y} is off the map")
        return row, column

    def cells_at(self, points: ArrayLike, *, lonlat: bool = False) -> NDArray[np.intp]:
        """As `cell_at`, for rows of `(x, y)`. A point that is off the map gives `(-1, -1)`."""
        pairs = _pairs(points, "points")
        return self._require_frame().cells_at(pairs.reshape(-1, 2), lonlat).reshape(pairs.shape)

    def points_at(self, cells: ArrayLike, *, lonlat: bool = False) -> NDArray[np.float64]:
        """The `(x, y)` of the centre of one `(row, column)`, or of each in a path."""
        pairs = _pairs(cells, "cells")
        return self._require_frame().points_at(pairs.reshape(-1, 2) + 0.5, lonlat).reshape(pairs.shape)

    def _require_frame(self) -> _native.Frame:
        if self._frame is None:
            raise ValueError("this map has no world coordinates; give it a `transform`")
        return self._frame


class Frame(Placed):
    """Where an array of this `shape` lies in the world.

    Args:
        shape: Its rows and columns, after any bands.
        transform: rasterio's `Affine`, or its six numbers: x = a·column + b·row + c, y = d·column + e·row + f.
        crs: A code such as "EPSG:32613", WKT, or the CRS object of rasterio or pyproj. Without it, map
            coordinates are taken to be metres, unless they look like degrees. "local" says that they are metres.

    >>> frame = Frame((400, 400), (30, 0, 491000, 0, -30, 4374000), "EPSG:32613")
    >>> frame.cell_at(-105.07, 39.43, lonlat=True)
    (316, 99)
    >>> frame.points_at((0, 1)).tolist()
    [491045.0, 4373985.0]
    """

    def __init__(self, shape: Sequence[int], transform: Transform, crs: Crs = None) -> None:
        self._frame = native_frame(shape, transform, crs)

    @property
    def cell_size(self) -> float:
        """The side of a cell in metres. Cells must be square and true to scale, which degrees are not."""
        return self._require_frame().metres_per_cell()

    @property
    def cell_areas(self) -> NDArray[np.float64]:
        """The area of each cell in square metres, on the ellipsoid for degrees. It is read-only."""
        frame = self._require_frame()
        return np.broadcast_to(frame.row_areas()[:, None], frame.parts()[0])

    def __repr__(self) -> str:
        return f"Frame({self._require_frame().parts()[0]}, {self.transform}, {self.crs!r})"
