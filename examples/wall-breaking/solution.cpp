// Baekjoon 2206: the shortest path from corner to corner, breaking at most one wall.
// It has the usual bug: a cell that was reached after breaking a wall is never tried without.
#include <cstdio>

struct State { int row, column, length; bool has_broken; };

char grid[1000][1001];
bool seen[1000][1000];
State queue[1000 * 1000];

int main() {
    int rows, columns, head = 0, tail = 0;
    scanf("%d %d", &rows, &columns);
    for (int row = 0; row < rows; row++) scanf("%s", grid[row]);
    queue[tail++] = {0, 0, 1, false};
    seen[0][0] = true;
    while (head < tail) {
        State here = queue[head++];
        if (here.row == rows - 1 && here.column == columns - 1) {
            printf("%d\n", here.length);
            return 0;
        }
        const int down[] = {1, -1, 0, 0}, right[] = {0, 0, 1, -1};
        for (int way = 0; way < 4; way++) {
            int row = here.row + down[way], column = here.column + right[way];
            if (row < 0 || column < 0 || row >= rows || column >= columns || seen[row][column]) continue;
            bool is_wall = grid[row][column] == '1';
            if (is_wall && here.has_broken) continue;
            seen[row][column] = true;
            queue[tail++] = {row, column, here.length + 1, here.has_broken || is_wall};
        }
    }
    puts("-1");
}
