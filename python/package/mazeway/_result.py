"""What all results share: they explain and draw themselves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native


class Result:
    """An answer that keeps its question, so that it can be drawn."""

    # A scene does not survive pickling. `_question` does, and is asked again for a new one.
    _scene: _native.Scene | None
    _question: Callable[[], Result | None] | None = None

    def explain(self) -> str:
        """The answer in words and as a drawing in text."""
        return self._require_scene().explain().decode()

    def png(self) -> bytes:
        """A picture of the answer. A notebook shows it by itself."""
        return self._require_scene().png()

    def html(self) -> str:
        """A whole web page that replays the search, and needs no network."""
        return self._require_scene().html().decode()

    def _repr_png_(self) -> bytes:
        return self.png()

    def _require_scene(self) -> _native.Scene:
        if self._scene is None and self._question and (again := self._question()):
            self._scene = again._scene
        if self._scene is None:
            raise ValueError("this result has no grid to draw")
        return self._scene


_Answer = TypeVar("_Answer", bound=Result)


def answering(result: _Answer, call: Callable[..., Result | None], /, *args: Any, **keywords: Any) -> _Answer:
    """Notes the `call` that gave `result`, so that it can still be drawn after pickling.

    The call is a function, or a method of an object that pickles. Its arguments must not change later.
    """
    result._question = partial(call, *args, **keywords)
    return result


class PathResult(Result):
    """A result with a path."""

    def __init__(self, path: NDArray[np.intp], answer: float, length: float, scene: _native.Scene) -> None:
        self.path, self.answer, self.length, self._scene = path, answer, length, scene

    @property
    def steps(self) -> int:
        """The number of steps."""
        return len(self.path) - 1

    def _short_path(self) -> str:
        is_long = len(self.path) > 6
        cells = [str(tuple(cell)) for cell in (self.path[[0, 1, -2, -1]] if is_long else self.path).tolist()]
        return f"[{', '.join([*cells[:2], '...', *cells[2:]] if is_long else cells)}]"
