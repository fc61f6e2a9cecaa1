"""Plans for a fire: the options, many starts, places in the world, and pickling."""

import pickle
from typing import Any

import mazeway
import numpy as np
import pytest
from scipy import ndimage

INF = np.inf
ROWS, COLUMNS = np.mgrid[:30, :40]
DISTANCE = np.hypot(ROWS - 15, COLUMNS - 18)
FIRE = np.where(DISTANCE < 9, 4 * DISTANCE, INF)
PLACE: dict[str, Any] = {"transform": (30, 0, 491000, 0, -30, 4374000), "crs": "EPSG:32613"}


def test_a_standoff_is_a_minimum_over_a_disc() -> None:
    disc = np.hypot(*np.mgrid[-3:4, -3:4]) <= 3
    deadlines = ndimage.minimum_filter(FIRE, footprint=disc, mode="constant", cval=INF)
    options: dict[str, Any] = {"to": (0, 0), "moves": 8}
    expected = mazeway.latest(np.maximum(deadlines - 2, 0), 0.5, standoff=0, **options)
    assert np.allclose(mazeway.latest(FIRE, 0.5, standoff=3, margin=2, **options), expected)


def test_real_units_give_the_same_plan_as_cells() -> None:
    real = mazeway.Hazard(FIRE, standoff="60m", speed="3.6km/h", time_unit="min", **PLACE)
    assert np.allclose(real.latest(), mazeway.latest(FIRE, 0.5, standoff=2))
    route = real.evacuate((15, 24))
    assert route and "a standoff of 60 m" in " ".join(route.explain().split())


def test_several_runs_count_by_their_earliest_times() -> None:
    runs = [[[20, 30, INF, INF]], [[INF, 5, 8, INF]]]
    for arrival in runs, np.array(runs):
        hazard = mazeway.Hazard(arrival, 1, standoff=0)
        assert (hazard.latest().tolist(), hazard.last_arrival) == ([[4, 5, 8, INF]], 8)


def test_many_starts_get_the_routes_that_each_would_alone() -> None:
    hazard = mazeway.Hazard(FIRE, 1, standoff=1, moves=8, costs=1 + ROWS % 3, walls=ROWS + COLUMNS == 0)
    starts = np.argwhere(DISTANCE < 13)
    columns = hazard.evacuate_all(starts).columns()
    alone = [hazard.evacuate(start) for start in starts]
    assert np.allclose(columns["travel_time"], [r.answer if r else np.nan for r in alone], equal_nan=True)
    leaving = columns["status"] == "leave"
    assert leaving.any() and (columns["leave_before"] == hazard.latest()[DISTANCE < 13])[leaving].all()
    assert hazard.evacuate_all([(0, 0), (-1, -1), (99, 0)]).status == ["on_wall", "off_map", "off_map"]


def test_a_hazard_and_its_results_pickle() -> None:
    fire = FIRE.copy()
    hazard = mazeway.Hazard(fire, 1, standoff="30m", moves=8, costs=1.0 + ROWS % 3, **PLACE)
    fire[:] = 1
    copy = pickle.loads(pickle.dumps(hazard))
    assert np.array_equal(copy.latest(), hazard.latest()) and copy.transform == hazard.transform
    for result in hazard, hazard.evacuate((15, 24)), hazard.evacuate_all([(15, 24), (15, 18)]):
        assert result and pickle.loads(pickle.dumps(result)).explain() == result.explain()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"step_time": 1}, TypeError, "standoff"),
        ({"standoff": 0}, TypeError, "step_time"),
        ({"standoff": "30m", "step_time": 1}, ValueError, "transform"),
        ({"standoff": 0, "step_time": 1, "prefer": "nicest"}, ValueError, "safest"),
        ({"standoff": 99, "step_time": 1}, ValueError, "`to`"),
    ],
)
def test_bad_arguments(options: dict[str, Any], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        mazeway.Hazard(FIRE, **options)
