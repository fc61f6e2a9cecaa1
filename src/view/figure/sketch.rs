//! Walks, marks and arrows as lines and circles, so that the PNG and the page draw the same.

use foldhash::HashSet;
use serde::Serialize;

use super::{Glyph, Key, Panel, Sign, Walk, Window};
use crate::Cell;
use crate::view::palette::Ink;

/// Past this many corners, lines would be slow and a blur, so walks colour their cells instead.
const MOST_CORNERS: usize = 6000;
/// Past this many marks, only the lettered ones are drawn.
const MOST_MARKS: usize = 6000;
/// Cells have room for details from this many pixels a side.
const DETAILED: f64 = 12.0;

type Point = [f64; 2];

/// One thing to draw. Lengths are in cells, and points are from the window's top left corner.
#[derive(Debug, Clone, Serialize)]
pub struct Stroke {
    pub form: Form,
    pub points: Vec<Point>,
    pub ink: Ink,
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
    Badge(char),
}

impl Stroke {
    fn line(points: Vec<Point>, ink: Ink, size: f64, since: usize) -> Self {
        Self { form: Form::Line, points, ink, size, least: 2.5, needs: 0.0, since }
    }

    /// The two barbs of an arrow whose `tip` points along `way`.
    fn barbs(tip: Point, way: Point, length: f64) -> Vec<Point> {
        let barb = |side: f64| shift(shift(tip, way, -length), right_of(way), side * length);
        vec![barb(-1.0), tip, barb(1.0)]
    }

    /// The lines of a cell's arrow, from the cell's middle. A pit's is a dot.
    pub fn arrow(dx: isize, dy: isize) -> Vec<Vec<Point>> {
        let length = (dx as f64).hypot(dy as f64);
        if length == 0.0 {
            let circle = (0..=12).map(|hour| (f64::from(hour) * std::f64::consts::FRAC_PI_6).sin_cos());
            return vec![circle.map(|(x, y)| [0.12 * x, 0.12 * y]).collect()];
        }
        let way = [dx as f64 / length, dy as f64 / length];
        let [tail, tip] = [-0.25, 0.25].map(|along| shift([0.0; 2], way, along));
        vec![vec![tail, tip], Self::barbs(tip, way, 0.17)]
    }

    fn sign(sign: Sign, centre: Point, y_up: bool, ink: Ink, since: usize) -> Self {
        let circle =
            |form, size, least| Self { form, points: vec![centre], ink, size, least, needs: 0.0, since };
        match sign {
            Sign::Badge(letter) => circle(Form::Badge(letter), 0.5, 19.0),
            Sign::Ring => circle(Form::Ring, 0.58, 24.0),
            Sign::WideRing => circle(Form::Ring, 1.6, 24.0),
            Sign::Bump(direction) => {
                let way =
                    [direction.delta().0 as f64, direction.delta().1 as f64 * if y_up { -1.0 } else { 1.0 }];
                let ends = [-0.24, 0.24].map(|along| shift(shift(centre, way, 0.43), right_of(way), along));
                Self { needs: DETAILED / 2.0, ..Self::line(ends.into(), ink, 0.08, since) }
            }
        }
    }
}

impl Walk {
    /// The ends, and the cells where it turns.
    fn corners(&self) -> impl Iterator<Item = Cell> {
        let is_straight = |at: usize| match self.cells.get(at.wrapping_sub(1)..at + 2) {
            Some([before, _, after]) => before.x == after.x || before.y == after.y,
            _ => false,
        };
        self.cells.iter().enumerate().filter(move |&(at, _)| !is_straight(at)).map(|(_, &cell)| cell)
    }

    fn strokes(&self, window: Window) -> Vec<Stroke> {
        let mut points: Vec<Point> = self.corners().map(|cell| window.centre(cell)).collect();
        let (&[from, to], true) = (&points[..], self.in_lane) else {
            return vec![Stroke::line(points, self.ink, 0.13, self.since)];
        };
        let way = [to[0] - from[0], to[1] - from[1]];
        points = [0.27, 0.73].map(|along| shift(shift(from, way, along), right_of(way), 0.13)).into();
        let barbs = Stroke::barbs(points[1], way, 0.11);
        let thin = |points| Stroke { least: 1.8, ..Stroke::line(points, self.ink, 0.06, self.since) };
        vec![thin(points), Stroke { needs: DETAILED, ..thin(barbs) }]
    }
}

impl Panel<'_> {
    /// Whether the walks are too many or too winding to draw as lines.
    pub(super) fn is_crowded(&self) -> bool {
        self.walks.iter().flat_map(Walk::corners).nth(MOST_CORNERS).is_some()
    }

    /// The cells whose middle is drawn over, so that a number there could not be read.
    pub fn covered(&self) -> HashSet<Cell> {
        let walked = self.lines().iter().flat_map(|walk| walk.cells.iter().copied());
        walked.chain(self.marks.iter().filter(|mark| mark.since == 0).map(|mark| mark.cell)).collect()
    }

    fn lines(&self) -> &[Walk] {
        if self.is_crowded() { &[] } else { &self.walks }
    }

    /// What goes on top of the cells of `window`, lowest first.
    pub fn strokes(&self, window: Window) -> Vec<Stroke> {
        let marks = self.marks.iter().filter(|mark| window.place(mark.cell).is_some());
        let marks =
            marks.enumerate().filter(|(at, mark)| *at < MOST_MARKS || matches!(mark.sign, Sign::Badge(_)));
        let marks = marks.map(|(_, mark)| {
            Stroke::sign(mark.sign, window.centre(mark.cell), window.y_up, mark.ink, mark.since)
        });
        let mut strokes: Vec<_> =
            self.lines().iter().flat_map(|walk| walk.strokes(window)).chain(marks).collect();
        strokes.sort_by_key(|stroke| matches!(stroke.form, Form::Badge(_)));
        strokes
    }
}

impl Key {
    /// The sample, within one cell, unless it is a patch of colour.
    pub fn stroke(&self) -> Option<Stroke> {
        let line = |from, to| Stroke::line(vec![from, to], self.ink, 0.18, 0);
        match self.glyph {
            Glyph::Swatch | Glyph::Ramp(_) => None,
            Glyph::Line => Some(line([0.1, 0.5], [0.9, 0.5])),
            Glyph::Sign(Sign::Bump(_)) => Some(line([0.5, 0.15], [0.5, 0.85])),
            Glyph::Sign(sign) => {
                Some(Stroke { size: 0.9, least: 0.0, ..Stroke::sign(sign, [0.5; 2], false, self.ink, 0) })
            }
        }
    }
}

fn shift(point: Point, way: Point, by: f64) -> Point {
    [point[0] + way[0] * by, point[1] + way[1] * by]
}

fn right_of([dx, dy]: Point) -> Point {
    [-dy, dx]
}
