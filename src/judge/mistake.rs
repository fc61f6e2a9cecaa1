//! Well-known mistakes, each with a model of the program that makes it.

use super::{Case, Dice};
use crate::{Cell, Direction, Shape};

/// More steps than a compiled program takes in two seconds.
pub(super) const TOO_MANY_STEPS: u64 = 4_000_000_000;

/// How many draws a fresh example is worth.
const TRIES: usize = 32;

/// What a program with a mistake does on a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prediction {
    /// It prints this, which may be right.
    Prints(i64),
    /// It prints something wrong or crashes; which, depends on how it is written.
    Garbles,
    /// It crashes.
    Crashes,
    /// It runs out of time, or of memory first.
    Stalls,
}

impl Prediction {
    /// This if the mistake `shows`, and otherwise the `right` answer.
    pub(super) fn when(self, shows: bool, right: i64) -> Self {
        if shows { self } else { Self::Prints(right) }
    }
}

/// One way to get a problem wrong.
#[derive(Debug)]
pub struct Mistake<C> {
    /// A short name.
    pub name: &'static str,
    /// What the program does, and what is right.
    pub about: &'static str,
    /// The family that shows it.
    family: &'static str,
    /// From a case and its right answer.
    model: fn(&C, i64) -> Prediction,
}

impl<C: Case> Mistake<C> {
    /// A mistake that tiny cases show.
    pub(super) const fn new(
        name: &'static str,
        about: &'static str,
        model: fn(&C, i64) -> Prediction,
    ) -> Self {
        Self { name, about, family: "tiny", model }
    }

    /// The same, but only large cases of `family` show it.
    pub(super) const fn needs(self, family: &'static str) -> Self {
        Self { family, ..self }
    }

    /// Whether a tiny case can show it.
    pub fn shows_on_tiny(&self) -> bool {
        self.family == "tiny"
    }

    /// What a program with this mistake does on a legal `case` whose answer is `right`.
    pub fn predict(&self, case: &C, right: i64) -> Prediction {
        (self.model)(case, right)
    }

    /// Whether that program fails on the case.
    pub fn shows_on(&self, case: &C, right: i64) -> bool {
        self.predict(case, right) != Prediction::Prints(right)
    }

    /// A random legal case that shows the mistake: a tiny one if any does.
    pub fn example(&self, dice: &mut Dice) -> C {
        self.among(usize::MAX, dice).expect("the family shows the mistake")
    }

    /// Examples without end. Where fresh ones are rare, each is the last one changed at random.
    pub(super) fn examples(&self, mut dice: Dice) -> impl Iterator<Item = C> {
        let mut last: Option<C> = None;
        std::iter::repeat_with(move || {
            let next = match last.take() {
                None => self.example(&mut dice),
                Some(last) => self.among(TRIES, &mut dice).unwrap_or_else(|| self.varied(last, &mut dice)),
            };
            last.insert(next).clone()
        })
    }

    /// The first example among so many `draws` from the family.
    fn among(&self, draws: usize, dice: &mut Dice) -> Option<C> {
        let family = C::family(self.family).expect("each mistake names a family of its problem");
        (0..draws).map(|_| family.draw(dice, *C::SIDES.end())).find(|case| self.shows_on(case, case.answer()))
    }

    fn varied(&self, example: C, dice: &mut Dice) -> C {
        (0..4 * TRIES).fold(example, |example, _| {
            let next = example.mutated(dice);
            let fits = next.is_tiny() && next.breach().is_none() && self.shows_on(&next, next.answer());
            if fits { next } else { example }
        })
    }
}

/// Where a step leads for a program that numbers the cells in row order and tests only the number.
pub(super) fn wrapped(shape: Shape, cell: Cell, way: Direction) -> Option<Cell> {
    let (dx, dy) = way.delta();
    let index = shape.index(cell).checked_add_signed(dx + dy * shape.width() as isize)?;
    (index < shape.area()).then(|| shape.cell(index))
}
