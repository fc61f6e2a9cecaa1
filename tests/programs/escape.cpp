// BOJ 17090 as contestants write it. The argument names a mistake; without one it is right, and
// recursive.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
using namespace std;

const char *mistake = "";
#define HAS(name) ([] { static bool has = !strcmp(mistake, name); return has; }())

enum State : char { FRESH, WALKING, OUT, TRAPPED };
char arrows[502][502];
State state[502][502];
int rows, columns, stamps[502][502];

bool step(int &r, int &c) {
    char arrow = arrows[r][c];
    r += ((arrow == 'D') - (arrow == 'U')) * (HAS("up-is-down") ? -1 : 1);
    c += (arrow == 'R') - (arrow == 'L');
    if (HAS("row-wrap") && c == columns) r++, c = 0;
    if (HAS("negative-index") && r < 0) r = rows - 1;
    if (HAS("swapped-sides")) return r >= 0 && c >= 0 && r < columns && c < rows;
    if (HAS("square-grid")) return r >= 0 && c >= 0 && r < rows && c < rows;
    return r >= HAS("early-edge") && c >= 0 && r < rows && c < columns + HAS("late-edge");
}

bool escapes(int r, int c, int depth) {
    if (HAS("depth-1000") && depth > 1000 || HAS("depth-249999") && depth > 249999) abort();
    State &here = state[r][c];
    if (here == WALKING) return HAS("loop-is-out");
    if (here != FRESH) return HAS("seen-is-out") || here == OUT && !HAS("seen-is-trapped");
    here = WALKING;
    bool out = !step(r, c) || escapes(r, c, depth + 1);
    here = out ? OUT : TRAPPED;
    if (HAS("snake") || HAS("snake-into-loop") && !out || HAS("remember-start-only") && depth > 1) here = FRESH;
    if (HAS("remember-traps-only") && out) here = FRESH;
    if (HAS("mark-start-only") && depth > 1) here = WALKING;
    return out;
}

bool escapes_within(int r, int c, int steps) {
    while (steps--)
        if (!step(r, c)) return true;
    return false;
}

// Walks until it is back on one of the last `memory` cells, or on the start if that is 0.
bool escapes_unless_back(int r, int c, int memory) {
    int start = r * 500 + c, recent[4] = {start, -1, -1, -1};
    for (volatile int steps = 1; step(r, c); steps = (steps + 1) % 4) {
        if (memory ? count(recent, recent + memory, r * 500 + c) : r * 500 + c == start) return false;
        if (memory) recent[steps % memory] = r * 500 + c;
    }
    return true;
}

// Stamps each cell with the number of its walk, and then walks again to write the outcome down.
bool escapes_by_stamps(int row, int column, int mask) {
    int r = row, c = column, stamp = (row * columns + column + 1) & mask;
    bool out = true;
    if (HAS("clear-for-each-start")) memset(stamps, 0, sizeof stamps);
    do {
        if (stamps[r][c] == stamp || state[r][c]) { out = stamps[r][c] != stamp && state[r][c] == OUT; break; }
        stamps[r][c] = stamp;
    } while (step(r, c));
    for (r = row, c = column; !state[r][c] && (state[r][c] = out ? OUT : TRAPPED, step(r, c));) {}
    return out;
}

bool answer_for(int r, int c) {
    if (HAS("steps-sides")) return escapes_within(r, c, rows + columns);
    if (HAS("steps-1000")) return escapes_within(r, c, 1000);
    if (HAS("steps-area-less-one")) return escapes_within(r, c, rows * columns - 1);
    if (HAS("back-at-start")) return escapes_unless_back(r, c, 0);
    if (HAS("pairs-only")) return escapes_unless_back(r, c, 2);
    if (HAS("squares-only")) return escapes_unless_back(r, c, 4);
    if (HAS("stamps-in-char")) return escapes_by_stamps(r, c, 255);
    if (HAS("stamps-in-short")) return escapes_by_stamps(r, c, 65535);
    if (HAS("clear-for-each-start")) return escapes_by_stamps(r, c, -1);
    return escapes(r, c, 1);
}

int main(int argc, char **argv) {
    if (argc > 1) mistake = argv[1];
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows && scanf("%s", arrows[r]) == 1; r++)
        if (HAS("499-columns")) arrows[r][499] = 0;
    int total = 0;
    for (int r = 0; r < (HAS("499-rows") ? min(rows, 499) : rows); r++)
        for (int c = 0; c < columns; c++) {
            bool corner = (r == 0 || r == rows - 1) && (c == 0 || c == columns - 1);
            total += answer_for(r, c) * (HAS("corners-twice") && corner ? 2 : 1);
        }
    printf("%d\n", HAS("count-in-short") ? (unsigned short)total : HAS("minus-one-for-none") && !total ? -1 : total);
}
