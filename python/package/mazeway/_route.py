"""A route, as `route` gives it."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._result import PathResult

Search: TypeAlias = Literal["bfs", "dfs", "dijkstra", "astar"]
# In the order in which the native module numbers them.
SEARCHES = ("bfs", "dfs", "dijkstra", "astar")


class _Ground(Protocol):
    """What a route needs of its map."""

    _native: _native.Map

    def points_at(self, cells: ArrayLike, /) -> NDArray[np.float64]: ...


class Route(PathResult):
    """A route from a start to a goal.

    Attributes:
        answer: Its cost, which without costs or elevations is its length in cells. With four moves that
            each cost 1, it is an `int`.
        path: An array with a `(row, column)` for each cell, start and goal included.
        length: The length of the path in cells.
        visited: How many cells a textbook `search` visited, if one was asked for.
    """

    def __init__(
        self,
        ground: _Ground,
        path: NDArray[np.intp],
        answer: float,
        length: float,
        waypoints: NDArray[np.intp] | None,
        visited: int | None,
        scene: _native.Scene,
    ) -> None:
        super().__init__(path, answer, length, scene)
        self.visited, self._ground = visited, ground
        if waypoints is not None:
            self.waypoints = waypoints

    @cached_property
    def waypoints(self) -> NDArray[np.intp]:
        """The path straightened into few segments at any angle, never at a higher cost: their ends' cells.

        The segments keep the map's radius. With `elevation`, this raises `ValueError`.
        """
        return self._ground._native.waypoints(list(map(tuple, self.path.tolist())))

    @property
    def world_path(self) -> NDArray[np.float64]:
        """The `(x, y)` of each cell's centre, on a map that has a transform."""
        return self._ground.points_at(self.path)

    @property
    def world_waypoints(self) -> NDArray[np.float64]:
        """As `world_path`, for the waypoints."""
        return self._ground.points_at(self.waypoints)

    @property
    def world_length(self) -> float:
        """The length of the path in map coordinates, such as a ROS map's metres."""
        return float(np.hypot(*np.diff(self.world_path, axis=0).T).sum())

    def __repr__(self) -> str:
        return f"Route(answer={self.answer}, path={self._short_path()})"
