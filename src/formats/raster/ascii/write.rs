//! Writing a grid, with bands of rows turned into text on threads.

use std::io::Write;

use crate::formats::Result;
use crate::formats::raster::frame::Original;
use crate::formats::raster::{Frame, Sample, Transform, Values, invalid, with_values};
use crate::{Shape, parallel};

/// About how many cells a thread prints at a time, and how many such bands are held at once.
const BAND: usize = 64 << 10;
const BATCH: usize = 16;

/// The lines that give the shape and place of `frame`, if this format can.
pub(crate) fn header(frame: &Frame) -> Result<String> {
    let (columns, rows) = (frame.shape.width(), frame.shape.height());
    let transform = frame.transform.unwrap_or(Transform::north_up([0.0, rows as f64], [1.0; 2]));
    let ([left, top], [side, height]) = (transform.origin, transform.cell_size());
    if !transform.is_north_up() {
        return invalid!("an .asc grid has north up, and the input does not; write a .tif");
    }
    if (side - height).abs() > 1e-9 * side {
        return invalid!(
            "an .asc grid has square cells, and the input's are {side} by {height}; write a .tif"
        );
    }
    let bottom = match frame.original() {
        Some(&Original::EsriAscii { bottom, .. }) => bottom,
        _ => top - rows as f64 * side,
    };
    Ok(format!(
        "ncols        {columns}\nnrows        {rows}\nxllcorner    {left}\nyllcorner    {bottom}\ncellsize     {side}\n"
    ))
}

pub(crate) fn write(
    file: &mut impl Write,
    header: &str,
    shape: Shape,
    values: Values,
    nodata: Option<f64>,
) -> Result<()> {
    file.write_all(header.as_bytes())?;
    if let Some(nodata) = nodata {
        writeln!(file, "NODATA_value {}", values.spell(nodata))?;
    }
    with_values!(values, values => write_rows(file, shape.width(), values))
}

fn write_rows<T: Sample>(file: &mut impl Write, width: usize, values: &[T]) -> Result<()> {
    let band = BAND.next_multiple_of(width);
    let mut texts: [Vec<u8>; BATCH] = Default::default();
    for batch in values.chunks(band * BATCH) {
        let printed = parallel::map(batch.chunks(band).zip(&mut texts).collect(), |(rows, text)| {
            text.clear();
            for row in rows.chunks(width) {
                // With a space first, GDAL does not take a row that starts with `inf` for a key.
                for value in row {
                    text.push(b' ');
                    value.print(text);
                }
                text.push(b'\n');
            }
            &*text
        });
        printed.into_iter().try_for_each(|text| file.write_all(text))?;
    }
    Ok(())
}
