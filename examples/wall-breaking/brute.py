"""Baekjoon 2206 by brute force: take out each wall in turn, and search again."""

import sys
from collections import deque

rows, columns = map(int, input().split())
grid = sys.stdin.read().split()
assert grid[0][0] == grid[-1][-1] == "0", "the problem promises open corners"


def shortest(broken: tuple[int, int]) -> int:
    length, queue = {(0, 0): 1}, deque([(0, 0)])
    while queue:
        row, column = queue.popleft()
        for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            is_inside = 0 <= r < rows and 0 <= c < columns
            if is_inside and (r, c) not in length and (grid[r][c] == "0" or (r, c) == broken):
                length[r, c] = length[row, column] + 1
                queue.append((r, c))
    return length.get((rows - 1, columns - 1), -1)


walls = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "1"]
print(min((length for length in map(shortest, [(0, 0), *walls]) if length > 0), default=-1))
