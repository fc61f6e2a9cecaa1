"""Writes the GeoTIFFs in tests/formats/tiffs with GDAL, so that `cargo test` needs no GDAL to read its files."""

from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio.transform import Affine

FOLDER = Path(__file__).parent.parent / "formats" / "tiffs"
TILES: dict[str, Any] = {"tiled": True, "blockxsize": 16, "blockysize": 16}

# The tests work out the same values.
ROWS, COLUMNS = np.indices((19, 21))
VALUES = (COLUMNS // 3 * 37 + ROWS * ROWS) % 251


def write(name: str, *bands: np.ndarray, mask: np.ndarray | None = None, **options: Any) -> None:
    profile = {"height": 19, "width": 21, "count": len(bands), "dtype": bands[0].dtype, "blockysize": 8}
    profile |= {"transform": Affine(30, 0, 100, 0, -30, 900)} | options
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True),
        rasterio.open(FOLDER / f"{name}.tif", "w", **profile) as file,
    ):
        file.write(np.stack(bands))
        if mask is not None:
            file.write_mask(mask)


for compress in ["none", "packbits", "lzw", "deflate", "zstd"]:
    write(f"{compress}_bytes", VALUES.astype("uint8"), compress=compress)
    shorts = (VALUES * 100 - 9000).astype("int16")
    write(f"{compress}_shorts", shorts, compress=compress, predictor=2, endianness="big", **TILES)
    floats = (VALUES / 8).astype("float32")
    write(f"{compress}_floats", floats * 0, floats, compress=compress, predictor=3, interleave="pixel")
write("halves", (VALUES / 8).astype("float32"), nbits=16, compress="deflate", predictor=3)
write("eleven_bits", VALUES.astype("uint16"), nbits=11)
write("masked", VALUES.astype("uint8"), mask=VALUES % 2 == 0, compress="deflate", **TILES)
alpha = np.where(VALUES % 2, 0, 200).astype("float32")
write("alpha", VALUES.astype("float32"), alpha, alpha="yes", interleave="band", compress="deflate")
write("lerc", VALUES.astype("uint8"), compress="lerc")
