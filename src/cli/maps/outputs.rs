//! The files that a run writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::Table;
use super::table::Projector;
use crate::cli::input::About;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::formats::Target;
use crate::formats::raster::{RasterTarget, Values};
use crate::formats::vector::{Feature, VectorFormat};
use crate::geo::{Frame, GeoError};

/// A run's output files. All are checked before any is computed or written.
pub struct Outputs<'a> {
    frame: &'a Frame,
    inputs: Vec<PathBuf>,
    rasters: Vec<(&'a Path, RasterTarget<'a>)>,
    tables: Vec<(&'a Path, Target, VectorFormat)>,
}

impl<'a> Outputs<'a> {
    /// For rasters that lie where `frame` does. No output may be one of the `inputs`.
    pub fn new(
        rasters: impl IntoIterator<Item = &'a PathBuf>,
        frame: &'a Frame,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let mut outputs = Self { frame, inputs: inputs.to_vec(), rasters: Vec::new(), tables: Vec::new() };
        for path in rasters {
            let target = RasterTarget::new(path, frame, inputs).with_context(|| cannot_write(path))?;
            outputs.require_new(path, target.file())?;
            outputs.rasters.push((path, target));
        }
        Ok(outputs)
    }

    /// Adds `.csv` and `.geojson` files.
    pub fn with_tables(mut self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        for path in paths {
            let format = VectorFormat::of(path).context("its name must end in .csv or .geojson");
            let format = format.with_context(|| cannot_write(path))?;
            let target = Target::new(path, &self.inputs).with_context(|| cannot_write(path))?;
            self.require_new(path, &target)?;
            self.tables.push((path, target, format));
        }
        Ok(self)
    }

    /// Refuses a picture that is one of these files under another name.
    pub fn beside(self, output: &Output) -> Result<Self> {
        output.picture_file().map_or(Ok(()), |(path, target)| self.require_new(&path, &target))?;
        Ok(self)
    }

    fn require_new(&self, path: &Path, target: &Target) -> Result<()> {
        let mut others =
            self.rasters.iter().map(|raster| raster.1.file()).chain(self.tables.iter().map(|table| &table.1));
        if others.any(|other| other == target) {
            return Err(anyhow!("two outputs are that one file").context(cannot_write(path)));
        }
        Ok(())
    }

    /// Writes the raster that was named `path`.
    pub fn save(&self, path: &Path, values: Values, nodata: Option<f64>, progress: &Progress) -> Result<()> {
        let (_, target) = self.rasters.iter().find(|raster| raster.0 == path).context("no such output")?;
        progress.stage(format_args!("writing {}", path.display()));
        target.save(values, nodata).with_context(|| cannot_write(path))?;
        if let Some(warning) = target.warning() {
            progress.note(format_args!("{}: {warning}", path.display()));
        }
        Ok(())
    }

    /// Writes the table that was named `path`.
    pub fn save_table(
        &self,
        path: &Path,
        table: Table<impl IntoIterator<Item = Feature>>,
        progress: &Progress,
    ) -> Result<()> {
        let (_, target, format) =
            self.tables.iter().find(|table| table.0 == path).context("no such output")?;
        progress.stage(format_args!("writing {}", path.display()));
        let projector = (*format == VectorFormat::GeoJson).then(|| Projector::new(self.frame)).transpose()?;
        let names = table.names();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let features = table.joined().map(|Feature { geometry, values }| Feature {
            geometry: projector.as_ref().zip(geometry).and_then(|(to, shape)| to.project(shape)),
            values,
        });
        target.save(|file| format.write(file, &names, features)).with_context(|| cannot_write(path))?;
        let note = match projector.as_ref().and_then(Projector::obstacle) {
            None => return Ok(()),
            Some(crate::Error::Geo(GeoError::NoTransform)) => {
                "columns and rows, since the map has no coordinates".into()
            }
            Some(crate::Error::Geo(GeoError::NoCrs)) => {
                "map coordinates; for degrees, name their system with --crs".into()
            }
            Some(other) => format!("map coordinates, since {other}"),
        };
        progress.note(format_args!("{} is in {note}", path.display()));
        Ok(())
    }
}

fn cannot_write(path: &Path) -> About {
    About { path: path.into(), words: format!("cannot write {}", path.display()) }
}
