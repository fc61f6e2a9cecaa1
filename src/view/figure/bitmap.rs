//! A panel's cells as pixels, scaled down if there are too many.

use super::{Panel, Window};
use crate::Cell;
use crate::view::palette::{Ink, Tone};

/// A side is not scaled down below this many blocks, so that a long thin grid stays visible.
const THINNEST: usize = 32;

/// A tone for each block of cells.
pub struct Bitmap {
    pub window: Window,
    /// The width and height of a block, in cells.
    pub block: [usize; 2],
    /// The columns and rows of blocks.
    pub size: [usize; 2],
    /// In row order.
    pub tones: Vec<Tone>,
}

impl Bitmap {
    /// The part of `panel` in `window`, in at most `longest` blocks a side and about `most` in all.
    pub fn new(panel: &Panel, window: Window, longest: usize, most: usize) -> Self {
        let to_fit_area = (window.area() as f64 / most as f64).sqrt().ceil() as usize;
        let scale = window.longer_side().div_ceil(longest).max(to_fit_area);
        let block = window.size.map(|side| scale.min(side.div_ceil(THINNEST)));
        let size = [0, 1].map(|axis| window.size[axis].div_ceil(block[axis]));
        let mut bitmap = Self { window, block, size, tones: Vec::new() };
        bitmap.tones = bitmap.samples().map(|cell| (panel.tile)(cell).tone).collect();
        // Where spots are common the samples show them, and to favour them would hide all else.
        if bitmap.is_scaled() && 4 * panel.spots.len() < bitmap.tones.len() {
            panel.spots.iter().for_each(|&cell| bitmap.paint(cell, (panel.tile)(cell).tone));
        }
        if panel.is_crowded() {
            for walk in &panel.walks {
                walk.cells.iter().for_each(|&cell| bitmap.paint(cell, walk.ink.into()));
            }
        }
        bitmap
    }

    pub fn is_scaled(&self) -> bool {
        self.block != [1, 1]
    }

    /// One cell of each block, in row order. It is not the same one in every block, or a maze with
    /// walls on its even rows could come out as all wall.
    pub fn samples(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { window, block: [width, height], size: [columns, rows], .. } = *self;
        let sample = move |column: usize, row: usize| {
            let place = [column * width + row % width, row * height + column % height];
            window.cell([0, 1].map(|axis| place[axis].min(window.size[axis] - 1)))
        };
        (0..rows).flat_map(move |row| (0..columns).map(move |column| sample(column, row)))
    }

    /// The place in `tones` of the block that holds `cell`.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [column, row] = self.window.place(cell)?;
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
