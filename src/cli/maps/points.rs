//! Points that are typed or listed in files, and the cells that they lie in.
//!
//! A subcommand opens one [`Locator`] for all its points, and asks it for each flag's [`Located`] points.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

use super::places::{require_open, spell};
use super::snap::nearest_open;
use super::{Ground, Places, Point};
use crate::Cell;
use crate::cli::input;
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::formats::points::{Axes, Points, read_points};
use crate::geo::{Crs, Distance, Frame, LonLat};

#[derive(clap::Args)]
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
    /// Write the result as .csv or .geojson
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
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
        let mut files: Vec<(PathBuf, Points)> = Vec::new();
        let columns = self.columns.as_ref().map(|[x, y]| [x.as_str(), y.as_str()]);
        let mut has_used_columns = false;
        let mut unused_columns = None;
        for source in sources {
            let PointSource::File(path) = source else { continue };
            let points = read_points(path, columns);
            // The columns may be meant for another file, if this one's header settles it.
            let points = match points {
                Err(error) if columns.is_some() && path.is_file() => match read_points(path, None) {
                    Ok(points) => {
                        unused_columns = Some(anyhow!(error).context(input::name(path)));
                        Ok(points)
                    }
                    Err(_) => Err(error),
                },
                points => {
                    points.inspect(|points| has_used_columns |= !matches!(points.axes, Axes::GeoJson(_)))
                }
            };
            files.push((path.clone(), points.with_context(|| input::name(path))?));
        }
        if columns.is_some() && !has_used_columns {
            return Err(unused_columns.unwrap_or_else(|| anyhow!("--columns is for a CSV file of points")));
        }
        let has_degrees = files.iter().any(|(_, points)| points.axes == Axes::Degrees);
        let lonlat = self.lonlat || has_degrees && !world;
        if lonlat {
            frame.lonlat().context("points in longitude and latitude cannot be placed")?;
        }
        let places = Places::new(frame, world || lonlat)?;
        Ok(Locator { places, frame: frame.clone(), lonlat, snap: self.snap, files })
    }
}

/// Finds the cells of a run's points.
pub struct Locator {
    /// It has a `world` with `--world`, and with what implies it.
    pub places: Places,
    pub(super) frame: Frame,
    /// Whether typed points are in degrees.
    lonlat: bool,
    snap: Option<Distance>,
    files: Vec<(PathBuf, Points)>,
}

/// The points of one flag, in the order given.
#[derive(Default)]
pub struct Located {
    pub sites: Vec<Site>,
    /// The names of the values that the sites carry into `--out`.
    pub(super) columns: Vec<String>,
}

/// One point, and where it turned out to be.
pub struct Site {
    pub status: Status,
    /// Where it was given, in columns and rows from the outer corner of the first cell, unless it is
    /// outside the coordinate system.
    pub place: Option<[f64; 2]>,
    /// The file that lists it, or `None` if it was typed.
    pub file: Option<PathBuf>,
    /// Its coordinates as they were given.
    pub given: [f64; 2],
    /// It may end before the columns do.
    pub(super) values: Vec<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// In this open cell, after any snapping.
    Open(Cell),
    OnWall,
    OffMap,
}

impl Site {
    /// Its cell, unless it is on a wall or off the map.
    pub fn cell(&self) -> Option<Cell> {
        if let Status::Open(cell) = self.status { Some(cell) } else { None }
    }

    /// `on_wall` or `off_map`, if it has no cell.
    pub fn fault(&self) -> Option<&'static str> {
        match self.status {
            Status::Open(_) => None,
            Status::OnWall => Some("on_wall"),
            Status::OffMap => Some("off_map"),
        }
    }
}

impl Located {
    /// The cells of the points that have one.
    pub fn cells(&self) -> Vec<Cell> {
        self.sites.iter().filter_map(Site::cell).collect()
    }

    /// Each point's value in the column called `name`, in any letter case, if there is such a column.
    pub fn column(&self, name: &str) -> Option<impl Iterator<Item = &Value>> {
        let column = self.columns.iter().position(|column| column.to_lowercase() == name.to_lowercase())?;
        Some(self.sites.iter().map(move |site| site.values.get(column).unwrap_or(&Value::Null)))
    }

    /// The columns and values of the first point in `cell` that a file lists.
    pub fn listed_at(&self, cell: Cell) -> impl Iterator<Item = (&String, &Value)> {
        let site = self.sites.iter().find(|site| site.file.is_some() && site.cell() == Some(cell));
        self.columns.iter().zip(site.into_iter().flat_map(|site| &site.values))
    }

    /// Where the values of a source's `names` go. Sources share the columns whose names they share.
    fn add_columns<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let mut taken = Vec::new();
        for name in names {
            let shared = (0..self.columns.len())
                .find(|column| self.columns[*column] == name && !taken.contains(column));
            taken.push(shared.unwrap_or_else(|| {
                self.columns.push(name.into());
                self.columns.len() - 1
            }));
        }
        taken
    }

    fn push(&mut self, mut site: Site, columns: &[usize], values: impl Iterator<Item = Value>) {
        site.values.resize(self.columns.len(), Value::Null);
        columns.iter().zip(values).for_each(|(&column, value)| site.values[column] = value);
        self.sites.push(site);
    }
}

/// How the positions of one source become places on the grid.
struct Reading {
    /// Cells or map coordinates.
    places: Places,
    /// From the source's own coordinate system to degrees.
    from: Option<LonLat>,
    /// From degrees to map coordinates.
    to: Option<LonLat>,
}

impl Reading {
    fn site(&self, given: [f64; 2], file: Option<&PathBuf>) -> Site {
        let degrees = self.from.as_ref().map_or(Some(given), |from| from.to_degrees(given));
        let position = self.to.as_ref().map_or(degrees, |to| to.to_map(degrees?));
        let status =
            position.and_then(|position| self.places.cell_at(position)).map_or(Status::OffMap, Status::Open);
        let place = position.map(|position| self.places.transform().place(position));
        Site { status, place, file: file.cloned(), given, values: Vec::new() }
    }
}

impl Locator {
    /// The files of points, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The points of `sources`, which messages call by their `role`. On a `ground`, `--snap` moves them
    /// off its walls. A typed point on a wall or off the map is an error; those of a file are counted in a note.
    pub fn locate(
        &self,
        role: &'static str,
        sources: &[PointSource],
        ground: Option<&Ground>,
        progress: &Progress,
    ) -> Result<Located> {
        let mut located = Located::default();
        for source in sources {
            match source {
                PointSource::Typed(point) => self.add_typed(&mut located, role, *point, ground, progress)?,
                PointSource::File(path) => {
                    self.add_file(&mut located, path, ground, progress).with_context(|| input::name(path))?;
                }
            }
        }
        Ok(located)
    }

    /// As [`Self::locate`], but with no `sources` the point is the `marker` of a text map, if it has one.
    pub fn locate_or(
        &self,
        role: &'static str,
        sources: &[PointSource],
        marker: Option<Cell>,
        ground: &Ground,
        progress: &Progress,
    ) -> Result<Located> {
        let Some(cell) = marker.filter(|_| sources.is_empty()) else {
            return self.locate(role, sources, Some(ground), progress);
        };
        let point = Point { position: self.places.position(cell), has_decimals: false };
        let (mut located, in_place) = (
            Located::default(),
            Self { lonlat: false, files: Vec::new(), frame: self.frame.clone(), ..*self },
        );
        in_place.add_typed(&mut located, role, point, Some(ground), progress)?;
        Ok(located)
    }

    fn add_typed(
        &self,
        located: &mut Located,
        role: &'static str,
        point: Point,
        ground: Option<&Ground>,
        progress: &Progress,
    ) -> Result<()> {
        self.places.require_kind(role, point)?;
        let reading = self.reading(self.lonlat)?;
        let mut site = reading.site(point.position, None);
        let Status::Open(cell) = site.status else {
            let advice = self.advice(&reading, &[point.position]);
            bail!("the {role} ({point}) is off the map, which {}{advice}", self.extent(&reading));
        };
        if let Some(ground) = ground
            && self.leave_wall(&mut site, ground)?
        {
            let Some(moved) = site.cell() else {
                let fault = require_open(role, cell, ground.terrain.grid(), ground.bare.as_ref()).err();
                let advice =
                    self.snap.map_or("--snap D moves it to the nearest open cell within D".into(), |snap| {
                        format!("no open cell is within the {snap} of --snap")
                    });
                bail!("{}; {advice}", fault.context("the point is on a wall")?);
            };
            progress.note(format_args!("--snap moved the {role} to {}", self.places.spell(moved)));
        }
        let columns = located.add_columns(reading.names().into_iter());
        located.push(site, &columns, point.position.into_iter().map(Value::from));
        Ok(())
    }

    fn add_file(
        &self,
        located: &mut Located,
        path: &PathBuf,
        ground: Option<&Ground>,
        progress: &Progress,
    ) -> Result<()> {
        let (_, points) = self.files.iter().find(|file| file.0 == *path).context("it was not opened")?;
        let reading = self.reading_of(points)?;
        // A GeoJSON file's coordinates are not among its properties.
        let position_names = matches!(points.axes, Axes::GeoJson(_)).then(|| reading.names());
        let position_names =
            position_names.filter(|names| !points.columns.iter().any(|column| names.contains(&&**column)));
        let columns = located.add_columns(
            points.columns.iter().map(String::as_str).chain(position_names.into_iter().flatten()),
        );
        let (mut off_map, mut on_wall, mut moved) = (0, 0, 0);
        for row in &points.rows {
            let mut site = reading.site(row.position, Some(path));
            let was_on_wall = ground.map_or(Ok(false), |ground| self.leave_wall(&mut site, ground))?;
            match site.status {
                Status::Open(_) => moved += usize::from(was_on_wall),
                Status::OnWall => on_wall += 1,
                Status::OffMap => off_map += 1,
            }
            located.push(site, &columns, row.values.iter().cloned().chain(row.position.map(Value::from)));
        }
        if off_map == points.rows.len() {
            let positions: Vec<_> = points.rows.iter().map(|row| row.position).collect();
            let (extent, advice) = (self.extent(&reading), self.advice(&reading, &positions));
            bail!(
                "no point is on the map: the first is {}, and the map {extent}{advice}",
                spell(positions[0])
            );
        }
        let counts =
            [(off_map, "off the map"), (on_wall, "on a wall"), (moved, "moved off a wall by --snap")];
        let counts: Vec<_> = counts
            .iter()
            .filter(|count| count.0 > 0)
            .map(|(count, what)| format!("{count} {what}"))
            .collect();
        if !counts.is_empty() {
            let total = counted(points.rows.len(), "point");
            progress.note(format_args!("{}: of {total}, {}", input::name(path), counts.join(", ")));
        }
        Ok(())
    }

    /// If `site` is on a wall, moves it off by `--snap` or else marks it. Returns whether it was.
    fn leave_wall(&self, site: &mut Site, ground: &Ground) -> Result<bool> {
        let grid = ground.terrain.grid();
        let Some((cell, place)) = site.cell().filter(|&cell| !grid.is_open(cell)).zip(site.place) else {
            return Ok(false);
        };
        let reach = self.snap.map(|snap| ground.cells("--snap", snap)).transpose()?;
        site.status = reach
            .and_then(|reach| nearest_open(grid, cell, place, reach))
            .map_or(Status::OnWall, Status::Open);
        Ok(true)
    }

    fn reading(&self, is_degrees: bool) -> Result<Reading> {
        let to = is_degrees.then(|| self.frame.lonlat()).transpose()?;
        let places = if is_degrees { Places::new(&self.frame, true)? } else { self.places };
        Ok(Reading { places, from: None, to })
    }

    fn reading_of(&self, points: &Points) -> Result<Reading> {
        let (first, is_world) = (points.rows[0].position, self.places.world.is_some() && !self.lonlat);
        match &points.axes {
            Axes::Unknown { has_decimals: true } if self.places.world.is_none() => {
                bail!(
                    "its points have decimals, so they are not cells; for map coordinates, add --world, or for degrees --lonlat"
                )
            }
            Axes::Unknown { .. } => self.reading(self.lonlat),
            Axes::Degrees => self.reading(true),
            Axes::GeoJson(crs) if is_world && (crs.is_none() || self.frame.lonlat().is_err()) => {
                self.reading(false)
            }
            Axes::GeoJson(crs) => {
                let from = crs.as_ref().map(|crs| LonLat::new(crs, first)).transpose()?;
                let reading = self
                    .reading(true)
                    .context("GeoJSON points are degrees, or with --world map coordinates")?;
                Ok(Reading { from, ..reading })
            }
        }
    }

    /// The end of the sentence "the map …", in the terms of a `reading`.
    fn extent(&self, reading: &Reading) -> String {
        let corner = |index: usize| {
            let corners = reading.places.transform().corners(self.frame.shape());
            Some(spell(
                reading.to.as_ref()?.to_degrees(corners[index])?.map(|degrees| (degrees * 1e4).round() / 1e4),
            ))
        };
        match corner(0).zip(corner(2)) {
            Some((first, last)) => format!("reaches from {first} to {last} in longitude,latitude"),
            None => reading.places.extent(),
        }
    }

    /// Another way to read some `positions` that would put one of them on the map.
    fn advice(&self, used: &Reading, positions: &[[f64; 2]]) -> &'static str {
        let fits = |reading: &Reading, order: [usize; 2]| {
            positions
                .iter()
                .any(|position| reading.site(order.map(|axis| position[axis]), None).cell().is_some())
        };
        let in_world = Places::new(&self.frame, true).map(|places| Reading { places, from: None, to: None });
        if self.reading(true).is_ok_and(|reading| fits(&reading, [0, 1])) {
            "; for longitude and latitude, add --lonlat"
        } else if in_world.is_ok_and(|reading| fits(&reading, [0, 1])) {
            "; for map coordinates, use --world"
        } else if used.places.world.is_some() && fits(used, [1, 0]) {
            "; the two may be swapped: x or the longitude comes first"
        } else if used.places.world.is_some()
            && self.frame.crs().is_none()
            && positions.iter().all(|[x, y]| x.abs() <= 180.0 && y.abs() <= 90.0)
        {
            "; for longitude and latitude, add --lonlat and --crs"
        } else {
            ""
        }
    }
}

impl Reading {
    /// The names of the two coordinates in a table.
    fn names(&self) -> [&'static str; 2] {
        if self.to.is_some() && self.from.is_none() { ["lon", "lat"] } else { ["x", "y"] }
    }
}
