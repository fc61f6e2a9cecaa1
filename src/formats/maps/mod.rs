//! Maps of walls, from any file that can hold one: text, Moving AI, ROS or a raster.

mod image;
mod moving_ai;
mod ros;

use std::path::{Path, PathBuf};

pub use moving_ai::Scenario;

use super::contest::{self, TextMap};
use super::error::invalid;
use super::raster::{self, Frame, Raster};
use super::{Error, Format, Result, Source, Text};
use crate::grid::inflate::inflate;
use crate::{Cell, Direction, Grid};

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
    /// Closes each cell whose centre is this near the edge of a wall: in metres on a ROS map, and
    /// elsewhere in cells.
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
    /// The walls, with [`Options::radius`] if that was given.
    pub grid: Grid,
    /// The side of a cell in metres, on a ROS map.
    pub resolution: Option<f64>,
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
///
/// # Errors
///
/// As for [`MapFile::read`].
pub fn read_map(path: impl AsRef<Path>, options: &Options) -> Result<MapFile> {
    MapFile::read(Source::open(path)?, options)
}

impl MapFile {
    /// Reads a map from an open file or from bytes, in time proportional to its size.
    ///
    /// # Errors
    ///
    /// If it is no map or has a fault, or if an option is for another format.
    pub fn read(source: Source, options: &Options) -> Result<Self> {
        let mut map = Self::read_bare(source, options)?;
        if options.radius.is_some() {
            map.grid = inflate(&map.grid, map.radius_in_cells(options.radius)?)?;
        }
        Ok(map)
    }

    fn read_bare(mut source: Source, options: &Options) -> Result<Self> {
        let format = source.format();
        if source.is_empty() && *options != Options::default() {
            return invalid!("the file is empty");
        }
        options.require_fit(format)?;
        let bare = |grid: Grid, files| Self {
            frame: Frame::new(grid.shape(), None),
            grid,
            resolution: None,
            start: None,
            exit: None,
            commands: None,
            format,
            files,
        };
        Ok(match format {
            Format::Text => {
                let TextMap { grid, start, goal: exit, commands } =
                    contest::read_map(&mut Text::new(source.bytes))?;
                Self { start, exit, commands, ..bare(grid, source.folder.files) }
            }
            Format::MovingAi => bare(moving_ai::read_map(&mut Text::new(source.bytes))?, source.folder.files),
            Format::Ros => {
                let ros = ros::Description::read(Text::new(source.bytes))?;
                let open = ros.open_pixels(options.unknown == Some(Unknown::Open))?;
                let grid = source.folder.named(&ros.image, |bytes| image::read(&bytes, &open))?;
                let frame = ros.frame(grid.shape())?;
                Self { frame, resolution: Some(ros.resolution.0), ..bare(grid, source.folder.files) }
            }
            Format::Raster(_) => {
                let raster =
                    Raster::read(source, &raster::Options { nodata: options.nodata, band: options.band })?;
                let grid = raster.walls();
                Self { frame: raster.frame, ..bare(grid, raster.files) }
            }
            _ => return Err(format.in_place_of("a map").naming(source.path())),
        })
    }

    /// A robot's `radius` in cells. It is given in metres on a ROS map, and elsewhere in cells.
    ///
    /// # Errors
    ///
    /// If it is negative or not finite, or if a ROS map is given none.
    pub fn radius_in_cells(&self, radius: Option<f64>) -> Result<f64> {
        match (radius, self.resolution) {
            (None, Some(_)) => Err(Error::NeedsRadius),
            (None, None) => Ok(0.0),
            (Some(radius), side) if radius.is_finite() && radius >= 0.0 => {
                Ok((radius / side.unwrap_or(1.0)).min(f64::MAX))
            }
            (Some(radius), _) => Err(crate::Error::BadRadius(radius).into()),
        }
    }
}

impl Options {
    fn require_fit(&self, format: Format) -> Result<()> {
        if self.unknown.is_some() && format != Format::Ros {
            Err(Error::NotRos(format.name()))
        } else if (self.nodata.is_some() || self.band.is_some())
            && !matches!(format, Format::Raster(_) | Format::Foreign(_))
        {
            Err(Error::NotRaster(format.name()))
        } else {
            Ok(())
        }
    }
}
