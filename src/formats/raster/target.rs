//! Writing a raster in the format that its name asks for.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::frame::Original;
use super::{Frame, Values, ascii, geotiff, invalid};
use crate::formats::{Error, Result, Target};

/// A raster to be written. Make it before the work: all that can be refused is refused then.
#[derive(Debug)]
pub struct RasterTarget<'a> {
    file: Target,
    frame: &'a Frame,
    writer: Writer<'a>,
    warning: Option<String>,
}

#[derive(Debug)]
enum Writer<'a> {
    GeoTiff,
    EsriAscii { header: String, prj: Option<(Target, &'a [u8])> },
}

impl<'a> RasterTarget<'a> {
    /// A GeoTIFF (`.tif`) or ESRI ASCII grid (`.asc`) that lies where `frame` does. Neither it nor
    /// its `.prj` may be one of the `inputs`.
    pub fn new(path: impl AsRef<Path>, frame: &'a Frame, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let path = path.as_ref();
        let file = Target::new(path, inputs)?;
        let prj = match frame.original() {
            Some(Original::EsriAscii { prj, .. }) => prj.as_deref(),
            _ => None,
        };
        let lost = |better| format!("it cannot keep the input's coordinate system; {better} file would");
        let (mut warnings, mut stale) = (Vec::new(), Vec::from_iter(geotiff::auxiliary(path)));
        let writer = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("tif" | "tiff") => {
                warnings.extend(prj.map(|_| lost("an .asc")));
                Writer::GeoTiff
            }
            Some("asc") => {
                let sidecar = path.with_extension("prj");
                warnings.extend(geotiff::has_coordinate_system(frame).then(|| lost("a .tif")));
                stale.extend((prj.is_none() && sidecar.exists()).then(|| sidecar.clone()));
                let prj = match prj.filter(|&prj| !fs::read(&sidecar).is_ok_and(|old| old == prj)) {
                    Some(prj) => Some((Target::new(&sidecar, inputs).map_err(about(&sidecar))?, prj)),
                    None => None,
                };
                Writer::EsriAscii { header: ascii::header(frame)?, prj }
            }
            _ => return invalid!("a raster's name must end in .tif (GeoTIFF) or .asc (ESRI ASCII)"),
        };
        if let Some(Original::GeoTiff { unread: Some(unread), .. }) = frame.original() {
            warnings.push(format!(
                "it does not keep the georeferencing in {}, which is not read",
                unread.display()
            ));
        }
        for stale in stale {
            warnings.push(format!(
                "{} is not from this run, but will pass for its coordinate system",
                stale.display()
            ));
        }
        Ok(Self { file, frame, writer, warning: (!warnings.is_empty()).then(|| warnings.join("; ")) })
    }

    /// Where it will be.
    pub fn file(&self) -> &Target {
        &self.file
    }

    /// What the user should know about the output's coordinate system, if anything.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Writes one value a cell. The file appears whole or not at all.
    pub fn save(&self, values: Values, nodata: Option<f64>) -> Result<()> {
        self.frame.shape.require_area(values.count())?;
        self.file.save(|file| match &self.writer {
            Writer::GeoTiff => geotiff::write(file, self.frame, values, nodata),
            Writer::EsriAscii { header, prj } => {
                ascii::write(file, header, self.frame.shape, values, nodata)?;
                file.flush()?;
                prj.iter().try_for_each(|(sidecar, prj)| sidecar.save(|file| Ok(file.write_all(prj)?)))
            }
        })
    }
}

/// Says that an error is about a file beside the one that the caller named.
pub(crate) fn about(path: &Path) -> impl Fn(Error) -> Error {
    move |error| Error::Invalid(format!("{}: {error}", path.display()))
}
