// Buggy Robot as contestants write it. The argument names a mistake; without one it is right.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
using namespace std;

const char *mistake = "";
const char *order = "-URDL";  // of the edits, of which - is a deletion; a second argument changes it
#define HAS(name) ([] { static bool has = !strcmp(mistake, name); return has; }())

const int NEVER = 1 << 29;
char grid[52][52], commands[52];
int rows, columns, length, start, goal, cost[52][2500];
bool done[52][2500];

// The next cell, or -1 for the edge and -2 for a wall.
int beside(int cell, char way) {
    int r = cell / columns + ((way == 'D') - (way == 'U')) * (HAS("up-is-down") ? -1 : 1);
    int c = cell % columns + (way == 'R') - (way == 'L');
    if (HAS("row-wrap") && c == columns) r++, c = 0;
    if (HAS("negative-index") && c < 0) c = columns - 1;
    if (r < 0 || c < 0 || r >= rows || c >= columns || HAS("swapped-sides") && (r >= columns || c >= rows)) return -1;
    if (HAS("49-columns") && c == 49) return -1;
    return grid[r][c] == '#' || HAS("start-is-wall") && r * columns + c == start ? -2 : r * columns + c;
}

int search() {
    struct State { int cell, used, edits; };
    deque<State> queue{{start, 0, cost[0][start] = 0}};
    while (!queue.empty()) {
        auto [cell, used, edits] = queue.front();
        queue.pop_front();
        if (cell == goal && (used == length || !HAS("run-past-exit"))) return edits + (HAS("delete-the-rest") ? length - used : 0);
        if (HAS("visited-by-cell") ? done[0][cell] : done[used][cell]) continue;
        done[HAS("visited-by-cell") ? 0 : used][cell] = !HAS("no-visited");
        auto offer = [&, edits = edits](int next, int used, int price) {
            int &known = cost[used][next];
            if (HAS("closed-on-push") || HAS("plain-queue") ? known < NEVER : known + HAS("no-visited") <= edits + price) return;
            if (HAS("infinity-100") && edits >= 100 || HAS("infinity-1000") && edits >= 1000) return;
            if (HAS("infinity-1400") && edits >= 1400 || HAS("infinity-sides") && edits >= rows + columns) return;
            known = edits + price;
            price || HAS("plain-queue") ? queue.push_back({next, used, known}) : queue.push_front({next, used, known});
        };
        if (used < length) {
            int next = beside(cell, commands[used]);
            if (next >= 0) offer(next, used + 1, 0);
            else if (HAS("bump-ends-the-run")) offer(cell, length, 0);
            else if (!HAS("bump-is-free") && !(next == -1 ? HAS("edge-bump") : HAS("wall-bump"))) offer(cell, used + 1, 0);
            if (*order == '-' && (!HAS("bump-ends-the-run") || next >= 0)) offer(cell, used + 1, !HAS("free-deletion"));
        }
        if (HAS("no-insert-at-end") && used == length || HAS("no-insert-at-start") && used == 0) continue;
        if (HAS("edits-at-the-ends") && used > 0 && used < length || HAS("edits-at-the-end") && used < length) continue;
        for (const char *way = order + (*order == '-'); *way; way++)
            if (*way == '-') {
                if (used < length) offer(cell, used + 1, 1);
            } else if (int next = beside(cell, *way); next >= 0) {
                offer(next, used, 1);
                if (HAS("substitution") && used < length) offer(next, used + 1, 1);
            }
    }
    return -1;
}

// A table by commands used, in which insertions spread for a fixed number of sweeps.
int table(int sweeps, bool both_ways) {
    int cells = rows * columns, best = NEVER;
    cost[0][start] = 0;
    for (int used = 0; used <= length; used++) {
        int *now = cost[used], *later = cost[used + 1];
        for (int sweep = 0; sweep < sweeps; sweep++)
            for (int i = 0; i < cells; i++)
                for (const char *way = "URDL"; *way; way++) {
                    int cell = both_ways && sweep % 2 ? cells - 1 - i : i, next = beside(cell, *way);
                    if (next >= 0) now[next] = min(now[next], now[cell] + 1);
                }
        best = min(best, now[goal]);
        for (int cell = 0; cell < cells; cell++) {
            int next = beside(cell, commands[used]);
            later[cell] = min(later[cell], now[cell] + (next >= 0));
            if (next >= 0) later[next] = min(later[next], now[cell]);
        }
    }
    return best;
}

// Recursion with a memo, which takes a state that is still being worked on for a dead end.
int recurse(int cell, int used) {
    if (cell == goal) return 0;
    if (done[used][cell]) return cost[used][cell];
    done[used][cell] = true;
    int best = NEVER, next;
    if (used < length) next = beside(cell, commands[used]), best = min(recurse(next < 0 ? cell : next, used + 1), recurse(cell, used + 1) + 1);
    for (const char *way = "URDL"; *way; way++)
        if ((next = beside(cell, *way)) >= 0) best = min(best, recurse(next, used) + 1);
    return cost[used][cell] = best;
}

int main(int argc, char **argv) {
    if (argc > 1) mistake = argv[1];
    if (argc > 2) order = argv[2];
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    const char *markers = HAS("markers-SG") ? "SG" : "RE";
    for (int r = 0; r < rows && scanf("%s", grid[r]) == 1; r++)
        for (int c = 0; c < columns; c++) {
            if (grid[r][c] == markers[0]) start = r * columns + c;
            if (grid[r][c] == markers[1]) goal = r * columns + c;
        }
    if (scanf("%s", commands) != 1) return 1;
    length = strlen(commands) - HAS("last-command");
    if (HAS("49-commands")) length = min(length, 49);
    if (HAS("start-top-left")) start = 0;
    fill(cost[0], cost[0] + 52 * 2500, NEVER);
    int edits = HAS("one-sweep") ? table(1, false) : HAS("two-sweeps") ? table(2, true) : HAS("100-sweeps") ? table(100, false)
              : HAS("memo-on-cycles") ? recurse(start, 0) : search();
    printf("%d\n", HAS("cost-in-char") ? (unsigned char)edits : edits);
}
