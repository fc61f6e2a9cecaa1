//! How evacuate goes wrong. Most models are the textbook search with one rule changed.

use std::collections::VecDeque;

use super::{FARTHEST, LATEST, MOST_METEORS, Shower, meteor, numbers};
use crate::judge::Case;
use crate::judge::mistake::Prediction::{self, Fails, Hangs, Prints};
use crate::judge::mistake::{Mistake, TOO_MANY_STEPS};

use Flaw::*;

pub(super) const ALL: &[Mistake<Shower>] = &[
    Mistake::new(
        "arrive-at-impact",
        "steps onto a cell at the moment that it is hit",
        "You must be there strictly before that time",
        |shower, _| search(shower, Slack(1)),
    ),
    Mistake::new(
        "a-moment-early",
        "avoids a cell one moment before it is hit",
        "You may be there at any time before the hit",
        |shower, _| search(shower, Slack(-1)),
    ),
    Mistake::new(
        "origin-safe",
        "does not test whether the start is already safe",
        "If no meteor ever hits the start, the answer is 0",
        |_, right| Fails.when(right == 0, right),
    ),
    Mistake::new(
        "dead-at-time-0",
        "paths away from a start that is hit at time 0",
        "The answer is then -1",
        |shower, _| search(shower, LeavesHitStart),
    ),
    Mistake::new(
        "last-time-wins",
        "gives a cell the time of the last meteor in the input that hits it",
        "A cell is destroyed by its earliest hit",
        |shower, _| search(shower, LastWins),
    ),
    Mistake::new(
        "first-time-wins",
        "gives a cell the time of the first meteor in the input that hits it",
        "The meteors are not sorted, and the earliest hit counts",
        |shower, _| search(shower, FirstWins),
    ),
    Mistake::new(
        "latest-time-wins",
        "gives a cell the latest time at which it is hit",
        "A cell is destroyed by its earliest hit",
        |shower, _| search(shower, LatestWins),
    ),
    Mistake::new(
        "centre-overwrites",
        "lets a meteor overwrite an earlier time on its own cell",
        "The earliest hit counts there too",
        |shower, _| search(shower, CentreWins),
    ),
    Mistake::new(
        "skipped-blast",
        "skips a meteor that lands on a cell which is already hit",
        "That meteor still hits the four cells beside it",
        |shower, _| search(shower, SkipsHitCentre),
    ),
    Mistake::new(
        "zero-is-never",
        "uses time 0 to mean \"never hit\"",
        "Meteors can land at time 0",
        |shower, _| search(shower, ZeroIsNever),
    ),
    Mistake::new(
        "1000-is-never",
        "uses time 1000 to mean \"never hit\"",
        "Meteors can land at time 1000",
        |shower, _| {
            Prints(
                shower
                    .iter()
                    .copied()
                    .filter(|&strike| numbers(strike)[2] < LATEST)
                    .collect::<Shower>()
                    .answer(),
            )
        },
    ),
    Mistake::new("time-in-a-byte", "keeps times in 8 bits", "They go up to 1000", |shower, _| {
        let wrapped = shower.iter().copied().map(numbers).map(|[x, y, time]| meteor([x, y, time % 256]));
        Prints(wrapped.collect::<Shower>().answer())
    }),
    Mistake::new(
        "only-up-right",
        "moves only away from the start",
        "The way to safety may turn back",
        |shower, _| search(shower, OnlyOutward),
    ),
    Mistake::new(
        "never-left",
        "never steps to a smaller x",
        "You may step in all four directions",
        |shower, _| search(shower, Never(-1, 0)),
    ),
    Mistake::new(
        "never-down",
        "never steps to a smaller y",
        "You may step in all four directions",
        |shower, _| search(shower, Never(0, -1)),
    ),
    Mistake::new(
        "below-zero",
        "steps to a negative x or y",
        "You must stay where x and y are 0 or more",
        |shower, _| search(shower, LeavesQuadrant),
    ),
    Mistake::new(
        "off-the-axes",
        "stays where x and y are above 0",
        "You may move along the axes",
        |shower, _| search(shower, AvoidsAxes),
    ),
    Mistake::new(
        "axes-not-hit",
        "does not spread a hit to cells with x = 0 or y = 0",
        "Cells on the axes are hit like any others",
        |shower, _| search(shower, SparesAxes),
    ),
    Mistake::new(
        "centre-only",
        "lets a meteor hit only its own cell",
        "It also hits the four cells beside it",
        |shower, _| search(shower, Blast(0, 1)),
    ),
    Mistake::new(
        "no-centre",
        "lets a meteor hit only the four cells beside it",
        "It also hits its own cell",
        |shower, _| search(shower, Blast(1, 5)),
    ),
    Mistake::new(
        "square-blast",
        "lets a meteor hit the diagonal cells too",
        "It hits only its own cell and the four beside it",
        |shower, _| search(shower, Blast(0, 9)),
    ),
    Mistake::new(
        "depth-first",
        "takes the first safe cell that a depth-first search finds",
        "Only a breadth-first search finds the nearest one first",
        |shower, _| search(shower, DepthFirst),
    ),
    Mistake::new(
        "bounding-box",
        "stops one cell past the farthest meteor",
        "A meteor hits its neighbours too, so the nearest safe cell can be two past it",
        |shower, _| search(shower, Within(reach(shower) + 1, reach(shower) + 1)),
    ),
    Mistake::new(
        "no-minus-one",
        "prints something else when no safe cell can be reached",
        "The answer is then -1",
        |_, right| Fails.when(right == -1, right),
    ),
    Mistake::new(
        "beyond-300",
        "stops at 300",
        "Meteors land up to 300, so the nearest safe cell can be at 302",
        |shower, _| search(shower, Within(FARTHEST, FARTHEST)),
    )
    .needs("beyond-300"),
    Mistake::new(
        "beyond-301",
        "stops at 301",
        "A meteor at 300 hits 301 too, so the nearest safe cell can be at 302",
        |shower, _| search(shower, Within(FARTHEST + 1, FARTHEST + 1)),
    )
    .needs("beyond-301"),
    Mistake::new(
        "beyond-in-x",
        "has no room for x = 302",
        "The nearest safe cell can be there",
        |shower, _| search(shower, Within(FARTHEST + 1, usize::MAX)),
    )
    .needs("beyond-301"),
    Mistake::new(
        "beyond-in-y",
        "has no room for y = 302",
        "The nearest safe cell can be there",
        |shower, _| search(shower, Within(usize::MAX, FARTHEST + 1)),
    )
    .needs("beyond-301"),
    Mistake::new(
        "blast-ends-at-300",
        "marks no cell past 300 as hit",
        "A meteor at 300 hits 301 too",
        |shower, _| search(shower, ClipsBlast),
    )
    .needs("beyond-301"),
    Mistake::new(
        "few-steps",
        "gives up the search too soon",
        "The way to safety can take 1000 steps",
        |_, right| Fails.when(right >= LATEST as i64, right),
    )
    .needs("longest"),
    Mistake::new(
        "small-queue",
        "has a queue with room for at most 300 × 300 cells",
        "More cells than that can be visited",
        |shower, _| search(shower, SmallQueue),
    )
    .needs("sealed"),
    Mistake::new(
        "visited-on-pop",
        "visits a cell once for each path that leads to it",
        "Mark a cell as visited when you push it",
        |shower, _| search(shower, MarksOnPop),
    )
    .needs("open"),
    Mistake::new(
        "quadratic",
        "looks through all the meteors at each step",
        "Work out each cell's time once, before the search",
        |shower, _| search(shower, ScansMeteors),
    )
    .needs("limits"),
    Mistake::new(
        "49999-meteors",
        "has an array with no room for the last meteor",
        "There can be 50,000",
        |shower: &Shower, right| {
            let matters =
                shower.len() == MOST_METEORS && shower[..MOST_METEORS - 1].to_vec().answer() != right;
            Fails.when(matters, right)
        },
    )
    .needs("limits"),
];

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    /// A cell seems to be hit this much later.
    Slack(i64),
    LeavesHitStart,
    LastWins,
    FirstWins,
    LatestWins,
    CentreWins,
    SkipsHitCentre,
    ZeroIsNever,
    OnlyOutward,
    Never(isize, isize),
    LeavesQuadrant,
    AvoidsAxes,
    SparesAxes,
    /// A meteor hits this part of [`AROUND`].
    Blast(usize, usize),
    ClipsBlast,
    DepthFirst,
    /// The search goes no farther than this x and y.
    Within(usize, usize),
    SmallQueue,
    MarksOnPop,
    ScansMeteors,
}

const AROUND: [(isize, isize); 9] =
    [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const NEVER: i64 = i64::MAX;

/// The largest coordinate of a meteor.
fn reach(shower: &Shower) -> usize {
    shower.iter().copied().map(numbers).map(|[x, y, _]| x.max(y)).max().unwrap_or(0)
}

/// When each cell is hit, from two cells before the axes to two past the farthest meteor.
struct HitTimes {
    side: usize,
    times: Vec<i64>,
}

impl HitTimes {
    fn index(&self, x: isize, y: isize) -> usize {
        (y + 2) as usize * self.side + (x + 2) as usize
    }

    fn new(shower: &Shower, flaw: Flaw) -> Self {
        let side = reach(shower) + 5;
        let mut hits = Self { side, times: vec![NEVER; side * side] };
        let blast = if let Blast(from, to) = flaw { &AROUND[from..to] } else { &AROUND[..5] };
        for [x, y, time] in shower.iter().copied().map(numbers) {
            let (centre, time) = ((x as isize, y as isize), time as i64);
            if flaw == SkipsHitCentre && hits.times[hits.index(centre.0, centre.1)] <= time {
                continue;
            }
            for (x, y) in blast.iter().map(|(dx, dy)| (centre.0 + dx, centre.1 + dy)) {
                let index = hits.index(x, y);
                let old = hits.times[index];
                hits.times[index] = match flaw {
                    LastWins => time,
                    CentreWins if (x, y) == centre => time,
                    FirstWins if old != NEVER => old,
                    LatestWins if old != NEVER => old.max(time),
                    SparesAxes if (x, y) != centre && x.min(y) == 0 => old,
                    ClipsBlast if x.max(y) > FARTHEST as isize => old,
                    ZeroIsNever if time == 0 => NEVER,
                    _ => old.min(time),
                };
            }
        }
        hits
    }
}

/// A breadth-first search for the nearest cell that is never hit.
fn search(shower: &Shower, flaw: Flaw) -> Prediction {
    let hits = HitTimes::new(shower, flaw);
    let time = |x, y| hits.times[hits.index(x, y)];
    let slack = if let Slack(slack) = flaw { slack } else { 0 };
    // For each cell that has been reached, the number of shortest paths to it.
    let mut paths = vec![0u64; hits.times.len()];
    paths[hits.index(0, 0)] = 1;
    let mut queue = VecDeque::from_iter((time(0, 0) > 0 || flaw == LeavesHitStart).then_some((0, 0, 0)));
    let mut visited = 0;
    while let Some((x, y, steps)) = if flaw == DepthFirst { queue.pop_back() } else { queue.pop_front() } {
        let paths_here = paths[hits.index(x, y)];
        visited += 1;
        match flaw {
            SmallQueue if visited > FARTHEST * FARTHEST => return Fails,
            MarksOnPop if paths_here > TOO_MANY_STEPS => return Hangs,
            ScansMeteors if visited as u64 * shower.len() as u64 > TOO_MANY_STEPS => return Hangs,
            _ if time(x, y) == NEVER => return Prints(steps),
            _ => {}
        }
        for &(dx, dy) in &AROUND[1..5] {
            let (x, y) = (x + dx, y + dy);
            let allowed = match flaw {
                OnlyOutward => dx + dy > 0,
                Never(lost_x, lost_y) => (dx, dy) != (lost_x, lost_y),
                AvoidsAxes => x > 0 && y > 0,
                Within(right, top) => x as usize <= right && y as usize <= top,
                _ => true,
            };
            if allowed && (x.min(y) >= 0 || flaw == LeavesQuadrant) && steps + 1 - slack < time(x, y) {
                let known = &mut paths[hits.index(x, y)];
                queue.extend((*known == 0).then_some((x, y, steps + 1)));
                *known = known.saturating_add(paths_here);
            }
        }
    }
    Prints(-1)
}
