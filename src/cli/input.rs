//! The files named on the command line, or standard input.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::formats::Source;
use crate::formats::{self, is_stdin};
use crate::view::escape_controls;

/// An open file, or standard input.
pub struct Input {
    /// What messages call it.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
    /// A second handle on the file under `reader`, for [`Text::backed_by`](crate::formats::Text::backed_by).
    pub file: Option<File>,
}

impl Input {
    /// Opens `path`; `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let name = name(path);
        let file = formats::open(path).with_context(|| name.clone())?;
        Ok(Self { name, file: file.try_clone().ok(), reader: Box::new(file) })
    }
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        Self {
            name: name(source.path()),
            file: source.bytes.file.as_ref().and_then(|file| file.try_clone().ok()),
            reader: Box::new(source),
        }
    }
}

/// What messages call `path`. Control characters are escaped.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { escape_controls(&path.to_string_lossy()) }
}

/// The context of an error that says which file it is about.
#[derive(Debug)]
pub struct About {
    pub path: PathBuf,
    /// What the message says before the cause.
    pub words: String,
}

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// The context that puts the name of `path` before an error.
pub fn about(path: &Path) -> About {
    About { path: path.into(), words: name(path) }
}

/// The context for two files whose grids do not lie in the same place.
pub fn misaligned(first: &Path, second: &Path) -> String {
    format!("{} and {} do not line up", name(first), name(second))
}

/// The `files`, or standard input if there are none.
pub fn paths(files: &[PathBuf]) -> Vec<PathBuf> {
    if files.is_empty() { vec!["-".into()] } else { files.to_vec() }
}
