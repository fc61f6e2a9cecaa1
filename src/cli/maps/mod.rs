//! What the subcommands that read maps and rasters share.

pub mod flow;
mod outputs;
mod places;

use std::path::Path;

use anyhow::{Context, Result};
pub use outputs::Outputs;
pub use places::{Places, Point};

use super::input;
use super::output::{self, Output};
use super::progress::Progress;
use crate::formats::maps::{self, MapFile, Unknown};
use crate::formats::raster;
use crate::view::{Answer, Scene};

pub const NO_START: &str = "the map marks no start; give --from X,Y";

#[derive(clap::Args)]
#[command(next_help_heading = "Maps and rasters")]
pub struct RasterArgs {
    /// Read points in the file's own coordinates: metres, or a raster's coordinate system
    #[arg(long)]
    pub world: bool,
    /// The value that means "no data" in a raster, in place of the file's own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    pub nodata: Option<f64>,
    /// Which band of a raster to read, from 1
    #[arg(long, value_name = "N")]
    pub band: Option<usize>,
}

impl RasterArgs {
    pub fn options(&self) -> raster::Options {
        raster::Options { nodata: self.nodata, band: self.band }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Maps and rasters")]
pub struct MapArgs {
    /// Keep this far from walls: in metres on a ROS map, which needs it, and elsewhere in cells
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// What the unknown cells of a ROS map are [default: wall]
    #[arg(long, value_name = "wall|open", hide_possible_values = true, ignore_case = true)]
    unknown: Option<Unknown>,
}

impl MapArgs {
    pub fn read(
        &self,
        path: &Path,
        raster::Options { nodata, band }: raster::Options,
    ) -> Result<InflatedMap> {
        let options = maps::Options { unknown: self.unknown, nodata, band };
        let mut file = maps::read_map(path, &options).with_context(|| input::name(path))?;
        let radius = file.radius_in_cells(self.radius).with_context(|| input::name(path))?;
        let inflated = (radius > 0.0).then(|| crate::route::inflate(&file.grid, radius)).transpose()?;
        Ok(InflatedMap { bare: inflated.map(|grid| std::mem::replace(&mut file.grid, grid)), file })
    }
}

/// A map whose `grid` has `--radius` applied.
pub struct InflatedMap {
    pub file: MapFile,
    /// The walls as the file has them, if the radius has added to them.
    pub bare: Option<crate::Grid>,
}

impl std::ops::Deref for InflatedMap {
    type Target = MapFile;

    fn deref(&self) -> &MapFile {
        &self.file
    }
}

/// Prints the answer to a run's one question, and saves its picture.
pub fn show(scene: Scene, places: Places, path: &Path, output: Output, progress: &Progress) -> Result<()> {
    let scene = match places.world {
        Some(transform) => scene.in_world(transform, ""),
        None => scene,
    };
    let mut text = Vec::new();
    output.begin(&input::name(path));
    let shown = output.show(scene, &mut text);
    output.finish(shown)?;
    Ok(progress.print(&text)?)
}

/// Prints the answer to a run's one question as a judge would have it.
pub fn show_plain(answer: Option<impl Into<Answer>>, progress: &Progress) -> Result<()> {
    let mut text = Vec::new();
    output::plain(answer, &mut text)?;
    Ok(progress.print(&text)?)
}

/// Prints the line that sums up a run that only writes `path`: `words`, or for `--json` its `fields`.
pub fn sum_up(
    path: &Path,
    words: String,
    fields: serde_json::Value,
    output: &Output,
    progress: &Progress,
) -> Result<()> {
    let line =
        if output.is_plain() { format!("{}: {words}\n", input::name(path)) } else { format!("{fields}\n") };
    Ok(progress.print(line.as_bytes())?)
}
