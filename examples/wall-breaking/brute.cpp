// Baekjoon 2206 by brute force: take out each wall in turn, and search again.
#include <cassert>
#include <cstdio>

int rows, columns, length[1000][1000], queue[1000 * 1000];
char grid[1000][1001];

// The cells on a shortest path from corner to corner, or 0 if there is none.
int shortest() {
    for (int at = 0; at < rows * columns; at++) length[at / columns][at % columns] = 0;
    length[0][0] = 1;
    queue[0] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        const int r = queue[head] / columns, c = queue[head] % columns;
        const int neighbours[][2] = {{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}};
        for (auto [row, column] : neighbours) {
            if (row < 0 || column < 0 || row >= rows || column >= columns) continue;
            if (grid[row][column] == '1' || length[row][column]) continue;
            length[row][column] = length[r][c] + 1;
            queue[tail++] = row * columns + column;
        }
    }
    return length[rows - 1][columns - 1];
}

int main() {
    scanf("%d %d", &rows, &columns);
    for (int row = 0; row < rows; row++) scanf("%s", grid[row]);
    assert(grid[0][0] == '0' && grid[rows - 1][columns - 1] == '0');
    int best = shortest();
    for (int at = 0; at < rows * columns; at++) {
        char &cell = grid[at / columns][at % columns];
        if (cell == '0') continue;
        cell = '0';
        int found = shortest();
        if (found && (!best || found < best)) best = found;
        cell = '1';
    }
    printf("%d\n", best ? best : -1);
}
