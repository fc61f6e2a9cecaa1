//! Finding the files that go with an input.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::path::is_stdin;
use super::sidecar::Sidecar;
use crate::formats::error::{about, invalid};
use crate::formats::{Error, Result};

/// The files beside an input, on the disk or in memory.
pub(crate) struct Folder {
    /// The input, then each file that has been read with it.
    pub files: Vec<PathBuf>,
    pub(super) in_memory: HashMap<PathBuf, Vec<u8>>,
    is_on_disk: bool,
}

impl Folder {
    pub(super) fn new(input: &Path, is_on_disk: bool) -> Self {
        Self { files: vec![input.to_owned()], in_memory: HashMap::new(), is_on_disk }
    }

    /// What `parse` makes of the input's sidecar of this kind, if it has one.
    pub(crate) fn sidecar<T>(
        &mut self,
        kind: Sidecar,
        parse: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Option<T>> {
        let names = if is_stdin(&self.files[0]) { Vec::new() } else { kind.names(&self.files[0]) };
        self.read_first(names, parse)
    }

    /// What `parse` makes of a file that the input names. Folders get moved and copied between
    /// systems, so a path that leads nowhere stands for the file of that name beside the input.
    pub(crate) fn named<T>(&mut self, name: &str, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let names =
            [name, &name.replace('\\', "/"), last_part].map(|name| self.files[0].with_file_name(name));
        match self.read_first(names.to_vec(), parse) {
            Ok(Some(parsed)) => Ok(parsed),
            Ok(None) => invalid!("there is no such file").map_err(about(&names[0])),
            Err(Error::Beside { path, cause }) => Err(about(&path)(cause.naming(&path))),
            Err(error) => Err(error),
        }
    }

    fn read_first<T>(
        &mut self,
        names: Vec<PathBuf>,
        parse: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Option<T>> {
        let exists = |path: &PathBuf| self.in_memory.contains_key(path) || self.is_on_disk && path.is_file();
        let Some(path) = names.into_iter().filter(|path| *path != self.files[0]).find(exists) else {
            return Ok(None);
        };
        let bytes = self.in_memory.remove(&path).map_or_else(|| fs::read(&path), Ok);
        let parsed = bytes.map_err(Into::into).and_then(parse).map_err(about(&path))?;
        self.files.push(path);
        Ok(Some(parsed))
    }
}
