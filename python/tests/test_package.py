"""The documentation's examples, results as objects, and life among threads and processes."""

import doctest
import importlib
import multiprocessing
import pickle
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pytest
import rasterio


@pytest.mark.parametrize("name", ["", "._map", "._escape", "._hydrology", "._evacuate", "._frame"])
def test_docstrings(name: str) -> None:
    outcome = doctest.testmod(importlib.import_module("mazeway" + name))
    assert outcome.attempted and not outcome.failed


def test_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    frame = {"crs": "EPSG:32613", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6), "nodata": 255}
    with rasterio.open("flow.tif", "w", "GTiff", 4, 1, 1, dtype="uint8", **frame) as file:
        file.write(np.array([[1, 1, 1, 255]], np.uint8), 1)
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "manual", "", 0))
    assert outcome.attempted and not outcome.failed
    with rasterio.open("upstream.tif") as file:
        assert (file.crs, file.transform) == (frame["crs"], frame["transform"])
        assert file.read(1, masked=True).tolist() == [[1, 2, 3, None]]


def results() -> list[Any]:
    return [
        mazeway.route(["." * 20], (0, 0), (0, 19)),
        mazeway.repair(["." * 20], (0, 0), (0, 19), "L" * 999),
        mazeway.meteor_shower([(0, 0, 2)]),
        mazeway.evacuate([[1, np.inf]], (0, 0), 1, standoff=0),
        mazeway.escape(["RL"]),
    ]


def test_results_describe_and_draw_themselves() -> None:
    for result in results():
        assert f"answer={result.answer}" in repr(result) and len(repr(result)) < 200
        assert result._repr_png_().startswith(b"\x89PNG")
        assert "<html" in result.html() and result.explain()


def test_results_and_maps_can_be_pickled() -> None:
    for result in results()[:-1]:
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert pickle.loads(pickle.dumps(mazeway.Map([".#"]))).walls.tolist() == [[False, True]]


def test_a_result_does_not_change_with_the_array_it_came_from() -> None:
    walls = np.zeros((3, 3), bool)
    route = mazeway.route(walls, (0, 0), (2, 2))
    before = route.png()
    walls[:] = True
    assert route.png() == before


def test_other_threads_run_during_a_search() -> None:
    room, entered = mazeway.Map(np.zeros((1500, 1500), bool)), threading.Event()
    finished = []

    def search() -> None:
        entered.set()
        for _ in range(10):
            finished.append(room.distances((0, 0)))

    # With so long an interval, this thread gets the GIL back only if the search gives it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(search)
            entered.wait()
            assert len(finished) < 10
    finally:
        sys.setswitchinterval(interval)


def test_threads_share_a_map() -> None:
    room = mazeway.Map(np.zeros((200, 200), bool))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: room.route((0, 0), (n, n)).answer, range(200))) == [*range(0, 400, 2)]


def large_shower(_: object) -> float:
    return mazeway.meteor_shower(np.full((1 << 18, 3), [0, 0, 9])).answer


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_can_use_threads_after_its_parent_has() -> None:
    assert large_shower(None) == 2
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(large_shower, [None]).get(timeout=20) == [2]
