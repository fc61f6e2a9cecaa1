//! What a page knows of each block of a panel.

use serde::Serialize;

use super::pack::{Decimals, Packed};
use crate::Cell;
use crate::view::figure::{Bitmap, Label, Panel, Text};

/// A board is scaled down past this many cells a side, which is what browsers can draw,
const LONGEST: usize = 8192;
/// or this many in all.
const MOST_CELLS: usize = 1100 * 1100;
/// The cells of a larger board have no numbers and no labelled values, to keep the page small.
const MOST_NUMBERS: usize = 1 << 19;

/// A value for each block, in row order. Where a block is more than one cell, it has no labels.
#[derive(Serialize, Default)]
pub struct Board {
    tones: Packed,
    /// 0 for none, or else one more than the label's place in [`arrows`].
    arrows: Packed,
    numbers: Decimals,
    /// 1 where a line or a marker is drawn over the number.
    covered: Packed,
    values: Vec<(Text, Decimals)>,
    /// What a group is, and 0 for none or else one more than the block's group.
    groups: Option<(Text, Packed)>,
}

impl Board {
    pub fn new(panel: &Panel) -> (Self, Bitmap) {
        let bitmap = Bitmap::new(panel, panel.extent, LONGEST, MOST_CELLS);
        let cells = |most: usize| {
            let is_labelled = !bitmap.is_scaled() && bitmap.tones.len() <= most;
            bitmap.samples().take_while(move |_| is_labelled)
        };
        let numbers = |number: &dyn Fn(Cell) -> Option<f64>| cells(MOST_NUMBERS).map(number).collect();
        let arrow = |cell| match (panel.tile)(cell).label {
            Some(Label::Arrow(dx, dy)) => (3 * dy + dx + 5) as i64,
            Some(Label::Outlet(dx, dy)) => (3 * dy + dx + 14) as i64,
            _ => 0,
        };
        let covered = std::cell::LazyCell::new(|| panel.covered(panel.extent));
        let board = Self {
            tones: bitmap.tones.iter().map(|tone| tone.index() as i64).collect(),
            arrows: cells(MOST_CELLS).map(arrow).collect(),
            numbers: numbers(&|cell| (panel.tile)(cell).number()),
            covered: cells(MOST_NUMBERS).map(|cell| covered.contains(&cell).into()).collect(),
            values: panel.values.iter().map(|(label, value)| (label.clone(), numbers(value))).collect(),
            groups: panel.groups.as_ref().map(|(meaning, group)| {
                let number = |cell| group(cell).map_or(0, |group| i64::from(group) + 1);
                (meaning.clone(), bitmap.shown_cells(panel).into_iter().map(number).collect())
            }),
        };
        (board, bitmap)
    }
}

/// Every arrow, and then every outlet, in row order of where it points.
pub fn arrows() -> impl Iterator<Item = Label> {
    [Label::Arrow, Label::Outlet]
        .into_iter()
        .flat_map(|label| (0..9).map(move |at| label(at % 3 - 1, at / 3 - 1)))
}
