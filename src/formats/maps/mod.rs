//! Maps of walls, from any file that can hold one: text, Moving AI, ROS or a raster.

mod moving_ai;
mod ros;
mod source;

use std::path::{Path, PathBuf};

pub use moving_ai::Scenario;
pub(crate) use moving_ai::set_side;
pub(crate) use source::skip_titles;
pub use source::{Format, Source};

use super::contest::{self, TextMap};
use super::raster::{self, Frame, Raster, invalid};
use super::{Result, Text};
use crate::{Cell, Direction, Grid, route};

/// What the cells of a ROS map that are neither free nor occupied become.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs)]
pub enum Unknown {
    #[default]
    Wall,
    Open,
}

/// How to read a map. An option that the file's format has no use for is an error.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// Closes each cell whose centre is this near a wall's: in metres on a ROS map, which needs
    /// it, and elsewhere in cells.
    pub radius: Option<f64>,
    /// For a ROS map.
    pub unknown: Option<Unknown>,
    /// For a raster: the value that means "no data", in place of the file's own.
    pub nodata: Option<f64>,
    /// For a raster: which band, from 1.
    pub band: Option<usize>,
}

/// A map, and all else that its file says.
#[derive(Debug, Clone)]
pub struct MapFile {
    /// The walls, with the radius applied.
    pub grid: Grid,
    /// The walls as the file has them, if a radius has added to them.
    pub bare: Option<Grid>,
    /// A text map's `R` or `S`.
    pub start: Option<Cell>,
    /// A text map's `E` or `G`.
    pub exit: Option<Cell>,
    /// The commands below a text map.
    pub commands: Option<Vec<Direction>>,
    /// Its shape and place. A ROS map with a yaw has no transform.
    pub frame: Frame,
    /// What kind of file it was.
    pub format: Format,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
}

/// Reads a map in any format, which is told from the file's contents; `-` is standard input.
///
/// ```
/// use mazeway::formats::maps::{Options, read_map};
///
/// let map = read_map("examples/office.yaml", &Options { radius: Some(0.2), ..Options::default() })?;
/// let transform = map.frame.transform().unwrap();
/// assert!(map.grid.is_open(transform.cell_at([-1.5, -0.5], map.grid.shape()).unwrap()));
/// # Ok::<(), mazeway::formats::Error>(())
/// ```
pub fn read_map(path: impl AsRef<Path>, options: &Options) -> Result<MapFile> {
    let source = Source::open(path)?;
    let (format, path) = (source.format(), source.path().to_owned());
    options.require_fit(format)?;
    let bare = |grid: Grid, transform| MapFile {
        frame: Frame::new(grid.shape(), transform),
        grid,
        bare: None,
        start: None,
        exit: None,
        commands: None,
        format,
        files: vec![path.clone()],
    };
    let (mut map, cell_size) = match format {
        Format::Text => {
            let TextMap { grid, start, exit, commands } = contest::read_map(&mut Text::new(source))?;
            (MapFile { start, exit, commands, ..bare(grid, None) }, 1.0)
        }
        Format::MovingAi => (bare(moving_ai::read_map(&mut Text::new(source))?, None), 1.0),
        Format::Ros => {
            let ros = ros::read(source, options.unknown.unwrap_or_default())?;
            (
                MapFile { files: vec![path.clone(), ros.image], ..bare(ros.grid, ros.transform) },
                ros.resolution,
            )
        }
        Format::EsriAscii | Format::GeoTiff => {
            let raster =
                Raster::read(source, &raster::Options { nodata: options.nodata, band: options.band })?;
            let grid = raster.walls();
            (MapFile { frame: raster.frame, files: raster.files, ..bare(grid, None) }, 1.0)
        }
        Format::Scenario | Format::Image | Format::Archive => return Err(format.in_place_of("a map")),
    };
    if let Some(radius) = options.radius.filter(|&radius| radius > 0.0) {
        let inflated = route::inflate(&map.grid, (radius / cell_size).min(f64::MAX))?;
        map.bare = Some(std::mem::replace(&mut map.grid, inflated));
    }
    Ok(map)
}

impl Options {
    fn require_fit(&self, format: Format) -> Result<()> {
        let name = format.name();
        match self.radius {
            Some(radius) if !(radius.is_finite() && radius >= 0.0) => {
                Err(crate::Error::BadRadius(radius).into())
            }
            None if format == Format::Ros => invalid!(
                "a ROS map needs --radius, the robot's radius in metres: a route for a point (--radius 0) \
                 grazes what a real robot would hit"
            ),
            _ if self.unknown.is_some() && format != Format::Ros => {
                invalid!("--unknown is for ROS maps, and this is {name}")
            }
            _ if (self.nodata.is_some() || self.band.is_some()) && !format.is_raster() => {
                invalid!("--nodata and --band are for rasters, and this is {name}")
            }
            _ => Ok(()),
        }
    }
}
