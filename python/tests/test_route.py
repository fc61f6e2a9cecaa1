"""Routes and distances with eight moves, costs, slopes, a radius, a clearance and waypoints."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pytest
from conftest import Command
from skimage.graph import MCP_Geometric

TRANSFORM = (0.5, 0, 100, 0, -0.5, 200)


def pillar() -> np.ndarray:
    walls = np.zeros((21, 31), bool)
    walls[8:13, 15] = True
    return walls


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("kind", ["noise", "zeros", "wide", "whole", "single"])
def test_without_walls_distances_equal_scikit_image(kind: str, moves: int) -> None:
    random = np.random.default_rng(moves)
    noise = random.random((47, 61))
    costs = {
        "noise": 1 + 9 * noise,
        "zeros": np.floor(3 * noise),
        "wide": 10 ** (12 * noise),
        "whole": (1 + 99 * noise).astype(np.int64),
        "single": noise.astype(np.float32),
    }[kind]
    sources = [(3, 4), (40, 50)]
    theirs, _ = MCP_Geometric(costs.astype(float), fully_connected=moves == 8).find_costs(sources)
    np.testing.assert_allclose(mazeway.distances(None, sources, moves=moves, costs=costs), theirs, 1e-6)
    goals = [(20, 30), (46, 0)]
    route = mazeway.route(None, sources, goals, moves=moves, costs=costs)
    assert route.answer == pytest.approx(min(theirs[goal] for goal in goals), 1e-6)


def test_distances_count_steps_only_where_each_costs_one() -> None:
    assert mazeway.distances([".#."], (0, 0)).dtype == np.int32
    assert mazeway.distances([".#."], (0, 0), moves=8).tolist() == [[0, np.inf, np.inf]]
    masked = np.ma.masked_equal([[1, 3, 7]], 7)
    assert mazeway.distances(None, (0, 0), costs=masked).tolist() == [[0, 2, np.inf]]


def test_slopes_depend_on_the_direction_of_travel() -> None:
    hill: dict[str, Any] = {"elevation": [[0, 1]], "cell_size": 10}
    assert mazeway.distances(None, (0, 0), **hill)[0, 1] == pytest.approx(np.exp(0.35))
    assert mazeway.distances(None, (0, 0), toward=True, **hill)[0, 1] == pytest.approx(1)
    placed = mazeway.Map(None, elevation=[[0, 1]], transform=(10, 0, 5e5, 0, -10, 4e6))
    assert placed.route((0, 0), (0, 1)).answer == pytest.approx(np.exp(0.35))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
def test_a_cost_distance_takes_at_most_16_bytes_a_cell() -> None:
    script = """
import re, mazeway, numpy
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
mazeway.distances(None, (0, 0), costs=[[1.0]])
costs = numpy.random.default_rng(1).uniform(1, 9, (1200, 1200))
before = peak()
mazeway.distances(None, (0, 0), costs=costs, moves=8)
print((peak() - before) / costs.size)
"""
    assert 8 <= float(subprocess.check_output([sys.executable, "-c", script])) <= 16


def test_directions_drain_to_the_sources() -> None:
    room = mazeway.Map(pillar(), moves=8)
    flow = mazeway.escape(room.directions([(0, 0), (20, 30)]), "esri", 255)
    assert (flow.loops, flow.upstream[0, 0] + flow.upstream[20, 30]) == (0, (~room.walls).sum())


def test_waypoints_shorten_a_route_and_a_clearance_widens_it() -> None:
    room, ends = mazeway.Map(pillar(), moves=8, radius=1), ((10, 2), (10, 28))
    route, straight = room.route(*ends), room.route(*ends, waypoints=True)
    assert np.array_equal(route.waypoints, straight.waypoints)
    assert len(straight.waypoints) <= 4
    assert straight.answer == pytest.approx(np.hypot(*np.diff(straight.waypoints, axis=0).T).sum())
    assert straight.answer < route.answer == route.length
    assert "waypoints" in straight.explain()

    cautious = mazeway.Map(room, clearance=6)
    wide = cautious.route(*ends)
    assert abs(wide.path[:, 0] - 10).max() > abs(route.path[:, 0] - 10).max()
    assert wide.answer == wide.length == cautious.route_costs(*ends)[0]
    assert cautious.distances(ends[0])[ends[1]] == pytest.approx(wide.answer)
    assert np.array_equal(cautious.walls, room.walls)


def test_a_map_keeps_its_settings_as_an_argument_and_its_own_copy() -> None:
    costs = np.full((2, 2), 2.0)
    room = mazeway.Map(None, costs=costs, moves=8)
    costs[:] = 5
    assert mazeway.route(room, (0, 0), (1, 1)).answer == pytest.approx(2 * 2**0.5)
    assert mazeway.distances(room, (0, 0), moves=4)[1, 1] == 4


def test_textbook_searches_say_what_they_visited() -> None:
    room, ends = mazeway.Map(pillar(), moves=8), ((10, 2), (10, 28))
    dijkstra, astar = (room.route(*ends, search=search) for search in ("dijkstra", "astar"))
    assert dijkstra.answer == astar.answer == room.route(*ends).answer
    assert astar.visited and dijkstra.visited and astar.visited < dijkstra.visited


def test_a_map_and_its_routes_pickle_with_the_transform() -> None:
    room = mazeway.Map(
        pillar(), moves=8, costs=1 + pillar()[::-1, ::-1], radius="0.4m", clearance="2m", transform=TRANSFORM
    )
    route = room.route(room.cell_at(101.2, 194.8), (10, 28))
    assert route.world_path[0].tolist() == [101.25, 194.75]
    assert route.world_length == pytest.approx(route.length / 2)
    again, copied = pickle.loads(pickle.dumps((room, route)))
    assert again.transform == TRANSFORM
    assert np.array_equal(again.distances((0, 0)), room.distances((0, 0)))
    assert np.array_equal(copied.world_waypoints, route.world_waypoints)
    assert copied.png() == route.png()


def test_the_depot_gives_the_commands_route(data: Path, command: Command) -> None:
    file, flags = data / "maps/depot.yaml", ["--radius=0.22", "--world", "--from=2,2", "--to=28,13"]
    room = pickle.loads(pickle.dumps(mazeway.read_map(file, 0.22, moves=8, clearance=1)))
    route = room.route(room.cell_at(2, 2), room.cell_at(28, 13))
    theirs = command("route", file, *flags, "--clearance=1m", "--waypoints")
    np.testing.assert_allclose(route.world_waypoints, theirs["world_waypoints"])
    assert route.world_length == pytest.approx(theirs["world_length"])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"costs": [[1, -2]]}, "column 1, row 0 is negative"),
        ({"costs": [[1], [2]]}, "differ in shape"),
        ({"moves": 6}, "4 or 8"),
        ({"radius": -1}, "a radius is"),
        ({"clearance": np.nan}, "a clearance is"),
        ({"clearance": "1m"}, "transform"),
        ({"elevation": [[0, 0]], "cell_size": 0}, "a cell size is"),
        ({"elevation": [[0, 0]], "waypoints": True}, "level ground"),
        ({"search": "greedy"}, "dijkstra"),
    ],
)
def test_bad_settings_are_refused(settings: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        mazeway.route([".."], (0, 0), (0, 1), **settings)


def test_a_map_made_from_another_keeps_its_cell_size_or_takes_that_of_a_new_transform() -> None:
    level, hill = np.zeros((1, 2)), [[0, 3]]
    expected = mazeway.route(None, (0, 0), (0, 1), elevation=hill, cell_size=30).answer
    sized = pickle.loads(pickle.dumps(mazeway.Map(level, cell_size=30)))
    placed = mazeway.Map(mazeway.Map(level, elevation=hill), transform=(30, 0, 491000, 0, -30, 4374000))
    for ground in mazeway.Map(sized, elevation=hill), placed:
        assert ground.route((0, 0), (0, 1)).answer == expected
