"""What all results share: they explain and draw themselves."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Array


class Result:
    """An answer that keeps its question, so that it can be drawn."""

    _scene: _native.Scene | None

    def explain(self) -> str:
        """The answer in words and as a drawing in text."""
        return self._require_scene().explain().decode()

    def png(self) -> bytes:
        """A picture of the answer. A notebook shows it by itself."""
        return self._require_scene().png()

    def html(self) -> str:
        """A whole web page that replays the search, and needs no network."""
        return self._require_scene().html().decode()

    def _repr_png_(self) -> bytes | None:
        return self.png() if self._scene else None

    def _require_scene(self) -> _native.Scene:
        if self._scene is None:
            raise ValueError("a result that was pickled or deep-copied has no grid to draw")
        return self._scene


class Walk(Result):
    """A result with a path."""

    def __init__(self, path: Array, scene: _native.Scene) -> None:
        self.answer: int = len(path) - 1
        self.path: NDArray[np.intp] = path
        self._scene = scene

    def _short_path(self) -> str:
        is_long = len(self.path) > 6
        cells = [str(tuple(cell)) for cell in (self.path[[0, 1, -2, -1]] if is_long else self.path).tolist()]
        return f"[{', '.join([*cells[:2], '...', *cells[2:]] if is_long else cells)}]"
