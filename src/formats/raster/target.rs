//! Writing a raster in the format that its name asks for.

use std::path::Path;

use super::{Frame, Values};
use crate::formats::drivers::metadata::auxiliary_with;
use crate::formats::drivers::{CrsPlace, DRIVERS, Driver};
use crate::formats::error::invalid;
use crate::formats::files::{Sidecar, SidecarUpdate, extension};
use crate::formats::{Result, Target};
use crate::geo::Crs;

/// A raster to be written. Make it before the work: all that can be refused is refused then.
#[derive(Debug)]
pub struct RasterTarget<'a> {
    file: Target,
    frame: &'a Frame,
    driver: &'static Driver,
    sidecars: SidecarUpdate,
    warning: Option<String>,
}

impl<'a> RasterTarget<'a> {
    /// A GeoTIFF (`.tif`), ESRI ASCII grid (`.asc`) or PCRaster map (`.map`) that lies where `frame`
    /// does. The `inputs` are never replaced or removed.
    ///
    /// # Errors
    ///
    /// As for [`Target::new`], for it or its `.prj`, or if its format cannot describe `frame`.
    pub fn new(path: impl AsRef<Path>, frame: &'a Frame, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let (path, extension) = (path.as_ref(), extension(path.as_ref()));
        let file = Target::new(path, inputs)?;
        let Some(driver) = DRIVERS.iter().find(|driver| driver.extensions.contains(&&*extension)) else {
            let known =
                DRIVERS.each_ref().map(|driver| format!(".{} for {}", driver.extensions[0], driver.name));
            return invalid!("a raster's name must end in {}", known.join(", or "));
        };
        (driver.check)(frame)?;

        let crs = frame.crs().filter(|&crs| *crs != Crs::local());
        let sidecar = crs.and_then(|crs| match driver.crs_place {
            CrsPlace::Inside => None,
            CrsPlace::Prj => Some((Sidecar::Projection, crs.to_prj()?)),
            CrsPlace::AuxXml => Some((Sidecar::Auxiliary, auxiliary_with(&crs.to_wkt()?))),
        });
        let is_lost = crs.is_some_and(|crs| match driver.crs_place {
            CrsPlace::Inside => crs.to_geo_keys().is_none(),
            _ => sidecar.is_none(),
        });
        let sidecars = SidecarUpdate::new(path, &file, sidecar, inputs)?;
        let warning = match &sidecars.foreign {
            Some(foreign) => Some(format!(
                "{} is not from this run, but a GIS may read it with this raster",
                foreign.display()
            )),
            None => is_lost
                .then(|| "it cannot keep the input's coordinate system; the input's own format would".into()),
        };
        Ok(Self { file, frame, driver, sidecars, warning })
    }

    /// Where it will be.
    pub fn file(&self) -> &Target {
        &self.file
    }

    /// What the user should know about the output's coordinate system, if anything.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Writes one value a cell. The file appears whole or not at all, and the sidecars of an older
    /// one are removed.
    ///
    /// # Errors
    ///
    /// If there is not one value for each cell, or if the system fails.
    pub fn save(&self, values: Values, nodata: Option<f64>) -> Result<()> {
        self.frame.shape().require_area(values.count())?;
        self.file.save(|file| (self.driver.write)(file, self.frame, values, nodata))?;
        self.sidecars.apply()
    }
}
