//! Writing a file so that it appears whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Error, Result, is_stdin};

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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// With links followed, so that two names for one place are equal.
    path: PathBuf,
}

impl Target {
    /// Refuses a `path` that is one of the `inputs`, where `-` is standard input, or that is
    /// read-only, is not a plain file, or lies in no folder.
    pub fn new(path: impl AsRef<Path>, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let refuse = |reason: &str| Err(Error::Invalid(reason.into()));
        let path = resolve(path.as_ref())?;
        let is_input = |input: &Path| {
            let input = if is_stdin(input) { Path::new("/dev/stdin") } else { input };
            input.canonicalize().is_ok_and(|input| input == path)
        };
        match fs::metadata(&path) {
            Ok(_) if inputs.iter().any(|input| is_input(input.as_ref())) => {
                refuse("it is an input of this run, and is never overwritten; choose another name")
            }
            Ok(old) if !old.is_file() => refuse("it exists, and is not a plain file"),
            Ok(old) if old.permissions().readonly() => refuse("it exists, and is read-only"),
            _ => Ok(Self { path }),
        }
    }

    /// Fills a temporary file beside the target with `write`, and gives it the target's name only
    /// if that succeeds. A file that was there keeps its permissions.
    pub fn save(&self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let mut draft = tempfile::Builder::new();
        let draft = draft.prefix(".mazeway-").make_in(folder, |path| File::create_new(path))?;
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
}

/// The one true name of a file that need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }
    let path = std::path::absolute(path)?;
    match (path.parent().map(Path::canonicalize), path.file_name()) {
        (Some(Ok(folder)), Some(name)) if folder.is_dir() => Ok(folder.join(name)),
        _ => Err(Error::Invalid("its folder does not exist".into())),
    }
}
