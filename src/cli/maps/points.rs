//! The arguments that give points, typed or in files.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};

use super::{Locator, Places, Point};
use crate::cli::input;
use crate::formats::points::{Axes, Points, read_points};
use crate::geo::{Crs, Distance, Frame};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Points")]
pub struct PointArgs {
    /// Read typed points as longitude,latitude (WGS 84); implies --world
    #[arg(long)]
    pub lonlat: bool,
    /// The coordinate system of a raster that has none, such as EPSG:32613, or `local` for plain metres
    #[arg(long, value_name = "CODE", value_parser = crs)]
    pub crs: Option<Crs>,
    /// The two columns of a CSV that hold the coordinates, by name or by number from 1
    #[arg(long, value_name = "X,Y", value_parser = columns)]
    columns: Option<[String; 2]>,
    /// Move a point by at most D, such as 100m or 3cells: off a wall, or an outlet onto the river
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    pub snap: Option<Distance>,
    /// Write the result as .csv or .geojson; may be repeated
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
}

fn crs(text: &str) -> crate::Result<Crs> {
    let crs = Crs::new(text);
    crs.require_supported()?;
    Ok(crs)
}

fn columns(text: &str) -> Result<[String; 2], &'static str> {
    let (x, y) =
        text.split_once(',').ok_or("expected two columns with a comma between them, such as lon,lat")?;
    Ok([x, y].map(|column| column.trim().into()))
}

/// The value of `--from`, `--to` or `--outlet`: `X,Y`, or a file of points.
#[derive(Debug, Clone)]
pub enum PointSource {
    Typed(Point),
    File(PathBuf),
}

impl PointSource {
    /// The file, unless the point was typed.
    pub fn file(&self) -> Option<&PathBuf> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl FromStr for PointSource {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        let has_extension = path
            .extension()
            .and_then(|end| end.to_str())
            .is_some_and(|end| end.chars().all(char::is_alphabetic));
        match text.parse() {
            Ok(point) => Ok(Self::Typed(point)),
            Err(_) if has_extension || text == "-" || path.exists() => Ok(Self::File(path)),
            Err(_) => {
                Err("expected two numbers with a comma between them, such as 3,4, or a .csv or .geojson file")
            }
        }
    }
}

impl PointArgs {
    /// `frame` with the coordinate system of `--crs`, which must not contradict its own.
    pub fn place(&self, frame: Frame) -> Result<Frame> {
        let Some(crs) = &self.crs else { return Ok(frame) };
        let placed = frame.clone().with_crs(Some(crs.clone()));
        frame.require_same(&placed).context("--crs is for a raster that has no coordinate system")?;
        Ok(placed)
    }

    /// Reads the files among all the `sources` of a run, and settles how its points are counted.
    /// `frame` is from [`Self::place`] or a [`Ground`], and `world` is `--world`.
    pub fn open<'a>(
        &self,
        frame: &Frame,
        world: bool,
        sources: impl IntoIterator<Item = &'a PointSource>,
    ) -> Result<Locator> {
        let files = self.read(sources.into_iter().filter_map(PointSource::file))?;
        let has_degrees = files.iter().any(|(_, points)| points.axes == Axes::Degrees);
        let lonlat = self.lonlat || has_degrees && !world;
        if lonlat {
            frame.lonlat().context("points in longitude and latitude cannot be placed")?;
        }
        let places = Places::new(frame, world || lonlat)?;
        Ok(Locator { places, frame: frame.clone(), lonlat, snap: self.snap, files })
    }

    /// `--columns` must fit one of the files. Another may do without it, if its header settles the matter.
    fn read<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Result<Vec<(PathBuf, Points)>> {
        let columns = self.columns.as_ref().map(|[x, y]| [x.as_str(), y.as_str()]);
        let (mut files, mut is_used) = (Vec::new(), false);
        let mut columns_error = anyhow!("--columns is for a CSV file of points");
        for path in paths {
            let points = match read_points(path, columns).with_context(|| input::about(path)) {
                Ok(points) => {
                    is_used |= !matches!(points.axes, Axes::GeoJson(_));
                    points
                }
                Err(error) if columns.is_none() || !path.is_file() => return Err(error),
                Err(error) => {
                    let Ok(points) = read_points(path, None) else { return Err(error) };
                    columns_error = error;
                    points
                }
            };
            files.push((path.clone(), points));
        }
        if columns.is_none() || is_used { Ok(files) } else { Err(columns_error) }
    }
}
