"""Questions about a map: route, distances and repair."""

from __future__ import annotations

import reprlib
from functools import cached_property
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import Array, Cell, Cells
from ._frame import Crs, Placed, Transform, in_cells, native_frame
from ._result import Result, answering
from ._route import SEARCHES, Route, Search

Walls: TypeAlias = "ArrayLike | Map"
# A number of cells, or text with a unit such as "0.3m".
Distance: TypeAlias = float | str


class Edit(NamedTuple):
    """One letter to insert before, or to delete at, the place `at` in the original commands."""

    op: Literal["insert", "delete"]
    at: int
    letter: str


class Repair(Result):
    """The fewest edits that get a robot to its goal.

    Attributes:
        answer: The number of edits.
        commands: The repaired string.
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


class Map(Placed):
    """Ground that is read once, for many questions. It keeps its own copy, and threads may share it.

    A step costs its length, times the mean of its two cells' costs, times Tobler's factor for its slope.
    Answers count in cells.

    Args:
        walls: A 2-D array in which all but 0 is a wall, as are NaN and masked cells, or rows of `.` and `#`.
            It may be `None` beside `costs` or `elevation`. Another `Map` gives all that is left out here.
        moves: 4, the default, or 8. A diagonal step needs both cells beside it to be open.
        costs: The cost of each cell, 0 or more. One that is NaN, infinite or masked makes a wall.
        elevation: The height of each cell, with walls as for `costs`.
        cell_size: The side of a cell in the unit of `elevation`: 1 by default, or that of `transform`.
        radius: Closes each cell whose centre is this near the edge of a wall. It is a number of cells or,
            with a `transform`, text such as "0.3m".
        clearance: Makes routes keep this far from walls where there is room, in the same forms. Its
            penalty is not part of any answer.
        transform: Where the map lies, as for `Frame`.
        crs: Its coordinate system, as for `Frame`.

    >>> room = Map(["...", "##.", "..."])
    >>> [room.route((0, 0), (2, column)).answer for column in range(3)]
    [6, 5, 4]
    """

    _native: _native.Map
    # The radius and the clearance, in cells.
    _margins = (0.0, 0.0)
    # As it was given. Without it, a transform decides.
    _cell_size: float | None = None

    def __init__(
        self,
        walls: Walls | None,
        *,
        moves: int | None = None,
        costs: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        cell_size: float | None = None,
        radius: Distance | None = None,
        clearance: Distance | None = None,
        transform: Transform | None = None,
        crs: Crs = None,
    ) -> None:
        if isinstance(walls, Map):
            self._frame, self._margins = walls._frame, walls._margins
            own_moves, own_costs, own_elevation, _ = walls._native.movement()
            moves, costs = own_moves if moves is None else moves, own_costs if costs is None else costs
            elevation = own_elevation if elevation is None else elevation
            cell_size = walls._cell_size if cell_size is None else cell_size
            if crs is not None and transform is None:
                transform = walls.transform
        given = _native_walls(walls, costs, elevation)
        if transform is not None or crs is not None:
            self._frame = native_frame(_shape(given, costs, elevation), transform, crs)
        if radius is not None or clearance is not None:
            self._margins = (
                self._margins[0] if radius is None else in_cells(radius, self._frame),
                self._margins[1] if clearance is None else in_cells(clearance, self._frame),
            )
        movement = _arguments.movement(
            4 if moves is None else moves, costs, elevation, cell_size, self._frame
        )
        self._native, self._cell_size = _native.Map(given, movement, *self._margins), cell_size

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        """True where a cell is closed. It is read-only: edit a copy, and make a new map from that."""
        walls = self._native.walls()
        walls.flags.writeable = False
        return walls

    def snap(self, cell: Cell, within: Distance) -> tuple[int, int] | None:
        """The nearest open cell that is `within` this distance of `cell`, if there is one.

        >>> Map(["##."]).snap((0, 0), 2), Map(["##."]).snap((0, 0), 1)
        ((0, 2), None)
        """
        reach = in_cells(within, self._frame)
        if not reach >= 0:
            raise ValueError(f"within must be a distance of 0 or more, not {within!r}")
        return self._native.nearest_open(_arguments.cell(cell, "cell"), reach)

    def route(
        self, start: Cells, goal: Cells, *, waypoints: bool = False, search: Search | None = None
    ) -> Route | None:
        """As `mazeway.route`."""
        if search is not None and search not in SEARCHES:
            raise ValueError(f"search must be one of {SEARCHES}, not {search!r}")
        starts, goals = _arguments.cells(start, "start"), _arguments.cells(goal, "goal")
        found = self._native.route(starts, goals, search and SEARCHES.index(search), waypoints, self._frame)
        if found is None:
            return None
        return answering(Route(self, *found), self.route, starts, goals, waypoints=waypoints, search=search)

    def route_costs(self, starts: Cells, goals: Cells) -> NDArray[np.float64]:
        """The answer from each start to its own goal, or infinity. It is far quicker than a call for each.

        >>> Map(["..#."]).route_costs([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
        [1.0, inf]
        """
        starts, goals = _arguments.cells(starts, "start"), _arguments.cells(goals, "goal")
        if len(starts) != len(goals):
            raise ValueError(f"each start needs its own goal, but there are {len(starts)} and {len(goals)}")
        return self._native.route_costs(list(zip(starts, goals, strict=True)))

    def distances(self, sources: Cells, *, toward: bool = False) -> Array:
        """As `mazeway.distances`."""
        return self._native.distances(_arguments.cells(sources, "source"), toward)

    def directions(self, sources: Cells, *, toward: bool = False) -> NDArray[np.uint8]:
        """A flow field: each cell's step toward the nearest source, along the routes of `distances`.

        The codes are ESRI's: 1 is toward the next column, and they double clockwise. A source has 0, and
        walls and cells out of reach have 255, so `escape(codes, "esri", 255)` reads them.

        >>> Map([".#", ".."]).directions((1, 1)).tolist()
        [[4, 255], [1, 0]]
        """
        return self._native.directions(_arguments.cells(sources, "source"), toward)

    def repair(self, start: Cell, goal: Cell, commands: str) -> Repair | None:
        """As `mazeway.repair`."""
        start, goal = _arguments.cell(start, "start"), _arguments.cell(goal, "goal")
        found = self._native.repair(start, goal, commands)
        if found is None:
            return None
        repaired, edits, scene = found
        return answering(
            Repair(repaired, list(map(Edit._make, edits)), scene), self.repair, start, goal, commands
        )

    def __getstate__(self) -> tuple[Any, ...]:
        return (
            self._native.walls(bare=True),
            self._native.movement(),
            self._margins,
            self._cell_size,
            self._frame,
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        walls, movement, self._margins, self._cell_size, self._frame = state
        self._native = _native.Map(walls, movement, *self._margins)

    def __repr__(self) -> str:
        return f"<Map of shape {self.walls.shape} with {np.count_nonzero(self.walls)} walls>"


def _native_walls(walls: Walls | None, *layers: ArrayLike | None) -> Array | _native.Map | str | None:
    """Walls in a form that the native module takes. There may be none if one of the `layers` is given."""
    if walls is None and any(layer is not None for layer in layers):
        return None
    if walls is None:
        raise TypeError("walls must be an array of numbers; it may be None only beside costs or elevation")
    if isinstance(walls, Map):
        return walls._native
    if (text := _arguments.text(walls)) is not None:
        return text
    array, mask = _arguments.raster(walls, "walls")
    # Rust's booleans are 0 or 1, but in NumPy's any byte may stand for true: Pillow writes 255.
    values = array.view(np.uint8) if array.dtype.kind == "b" else array
    if values is array or values.max() > 1:
        array = np.not_equal(values, 0, order="C")
    return np.ascontiguousarray(array if mask is None else array | mask)


def _shape(walls: Array | _native.Map | str | None, costs: Any, elevation: Any) -> tuple[int, ...]:
    if isinstance(walls, str):
        walls = native_map(walls)
    if isinstance(walls, _native.Map):
        return walls.shape()
    return np.shape(next(array for array in (walls, costs, elevation) if array is not None))[-2:]


def native_map(walls: Walls) -> _native.Map:
    """Reads walls in any of their forms."""
    return (walls if isinstance(walls, Map) else Map(walls))._native


def _map(walls: Walls | None, **settings: Any) -> Map:
    """`walls` itself if it is a map that no setting changes, or else a new map."""
    if isinstance(walls, Map) and all(setting is None for setting in settings.values()):
        return walls
    return Map(walls, **settings)


def read_map(
    path: str | PathLike[str],
    radius: Distance | None = None,
    *,
    moves: int = 4,
    costs: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    cell_size: float | None = None,
    clearance: Distance | None = None,
    unknown: Literal["wall", "open"] | None = None,
    nodata: float | None = None,
    band: int | None = None,
    crs: Crs = None,
) -> Map:
    """Reads a text map, a Moving AI map, a ROS map's YAML file, a GeoTIFF or an ESRI ASCII grid.

    The arguments that are not listed are as for `Map`.

    Args:
        path: The file.
        radius: Closes each cell whose centre is this near the edge of a wall. A ROS map needs it (0 is
            allowed). A number is metres on a ROS map, and elsewhere cells; text has a unit, as in "0.3m".
        clearance: Makes routes keep this far from walls where there is room, in the same forms.
        unknown: What a ROS map's unknown cells become; walls by default.
        nodata: The value that means "no data" in a raster, in place of the file's own.
        band: Which band of a raster to read, from 1.
        crs: The coordinate system of a raster that has none.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "room.txt").write_text("#...")
    ...     read_map(pathlib.Path(folder, "room.txt"), radius=1).walls
    array([[ True,  True, False, False]])
    """
    if unknown not in (None, "wall", "open"):
        raise ValueError(f'unknown must be "wall" or "open", not {unknown!r}')
    bare, is_open = Map.__new__(Map), None if unknown is None else unknown == "open"
    bare._native, frame, cells_a_unit = _native.Map.read(path, radius is not None, is_open, nodata, band)
    bare._frame = frame if frame.parts()[1] else None

    def scaled(distance: Distance | None) -> Distance | None:
        # A number that is refused is left as it was given, for the message.
        if distance is None or isinstance(distance, str) or not distance >= 0:
            return distance
        return float(distance) * cells_a_unit or None

    return _map(
        bare,
        moves=None if moves == 4 else moves,
        costs=costs,
        elevation=elevation,
        cell_size=cell_size,
        radius=scaled(radius),
        clearance=scaled(clearance),
        crs=crs,
    )


def route(
    walls: Walls | None,
    start: Cells,
    goal: Cells,
    *,
    moves: int | None = None,
    costs: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    cell_size: float | None = None,
    radius: Distance | None = None,
    clearance: Distance | None = None,
    waypoints: bool = False,
    search: Search | None = None,
) -> Route | None:
    """A cheapest route, or `None` if walls cut the goal off. It moves four-way unless `moves` is 8.

    The arguments that are not listed are as for `Map`.

    Args:
        start: A `(row, column)`, or several: the route is the cheapest from any start to any goal.
        goal: One or several, likewise.
        waypoints: Makes the answer and the picture those of the straightened line, `Route.waypoints`.
        search: A textbook search to use: "bfs", "dfs", "dijkstra" or "astar". The first two ignore costs.

    >>> route([".#.", "..."], (0, 0), (0, 2))
    Route(answer=4, path=[(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)])
    >>> route(None, (0, 0), (0, 2), costs=[[1, 9, 1], [1, 1, 1]], moves=8).answer
    2.8284271247461903
    """
    ground = _map(
        walls,
        moves=moves,
        costs=costs,
        elevation=elevation,
        cell_size=cell_size,
        radius=radius,
        clearance=clearance,
    )
    return ground.route(start, goal, waypoints=waypoints, search=search)


def distances(
    walls: Walls | None,
    sources: Cells,
    *,
    moves: int | None = None,
    costs: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    cell_size: float | None = None,
    toward: bool = False,
) -> Array:
    """The cost of the cheapest route to each cell from the nearest of one or more sources.

    The costs are floats, and infinite on walls and out of reach. With four moves that each cost 1, they are
    whole steps instead, and -1 there. With `toward` they are for travel to the sources, which differs on
    slopes. The other arguments are as for `Map`, but arrays of floats in row order are not copied.

    >>> distances([".#.", "..."], [(0, 0)]).tolist()
    [[0, -1, 4], [1, 2, 3]]
    >>> distances(None, (0, 0), costs=[[1, 3, np.nan]]).tolist()
    [[0.0, 2.0, inf]]
    """
    if isinstance(walls, Map):
        ground = _map(walls, moves=moves, costs=costs, elevation=elevation, cell_size=cell_size)
        return ground.distances(sources, toward=toward)
    given = _native_walls(walls, costs, elevation)
    movement = _arguments.movement(4 if moves is None else moves, costs, elevation, cell_size)
    return _native.distances(given, movement, _arguments.cells(sources, "source"), toward)


def repair(walls: Walls, start: Cell, goal: Cell, commands: str) -> Repair | None:
    """The fewest letters to insert or delete so that a string of `L U R D` takes a robot to the goal.

    A command into a wall or off the grid is ignored, and on the goal the robot stops. `U` is toward
    row 0. Returns `None` if walls cut the goal off.

    >>> repair(["...", ".#.", "..."], (0, 0), (2, 2), "LRDD")
    Repair(answer=1, commands='LRRDD', edits=[Edit(op='insert', at=2, letter='R')])
    """
    return _map(walls).repair(start, goal, commands)
