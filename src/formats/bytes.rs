//! The bytes of a file, a pipe or a buffer, which is all that a reader gets.

use std::fs::File;
use std::io::{self, Cursor, Read};

use super::unread::Unread;

/// Bytes to be read once, from the first.
pub(crate) struct Bytes {
    /// What was read to tell the format.
    pub head: Cursor<Vec<u8>>,
    pub rest: Box<dyn Read + Send>,
    /// A second handle on the file under `rest`, if there is one.
    pub file: Option<File>,
}

impl Bytes {
    /// The same bytes, open to many threads at any offset. A pipe is first read into memory.
    pub(crate) fn into_random_access(mut self) -> io::Result<RandomAccess> {
        if let Some(mut file) = self.file.take().filter(|_| cfg!(unix))
            && let about = file.metadata()?
            && about.is_file()
        {
            // Standard input need not be at the start of its file.
            let start =
                io::Seek::stream_position(&mut file)?.saturating_sub(self.head.get_ref().len() as u64);
            return Ok(RandomAccess::File { file, start, len: about.len().saturating_sub(start) });
        }
        let mut all = self.head.into_inner();
        self.rest.read_to_end(&mut all)?;
        Ok(RandomAccess::Memory(all))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { head: Cursor::new(bytes), rest: Box::new(io::empty()), file: None }
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.head.read(buffer)? {
            0 => self.rest.read(buffer),
            count => Ok(count),
        }
    }
}

/// Bytes that can be read at any offset.
pub(crate) enum RandomAccess {
    File { file: File, start: u64, len: u64 },
    Memory(Vec<u8>),
}

impl RandomAccess {
    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::File { len, .. } => *len,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// Fills `buffer` with the bytes from `offset` on.
    pub(crate) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.size() {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file is truncated"));
        }
        match *self {
            Self::File { ref file, start, len } => _ = Unread { file, start, len }.read_at(offset, buffer)?,
            Self::Memory(ref bytes) => buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]),
        }
        Ok(())
    }
}
