//! Which cases to run, and in which order.
//!
//! A Java program gets through a hundred cases in ten seconds, so the first hundred must tell the
//! most. They are a tiny example of each known mistake, then the few large cases that the other
//! mistakes need. After them comes an endless mix, in which sizes grow.

use super::{Case, Dice, Family, Mistake};

/// A case, and a name that tells where it came from.
pub type Named<C> = (String, C);

/// One line of a schedule.
enum Source<C: 'static> {
    Example(&'static Mistake<C>),
    Family(&'static Family<C>, usize),
}

impl<C: Case> Source<C> {
    fn draw(self, dice: &mut Dice) -> Named<C> {
        match self {
            Self::Example(mistake) => (against(mistake), mistake.example(dice)),
            Self::Family(family, side) => (format!("{}-{side}", family.name), family.draw(dice, side)),
        }
    }
}

fn against<C>(mistake: &Mistake<C>) -> String {
    format!("against-{}", mistake.name)
}

fn mistakes<C: Case>(tiny: bool) -> impl Iterator<Item = &'static Mistake<C>> {
    C::MISTAKES.iter().filter(move |mistake| mistake.shows_on_tiny() == tiny)
}

fn examples<C: Case>(tiny: bool) -> impl Iterator<Item = Source<C>> {
    mistakes(tiny).map(Source::Example)
}

/// The families whose cases grow with their side.
fn sized<C: Case>() -> impl Iterator<Item = &'static Family<C>> + Clone {
    C::FAMILIES.iter().filter(|family| family.name != "tiny")
}

fn each_family<C: Case>(side: usize) -> impl Iterator<Item = Source<C>> {
    sized().map(move |family| Source::Family(family, side))
}

/// Tiny cases without end. Every other one is an example of a mistake, which makes it a hard one.
pub(super) fn tiny_cases<C: Case>(mut dice: Dice) -> impl Iterator<Item = Named<C>> {
    let family = C::family("tiny").expect("each problem has a tiny family");
    let mut streams: Vec<_> =
        mistakes(true).map(|mistake| (mistake, mistake.examples(dice.fork()))).collect();
    (0..streams.len()).cycle().flat_map(move |turn| {
        let (mistake, examples) = &mut streams[turn];
        let plain = ("tiny".to_owned(), family.draw(&mut dice, *C::SIDES.end()));
        std::iter::once(plain).chain(examples.next().map(|example| (against(mistake), example)))
    })
}

/// The legal cases of a stress test, without end.
///
/// ```
/// use mazeway::judge::{Case, Shower, schedule};
///
/// assert!(schedule::<Shower>(1).take(10).all(|(_, case)| case.is_tiny()));
/// ```
pub fn schedule<C: Case>(seed: u64) -> impl Iterator<Item = Named<C>> {
    let mut dice = Dice::new(seed);
    let (mut tiny, mut drawing) = (tiny_cases(dice.fork()), dice.fork());
    let opening = examples(true).chain(each_family(7)).chain(examples(false));
    let (least, most) = C::SIDES.into_inner();
    let (mut middling, mut large) = (sized().cycle(), sized().cycle());
    let first_pass = 8 * sized::<C>().count();
    let mix = (0..).map_while(move |turn: usize| {
        let source = if turn % if turn < first_pass { 8 } else { 64 } == 7 {
            let side = if turn < first_pass || dice.one_in(2) { most } else { dice.between(most / 2, most) };
            Source::Family(large.next()?, side)
        } else if turn % 2 == 1 {
            Source::Family(middling.next()?, dice.magnitude(least.max(4), most.min(12 + turn / 16)))
        } else {
            return tiny.next();
        };
        Some(source.draw(&mut dice))
    });
    opening.map(move |source| source.draw(&mut drawing)).chain(mix)
}

/// A test set for a judge: examples of every known mistake, and each family at three sizes. The
/// names do not depend on the seed, and some occur twice.
pub fn suite<C: Case>(seed: u64) -> impl Iterator<Item = Named<C>> {
    let (mut dice, most) = (Dice::new(seed), *C::SIDES.end());
    let small = examples(true).chain(examples(true)).chain(each_family(7)).chain(each_family(20));
    small.chain(each_family(most)).chain(examples(false)).map(move |source| source.draw(&mut dice))
}
