//! Reading a raster together with its sidecars, as GDAL does.

use std::io::Read;

use super::{Frame, Options, Raster, nodata};
use crate::Number;
use crate::formats::drivers::metadata::{Metadata, world_file};
use crate::formats::drivers::values::{Kind, Samples, with_values};
use crate::formats::drivers::{Band, DRIVERS, Request, apply_mask_file};
use crate::formats::error::invalid;
use crate::formats::files::{Folder, Sidecar};
use crate::formats::{Error, Format, Result, Source};
use crate::geo::Crs;

impl Raster {
    /// Reads a raster from an open file or from bytes, on threads, in time proportional to its size.
    ///
    /// # Errors
    ///
    /// If it is no raster that is supported, if it or a sidecar has a fault, or if it has several
    /// bands and none is chosen.
    pub fn read(source: Source, options: &Options) -> Result<Self> {
        if source.is_empty() {
            return invalid!("the file is empty");
        }
        let path = source.path().to_owned();
        Self::read_with_sidecars(source, options).map_err(|error| error.naming(&path))
    }

    fn read_with_sidecars(source: Source, options: &Options) -> Result<Self> {
        let (format, Source { bytes, mut folder, .. }) = (source.format(), source);
        // The reader of text can point at what it finds in place of a header.
        let driver = DRIVERS.iter().find(|driver| match format {
            Format::Text => !driver.keys.is_empty(),
            _ => format == Format::Raster(driver.name),
        });
        let driver = driver.ok_or_else(|| format.in_place_of("a raster"))?;
        let auxiliary = folder.sidecar(Sidecar::Auxiliary, |bytes| Metadata::parse(&text(&bytes)?))?;
        let (has_auxiliary, auxiliary) = (auxiliary.is_some(), &auxiliary.unwrap_or_default());
        let request = Request { band: options.band, nodata: options.nodata, auxiliary };
        let mut band = (driver.read)(bytes, &request)?;
        folder.sidecar(Sidecar::Mask, |bytes| apply_mask_file(bytes, &mut band))?;
        let frame = complete(&band.frame, auxiliary, &mut folder)?;
        if !has_auxiliary {
            folder
                .sidecar(Sidecar::OldAuxiliary, |bytes| require_nothing_new(&bytes, &frame, band.nodata))?;
        }

        let Band { mut samples, nodata, scale, hidden, .. } = band;
        let mut nodata = nodata.and_then(|nodata| nodata::resolve(&mut samples, nodata));
        if let Some(scale) = scale.filter(|&scale| scale != [1.0, 0.0]) {
            (samples, nodata) = (scaled(&samples, scale, nodata), nodata.and(Some(f64::NAN)));
        }
        Ok(Self { frame, nodata, files: folder.files, samples, hidden })
    }
}

/// The `frame` of a raster's own file, with what it lacks taken from the sidecars.
fn complete(frame: &Frame, auxiliary: &Metadata, folder: &mut Folder) -> Result<Frame> {
    let (mut transform, mut crs) = (frame.transform(), frame.crs().cloned());
    if transform.is_none() {
        transform = folder.sidecar(Sidecar::World, |bytes| world_file(&text(&bytes)?))?;
    }
    if transform.is_none() {
        let refuse = |_| Err::<(), _>(Error::unsupported("MapInfo's georeferencing", "FILE"));
        folder.sidecar(Sidecar::MapInfo, refuse)?;
    }
    if crs.is_none() {
        let prj = folder.sidecar(Sidecar::Projection, |bytes| text(&bytes))?;
        crs = prj.filter(|prj| !prj.trim().is_empty()).map(Crs::new).or_else(|| auxiliary.crs.clone());
    }
    if transform.is_some_and(|transform| !transform.is_usable()) {
        return invalid!("its transform gives the cells no size or no place");
    }
    Ok(Frame::new(frame.shape(), transform).with_crs(crs))
}

/// Refuses an ERDAS `.aux` file that has an entry for something that the raster lacks. Most hold
/// only statistics and overviews.
fn require_nothing_new(aux: &[u8], frame: &Frame, nodata: Option<f64>) -> Result<()> {
    let has = |entry: &[u8]| memchr::memmem::find(aux, entry).is_some();
    let has_place = frame.transform().is_none() && has(b"Map_Info\0");
    if has_place || nodata.is_none() && has(b"Eimg_NonInitializedValue\0") {
        return Err(Error::unsupported("the raster's nodata value or place in ERDAS's format", "FILE"));
    }
    Ok(())
}

/// What the `samples` stand for, with NaN for `nodata`.
fn scaled(samples: &Samples, [scale, offset]: [f64; 2], nodata: Option<f64>) -> Samples {
    let mut scaled = Samples::zeroed(Kind::F64, samples.values().count());
    let meaning = |value: f64| if Some(value) == nodata { f64::NAN } else { value * scale + offset };
    with_values!(samples.values(), values => {
        Kind::F64.store(scaled.bytes_mut(), values.iter().map(|value| meaning(value.to_f64())));
    });
    scaled
}

/// A sidecar's text, which may have a byte order mark.
fn text(bytes: &[u8]) -> Result<String> {
    let mut decoded = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(bytes).read_to_end(&mut decoded)?;
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}
