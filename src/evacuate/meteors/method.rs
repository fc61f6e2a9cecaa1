//! The choice among the searches of a meteor shower.

use super::corner;
use super::ground::{Dense, Ground};
use super::rings::Rings;
use super::shower::{Shower, Survey};
use super::tiles::{self, Exits};
use crate::evacuate::error::HazardError;
use crate::evacuate::evacuation::Evacuation;
use crate::evacuate::meteor::Strike;
use crate::{Cell, Shape};

/// With more meteors than this, picking out those near the start first is quicker than [`Method::Corner`].
const FEW: usize = 1 << 10;
/// How many steps [`Method::Near`] looks ahead. Random showers are nearly all decided by then, and so
/// small an array stays in the fastest cache.
const NEAR: u32 = 32;
/// Below this many cells, filling and searching an array of times takes only microseconds, which is
/// less than the other methods take to set up.
const SMALL: usize = 1 << 12;
/// With more cells than this for each meteor, clearing an array of times takes longer than hashing.
const TIMES_A_METEOR: usize = 64;
/// The same for an array of bits, which takes an eighth of the memory.
const BITS_A_METEOR: usize = 8 * TIMES_A_METEOR;
/// A route that is this many times the area's width and height together winds through corridors. Bits
/// then move few cells at a time, and most meteors must be sorted, so an array of times is quicker.
const WINDING: usize = 4;

/// A way to search a shower.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Bytes on the stack for the cells near the start, for the number of steps alone. It gives up
    /// if the search gets further.
    Corner,
    /// No meteor hits the start, so there is nothing to search.
    Untouched,
    /// An array of times for the meteors near the start alone. It gives up after [`NEAR`] steps.
    Near(Shape),
    /// A bit for each cell of an area. It gives up after so many steps.
    Bits(Shape, u32),
    /// An array with a time for each cell of an area.
    Array(Shape),
    /// A hash table with a time for each cell that matters.
    Table,
}

/// The answer, and the method that gave it: the first that suits the shower and does not give up.
pub(super) fn solve<A: Answer>(shower: &Shower<impl Strike>) -> Result<(Option<A>, Method), HazardError> {
    let count = shower.count();
    if count <= FEW
        && let Some(answer) = A::in_corner(shower)
    {
        return Ok((answer, Method::Corner));
    }
    let survey = shower.survey(NEAR)?;
    let attempt = |method: Method| Some((method.run(shower, &survey)?, method));
    let area = survey.area();
    let is_small = area.is_some_and(|area| area.slots() < SMALL);
    let near = || {
        let side = |farthest: usize| (farthest + 3).min(NEAR as usize + 1);
        Shape::new(side(survey.corner.x), side(survey.corner.y)).ok().filter(|_| !is_small).map(Method::Near)
    };
    let bits = || {
        let area = area.filter(|area| !is_small && area.slots() <= BITS_A_METEOR.saturating_mul(count))?;
        let winding = u32::try_from(WINDING * (area.width() + area.height())).unwrap_or(u32::MAX);
        Some(Method::Bits(
            area,
            if with_times(Some(area), count) == Method::Table { u32::MAX } else { winding },
        ))
    };
    let found = attempt(Method::Untouched)
        .or_else(|| attempt(near()?))
        .or_else(|| attempt(bits()?))
        .or_else(|| attempt(with_times(area, count)));
    Ok(found.expect("a search on times never gives up"))
}

/// How to store the times of an `area` with so many meteors. `None` is an area too large for a grid.
fn with_times(area: Option<Shape>, meteors: usize) -> Method {
    let suits_array = |area: &Shape| area.area() <= TIMES_A_METEOR.saturating_mul(meteors).max(SMALL);
    area.filter(suits_array).map_or(Method::Table, Method::Array)
}

impl Method {
    /// The answer, which may be that there is no way out; or `None` if the method gives up.
    fn run<A: Answer, S: Strike>(self, shower: &Shower<S>, survey: &Survey<S>) -> Option<Option<A>> {
        match self {
            Self::Corner => A::in_corner(shower),
            Self::Untouched => (survey.nearest > 1).then(|| Some(A::staying())),
            Self::Near(shape) => {
                let marks = &mut Shower(&survey.near).dense(shape);
                let mut rings = Rings::new(Dense { shape, marks });
                Some(A::search(&mut rings)).filter(|_| rings.depth() <= NEAR)
            }
            Self::Bits(area, most_steps) => {
                let exits = tiles::search(shower, area, most_steps).ok()?;
                Some(exits.and_then(|exits| A::from_exits(&exits, shower, survey, area)))
            }
            Self::Array(shape) => {
                Some(A::search(&mut Rings::new(Dense { shape, marks: &mut shower.dense(shape) })))
            }
            Self::Table => Some(A::search(&mut Rings::new(shower.sparse()))),
        }
    }
}

/// What is asked for: the number of steps, or the route.
pub(super) trait Answer: Sized {
    fn in_corner(_: &Shower<impl Strike>) -> Option<Option<Self>> {
        None
    }

    fn staying() -> Self;
    fn search(rings: &mut Rings<impl Ground>) -> Option<Self>;
    fn from_exits<S: Strike>(
        exits: &Exits,
        shower: &Shower<S>,
        survey: &Survey<S>,
        area: Shape,
    ) -> Option<Self>;
}

impl Answer for usize {
    fn in_corner(shower: &Shower<impl Strike>) -> Option<Option<Self>> {
        corner::fewest_steps(shower)
    }

    fn staying() -> Self {
        0
    }

    fn search(rings: &mut Rings<impl Ground>) -> Option<Self> {
        rings.fewest_steps()
    }

    fn from_exits<S: Strike>(exits: &Exits, _: &Shower<S>, _: &Survey<S>, _: Shape) -> Option<Self> {
        Some(exits.steps)
    }
}

impl Answer for Evacuation {
    fn staying() -> Self {
        Self::among_meteors(vec![Cell::new(0, 0)].into(), f64::INFINITY)
    }

    fn search(rings: &mut Rings<impl Ground>) -> Option<Self> {
        rings.evacuation()
    }

    /// Bits keep no route, but they tell which small parts of the area to search again on times.
    fn from_exits<S: Strike>(
        exits: &Exits,
        shower: &Shower<S>,
        survey: &Survey<S>,
        area: Shape,
    ) -> Option<Self> {
        let up_to = |Cell { x, y }| Shape::new(area.width().min(x + 1), area.height().min(y + 1)).ok();
        let search = |corner| with_times(up_to(corner), shower.count()).run::<Self, _>(shower, survey)?;
        exits
            .corners()
            .into_iter()
            .filter_map(search)
            .reduce(|a, b| if b.leave_before > a.leave_before { b } else { a })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evacuate::{Meteor, check, reference};

    /// Meteors that hit all of a square late, and a share of it before anyone could be there.
    fn square(side: u32, seed: u64) -> Vec<Meteor> {
        let mut random = fastrand::Rng::with_seed(seed);
        let sites = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        let sites = sites.filter(|&(x, y)| (x + 2 * y) % 5 == 0 || x == 0 || y == 0);
        let mut time = |far: u32| if far > 4 && random.u8(..12) == 0 { random.u32(..far) } else { 9999 };
        sites.map(|(x, y)| Meteor::new(x, y, time(x + y))).collect()
    }

    #[test]
    fn each_method_gives_the_reference_answer() {
        for seed in 0..40 {
            let meteors = square(3 + seed as u32 % 20, seed);
            let (shower, expected) = (Shower(&[&meteors[..]]), reference::meteor_shower(&meteors, |_| ()));
            let survey = shower.survey(NEAR).unwrap();
            let area = survey.area().unwrap();
            for method in
                [Method::Near(area), Method::Bits(area, u32::MAX), Method::Array(area), Method::Table]
            {
                let steps: Option<usize> = method.run(&shower, &survey).expect("it does not give up");
                let route: Option<Evacuation> = method.run(&shower, &survey).expect("it does not give up");
                assert_eq!(steps, expected.as_ref().map(Evacuation::steps), "{method:?}");
                let merit = |route: &Evacuation| (route.steps(), route.leave_before);
                assert_eq!(route.as_ref().map(merit), expected.as_ref().map(merit), "{method:?}");
                route.inspect(|route| check::meteor_shower(&meteors, route).unwrap());
            }
        }
    }

    #[test]
    fn the_corner_answers_up_to_its_edge_and_no_further() {
        for seed in 0..400 {
            let meteors = square(1 + seed as u32 % 40, seed);
            let expected = reference::meteor_shower(&meteors, |_| ()).map(|route| route.steps());
            let (steps, method) = solve::<usize>(&Shower(&[&meteors[..]])).unwrap();
            assert_eq!(steps, expected);
            assert!(
                steps.is_none_or(|steps| (method == Method::Corner) == (steps <= 30)),
                "{steps:?} by {method:?}"
            );
        }
    }

    #[test]
    fn each_method_is_chosen_for_the_showers_that_suit_it() {
        let chosen = |meteors: Vec<Meteor>| solve::<Evacuation>(&Shower(&[&meteors[..]])).unwrap().1;
        assert_eq!(chosen(vec![Meteor::new(1, 1, 0)]), Method::Untouched);
        assert!(matches!(chosen(square(20, 1)), Method::Array(_)));
        assert!(matches!(chosen(square(80, 1)), Method::Bits(..)));
        let far_rubble = (40..80).flat_map(|x| [Meteor::new(x, 0, 0), Meteor::new(0, x, 0)]);
        assert!(matches!(chosen(far_rubble.chain(square(5, 1)).collect()), Method::Near(_)));
        let corridor = (0..2000).flat_map(|i| [[i, i, 9999], [i + 3, i, 0], [i, i + 3, 0]]);
        assert_eq!(chosen(corridor.map(Meteor::from).collect()), Method::Table);

        // Fences with a gap at alternate ends make the bits give up.
        let ground = (0..130).flat_map(|y| (0..130).map(move |x| [x, y, 9999]));
        let fences = (1..21).flat_map(|row| (0..120).map(move |x| [x + row % 2 * 10, 6 * row, 0]));
        let maze = ground.chain(fences).chain((0..130).map(|y| [129, y, 0]));
        assert!(matches!(chosen(maze.map(Meteor::from).collect()), Method::Array(_)));
    }
}
