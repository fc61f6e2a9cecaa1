"""Arrow grids and D8 flow rasters."""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._result import Result

Encoding: TypeAlias = Literal["esri", "merit", "whitebox", "taudem", "grass", "ldd", "saga"]

_COUNTS = ("answer", "cells", "edge", "nodata", "pit", "trapped", "loops", "outlets", "longest")
# Stands in for masked cells. No encoding has it.
_MASKED = np.int16(-32768)


class Fate(IntEnum):
    """The values of `Escape.fates`: where the walk from a cell ends. A nodata cell holds 0."""

    EDGE = 1
    NODATA = 2
    PIT = 3
    INTO_LOOP = 4
    ON_LOOP = 5


class Escape(Result):
    """Where the arrows lead. The counts and each array are computed when they are first read.

    Attributes:
        answer: The cells that escape: `edge + nodata`.
        cells: All cells that are not nodata.
        edge: The cells whose walk steps off the grid.
        nodata: The cells whose walk steps into nodata.
        pit: The cells whose walk stops on a pit or a river mouth.
        trapped: The cells on a loop, or draining into one.
        loops: The number of loops.
        outlets: The cells that are the last of a walk.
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

    def __init__(self, drainage: _native.Drainage) -> None:
        self._drainage = drainage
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
        """The number of cells whose walk passes through each cell, itself included; 0 on nodata."""
        return self._drainage.upstream()

    @cached_property
    def loop_cells(self) -> list[NDArray[np.intp]]:
        """For each loop, the `(row, column)` of its cells as they are walked, from its first in row order."""
        return self._drainage.loop_cells()

    def __repr__(self) -> str:
        counts = (f"{name}={count}" for name, count in zip(_COUNTS, self._drainage.summary(), strict=True))
        return f"Escape({', '.join(counts)})"


def escape(arrows: ArrayLike, encoding: Encoding | None = None, nodata: float | None = None) -> Escape:
    """Follows every cell's arrow off the grid, into a pit or round a loop.

    Args:
        arrows: A 2-D array of D8 codes, or rows of `U R D L`. Masked cells are nodata.
        encoding: What the codes mean. It is never guessed: without it, the error lists those that fit,
            unless they all agree.
        nodata: A value that marks cells outside the map. It may be NaN.

    >>> escape(["RL", "DU"])
    Escape(answer=1, cells=4, edge=1, nodata=0, pit=0, trapped=3, loops=1, outlets=1, longest=0)
    >>> escape([[1, 1, 0]], "esri").upstream.tolist()
    [[1, 2, 3]]
    """
    if (text := _arguments.text(arrows)) is not None:
        if encoding is not None or nodata is not None:
            raise ValueError("encoding and nodata are for arrays of codes, and these arrows are letters")
        return Escape(_native.Drainage.from_text(text))
    codes, mask = _arguments.raster(arrows, "arrows", north_up=True)
    if codes.dtype.kind == "b":
        raise TypeError("arrows must be D8 codes or letters, not booleans")
    nodata = _arguments.stored(nodata, codes)
    if mask is not None:
        if nodata is not None:
            mask = mask | (np.isnan(codes) if np.isnan(nodata) else codes == nodata)
        codes, nodata = np.where(mask, _MASKED, codes), float(_MASKED)
    return Escape(_native.Drainage.from_codes(_arguments.in_row_order(codes), encoding, nodata))
