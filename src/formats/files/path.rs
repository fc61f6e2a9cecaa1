//! What a path stands for.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// What follows the last dot of a name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `path` is `-`, which stands for standard input.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens `path`. Standard input is opened as a file, so that threads can read it if it is one.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if !is_stdin(path) {
        return File::open(path);
    }
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?.into());
    #[cfg(not(windows))]
    Ok(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())
}

/// The one true name of a file that need not exist yet, unless its folder does not exist.
pub(super) fn resolve(path: &Path) -> Option<PathBuf> {
    /// Linux gives up after as many.
    const MOST_LINKS: usize = 40;
    let path = std::path::absolute(if is_stdin(path) { Path::new("/dev/stdin") } else { path }).ok()?;
    path.canonicalize().ok().or_else(|| {
        // A link may lead to a file that this run has yet to write.
        let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
        let path = std::iter::successors(Some(path), follow).take(MOST_LINKS).last()?;
        let folder = path.parent()?.canonicalize().ok().filter(|folder| folder.is_dir())?;
        Some(folder.join(path.file_name()?))
    })
}

/// Whether two paths are one file, through links of either kind.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let (Some(one), Some(other)) = (resolve(one), resolve(other)) else { return false };
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (one.metadata(), other.metadata()) {
        use std::os::unix::fs::MetadataExt;
        return (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    one == other
}
