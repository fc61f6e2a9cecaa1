//! Lines, markers and arrows as plain shapes, so that the PNG and the page draw the same.

use foldhash::HashSet;
use serde::Serialize;

use super::{Extent, Label, LegendEntry, Line, LineStyle, Marker, Panel, Sample, Symbol};
use crate::Cell;
use crate::view::palette::Tone;

/// Past this many corners, lines would be slow and a blur, so they colour their cells instead.
const MOST_CORNERS: usize = 20_000;
/// Past this many markers, those that would cover each other are drawn only once,
const MOST_MARKERS: usize = 6000;
/// which leaves room for this many along a side.
const MARKERS_A_SIDE: usize = 128;
/// Cells have room for details from this many pixels a side.
const DETAILED: f64 = 12.0;

type Point = [f64; 2];

/// One thing to draw. Lengths are in cells, and points are from the extent's top left corner.
#[derive(Debug, Clone, Serialize)]
pub struct Stroke {
    pub form: Form,
    pub points: Vec<Point>,
    pub tone: Tone,
    /// A line's width or a circle's diameter.
    pub size: f64,
    /// The least that `size` may come to, in pixels.
    pub least: f64,
    /// It is left out where cells have fewer pixels a side than this.
    pub needs: f64,
    /// The step of a replay from which it shows.
    pub since: usize,
}

/// What a [`Stroke`] makes of its points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "name", content = "letter")]
pub enum Form {
    Line,
    Ring,
    Dot,
    Badge(char),
}

impl Stroke {
    fn line(points: Vec<Point>, tone: impl Into<Tone>, size: f64, since: usize) -> Self {
        Self { form: Form::Line, points, tone: tone.into(), size, least: 2.5, needs: 0.0, since }
    }

    fn symbol(symbol: Symbol, centre: Point, y_up: bool, tone: Tone, since: usize) -> Self {
        let circle = |form, size, least| Self { form, least, ..Self::line(vec![centre], tone, size, since) };
        match symbol {
            Symbol::Badge(letter) => circle(Form::Badge(letter), 0.5, 19.0),
            Symbol::Dot => circle(Form::Dot, 0.4, 7.0),
            Symbol::Ring => circle(Form::Ring, 0.58, 24.0),
            Symbol::WideRing => circle(Form::Ring, 1.6, 24.0),
            Symbol::Bump(direction) => {
                let (dx, dy) = direction.delta();
                let way = [dx, if y_up { -dy } else { dy }].map(|by| by as f64);
                let ends = [-0.24, 0.24].map(|along| shift(shift(centre, way, 0.43), right_of(way), along));
                Self { needs: DETAILED / 2.0, ..Self::line(ends.into(), tone, 0.08, since) }
            }
        }
    }
}

impl Label {
    /// The lines of an arrow, from the middle of its cell. A number has none.
    pub fn lines(self) -> Vec<Vec<Point>> {
        let circle = |radius: f64| {
            let angles = (0..=24).map(|part| f64::from(part) * std::f64::consts::TAU / 24.0);
            angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect()
        };
        match self {
            Self::Number(_) => Vec::new(),
            Self::Outlet(dx, dy) => [Self::Arrow(dx, dy).lines(), vec![circle(0.41)]].concat(),
            Self::Arrow(0, 0) => vec![circle(0.12)],
            Self::Arrow(dx, dy) => {
                let way = [dx, dy].map(|by| by as f64 / (dx as f64).hypot(dy as f64));
                let [tail, tip] = [-0.25, 0.25].map(|along| shift([0.0; 2], way, along));
                vec![vec![tail, tip], arrowhead(tip, way, 0.17)]
            }
        }
    }
}

impl Line<'_> {
    fn strokes(&self, extent: Extent) -> Vec<Stroke> {
        let points: Vec<Point> = self.corners().map(|cell| extent.centre(cell)).collect();
        let line = |points, size, least| Stroke { least, ..Stroke::line(points, self.ink, size, self.since) };
        match (self.style, &points[..]) {
            (_, []) => Vec::new(),
            (LineStyle::Step, &[from, to]) => {
                let way = [to[0] - from[0], to[1] - from[1]];
                let [tail, tip] =
                    [0.27, 0.73].map(|along| shift(shift(from, way, along), right_of(way), 0.13));
                let head = Stroke { needs: DETAILED, ..line(arrowhead(tip, way, 0.11), 0.06, 1.8) };
                vec![line(vec![tail, tip], 0.06, 1.8), head]
            }
            (LineStyle::Path | LineStyle::Step, _) => vec![line(points, 0.13, 2.5)],
            (LineStyle::Width(pixels), _) => vec![line(points, 0.0, pixels.into())],
            (LineStyle::Outline, _) => {
                vec![line(points.iter().map(|[x, y]| [x - 0.5, y - 0.5]).collect(), 0.0, 1.8)]
            }
        }
    }
}

impl Panel<'_> {
    /// Whether the lines are too many or too winding to draw as lines.
    pub(super) fn is_crowded(&self) -> bool {
        self.lines.iter().flat_map(Line::corners).nth(MOST_CORNERS).is_some()
    }

    /// The cells of `extent` whose middle is drawn over, so that a number there could not be read.
    pub fn covered(&self, extent: Extent) -> HashSet<Cell> {
        let crossed = self.drawn_lines().iter().filter(|line| line.style != LineStyle::Outline);
        let marked = self.markers.iter().filter(|marker| marker.since == 0).map(|marker| marker.cell);
        crossed.flat_map(Line::crossed).chain(marked).filter(|&cell| extent.contains(cell)).collect()
    }

    fn drawn_lines(&self) -> &[Line<'_>] {
        if self.is_crowded() { &[] } else { &self.lines }
    }

    /// The markers that are drawn in `extent`. Where too many crowd together, the last is kept.
    pub fn drawn_markers(&self, extent: Extent) -> Vec<&Marker> {
        let mut markers: Vec<_> =
            self.markers.iter().filter(|marker| extent.contains(marker.cell)).rev().collect();
        if markers.len() > MOST_MARKERS {
            let (mut taken, side) = (HashSet::default(), extent.longer_side().div_ceil(MARKERS_A_SIDE));
            markers.retain(|Marker { cell, symbol, .. }| {
                taken.insert([cell.x / side, cell.y / side]) || matches!(symbol, Symbol::Badge(_))
            });
        }
        markers.reverse();
        markers
    }

    /// What goes on top of the cells of `extent`, lowest first.
    pub fn strokes(&self, extent: Extent) -> Vec<Stroke> {
        let markers = self.drawn_markers(extent).into_iter().map(|marker| {
            Stroke::symbol(marker.symbol, extent.centre(marker.cell), extent.y_up, marker.tone, marker.since)
        });
        let lines = self.drawn_lines().iter().flat_map(|line| line.strokes(extent));
        let mut strokes: Vec<_> = lines.chain(markers).collect();
        strokes.sort_by_key(|stroke| matches!(stroke.form, Form::Badge(_)));
        strokes
    }
}

impl LegendEntry {
    /// The sample, within one cell, unless it is a patch of colour.
    pub fn stroke(&self) -> Option<Stroke> {
        let line = |from, to| Stroke::line(vec![from, to], self.ink, 0.18, 0);
        match self.sample {
            Sample::Swatch | Sample::Ramp(_) => None,
            Sample::Line => Some(line([0.1, 0.5], [0.9, 0.5])),
            Sample::Symbol(Symbol::Bump(_)) => Some(line([0.5, 0.15], [0.5, 0.85])),
            Sample::Symbol(symbol) => {
                let size = if symbol == Symbol::Dot { 0.5 } else { 0.9 };
                Some(Stroke {
                    size,
                    least: 0.0,
                    ..Stroke::symbol(symbol, [0.5; 2], false, Tone::from(self.ink), 0)
                })
            }
        }
    }
}

/// The two barbs of an arrow whose `tip` points along `way`.
fn arrowhead(tip: Point, way: Point, length: f64) -> Vec<Point> {
    let barb = |side: f64| shift(shift(tip, way, -length), right_of(way), side * length);
    vec![barb(-1.0), tip, barb(1.0)]
}

fn shift(point: Point, way: Point, by: f64) -> Point {
    [point[0] + way[0] * by, point[1] + way[1] * by]
}

fn right_of([dx, dy]: Point) -> Point {
    [-dy, dx]
}
