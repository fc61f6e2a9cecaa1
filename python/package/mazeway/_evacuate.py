"""Routes away from meteors, fires and floods."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Array, Cell, Cells
from ._frame import Crs, Placed, Transform, in_cells, native_frame
from ._map import Walls, native_map
from ._result import PathResult, Result, answering

_LIMIT = 10**9
_SECONDS = {"s": 1, "min": 60, "h": 3600}


class Evacuation(PathResult):
    """A route to a destination, and when it must be started.

    Attributes:
        answer: The travel time. Among meteors that is the number of steps.
        path: An array with a `(row, column)` for each cell, start and end included; `(x, y)` among meteors.
        steps: The number of steps.
        length: The length in cells, with √2 for a diagonal step.
        leave_before: The time before which it must be started, or `None` if it stays clear until the run ends.
        destination_until: The deadline of its end, or `None` if that stays clear.
        status: "clear" if it has no deadline, or else "leave".
    """

    def __init__(
        self,
        path: Array,
        travel_time: float,
        length: float,
        leave_before: float | None,
        destination_until: float | None,
        scene: _native.Scene,
    ) -> None:
        super().__init__(path, travel_time, length, scene)
        self.travel_time = travel_time
        self.leave_before, self.destination_until = leave_before, destination_until
        self.status = "clear" if leave_before is None else "leave"

    def __repr__(self) -> str:
        return (
            f"Evacuation(answer={self.answer}, leave_before={self.leave_before}, path={self._short_path()})"
        )


class Evacuations(Result):
    """The routes of many starts, in their order. It is indexed like a list, and has `None` for no route.

    Attributes:
        status: For each start "clear", "leave", "too_late", "on_wall" or "off_map".
        summary: One line about all of them.
    """

    def __init__(
        self, status: list[str], routes: list[Evacuation | None], summary: str, scene: _native.Scene
    ) -> None:
        self.status, self._routes, self.summary, self._scene = status, routes, summary, scene

    def columns(self) -> dict[str, Array]:
        """The statuses and the routes' numbers, NaN where there is none, as `pandas.DataFrame` takes them."""
        names = "leave_before", "destination_until", "travel_time", "length"
        numbers = {
            name: np.array([route and getattr(route, name) for route in self], float) for name in names
        }
        return {"status": np.array(self.status, str), **numbers}

    def __len__(self) -> int:
        return len(self._routes)

    def __iter__(self) -> Iterator[Evacuation | None]:
        return iter(self._routes)

    def __getitem__(self, index: int) -> Evacuation | None:
        return self._routes[index]

    def __repr__(self) -> str:
        return f"<{self.summary}>"


class Hazard(Result, Placed):
    """A simulated fire or flood and the rules for leaving it, ready for many questions.

    It draws and explains itself as the latest departure from each cell. Threads may share it. A plan comes
    from a simulation, and is no guide in a live emergency.

    Args:
        arrival: A 2-D array of times, or several runs as a list or a 3-D array, of which each cell's earliest
            counts. Infinite, NaN, masked or `nodata` means untouched in that run; put unknown ground in `walls`.
        step_time: How long a step to the next cell takes, in the same unit.
        standoff: How far to keep from the hazard: in cells, or with a `transform` a distance such as "100m".
        speed: In place of `step_time`, a speed such as "1.4m/s". It needs `time_unit` and `transform`.
        time_unit: The unit of the times: "s", "min" or "h".
        margin: Each cell closes this much earlier than the standoff asks.
        prefer: "safest" for a route that can be started latest, or "fastest" at the time of departure.
        walls: Cells that cannot be entered, as for `Map`.
        nodata: A value that means untouched.
        to: One or more shelters. Without them, a route ends on ground that is more than twice the standoff
            from every arrival and is joined to the border, and so never in a hole inside the fire.
        islands: Lets a route end on such ground where the hazard encloses it too.
        moves, costs, elevation, cell_size: The terrain, as for `route`.
        transform, crs: Where the array lies, as for `Frame`.

    >>> fire = Hazard([[4, 5, 6, np.inf]], step_time=2, standoff=0)
    >>> [fire.evacuate((0, column)).leave_before for column in range(3)]
    [2.0, 4.0, 6.0]
    """

    def __init__(
        self,
        arrival: ArrayLike,
        step_time: float | None = None,
        *,
        standoff: float | str,
        speed: str | None = None,
        time_unit: Literal["s", "min", "h"] | None = None,
        margin: float = 0,
        prefer: Literal["safest", "fastest"] = "safest",
        walls: Walls | None = None,
        nodata: float | None = None,
        to: Cells | None = None,
        islands: bool = False,
        moves: int = 4,
        costs: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        cell_size: float | None = None,
        transform: Transform | None = None,
        crs: Crs = None,
    ) -> None:
        if to is not None and islands:
            raise ValueError("give shelters with `to`, or `islands`, but not both")
        if prefer not in ("safest", "fastest"):
            raise ValueError(f'prefer must be "safest" or "fastest", not {prefer!r}')
        if not isinstance(speed, str | None):
            raise TypeError(f'speed must be text with a unit, such as "1.4m/s", not {speed!r}')
        if time_unit is not None and time_unit not in _SECONDS:
            raise ValueError(f'time_unit must be "s", "min" or "h", not {time_unit!r}')
        runs = [_run(run, nodata) for run in (arrival if _has_several_runs(arrival) else [arrival])]  # type: ignore[union-attr]
        self._frame = frame = native_frame(runs[0][0].shape, transform, crs)
        if speed is not None and step_time is None and time_unit is not None:
            metres = self._require_frame().metres_per_cell()
            step_time = metres / (_native.metres_per_second(speed) * _SECONDS[time_unit])
        elif speed is not None or step_time is None:
            raise TypeError("give either `step_time`, or `speed` and `time_unit`")

        moves, *layers, cell_size = _arguments.movement(moves, costs, elevation, cell_size, frame)
        costs, elevation = (None if layer is None else layer.copy() for layer in layers)
        shelters = None if to is None else _arguments.cells(to, "shelter")
        rules = step_time, in_cells(standoff, frame), margin, prefer == "fastest", shelters, bool(islands)
        blocked = None if walls is None else native_map(walls).walls()
        self.__setstate__((runs, blocked, (moves, costs, elevation, cell_size), rules, time_unit, frame))

    # A hazard pickles as its own copies of its arguments.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state, self._frame = state, state[-1]
        self._native = _native.Plan(*state)
        self._scene = self._native.scene()

    @property
    def last_arrival(self) -> float | None:
        """The time after which the run says nothing; with several runs, the earliest such time."""
        return self._native.last_arrival()

    def evacuate(self, start: Cell, depart: float = 0) -> Evacuation | None:
        """As `mazeway.evacuate`."""
        start = _arguments.cell(start, "start")
        found = self._native.evacuate(start, depart)
        return answering(Evacuation(*found), self.evacuate, start, depart) if found else None

    def evacuate_all(self, starts: Cells, depart: float = 0) -> Evacuations:
        """The route of each start, far quicker than one at a time. A start on a wall or off the map, such as
        the `(-1, -1)` of `cells_at`, gets that status.

        >>> Hazard([[1, 0.4, 6, np.inf]], 0.5, standoff=0).evacuate_all([(0, 0), (0, 2), (0, 3), (-1, -1)]).status
        ['too_late', 'leave', 'clear', 'off_map']
        """
        _arguments.refuse_axes(starts, "start")
        rows = np.array(starts if isinstance(starts, np.ndarray) else list(starts))
        if rows.size and (rows.dtype.kind not in "iu" or rows.shape[-1] != 2):
            raise TypeError("each start must be two whole numbers, (row, column)")
        cells = [
            (row, column) if min(row, column) >= 0 else None for row, column in rows.reshape(-1, 2).tolist()
        ]
        status, found, summary, scene = self._native.evacuate_all(cells, depart)
        routes = [
            answering(Evacuation(*route), self.evacuate, cell, depart) if route else None
            for cell, route in zip(cells, found, strict=True)
        ]
        return answering(Evacuations(status, routes, summary, scene), self.evacuate_all, rows, depart)

    def latest(self) -> NDArray[np.float64]:
        """As `mazeway.latest`."""
        return self._native.latest()

    def __repr__(self) -> str:
        runs, _, _, (step_time, standoff, *_), *_ = self._state
        return f"<Hazard of shape {runs[0][0].shape} with a step time of {step_time} and a standoff of {standoff}>"


def _has_several_runs(arrival: Any) -> bool:
    if isinstance(arrival, (list, tuple)):
        return bool(arrival) and np.ndim(arrival[0]) >= 2
    return np.ndim(arrival) == 3 and len(arrival) > 1


def _run(arrival: Any, nodata: float | None) -> tuple[Array, float | None]:
    """A copy of one run's times that the native module can read, and `nodata` as they would hold it."""
    times, mask = _arguments.raster(arrival, "arrival")
    if times.dtype.kind == "b":
        raise TypeError("arrival must hold times, not booleans")
    own = times.copy(order="C") if mask is None else np.where(mask, np.inf, times)
    return _arguments.in_row_order(own), _arguments.stored(nodata, times)


def evacuate(
    arrival: ArrayLike,
    start: Cell,
    step_time: float | None = None,
    *,
    standoff: float | str,
    depart: float = 0,
    **options: Any,
) -> Evacuation | None:
    """The safest route for one who leaves `start` at the time `depart`, or `None` if no route works.

    Each cell must be reached before its deadline: the earliest arrival within the standoff of it, less the
    margin. The other arguments and the `options`, such as `margin`, `prefer` and `moves`, are those of `Hazard`.

    >>> evacuate([[1, 2, 1.5, np.inf]], (0, 0), step_time=0.5, standoff=0)
    Evacuation(answer=1.5, leave_before=0.5, path=[(0, 0), (0, 1), (0, 2), (0, 3)])
    """
    return Hazard(arrival, step_time, standoff=standoff, **options).evacuate(start, depart)


def latest(
    arrival: ArrayLike, step_time: float | None = None, *, standoff: float | str, **options: Any
) -> NDArray[np.float64]:
    """For each cell, the time before which one must leave it. The arguments are those of `Hazard`.

    It is 0 if that is too late already or there is no way out, infinite if a way out stays clear until the
    run ends, and NaN on a wall.

    >>> latest([[1, 2, 1.5, np.inf]], step_time=0.5, standoff=0).tolist()
    [[0.5, 1.0, 1.5, inf]]
    """
    return Hazard(arrival, step_time, standoff=standoff, **options).latest()


def meteor_shower(strikes: ArrayLike) -> Evacuation | None:
    """A shortest route from (0, 0) to a cell that is never hit, or `None`. Its path is in `(x, y)`.

    Each row `(x, y, t)` of `strikes` destroys its cell and the four beside it from time t on. Each step
    takes one time unit, and stays within x, y >= 0.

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
    rows = rows.astype(np.uint32, order="C")
    found = _native.meteor_shower(rows)
    if not found:
        return None
    route = answering(Evacuation(*found), meteor_shower, rows)
    route.answer = route.steps
    return route
