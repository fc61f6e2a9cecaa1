"""The same results as SciPy and pyflwdir, where they answer the same question."""

from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pyflwdir
import pytest
import rasterio
from scipy import ndimage, sparse


def graph(walls: np.ndarray) -> Any:
    index = np.arange(walls.size).reshape(walls.shape)
    across, down = ~walls[:, :-1] & ~walls[:, 1:], ~walls[:-1] & ~walls[1:]
    ends = np.r_[index[:, :-1][across], index[:-1][down]], np.r_[index[:, 1:][across], index[1:][down]]
    return sparse.csr_matrix((np.ones(len(ends[0])), ends), shape=(walls.size, walls.size))


@pytest.mark.parametrize("seed", range(10))
def test_distances_and_routes_equal_scipy(seed: int) -> None:
    random = np.random.default_rng(seed)
    walls = random.random(random.integers(5, 70, 2)) < 0.35
    sources, (start, goal) = random.choice(np.argwhere(~walls), 3), random.choice(np.argwhere(~walls), 2)

    def steps(cells: Any) -> np.ndarray:
        indices = np.ravel_multi_index(np.transpose(cells), walls.shape)
        found = sparse.csgraph.dijkstra(graph(walls), directed=False, indices=indices, min_only=True)
        return np.where(np.isinf(found), -1, found).reshape(walls.shape)

    assert np.array_equal(mazeway.distances(walls, sources), steps(sources))
    route = mazeway.route(walls, start, goal)
    assert (route.answer if route else -1) == steps([start])[tuple(goal)]


@pytest.mark.parametrize("seed", range(5))
def test_safe_ground_is_what_scipy_joins_to_the_border(seed: int) -> None:
    burnt = np.random.default_rng(seed).random((40, 60)) < 0.4
    safe = np.isinf(mazeway.latest(np.where(burnt, 9, np.nan), 1, standoff=0))
    assert np.array_equal(safe, ~ndimage.binary_fill_holes(burnt))


def assert_equals_pyflwdir(d8: np.ndarray) -> None:
    ours, theirs = mazeway.escape(d8, "merit"), pyflwdir.from_array(d8, "d8")
    inside = d8 != 247
    assert np.array_equal(ours.upstream[inside], theirs.upstream_area("cell")[inside])
    assert np.array_equal(ours.steps[inside], theirs.rank[inside])
    assert np.array_equal(ours.basins, theirs.basins())


def test_the_rhine_equals_pyflwdir(data: Path) -> None:
    with rasterio.open(data / "rasters/rhine_d8.tif") as file:
        assert_equals_pyflwdir(file.read(1))


def test_seeded_rivers_equal_pyflwdir() -> None:
    codes = np.array([1, 2, 4, 8, 0, 247], np.uint8)
    assert_equals_pyflwdir(np.random.default_rng(1).choice(codes, (50, 80), p=[0.24] * 4 + [0.02] * 2))
