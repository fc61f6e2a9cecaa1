//! One window of a panel as pixels, with its caption and rulers.

use super::canvas::{Canvas, Font, rgb};
use crate::Cell;
use crate::view::figure::{Bitmap, Form, Key, Label, Panel, Stroke, Window};
use crate::view::palette::{Ink, Theme, Tone};
use crate::view::words;

const CAPTION: Font = Font { line: 25.0, is_bold: true };
const RULER: Font = Font { line: 17.0, is_bold: false };
/// The pixels that a cell takes at most, and a side of the grid at least.
const LARGEST_CELL: usize = 72;
const THINNEST: usize = 24;
/// From this many pixels a side, cells have borders and arrows.
const ROOMY: f64 = 10.0;
/// The margin right of the grid and below it, which marks may spill into.
const SPILL: f32 = 16.0;

/// A drawn window.
pub struct Plate {
    pub canvas: Canvas,
    pub legend: Vec<Key>,
    /// The part that matters, if it came out too small to see.
    pub close_up: Option<Window>,
    window: Window,
    /// Where the grid's corner is, and the size of a cell, in pixels.
    origin: [f32; 2],
    cell: [f64; 2],
}

impl Plate {
    /// Draws `window` with a longer side of about `room` pixels.
    pub fn new(panel: &Panel, window: Window, caption: &str, room: usize) -> Self {
        let bitmap = Bitmap::new(panel, window, room * 3 / 2, usize::MAX);
        let longer = bitmap.size[0].max(bitmap.size[1]);
        let zoom = ((room + longer / 2) / longer).clamp(1, LARGEST_CELL);
        let block = bitmap.size.map(|blocks| zoom.max(THINNEST.div_ceil(blocks)));
        let [width, height] = [0, 1].map(|axis| (bitmap.size[axis] * block[axis]) as f32);
        let cell = [0, 1].map(|axis| block[axis] as f64 / bitmap.block[axis] as f64);

        let last_row = (window.origin[1] + window.size[1] - 1).to_string();
        let top = RULER.line + 10.0 + if caption.is_empty() { 0.0 } else { CAPTION.line + 6.0 };
        let origin = [(RULER.width(&last_row) + 12.0).ceil(), top];
        let canvas =
            Canvas::new((origin[0] + width).max(CAPTION.width(caption)) + SPILL, top + height + SPILL);
        let mut plate = Self {
            canvas,
            legend: panel.legend(window, bitmap.inks()),
            close_up: None,
            window,
            origin,
            cell,
        };

        plate.fill(&bitmap, block);
        if plate.is_roomy() {
            plate.label(panel, &bitmap);
        }
        let is_line = |stroke: &Stroke| stroke.form == Form::Line;
        let (lines, circles): (Vec<_>, Vec<_>) = panel.strokes(window).into_iter().partition(is_line);
        plate.canvas.strokes(&lines, origin, cell);
        if window != panel.window {
            plate.trim([width, height]);
        } else if let Some((_, part)) = panel.focus
            && !plate.is_roomy()
            && 3 * part.longer_side() <= window.longer_side()
        {
            plate.outline(part);
        }
        plate.canvas.strokes(&circles, origin, cell);
        plate.canvas.text(caption, [0.0, CAPTION.line / 2.0], CAPTION, rgb(Ink::Text));
        plate.rule();
        plate
    }

    /// Whether cells are large enough to tell apart.
    fn is_roomy(&self) -> bool {
        self.cell[0].min(self.cell[1]) >= ROOMY
    }

    /// Outlines a part, and asks for a close-up of it.
    fn outline(&mut self, part: Window) {
        self.close_up = Some(part);
        let corners = [[0, 0], part.size.map(|side| side - 1)];
        let [[left, top], [right, bottom]] =
            corners.map(|corner| self.pixel(self.window.centre(part.cell(corner))));
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        self.canvas.line(corners, 1.5, rgb(Ink::Text));
    }

    fn pixel(&self, point: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + (point[axis] * self.cell[axis]) as f32)
    }

    fn fill(&mut self, bitmap: &Bitmap, [width, height]: [usize; 2]) {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let colours: Vec<_> = Tone::all().map(|tone| opaque(rgb(tone))).collect();
        let (border, [left, top]) = (usize::from(self.is_roomy()), self.origin.map(|at| at as usize));
        let rows =
            bitmap.tones.chunks(bitmap.size[0]).flat_map(|row| (0..height).map(move |line| (row, line)));
        for (pixels, (tones, line)) in self.canvas.rows_mut().skip(top).zip(rows) {
            for (pixels, tone) in pixels[left..].chunks_exact_mut(width).zip(tones).filter(|_| line >= border)
            {
                pixels[border..].fill(colours[tone.index()]);
            }
        }
    }

    fn label(&mut self, panel: &Panel, bitmap: &Bitmap) {
        let side = self.cell[0].min(self.cell[1]) as f32;
        let labelled = || bitmap.samples().filter_map(|cell| Some((cell, (panel.tile)(cell).label?)));
        let number =
            |label| if let Label::Number(number) = label { words::brief(number) } else { String::new() };
        let font = Font { line: (0.6 * side).min(21.0), is_bold: false };
        let widest = labelled().map(|(_, label)| font.width(&number(label))).fold(0.0, f32::max);
        // A number goes in the corner if it fits, clear of the walk and the marks.
        let is_aside = side >= 48.0 && 0.8 * widest <= 0.36 * side;
        let (room, corner) = if is_aside { (0.36 * side, -0.3) } else { (0.86 * side, 0.0) };
        let font = Font { line: font.line * (room / widest).min(1.0), ..font };
        let covered = if is_aside { Default::default() } else { panel.covered() };
        for (cell, label) in labelled() {
            let [x, y] = self.window.centre(cell);
            let colour = (panel.tile)(cell).tone.contrast(Theme::Light);
            match label {
                Label::Arrow(dx, dy) => {
                    for line in Stroke::arrow(dx, dy) {
                        let points: Vec<_> =
                            line.iter().map(|[dx, dy]| self.pixel([x + dx, y + dy])).collect();
                        self.canvas.line(points, (0.05 * side).max(1.1), colour);
                    }
                }
                Label::Number(_) if font.line < 12.0 || covered.contains(&cell) => {}
                Label::Number(_) => {
                    let place = self.pixel([x + corner, y + corner]);
                    self.canvas.centred_text(&number(label), place, font, colour);
                }
            }
        }
    }

    /// Wipes what was drawn outside a grid of this size.
    fn trim(&mut self, [width, height]: [f32; 2]) {
        let ([left, top], whole) = (self.origin, self.canvas.size());
        let margins = [([0.0; 2], [left, whole[1]]), ([0.0; 2], [whole[0], top])];
        for (corner, size) in
            margins.into_iter().chain([([left + width, 0.0], whole), ([0.0, top + height], whole)])
        {
            self.canvas.rectangle(corner, size, rgb(Ink::Paper));
        }
    }

    /// Numbers as many columns and rows as have room, at round intervals.
    fn rule(&mut self) {
        let Window { origin, size, .. } = self.window;
        for axis in [0, 1] {
            let end = origin[axis] + size[axis];
            let room = if axis == 0 { RULER.width(&end.to_string()) } else { RULER.line };
            let room = f64::from(room) * if self.is_roomy() { 1.6 } else { 3.5 };
            let mut intervals = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
            let every = intervals.find(|&every| every as f64 * self.cell[axis] >= room).unwrap_or(end);
            for at in (origin[axis].next_multiple_of(every)..end).step_by(every) {
                let cell = if axis == 0 { Cell::new(at, origin[1]) } else { Cell::new(origin[0], at) };
                let ([x, y], text) = (self.pixel(self.window.centre(cell)), at.to_string());
                let half = RULER.width(&text) / 2.0;
                let place = match axis {
                    0 => [x.min(self.canvas.size()[0] - half), self.origin[1] - RULER.line + 1.0],
                    _ => [self.origin[0] - 11.0 - half, y],
                };
                self.canvas.centred_text(&text, place, RULER, rgb(Ink::Faint));
            }
        }
    }
}
