//! What the three problems have in common.

use std::ops::RangeInclusive;

use super::{Dice, Family, Mistake};
use crate::Shape;
use crate::formats::{self, Text};

/// One input of a contest problem.
pub trait Case: Clone + Send + Sync + 'static {
    /// The problem's name on the command line.
    const PROBLEM: &'static str;
    /// The sides of a square case that the judge allows.
    const SIDES: RangeInclusive<usize>;
    /// The generators. The first is plain random input, and one is named `tiny`.
    const FAMILIES: &'static [Family<Self>];
    /// The well-known ways to get the problem wrong.
    const MISTAKES: &'static [Mistake<Self>];

    /// Reads the next case, as leniently as the solvers do.
    fn read(text: &mut Text) -> formats::Result<Option<Self>>;

    /// The case exactly as a judge writes it.
    fn text(&self, markers: Markers) -> String;

    /// What a right program prints.
    ///
    /// # Panics
    /// On a case that the solver refuses, which none that was generated or read is.
    fn answer(&self) -> i64;

    /// The first of the judge's limits that the case is past.
    fn breach(&self) -> Option<Breach>;

    /// Whether one can follow it by hand: at most 12 cells and 6 commands, or 6 meteors.
    fn is_tiny(&self) -> bool;

    /// Of two cases, the lighter one is the simpler.
    fn weight(&self) -> [usize; 3];

    /// Ways to make it lighter, the boldest first. What they give need not be legal.
    fn reductions(&self) -> Vec<Reduction<'_, Self>>;

    /// The case with one random change, which need not be legal.
    fn mutated(&self, dice: &mut Dice) -> Self;

    /// The family with this name.
    fn family(name: &str) -> Option<&'static Family<Self>> {
        Self::FAMILIES.iter().find(|family| family.name == name)
    }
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
    pub fn used_in(text: &[u8]) -> Self {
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
pub struct Breach {
    /// The line of [`Case::text`], from 0.
    pub line: usize,
    /// The word of that line, from 0.
    pub word: usize,
    /// What the judge would give instead.
    pub message: String,
}

impl Breach {
    /// The breach at a line and word, if `found` is outside `limits`.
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

    /// The breach in a header of rows and columns.
    pub(super) fn in_header(shape: Shape, limits: RangeInclusive<usize>) -> Option<Self> {
        Self::outside((0, 0), "a number of rows", shape.height(), limits.clone())
            .or_else(|| Self::outside((0, 1), "a number of columns", shape.width(), limits))
    }
}

/// An answer as a judge expects it: -1 for "there is none".
pub(super) fn printed(answer: Option<usize>) -> i64 {
    answer.map_or(-1, |answer| answer as i64)
}
