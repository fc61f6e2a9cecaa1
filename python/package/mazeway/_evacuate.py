"""Outrunning meteors, fires and floods."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Array, Cell, Cells
from ._map import Walls, native_map
from ._result import Walk

_LIMIT = 10**9


class Evacuation(Walk):
    """A shortest walk to safety. Of all the shortest, it is one that can be started latest.

    Attributes:
        answer: The number of steps.
        path: An array with a `(row, column)` for each cell, start and end included; `(x, y)` among meteors.
        leave_before: The time before which the walk must start, or `None` if nothing ever touches it.
    """

    def __init__(self, path: Array, leave_before: float | None, scene: _native.Scene) -> None:
        super().__init__(path, scene)
        self.leave_before = leave_before

    def __repr__(self) -> str:
        return (
            f"Evacuation(answer={self.answer}, leave_before={self.leave_before}, path={self._short_path()})"
        )


class Hazard:
    """When a fire or a flood gets to each cell, read once for many questions. Threads may share it.

    Args:
        arrival: A 2-D array of times. A cell that is infinite, NaN, masked or `nodata` is untouched.
        step_time: How long a step takes, in the same unit.
        walls: Cells that cannot be entered, as for `Map`.
        nodata: A value that means untouched.
        to: One or more shelters, to be reached before the hazard is there. Without them, a walk ends on
            untouched ground that is joined to the border, never in a hole inside the fire.
        islands: Lets a walk end on enclosed untouched cells too.

    >>> fire = Hazard([[4, 5, 6, np.inf]], step_time=2)
    >>> [fire.evacuate((0, column)).leave_before for column in range(3)]
    [2.0, 4.0, 6.0]
    """

    def __init__(
        self,
        arrival: ArrayLike,
        step_time: float,
        *,
        walls: Walls | None = None,
        nodata: float | None = None,
        to: Cells | None = None,
        islands: bool = False,
    ) -> None:
        if to is not None and islands:
            raise ValueError("give shelters with `to`, or `islands`, but not both")
        times, mask = _arguments.raster(arrival, "arrival")
        if times.dtype.kind == "b":
            raise TypeError("arrival must hold times, not booleans")
        nodata = _arguments.stored(nodata, times)
        if mask is not None:
            times = np.where(mask, np.inf, times)
        self._description = f"of shape {times.shape} with a step time of {step_time}"
        self._native = _native.Hazard(
            _arguments.in_row_order(times),
            step_time,
            None if walls is None else native_map(walls),
            nodata,
            None if to is None else _arguments.cells(to, "shelter"),
            bool(islands),
        )

    def evacuate(self, start: Cell, depart: float = 0) -> Evacuation | None:
        """As `mazeway.evacuate`."""
        found = self._native.evacuate(_arguments.cell(start, "start"), depart)
        return Evacuation(*found) if found else None

    def latest(self) -> NDArray[np.float64]:
        """As `mazeway.latest`."""
        return self._native.latest()

    def __repr__(self) -> str:
        return f"<Hazard {self._description}>"


def evacuate(
    arrival: ArrayLike,
    start: Cell,
    step_time: float,
    *,
    walls: Walls | None = None,
    nodata: float | None = None,
    depart: float = 0,
    to: Cells | None = None,
    islands: bool = False,
) -> Evacuation | None:
    """A shortest walk to safety for one who leaves `start` at the time `depart`, or `None`.

    After s steps the walker may be on a cell only if `depart + s * step_time` is less than its arrival
    time. The other arguments are as for `Hazard`.

    >>> evacuate([[1, 2, 1.5, np.inf]], (0, 0), step_time=0.5)
    Evacuation(answer=3, leave_before=0.5, path=[(0, 0), (0, 1), (0, 2), (0, 3)])
    """
    return Hazard(arrival, step_time, walls=walls, nodata=nodata, to=to, islands=islands).evacuate(
        start, depart
    )


def latest(
    arrival: ArrayLike,
    step_time: float,
    *,
    walls: Walls | None = None,
    nodata: float | None = None,
    to: Cells | None = None,
    islands: bool = False,
) -> NDArray[np.float64]:
    """For each cell, the time before which one must leave it. The arguments are as for `Hazard`.

    It is 0 if that is too late already or there is no way out, infinite if a way out is all untouched,
    and NaN on a wall.

    >>> latest([[1, 2, 1.5, np.inf]], step_time=0.5).tolist()
    [[0.5, 1.0, 1.5, inf]]
    """
    return Hazard(arrival, step_time, walls=walls, nodata=nodata, to=to, islands=islands).latest()


def meteor_shower(strikes: ArrayLike) -> Evacuation | None:
    """A shortest walk from (0, 0) to a cell that is never hit, or `None`. Its path is in `(x, y)`.

    Each row `(x, y, t)` of `strikes` destroys its cell and the four beside it from time t on. The walker
    takes one step a time unit, within x, y >= 0.

    >>> meteor_shower([(0, 0, 2), (2, 1, 2), (1, 1, 2), (0, 3, 5)]).answer
    5
    """
    rows = np.asarray(strikes)
    if rows.dtype.kind not in "iuf":
        raise TypeError(f"strikes must be an array of numbers, not of {rows.dtype}")
    if rows.shape[1:] != (3,) and rows.shape != (0,):
        raise ValueError(f"each strike must be three numbers, (x, y, t), but the shape is {rows.shape}")
    if isinstance(strikes, np.ndarray) and type(strikes) is not np.ndarray and np.ma.is_masked(strikes):
        raise ValueError("strikes must have no masked numbers")
    rows = rows.reshape(-1, 3)
    if rows.size and (rows.dtype.kind == "f" or rows.min() < 0 or rows.max() > _LIMIT):
        exact = rows.astype(np.float64)
        bad = rows[~((exact >= 0) & (exact <= _LIMIT) & (exact == np.floor(exact))).all(axis=1)]
        if len(bad):
            raise ValueError(f"coordinates and times are whole numbers from 0 to 10^9, not {bad[0].tolist()}")
    found = _native.meteor_shower(_arguments.in_row_order(rows.astype(np.uint32, order="C", copy=False)))
    return Evacuation(*found) if found else None
