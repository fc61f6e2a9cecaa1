//! The walls, moves, costs and elevations of a search, read from their files and laid over each other.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use super::PointArgs;
use crate::cli::input::{self, About};
use crate::cli::progress::Progress;
use crate::formats::maps::{self, MapFile, Unknown};
use crate::formats::{Format, raster};
use crate::geo::{Distance, Frame, GeoError};
use crate::route::with_radius;
use crate::{Cell, Direction, Grid, Moves, Terrain};

#[derive(clap::Args)]
#[command(next_help_heading = "Maps and rasters")]
pub struct MapArgs {
    /// Keep this far from walls, such as 0.3m or 2cells. A bare number is metres on a ROS map, which
    /// needs a radius, and elsewhere cells
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    radius: Option<Radius>,
    /// What the unknown cells of a ROS map are [default: wall]
    #[arg(long, value_name = "wall|open", hide_possible_values = true, ignore_case = true)]
    unknown: Option<Unknown>,
}

#[derive(Clone, Copy)]
enum Radius {
    Bare(f64),
    WithUnit(Distance),
}

impl FromStr for Radius {
    type Err = GeoError;

    fn from_str(text: &str) -> Result<Self, GeoError> {
        text.parse().map(Self::Bare).or_else(|_| text.parse().map(Self::WithUnit))
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Movement")]
pub struct TerrainArgs {
    /// Move four-way, or diagonally too [default: 4 on a text grid, otherwise 8]
    #[arg(long, value_name = "4|8", value_parser = moves)]
    pub moves: Option<Moves>,
    /// The cost of crossing each cell, where 1 is ordinary ground; nodata is a wall
    #[arg(long, value_name = "RASTER")]
    pub costs: Option<PathBuf>,
    /// Heights, which make slopes slower by Tobler's hiking function; nodata is a wall
    #[arg(long, value_name = "RASTER")]
    pub elevation: Option<PathBuf>,
    /// Which band of --costs to read, from 1
    #[arg(long, value_name = "N", requires = "costs")]
    costs_band: Option<usize>,
    /// Which band of --elevation to read, from 1
    #[arg(long, value_name = "N", requires = "elevation")]
    elevation_band: Option<usize>,
}

fn moves(text: &str) -> Result<Moves, &'static str> {
    match text {
        "4" => Ok(Moves::Four),
        "8" => Ok(Moves::Eight),
        _ => Err("expected 4 or 8"),
    }
}

/// Where the ground comes from, besides `--costs` and `--elevation`.
pub struct Sources<'a> {
    /// The file of walls.
    pub map: Option<&'a Path>,
    /// For the map. With neither a map nor a base, they are for the raster that stands in for it.
    pub options: raster::Options,
    /// A raster that has been read, such as a hazard, which the others must line up with.
    pub base: Option<(&'a Path, &'a Frame)>,
    pub walls: &'a MapArgs,
    /// For `--crs`.
    pub points: &'a PointArgs,
}

/// All that a search runs on.
pub struct Ground {
    /// With `--radius` applied.
    pub terrain: Terrain<'static>,
    /// The walls before `--radius` added to them, if it did.
    pub bare: Option<Grid>,
    /// `--radius`, in cells.
    pub radius: f64,
    /// What all the files and `--crs` say of its place.
    pub frame: Frame,
    /// A text map's `R` or `S`, and its `E` or `G`.
    pub start: Option<Cell>,
    pub exit: Option<Cell>,
    /// The commands below a text map.
    pub commands: Option<Vec<Direction>>,
    /// The file that titles and messages name: the base, the map, or what stands in for it.
    pub path: PathBuf,
    /// Every file that was read, without those of the base.
    pub files: Vec<PathBuf>,
    /// The side of a ROS map's cells in metres, which is known even where a yaw leaves it no transform.
    resolution: Option<f64>,
}

impl Ground {
    /// The side of a cell in metres.
    pub fn metres_per_cell(&self) -> Result<f64> {
        metres_per_cell(self.resolution, &self.frame).with_context(|| input::about(&self.path))
    }

    /// The `distance` that `flag` gave, in cells.
    pub fn cells(&self, flag: &'static str, distance: Distance) -> Result<f64> {
        match distance {
            Distance::Cells(cells) => Ok(cells),
            Distance::Metres(metres) => Ok(metres / self.metres_per_cell().context(flag)?),
        }
    }
}

fn metres_per_cell(resolution: Option<f64>, frame: &Frame) -> crate::Result<f64> {
    resolution.map_or_else(|| frame.metres_per_cell(), Ok)
}

impl TerrainArgs {
    /// The raster that stands in for the map if there is none.
    pub fn stand_in(&self) -> Option<&Path> {
        self.costs.as_deref().or(self.elevation.as_deref())
    }

    /// Reads the files, checks that they line up, and applies `--radius`.
    pub fn read(&self, sources: Sources, progress: &Progress) -> Result<Ground> {
        let Sources { map: map_path, options, base, walls, points } = sources;
        let mut map = map_path.map(|path| walls.read_file(path, options)).transpose()?;
        let mut spare = (map.is_none() && base.is_none()).then_some(options);
        let mut read = |path: &Option<PathBuf>, band: Option<usize>| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let mut options = spare.take().unwrap_or_default();
            options.band = band.or(options.band);
            let raster = raster::read_raster(path, &options).with_context(|| input::about(path))?;
            let (frame, files) = (raster.frame.clone(), raster.files.clone());
            Ok(Some((raster.into_layer(), path.clone(), frame, files)))
        };
        let (costs, elevation) =
            (read(&self.costs, self.costs_band)?, read(&self.elevation, self.elevation_band)?);

        let layers = || costs.iter().chain(&elevation);
        let frames = base.into_iter().chain(map_path.zip(map.as_ref().map(|map| &map.frame)));
        let (path, frame) = line_up(frames.chain(layers().map(|(_, path, frame, _)| (&**path, frame))))?;
        let frame = points.place(frame).with_context(|| input::about(&path))?;
        let files = map
            .iter()
            .map(|map| &map.files)
            .chain(layers().map(|layer| &layer.3))
            .flatten()
            .cloned()
            .collect();
        let radius = walls.radius(map.as_ref(), &frame).with_context(|| input::about(&path))?;

        let is_text = base.is_none() && map.as_ref().is_some_and(|map| map.format == Format::Text);
        let moves = self.moves.unwrap_or(if is_text { Moves::Four } else { Moves::Eight });
        let (start, exit, resolution) =
            map.as_ref().map_or((None, None, None), |map| (map.start, map.exit, map.resolution));
        let commands = map.as_mut().and_then(|map| map.commands.take());
        let mut terrain =
            Terrain::new(map.map_or_else(|| Grid::open(frame.shape()), |map| map.grid)).with_moves(moves);
        if let Some((costs, path, ..)) = costs {
            terrain = terrain.with_costs(costs).with_context(|| input::about(&path))?;
        }
        if let Some((heights, path, own_frame, _)) = elevation {
            let name = input::name(&path);
            let side = metres_per_cell(resolution, &frame)
                .with_context(|| About { path, words: format!("--elevation {name}") })?;
            let unit = if own_frame.crs().is_some() { &own_frame } else { &frame }.metres_per_height_unit();
            if unit != 1.0 {
                progress.note(format_args!(
                    "{name}: heights are read in the unit of its coordinate system, {unit:.4} m"
                ));
            }
            terrain = terrain.with_elevation(heights, side / unit)?;
        }
        let bare = (radius > 0.0).then(|| terrain.grid().clone());
        if bare.is_some() {
            terrain = with_radius(terrain, radius)?;
        }
        Ok(Ground { terrain, bare, radius, frame, start, exit, commands, path, files, resolution })
    }
}

/// The first file's name, and the frame that all of them share.
fn line_up<'a>(mut frames: impl Iterator<Item = (&'a Path, &'a Frame)>) -> Result<(PathBuf, Frame)> {
    let (first, frame) = frames.next().context("give a map, --costs or --elevation")?;
    let frame = frames.try_fold(frame.clone(), |frame, (path, other)| {
        frame.merge(other).with_context(|| input::misaligned(first, path))
    })?;
    Ok((first.into(), frame))
}

impl MapArgs {
    fn read_file(&self, path: &Path, raster::Options { nodata, band }: raster::Options) -> Result<MapFile> {
        let options = maps::Options { radius: None, unknown: self.unknown, nodata, band };
        maps::read_map(path, &options).with_context(|| input::about(path))
    }

    /// `--radius` in cells.
    fn radius(&self, map: Option<&MapFile>, frame: &Frame) -> Result<f64> {
        Ok(match (self.radius, map) {
            (_, None) if self.unknown.is_some() => bail!("--unknown is for ROS maps"),
            (None, None) => 0.0,
            (None, Some(map)) => map.radius_in_cells(None)?,
            (Some(Radius::Bare(radius)), Some(map)) => map.radius_in_cells(Some(radius))?,
            (Some(Radius::Bare(radius)), None) if !(0.0..f64::INFINITY).contains(&radius) => {
                bail!(crate::Error::BadRadius(radius))
            }
            (Some(Radius::Bare(cells) | Radius::WithUnit(Distance::Cells(cells))), _) => cells,
            (Some(Radius::WithUnit(Distance::Metres(metres))), _) => {
                metres / metres_per_cell(map.and_then(|map| map.resolution), frame).context("--radius")?
            }
        })
    }
}
