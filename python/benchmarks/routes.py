"""Routes and distance fields, beside SciPy, scikit-image, tcod, dijkstra3d and pyastar2d."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dijkstra3d
import mazeway
import numpy as np
import pyastar2d
import tcod.path
from scipy import ndimage, sparse
from skimage.graph import MCP_Geometric
from timing import DATA, Array, Call, Cell, Task, answer, same

RANDOM = np.random.default_rng(1)


def scipy_distances(walls: Array, start: Cell) -> Any:
    index = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    across, down = ~walls[:, :-1] & ~walls[:, 1:], ~walls[:-1] & ~walls[1:]
    ends = np.r_[index[:, :-1][across], index[:-1][down]], np.r_[index[:, 1:][across], index[1:][down]]
    graph = sparse.csr_matrix((np.ones(len(ends[0])), ends), shape=(walls.size, walls.size))
    return sparse.csgraph.dijkstra(graph, directed=False, indices=index[start]).reshape(walls.shape)


def tcod_distances(walls: Array, start: Cell) -> Any:
    steps = tcod.path.maxarray(walls.shape, dtype=np.int32)
    steps[start] = 0
    return tcod.path.dijkstra2d(steps, (~walls).view(np.int8), 1, 0, out=steps)


def dijkstra3d_distances(walls: Array, start: Cell) -> Any:
    return dijkstra3d.distance_field(np.where(walls, np.float32("inf"), np.float32(1)), start, connectivity=4)


def tcod_route(walls: Array, start: Cell, goal: Cell) -> int:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=(~walls).view(np.int8), cardinal=1, diagonal=0))
    finder.add_root(start)
    return len(finder.path_to(goal)) - 1


def tcod_astar(walls: Array, start: Cell, goal: Cell) -> int:
    return len(tcod.path.AStar((~walls).view(np.int8), diagonal=0).get_path(*start, *goal))


def dijkstra3d_route(walls: Array, start: Cell, goal: Cell) -> int:
    return len(dijkstra3d.binary_dijkstra(~walls, start, goal, connectivity=4)) - 1


def far_apart(walls: Array) -> tuple[Cell, Cell]:
    """The first and last cells of the largest room."""
    rooms = ndimage.label(~walls)[0]
    cells = np.argwhere(rooms == np.bincount(rooms[~walls]).argmax()).tolist()
    return (cells[0][0], cells[0][1]), (cells[-1][0], cells[-1][1])


def reachable(steps: Array) -> Array:
    return np.where(steps < 2**31 - 1, steps, -1)


def four_way_tasks() -> Iterator[Task]:
    maps = {f"rubble {side}²": RANDOM.random((side, side)) < 0.25 for side in (50, 700)}
    maps |= {"open 700²": np.zeros((700, 700), bool), "narrow 20000×8": RANDOM.random((20000, 8)) < 0.02}
    if DATA:
        maps |= {
            name: mazeway.read_map(DATA / f"maps/{name}.map").walls for name in ("brc202d", "maze512-1-0")
        }
    for name, walls in maps.items():
        start, goal = far_apart(walls)
        routes = {"tcod": tcod_route, "tcod AStar": tcod_astar, "dijkstra3d": dijkstra3d_route}
        peers: dict[str, Call] = {peer: partial(call, walls, start, goal) for peer, call in routes.items()}
        yield Task(f"route, {name}", partial(mazeway.route, walls, start, goal), peers, same(answer))
        fields = {"SciPy": scipy_distances, "tcod": tcod_distances, "dijkstra3d": dijkstra3d_distances}
        peers = {peer: partial(call, walls, start) for peer, call in fields.items()}
        yield Task(f"distances, {name}", partial(mazeway.distances, walls, start), peers, same(reachable))


def cost_rasters(side: int) -> Iterator[tuple[str, Array]]:
    """Costs of 1 or more, which pyastar2d needs."""
    smooth = ndimage.gaussian_filter(RANDOM.normal(size=(side, side)), side / 50)
    yield "smooth", 1 + 9 * (smooth - smooth.min()) / np.ptp(smooth)
    patches = RANDOM.choice([1.0, 2, 5, 20, 100], (side // 20 + 1, side // 20 + 1))
    yield "patchy", patches.repeat(20, 0).repeat(20, 1)[:side, :side]
    yield "noisy", RANDOM.uniform(1, 10, (side, side))


def tcod_weighted_route(costs: Array, start: Cell, goal: Cell) -> Any:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=70, diagonal=99))
    finder.add_root(start)
    return finder.path_to(goal)


def skimage_distances(costs: Array, start: Cell) -> Any:
    return MCP_Geometric(costs).find_costs([start])[0]


def weighted_tasks(name: str, costs: Array) -> Iterator[Task]:
    """Only scikit-image has our rule for a step's cost. Each peer gets the array in its own best form."""
    side = len(costs)
    middle, columns, whole = (side // 2, side // 2), np.asfortranarray(costs), (10 * costs).astype(np.int32)
    field = partial(mazeway.distances, None, middle, moves=8, costs=costs)
    peers: dict[str, Call] = {"dijkstra3d": partial(dijkstra3d.distance_field, columns, middle)}
    yield Task(f"cost distance, {name}", field, peers)
    peers = {"scikit-image": partial(skimage_distances, costs, middle)}
    yield Task(f"cost distance, {name}", field, peers, partial(np.allclose, rtol=1e-6))
    ends = {
        "across": ((0, 0), (side - 1, side - 1)),
        "in the middle": ((side // 3, side // 2), (2 * side // 3, 3 * side // 5)),
    }
    for where, (start, goal) in ends.items():
        peers = {
            "pyastar2d": partial(pyastar2d.astar_path, costs, start, goal, allow_diagonal=True),
            "tcod": partial(tcod_weighted_route, whole, start, goal),
        }
        yield Task(
            f"weighted route {where}, {name}",
            partial(mazeway.route, None, start, goal, moves=8, costs=costs),
            peers,
        )


def tasks() -> Iterator[Task]:
    yield from four_way_tasks()
    for side in 100, 1500:
        for name, costs in cost_rasters(side):
            yield from weighted_tasks(f"{name} {side}²", costs.astype(np.float32))
