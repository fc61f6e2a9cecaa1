//! Meteor Shower: from (0, 0) to a cell that no meteor ever hits.
//!
//! Work and memory follow the number of meteors, not their coordinates. Most showers are decided
//! close to the start, so the meteors there are tried alone first. Then come all that a walk could
//! meet: on a flat array if they fill enough of their bounding box, and in a hash table if not. In a
//! large box, a search on bits finds the answer, and with it smaller boxes for the witness.

use std::fmt;

use super::Evacuation;
use super::ground::{Dense, Mark, Sparse};
use super::search::{Search, Threat};
use super::shower::{NEVER, Shower, Survey};
use super::tiles::{self, Exits};
use crate::grid::Slot;
use crate::{Cell, Result, Shape};

/// How many steps the first try looks ahead.
const NEAR: u32 = 32;
/// How many cells there may be for each meteor in a flat array of times, and in one of bits.
const TIMES_A_METEOR: usize = 64;
const BITS_A_METEOR: usize = 512;
/// The number of cells from which bits are faster than times.
const WORTH_BITS: usize = 1 << 12;

/// A strike that destroys its cell and the four beside it: nobody may be on one from `time` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Meteor {
    pub x: u32,
    pub y: u32,
    pub time: u32,
}

impl Meteor {
    /// The largest coordinate or time.
    pub const LIMIT: u32 = 1_000_000_000;

    /// A strike on `(x, y)` at `time`.
    pub const fn new(x: u32, y: u32, time: u32) -> Self {
        Self { x, y, time }
    }

    /// The cell in the middle of the five.
    #[inline]
    pub const fn centre(self) -> Cell {
        Cell::new(self.x as usize, self.y as usize)
    }

    /// The steps from the start to its centre, once it is known to be within the limit.
    #[inline]
    pub(super) fn distance(self) -> u32 {
        self.x + self.y
    }
}

impl From<[u32; 3]> for Meteor {
    #[inline]
    fn from([x, y, time]: [u32; 3]) -> Self {
        Self { x, y, time }
    }
}

/// `x y time`, as a judge writes it.
impl fmt::Display for Meteor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.time)
    }
}

/// A shortest walk from (0, 0) to a cell that is never hit, taking one step a time unit within
/// x, y ≥ 0. Takes O(meteors) memory and at most the time to sort them, wherever they fall.
///
/// ```
/// use mazeway::{Cell, evacuate::{Meteor, meteor_shower}};
///
/// let meteors = [[0, 0, 2], [2, 1, 2], [1, 1, 2], [0, 3, 5]].map(Meteor::from);
/// let walk = meteor_shower(&meteors)?.unwrap();
/// assert_eq!((walk.steps(), walk.path[1]), (5, Cell::new(0, 1)));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn meteor_shower(meteors: &[Meteor]) -> Result<Option<Evacuation>> {
    let shower = Shower(&[meteors]);
    let survey = shower.survey(NEAR)?;
    if let Some(answer) = try_near(&survey, |search| search.evacuation()) {
        return Ok(answer);
    }
    let within = |area: Option<Shape>| match area {
        Some(area) if suits_times(area, meteors.len()) => {
            on_dense(&shower, area, |search| search.evacuation())
        }
        _ => on_sparse(&shower).evacuation(),
    };
    let Some((whole, exits)) = on_bits(&shower, &survey) else { return Ok(within(survey.area())) };
    let corners = exits.map(|exits| exits.corners()).unwrap_or_default();
    let up_to = |Cell { x, y }| Shape::new(whole.width().min(x + 1), whole.height().min(y + 1)).ok();
    let walks = corners.into_iter().filter_map(|corner| within(up_to(corner)));
    Ok(walks.reduce(|a, b| if b.leave_before > a.leave_before { b } else { a }))
}

/// The number of steps of [`meteor_shower`], without the walk.
///
/// ```
/// use mazeway::evacuate::{Meteor, steps_to_safety};
///
/// assert_eq!(steps_to_safety(&[Meteor::new(0, 0, 2)])?, Some(2));
/// assert_eq!(steps_to_safety(&[Meteor::new(0, 0, 1)])?, None);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn steps_to_safety(meteors: &[Meteor]) -> Result<Option<usize>> {
    steps_among(&[meteors])
}

/// As [`steps_to_safety`], for a shower in several parts, which is how threads read one.
pub(crate) fn steps_among(parts: &[&[impl Strike]]) -> Result<Option<usize>> {
    let shower = Shower(parts);
    let survey = shower.survey(NEAR)?;
    if survey.nearest > 1 {
        return Ok(Some(0));
    }
    let on_times = || match survey.area() {
        Some(area) if suits_times(area, shower.count()) => {
            on_dense(&shower, area, |search| search.fewest_steps())
        }
        _ => on_sparse(&shower).fewest_steps(),
    };
    let answer = try_near(&survey, |search| search.fewest_steps())
        .or_else(|| Some(on_bits(&shower, &survey)?.1.map(|exits| exits.steps)));
    Ok(answer.unwrap_or_else(on_times))
}

/// A meteor, or its three numbers.
pub(crate) trait Strike: Copy + Sync + Into<Meteor> {}
impl<T: Copy + Sync + Into<Meteor>> Strike for T {}

fn suits_times(area: Shape, meteors: usize) -> bool {
    area.area() <= TIMES_A_METEOR.saturating_mul(meteors).max(WORTH_BITS)
}

/// The answer to `question`, if the meteors near the start settle it and are worth picking out.
fn try_near<A>(survey: &Survey<impl Strike>, question: impl Fn(&mut Search<Dense, Hits>) -> A) -> Option<A> {
    if survey.area().is_some_and(|area| area.slots() < WORTH_BITS) {
        return None;
    }
    let side = |far: usize| (far + 3).min(NEAR as usize + 1);
    let area = Shape::new(side(survey.corner.x), side(survey.corner.y)).ok()?;
    on_dense(&Shower(&survey.near), area, |search| {
        let answer = question(search);
        (search.depth() <= NEAR).then_some(answer)
    })
}

/// The area that was searched and how that ended, if bits are the quickest way to tell.
fn on_bits(shower: &Shower<impl Strike>, survey: &Survey<impl Strike>) -> Option<(Shape, Option<Exits>)> {
    let suits =
        |area: &Shape| (WORTH_BITS..=BITS_A_METEOR.saturating_mul(shower.count())).contains(&area.slots());
    let area = survey.area().filter(suits)?;
    // A walk this long winds through corridors, and would have most of the meteors sorted.
    let winding = u32::try_from(4 * (area.width() + area.height())).ok();
    let most_steps = winding.filter(|_| suits_times(area, shower.count())).unwrap_or(u32::MAX);
    Some((area, tiles::search(shower, area, most_steps).ok()?))
}

fn on_dense<A>(
    shower: &Shower<impl Strike>,
    shape: Shape,
    question: impl Fn(&mut Search<Dense, Hits>) -> A,
) -> A {
    question(&mut Search::new(
        Dense { shape, marks: &mut shower.dense(shape) },
        Hits,
        shape.slot(Cell::new(0, 0)),
    ))
}

fn on_sparse(shower: &Shower<impl Strike>) -> Search<Sparse, Hits> {
    let mut ground = shower.sparse();
    let start = ground.slot([0, 0]);
    Search::new(ground, Hits, start)
}

/// The threat of meteors. A cell's mark begins as the time at which it is first hit.
struct Hits;

impl Threat for Hits {
    #[inline]
    fn admits(&self, _: Slot, hit: Mark, steps: u32) -> bool {
        hit > steps as Mark
    }

    #[inline]
    fn is_destination(&self, _: Slot, hit: Mark) -> bool {
        hit == NEVER
    }

    #[inline]
    fn leave_before(&self, _: Slot, hit: Mark, steps: u32) -> f64 {
        if hit == NEVER { f64::INFINITY } else { f64::from(hit - steps as Mark) }
    }
}
