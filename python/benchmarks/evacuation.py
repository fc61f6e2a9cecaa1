"""Evacuation plans on made-up fires. No package does this job, so they stand beside plain Python, or
beside the simpler job that bounds each. Every time includes finding the deadlines and the destinations.
"""

import heapq
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import mazeway
import numpy as np
from contest import plain_search
from scipy import ndimage
from timing import Array, Call, Cell, Task, answer, same

RANDOM = np.random.default_rng(2)
SIDE = 2000
STARTS = 10_000
STANDOFF = 3


def plain_evacuate(arrival: Array, start: Cell) -> int | None:
    """For a step time of 1, on a raster whose border is untouched; so is `plain_latest`."""
    times, unsafe = arrival.tolist(), ndimage.binary_fill_holes(np.isfinite(arrival)).tolist()
    return plain_search(
        start, lambda cell: times[cell[0]][cell[1]], lambda cell: not unsafe[cell[0]][cell[1]]
    )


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


def fires() -> Iterator[tuple[str, Array]]:
    """Arrival times for a step time of 1. Each fire covers a third to two thirds of the raster."""
    random = np.random.default_rng(1)
    y, x = np.mgrid[:SIDE, :SIDE] * (2000 / SIDE)
    radius = np.hypot(x - 1000, y - 1000)
    lumps = 1 + 0.2 * np.sin(x / 47) * np.cos(y / 61) + 0.1 * np.sin(x / 13 + y / 17)
    spots = [np.hypot(x - a, y - b) + random.uniform(0, 100) for a, b in random.uniform(500, 1500, (12, 2))]
    for name, distance, reach, slowness in [
        ("round", radius, 900, 4),
        ("driven by wind", 2.8 * (np.hypot(x - 300, y - 1000) - 0.8 * (x - 300)), 900, 10),
        ("with fingers", radius * lumps, 750, 10),
        ("twelve fast fires", np.minimum.reduce(spots), 450, 1.5),
    ]:
        yield (
            name,
            np.where(distance <= reach, 5 + slowness * (distance + 4 * random.random(x.shape)), np.inf),
        )


def routes(fire: Array, starts: Array, **options: Any) -> mazeway.Evacuations:
    return mazeway.Hazard(fire, 1, standoff=STANDOFF, **options).evacuate_all(starts)


def small_tasks() -> Iterator[Task]:
    for side in 50, 400:
        centre = side // 2, side // 2
        radius = np.hypot(*(np.indices((side, side)) - side // 2))
        fire = np.where(radius < 0.45 * side, 8 + 2 * radius + 4 * RANDOM.random((side, side)), np.inf)
        plain: dict[str, Call] = {"plain Python": partial(plain_evacuate, fire, centre)}
        yield Task(
            f"evacuate, fire {side}²",
            partial(mazeway.evacuate, fire, centre, 1, standoff=0, prefer="fastest"),
            plain,
            same(answer),
        )
        plain = {"plain Python": partial(plain_latest, fire)}
        yield Task(
            f"latest, fire {side}²",
            partial(mazeway.latest, fire, 1, standoff=0),
            plain,
            same(lambda times: np.round(times, 4)),
        )


def tasks() -> Iterator[Task]:
    yield from small_tasks()
    costs = RANDOM.uniform(1, 3, (SIDE, SIDE)).astype(np.float32)
    field = partial(mazeway.distances, None, (SIDE // 2, SIDE // 2), moves=8, costs=costs)
    for name, fire in fires():
        starts = RANDOM.choice(np.argwhere(np.isfinite(fire)), STARTS)
        latest = partial(mazeway.latest, fire, 1, standoff=STANDOFF, moves=8, costs=costs)
        yield Task(f"latest with costs, fire {name}", latest, {"mazeway's cost distance": field})
        many = partial(routes, fire, starts, moves=8, costs=costs)
        yield Task(f"{STARTS:,} evacuations, fire {name}", many, {"mazeway's latest": latest})
    _, fire = next(fires())
    for standoff in 10, 100, 250:
        least: dict[str, Call] = {"a standoff of 1": partial(mazeway.Hazard, fire, 1, standoff=1)}
        yield Task(
            f"a standoff of {standoff} cells", partial(mazeway.Hazard, fire, 1, standoff=standoff), least
        )
