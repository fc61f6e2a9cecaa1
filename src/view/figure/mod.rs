//! What there is to say and to draw about an answer, in no particular medium.
//!
//! Each problem describes its answer once, as a [`Figure`]. The terminal, the PNG and the page all
//! draw that, and know nothing of robots or rivers.

mod bitmap;
mod cell_set;
mod extent;
mod legend;
mod overlay;
mod panel;
mod stroke;

pub use bitmap::Bitmap;
pub use cell_set::{Bounds, CellSet};
pub use extent::Extent;
pub use legend::{LegendEntry, Sample, Shading};
pub use overlay::{Line, LineStyle, Marker, Symbol, WITH_ANSWER};
pub use panel::{Label, Panel, Tile};
pub use stroke::{Form, Stroke};

use super::palette::Ink;

/// Words that are most often fixed.
pub type Text = std::borrow::Cow<'static, str>;

/// An answer in words and drawings.
pub struct Figure<'a> {
    /// The answer, in one sentence.
    pub headline: String,
    /// The reasons for it, a paragraph each.
    pub notes: Vec<String>,
    /// The edits to a command string, if any.
    pub diff: Vec<DiffLetter>,
    pub table: Table,
    pub panels: Vec<Panel<'a>>,
}

impl<'a> Figure<'a> {
    pub fn new(headline: String, notes: Vec<String>, panels: Vec<Panel<'a>>) -> Self {
        Self { headline, notes, diff: Vec::new(), table: Table::default(), panels }
    }
}

/// A letter of a diff.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DiffLetter {
    Kept(char),
    Inserted(char),
    Deleted(char),
    /// Letters that are left out.
    Gap,
}

impl DiffLetter {
    /// The letter, the sign of its edit, and the ink of both.
    pub fn parts(&self) -> (char, Option<char>, Ink) {
        match *self {
            Self::Kept(letter) => (letter, None, Ink::Text),
            Self::Inserted(letter) => (letter, Some('+'), Ink::Inserted),
            Self::Deleted(letter) => (letter, Some('-'), Ink::Wrong),
            Self::Gap => ('…', None, Ink::Faint),
        }
    }
}

/// A diff as short pieces of text, each of one ink. An edited one starts with its sign.
pub fn runs(diff: &[DiffLetter]) -> Vec<(String, Ink)> {
    let alike = diff.chunk_by(|one, other| one.parts().2 == other.parts().2);
    let text = |run: &[DiffLetter]| {
        let (_, sign, ink) = run[0].parts();
        (sign.into_iter().chain(run.iter().map(|span| span.parts().0)).collect(), ink)
    };
    alike.flat_map(|run| run.chunks(40)).map(text).collect()
}

/// Details, a row each. It is not shown if it has no rows.
#[derive(Debug, Default)]
pub struct Table {
    pub head: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table of `row(0..count)`. A long one keeps its two ends and the rows round `notable`.
    pub fn abridged(
        head: &[&'static str],
        count: usize,
        notable: usize,
        row: impl Fn(usize) -> Vec<String>,
    ) -> Self {
        const WHOLE: usize = 24;
        const END: usize = 5;
        let first = if count <= WHOLE { count } else { END };
        let kept =
            [0..first, notable.saturating_sub(1)..count.min(notable + 2), count.saturating_sub(END)..count];
        let kept = std::collections::BTreeSet::from_iter(kept.into_iter().flatten());
        let mut rows = Vec::new();
        for &at in &kept {
            if at > 0 && !kept.contains(&(at - 1)) {
                rows.push(vec!["…".into()]);
            }
            rows.push(row(at));
        }
        Self { head: head.into(), rows }
    }
}
