"""From what people pass to what the native module takes."""

from __future__ import annotations

import operator
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Array: TypeAlias = NDArray[Any]
Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]
Movement: TypeAlias = tuple[int, Array | None, Array | None, float]


def cell(given: Any, role: str) -> tuple[int, int]:
    """`(row, column)`. A negative number is off the map; it does not count from the end."""
    try:
        row, column = map(operator.index, given)
    except (TypeError, ValueError):
        raise TypeError(f"the {role} must be two whole numbers, (row, column), not {given!r}") from None
    if not (0 <= row <= sys.maxsize and 0 <= column <= sys.maxsize):
        raise ValueError(f"the {role} (column {column}, row {row}) is off the map")
    return row, column


def refuse_axes(given: Any, role: str) -> None:
    """A pair of arrays could be two cells, or the rows and the columns that `np.nonzero` gives."""
    if isinstance(given, tuple) and len(given) == 2 and all(isinstance(axis, np.ndarray) for axis in given):
        raise TypeError(f"give each {role} as (row, column) in a list, or as `np.argwhere` does")


def cells(given: Any, role: str) -> list[tuple[int, int]]:
    """One cell, or any number of them."""
    if type(given) is tuple and given and type(given[0]) is int:  # The usual case, made quick.
        return [cell(given, role)]
    refuse_axes(given, role)
    items = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(items, Iterable):
        return [cell(given, role)]
    items = list(items)
    if items and not isinstance(items[0], Iterable):
        return [cell(items, role)]
    return [cell(item, role) for item in items]


def text(given: Any) -> str | None:
    """The lines of a grid that is given as strings or characters, if it is."""
    if isinstance(given, str):
        return _settle_spaces(textwrap.dedent(given)) if " " in given else given
    if isinstance(given, np.ndarray):
        rows = given.tolist() if given.dtype.kind == "U" and given.ndim in (1, 2) else []
    else:
        rows = given if isinstance(given, (list, tuple)) else []
    if (
        rows
        and isinstance(rows[0], (str, list, tuple))
        and any(isinstance(item, str) for item in rows[0][:1])
    ):
        lines = "\n".join(row if isinstance(row, str) else "".join(row) for row in rows)
        return _settle_spaces(lines) if " " in lines else lines
    return None


def _settle_spaces(lines: str) -> str:
    """In a grid of walls with no `.`, a space is an open cell. Elsewhere spaces may only separate cells."""
    if "#" in lines and "." not in lines:
        return lines.replace(" ", ".")
    for row, line in enumerate(lines.splitlines()):
        if " " in line.strip() and re.search(r"\S\S", line):
            raise ValueError(f"row {row}, {line!r}, has a space among its cells; write an open cell as `.`")
    return lines


def raster(given: ArrayLike, name: str, *, north_up: bool = False) -> tuple[Array, Array | None]:
    """A 2-D array of numbers, and its mask if any cell is masked.

    The `_FillValue` of an xarray `DataArray` counts as masked. Where compass directions matter, `north_up`
    refuses one whose coordinates say that row 0 is not its north edge, or column 0 not its west edge.
    """
    if type(given) is not np.ndarray and hasattr(given, "dims") and hasattr(given, "attrs"):
        given = _from_xarray(given, name, north_up)
    array = np.asanyarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be an array of numbers, not of {array.dtype}")
    if array.ndim == 3 and len(array) == 1:  # One band, as rasterio's `read()` gives it.
        array = array[0]
    if array.ndim != 2:
        raise ValueError(f"{name} must be a 2-D array, but its shape is {array.shape}")
    _native.require_shape(*array.shape)  # Before any copy is made.
    if type(array) is np.ndarray:
        return array, None
    mask = np.ma.getmask(array)
    return np.asarray(array), np.asarray(mask) if mask.any() else None


def _from_xarray(given: Any, name: str, north_up: bool) -> Array:
    if north_up and given.ndim >= 2:
        y, x = given.dims[-2:]
        if str(y).lower() in ("x", "lon", "longitude", "easting"):
            raise ValueError(f"the rows of {name} run along {y}; pass `.transpose(..., {x!r}, {y!r})`")
        for axis, ascending in ((y, False), (x, True)):
            places = given.coords[axis].values if axis in given.coords else []
            if len(places) > 1 and (places[-1] > places[0]) != ascending:
                raise ValueError(
                    f"{name} must have north at the top and west at the left, but {axis} is "
                    f"{'descending' if ascending else 'ascending'}; pass `.sortby({axis!r}, ascending={ascending})`"
                )
    values, attributes = np.asarray(given), given.attrs
    if values.dtype.kind not in "iuf":
        return values
    # xarray turns the fill value into NaN as it reads a file, unless it is told not to.
    mask = np.isnan(values)
    for key in ("_FillValue", "missing_value", "nodata"):
        if attributes.get(key) is not None:
            mask |= np.isin(
                values, np.array([stored(float(fill), values) for fill in np.ravel(attributes[key])])
            )
    scale, offset = attributes.get("scale_factor", 1), attributes.get("add_offset", 0)
    if (scale, offset) != (1, 0):
        values = values * float(scale) + float(offset)
    return np.ma.masked_array(values, mask)


def layer(given: ArrayLike, name: str) -> Array:
    """Costs or elevations as floats, with NaN where masked. Plain floats in row order are not copied."""
    array, mask = raster(given, name)
    if array.dtype.kind != "f":
        is_small = array.dtype.itemsize <= 2 or -(2**24) <= int(array.min()) <= int(array.max()) <= 2**24
        array = array.astype(np.float32 if is_small else np.float64, order="C")
    return in_row_order(array if mask is None else np.where(mask, np.nan, array))


def movement(
    moves: int,
    costs: ArrayLike | None,
    elevation: ArrayLike | None,
    cell_size: float | None,
    frame: _native.Frame | None = None,
) -> Movement:
    """What the native module makes a terrain from. With no `cell_size`, it is that of `frame`, or else 1."""
    if moves not in (4, 8):
        raise ValueError(f"moves must be 4 or 8, not {moves!r}")
    if cell_size is not None and (isinstance(cell_size, str) or np.ndim(cell_size)):
        raise TypeError(f"cell_size must be one number, since cells are square, not {cell_size!r}")
    if cell_size is None and elevation is not None and frame is not None:
        cell_size = frame.metres_per_cell() / frame.metres_per_height_unit()
    return (
        int(moves),
        None if costs is None else layer(costs, "costs"),
        None if elevation is None else layer(elevation, "elevation"),
        1.0 if cell_size is None else cell_size,
    )


def in_row_order(array: Array) -> Array:
    """The array itself if Rust can read it as it lies, or else a copy that it can."""
    dtype = array.dtype
    if dtype.kind == "f" and dtype.itemsize not in (4, 8):
        dtype = np.dtype(np.float64)
    elif dtype.isnative and array.flags.c_contiguous and array.flags.aligned:
        return array
    return np.array(array, dtype.newbyteorder("="), order="C")


def stored(nodata: float | None, array: Array) -> float | None:
    """`nodata` as a cell of `array` would hold it. One too small for that must not become 0."""
    if nodata is not None and array.dtype.kind == "f" and array.dtype.itemsize < 8:
        with np.errstate(over="ignore", under="ignore"):
            return float(array.dtype.type(nodata)) or nodata
    return nodata
