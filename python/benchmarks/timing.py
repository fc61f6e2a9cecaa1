"""A task with its peers, and how each is timed."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cell = tuple[int, int]
Call = Callable[[], Any]
Agree = Callable[[Any, Any], bool]

DATA = Path(os.environ["MAZEWAY_DATA"]) if "MAZEWAY_DATA" in os.environ else None


@dataclass
class Task:
    name: str
    ours: Call
    peers: dict[str, Call]
    # Whether our result and a peer's are the same. Peers that follow other rules have no such test.
    agree: Agree | None = None


def same(common: Callable[[Any], Any] = np.asarray) -> Agree:
    """Results agree if they are equal once `common` has put them in one form."""
    return lambda ours, theirs: np.array_equal(common(ours), common(theirs))


def answer(result: Any) -> Any:
    return getattr(result, "answer", result)


def seconds(call: Call) -> tuple[float, Any]:
    """The least time of some calls after a warm-up, and the result."""
    result = call()
    times: list[float] = []
    while not times or (sum(times) < 0.3 and len(times) < 1000):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times), result
