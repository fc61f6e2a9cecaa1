//! A TIFF file's tags beside its bytes.

use std::sync::Arc;

use tiff_reader::source::TiffSource;
use tiff_reader::{TiffError, TiffFile};

use crate::formats::bytes::{Bytes, RandomAccess};
use crate::formats::{Error, Result};

pub(super) const GDAL_METADATA: u16 = 42112;
pub(super) const GDAL_NODATA: u16 = 42113;

pub(super) struct Tiff {
    pub tags: TiffFile,
    pub bytes: Arc<RandomAccess>,
}

impl Tiff {
    pub(super) fn new(bytes: Bytes) -> Result<Self> {
        let bytes = Arc::new(bytes.into_random_access()?);
        Ok(Self { tags: TiffFile::from_source(bytes.clone())?, bytes })
    }
}

impl TiffSource for RandomAccess {
    fn len(&self) -> u64 {
        self.size()
    }

    fn read_exact_at(&self, offset: u64, len: usize) -> Result<Vec<u8>, TiffError> {
        if offset.saturating_add(len as u64) > self.size() {
            return Err(TiffError::OffsetOutOfBounds { offset, length: len as u64, data_len: self.size() });
        }
        let mut bytes = crate::memory::zeroed(len);
        self.read_at(offset, &mut bytes).map_err(|error| TiffError::Io(error, String::new()))?;
        Ok(bytes)
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the TIFF file is damaged: {cause}"))
}

impl From<TiffError> for Error {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::Io(error, _) => Self::Io(error),
            TiffError::Truncated { .. } | TiffError::OffsetOutOfBounds { .. } => {
                Self::Invalid(format!("the TIFF file is truncated or damaged: {error}"))
            }
            _ => damaged(error),
        }
    }
}
