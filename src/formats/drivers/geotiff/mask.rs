//! Cells that are hidden by a mask in the file, a mask beside it, or an alpha band.

use tiff_reader::Ifd;
use tiff_reader::constants::{TAG_EXTRA_SAMPLES, TAG_NEW_SUBFILE_TYPE};

use super::file::Tiff;
use super::layout::Layout;
use crate::formats::Result;
use crate::formats::drivers::driver::Band;
use crate::formats::drivers::values::with_values;
use crate::{Error, Number, memory};

/// The bits of an image's subfile type that mark an overview and a mask.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

/// Whether the tag that describes the last bands calls this one alpha, premultiplied or not.
pub(super) fn is_alpha(image: &Ifd, band: usize) -> bool {
    let extra = image.tag(TAG_EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice()).unwrap_or_default();
    matches!(extra.iter().nth_back(usize::from(image.samples_per_pixel()) - 1 - band), Some(1 | 2))
}

/// Applies the first image's mask, if the file has one.
pub(super) fn apply_inner_mask(tiff: &Tiff, band: &mut Band) -> Result<()> {
    let subfile_type =
        |image: &Ifd| image.tag(TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()).unwrap_or(0);
    let shape = band.frame.shape();
    let is_mask = |image: &&Ifd| {
        subfile_type(image) & (OVERVIEW | MASK) == MASK
            && (image.width() as usize, image.height() as usize) == (shape.width(), shape.height())
    };
    tiff.tags.ifds().iter().skip(1).find(is_mask).map_or(Ok(()), |mask| apply_mask(tiff, mask, band))
}

/// Applies a `.msk` file, which is a TIFF whatever the raster's own format is.
pub(crate) fn apply_mask_file(bytes: Vec<u8>, band: &mut Band) -> Result<()> {
    let tiff = Tiff::new(bytes.into())?;
    apply_mask(&tiff, tiff.tags.ifd(0)?, band)
}

/// A mask has one band for all those of the raster, or one for each.
fn apply_mask(tiff: &Tiff, mask: &Ifd, band: &mut Band) -> Result<()> {
    let index = if band.index < mask.samples_per_pixel().into() { band.index } else { 0 };
    hide_where(tiff, mask, &[(index, 0.0)], band)
}

/// Hides each cell of `band` at which all these bands of `image` have the value given beside them.
pub(super) fn hide_where(tiff: &Tiff, image: &Ifd, marks: &[(usize, f64)], band: &mut Band) -> Result<()> {
    let shape = band.frame.shape();
    let mut hidden = memory::filled(true, shape.area());
    for &(index, mark) in marks {
        let layout = Layout::new(tiff, image, index)?;
        if layout.shape != shape {
            return Err(Error::ShapesDiffer(shape, layout.shape).into());
        }
        with_values!(layout.decode(None)?.values(), values => {
            let mark = Number::from_f64(mark);
            hidden.iter_mut().zip(values).for_each(|(is_hidden, &value)| *is_hidden &= Some(value) == mark);
        });
    }
    hidden.iter_mut().zip(band.hidden.iter().flatten()).for_each(|(is_hidden, was)| *is_hidden |= was);
    band.hidden = hidden.contains(&true).then_some(hidden);
    Ok(())
}
