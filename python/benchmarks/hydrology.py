"""Filling, flow directions and what follows from them, beside TopoToolbox, pyflwdir and Whitebox.

Every side starts from memory, and runs on one thread. Tools drain flats differently, so their directions
are not compared.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pyflwdir
import rasterio
import topotoolbox
import whitebox_workflows
from timing import DATA, Array, Call, Task, same

PLACE = rasterio.Affine(30, 0, 500000, 0, -30, 5600000)
NODATA = -9999.0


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
        yield Task(
            f"escape {layer}, {name}", partial(ours, layer), peers, same(lambda values: values[d8 != 247])
        )


def real_layer_tasks() -> Iterator[Task]:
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


def tasks() -> Iterator[Task]:
    yield from dem_tasks()
    yield from real_layer_tasks()
    yield from flow_tasks(
        "hills 1000²", mazeway.flow_directions(hills(1000), encoding="merit"), PLACE, "EPSG:32632"
    )
    if DATA:
        with rasterio.open(DATA / "rasters/rhine_d8.tif") as file:
            yield from flow_tasks("rhine_d8.tif", file.read(1), file.transform, "EPSG:4326")
