//! The rasters that a run writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::progress::Progress;
use crate::formats::raster::{Frame, RasterTarget, Values};

/// A run's output rasters. All are checked before any is computed or written.
pub struct Outputs<'a>(Vec<(&'a Path, RasterTarget<'a>)>);

impl<'a> Outputs<'a> {
    pub fn new(
        paths: impl IntoIterator<Item = &'a PathBuf>,
        frame: &'a Frame,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let mut targets: Vec<(&Path, RasterTarget)> = Vec::new();
        for path in paths {
            let target = RasterTarget::new(path, frame, inputs).with_context(|| cannot_write(path))?;
            let is_new = targets.iter().all(|(_, other)| other.file() != target.file());
            ensure!(is_new, "{}: two outputs have that name", cannot_write(path));
            targets.push((path, target));
        }
        Ok(Self(targets))
    }

    /// Writes the output that was named `path`.
    pub fn save(&self, path: &Path, values: Values, nodata: Option<f64>, progress: &Progress) -> Result<()> {
        let (_, target) = self.0.iter().find(|(name, _)| *name == path).context("no such output")?;
        progress.stage(format_args!("writing {}", path.display()));
        target.save(values, nodata).with_context(|| cannot_write(path))?;
        if let Some(warning) = target.warning() {
            progress.note(format_args!("{}: {warning}", path.display()));
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
