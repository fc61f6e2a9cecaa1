//! The files named on the command line, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::formats::maps::Source;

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
        if path == Path::new("-") {
            return Ok(Self { name, reader: Box::new(io::stdin()), file: None });
        }
        let file = File::open(path).with_context(|| name.clone())?;
        Ok(Self { name, file: file.try_clone().ok(), reader: Box::new(file) })
    }
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        let file = source.file().and_then(|file| file.try_clone().ok());
        Self { name: name(source.path()), file, reader: Box::new(source) }
    }
}

/// What messages call `path`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// The `files`, or standard input if there are none.
pub fn or_stdin(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
}

/// As [`or_stdin`], as a list.
pub fn paths(files: &[PathBuf]) -> Vec<PathBuf> {
    or_stdin(files).map(Path::to_owned).collect()
}
