//! One drawing of a grid: its cells, and the lines and markers on top.

use super::{Extent, LegendEntry, Line, Marker, Sample, Text};
use crate::Cell;
use crate::view::palette::{Ink, Tone};

/// Looks something up for a cell, at the moment when that cell is drawn.
pub type PerCell<'a, T> = Box<dyn Fn(Cell) -> T + 'a>;

/// A drawing of a grid. Only the cells that are drawn are looked up, so a huge grid costs nothing.
pub struct Panel<'a> {
    pub caption: String,
    pub extent: Extent,
    /// The cell to show when there is no room for all, and the part that deserves a close-up.
    pub focus: Option<(Cell, Extent)>,
    pub tile: PerCell<'a, Tile>,
    /// What the inks of the tiles mean. An entry is shown only if its ink is.
    pub legend: Vec<LegendEntry>,
    /// Rare cells that keep their tone however far a picture is scaled down. The last is on top.
    /// A terminal has no use for them.
    pub always_visible: Vec<Cell>,
    pub lines: Vec<Line<'a>>,
    pub markers: Vec<Marker>,
    /// What a page says of a picked cell: see [`Self::describe`].
    pub values: Vec<(Text, PerCell<'a, Option<f64>>)>,
    /// Cells with the same number light up on a page when one of them is picked; with what it says then.
    pub groups: Option<(Text, PerCell<'a, Option<u32>>)>,
}

impl<'a> Panel<'a> {
    pub fn new(
        extent: impl Into<Extent>,
        legend: Vec<LegendEntry>,
        tile: impl Fn(Cell) -> Tile + 'a,
    ) -> Self {
        let (caption, focus, always_visible, lines, markers, values, groups) = Default::default();
        let (extent, tile) = (extent.into(), Box::new(tile));
        Self { caption, extent, focus, tile, legend, always_visible, lines, markers, values, groups }
    }

    /// Draws the eye to `cell`, and to the part of the grid that holds it and `others`.
    pub fn focus_on(&mut self, cell: Cell, others: impl IntoIterator<Item = Cell>) {
        self.focus = Some((cell, self.extent.around(others.into_iter().chain([cell]), 6)));
    }

    /// Adds a labelled value to what a page says of a picked cell, where the cell has one. The
    /// number replaces `{}` in `label`: "reached at {}" and "hit at {}" give "Reached at 3, hit at 5".
    pub fn describe(&mut self, label: impl Into<Text>, value: impl Fn(Cell) -> Option<f64> + 'a) {
        self.values.push((label.into(), Box::new(value)));
    }

    /// The legend of the part in `extent`, given which inks its tiles have.
    pub fn legend_of(&self, extent: Extent, has: impl Fn(Ink) -> bool) -> Vec<LegendEntry> {
        let markers = || self.markers.iter().filter(|marker| extent.contains(marker.cell));
        let of_markers =
            markers().map(|marker| (Sample::Symbol(marker.symbol), marker.tone.ink(), &marker.meaning));
        let lines = self.lines.iter().filter(|line| line.cells.len() > 1);
        let lines = lines.filter(|line| line.crossed().any(|cell| extent.contains(cell)));
        let drawn = of_markers.chain(lines.map(|line| (Sample::Line, line.ink, &line.meaning)));
        let drawn = drawn.map(|(sample, ink, meaning)| LegendEntry { sample, ink, meaning: meaning.clone() });
        let is_used = |entry: &&LegendEntry| {
            has(entry.ink)
                || markers().any(|marker| marker.meaning.is_empty() && marker.tone.ink() == entry.ink)
        };
        LegendEntry::merge(drawn.chain(self.legend.iter().filter(is_used).cloned()))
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

    /// The number that is written in it.
    pub fn number(self) -> Option<f64> {
        if let Some(Label::Number(number)) = self.label { Some(number) } else { None }
    }
}

/// What is written in a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    /// An arrow, by its change in x and y. A pit has none, and is drawn as a dot.
    Arrow(isize, isize),
    /// An arrow in a ring, on a cell where paths end.
    Outlet(isize, isize),
    Number(f64),
}
