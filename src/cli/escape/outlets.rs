//! `--outlet`: from points to gauges on their rivers, and to the table of their catchments.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::Args;
use super::report::label;
use crate::Cell;
use crate::cli::input;
use crate::cli::maps::{Located, Places, Site, Table};
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::escape::{Catchments, Drainage, Gauges, Outlet, Polygon};
use crate::formats::vector::{Feature, Geometry, VectorFormat};
use crate::view::Gauge;

/// The columns that may name a gauge, best first.
const NAME_COLUMNS: [&str; 5] = ["name", "station", "gauge", "site", "id"];
/// A larger river nearby is mentioned for at most this many gauges.
const MOST_NOTES: usize = 10;
/// What spreadsheets, R and pandas write for a missing number.
const UNKNOWN_AREAS: [&str; 7] = ["", "-", "NA", "N/A", "#N/A", "NaN", "null"];
/// A catchment and its reported area are worth a note if one is over this many times the other.
const MISMATCH_RATIO: f64 = 2.0;

/// The gauges in the order given, and their catchments.
pub struct Outlets {
    pub gauges: Vec<Gauge>,
    pub catchments: Catchments,
}

/// Puts each point on its cell. A point of a file that is off the map or on nodata gets no outlet.
pub fn place(
    points: &Located,
    rivers: Gauges,
    args: &Args,
    places: Places,
    progress: &Progress,
) -> Result<Vec<Gauge>> {
    let reported = args.area_column.as_ref().map(|name| reported_areas(points, name)).transpose()?;
    let mut names = NAME_COLUMNS.iter().find_map(|name| points.column(name));
    let mut gauges = Vec::new();
    for (at, site) in points.sites.iter().enumerate() {
        let name = names.as_mut().and_then(Iterator::next).map(text).unwrap_or_default();
        let outlet = site.cell().map(|cell| match args.points.snap {
            Some(distance) => rivers.snap(cell, distance, reported.as_ref().and_then(|areas| areas[at])),
            None if places.world.is_none() && is_given_as_cell(site) => rivers.at(cell),
            None => rivers.on_river(cell),
        });
        gauges.push(match (outlet, &site.file) {
            (None, _) => Gauge { name, outlet: Err("off_map") },
            (Some(outlet), None) => Gauge { name, outlet: Ok(outlet?) },
            (Some(outlet), Some(file)) => Gauge::new(name.clone(), outlet)
                .with_context(|| format!("{}, {}", input::name(file), label(&name, at)))?,
        });
    }
    let on_nodata = gauges.iter().filter(|gauge| gauge.outlet == Err("on_wall")).count();
    if gauges.iter().all(|gauge| gauge.outlet.is_err()) {
        bail!("no outlet has a catchment: those on the map are on nodata; --snap D moves them by up to D");
    } else if on_nodata > 0 {
        progress.note(format_args!("of {}, {on_nodata} on nodata", counted(gauges.len(), "outlet")));
    }
    note_larger_rivers(&gauges, places, progress);
    note_mismatches(&gauges, &reported.unwrap_or_default(), progress);
    Ok(gauges)
}

/// Whether the point was a column and a row, which stand for the middle of their cell.
fn is_given_as_cell(site: &Site) -> bool {
    site.place == Some(site.given.map(|at| at + 0.5))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        other => other.to_string(),
    }
}

/// Each point's area in the column `name`. Lists mark one that is unknown as empty, `NA`, 0 or −999.
fn reported_areas(points: &Located, name: &str) -> Result<Vec<Option<f64>>> {
    let column =
        points.column(name).with_context(|| format!("--area-column: the outlets have no column {name:?}"))?;
    let texts: Vec<String> = column.map(text).collect();
    // 1,250 could be either of two numbers, unless another value shows that commas are decimal here.
    let has_decimal_commas = texts
        .iter()
        .filter_map(|text| text.split_once(','))
        .any(|(whole, part)| part.len() < 3 || whole == "0" || whole.len() > 3);
    let area = |(at, text): (usize, &String)| -> Result<Option<f64>> {
        if UNKNOWN_AREAS.iter().any(|unknown| text.eq_ignore_ascii_case(unknown)) {
            return Ok(None);
        }
        let number = if has_decimal_commas { text.replace(',', ".").parse() } else { text.parse() };
        let km2: f64 = number.ok().with_context(|| {
            format!("--area-column: expected km² as a number such as 1250.5, or nothing, but point {} has {text:?}", at + 1)
        })?;
        Ok((km2 > 0.0).then_some(km2))
    };
    texts.iter().enumerate().map(area).collect()
}

/// Says if gauges are far from their `reported` areas, as when those are in another unit.
fn note_mismatches(gauges: &[Gauge], reported: &[Option<f64>], progress: &Progress) {
    let mut mismatches = gauges.iter().zip(reported).enumerate().filter_map(|(at, (gauge, &reported))| {
        let (drains, reported) = (gauge.outlet.ok()?.drains, reported?);
        let ratio = drains.km2? / reported;
        (ratio.max(1.0 / ratio) > MISMATCH_RATIO)
            .then(|| format!("{} drains {drains}, not {reported} km²", label(&gauge.name, at)))
    });
    if let Some(first) = mismatches.next() {
        let outlets = counted(1 + mismatches.count(), "outlet");
        progress.note(format_args!("no cell within --snap is near the reported area of {outlets}: {first}"));
    }
}

fn note_larger_rivers(gauges: &[Gauge], places: Places, progress: &Progress) {
    let mut notes = gauges.iter().enumerate().filter_map(|(at, Gauge { name, outlet })| {
        let Outlet { drains, larger_river, .. } = outlet.ok()?;
        let (river, larger) = larger_river?;
        let (label, river) = (label(name, at), places.spell(river));
        Some(format!(
            "{label} drains {drains}, but a larger river at {river} is within --snap too, and drains {larger}"
        ))
    });
    notes.by_ref().take(MOST_NOTES).for_each(|note| progress.note(note));
    if let more @ 1.. = notes.count() {
        progress.note(format_args!("{more} more had a larger river within --snap; see larger_km2 in --out"));
    }
}

impl Outlets {
    pub fn new(gauges: Vec<Gauge>, drainage: &Drainage) -> Result<Self> {
        let cells: Vec<_> = gauges.iter().map(|gauge| gauge.outlet.ok().map(|outlet| outlet.cell)).collect();
        Ok(Self { catchments: drainage.catchments(&cells)?, gauges })
    }

    /// What `--out` holds. Only GeoJSON needs the outlines.
    pub fn table<'a>(
        &'a self,
        out: &Path,
        points: &'a Located,
        places: Places,
    ) -> Table<'a, impl Iterator<Item = Feature>> {
        let mut outlines =
            (VectorFormat::of(out) == Some(VectorFormat::GeoJson)).then(|| self.catchments.outlines());
        let columns =
            &["status", "cell", "cells", "area_km2", "moved_m", "outlet_x", "outlet_y", "larger_km2"];
        let features = self.gauges.iter().map(move |gauge| {
            let mut values = match gauge.outlet {
                Ok(Outlet { cell, drains, moved_m, larger_river, .. }) => {
                    let ([x, y], larger) =
                        (places.position(cell), larger_river.and_then(|river| river.1.km2));
                    let measures = [drains.km2, moved_m, Some(x), Some(y), larger].map(Value::from);
                    [&[json!("ok"), json!([cell.x, cell.y]), json!(drains.cells)][..], &measures].concat()
                }
                Err(status) => vec![json!(status)],
            };
            values.resize(columns.len(), Value::Null);
            Feature { geometry: outlines.as_mut().and_then(Iterator::next).and_then(geometry), values }
        });
        Table { columns, features, points: Some(points) }
    }
}

fn geometry(polygons: Vec<Polygon>) -> Option<Geometry> {
    let ring =
        |corners: &Vec<Cell>| corners.iter().map(|corner| [corner.x as f64, corner.y as f64]).collect();
    let mut polygons: Vec<_> =
        polygons.iter().map(|polygon| polygon.rings.iter().map(ring).collect()).collect();
    if polygons.len() > 1 {
        Some(Geometry::MultiPolygon(polygons))
    } else {
        polygons.pop().map(Geometry::Polygon)
    }
}
