"""The package gives the command, and the same results as it."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import mazeway
import numpy as np
import pytest
import rasterio
from conftest import COMMAND, Command


def read(path: Path) -> Any:
    with rasterio.open(path) as file:
        return file.read(1, masked=True)


def cases(data: Path, problem: str) -> list[tuple[Path, list[str]]]:
    files = [*data.glob(f"judge/{problem}/*.in"), *data.glob(f"pitfalls/{problem}-*.in")]
    assert files
    return [(file, file.read_text().split()) for file in files]


def test_exit_codes_and_streams() -> None:
    good = subprocess.run([COMMAND, "evacuate"], input=b"1\n0 0 2\n", capture_output=True, check=False)
    assert (good.returncode, good.stdout) == (0, b"2\n")
    module = [sys.executable, "-m", "mazeway", "evacuate"]
    bad = subprocess.run(module, input=b"1\n0 0 -2\n", capture_output=True, check=False)
    assert (bad.returncode, bad.stdout) == (2, b"")
    assert b":2:5" in bad.stderr


def test_ctrl_c_stops_the_command() -> None:
    # A background job ignores SIGINT and would pass that on; a handler is not passed on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([COMMAND, "evacuate"], **pipes, bufsize=0) as process:
        process.stdin.write(b"1\n0 0 2\n")
        assert process.stdout.readline() == b"2\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=10) == -signal.SIGINT


def test_the_command_starts_without_numpy() -> None:
    check = "import sys, mazeway.__main__; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_repair(data: Path, command: Command) -> None:
    for file, (_, _, *rows, commands) in cases(data, "repair"):
        cells = np.array([list(row) for row in rows])
        start, goal = (np.argwhere(np.isin(cells, list(markers)))[0] for markers in ("RS", "EG"))
        repair = mazeway.repair(cells == "#", start, goal, commands)
        ours = {
            "answer": repair.answer,
            "commands": repair.commands,
            "edits": [e._asdict() for e in repair.edits],
        }
        assert ours.items() <= command("repair", file).items()


def test_escape_on_letters(data: Path, command: Command) -> None:
    for file, (_, _, *rows) in cases(data, "escape"):
        theirs, ours = command("escape", file), mazeway.escape(rows)
        assert theirs == {name: getattr(ours, name) for name in theirs}


def test_meteor_shower(data: Path, command: Command) -> None:
    for file, (_, *numbers) in cases(data, "evacuate"):
        route = mazeway.meteor_shower(np.array(numbers, int).reshape(-1, 3))
        ours = (route.answer, route.path.tolist(), route.leave_before) if route else (None,) * 3
        theirs = command("evacuate", file)
        assert ours == (theirs["answer"], theirs["path"], theirs["leave_before"])


def test_escape_on_rasters(data: Path, command: Command, tmp_path: Path) -> None:
    for row in json.loads((data / "rasters/expected.json").read_text()):
        file, layers = data / "rasters" / row["file"], ["fates", "basins", "steps", "upstream"]
        outputs = [f"--{layer}={tmp_path / layer}.tif" for layer in layers]
        command("escape", file, "--encoding", row["encoding"], *outputs)
        ours = mazeway.escape(read(file), row["encoding"])
        assert row["summary"] == {name: getattr(ours, name) for name in row["summary"]}
        assert sum(map(len, ours.loop_cells)) == row.get("cells_on_loops", 0)
        for layer in layers:
            theirs = read(tmp_path / f"{layer}.tif").astype(np.int64).filled(-1 if layer == "steps" else 0)
            assert np.array_equal(getattr(ours, layer), theirs), layer


@pytest.mark.parametrize(("islands", "steps"), [(False, 39), (True, 2)])
def test_evacuate_and_latest(data: Path, command: Command, tmp_path: Path, islands: bool, steps: int) -> None:
    file, out = data / "rasters/fire_roxborough_toa.asc", tmp_path / "latest.tif"
    with rasterio.Env(AAIGRID_DATATYPE="Float64"):
        fire = read(file)
    options = [
        "--standoff=0",
        "--moves=4",
        "--prefer=fastest",
        "--step-time=0.5",
        "--from=138,308",
        f"--latest={out}",
        *["--islands"] * islands,
    ]
    theirs = command("evacuate", "--hazard", file, *options)
    route = mazeway.evacuate(fire, (308, 138), 0.5, standoff=0, prefer="fastest", islands=islands)
    assert (route.steps, route.leave_before) == (steps, theirs["leave_before"])
    assert route.path[:, ::-1].tolist() == theirs["path"]
    assert np.array_equal(mazeway.latest(fire, 0.5, standoff=0, islands=islands), read(out))


@pytest.mark.parametrize(("name", "radius"), [("den520d.map", 0), ("arena.map", 1), ("depot.yaml", 0.3)])
def test_route(data: Path, command: Command, name: str, radius: float) -> None:
    room = mazeway.read_map(data / "maps" / name, radius)
    open_cells = np.argwhere(~room.walls)
    (top, left), (bottom, right) = open_cells[len(open_cells) // 3], open_cells[-len(open_cells) // 3]
    ends = f"--from={left},{top}", f"--to={right},{bottom}"
    theirs = command("route", data / "maps" / name, f"--radius={radius}", "--moves=4", *ends)
    assert room.route((top, left), (bottom, right)).path[:, ::-1].tolist() == theirs["path"]


def test_world_coordinates(data: Path, command: Command) -> None:
    file = data / "maps/tb3_sandbox.yaml"
    theirs = command("route", file, "--radius=0.1", "--world", "--from=-2,-0.5", "--to=-2,-0.5")
    assert [list(mazeway.read_map(file, 0.1).cell_at(-2, -0.5))[::-1]] == theirs["path"]
