"""Times evacuation plans on made-up fires, and prints Markdown tables.

    python python/benchmarks/evacuation.py

Every time includes reading the arrival times and finding the deadlines and the destinations.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import mazeway
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SIDE = 2000
STARTS = 10_000
STANDOFF = 3


def seconds(call: Callable[[], object], runs: int = 2) -> float:
    """The least time of some calls."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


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


def latest_and_many_starts() -> None:
    """The goals are at most twice a cost-distance field, and at most ten times the latest departures."""
    random = np.random.default_rng(2)
    costs = random.uniform(1, 3, (SIDE, SIDE)).astype(np.float32)
    field = seconds(partial(mazeway.distances, None, (SIDE // 2, SIDE // 2), moves=8, costs=costs))
    print(
        f"| Fire on {SIDE}², eight moves and costs | `latest` | ÷ cost distances | {STARTS:,} routes | ÷ `latest` |"
    )
    print("|---|--:|--:|--:|--:|")
    for name, fire in fires():
        starts = random.choice(np.argwhere(np.isfinite(fire)), STARTS)
        latest = seconds(partial(mazeway.latest, fire, 1, standoff=STANDOFF, moves=8, costs=costs))
        many = seconds(partial(routes, fire, starts, moves=8, costs=costs))
        print(
            f"| {name} | {latest * 1e3:.0f} ms | {latest / field:.1f}× | {many * 1e3:.0f} ms | {many / latest:.1f}× |"
        )


def standoffs() -> None:
    """The time to find the deadlines and the destinations must not follow the standoff's area."""
    _, fire = next(fires())
    print("| Standoff | Cells within it | Deadlines and destinations |")
    print("|--:|--:|--:|")
    for standoff in 1, 10, 100, 250:
        taken = seconds(partial(mazeway.Hazard, fire, 1, standoff=standoff))
        print(f"| {standoff} | {np.pi * standoff**2:,.0f} | {taken * 1e3:.0f} ms |")


if __name__ == "__main__":
    latest_and_many_starts()
    print()
    standoffs()
