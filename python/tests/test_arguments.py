"""Arrays in every form give the same results, and bad ones a clear error."""

# Many arguments here have the wrong type on purpose.
# mypy: disable-error-code="arg-type"

from collections.abc import Callable, Iterator
from typing import Any

import mazeway
import numpy as np
import pytest

RANDOM = np.random.default_rng(0)
WALLS = (RANDOM.random((9, 14)) < 0.2).astype(int)
WALLS[0] = WALLS[:, -1] = 0
ARROWS = RANDOM.choice([1, 2, 4, 8, 16, 32, 64, 0], WALLS.shape)
ARRIVAL = RANDOM.integers(10, 60, WALLS.shape)
ARRIVAL[-1, -1] = 99
STRIKES = np.c_[RANDOM.integers(0, 6, (20, 2)), RANDOM.integers(9, 20, 20)]

QUESTIONS: dict[str, tuple[np.ndarray, Callable[[Any], Any]]] = {
    "route": (WALLS, lambda walls: mazeway.route(walls, (0, 0), (8, 13)).path),
    "distances": (WALLS, lambda walls: mazeway.distances(walls, (0, 3))),
    "repair": (WALLS, lambda walls: mazeway.repair(walls, (0, 0), (8, 13), "RRDDLU").commands),
    "escape": (ARROWS, lambda arrows: mazeway.escape(arrows, "esri").basins),
    "evacuate": (ARRIVAL, lambda arrival: mazeway.evacuate(arrival, (0, 0), 0.5, nodata=99, standoff=0).path),
    "latest": (ARRIVAL, lambda arrival: mazeway.latest(arrival, 0.5, nodata=99, standoff=0)),
    "meteor_shower": (STRIKES, lambda strikes: mazeway.meteor_shower(strikes).path),
}


def forms(array: np.ndarray) -> Iterator[Any]:
    """The same values, laid out in every way."""
    yield np.asfortranarray(array)
    yield array.repeat(2, 0).repeat(3, 1)[::2, ::3]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    yield array.astype(array.dtype.newbyteorder())
    yield np.ma.array(array)
    yield np.ma.array(array, mask=False)
    yield array.tolist()


@pytest.mark.parametrize("name", QUESTIONS)
def test_any_layout_and_dtype(name: str) -> None:
    array, ask = QUESTIONS[name]
    for dtype in np.typecodes["AllInteger"] + np.typecodes["Float"]:
        for form in forms(array.astype(dtype)):
            assert np.array_equal(ask(form), ask(array)), dtype


def test_walls_in_every_form() -> None:
    expected = [[0, -1, 4], [1, 2, 3]]
    walls: Any
    for walls in [
        ".#.\n...",
        ["S#G", "..."],
        [list(".#."), list("...")],
        np.array([".#.", "..."]),
        np.array([list(".#."), list("...")]),
        np.array([[0, 255, 0], [0, 0, 0]], np.uint8).view(bool),  # As Pillow gives a 1-bit image.
        [[0, np.nan, 0], [0, 0, 0]],
        [[0, 256, 0], [0, 0, 0]],
        np.ma.array(np.zeros((2, 3), bool), mask=[[False, True, False], [False] * 3]),
        np.ma.masked_equal([[[0, 7, 0], [0, 0, 0]]], 7),  # As rasterio gives all bands.
        mazeway.Map([".#.", "..."]),
    ]:
        assert mazeway.distances(walls, (0, 0)).tolist() == expected


def test_cells_in_every_form() -> None:
    sources: Any
    for sources in [(0, 1), [0, 1], [(0, 1)], {(0, 1)}, np.array([0, 1]), np.array([[0, 1]], np.uint8)]:
        assert mazeway.distances(["..."], sources).tolist() == [[1, 0, 1]]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "u8", "f2", "f4"])
def test_masked_cells_are_nodata_whatever_lies_under_them(dtype: str) -> None:
    codes: np.ndarray = np.ma.array([[1, 1, 1, 1, 99]], dtype, mask=[[False, True, False, False, False]])
    assert mazeway.escape(codes, "esri", nodata=99).upstream.tolist() == [[1, 0, 1, 2, 0]]
    assert mazeway.latest(codes, 0.5, nodata=99, standoff=0).tolist() == [[1, np.inf, 1, 1, np.inf]]


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_nodata_is_rounded_as_the_cells_are(dtype: str) -> None:
    values = np.array([[1, -9999.9]], dtype)
    assert mazeway.escape(values, "esri", nodata=-9999.9).cells == 1
    assert mazeway.latest(values, 1, nodata=-9999.9, standoff=0).tolist() == [[1, np.inf]]


def test_no_answer_is_none() -> None:
    assert mazeway.route([".#."], (0, 0), (0, 2)) is None
    assert mazeway.repair([".#."], (0, 0), (0, 2), "RR") is None
    assert mazeway.meteor_shower([(0, 0, 0)]) is None
    assert mazeway.evacuate([[1, np.inf]], (0, 0), 1, depart=1, standoff=0) is None
    assert mazeway.route(["."], (0, 0), (0, 0)).answer == mazeway.meteor_shower([]).answer == 0


OPEN, FIRE = ["..", ".#"], [[1, np.inf]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: mazeway.route(OPEN, (1, 1), (0, 0)), ValueError, "on a wall"),
        (lambda: mazeway.route(OPEN, (0, 0), (0, 2)), ValueError, r"column 2, row 0\) is off the map"),
        (lambda: mazeway.route(OPEN, (-1, 0), (0, 0)), ValueError, "off the map"),
        (lambda: mazeway.route(OPEN, (2**62, 0), (10**30, 0)), ValueError, "off the map"),
        (lambda: mazeway.route(OPEN, (2**62, 2**62), (0, 0)), ValueError, "off the map"),
        (lambda: mazeway.route(OPEN, (0.5, 0), (0, 0)), TypeError, "whole numbers"),
        (lambda: mazeway.route(OPEN, (0, 0, 0), (0, 0)), TypeError, "two whole numbers"),
        (lambda: mazeway.distances(OPEN, np.nonzero(np.eye(2))), TypeError, "argwhere"),
        (lambda: mazeway.distances(OPEN, 3), TypeError, "row, column"),
        (lambda: mazeway.Map(["..", "."]), ValueError, "row 1 has 1"),
        (lambda: mazeway.Map([".x"]), ValueError, "found 'x'"),
        (lambda: mazeway.Map([0, 1]), ValueError, "2-D"),
        (lambda: mazeway.Map(np.zeros((0, 3))), ValueError, "at least one row"),
        (lambda: mazeway.Map(np.broadcast_to(0.0, (10**6, 10**6))), ValueError, r"2\^31"),
        (lambda: mazeway.Map(None), TypeError, "array of numbers"),
        (lambda: mazeway.Map([[1j]]), TypeError, "complex"),
        (lambda: mazeway.Map(OPEN).cell_at(0, 0), ValueError, "no world coordinates"),
        (lambda: mazeway.repair(OPEN, (0, 0), (0, 1), "RX"), ValueError, "command 2"),
        (lambda: mazeway.repair(OPEN, (0, 0), (0, 1), 5), TypeError, "str"),
        (lambda: mazeway.escape([[1, 16]]), ValueError, "whitebox"),
        (lambda: mazeway.escape([[1, 300]], "esri"), ValueError, "column 1, row 0"),
        (lambda: mazeway.escape([[1]], "arcgis"), ValueError, "one of the encodings"),
        (lambda: mazeway.escape(["R"], "esri"), ValueError, "letters"),
        (lambda: mazeway.escape([[True]]), TypeError, "booleans"),
        (lambda: mazeway.latest([[-9999, np.inf]], 1, standoff=0), ValueError, "nodata"),
        (lambda: mazeway.latest([[1, 2]], 1, standoff=0), ValueError, "no destination"),
        (lambda: mazeway.latest(FIRE, 0, standoff=0), ValueError, "step time"),
        (lambda: mazeway.latest(FIRE, "1", standoff=0), TypeError, "str"),
        (lambda: mazeway.latest(FIRE, 1, walls=OPEN, standoff=0), ValueError, "differ in shape"),
        (lambda: mazeway.latest(FIRE, 1, to=(0, 1), islands=True, standoff=0), ValueError, "not both"),
        (lambda: mazeway.evacuate(FIRE, (0, 0), 1, depart=np.nan, standoff=0), ValueError, "departure"),
        (lambda: mazeway.meteor_shower([(0, 0)]), ValueError, "three numbers"),
        (lambda: mazeway.meteor_shower([(0, 0, -1)]), ValueError, r"\[0, 0, -1\]"),
        (lambda: mazeway.meteor_shower([(2**32, 0, 1)]), ValueError, r"10\^9"),
        (lambda: mazeway.meteor_shower([(0, 0.5, 1)]), ValueError, "whole numbers"),
        (lambda: mazeway.meteor_shower([(0, np.nan, 1)]), ValueError, "whole numbers"),
        (lambda: mazeway.read_map("no such.map"), FileNotFoundError, "no such.map"),
        (lambda: mazeway.read_map(__file__), ValueError, r"test_arguments.py:\d+:\d+: "),
    ],
)
def test_bad_input(call: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call()


def test_rows_and_columns_are_not_taken_for_two_cells() -> None:
    axes = np.nonzero([[0, 1], [0, 1]])
    hazard = mazeway.Hazard([[1, np.inf], [1, np.inf]], 1, standoff=0)
    for call in hazard.evacuate_all, mazeway.escape(["RR", "RR"]).catchments:
        with pytest.raises(TypeError, match="argwhere"):
            call(axes)


def test_a_wrong_size_speed_or_distance_is_named() -> None:
    with pytest.raises(TypeError, match="cell_size must be one number"):
        mazeway.Map(None, elevation=[[1, 2]], cell_size=(30, 30))
    with pytest.raises(TypeError, match="speed must be text with a unit"):
        mazeway.Hazard([[1, np.inf]], standoff=0, speed=1.4, time_unit="s")
    with pytest.raises(ValueError, match="within must be"):
        mazeway.Map(["#."]).snap((0, 0), -1)
