//! What the subcommands that read maps and rasters share. A run goes through it in this order:
//!
//! 1. [`TerrainArgs::read`] gives the [`Ground`]. With no search, [`PointArgs::place`] applies `--crs`.
//! 2. [`PointArgs::open`] reads the files of points, and [`Locator::locate`] finds their cells.
//! 3. [`Outputs`] checks every file to be written, before the work.
//! 4. [`Outputs::save`] and [`Outputs::save_table`] write them, and [`show`] prints the answer.

mod ground;
mod located;
mod locator;
mod outputs;
mod places;
mod points;
mod table;

use std::path::Path;

use anyhow::Result;
pub use ground::{Ground, MapArgs, Sources, TerrainArgs};
pub use located::{Located, Site, Status};
pub use locator::Locator;
pub use outputs::Outputs;
pub use places::{Places, Point};
pub use points::{PointArgs, PointSource};
pub use table::{Table, line};

use super::input;
use super::output::{self, Output};
use super::progress::Progress;
use crate::formats::raster;
use crate::view::{Answer, Scene};

pub const NO_START: &str = "the map marks no start; give --from X,Y";

#[derive(clap::Args)]
#[command(next_help_heading = "Maps and rasters")]
pub struct RasterArgs {
    /// Give places and lengths in map coordinates: a ROS map's metres, or a raster's own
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

/// Prints the answer to a run's one question, and saves its picture.
pub fn show(scene: Scene, places: Places, path: &Path, output: Output, progress: &Progress) -> Result<()> {
    let mut text = Vec::new();
    output.begin(&input::name(path));
    let shown = output.show(places.scene(scene), &mut text);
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
