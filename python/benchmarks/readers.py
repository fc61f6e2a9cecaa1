"""Reading rasters, beside GDAL."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import rasterio
from hydrology import hills
from timing import DATA, Call, Task, same

RANDOM = np.random.default_rng(1)


def gdal_walls(path: Path) -> Any:
    with rasterio.open(path) as file:
        values = file.read(1)
        return (values != 0) | (file.nodata == 0)


def tasks() -> Iterator[Task]:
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
        heights = hills(1500)
        for compress, predictor in ("lzw", 1), ("lzw", 3), ("deflate", 3), ("zstd", 3):
            paths.append(Path(folder, f"floats-{compress}-predictor-{predictor}.tif"))
            floats = profile | {"dtype": "float32", "compress": compress, "predictor": predictor}
            with rasterio.open(paths[-1], "w", **floats) as file:
                file.write(heights, 1)
        real = ("whitebox_lanai_d8.tif", "taudem_logan_p.tif", "fire_roxborough_toa.asc")
        for path in paths + [DATA / "rasters" / name for name in real if DATA]:
            peers: dict[str, Call] = {"GDAL": partial(gdal_walls, path)}
            yield Task(
                f"read_map, {path.name}",
                partial(mazeway.read_map, path),
                peers,
                same(lambda map: getattr(map, "walls", map)),
            )
