//! Writing a file so that it appears whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::path::{is_same_file, resolve};
use crate::formats::Result;
use crate::formats::error::invalid;

/// A place where a file may be written. Make it before the work, so that a refusal comes at once.
///
/// ```
/// use std::io::Write;
/// use mazeway::formats::Target;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("answer.txt");
/// Target::new(&path, &["question.txt"])?.save(|file| Ok(writeln!(file, "5")?))?;
/// assert!(Target::new(&path, &[&path]).is_err());
/// # Ok::<(), mazeway::formats::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Target {
    /// With links followed.
    pub(super) path: PathBuf,
}

impl Target {
    /// Checks that `path` can be written.
    ///
    /// # Errors
    ///
    /// If it is one of the `inputs` (where `-` is standard input), is read-only or not a plain file, or
    /// if its folder is missing or read-only.
    pub fn new(path: impl AsRef<Path>, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let Some(path) = resolve(&std::path::absolute(path)?) else {
            return invalid!("its folder does not exist");
        };
        let target = Self { path };
        match fs::metadata(&target.path) {
            Ok(_) if inputs.iter().any(|input| is_same_file(input.as_ref(), &target.path)) => {
                invalid!("it is an input of this run, and is never overwritten; choose another name")
            }
            Ok(old) if !old.is_file() => invalid!("it exists, and is not a plain file"),
            Ok(old) if old.permissions().readonly() => invalid!("it exists, and is read-only"),
            // On Windows a folder's read-only flag means something else.
            _ if cfg!(unix) && target.folder().metadata()?.permissions().readonly() => {
                invalid!("its folder is read-only")
            }
            _ => match target.draft() {
                Ok(_) => Ok(target),
                Err(error) => invalid!("its folder cannot be written to: {error}"),
            },
        }
    }

    /// Fills a temporary file beside the target with `write`, and gives it the target's name only
    /// if that succeeds. A file that was there keeps its permissions.
    ///
    /// # Errors
    ///
    /// If `write` or the system fails. An older file of that name is then left as it was.
    pub fn save(&self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        let mut file = BufWriter::with_capacity(64 << 10, draft.as_file());
        write(&mut file)?;
        file.flush()?;
        drop(file);
        draft.persist(&self.path).map_err(io::Error::from)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().prefix(".mazeway-").make_in(self.folder(), |path| File::create_new(path))
    }
}

/// Whether both are one file, through links of either kind.
impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        is_same_file(&self.path, &other.path)
    }
}
