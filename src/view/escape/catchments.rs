//! The view of the catchments of some gauges: their areas, outlines and rivers.

use serde::Serialize;

use super::{EscapeView, Totals, basin_tone, rivers};
use crate::escape::{ArrowError, Catchments, Drainage, Drained, Outlet};
use crate::view::figure::{Figure, LegendEntry, Line, LineStyle, Marker, Panel, Symbol, Table, Tile};
use crate::view::page::Tab;
use crate::view::palette::Ink;
use crate::view::words::{self, count, grouped};
use crate::view::{Answer, Context, Scene, View, World, json};
use crate::{Cell, Error};

/// With more gauges than this, outlines would hide the map.
const MOST_OUTLINES: usize = 200;

/// A point whose catchment was asked for.
#[derive(Debug, Clone, PartialEq)]
pub struct Gauge {
    /// What it is called. It may be empty.
    pub name: String,
    /// Where it was put or, if nowhere, its status in JSON, such as `off_map`.
    pub outlet: Result<Outlet, &'static str>,
}

impl Gauge {
    /// A gauge of a list, which stays in it even if it is off the map or on nodata.
    ///
    /// # Errors
    ///
    /// If `outlet` is any other error.
    pub fn new(name: String, outlet: crate::Result<Outlet>) -> crate::Result<Self> {
        let outlet = match outlet {
            Err(Error::OffGrid { .. }) => Err("off_map"),
            Err(Error::Arrow(ArrowError::OutletOnNodata(_) | ArrowError::NothingToSnapTo(_))) => {
                Err("on_wall")
            }
            outlet => Ok(outlet?),
        };
        Ok(Self { name, outlet })
    }
}

impl<'a> Scene<'a> {
    /// The `catchments` of `gauges`. `drainage` is that of [`Catchments::arrows`].
    pub fn catchments(drainage: &'a Drainage, catchments: &'a Catchments, gauges: &'a [Gauge]) -> Self {
        Self::new(CatchmentView { cells: EscapeView(drainage), catchments, gauges })
    }
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    totals: Totals,
    catchments: Vec<CatchmentJson>,
}

#[derive(Serialize)]
struct CatchmentJson {
    cell: Option<[usize; 2]>,
    cells: Option<usize>,
    area_km2: Option<f64>,
    moved_m: Option<f64>,
    status: &'static str,
}

struct CatchmentView<'a> {
    cells: EscapeView<'a>,
    catchments: &'a Catchments,
    gauges: &'a [Gauge],
}

impl View for CatchmentView<'_> {
    fn answer(&self) -> Option<Answer> {
        self.cells.answer()
    }

    fn write_json(&self, _: Option<World>, out: &mut Vec<u8>) {
        let catchments = self.gauges.iter().map(|gauge| {
            let outlet = gauge.outlet.ok();
            CatchmentJson {
                cell: outlet.map(|outlet| [outlet.cell.x, outlet.cell.y]),
                cells: outlet.map(|outlet| outlet.drains.cells),
                area_km2: outlet.and_then(|outlet| outlet.drains.km2),
                moved_m: outlet.and_then(|outlet| outlet.moved_m),
                status: gauge.outlet.err().unwrap_or("ok"),
            }
        });
        json::write(out, &Json { totals: self.cells.totals(), catchments: catchments.collect() });
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let (summary, panels) = (self.cells.0.summary(), vec![self.panel(context)]);
        if let [Gauge { name, outlet: Ok(outlet) }] = self.gauges {
            let place = context.place(outlet.cell);
            let title = if name.is_empty() { &place } else { &words::escape_controls(name) };
            let headline = format!("The catchment of {title} covers {}.", area(outlet.drains));
            let (cells, longest) = (count(summary.cells, "cell"), count(summary.longest, "step"));
            let mut note =
                format!("It has {cells}, and the farthest is {longest} from the outlet at {place}.");
            if let Some(moved) = outlet.moved_m.filter(|&moved| moved > 0.0) {
                note += &format!(" Snapping moved the outlet by {} m.", words::brief(moved, 0.0));
            }
            return Figure::new(headline, vec![note], panels);
        }
        let mut sizes: Vec<Drained> = self.outlets().map(|(_, outlet)| outlet.drains).collect();
        sizes.sort_by(|one, other| measure(*one).total_cmp(&measure(*other)));
        let headline = match sizes[..] {
            [] => "No gauge has a catchment.".into(),
            [only] => format!("1 catchment covers {}.", area(only)),
            [least, .., most] => {
                format!("{} cover from {} to {}.", count(sizes.len(), "catchment"), area(least), area(most))
            }
        };
        let mut note =
            "A catchment is everything upstream of its gauge, whatever other gauges lie there.".to_owned();
        if let missing @ 1.. = self.gauges.len() - sizes.len() {
            note += &format!(" Off the map or on nodata: {}.", count(missing, "gauge"));
        }
        let table = Table::abridged(&["gauge", "outlet", "area", "cells"], self.gauges.len(), 0, |at| {
            match self.gauges[at].outlet {
                Ok(Outlet { cell, drains, .. }) => {
                    vec![self.title(at), context.coordinates(cell), area(drains), grouped(drains.cells)]
                }
                Err(_) => vec![self.title(at), "none".into()],
            }
        });
        Figure { table, ..Figure::new(headline, vec![note], panels) }
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        self.cells.replay(figure, context)
    }
}

impl CatchmentView<'_> {
    /// The gauges that have an outlet, each with its index.
    fn outlets(&self) -> impl Iterator<Item = (usize, Outlet)> {
        self.gauges.iter().enumerate().filter_map(|(at, gauge)| Some((at, gauge.outlet.ok()?)))
    }

    /// A gauge's number, and its name if it has one.
    fn title(&self, at: usize) -> String {
        format!("{} {}", at + 1, words::escape_controls(&self.gauges[at].name)).trim_end().into()
    }

    fn panel(&self, context: Context) -> Panel<'_> {
        let (drainage, basins) = (self.cells.0, self.catchments.basins());
        let legend = vec![
            LegendEntry::swatch(Ink::ToNodata, "in a catchment"),
            LegendEntry::swatch(Ink::Nodata, "in no catchment"),
        ];
        let tone =
            move |cell| basins.get(cell).map_or(Ink::Nodata.into(), |basin| basin_tone(Ink::ToNodata, basin));
        let mut panel = Panel::new(basins.shape(), legend, move |cell: Cell| Tile {
            tone: tone(cell),
            label: self.cells.label(cell),
        });
        if rivers::are_drawn(drainage, context) {
            panel = rivers::draw(panel, drainage, |_| false);
        }
        if !context.is_text() && self.gauges.len() <= MOST_OUTLINES {
            let rings = self.catchments.outlines().flatten().flat_map(|polygon| polygon.rings);
            let rings = rings.filter(|ring| ring.len() * 500 > panel.extent.longer_side());
            let lines =
                rings.map(|ring| Line::new(ring, LineStyle::Outline, Ink::Text, "catchment boundary"));
            panel.lines = lines.collect();
        }
        panel.markers.extend(self.outlets().map(|(at, outlet)| {
            let digit = char::from_digit(at as u32 + 1, 10).filter(|_| self.gauges.len() < 10);
            let marker =
                Marker::answer(outlet.cell, digit.map_or(Symbol::Dot, Symbol::Badge), Ink::Goal, "gauge");
            Marker {
                description: format!("Gauge {} drains {}.", self.title(at), area(outlet.drains)),
                ..marker
            }
        }));
        panel.describe("first reaches gauge {}", |cell| basins.get(cell).map(f64::from));
        if let Some((_, outlet)) = self.outlets().next().filter(|_| context.is_text()) {
            panel.focus_on(outlet.cell, []);
        }
        panel
    }
}

fn measure(drains: Drained) -> f64 {
    drains.km2.unwrap_or(drains.cells as f64)
}

/// `159,512 km²` or `3.25 km²`; or a count of cells, if their size is not known.
fn area(drains: Drained) -> String {
    match drains.km2 {
        Some(km2) if km2 >= 100.0 => format!("{} km²", grouped(km2.round() as usize)),
        Some(km2) => format!("{} km²", words::brief(km2, 0.0)),
        None => count(drains.cells, "cell"),
    }
}
