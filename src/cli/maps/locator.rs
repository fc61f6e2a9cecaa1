//! Finding the cells of points that are given as cells, map coordinates or degrees.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::located::{Located, Site, Status};
use super::places::{require_open, spell};
use super::{Ground, Places, Point, PointSource};
use crate::Cell;
use crate::cli::input;
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::formats::points::{Axes, Points};
use crate::geo::{Distance, Frame, LonLat};

/// Finds the cells of a run's points.
pub struct Locator {
    /// It has a `world` with `--world`, and with what implies it.
    pub places: Places,
    pub(super) frame: Frame,
    /// Whether typed points are in degrees.
    pub(super) lonlat: bool,
    pub(super) snap: Option<Distance>,
    pub(super) files: Vec<(PathBuf, Points)>,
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
    /// The names of the two coordinates in a table.
    fn names(&self) -> [&'static str; 2] {
        if self.to.is_some() && self.from.is_none() { ["lon", "lat"] } else { ["x", "y"] }
    }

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
                    self.add_file(&mut located, path, ground, progress)
                        .with_context(|| input::about(path))?;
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
            .and_then(|reach| crate::route::nearest_open(grid, cell, place, reach))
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
