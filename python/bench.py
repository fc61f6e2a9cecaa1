"""Times the Python package beside the fastest peer for each task, and prints a Markdown table.

    pip install '.[bench]' && python python/bench.py [WORD...]

Only tasks whose name has every WORD are run. Real maps and rasters are added if MAZEWAY_DATA names
their folder. Each side starts from the same NumPy array; a task fails if their answers differ.
"""

import heapq
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import dijkstra3d
import mazeway
import numpy as np
import pyflwdir
import rasterio
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage, sparse

Array = NDArray[Any]
Cell = tuple[int, int]
Call = Callable[[], Any]

DATA = Path(os.environ["MAZEWAY_DATA"]) if "MAZEWAY_DATA" in os.environ else None
RANDOM = np.random.default_rng(1)
MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


@dataclass
class Task:
    name: str
    ours: Call
    peers: dict[str, Call]
    # Turns a result into a form that all sides share. It is not timed.
    common: Callable[[Any], Any] = np.asarray


def seconds(call: Call) -> tuple[float, Any]:
    """The least time of some calls after a warm-up, and the result."""
    result = call()
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.1 and len(times) < 1000):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times), result


def show(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 9.995e-4 else f"{seconds * 1e3:.4g} ms"


def answer(result: Any) -> Any:
    return getattr(result, "answer", result)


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


def plain_repair(walls: Array, start: Cell, goal: Cell, commands: str) -> int | None:
    open_cells = set(map(tuple, np.argwhere(~walls).tolist()))
    queue, seen = deque([(start, 0, 0)]), set()
    while queue:
        cell, used, edits = queue.popleft()
        if cell == goal:
            return edits
        if (cell, used) not in seen:
            seen.add((cell, used))
            for letter, (down, right) in MOVES.items():
                beside = cell[0] + down, cell[1] + right
                beside = beside if beside in open_cells else cell
                queue.append((beside, used, edits + 1))
                if commands[used : used + 1] == letter:
                    queue.appendleft((beside, used + 1, edits))
                    queue.append((cell, used + 1, edits + 1))
    return None


def plain_walk(start: Cell, arrival: Callable[[Cell], float], is_safe: Callable[[Cell], bool]) -> int | None:
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        cell, steps = queue.popleft()
        if is_safe(cell):
            return steps
        for down, right in MOVES.values():
            beside = cell[0] + down, cell[1] + right
            if beside not in seen and steps + 1 < arrival(beside):
                seen.add(beside)
                queue.append((beside, steps + 1))
    return None


def plain_meteors(strikes: Array) -> int | None:
    hits: dict[Cell, int] = {}
    for x, y, when in strikes.tolist():
        for cell in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            hits[cell] = min(when, hits.get(cell, when))
    return plain_walk(
        (0, 0), lambda cell: hits.get(cell, math.inf) if min(cell) >= 0 else 0, lambda cell: cell not in hits
    )


def plain_evacuate(arrival: Array, start: Cell) -> int | None:
    """For a step time of 1, on a raster whose border is untouched; so is `plain_latest`."""
    times, unsafe = arrival.tolist(), ndimage.binary_fill_holes(np.isfinite(arrival)).tolist()
    return plain_walk(start, lambda cell: times[cell[0]][cell[1]], lambda cell: not unsafe[cell[0]][cell[1]])


def plain_latest(arrival: Array) -> Any:
    times, unsafe = arrival.tolist(), ndimage.binary_fill_holes(np.isfinite(arrival))
    latest = np.where(unsafe, 0, np.inf).tolist()
    heap = [(-math.inf, *cell) for cell in np.argwhere(ndimage.binary_dilation(unsafe) & ~unsafe).tolist()]
    while heap:
        key, row, column = heapq.heappop(heap)
        for y, x in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if latest[y][x] == 0 and (limit := min(times[y][x], -key - 1)) > 0:
                latest[y][x] = limit
                heapq.heappush(heap, (-limit, y, x))
    return np.array(latest)


def plain_escape(rows: list[str]) -> int:
    escapes: dict[Cell, bool] = {}
    for start in np.ndindex(len(rows), len(rows[0])):
        (row, column), trail = start, []
        while (inside := 0 <= row < len(rows) and 0 <= column < len(rows[0])) and (
            row,
            column,
        ) not in escapes:
            escapes[row, column] = False
            trail.append((row, column))
            down, right = MOVES[rows[row][column]]
            row, column = row + down, column + right
        escapes.update(dict.fromkeys(trail, not inside or escapes[row, column]))
    return sum(escapes.values())


def far_apart(walls: Array) -> tuple[Cell, Cell]:
    """The first and last cells of the largest room."""
    rooms = ndimage.label(~walls)[0]
    cells = np.argwhere(rooms == np.bincount(rooms[~walls]).argmax()).tolist()
    return (cells[0][0], cells[0][1]), (cells[-1][0], cells[-1][1])


def reachable(steps: Array) -> Array:
    return np.where(steps < 2**31 - 1, steps, -1)


def map_tasks() -> Iterator[Task]:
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
        yield Task(f"route, {name}", partial(mazeway.route, walls, start, goal), peers, answer)
        fields = {"SciPy": scipy_distances, "tcod": tcod_distances, "dijkstra3d": dijkstra3d_distances}
        peers = {peer: partial(call, walls, start) for peer, call in fields.items()}
        yield Task(f"distances, {name}", partial(mazeway.distances, walls, start), peers, reachable)
    walls = maps["rubble 50²"]
    case = walls, *far_apart(walls), "".join(RANDOM.choice(list(MOVES), 50))
    yield Task(
        "repair, rubble 50²",
        partial(mazeway.repair, *case),
        {"plain Python": partial(plain_repair, *case)},
        answer,
    )


def layer_tasks(name: str, d8: Array) -> Iterator[Task]:
    layers: dict[str, Callable[[Any], Any]] = {
        "basins": lambda flow: flow.basins(),
        "steps": lambda flow: flow.rank,
        "upstream": lambda flow: flow.upstream_area("cell"),
    }

    def ours(layer: str) -> Any:
        return getattr(mazeway.escape(d8, "merit"), layer)

    def theirs(layer: str) -> Any:
        return layers[layer](pyflwdir.from_array(d8, "d8", check_ftype=False))

    for layer in layers:
        peers: dict[str, Call] = {"pyflwdir": partial(theirs, layer)}
        yield Task(f"escape {layer}, {name}", partial(ours, layer), peers, lambda values: values[d8 != 247])


def escape_tasks() -> Iterator[Task]:
    rows = ["".join(row) for row in RANDOM.choice(list(MOVES), (300, 300))]
    yield Task(
        "escape, letters 300²",
        lambda: mazeway.escape(rows).answer,
        {"plain Python": partial(plain_escape, rows)},
    )
    yield from layer_tasks("rivers 500²", RANDOM.choice(np.array([1, 2, 4], np.uint8), (500, 500)))
    # Each file's codes clockwise from east. pyflwdir gets them as MERIT's, its own, with 247 for nodata.
    files = {
        "rhine_d8.tif": [1, 2, 4, 8, 16, 32, 64, 128],
        "pysheds_dir.asc": [1, 2, 4, 8, 16, 32, 64, 128],
        "whitebox_lanai_d8.tif": [2, 4, 8, 16, 32, 64, 128, 1],
        "taudem_logan_p.tif": [1, 8, 7, 6, 5, 4, 3, 2],
        "grass_kamp_drainage.tif": [8, 7, 6, 5, 4, 3, 2, 1],
    }
    for name, codes in files.items() if DATA else ():
        with rasterio.open(f"{DATA}/rasters/{name}") as file:
            values = file.read(1, masked=True)
        is_nodata = np.ma.getmaskarray(values) | (values.data == 247)
        d8 = np.select([is_nodata, *(values.data == code for code in codes)], [247, *(1 << np.arange(8))])
        yield from layer_tasks(name, d8.astype(np.uint8))


def gdal_walls(path: Path) -> Any:
    with rasterio.open(path) as file:
        values = file.read(1)
        return (values != 0) | (file.nodata == 0)


def reader_tasks() -> Iterator[Task]:
    """Reading a raster as walls, which leaves next to nothing to do but the decoding."""
    rivers = RANDOM.choice(np.array([0, 1, 2, 4], np.uint8), (1500, 1500), p=[0.1, 0.6, 0.2, 0.1])
    place = rasterio.Affine(1, 0, 0, 0, -1, 1500)
    profile = {"width": 1500, "height": 1500, "count": 1, "dtype": "uint8", "transform": place}
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.tif") for name in ("none", "lzw", "deflate", "packbits", "zstd")]
        paths.append(Path(folder, "text.asc"))
        for path in paths:
            options = {"driver": "AAIGrid"} if path.suffix == ".asc" else {"compress": path.stem}
            with rasterio.open(path, "w", **profile, **options) as file:
                file.write(rivers, 1)
        real = ("whitebox_lanai_d8.tif", "taudem_logan_p.tif", "fire_roxborough_toa.asc")
        for path in paths + [DATA / "rasters" / name for name in real if DATA]:
            peers: dict[str, Call] = {"GDAL": partial(gdal_walls, path)}
            yield Task(
                f"read_map, {path.name}",
                partial(mazeway.read_map, path),
                peers,
                lambda map: getattr(map, "walls", map),
            )


def evacuate_tasks() -> Iterator[Task]:
    strikes = np.c_[RANDOM.integers(0, 301, (50_000, 2)), RANDOM.integers(300, 1001, 50_000)]
    cover = np.array(
        [(x, y, 1000) for x in range(301) for y in range(301) if (x + 2 * y) % 5 == 0 or x * y == 0]
    )
    for name, rows in {"50,000 at random": strikes, "covering 301²": cover}.items():
        plain: dict[str, Call] = {"plain Python": partial(plain_meteors, rows)}
        yield Task(f"meteor_shower, {name}", partial(mazeway.meteor_shower, rows), plain, answer)
    for side in 50, 400:
        centre = side // 2, side // 2
        radius = np.hypot(*(np.indices((side, side)) - side // 2))
        fire = np.where(radius < 0.45 * side, 8 + 2 * radius + 4 * RANDOM.random((side, side)), np.inf)
        plain = {"plain Python": partial(plain_evacuate, fire, centre)}
        yield Task(
            f"evacuate, fire {side}²",
            partial(mazeway.evacuate, fire, centre, 1, standoff=0, prefer="fastest"),
            plain,
            answer,
        )
        plain = {"plain Python": partial(plain_latest, fire)}
        yield Task(f"latest, fire {side}²", partial(mazeway.latest, fire, 1, standoff=0), plain)


def overhead_tasks() -> Iterator[Task]:
    """Judge-sized arguments with next to nothing to solve, so that the time is all overhead."""
    walls, arrows, strikes = np.zeros((50, 50), bool), np.ones((3, 3), np.uint8), np.array([[0, 0, 2]])
    yield Task("overhead of route", partial(mazeway.route, walls, (0, 0), (0, 1)), {})
    yield Task("overhead of repair", partial(mazeway.repair, walls, (0, 0), (0, 1), "R" * 50), {})
    yield Task("overhead of escape", lambda: mazeway.escape(arrows, "esri").answer, {})
    yield Task("overhead of meteor_shower", partial(mazeway.meteor_shower, strikes), {})
    yield Task(
        "overhead of evacuate", partial(mazeway.evacuate, np.full((3, 3), np.inf), (0, 0), 1, standoff=0), {}
    )


def import_seconds() -> float:
    timed = (
        "import numpy, time; t = time.perf_counter(); from mazeway import *; print(time.perf_counter() - t)"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(5))


def main(words: list[str]) -> None:
    print("| Task | mazeway | Fastest peer | Ratio |\n|---|--:|---|--:|")
    if all(word in "import, after NumPy's" for word in words):
        print(f"| import, after NumPy's | {show(import_seconds())} | | |")
    for tasks in overhead_tasks, map_tasks, escape_tasks, evacuate_tasks, reader_tasks:
        for task in filter(lambda task: all(word in task.name for word in words), tasks()):
            ours, expected = seconds(task.ours)
            times = {}
            for peer, call in task.peers.items():
                times[peer], result = seconds(call)
                if not np.array_equal(task.common(result), task.common(expected)):
                    sys.exit(f"{task.name}: {peer} gives another answer")
            best = min(times, key=times.__getitem__, default=None)
            rival = f"{best}, {show(times[best])} | {times[best] / ours:.1f}×" if best else "|"
            print(f"| {task.name} | {show(ours)} | {rival} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
