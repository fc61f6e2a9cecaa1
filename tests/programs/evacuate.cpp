// Meteor Shower as contestants write it. The argument names a mistake; without one it is right.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
using namespace std;

const char *mistake = "";
#define HAS(name) ([] { static bool has = !strcmp(mistake, name); return has; }())

const int SIDE = 310, NEVER = 1 << 30, DX[] = {1, 0, -1, 0, 0, 1, 1, -1, -1}, DY[] = {0, 1, 0, -1, 0, 1, -1, 1, -1};
int hit[SIDE][SIDE], best[SIDE][SIDE], xs[50000], ys[50000], ts[50000], meteors, farthest, latest;
bool seen[SIDE][SIDE];
struct State { int x, y, t; } line[1 << 22];

void strike(int x, int y, int t) {
    if (HAS("time-in-char")) t = (signed char)t;
    if (HAS("infinity-1000") && t >= 1000 || HAS("infinity-500") && t >= 500) return;
    if (HAS("skip-time-0") && t == 0 || HAS("skip-hit-centre") && hit[x][y] <= t) return;
    if (HAS("skip-same-cell") && best[x][y]++) return;
    for (int d = HAS("centre-only") ? 4 : 0; d < (HAS("no-centre") ? 4 : HAS("square-blast") ? 9 : 5); d++) {
        int a = x + DX[d], b = y + DY[d];
        if (a < 0 || b < 0) {
            if (HAS("break-at-border")) break;
            if (HAS("index-wraps")) hit[(a + 303) % 303][(b + 303) % 303] = t;
            continue;
        }
        if (HAS("blast-to-300") && max(a, b) > 300 || HAS("blast-to-299") && max(a, b) > 299) continue;
        if (HAS("blast-skips-axis") && d < 4 && a == 0) continue;
        int cell = hit[a][b];
        if (HAS("last-time-wins") || HAS("centre-overwrites") && d == 4 || HAS("side-overwrites") && d == 3) cell = t;
        else if (HAS("first-time-wins")) cell = cell == NEVER ? t : cell;
        else if (HAS("latest-time-wins")) cell = cell == NEVER ? t : max(cell, t);
        else cell = min(cell, t + (HAS("blast-spreads-slowly") && d < 4));
        hit[a][b] = cell;
    }
}

int when(int x, int y) {
    if (!HAS("scan-all-meteors")) return hit[x][y];
    int t = NEVER;
    for (int i = 0; i < meteors; i++)
        if (abs(xs[i] - x) + abs(ys[i] - y) <= 1) t = min(t, ts[i]);
    return t;
}

int depth_first(int x, int y, int t) {
    if (min(x, y) < 0 || t >= hit[x][y] || seen[x][y]) return NEVER;
    if (hit[x][y] == NEVER) return t;
    seen[x][y] = true;
    int fewest = NEVER;
    for (int d = 0; d < 4; d++) fewest = min(fewest, depth_first(x + DX[d], y + DY[d], t + 1));
    if (HAS("all-paths")) seen[x][y] = false;
    return fewest;
}

int search() {
    if (HAS("depth-first") || HAS("all-paths")) return depth_first(0, 0, 0) == NEVER ? -1 : (memset(seen, 0, sizeof seen), depth_first(0, 0, 0));
    if (hit[0][0] == 0 && !HAS("dead-at-time-0") || HAS("dead-at-time-1") && hit[0][0] == 1) return -1;
    int limit = HAS("beyond-300") ? 300 : HAS("beyond-301") ? 301 : HAS("bounding-box") ? farthest + 1 : SIDE - 1;
    int head = 0, tail = 1;
    for (seen[0][0] = true; head < tail; head++) {
        auto [x, y, t] = line[head];
        if (HAS("steps-in-char")) t &= 255;
        if (hit[x][y] == NEVER && !(HAS("origin-safe") && t == 0)) return t;
        if (HAS("at-most-999-steps") && t == 999 || HAS("at-most-604-steps") && t == 604) break;
        if (HAS("stop-at-last-meteor") && t + 1 >= latest) break;
        if (HAS("visited-on-pop")) seen[x][y] = true;
        for (int d = 0; d < (HAS("only-up-right") ? 2 : HAS("eight-ways") ? 9 : 4); d++) {
            int a = x + DX[d], b = y + DY[d];
            if (min(a, b) < 0 || max(a, b) > limit || seen[a][b]) continue;
            if (HAS("never-left") && d == 2 || HAS("never-down") && d == 3 || HAS("y-to-301") && b > 301) continue;
            if (HAS("off-one-axis") && a == 0 || HAS("not-back-to-axis") && (d == 2 && a == 0 || d == 3 && b == 0)) continue;
            if (t + 1 - HAS("arrive-at-impact") + HAS("a-moment-early") >= when(a, b)) continue;
            if (HAS("must-survive-the-step") && t + 1 >= hit[x][y]) continue;
            if (!HAS("visited-on-pop")) seen[a][b] = true;
            if (tail == (HAS("queue-90000") ? 90000 : HAS("queue-50000") ? 50000 : 1 << 22)) abort();
            line[tail++] = {a, b, t + 1};
        }
    }
    return HAS("zero-for-none") ? 0 : -1;
}

int main(int argc, char **argv) {
    if (argc > 1) mistake = argv[1];
    if (scanf("%d", &meteors) != 1) return 1;
    fill(hit[0], hit[0] + SIDE * SIDE, NEVER);
    if (HAS("5000-meteors")) meteors = min(meteors, 5000);
    if (HAS("49999-meteors")) meteors = min(meteors, 49999);
    if (HAS("count-in-short")) meteors = (short)meteors;
    for (int i = 0; i < meteors && scanf("%d %d %d", xs + i, ys + i, ts + i) == 3; i++) {
        if (HAS("one-meteor-a-moment") && count(ts, ts + i, ts[i])) continue;
        strike(xs[i], ys[i], HAS("assume-sorted") ? max(latest, ts[i]) : ts[i]);
        farthest = max({farthest, xs[i], ys[i]}), latest = max(latest, ts[i]);
    }
    printf("%d\n", search());
}
