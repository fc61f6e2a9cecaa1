//! One drawing of a grid: its cells, the walks over them, and marks on top.

use super::Window;
use crate::view::palette::{Ink, Tone};

use crate::{Cell, Direction};

/// A drawing of a grid. Cells are looked up as they are drawn, so a huge grid costs nothing here.
pub struct Panel<'a> {
    pub caption: String,
    pub window: Window,
    /// The cell to show when there is no room for all, and the part that deserves a close-up.
    pub focus: Option<(Cell, Window)>,
    pub tile: Box<dyn Fn(Cell) -> Tile + 'a>,
    /// What the tiles' inks mean.
    pub meanings: Vec<Key>,
    /// Rare cells that keep their tone however far the drawing is scaled down. The last is on top.
    pub spots: Vec<Cell>,
    pub walks: Vec<Walk>,
    pub marks: Vec<Mark>,
}

impl<'a> Panel<'a> {
    pub fn new(window: impl Into<Window>, meanings: Vec<Key>, tile: impl Fn(Cell) -> Tile + 'a) -> Self {
        let (spots, walks, marks) = Default::default();
        let (caption, window, tile) = (String::new(), window.into(), Box::new(tile));
        Self { caption, window, focus: None, tile, meanings, spots, walks, marks }
    }

    /// Draws the eye to `cell`, and to the part of the grid that holds it and `others`.
    pub fn focus_on(&mut self, cell: Cell, others: impl IntoIterator<Item = Cell>) {
        self.focus = Some((cell, self.window.round(others.into_iter().chain([cell]), 6)));
    }

    /// The key to `window`, given which inks its tiles have.
    pub fn legend(&self, window: Window, has: impl Fn(Ink) -> bool) -> Vec<Key> {
        let is_inside = |cell: &Cell| window.place(*cell).is_some();
        let marks = self.marks.iter().filter(|mark| is_inside(&mark.cell));
        let marks = marks.map(|mark| (Glyph::Sign(mark.sign), mark.ink, mark.meaning));
        let walks = self.walks.iter().filter(|walk| walk.cells.len() > 1 && walk.cells.iter().any(is_inside));
        let drawn = marks.chain(walks.map(|walk| (Glyph::Line, walk.ink, walk.meaning)));
        let drawn = drawn.map(|(glyph, ink, meaning)| Key { glyph, ink, meaning });
        Key::merge(drawn.chain(self.meanings.iter().filter(|key| has(key.ink)).cloned()))
    }
}

/// How one cell looks.
#[derive(Debug, Clone, Copy)]
pub struct Tile {
    pub tone: Tone,
    /// Shown where there is room.
    pub label: Option<Label>,
}

impl Tile {
    pub fn plain(tone: impl Into<Tone>) -> Self {
        Self { tone: tone.into(), label: None }
    }

    pub fn labelled(tone: impl Into<Tone>, label: Label) -> Self {
        Self { tone: tone.into(), label: Some(label) }
    }
}

/// What is written in a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    /// By its change in x and y; a pit has none.
    Arrow(isize, isize),
    Number(f64),
}

/// A line through cells, each beside the last.
#[derive(Debug, Clone)]
pub struct Walk {
    pub cells: Vec<Cell>,
    pub ink: Ink,
    pub meaning: &'static str,
    /// Whether it is one move of a robot that may come back the same way, and so keeps to the right.
    pub in_lane: bool,
    /// The step of a replay from which it shows.
    pub since: usize,
}

impl Walk {
    /// The `since` of what shows only with the answer.
    pub const AT_END: usize = u32::MAX as usize;

    /// The walk that is the answer.
    pub fn answer(cells: Vec<Cell>, meaning: &'static str) -> Self {
        Self { cells, ink: Ink::Walk, meaning, in_lane: false, since: Self::AT_END }
    }
}

/// A sign on a cell.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub cell: Cell,
    pub sign: Sign,
    pub ink: Ink,
    pub meaning: &'static str,
    /// The step of a replay from which it shows.
    pub since: usize,
}

impl Mark {
    /// A mark that is part of the question.
    pub fn badge(cell: Cell, letter: char, ink: Ink, meaning: &'static str) -> Self {
        Self { cell, sign: Sign::Badge(letter), ink, meaning, since: 0 }
    }

    /// A mark that is part of the answer.
    pub fn finding(cell: Cell, sign: Sign, ink: Ink, meaning: &'static str) -> Self {
        Self { cell, sign, ink, meaning, since: Walk::AT_END }
    }
}

/// The look of a [`Mark`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// A letter on a disc.
    Badge(char),
    Ring,
    /// A ring that leaves the whole cell in view.
    WideRing,
    /// A bar along one side of the cell.
    Bump(Direction),
}

/// A line of a legend.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    pub glyph: Glyph,
    pub ink: Ink,
    pub meaning: &'static str,
}

impl Key {
    /// One legend from `keys`: each once, with marks first and the background last.
    pub fn merge(keys: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut legend: Vec<Self> = Vec::new();
        for key in keys {
            if !legend.iter().any(|known| (known.ink, known.meaning) == (key.ink, key.meaning)) {
                legend.push(key);
            }
        }
        legend.sort_by_key(|key| match key.glyph {
            Glyph::Sign(Sign::Badge(_)) => 0,
            Glyph::Line => 1,
            Glyph::Sign(_) => 2,
            _ if matches!(key.ink, Ink::Open | Ink::Wall | Ink::Void) => 4,
            Glyph::Swatch | Glyph::Ramp(_) => 3,
        });
        legend
    }

    pub fn swatch(ink: Ink, meaning: &'static str) -> Self {
        Self { glyph: Glyph::Swatch, ink, meaning }
    }

    pub fn ramp(ink: Ink, ends: [String; 2], meaning: &'static str) -> Self {
        Self { glyph: Glyph::Ramp(ends), ink, meaning }
    }
}

/// The sample in a [`Key`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Glyph {
    Swatch,
    /// With the values at its two ends.
    Ramp([String; 2]),
    Line,
    Sign(Sign),
}
