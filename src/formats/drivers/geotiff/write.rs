//! Writing strips without compression, as GDAL does by default, and BigTIFF only past 4 GiB.

use tiff_reader::constants::SampleFormat;
use tiff_reader::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::file::GDAL_NODATA;
use super::{place, row};
use crate::formats::drivers::driver::Output;
use crate::formats::drivers::values::{Kind, Values};
use crate::formats::{Error, Result};
use crate::geo::Frame;

/// About how many bytes a strip has.
const STRIP: usize = 256 << 10;

pub(super) fn write(file: &mut Output, frame: &Frame, values: Values, nodata: Option<f64>) -> Result<()> {
    let (shape, size) = (frame.shape(), values.kind().size());
    let rows = STRIP.div_ceil(shape.width() * size).min(shape.height());
    let format = match values.kind() {
        Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => SampleFormat::Uint,
        Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => SampleFormat::Int,
        Kind::F32 | Kind::F64 => SampleFormat::Float,
    };
    let image = ImageBuilder::new(shape.width() as u32, shape.height() as u32);
    let image = image.bits_per_sample(8 * size as u16).sample_format(format).strips(rows as u32);
    let nodata = nodata.map(|nodata| Tag::new(GDAL_NODATA, TagValue::Ascii(values.spell(nodata))));
    let image = place::tags(frame).into_iter().chain(nodata).fold(image, ImageBuilder::tag);

    let mut writer = TiffWriter::new(file, WriteOptions { byte_order: row::NATIVE, ..WriteOptions::auto() })?;
    let image = writer.add_image(image)?;
    for (index, strip) in values.bytes().chunks(rows * shape.width() * size).enumerate() {
        crate::stop::check();
        writer.write_block_raw(&image, index, strip)?;
    }
    writer.finish()?;
    Ok(())
}

impl From<tiff_writer::Error> for Error {
    fn from(error: tiff_writer::Error) -> Self {
        match error {
            tiff_writer::Error::Io(error) => Self::Io(error),
            _ => Self::Invalid(error.to_string()),
        }
    }
}
