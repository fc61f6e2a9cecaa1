"""A right, recursive answer to BOJ 17090. With any argument it keeps Python's recursion limit."""

import sys

if len(sys.argv) == 1:
    sys.setrecursionlimit(10**6)
STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
rows, columns = map(int, input().split())
arrows = [input() for _ in range(rows)]
known: list[dict[int, bool]] = [{} for _ in range(rows)]


def escapes(row: int, column: int) -> bool:
    if not (0 <= row < rows and 0 <= column < columns):
        return True
    if column not in known[row]:
        known[row][column] = False
        down, right = STEPS[arrows[row][column]]
        known[row][column] = escapes(row + down, column + right)
    return known[row][column]


print(sum(escapes(row, column) for row in range(rows) for column in range(columns)))
