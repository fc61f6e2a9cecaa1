//! The scale and offset that GDAL keeps for a band whose cells are packed into small integers.

use tiff_reader::Ifd;

use super::damaged;
use crate::formats::Result;
use crate::formats::raster::{Kind, Samples};

/// Lines of XML such as `<Item name="SCALE" sample="0" role="scale">0.001</Item>`.
const GDAL_METADATA: u16 = 42112;

/// What the cells of `band` (from 0) stand for, with NaN for `nodata`, unless that is just their values.
pub(super) fn unpacked(
    image: &Ifd,
    band: usize,
    cells: &Samples,
    nodata: Option<f64>,
) -> Result<Option<Samples>> {
    let items = image.tag(GDAL_METADATA).and_then(|tag| tag.value.as_str()).unwrap_or_default();
    let number = |role: &str, usual: f64| {
        let attributes = [format!("sample=\"{band}\""), format!("role=\"{role}\"")];
        let mut items = items.split("<Item ").filter_map(|item| item.split_once('>'));
        let Some((_, rest)) = items.find(|(tag, _)| attributes.iter().all(|wanted| tag.contains(wanted)))
        else {
            return Ok(usual);
        };
        let number = rest.split('<').next().and_then(|text| text.trim().parse().ok());
        number
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| damaged(format_args!("its {role} is no number")))
    };
    let (scale, offset) = (number("scale", 1.0)?, number("offset", 0.0)?);
    if (scale, offset) == (1.0, 0.0) {
        return Ok(None);
    }
    let mut unpacked = Samples::zeroed(Kind::F64, cells.values().count());
    let meaning = |value: f64| if Some(value) == nodata { f64::NAN } else { value * scale + offset };
    Kind::F64.store(unpacked.bytes_mut(), cells.values().to_f64().into_iter().map(meaning));
    Ok(Some(unpacked))
}
