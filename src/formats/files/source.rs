//! Opening a file, standard input or a buffer.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::path::{extension, open};
use crate::formats::bytes::Bytes;
use crate::formats::{Error, Format, Result};

/// A header that does not start within this many bytes is not found.
const HEAD: usize = 4 << 10;

/// A file whose format is known, with the files beside it. Reading it gives all its bytes.
///
/// ```
/// use mazeway::formats::{Source, raster::Raster};
///
/// let grid = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n5 7";
/// let nodata = r#"<PAMDataset><PAMRasterBand band="1"><NoDataValue>7</NoDataValue></PAMRasterBand></PAMDataset>"#;
/// let source = Source::from_bytes("fire.asc", grid).with_file("fire.asc.aux.xml", nodata);
/// assert_eq!(Raster::read(source, &Default::default())?.nodata, Some(7.0));
/// # Ok::<(), mazeway::formats::Error>(())
/// ```
pub struct Source {
    format: Format,
    pub(crate) bytes: Bytes,
    pub(crate) folder: Folder,
}

impl Source {
    /// Opens `path`, where `-` is standard input, and reads no more than it takes to tell the format.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path.join("hdr.adf").is_file() {
            return Err(Error::unsupported("an ArcInfo binary grid", "FILE").naming(path));
        }
        let (file, extension) = (open(path)?, extension(path));
        let mut rest: Box<dyn Read + Send> = Box::new(file.try_clone()?);
        let (mut head, mut length) = (vec![0; HEAD], 0);
        let format = loop {
            let count = match rest.read(&mut head[length..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            length += count;
            if count == 0 {
                // A terminal would wait again if it were asked for more.
                rest = Box::new(io::empty());
            }
            match Format::detect(&head[..length], &extension) {
                None if count > 0 && length < HEAD => {}
                format => break format.unwrap_or(Format::Text),
            }
        };
        head.truncate(length);
        let bytes = Bytes { head: Cursor::new(head), rest, file: Some(file) };
        Ok(Self { format, bytes, folder: Folder::new(path, true) })
    }

    /// A file in memory. Nothing is read from the disk; its `name` only finds those of [`Self::with_file`].
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, bytes) = (name.as_ref(), bytes.into());
        let format = Format::detect(&bytes[..bytes.len().min(HEAD)], &extension(name));
        Self { format: format.unwrap_or(Format::Text), bytes: bytes.into(), folder: Folder::new(name, false) }
    }

    /// Adds a file in memory that goes with this one, such as a `.prj` or a ROS map's image.
    pub fn with_file(mut self, name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        self.folder.in_memory.insert(name.into(), bytes.into());
        self
    }

    /// What the file holds.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the file has no bytes at all. Its format is then [`Format::Text`].
    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.head.get_ref().is_empty()
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.folder.files[0]
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}
