//! The part of a file that a [`Text`](super::Text) has not taken yet. Many threads can read it at once.

use std::fs::File;
use std::io;

pub(super) struct Unread<'a> {
    pub file: &'a File,
    /// Where in the file it starts, and how many bytes it has.
    pub start: u64,
    pub len: u64,
}

impl Unread<'_> {
    /// Fills `bytes` from `offset` on, and returns their number: fewer only at the end of the file.
    #[cfg(unix)]
    pub fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.len.saturating_sub(offset).min(bytes.len() as u64) as usize;
        std::os::unix::fs::FileExt::read_exact_at(self.file, &mut bytes[..count], self.start + offset)?;
        Ok(count)
    }

    /// On other systems, reading at an offset would move the file's cursor.
    #[cfg(not(unix))]
    pub fn read_at(&self, _: u64, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
