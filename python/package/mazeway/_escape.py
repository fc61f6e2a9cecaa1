"""Arrow grids and D8 flow rasters."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Array, Cell
from ._frame import Crs, Placed, Transform
from ._hydrology import Catchments, Encoding, GeoJson, as_codes, north_up_frame, numbers, positions
from ._result import Result

_COUNTS = ("answer", "cells", "edge", "nodata", "pit", "trapped", "loops", "outlets", "longest")
# Stands in for masked cells. No encoding has it.
_MASKED = np.int16(-32768)


class Fate(IntEnum):
    """The values of `Escape.fates`: where the path from a cell ends. A nodata cell holds 0."""

    EDGE = 1
    NODATA = 2
    PIT = 3
    INTO_LOOP = 4
    ON_LOOP = 5


class Escape(Result, Placed):
    """Where the arrows lead. The counts and each array are computed when they are first read.

    Attributes:
        answer: The cells that escape: `edge + nodata`.
        cells: All cells that are not nodata.
        edge: The cells whose path steps off the grid.
        nodata: The cells whose path steps into nodata.
        pit: The cells whose path stops on a pit or a river mouth.
        trapped: The cells on a loop, or draining into one.
        loops: The number of loops.
        outlets: The cells that are the last of a path.
        longest: The most steps from a cell to its outlet.
    """

    answer: int
    cells: int
    edge: int
    nodata: int
    pit: int
    trapped: int
    loops: int
    outlets: int
    longest: int

    def __init__(self, drainage: _native.Drainage, frame: _native.Frame | None) -> None:
        self._drainage, self._frame = drainage, frame
        self._scene = drainage.scene()

    if not TYPE_CHECKING:  # It would let any misspelt attribute pass.

        def __getattr__(self, name: str) -> int:
            if name not in _COUNTS:
                raise AttributeError(f"'Escape' object has no attribute {name!r}")
            return self._drainage.summary()[_COUNTS.index(name)]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_COUNTS]

    @cached_property
    def fates(self) -> NDArray[np.uint8]:
        """Each cell's `Fate`; 0 on nodata."""
        return self._drainage.fates()

    @cached_property
    def basins(self) -> NDArray[np.uint32]:
        """1, 2, 3... for each outlet or loop in row order, on all that drains to it; 0 on nodata."""
        return self._drainage.basins()

    @cached_property
    def steps(self) -> NDArray[np.int32]:
        """The steps from each cell to its outlet; -1 on nodata and where trapped."""
        return self._drainage.steps()

    @cached_property
    def upstream(self) -> NDArray[np.uint32]:
        """Flow accumulation: how many cells drain through each cell, itself included; 0 on nodata."""
        return self._drainage.upstream()

    @cached_property
    def loop_cells(self) -> list[NDArray[np.intp]]:
        """For each loop, the `(row, column)` of its cells along it, from its first in row order."""
        return self._drainage.loop_cells()

    @cached_property
    def area(self) -> NDArray[np.float64]:
        """The upstream area of each cell in km²; NaN on nodata. It needs a `transform`."""
        return self._drainage.area(self._frame)

    @cached_property
    def length(self) -> NDArray[np.float64]:
        """The metres from each cell to its outlet; NaN on nodata and where trapped. It needs a `transform`."""
        return self._drainage.length(self._frame)

    @cached_property
    def undefined_sinks(self) -> NDArray[np.intp]:
        """The `(row, column)` of each pit that is written as a sum of ESRI's codes."""
        return self._drainage.undefined_sinks()

    @cached_property
    def new_pits(self) -> NDArray[np.intp]:
        """The `(row, column)` of the cells to make pits: one on each loop, and where an LDD leaves the data."""
        return self._drainage.new_pits()

    @property
    def passes_check(self) -> bool:
        """Whether a model would accept these directions: they need no new pit, and have no undefined sink."""
        return len(self.new_pits) == len(self.undefined_sinks) == 0

    def directions(self, encoding: Encoding = "esri") -> Array:
        """The arrows as codes in any encoding, in the form that `flow_directions` gives."""
        return as_codes(self._drainage.directions(encoding), encoding)

    def accumulate(self, weights: ArrayLike, nodata: float | None = None) -> NDArray[np.float64]:
        """The sum of `weights` over the cells that drain through each cell; NaN on nodata.

        A weight that is masked, NaN or `nodata` adds nothing.

        >>> escape(["RRR"]).accumulate([[1, 2, 4]]).tolist()
        [[1.0, 3.0, 7.0]]
        """
        return self._drainage.accumulate(*numbers(weights, "weights", nodata, north_up=True)[1:])

    def order(self, min_area: float | str | None = None) -> NDArray[np.uint8]:
        """The Strahler order of each stream cell, and 0 elsewhere.

        A stream drains at least `min_area`: a number of cells, or an area with a unit such as "10km2".
        Without it, every cell is a stream.
        """
        return self._drainage.order(None if min_area is None else _with_unit(min_area), self._frame)

    def streams(self, min_area: float | str, *, lonlat: bool = False) -> GeoJson:
        """A GeoJSON feature collection with a line for each reach, and its `order` and `area_km2`.

        `min_area` is as for `order`. Lines are in map coordinates, or with `lonlat` in degrees.
        """
        cells, reaches = self._drainage.reaches(_with_unit(min_area), self._frame)
        points, start, features = positions(cells + 0.5, self._frame, lonlat), 0, []
        for end, order, km2 in reaches:
            line = {"type": "LineString", "coordinates": points[start:end]}
            features.append(
                {"type": "Feature", "geometry": line, "properties": {"order": order, "area_km2": km2}}
            )
            start = end
        return {"type": "FeatureCollection", "features": features}

    def catchment(self, cell: Cell) -> NDArray[np.bool_]:
        """Which cells drain through this `(row, column)`.

        >>> escape(["LRRR"]).catchment((0, 2)).tolist()
        [[False, True, True, False]]
        """
        return self._drainage.catchment(_arguments.cell(cell, "outlet"))

    def catchments(
        self,
        outlets: ArrayLike,
        *,
        snap: float | str | None = None,
        reported_km2: ArrayLike | None = None,
        world: bool = False,
        lonlat: bool = False,
    ) -> Catchments:
        """The catchments of any number of gauges, for about the cost of one.

        Args:
            outlets: One `(row, column)` or many. With `world` they are `(x, y)` in map coordinates, and with
                `lonlat` in degrees; then, without `snap`, one that lies just beside its river is an error.
            snap: How far a gauge may move onto its river: a number of cells, or a distance such as "200m".
            reported_km2: Each gauge's known area, or NaN. Snapping then looks for the nearest area.
        """
        if not (world or lonlat):
            _arguments.refuse_axes(outlets, "outlet")
        given = np.array(outlets)
        if given.size and (given.ndim > 2 or given.shape[-1:] != (2,)):
            raise ValueError(
                f"outlets must be pairs of numbers, one to a row, but their shape is {given.shape}"
            )
        if given.size and given.dtype.kind not in "iu" and not (world or lonlat):
            raise TypeError("a cell is two whole numbers; for coordinates, give world=True or lonlat=True")
        given = given.reshape(-1, 2)
        cells = (
            self.cells_at(given, lonlat=lonlat) if world or lonlat else np.ascontiguousarray(given, np.intp)
        )
        areas = None if reported_km2 is None else np.array(reported_km2, np.float64).ravel()
        if areas is not None and (snap is None or len(areas) != len(cells)):
            raise ValueError("reported_km2 needs `snap`, and one area for each outlet")
        distance = None if snap is None else _with_unit(snap)
        placed = self._gauges.place(cells, world or lonlat, distance, [] if areas is None else areas.tolist())
        again = partial(self.catchments, given, snap=snap, reported_km2=areas, world=world, lonlat=lonlat)
        return Catchments(placed, self._frame, again)

    @cached_property
    def _gauges(self) -> _native.Gauges:
        return _native.Gauges(self._drainage, self._frame)

    def __reduce__(self) -> tuple[Callable[..., Escape], tuple[Any, ...]]:
        return _from_codes, (*self._drainage.codes(), self._frame)

    def __repr__(self) -> str:
        counts = (f"{name}={count}" for name, count in zip(_COUNTS, self._drainage.summary(), strict=True))
        return f"Escape({', '.join(counts)})"


def _with_unit(amount: float | str) -> str:
    return amount if isinstance(amount, str) else f"{float(amount)}cells"


def _from_codes(
    codes: Array, encoding: str | None, nodata: float | None, frame: _native.Frame | None
) -> Escape:
    return Escape(_native.Drainage.from_codes(codes, encoding, nodata), frame)


def escape(
    arrows: ArrayLike,
    encoding: Encoding | None = None,
    nodata: float | None = None,
    *,
    transform: Transform | None = None,
    crs: Crs = None,
) -> Escape:
    """Follows every cell's arrow off the grid, into a pit or round a loop.

    Args:
        arrows: A 2-D array of D8 codes, or rows of `U R D L`. Masked cells are nodata.
        encoding: What the codes mean. It is never guessed: without it, the error lists those that fit,
            unless they all agree.
        nodata: A value that marks cells outside the map. It may be NaN.
        transform, crs: As for `Frame`. Areas, lengths and map coordinates need them.

    >>> escape(["RL", "DU"])
    Escape(answer=1, cells=4, edge=1, nodata=0, pit=0, trapped=3, loops=1, outlets=1, longest=0)
    >>> escape([[1, 1, 0]], "esri").upstream.tolist()
    [[1, 2, 3]]
    """
    if (text := _arguments.text(arrows)) is not None:
        if encoding is not None or nodata is not None:
            raise ValueError("encoding and nodata are for arrays of codes, and these arrows are letters")
        drainage = _native.Drainage.from_text(text)
        return Escape(drainage, north_up_frame(drainage.shape(), transform, crs))
    codes, mask = _arguments.raster(arrows, "arrows", north_up=True)
    if codes.dtype.kind == "b":
        raise TypeError("arrows must be D8 codes or letters, not booleans")
    nodata = _arguments.stored(nodata, codes)
    if mask is not None:
        if nodata is not None:
            mask = mask | (np.isnan(codes) if np.isnan(nodata) else codes == nodata)
        codes, nodata = np.where(mask, _MASKED, codes), float(_MASKED)
    return _from_codes(
        _arguments.in_row_order(codes), encoding, nodata, north_up_frame(codes.shape, transform, crs)
    )
