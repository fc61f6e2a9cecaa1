//! A raster as D8 flow directions.

use super::{Raster, invalid, with_values};
use crate::escape::{Arrows, Drainage, Encoding};
use crate::formats::Result;

impl Raster {
    /// The arrows that the values stand for, as by [`Arrows::decode`]. Refuses a raster that is
    /// rotated or flipped.
    pub fn arrows(&self, encoding: Option<Encoding>) -> Result<Arrows> {
        if self.frame.transform.is_some_and(|transform| !transform.is_north_up()) {
            return invalid!(
                "the raster is rotated or south-up, so its arrows could follow either the compass or the rows; \
                 compute them on a north-up raster"
            );
        }
        Ok(
            with_values!(self.values(), values => Arrows::decode(self.shape(), values, encoding, self.nodata))?,
        )
    }

    /// Makes the first cell of each loop a pit, or nodata if the encoding has no pit, and tells
    /// the value that it wrote. `drainage` must come from [`Self::arrows`].
    pub fn break_loops(&mut self, drainage: &Drainage) -> Result<f64> {
        let Some(encoding) = drainage.arrows().encoding() else {
            return invalid!("the arrows came from no raster");
        };
        // The encoding that has no pit has no 0 either, and any type holds that.
        let value = encoding.pit().map_or_else(|| *self.nodata.get_or_insert(0.0), f64::from);
        let shape = self.shape();
        if shape != drainage.arrows().shape() {
            return Err(crate::Error::ShapesDiffer(shape, drainage.arrows().shape()).into());
        }
        if drainage.loops().len() > 0 {
            self.samples.fill(drainage.loops().map(|found| shape.index(found.first)), value)?;
        }
        Ok(value)
    }
}
