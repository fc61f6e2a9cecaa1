//! What there is to say and to draw about an answer, in no particular medium.
//!
//! Each problem describes its answer once, as a [`Figure`]. The terminal, the PNG and the page all
//! draw that, and know nothing of robots or rivers.

mod bitmap;
mod panel;
mod sketch;
mod window;

pub use bitmap::Bitmap;
pub use panel::{Glyph, Key, Label, Mark, Panel, Sign, Tile, Walk};
pub use sketch::{Form, Stroke};
pub use window::Window;

use super::palette::Ink;

/// An answer in words and drawings.
pub struct Figure<'a> {
    /// The answer, in one sentence.
    pub headline: String,
    /// The reasons for it, a paragraph each.
    pub notes: Vec<String>,
    /// The edits to a command string, if any.
    pub diff: Vec<Span>,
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
pub enum Span {
    Kept(char),
    Inserted(char),
    Deleted(char),
    /// Letters that are left out.
    Gap,
}

impl Span {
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
pub fn runs(diff: &[Span]) -> Vec<(String, Ink)> {
    let alike = diff.chunk_by(|one, other| one.parts().2 == other.parts().2);
    let text = |run: &[Span]| {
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
        let is_kept =
            |at: usize| count <= WHOLE || at < END || at + END >= count || at.abs_diff(notable) <= 1;
        let mut rows = Vec::new();
        for at in 0..count {
            if is_kept(at) {
                rows.push(row(at));
            } else if is_kept(at - 1) {
                rows.push(vec!["…".into()]);
            }
        }
        Self { head: head.into(), rows }
    }
}
