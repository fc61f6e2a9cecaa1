//! The part of a file that a [`Text`](super::Text) has yet to take, open to many threads at once.

use std::fs::File;
use std::io;

/// The rest of a file, as raw bytes.
pub(crate) struct Ahead<'a> {
    pub(super) file: &'a File,
    pub(super) start: u64,
    /// How many bytes are left.
    pub(crate) len: u64,
}

impl Ahead<'_> {
    /// Reads the bytes `offset` ahead, without moving on. Gives fewer only at the end of the file.
    pub(crate) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.len.saturating_sub(offset).min(bytes.len() as u64) as usize;
        read_exact_at(self.file, &mut bytes[..count], self.start + offset)?;
        Ok(count)
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// Elsewhere, reading at an offset moves the file's cursor.
#[cfg(not(unix))]
fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
