//! Meteor Shower: from (0, 0) to a cell that no meteor ever hits.
//!
//! Work and memory follow the number of meteors, not their coordinates. Most showers are decided
//! close to the start, so the meteors there are tried alone first. Then come all that a walk could
//! meet, on a flat array if they fill enough of their bounding box, and in a hash table if not.

use std::fmt;

use super::ground::{Dense, Mark, Sparse};
use super::search::{Search, Threat};
use super::stamp::{self, NEVER};
use super::{Evacuation, HazardError};
use crate::grid::Slot;
use crate::{Cell, Result, Shape, parallel};

/// How many steps the first try looks ahead.
const NEAR: u32 = 32;
/// The flat array may have this many cells for each meteor.
const CELLS_A_METEOR: usize = 128;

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

    /// The steps from the start to its centre.
    pub(super) fn distance(self) -> u64 {
        u64::from(self.x) + u64::from(self.y)
    }

    fn largest(self) -> u32 {
        self.x.max(self.y).max(self.time)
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
/// x, y ≥ 0. Takes O(meteors) time and memory, wherever they fall.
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
    solve(&[meteors], |search| search.evacuation(), |search| search.evacuation())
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
    solve(parts, |search| search.fewest_steps(), |search| search.fewest_steps())
}

/// A meteor, or its three numbers.
pub(crate) trait Strike: Copy + Sync + Into<Meteor> {}
impl<T: Copy + Sync + Into<Meteor>> Strike for T {}

/// Puts one question, in its form for each kind of ground, to the cheapest ground that settles it.
fn solve<A>(
    parts: &[&[impl Strike]],
    on_dense: impl Fn(&mut Search<Dense, Shower>) -> A,
    on_sparse: impl Fn(&mut Search<Sparse, Shower>) -> A,
) -> Result<A> {
    // A meteor touches three of the diagonals x + y = d. So one of the first 3n + 1 is all safe, and
    // no search gets past it.
    let count: usize = parts.iter().map(|part| part.len()).sum();
    let reach = 3 * count as u64 + 1;
    let survey = Survey::of_all(parts, count, reach)?;
    let dense = |shape: Shape, marks: &mut [Mark]| {
        let mut search = Search::new(Dense { shape, marks }, Shower, shape.slot(Cell::new(0, 0)));
        (on_dense(&mut search), search.depth())
    };

    if count > CELLS_A_METEOR || survey.corner.x + survey.corner.y > NEAR as usize {
        let corner =
            Cell::new(survey.corner.x.min(NEAR as usize + 1), survey.corner.y.min(NEAR as usize + 1));
        let shape = shape_around(corner)?;
        let (answer, depth) = dense(shape, &mut stamp::dense(&[&survey.near], shape, reach));
        if depth <= NEAR {
            return Ok(answer);
        }
    }
    match shape_around(survey.corner) {
        Ok(shape) if shape.area() <= CELLS_A_METEOR * count.max(NEAR as usize) => {
            Ok(dense(shape, &mut stamp::dense(parts, shape, reach)).0)
        }
        _ => {
            let mut ground = stamp::sparse(parts, reach);
            let start = ground.slot([0, 0]);
            Ok(on_sparse(&mut Search::new(ground, Shower, start)))
        }
    }
}

/// A rectangle from (0, 0) whose far sides are safe from the meteors up to `corner`.
fn shape_around(corner: Cell) -> Result<Shape> {
    Shape::new(corner.x + 3, corner.y + 3)
}

/// What one pass over the meteors finds.
#[derive(Default)]
struct Survey {
    /// The greatest x and y of those within reach.
    corner: Cell,
    /// Those that hit a cell within [`NEAR`] steps of the start.
    near: Vec<Meteor>,
}

impl Survey {
    fn of_all(parts: &[&[impl Strike]], count: usize, reach: u64) -> Result<Self, HazardError> {
        if count < stamp::WORTH_THREADS {
            return parts.iter().try_fold(Self::default(), |survey, part| survey.with(part, reach));
        }
        let pieces = parts.iter().flat_map(|part| part.chunks(stamp::WORTH_THREADS / 4)).collect();
        let surveys = parallel::map(pieces, |piece| Self::default().with(piece, reach));
        surveys.into_iter().try_fold(Self::default(), |mut all, one| {
            let Self { corner, near } = one?;
            all.corner = Cell::new(all.corner.x.max(corner.x), all.corner.y.max(corner.y));
            all.near.extend(near);
            Ok(all)
        })
    }

    fn with(mut self, meteors: &[impl Strike], reach: u64) -> Result<Self, HazardError> {
        let Cell { mut x, mut y } = self.corner;
        for meteor in meteors.iter().map(|&meteor| meteor.into()) {
            if meteor.largest() > Meteor::LIMIT {
                return Err(HazardError::PastLimit(meteor));
            }
            if meteor.distance() <= reach {
                (x, y) = (x.max(meteor.x as usize), y.max(meteor.y as usize));
            }
            if meteor.distance() <= u64::from(NEAR) + 1 {
                self.near.push(meteor);
            }
        }
        self.corner = Cell::new(x, y);
        Ok(self)
    }
}

/// The threat of meteors. A cell's mark begins as the time at which it is first hit.
struct Shower;

impl Threat for Shower {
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
