"""The contest problems beside plain Python, and what a call costs when there is nothing to solve."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

import mazeway
import numpy as np
from routes import far_apart
from timing import Array, Cell, Task, answer, same

RANDOM = np.random.default_rng(1)
MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def plain_repair(walls: Array, start: Cell, goal: Cell, commands: str) -> int | None:
    open_cells = set(map(tuple, np.argwhere(~walls).tolist()))
    queue, seen = deque([(start, 0, 0)]), set()
    while queue:
        cell, used, edits = queue.popleft()
        if cell == goal:
            return edits
        if (cell, used) not in seen:
            seen.add((cell, used))
            for letter, (down, right) in MOVES.items():
                beside = cell[0] + down, cell[1] + right
                beside = beside if beside in open_cells else cell
                queue.append((beside, used, edits + 1))
                if commands[used : used + 1] == letter:
                    queue.appendleft((beside, used + 1, edits))
                    queue.append((cell, used + 1, edits + 1))
    return None


def plain_search(
    start: Cell, arrival: Callable[[Cell], float], is_safe: Callable[[Cell], bool]
) -> int | None:
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        cell, steps = queue.popleft()
        if is_safe(cell):
            return steps
        for down, right in MOVES.values():
            beside = cell[0] + down, cell[1] + right
            if beside not in seen and steps + 1 < arrival(beside):
                seen.add(beside)
                queue.append((beside, steps + 1))
    return None


def plain_meteors(strikes: Array) -> int | None:
    hits: dict[Cell, int] = {}
    for x, y, when in strikes.tolist():
        for cell in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            hits[cell] = min(when, hits.get(cell, when))
    return plain_search(
        (0, 0), lambda cell: hits.get(cell, math.inf) if min(cell) >= 0 else 0, lambda cell: cell not in hits
    )


def plain_escape(rows: list[str]) -> int:
    escapes: dict[Cell, bool] = {}
    for start in np.ndindex(len(rows), len(rows[0])):
        (row, column), trail = start, []
        while (inside := 0 <= row < len(rows) and 0 <= column < len(rows[0])) and (
            row,
            column,
        ) not in escapes:
            escapes[row, column] = False
            trail.append((row, column))
            down, right = MOVES[rows[row][column]]
            row, column = row + down, column + right
        escapes.update(dict.fromkeys(trail, not inside or escapes[row, column]))
    return sum(escapes.values())


def overhead_tasks() -> Iterator[Task]:
    """Judge-sized arguments with next to nothing to solve, so that the time is all overhead."""
    walls, arrows, strikes = np.zeros((50, 50), bool), np.ones((3, 3), np.uint8), np.array([[0, 0, 2]])
    yield Task("overhead of route", partial(mazeway.route, walls, (0, 0), (0, 1)), {})
    yield Task("overhead of repair", partial(mazeway.repair, walls, (0, 0), (0, 1), "R" * 50), {})
    yield Task("overhead of escape", lambda: mazeway.escape(arrows, "esri").answer, {})
    yield Task("overhead of meteor_shower", partial(mazeway.meteor_shower, strikes), {})
    yield Task(
        "overhead of evacuate", partial(mazeway.evacuate, np.full((3, 3), np.inf), (0, 0), 1, standoff=0), {}
    )


def tasks() -> Iterator[Task]:
    yield from overhead_tasks()
    walls = RANDOM.random((50, 50)) < 0.25
    case = walls, *far_apart(walls), "".join(RANDOM.choice(list(MOVES), 50))
    yield Task(
        "repair, rubble 50²",
        partial(mazeway.repair, *case),
        {"plain Python": partial(plain_repair, *case)},
        same(answer),
    )
    rows = ["".join(row) for row in RANDOM.choice(list(MOVES), (300, 300))]
    yield Task(
        "escape, letters 300²",
        lambda: mazeway.escape(rows).answer,
        {"plain Python": partial(plain_escape, rows)},
        same(),
    )
    strikes = np.c_[RANDOM.integers(0, 301, (50_000, 2)), RANDOM.integers(300, 1001, 50_000)]
    cover = np.array(
        [(x, y, 1000) for x in range(301) for y in range(301) if (x + 2 * y) % 5 == 0 or x * y == 0]
    )
    for name, shower in {"50,000 at random": strikes, "covering 301²": cover}.items():
        yield Task(
            f"meteor_shower, {name}",
            partial(mazeway.meteor_shower, shower),
            {"plain Python": partial(plain_meteors, shower)},
            same(answer),
        )
