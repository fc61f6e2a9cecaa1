//! What the colours and symbols of a drawing mean.

use super::{Label, Symbol, Text, Tile};
use crate::view::palette::{Ink, Tone};
use crate::view::words;

/// A line of a legend.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LegendEntry {
    pub sample: Sample,
    pub ink: Ink,
    pub meaning: Text,
}

/// What a [`LegendEntry`] shows before its words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sample {
    Swatch,
    /// Every shade of the ink, with the values at its two ends.
    Ramp([String; 2]),
    Line,
    Symbol(Symbol),
}

impl LegendEntry {
    pub fn swatch(ink: Ink, meaning: impl Into<Text>) -> Self {
        Self { sample: Sample::Swatch, ink, meaning: meaning.into() }
    }

    /// One legend from `entries`: each once, with markers first and the background last.
    pub fn merge(entries: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut legend: Vec<Self> = Vec::new();
        for entry in entries.into_iter().filter(|entry| !entry.meaning.is_empty()) {
            if !legend.iter().any(|known| known.ink == entry.ink && known.meaning == entry.meaning) {
                legend.push(entry);
            }
        }
        legend.sort_by_key(|entry| match entry.sample {
            Sample::Symbol(Symbol::Badge(_)) => 0,
            Sample::Line => 1,
            Sample::Symbol(_) => 2,
            _ if matches!(entry.ink, Ink::Open | Ink::Wall | Ink::Nodata) => 4,
            Sample::Swatch | Sample::Ramp(_) => 3,
        });
        legend
    }
}

/// A continuous value, such as a cost or a time, as the shades of one ink.
#[derive(Debug, Clone, Copy)]
pub struct Shading {
    ink: Ink,
    /// The values of the first and the last shade. Those beyond them get the same shades.
    range: [f64; 2],
    is_logarithmic: bool,
}

impl Shading {
    pub fn new(ink: Ink, range: [f64; 2]) -> Self {
        Self { ink, range, is_logarithmic: false }
    }

    /// From the least to the greatest of the finite `values`. For a large grid, pass those of
    /// [`Extent::samples`](super::Extent::samples).
    pub fn over(ink: Ink, values: impl IntoIterator<Item = f64>) -> Self {
        let ranges = values.into_iter().filter(|value| value.is_finite()).map(|value| [value; 2]);
        Self::new(
            ink,
            ranges
                .reduce(|[least, most], [value, _]| [least.min(value), most.max(value)])
                .unwrap_or_default(),
        )
    }

    /// Gives each shade the same ratio rather than the same difference, if all values are above 0.
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: self.range[0] > 0.0, ..self }
    }

    pub fn tone(self, value: f64) -> Tone {
        let [first, last] = self.range;
        if self.is_logarithmic {
            self.ink.at((value / first).ln(), (last / first).ln())
        } else {
            self.ink.at(value - first, last - first)
        }
    }

    /// A cell in the shade of `value`, with that number written in it where there is room.
    pub fn tile(self, value: f64) -> Tile {
        Tile::labelled(self.tone(value), Label::Number(value))
    }

    pub fn legend(self, meaning: impl Into<Text>) -> LegendEntry {
        let ends = self.range.map(|end| words::brief(end, self.range[1] - self.range[0]));
        LegendEntry { sample: Sample::Ramp(ends), ink: self.ink, meaning: meaning.into() }
    }
}
