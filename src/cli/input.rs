//! The files named on the command line, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
        if path == Path::new("-") {
            return Ok(Self { name: "<stdin>".into(), reader: Box::new(io::stdin()), file: None });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| name.clone())?;
        Ok(Self { name, file: file.try_clone().ok(), reader: Box::new(file) })
    }
}

/// The `files`, or standard input if there are none.
pub fn or_stdin(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
}
