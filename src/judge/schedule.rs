//! Which cases to run, and in which order.
//!
//! A Java program gets through about a hundred cases in ten seconds, so the most useful come
//! first: a tiny example of each known mistake, a small case of each family, and the few large cases
//! that the other mistakes need. After them comes an endless mix, in which sizes grow.

use std::iter::once;

use super::mistake::Mistake;
use super::{Case, Dice, Family};

/// Sides at which each family already has its shape.
const SMALL: usize = 7;
const MEDIUM: usize = 20;

/// How one case of a schedule is made.
enum Recipe<C: 'static> {
    Example(&'static Mistake<C>),
    Family(&'static Family<C>, usize),
}

impl<C: Case> Recipe<C> {
    fn name(&self) -> String {
        match self {
            Self::Example(mistake) => format!("against-{}", mistake.name),
            Self::Family(family, side) => format!("{}-size-{side}", family.name),
        }
    }

    fn draw(&self, dice: &mut Dice) -> C {
        match self {
            Self::Example(mistake) => mistake.example(dice),
            Self::Family(family, side) => family.draw(dice, *side),
        }
    }
}

fn mistakes<C: Case>(tiny: bool) -> impl Iterator<Item = &'static Mistake<C>> {
    C::MISTAKES.iter().filter(move |mistake| mistake.shows_on_tiny() == tiny)
}

fn examples<C: Case>(tiny: bool) -> impl Iterator<Item = Recipe<C>> {
    mistakes(tiny).map(Recipe::Example)
}

/// The families whose cases grow with their side.
fn sized<C: Case>() -> impl Iterator<Item = &'static Family<C>> + Clone {
    C::FAMILIES.iter().filter(|family| family.name != "tiny")
}

fn each_family<C: Case>(side: usize) -> impl Iterator<Item = Recipe<C>> {
    sized().map(move |family| Recipe::Family(family, side))
}

/// Tiny cases without end. Every other one is an example of a mistake, which makes it a hard one.
pub(crate) fn tiny_cases<C: Case>(mut dice: Dice) -> impl Iterator<Item = C> {
    let family = C::family("tiny").expect("each problem has a tiny family");
    let mut examples: Vec<_> = mistakes(true).map(|mistake| mistake.examples(dice.fork())).collect();
    let turns = (0..examples.len()).cycle();
    turns.flat_map(move |turn| once(family.draw(&mut dice, *C::SIDES.end())).chain(examples[turn].next()))
}

/// The legal cases of a stress test, without end.
///
/// ```
/// use mazeway::judge::{Case, Shower, schedule};
///
/// assert!(schedule::<Shower>(1).take(10).all(|case| case.is_tiny()));
/// ```
pub fn schedule<C: Case>(seed: u64) -> impl Iterator<Item = C> {
    let mut dice = Dice::new(seed);
    let mix = mix(dice.fork());
    let opening = examples(true).chain(each_family(SMALL)).chain(examples(false));
    opening.map(move |recipe| recipe.draw(&mut dice)).chain(mix)
}

/// Tiny cases in turn with each family at a random side. Large cases cost the most, so once each
/// family has had one they become rare.
fn mix<C: Case>(mut dice: Dice) -> impl Iterator<Item = C> {
    let (mut tiny, mut growing, mut large) = (tiny_cases(dice.fork()), sized().cycle(), sized().cycle());
    let (most, first_pass) = (*C::SIDES.end(), 8 * sized::<C>().count());
    (0..).map_while(move |turn: usize| {
        let (family, side) = match turn {
            _ if turn.is_multiple_of(2) => return tiny.next(),
            _ if turn % 8 == 7 && turn < first_pass => (large.next()?, most),
            _ if turn % 128 == 7 => (large.next()?, most),
            _ if turn % 128 == 71 => (large.next()?, dice.between(most / 2, most)),
            _ => (growing.next()?, dice.magnitude(4, most.min(12 + turn / 16))),
        };
        Some(family.draw(&mut dice, side))
    })
}

/// A test set for a judge: examples of every known mistake, and each family at three sizes. Each
/// case has a name that does not depend on the seed; some names occur twice.
pub fn suite<C: Case>(seed: u64) -> impl Iterator<Item = (String, C)> {
    let mut dice = Dice::new(seed);
    let families = [SMALL, MEDIUM, *C::SIDES.end()].into_iter().flat_map(each_family);
    let recipes = examples(true).chain(examples(true)).chain(families).chain(examples(false));
    recipes.map(move |recipe| (recipe.name(), recipe.draw(&mut dice)))
}
