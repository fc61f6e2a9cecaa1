//! A panel's cells as pixels, scaled down if there are too many.

use super::{Extent, Panel};
use crate::Cell;
use crate::view::palette::{Ink, Tone};

/// A side is not scaled down below this many blocks, so that a long thin grid stays visible.
const THINNEST: usize = 32;

/// A tone for each block of cells.
pub struct Bitmap {
    pub extent: Extent,
    /// The width and height of a block, in cells.
    pub block: [usize; 2],
    /// The columns and rows of blocks.
    pub size: [usize; 2],
    /// In row order.
    pub tones: Vec<Tone>,
}

impl Bitmap {
    /// The part of `panel` in `extent`, in at most `longest` blocks a side and about `most` in all.
    pub fn new(panel: &Panel, extent: Extent, longest: usize, most: usize) -> Self {
        let to_fit_area = (extent.area() as f64 / most as f64).sqrt().ceil() as usize;
        let scale = extent.longer_side().div_ceil(longest).max(to_fit_area);
        let block = extent.size.map(|side| scale.min(side.div_ceil(THINNEST)));
        let size = [0, 1].map(|axis| extent.size[axis].div_ceil(block[axis]));
        let mut bitmap = Self { extent, block, size, tones: Vec::new() };
        bitmap.tones = bitmap.samples().map(|cell| (panel.tile)(cell).tone).collect();
        bitmap.rare_cells(panel).iter().for_each(|&cell| bitmap.paint(cell, (panel.tile)(cell).tone));
        if panel.is_crowded() {
            for line in &panel.lines {
                line.crossed().for_each(|cell| bitmap.paint(cell, line.ink.into()));
            }
        }
        bitmap
    }

    pub fn is_scaled(&self) -> bool {
        self.block != [1, 1]
    }

    /// One cell of each block, in row order.
    pub fn samples(&self) -> impl Iterator<Item = Cell> + use<> {
        self.extent.one_a_block(self.block)
    }

    /// The cells that are shown in place of their blocks' samples. Where such cells are common the
    /// samples show them anyway, and to favour them would hide all else.
    fn rare_cells<'a>(&self, panel: &'a Panel) -> &'a [Cell] {
        let are_rare = 4 * panel.always_visible.len() < self.size[0] * self.size[1];
        if self.is_scaled() && are_rare { &panel.always_visible } else { &[] }
    }

    /// The cell whose tone each block has, in row order.
    pub fn shown_cells(&self, panel: &Panel) -> Vec<Cell> {
        let mut cells: Vec<_> = self.samples().collect();
        for &cell in self.rare_cells(panel) {
            if let Some(index) = self.index(cell) {
                cells[index] = cell;
            }
        }
        cells
    }

    /// The place in `tones` of the block that holds `cell`.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [column, row] = self.extent.position(cell)?;
        Some(row / self.block[1] * self.size[0] + column / self.block[0])
    }

    fn paint(&mut self, cell: Cell, tone: Tone) {
        if let Some(index) = self.index(cell) {
            self.tones[index] = tone;
        }
    }

    /// Tells whether some block has an ink.
    pub fn inks(&self) -> impl Fn(Ink) -> bool + use<> {
        let mut present = [false; Ink::ALL.len()];
        self.tones.iter().for_each(|tone| present[tone.ink() as usize] = true);
        move |ink| present[ink as usize]
    }
}
