//! Writing a grid, with bands of rows turned into text on threads.

use std::io::Write;

use crate::formats::Result;
use crate::formats::drivers::driver::{Output, square_cells};
use crate::formats::drivers::values::{Sample, Values, with_values};
use crate::geo::Frame;
use crate::{parallel, stop};

/// About how many cells a thread prints at a time, and how many such bands are held at once.
const BAND: usize = 64 << 10;
const BATCH: usize = 16;

pub(super) fn write(file: &mut Output, frame: &Frame, values: Values, nodata: Option<f64>) -> Result<()> {
    let (shape, ([left, top], side)) = (frame.shape(), square_cells(frame)?);
    let (columns, rows) = (shape.width(), shape.height());
    // Of the corners that give this top edge, the one with the fewest digits is most likely the input's.
    let height = rows as f64 * side;
    let mut rounded = (0..17).filter_map(|digits| format!("{:.digits$}", top - height).parse::<f64>().ok());
    let bottom = rounded.find(|bottom| bottom + height == top).unwrap_or(top - height);
    writeln!(file, "ncols        {columns}\nnrows        {rows}")?;
    writeln!(file, "xllcorner    {left}\nyllcorner    {bottom}\ncellsize     {side}")?;
    if let Some(nodata) = nodata {
        writeln!(file, "NODATA_value {}", values.spell(nodata))?;
    }
    with_values!(values, values => write_rows(file, shape.width(), values))
}

fn write_rows<T: Sample>(file: &mut impl Write, width: usize, values: &[T]) -> Result<()> {
    let band = BAND.next_multiple_of(width);
    let mut texts: [Vec<u8>; BATCH] = Default::default();
    for batch in values.chunks(band * BATCH) {
        stop::check();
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
