//! Well-known mistakes, each with a model of the program that makes it.

use super::{Case, Dice};
use crate::{Cell, Direction, Shape};

/// More steps than a compiled program takes in two seconds.
pub(super) const TOO_MANY_STEPS: u64 = 4_000_000_000;

/// How many random cases are tried for a fresh example, before the last one is varied instead.
const TRIES: usize = 32;

/// A case shows a mistake if so many of its variants all fail on it.
const TYPICAL_VARIANTS: usize = 8;

/// What a program with a mistake does on a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prediction {
    /// It prints this, which may be right.
    Prints(i64),
    /// It prints something wrong or crashes, depending on how it is written.
    Fails,
    /// It crashes.
    Crashes,
    /// It runs out of time, or of memory first.
    Hangs,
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
    /// What the program does, to follow "Your program".
    behaviour: &'static str,
    /// What is right.
    rule: &'static str,
    /// The family that shows it.
    family: &'static str,
    model: Model<C>,
}

#[derive(Debug)]
enum Model<C> {
    /// From a case and its right answer.
    Single(fn(&C, i64) -> Prediction),
    /// The result depends on a choice that is no mistake, such as the order of the moves. This has
    /// the number of choices, and the model for a case and one choice.
    Variants(usize, fn(&C, usize) -> Prediction),
}

impl<C: Case> Mistake<C> {
    /// A mistake that tiny cases show.
    pub(super) const fn new(
        name: &'static str,
        behaviour: &'static str,
        rule: &'static str,
        model: fn(&C, i64) -> Prediction,
    ) -> Self {
        Self { name, behaviour, rule, family: "tiny", model: Model::Single(model) }
    }

    /// As [`Self::new`], for a mistake with `count` variants.
    pub(super) const fn with_variants(
        name: &'static str,
        behaviour: &'static str,
        rule: &'static str,
        count: usize,
        model: fn(&C, usize) -> Prediction,
    ) -> Self {
        Self { name, behaviour, rule, family: "tiny", model: Model::Variants(count, model) }
    }

    /// What the `program` does and what is right, in two sentences.
    pub fn explain(&self, program: &str) -> String {
        format!("{program} {}. {}.", self.behaviour, self.rule)
    }

    /// The same, but only large cases of `family` show it.
    pub(super) const fn needs(self, family: &'static str) -> Self {
        Self { family, ..self }
    }

    /// Whether a tiny case can show it.
    pub fn shows_on_tiny(&self) -> bool {
        self.family == "tiny"
    }

    /// What each variant of a program with this mistake does on a legal `case` whose answer is `right`.
    pub(super) fn predictions(&self, case: &C, right: i64) -> impl Iterator<Item = Prediction> {
        let count = if let Model::Variants(count, _) = self.model { count } else { 1 };
        (0..count).map(move |variant| match self.model {
            Model::Single(model) => model(case, right),
            Model::Variants(_, model) => model(case, variant),
        })
    }

    /// Whether such programs can be expected to fail on the case.
    pub fn shows_on(&self, case: &C, right: i64) -> bool {
        self.predictions(case, right).take(TYPICAL_VARIANTS).all(|does| does != Prediction::Prints(right))
    }

    /// Whether any such program fails on the case. On a large case, only a sample is tried.
    pub fn may_show_on(&self, case: &C, right: i64) -> bool {
        let variants = if case.weight().size < 100 { usize::MAX } else { 4 * TYPICAL_VARIANTS };
        self.predictions(case, right).take(variants).any(|does| does != Prediction::Prints(right))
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
            let fits = next.is_tiny() && next.violation().is_none() && self.shows_on(&next, next.answer());
            if fits { next } else { example }
        })
    }
}

/// Where a step leads for a program that numbers the cells in row order and tests only the number.
pub(super) fn wrapped(shape: Shape, cell: Cell, direction: Direction) -> Option<Cell> {
    let (dx, dy) = direction.delta();
    let index = shape.index(cell).checked_add_signed(dx + dy * shape.width() as isize)?;
    (index < shape.area()).then(|| shape.cell(index))
}
