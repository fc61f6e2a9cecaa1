"""Questions about walls: route, distances and repair."""

from __future__ import annotations

import reprlib
from functools import cached_property
from os import PathLike
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Cell, Cells
from ._result import Result, Walk

Walls: TypeAlias = "ArrayLike | Map"


class Route(Walk):
    """A shortest walk.

    Attributes:
        answer: The number of steps.
        path: An array with a `(row, column)` for each cell, start and goal included.
    """

    def __repr__(self) -> str:
        return f"Route(answer={self.answer}, path={self._short_path()})"


class Edit(NamedTuple):
    """One letter to insert before, or to delete at, the place `at` in the original commands."""

    op: Literal["insert", "delete"]
    at: int
    letter: str


class Repair(Result):
    """The fewest edits that get a robot to its goal.

    Attributes:
        answer: The number of edits.
        commands: The mended string.
        edits: The edits, by rising `at`.
    """

    def __init__(self, commands: str, edits: list[Edit], scene: _native.Scene) -> None:
        self.answer: int = len(edits)
        self.commands = commands
        self.edits = edits
        self._scene = scene

    def __repr__(self) -> str:
        edits = ", ".join(map(repr, self.edits[:3])) + (", ..." if self.answer > 3 else "")
        return f"Repair(answer={self.answer}, commands={reprlib.repr(self.commands)}, edits=[{edits}])"


class Map:
    """Walls that are read once, for many questions. Threads may share it.

    `walls` is a 2-D array in which all but 0 is a wall, as are NaN and masked cells, or rows of `.`
    and `#`. The map keeps its own copy.

    >>> room = Map(["...", "##.", "..."])
    >>> [room.route((0, 0), (2, column)).answer for column in range(3)]
    [6, 5, 4]
    """

    def __init__(self, walls: Walls) -> None:
        self._native = native_map(walls)

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        """True where a cell is blocked. It is read-only: edit a copy, and make a new map from that."""
        walls = self._native.walls()
        walls.flags.writeable = False
        return walls

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The `(row, column)` of a point in the file's own coordinates, such as a ROS map's metres."""
        return self._native.cell_at(x, y)

    def route(self, start: Cell, goal: Cell) -> Route | None:
        """As `mazeway.route`."""
        found = self._native.route(_arguments.cell(start, "start"), _arguments.cell(goal, "goal"))
        return Route(*found) if found else None

    def distances(self, sources: Cells) -> NDArray[np.int32]:
        """As `mazeway.distances`."""
        return self._native.distances(_arguments.cells(sources, "source"))

    def repair(self, start: Cell, goal: Cell, commands: str) -> Repair | None:
        """As `mazeway.repair`."""
        found = self._native.repair(_arguments.cell(start, "start"), _arguments.cell(goal, "goal"), commands)
        if found is None:
            return None
        mended, edits, scene = found
        return Repair(mended, list(map(Edit._make, edits)), scene)

    def __reduce__(self) -> tuple[type[Map], tuple[NDArray[np.bool_]]]:
        return Map, (self.walls,)

    def __repr__(self) -> str:
        return f"<Map of shape {self.walls.shape} with {np.count_nonzero(self.walls)} walls>"


def native_map(walls: Walls) -> _native.Map:
    """Reads walls in any of their forms."""
    if isinstance(walls, Map):
        return walls._native
    if (text := _arguments.text(walls)) is not None:
        return _native.Map.from_text(text)
    array, mask = _arguments.raster(walls, "walls")
    # Rust's booleans are 0 or 1, but in NumPy's any byte may stand for true: Pillow writes 255.
    values = array.view(np.uint8) if array.dtype.kind == "b" else array
    if values is array or values.max() > 1:
        array = np.not_equal(values, 0, order="C")
    return _native.Map.from_array(np.ascontiguousarray(array if mask is None else array | mask))


def read_map(
    path: str | PathLike[str], radius: float | None = None, *, unknown: Literal["wall", "open"] | None = None
) -> Map:
    """Reads a text map, a Moving AI map, a ROS map's YAML file, a GeoTIFF or an ESRI ASCII grid.

    Args:
        path: The file.
        radius: Closes each cell whose centre is this near a wall's. A ROS map needs it, in metres (0 is
            allowed); elsewhere it is in cells.
        unknown: What a ROS map's unknown cells become; walls by default.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "room.txt").write_text("#...")
    ...     read_map(pathlib.Path(folder, "room.txt"), radius=1).walls
    array([[ True,  True, False, False]])
    """
    if unknown not in (None, "wall", "open"):
        raise ValueError(f'unknown must be "wall" or "open", not {unknown!r}')
    room = Map.__new__(Map)
    room._native = _native.Map.read(path, radius, None if unknown is None else unknown == "open")
    return room


def route(walls: Walls, start: Cell, goal: Cell) -> Route | None:
    """A shortest four-way walk, or `None` if walls cut the goal off. `walls` is as for `Map`.

    >>> route([".#.", "..."], (0, 0), (0, 2))
    Route(answer=4, path=[(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)])
    """
    return Map(walls).route(start, goal)


def distances(walls: Walls, sources: Cells) -> NDArray[np.int32]:
    """The steps from each cell to the nearest of one or more sources; -1 on walls and out of reach.

    >>> distances([".#.", "..."], [(0, 0)]).tolist()
    [[0, -1, 4], [1, 2, 3]]
    """
    return Map(walls).distances(sources)


def repair(walls: Walls, start: Cell, goal: Cell, commands: str) -> Repair | None:
    """The fewest letters to insert or delete so that a string of `L U R D` takes a robot to the goal.

    A command into a wall or off the grid is ignored, and on the goal the robot stops. `U` is toward
    row 0. Returns `None` if walls cut the goal off.

    >>> repair(["...", ".#.", "..."], (0, 0), (2, 2), "LRDD")
    Repair(answer=1, commands='LRRDD', edits=[Edit(op='insert', at=2, letter='R')])
    """
    return Map(walls).repair(start, goal, commands)
