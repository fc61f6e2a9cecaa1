"""Calls that are interrupted or run out of memory, and objects that are pickled."""

import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import mazeway
import numpy as np
import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's timers and limits")
PLACE: dict[str, Any] = {"transform": (30, 0, 491000, 0, -30, 4374000), "crs": "EPSG:32613"}


def noise(side: int) -> np.ndarray:
    return np.random.default_rng(1).random((side, side), np.float32)


def long_repair() -> Callable[[], object]:
    walls = noise(3000) < 0.25
    walls[:9, :9] = walls[-9:, -9:] = False
    commands = "".join(np.random.default_rng(1).choice(list("LURD"), 300_000))
    return lambda: mazeway.repair(walls, (0, 0), (2999, 2999), commands)


def long_search() -> Callable[[], object]:
    costs = noise(5000) ** 8
    return lambda: mazeway.distances(None, (0, 0), costs=costs, moves=8)


def long_drainage() -> Callable[[], object]:
    heights = noise(6000)
    return lambda: mazeway.flow_directions(heights)


@on_linux
@pytest.mark.parametrize("prepare", [long_repair, long_search, long_drainage])
def test_a_signal_handler_runs_during_a_call_and_can_stop_it(
    prepare: Callable[[], Callable[[], object]],
) -> None:
    call, previous = prepare(), signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        start = time.process_time()
        with pytest.raises(KeyboardInterrupt):
            call()
        assert time.process_time() - start < 3
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert mazeway.route([".."], (0, 0), (0, 1)).answer == 1


@on_linux
def test_a_call_that_cannot_get_its_memory_raises_memory_error() -> None:
    script = """
import resource, mazeway, numpy as np
room = mazeway.Map(np.zeros((12000, 12000), bool))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28, used + 2**28))
try:
    room.distances((0, 0))
except MemoryError as error:
    print(error, mazeway.route([".."], (0, 0), (0, 1)).answer)
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "MiB" in printed and printed.endswith(" 1\n")


def test_results_pickle_with_their_pictures() -> None:
    room = mazeway.Map(["...", ".#.", "..."], moves=8, costs=np.arange(9.0).reshape(3, 3), **PLACE)
    fire = mazeway.Hazard([[4, 5, 6, np.inf]], 2, standoff=0, **PLACE)
    for result in [
        room.route((0, 0), (2, 2)),
        mazeway.route(["..", ".."], (0, 0), (1, 1)),
        mazeway.repair(["..", ".."], (0, 0), (1, 1), "LR"),
        mazeway.escape(["RL", "DU"]),
        mazeway.escape([[1, 1, 0, 255]], "esri", 255, **PLACE),
        mazeway.meteor_shower([(0, 0, 2)]),
        fire,
        fire.evacuate((0, 0)),
    ]:
        copy = pickle.loads(pickle.dumps(result))
        assert (repr(copy), copy.explain(), copy.png()) == (repr(result), result.explain(), result.png())


def test_places_survive_pickling() -> None:
    for placed in [
        mazeway.read_map("examples/office.yaml", 0.2),
        mazeway.Frame((1, 2), **PLACE),
        mazeway.Hazard([[4, np.inf]], 2, standoff=0, **PLACE),
        mazeway.escape([[1, 0]], "esri", **PLACE),
    ]:
        copy = pickle.loads(pickle.dumps(placed))
        assert (repr(copy), copy.transform, copy.crs) == (repr(placed), placed.transform, placed.crs)
        assert copy.cell_at(*placed.points_at((0, 1))) == (0, 1)
