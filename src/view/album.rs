//! Several scenes in one picture.

use std::path::Path;

use super::page::{self, Case};
use super::{Scene, png, words};

/// A page takes no further scene that would bring it past this size.
const PAGE_BYTES: usize = 9_500_000;

/// A kind of picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A still image, with its scenes one below the other.
    Png,
    /// A replay, with a menu of its scenes.
    Html,
}

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "png" => Some(Self::Png),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// The most scenes that a picture holds.
    pub const fn capacity(self) -> usize {
        match self {
            Self::Png => 10,
            Self::Html => 50,
        }
    }
}

/// A picture of any number of scenes. It draws the first [`Format::capacity`], or fewer if a page
/// would pass 10 MB, and says how many it leaves out.
///
/// ```
/// use mazeway::view::{Album, Format, Scene};
///
/// let mut album = Album::new(Format::Html);
/// for arrows in ["RL", "LR"] {
///     album.push(&Scene::escape(&mazeway::escape(&arrows.parse()?)));
/// }
/// assert_eq!((album.drawn(), album.left_out()), (2, 0));
/// assert!(album.into_bytes().starts_with(b"<!doctype html>"));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Album {
    format: Format,
    strips: Vec<Vec<png::Canvas>>,
    cases: Vec<Case>,
    left_out: usize,
}

impl Album {
    /// An empty picture.
    pub fn new(format: Format) -> Self {
        Self { format, strips: Vec::new(), cases: Vec::new(), left_out: 0 }
    }

    /// Draws `scene` after the others, if there is room.
    pub fn push(&mut self, scene: &Scene) {
        if self.left_out > 0 || self.drawn() == self.format.capacity() {
            self.left_out += 1;
        } else if self.format == Format::Png {
            self.strips.push(png::draw(scene));
        } else {
            self.cases.push(Case::new(scene));
            if self.cases.len() > 1 && self.cases.iter().map(Case::bytes).sum::<usize>() > PAGE_BYTES {
                self.cases.pop();
                self.left_out += 1;
            }
        }
    }

    /// How many scenes are in the picture.
    pub fn drawn(&self) -> usize {
        self.strips.len() + self.cases.len()
    }

    /// How many scenes there was no room for.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// The file.
    pub fn into_bytes(self) -> Vec<u8> {
        let footnote = match self.left_out {
            0 => String::new(),
            more => format!("Not drawn: {}.", words::count(more, "more case")),
        };
        match self.format {
            Format::Png => png::encode(&self.strips.join(&png::separator()), &footnote),
            Format::Html => page::render(&self.cases, &footnote).into(),
        }
    }
}
