import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

COMMAND = str(Path(sys.executable).with_name("mazeway"))
Command = Callable[..., Any]


@pytest.fixture
def data() -> Path:
    if "MAZEWAY_DATA" not in os.environ:
        pytest.skip("set MAZEWAY_DATA to test with the outside data")
    return Path(os.environ["MAZEWAY_DATA"])


@pytest.fixture
def command() -> Command:
    """Runs the installed command with --json, and gives its first answer."""

    def run(*args: object) -> Any:
        done = subprocess.run([COMMAND, *map(str, args), "--json"], capture_output=True, check=True)
        return json.loads(done.stdout.splitlines()[0])

    return run
