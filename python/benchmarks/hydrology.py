"""Times filling, flow directions and what follows from them, beside TopoToolbox, pyflwdir and Whitebox.

Prints a Markdown table. Each argument is a word that a task's name must have. With MAZEWAY_DATA set, real
DEMs and a real flow raster are timed too. Every side starts from memory, and runs on one thread.
"""

from __future__ import annotations

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pyflwdir
import rasterio
import topotoolbox
import whitebox_workflows
from numpy.typing import NDArray

Array = NDArray[Any]
Call = Callable[[], Any]

DATA = Path(os.environ["MAZEWAY_DATA"]) if "MAZEWAY_DATA" in os.environ else None
PLACE = rasterio.Affine(30, 0, 500000, 0, -30, 5600000)
NODATA = -9999.0


@dataclass
class Task:
    name: str
    ours: Call
    peers: dict[str, Call]
    # Whether a peer's result is the same as ours. Tools drain flats differently, so directions have no test.
    agree: Callable[[Any, Any], bool] | None = None


def seconds(call: Call) -> tuple[float, Any]:
    """The least time of some calls after a warm-up, and the result."""
    result = call()
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.1 and len(times) < 1000):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times), result


def hills(side: int) -> Array:
    """Fractal ground, with depressions of every size."""
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(side), np.fft.fftfreq(side)))
    frequency[0, 0] = 1
    heights = np.fft.irfft2(np.fft.rfft2(np.random.default_rng(1).normal(size=(side, side))) / frequency**2)
    return np.asarray(1000 + 100 * heights / heights.std(), np.float32)


def dems(side: int = 1000) -> Iterator[tuple[str, Array]]:
    """Heights as `float32`, with NaN for nodata."""
    ground = hills(side)
    lakes = ground.copy()
    lakes[[0, -1]] = lakes[:, [0, -1]] = np.quantile(ground, 0.8)
    yield "hills 100²", hills(100)
    yield f"hills {side}²", ground
    yield f"large lakes {side}²", lakes
    yield f"whole numbers {side}²", np.round(ground / 10)
    yield f"noise {side}²", np.random.default_rng(2).random((side, side), np.float32)
    for path in sorted(DATA.glob("terrain/*_dem.tif")) if DATA else ():
        with rasterio.open(path) as file:
            yield path.name, file.read(1, masked=True).astype(np.float32).filled(np.nan)


def whitebox_directions(dem: Array) -> Call:
    tools = whitebox_workflows.WbEnvironment()
    tools.verbose, tools.max_procs = False, 1
    profile = {"width": dem.shape[1], "height": dem.shape[0], "count": 1, "dtype": "float32"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dem.tif")
        with rasterio.open(path, "w", transform=PLACE, nodata=NODATA, **profile) as file:
            file.write(np.nan_to_num(dem, nan=NODATA), 1)
        raster = tools.read_raster(str(path), file_mode="m")
    fill, point = (
        tools.hydrology.depressions_storage.fill_depressions,
        tools.hydrology.flow_routing.d8_pointer,
    )
    return lambda: point(dem=fill(dem=raster, fix_flats=True))


def dem_tasks() -> Iterator[Task]:
    for name, dem in dems():
        grid = topotoolbox.GridObject()
        grid.z, grid.cellsize = dem, 30.0
        yield Task(
            f"fill, {name}",
            partial(mazeway.fill, dem),
            {"TopoToolbox": grid.fillsinks},
            lambda ours, theirs: np.array_equal(ours, theirs.z, equal_nan=True),
        )
        peers: dict[str, Call] = {
            "TopoToolbox": partial(topotoolbox.FlowObject, grid),
            "pyflwdir": partial(pyflwdir.dem.fill_depressions, np.nan_to_num(dem, nan=NODATA), nodata=NODATA),
            "Whitebox": whitebox_directions(dem),
        }
        yield Task(f"DEM to directions, {name}", partial(mazeway.flow_directions, dem), peers)


def flow_tasks(name: str, d8: Array, transform: rasterio.Affine, crs: str) -> Iterator[Task]:
    """Each result of a flow raster in MERIT's codes, which are pyflwdir's own."""
    ours = partial(mazeway.escape, d8, "merit", transform=transform, crs=crs)
    theirs = partial(
        pyflwdir.from_array, d8, "d8", check_ftype=False, transform=transform, latlon=crs == "EPSG:4326"
    )
    random, has_data = np.random.default_rng(3), d8 != 247
    rain = random.random(d8.shape)
    gauges = random.permutation(np.argwhere(ours().upstream > 100))[:1000]
    indices = np.ravel_multi_index(tuple(gauges.T), d8.shape)

    def are_close(one: Array, other: Array) -> bool:
        return np.allclose(one[has_data], other[has_data], rtol=0.006)

    def their_streams() -> Any:
        flow = theirs()
        streams = flow.upstream_area() >= 500
        return flow.streams(mask=streams, strord=flow.stream_order(mask=streams))

    results: dict[str, tuple[Call, Call]] = {
        "weighted accumulation": (lambda: ours().accumulate(rain), lambda: theirs().accuflux(rain)),
        "upstream area": (lambda: ours().area, lambda: theirs().upstream_area("km2")),
        "flow length": (lambda: ours().length, lambda: theirs().stream_distance(unit="m")),
        "Strahler order": (lambda: ours().order(), lambda: theirs().stream_order()),
        "basins of 1,000 gauges": (
            lambda: ours().catchments(gauges).basins,
            lambda: theirs().basins(idxs=indices),
        ),
    }
    for result, (our_call, their_call) in results.items():
        yield Task(f"{result}, {name}", our_call, {"pyflwdir": their_call}, are_close)
    yield Task(f"streams, {name}", lambda: ours().streams(500), {"pyflwdir": their_streams})
    yield Task(
        f"areas of 1,000 snapped gauges, {name}",
        lambda: ours().catchments(gauges, snap=3).area_km2,
        {"mazeway with one gauge": lambda: ours().catchments(gauges[0], snap=3).area_km2},
    )


def tasks() -> Iterator[Task]:
    yield from dem_tasks()
    yield from flow_tasks(
        "hills 1000²", mazeway.flow_directions(hills(1000), encoding="merit"), PLACE, "EPSG:32632"
    )
    if DATA:
        with rasterio.open(DATA / "rasters/rhine_d8.tif") as file:
            yield from flow_tasks("rhine_d8.tif", file.read(1), file.transform, "EPSG:4326")


def main(words: list[str]) -> None:
    print("| Task | mazeway | Fastest peer | Ratio |\n|---|--:|---|--:|")
    for task in filter(lambda task: all(word in task.name for word in words), tasks()):
        ours, expected = seconds(task.ours)
        times = {}
        for peer, call in task.peers.items():
            times[peer], result = seconds(call)
            if task.agree and not task.agree(expected, result):
                sys.exit(f"{task.name}: {peer} gives another answer")
        best = min(times, key=times.__getitem__)
        rival = f"{best}, {times[best] * 1e3:.4g} ms | {times[best] / ours:.1f}×"
        print(f"| {task.name} | {ours * 1e3:.4g} ms | {rival} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
