// Six of Baekjoon's grid problems. The first argument is the problem's number, and the second names
// a mistake; without one the program is right, and asserts what the problem promises.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>

const char *mistake = "";
#define HAS(name) ([] { static bool has = !strcmp(mistake, name); return has; }())

const int DR[] = {1, 0, -1, 0, 1, 1, -1, -1}, DC[] = {0, 1, 0, -1, 1, -1, 1, -1};
int rows, columns, cells[1001][1001], steps[2][1001][1001], head, tail;
struct State { int r, c, broken; } queue[2000001];

bool inside(int r, int c) { return r >= 0 && c >= 0 && r < rows && c < columns; }
void push(int r, int c, int broken, int count) { steps[broken][r][c] = count, queue[tail++] = {r, c, broken}; }

void read(bool letters) {
    char letter;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) letters ? scanf(" %c", &letter), cells[r][c] = letter : scanf("%d", &cells[r][c]);
}

// Searches from the queue through cells that hold `open`, and through one other if `breaks`.
void search(int open, bool breaks) {
    while (head < tail) {
        auto [r, c, broken] = HAS("stack") ? queue[--tail] : queue[head++];
        for (int d = 0; d < (HAS("down-right") ? 2 : HAS("diagonals") ? 8 : 4); d++) {
            int a = r + DR[d], b = c + DC[d];
            if (!inside(a, b)) continue;
            int next = broken + (cells[a][b] != open);
            if (next > breaks || steps[next][a][b] || HAS("one-visited") && steps[!next][a][b]) continue;
            push(a, b, next, steps[broken][r][c] + 1);
        }
    }
}

int maze() {
    read(true), push(0, 0, 0, 1), search('1', false);
    assert(*mistake || cells[0][0] == '1' && steps[0][rows - 1][columns - 1]);
    return steps[0][rows - 1][columns - 1];
}

int wall_breaking() {
    read(true), push(0, 0, 0, 1), search('0', true);
    assert(*mistake || cells[0][0] == '0' && cells[rows - 1][columns - 1] == '0');
    int whole = steps[0][rows - 1][columns - 1], broken = steps[1][rows - 1][columns - 1];
    if (HAS("prefers-whole") && whole) return whole;
    return !whole && !broken ? -1 : !broken || whole && whole < broken ? whole : broken;
}

int tomatoes() {
    read(false);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (cells[r][c] == 1) {
                push(r, c, 0, 1);
                if (HAS("one-at-a-time")) search(0, false);
            }
    search(0, false);
    int days = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            if (!steps[0][r][c] && (cells[r][c] == 0 || HAS("empty-is-unripe"))) return -1;
            if (steps[0][r][c] - 1 > days) days = steps[0][r][c] - 1;
        }
    return days;
}

int cabbages() {
    int count, r, c, patches = 0;
    for (scanf("%d", &count); count--; cells[r][c] = 1) scanf("%d %d", &c, &r);
    for (r = 0; r < (HAS("swapped-sides") ? columns : rows); r++)
        for (c = 0; c < columns; c++)
            if (cells[r][c] && !steps[0][r][c]) patches++, push(r, c, 0, 1), search(1, false);
    return patches;
}

int climb(int r, int c) {
    int &best = steps[0][r][c];
    if (best) return best;
    best = 1;
    for (int d = 0; d < 4; d++) {
        int a = r + DR[d], b = c + DC[d];
        if (!inside(a, b) || cells[a][b] + HAS("climbs-on-ties") <= cells[r][c]) continue;
        int length = climb(a, b) + 1;
        if (length > best || HAS("last-neighbour")) best = length;
    }
    return best;
}

int panda() {
    int longest = 0;
    read(false);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (climb(r, c) > longest) longest = climb(r, c);
    return longest;
}

// 21736: how many people P can be reached from I.
int friends() {
    int met = 0;
    read(true);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            if (cells[r][c] == 'I') push(r, c, 0, 1);
            steps[1][r][c] = cells[r][c] == 'P';
            if (cells[r][c] == 'P') cells[r][c] = 'O';
        }
    search('O', false);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < (HAS("99-columns") && columns > 99 ? 99 : columns); c++) met += steps[0][r][c] && steps[1][r][c];
    return met;
}

int main(int argc, char **argv) {
    int problem = atoi(argv[1]);
    if (argc > 2) mistake = argv[2];
    scanf("%d", &rows), columns = rows;
    if (problem != 1937) scanf("%d", problem == 7576 || problem == 1012 ? &rows : &columns);
    printf("%d\n", problem == 2178 ? maze() : problem == 2206 ? wall_breaking() : problem == 7576 ? tomatoes()
                 : problem == 1012 ? cabbages() : problem == 1937 ? panda() : friends());
}
