//! How evacuate goes wrong. Most models are the textbook search with one rule changed.

use std::collections::VecDeque;

use super::{FARTHEST, LATEST, MOST_METEORS, Shower, meteor, numbers};
use crate::judge::Prediction::{self, Garbles, Prints, Stalls};
use crate::judge::mistake::TOO_MANY_STEPS;
use crate::judge::{Case, Mistake};

use Flaw::*;

pub(super) const ALL: &[Mistake<Shower>] = &[
    Mistake::new(
        "arrive-at-impact",
        "the walker may step onto a cell at the time it is hit, but has to be there strictly before",
        |shower, _| search(shower, Slack(1)),
    ),
    Mistake::new(
        "a-moment-early",
        "the walker keeps off a cell at the time before it is hit, but may still be there then",
        |shower, _| search(shower, Slack(-1)),
    ),
    Mistake::new(
        "origin-safe",
        "the start is not tested for safety: if it is never hit, the answer is 0",
        |_, right| Garbles.when(right == 0, right),
    ),
    Mistake::new(
        "dead-at-time-0",
        "the walker leaves a start that is hit at time 0, but the answer is then -1",
        |shower, _| search(shower, LeavesHitStart),
    ),
    Mistake::new(
        "last-time-wins",
        "a cell keeps the time of the last meteor in the input that hits it, not the earliest time",
        |shower, _| search(shower, LastWins),
    ),
    Mistake::new(
        "first-time-wins",
        "a cell keeps the time of the first meteor in the input that hits it, but they are not sorted",
        |shower, _| search(shower, FirstWins),
    ),
    Mistake::new(
        "latest-time-wins",
        "a cell keeps the latest time that it is hit, but the earliest is what destroys it",
        |shower, _| search(shower, LatestWins),
    ),
    Mistake::new(
        "centre-overwrites",
        "a meteor sets the time of its own cell, even where an earlier one has hit it",
        |shower, _| search(shower, CentreWins),
    ),
    Mistake::new(
        "skipped-blast",
        "a meteor on a cell that is already hit is skipped, but it still hits the four beside it",
        |shower, _| search(shower, SkipsHitCentre),
    ),
    Mistake::new(
        "zero-is-never",
        "time 0 stands for \"never hit\", but meteors land at time 0",
        |shower, _| search(shower, ZeroIsNever),
    ),
    Mistake::new(
        "1000-is-never",
        "time 1000 stands for \"never hit\", but meteors land at time 1000",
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
    Mistake::new("time-in-a-byte", "times are kept in 8 bits, but they go up to 1000", |shower, _| {
        let wrapped = shower.iter().copied().map(numbers).map(|[x, y, time]| meteor([x, y, time % 256]));
        Prints(wrapped.collect::<Shower>().answer())
    }),
    Mistake::new(
        "only-up-right",
        "the walker only moves away from the start, but the way out may turn back",
        |shower, _| search(shower, OnlyOutward),
    ),
    Mistake::new("never-left", "the steps lack the one to a smaller x", |shower, _| {
        search(shower, Never(-1, 0))
    }),
    Mistake::new("never-down", "the steps lack the one to a smaller y", |shower, _| {
        search(shower, Never(0, -1))
    }),
    Mistake::new(
        "below-zero",
        "the walker may leave the quadrant, but x and y are never negative",
        |shower, _| search(shower, LeavesQuadrant),
    ),
    Mistake::new(
        "off-the-axes",
        "the walker keeps to x > 0 and y > 0, but may walk along the axes",
        |shower, _| search(shower, AvoidsAxes),
    ),
    Mistake::new("axes-not-hit", "a blast does not spread to cells with x = 0 or y = 0", |shower, _| {
        search(shower, SparesAxes)
    }),
    Mistake::new(
        "centre-only",
        "a meteor hits only its own cell, but also hits the four beside it",
        |shower, _| search(shower, Blast(0, 1)),
    ),
    Mistake::new("no-centre", "a meteor hits the four cells beside it, but not its own", |shower, _| {
        search(shower, Blast(1, 5))
    }),
    Mistake::new(
        "square-blast",
        "a meteor also hits the four diagonal cells, which it spares",
        |shower, _| search(shower, Blast(0, 9)),
    ),
    Mistake::new(
        "depth-first",
        "the first safe cell of a depth-first search is taken, which need not be the nearest",
        |shower, _| search(shower, DepthFirst),
    ),
    Mistake::new(
        "bounding-box",
        "the search ends one cell past the farthest meteor, but safety may be two cells past it",
        |shower, _| search(shower, Within(reach(shower) + 1, reach(shower) + 1)),
    ),
    Mistake::new(
        "no-minus-one",
        "something other than -1 is printed when there is no way out",
        |_, right| Garbles.when(right == -1, right),
    ),
    Mistake::new(
        "beyond-300",
        "the walker keeps to x, y ≤ 300, but only the meteors do: safety may be at 302",
        |shower, _| search(shower, Within(FARTHEST, FARTHEST)),
    )
    .needs("beyond-300"),
    Mistake::new(
        "beyond-301",
        "the walker keeps to x, y ≤ 301, but a blast reaches 301, so safety may be at 302",
        |shower, _| search(shower, Within(FARTHEST + 1, FARTHEST + 1)),
    )
    .needs("beyond-301"),
    Mistake::new("beyond-in-x", "an array has no room for x = 302, where safety may be", |shower, _| {
        search(shower, Within(FARTHEST + 1, usize::MAX))
    })
    .needs("beyond-301"),
    Mistake::new("beyond-in-y", "an array has no room for y = 302, where safety may be", |shower, _| {
        search(shower, Within(usize::MAX, FARTHEST + 1))
    })
    .needs("beyond-301"),
    Mistake::new("blast-ends-at-300", "a blast is cut off at 300, but it reaches 301", |shower, _| {
        search(shower, ClipsBlast)
    })
    .needs("beyond-301"),
    Mistake::new(
        "few-steps",
        "the search gives up too soon, but the way out can take 1000 steps",
        |_, right| Garbles.when(right >= LATEST as i64, right),
    )
    .needs("longest"),
    Mistake::new(
        "small-queue",
        "the queue has room for 300 × 300 cells, but more can be visited",
        |shower, _| search(shower, SmallQueue),
    )
    .needs("sealed"),
    Mistake::new(
        "visited-on-pop",
        "a cell is not marked for good when it is first reached, so it is visited once for each walk to it",
        |shower, _| search(shower, MarksOnPop),
    )
    .needs("open"),
    Mistake::new(
        "quadratic",
        "each step looks through all the meteors; work out each cell's time once, before the search",
        |shower, _| search(shower, ScansMeteors),
    )
    .needs("limits"),
    Mistake::new(
        "49999-meteors",
        "an array has no room for meteor number 50,000",
        |shower: &Shower, right| {
            let matters =
                shower.len() == MOST_METEORS && shower[..MOST_METEORS - 1].to_vec().answer() != right;
            Garbles.when(matters, right)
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
    /// A meteor hits this stretch of [`AROUND`].
    Blast(usize, usize),
    ClipsBlast,
    DepthFirst,
    /// The walker keeps to this x and y.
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
struct Field {
    side: usize,
    times: Vec<i64>,
}

impl Field {
    fn index(&self, x: isize, y: isize) -> usize {
        (y + 2) as usize * self.side + (x + 2) as usize
    }

    fn new(shower: &Shower, flaw: Flaw) -> Self {
        let side = reach(shower) + 5;
        let mut field = Self { side, times: vec![NEVER; side * side] };
        let blast = if let Blast(from, to) = flaw { &AROUND[from..to] } else { &AROUND[..5] };
        for [x, y, time] in shower.iter().copied().map(numbers) {
            let (centre, time) = ((x as isize, y as isize), time as i64);
            if flaw == SkipsHitCentre && field.times[field.index(centre.0, centre.1)] <= time {
                continue;
            }
            for (x, y) in blast.iter().map(|(dx, dy)| (centre.0 + dx, centre.1 + dy)) {
                let index = field.index(x, y);
                let old = field.times[index];
                field.times[index] = match flaw {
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
        field
    }
}

/// A breadth-first search for the nearest cell that is never hit.
fn search(shower: &Shower, flaw: Flaw) -> Prediction {
    let field = Field::new(shower, flaw);
    let time = |x, y| field.times[field.index(x, y)];
    let slack = if let Slack(slack) = flaw { slack } else { 0 };
    // For each cell that has been reached, the number of shortest walks to it.
    let mut walks = vec![0u64; field.times.len()];
    walks[field.index(0, 0)] = 1;
    let mut queue = VecDeque::from_iter((time(0, 0) > 0 || flaw == LeavesHitStart).then_some((0, 0, 0)));
    let mut visited = 0;
    while let Some((x, y, steps)) = if flaw == DepthFirst { queue.pop_back() } else { queue.pop_front() } {
        let walks_here = walks[field.index(x, y)];
        visited += 1;
        match flaw {
            SmallQueue if visited > FARTHEST * FARTHEST => return Garbles,
            MarksOnPop if walks_here > TOO_MANY_STEPS => return Stalls,
            ScansMeteors if visited as u64 * shower.len() as u64 > TOO_MANY_STEPS => return Stalls,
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
                let known = &mut walks[field.index(x, y)];
                queue.extend((*known == 0).then_some((x, y, steps + 1)));
                *known = known.saturating_add(walks_here);
            }
        }
    }
    Prints(-1)
}
