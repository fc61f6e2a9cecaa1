"""From what people pass to what the native module takes."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Array: TypeAlias = NDArray[Any]
Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]


def cell(given: Any, role: str) -> tuple[int, int]:
    """`(row, column)`. A negative number is off the map; it does not count from the end."""
    try:
        row, column = map(operator.index, given)
    except (TypeError, ValueError):
        raise TypeError(f"the {role} must be two whole numbers, (row, column), not {given!r}") from None
    if not (0 <= row <= sys.maxsize and 0 <= column <= sys.maxsize):
        raise ValueError(f"the {role} (column {column}, row {row}) is off the map")
    return row, column


def cells(given: Any, role: str) -> list[tuple[int, int]]:
    """One cell, or any number of them."""
    if isinstance(given, tuple) and len(given) == 2 and all(isinstance(axis, np.ndarray) for axis in given):
        # Two cells, or the rows and the columns that `np.nonzero` gives? A guess could be wrong.
        raise TypeError(f"give each {role} as (row, column) in a list, or as `np.argwhere` does")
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
        return given
    if isinstance(given, np.ndarray):
        rows = given.tolist() if given.dtype.kind == "U" and given.ndim in (1, 2) else []
    else:
        rows = given if isinstance(given, (list, tuple)) else []
    if (
        rows
        and isinstance(rows[0], (str, list, tuple))
        and any(isinstance(item, str) for item in rows[0][:1])
    ):
        return "\n".join(row if isinstance(row, str) else "".join(row) for row in rows)
    return None


def raster(given: ArrayLike, name: str) -> tuple[Array, Array | None]:
    """A 2-D array of numbers, and its mask if any cell is masked."""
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
