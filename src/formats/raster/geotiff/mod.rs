//! GeoTIFF. The `tiff-reader` and `tiff-writer` crates handle the tags. The cells are decoded here:
//! straight into place, on threads, and with no trust in the sizes that the tags claim.

mod codec;
mod layout;
mod lzw;
mod packing;
mod place;
mod scale;

use std::io::{Read, Seek, Write};

pub(super) use place::{auxiliary, has_coordinate_system};
use tiff_reader::constants::{SampleFormat, TAG_NEW_SUBFILE_TYPE};
use tiff_reader::{Ifd, Tag, TagValue, TiffError, TiffFile};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::values::in_single_precision;
use super::{Frame, Kind, Options, Raster, Values, invalid};
use crate::formats::Source;
use crate::formats::{Error, Result};
use layout::Layout;

const TAG_NODATA: u16 = 42113;
/// The subfile type of a full-size mask.
const MASK: u32 = 4;
/// About how many bytes a written strip has.
const STRIP: usize = 256 << 10;

pub(super) fn read(mut source: Source, options: &Options) -> Result<Raster> {
    let path = source.path().to_owned();
    let file = if source.can_reopen() {
        TiffFile::open(&path)?
    } else {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        TiffFile::from_bytes(bytes)?
    };
    let image = file.ifd(0)?;
    let layout = Layout::new(&file, image, options)?;
    let nodata = options.nodata.map_or_else(|| nodata(image), |given| Ok(Some(given)))?;
    let nodata =
        nodata.map(|value| if layout.kind == Kind::F32 { in_single_precision(value) } else { value });
    let is_mask =
        |image: &Ifd| image.tag(TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(MASK);
    if nodata.is_none() && file.ifds().iter().any(is_mask) {
        return invalid!(
            "it marks missing cells with a mask, which is not read; give their value with --nodata"
        );
    }
    let (frame, samples) = (place::frame(image, layout.shape, &path)?, layout.decode(nodata)?);
    let (samples, nodata) =
        match scale::unpacked(image, options.band.map_or(0, |band| band - 1), &samples, nodata)? {
            Some(unpacked) => (unpacked, nodata.map(|_| f64::NAN)),
            None => (samples, nodata),
        };
    Ok(Raster { frame, nodata, files: vec![path], samples, hidden: None })
}

fn nodata(image: &Ifd) -> Result<Option<f64>> {
    let Some(tag) = image.tag(TAG_NODATA) else { return Ok(None) };
    match tag.value.as_str().unwrap_or("?").trim_matches(['\0', ' ']) {
        "" => Ok(None),
        text => match text.parse() {
            Ok(value) => Ok(Some(value)),
            Err(_) => Err(Error::BadNodata(text.into())),
        },
    }
}

/// Writes strips without compression, as GDAL does by default, and BigTIFF only past 4 GiB.
pub(super) fn write(
    file: impl Write + Seek,
    frame: &Frame,
    values: Values,
    nodata: Option<f64>,
) -> Result<()> {
    let (shape, size) = (frame.shape, values.kind().size());
    let rows = STRIP.div_ceil(shape.width() * size).min(shape.height());
    let format = match values.kind() {
        Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => SampleFormat::Uint,
        Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => SampleFormat::Int,
        Kind::F32 | Kind::F64 => SampleFormat::Float,
    };
    let image = ImageBuilder::new(shape.width() as u32, shape.height() as u32);
    let image = image.bits_per_sample(8 * size as u16).sample_format(format).strips(rows as u32);
    let nodata = nodata.map(|nodata| Tag::new(TAG_NODATA, TagValue::Ascii(values.spell(nodata))));
    let image = place::tags(frame).into_iter().chain(nodata).fold(image, ImageBuilder::tag);

    let mut writer =
        TiffWriter::new(file, WriteOptions { byte_order: packing::NATIVE, ..WriteOptions::auto() })?;
    let image = writer.add_image(image)?;
    for (index, strip) in values.bytes().chunks(rows * shape.width() * size).enumerate() {
        writer.write_block_raw(&image, index, strip)?;
    }
    writer.finish()?;
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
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

impl From<tiff_writer::Error> for Error {
    fn from(error: tiff_writer::Error) -> Self {
        match error {
            tiff_writer::Error::Io(error) => Self::Io(error),
            _ => Self::Invalid(error.to_string()),
        }
    }
}
