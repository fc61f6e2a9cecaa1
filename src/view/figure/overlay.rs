//! What is drawn on top of the cells: lines and markers.

use std::borrow::Cow;

use super::Text;
use crate::view::palette::{Ink, Tone};
use crate::{Cell, Direction};

/// The step of a replay at which the answer shows.
pub const WITH_ANSWER: usize = u32::MAX as usize;

/// Straight pieces from each of some cells to the next, which may lie at any angle and distance.
#[derive(Debug, Clone)]
pub struct Line<'a> {
    pub cells: Cow<'a, [Cell]>,
    pub style: LineStyle,
    pub ink: Ink,
    /// Its words in the legend. With none, it is left out of the legend.
    pub meaning: Text,
    /// The step of a replay from which it shows.
    pub since: usize,
}

/// The look of a [`Line`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LineStyle {
    /// A bold line through the middles of the cells, such as a route.
    Path,
    /// A line through the middles that is so many pixels wide at any scale, such as a stream.
    Width(f32),
    /// A thin line through the top left corners of the cells, such as the outline of a catchment.
    /// A terminal leaves it out.
    Outline,
    /// One step of a robot, as an arrow that keeps to the right, since the robot may come back.
    Step,
}

impl<'a> Line<'a> {
    /// A line that is part of the answer.
    pub fn new(
        cells: impl Into<Cow<'a, [Cell]>>,
        style: LineStyle,
        ink: Ink,
        meaning: impl Into<Text>,
    ) -> Self {
        Self { cells: cells.into(), style, ink, meaning: meaning.into(), since: WITH_ANSWER }
    }

    /// The path that is the answer.
    pub fn path(cells: impl Into<Cow<'a, [Cell]>>, meaning: impl Into<Text>) -> Self {
        Self::new(cells, LineStyle::Path, Ink::Path, meaning)
    }

    /// The two ends, and the cells at which it turns.
    pub(super) fn corners(&self) -> impl Iterator<Item = Cell> {
        let is_straight = |at: usize| match self.cells.get(at.wrapping_sub(1)..at + 2) {
            Some(&[before, cell, after]) => offset(before, cell) == offset(cell, after),
            _ => false,
        };
        self.cells.iter().enumerate().filter(move |&(at, _)| !is_straight(at)).map(|(_, &cell)| cell)
    }

    /// The cells along it, each one step from the last, diagonal steps included.
    pub fn crossed(&self) -> impl Iterator<Item = Cell> {
        let piece = |ends: &[Cell]| {
            let (from, [dx, dy]) = (ends[0], offset(ends[0], ends[1]));
            let steps = dx.abs().max(dy.abs());
            let moved = move |at: usize, by: isize, step: isize| {
                let part = if step == steps { by } else { (2 * by * step + steps).div_euclid(2 * steps) };
                at.wrapping_add_signed(part)
            };
            (1..=steps).map(move |step| Cell::new(moved(from.x, dx, step), moved(from.y, dy, step)))
        };
        self.cells.first().copied().into_iter().chain(self.cells.windows(2).flat_map(piece))
    }
}

fn offset(from: Cell, to: Cell) -> [isize; 2] {
    [to.x.wrapping_sub(from.x) as isize, to.y.wrapping_sub(from.y) as isize]
}

/// A symbol on a cell.
#[derive(Debug, Clone)]
pub struct Marker {
    pub cell: Cell,
    pub symbol: Symbol,
    pub tone: Tone,
    /// Its words in the legend. With none, the panel's own entry for its ink explains it.
    pub meaning: Text,
    /// What a page says of this one marker when it is picked, such as a name and a deadline.
    pub description: String,
    /// The step of a replay from which it shows.
    pub since: usize,
}

impl Marker {
    /// A letter that is part of the question.
    pub fn badge(cell: Cell, letter: char, ink: Ink, meaning: impl Into<Text>) -> Self {
        Self { since: 0, ..Self::answer(cell, Symbol::Badge(letter), ink, meaning) }
    }

    /// A marker that is part of the answer.
    pub fn answer(cell: Cell, symbol: Symbol, tone: impl Into<Tone>, meaning: impl Into<Text>) -> Self {
        let (tone, meaning) = (tone.into(), meaning.into());
        Self { cell, symbol, tone, meaning, description: String::new(), since: WITH_ANSWER }
    }
}

/// The look of a [`Marker`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    /// A letter on a disc.
    Badge(char),
    /// A small disc, of which there may be thousands.
    Dot,
    Ring,
    /// A ring that leaves the whole cell in view.
    WideRing,
    /// A bar along one side of the cell.
    Bump(Direction),
}
