//! What a case must offer: to the shrinker, to the built-in problems' code, and to the user.
//! Only [`Case`] is exported, so no other crate can implement or call the other two traits.

use std::ops::RangeInclusive;

use super::mistake::Mistake;
use super::{Dice, Family};
use crate::Shape;
use crate::formats::{self, Text};

/// One input of a built-in contest problem.
pub trait Case: BuiltIn {
    /// The problem's name on the command line.
    const PROBLEM: &'static str;
    /// The sides of a square case that the judge allows.
    const SIDES: RangeInclusive<usize>;

    /// The case exactly as a judge writes it.
    fn text(&self, markers: Markers) -> String;

    /// What a right program prints.
    ///
    /// # Panics
    /// On a case that the solver refuses. No case that was generated or read is refused.
    fn answer(&self) -> i64;

    /// Whether one can follow it by hand: at most 12 cells and 6 commands, or 6 meteors.
    fn is_tiny(&self) -> bool {
        !self.weight().is_large
    }

    /// The generator with this name. `mazeway gen --help` lists them.
    fn family(name: &str) -> Option<&'static Family<Self>> {
        Self::FAMILIES.iter().find(|family| family.name == name)
    }
}

/// What we know about a built-in problem.
pub trait BuiltIn: Shrinkable + 'static {
    /// The generators. The first is plain random input, and one is named `tiny`.
    const FAMILIES: &'static [Family<Self>];
    /// The well-known ways to get the problem wrong.
    const MISTAKES: &'static [Mistake<Self>];

    /// Reads the next case, as leniently as the solvers do.
    fn read(text: &mut Text) -> formats::Result<Option<Self>>;

    /// The first of the judge's limits that the case is past.
    fn violation(&self) -> Option<Violation>;
}

/// A case that the shrinker can work on. The cases that it makes need not be legal.
pub trait Shrinkable: Clone + Send + Sync {
    fn weight(&self) -> Weight;

    /// Ways to make it lighter, those that take out the most first.
    fn reductions(&self) -> Vec<Reduction<'_, Self>>;

    /// The case with one random change.
    fn mutated(&self, dice: &mut Dice) -> Self;
}

/// Of two cases, the lighter one is the simpler.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// Whether it is too large to follow by hand.
    pub is_large: bool,
    /// How many cells, commands, meteors or the like it has.
    pub size: usize,
    /// What decides between cases of one size, such as the number of walls.
    pub details: [usize; 2],
}

/// Builds a simpler case on demand, since most are never tried.
pub type Reduction<'a, C> = Box<dyn Fn() -> C + Sync + 'a>;

/// The letters for a maze's start and exit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Markers {
    /// `R` and `E`, as at ICPC Pacific Northwest and on Codeforces.
    #[default]
    RobotExit,
    /// `S` and `G`, as at ICPC Mid-Central and on Kattis.
    StartGoal,
}

impl Markers {
    /// The pair that the text of a maze uses.
    pub(crate) fn used_in(text: &[u8]) -> Self {
        let mut text = Text::new(text);
        while let Ok(Some(line)) = text.line() {
            let symbols = || line.symbols().map(|(_, symbol)| symbol.to_ascii_uppercase());
            if symbols().all(|symbol| b".#SG".contains(&symbol)) && symbols().any(|symbol| symbol == b'G') {
                return Self::StartGoal;
            }
        }
        Self::RobotExit
    }

    pub(super) const fn letters(self) -> (char, char) {
        match self {
            Self::RobotExit => ('R', 'E'),
            Self::StartGoal => ('S', 'G'),
        }
    }
}

/// A place where a case is past the judge's limits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    /// The line of [`Case::text`], from 0.
    pub line: usize,
    /// The word of that line, from 0.
    pub word: usize,
    /// What the judge would give instead.
    pub message: String,
}

impl Violation {
    /// The violation at a line and word, if `found` is outside `limits`.
    pub(super) fn outside(
        (line, word): (usize, usize),
        what: &str,
        found: usize,
        limits: RangeInclusive<usize>,
    ) -> Option<Self> {
        let message =
            || format!("expected {what} from {} to {}, found {found}", limits.start(), limits.end());
        (!limits.contains(&found)).then(|| Self { line, word, message: message() })
    }

    /// The violation in a header of rows and columns.
    pub(super) fn in_header(shape: Shape, limits: RangeInclusive<usize>) -> Option<Self> {
        Self::outside((0, 0), "a number of rows", shape.height(), limits.clone())
            .or_else(|| Self::outside((0, 1), "a number of columns", shape.width(), limits))
    }
}

/// An answer as a judge expects it: -1 for "there is none".
pub(super) fn printed(answer: Option<usize>) -> i64 {
    answer.map_or(-1, |answer| answer as i64)
}
