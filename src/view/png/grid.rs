//! One part of a panel as pixels, with its caption and rulers.

use super::canvas::{Canvas, Font, rgb};
use crate::view::context::{Context, Ruler};
use crate::view::figure::{Bitmap, Extent, Form, Label, LegendEntry, Panel, Stroke};
use crate::view::palette::{Ink, Theme, Tone};
use crate::view::words;

const CAPTION: Font = Font { line: 25.0, is_bold: true };
const RULER: Font = Font { line: 17.0, is_bold: false };
/// The pixels that a cell takes at most, and a side of the grid at least.
const LARGEST_CELL: usize = 72;
const THINNEST: usize = 24;
/// From this many pixels a side, cells have borders and arrows.
const ROOMY: f64 = 10.0;
/// The margin right of the grid and below it, which markers may spill into.
const SPILL: f32 = 16.0;

/// A drawn part of a panel.
pub struct GridImage {
    pub canvas: Canvas,
    pub legend: Vec<LegendEntry>,
    /// The part that matters, if it came out too small to see.
    pub close_up: Option<Extent>,
    extent: Extent,
    /// Where the grid's corner is, and the size of a cell, in pixels.
    origin: [f32; 2],
    cell: [f64; 2],
}

impl GridImage {
    /// Draws `extent` with a longer side of about `room` pixels.
    pub fn new(panel: &Panel, extent: Extent, caption: &str, room: usize, context: Context) -> Self {
        let bitmap = Bitmap::new(panel, extent, room * 3 / 2, usize::MAX);
        let longer = bitmap.size[0].max(bitmap.size[1]);
        let zoom = ((room + longer / 2) / longer).clamp(1, LARGEST_CELL);
        let block = bitmap.size.map(|blocks| zoom.max(THINNEST.div_ceil(blocks)));
        let [width, height] = [0, 1].map(|axis| (bitmap.size[axis] * block[axis]) as f32);
        let cell = [0, 1].map(|axis| block[axis] as f64 / bitmap.block[axis] as f64);

        let rulers = context.rulers(extent);
        let ticks = [0, 1].map(|axis| ticks(rulers[axis], axis, extent.size[axis], cell[axis]));
        let ruler_width = ticks[1].iter().map(|(_, text)| RULER.width(text)).fold(0.0, f32::max);
        let top = RULER.line + 10.0 + if caption.is_empty() { 0.0 } else { CAPTION.line + 6.0 };
        let origin = [(ruler_width + 12.0).ceil(), top];
        let scale_height = if context.world.is_some() { RULER.line + 8.0 } else { 0.0 };
        let canvas = Canvas::new(
            (origin[0] + width).max(CAPTION.width(caption)) + SPILL,
            top + height + SPILL + scale_height,
        );
        let mut grid = Self {
            canvas,
            legend: panel.legend_of(extent, bitmap.inks()),
            close_up: None,
            extent,
            origin,
            cell,
        };

        grid.fill(&bitmap, block);
        if grid.is_roomy() {
            grid.label(panel, &bitmap);
        }
        let is_line = |stroke: &Stroke| stroke.form == Form::Line;
        let (lines, circles): (Vec<_>, Vec<_>) = panel.strokes(extent).into_iter().partition(is_line);
        grid.canvas.strokes(&lines, origin, cell);
        if extent != panel.extent {
            grid.trim([width, height]);
        } else if let Some((_, part)) = panel.focus
            && !grid.is_roomy()
            && 3 * part.longer_side() <= extent.longer_side()
        {
            grid.outline(part);
        }
        grid.canvas.strokes(&circles, origin, cell);
        grid.canvas.text(caption, [0.0, CAPTION.line / 2.0], CAPTION, rgb(Ink::Text));
        grid.write_rulers(&ticks);
        if let Some(world) = context.world {
            let per_pixel = world.transform.cell_size()[0] / cell[0];
            let length = words::round_up(per_pixel * f64::from(width.min(600.0)) / 8.0);
            grid.draw_scale((length / per_pixel) as f32, &world.measure(length));
        }
        grid
    }

    /// Whether cells are large enough to tell apart.
    fn is_roomy(&self) -> bool {
        self.cell[0].min(self.cell[1]) >= ROOMY
    }

    /// Outlines a part, and asks for a close-up of it.
    fn outline(&mut self, part: Extent) {
        self.close_up = Some(part);
        let corners = [[0, 0], part.size.map(|side| side - 1)];
        let [[left, top], [right, bottom]] =
            corners.map(|corner| self.pixel(self.extent.centre(part.cell(corner))));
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
        let spread = words::spread(bitmap.samples().filter_map(|cell| (panel.tile)(cell).number()));
        let number = |label| {
            if let Label::Number(number) = label { words::brief(number, spread) } else { String::new() }
        };
        let font = Font { line: (0.6 * side).min(21.0), is_bold: false };
        let widest = labelled().map(|(_, label)| font.width(&number(label))).fold(0.0, f32::max);
        // A number goes in the corner if it fits, clear of the lines and the markers.
        let is_aside = side >= 48.0 && 0.8 * widest <= 0.36 * side;
        let (room, corner) = if is_aside { (0.36 * side, -0.3) } else { (0.86 * side, 0.0) };
        let font = Font { line: font.line * (room / widest).min(1.0), ..font };
        let covered = if is_aside { Default::default() } else { panel.covered(self.extent) };
        for (cell, label) in labelled() {
            let [x, y] = self.extent.centre(cell);
            let colour = (panel.tile)(cell).tone.contrast(Theme::Light);
            match label {
                Label::Arrow(..) | Label::Outlet(..) => {
                    for line in label.lines() {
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

    fn write_rulers(&mut self, ticks: &[Vec<(f64, String)>; 2]) {
        for (axis, (along, text)) in
            [0, 1].into_iter().flat_map(|axis| ticks[axis].iter().map(move |tick| (axis, tick)))
        {
            let ([x, y], half) = (self.pixel([*along; 2]), RULER.width(text) / 2.0);
            let place = match axis {
                0 => [x.min(self.canvas.size()[0] - half), self.origin[1] - RULER.line + 1.0],
                _ => [self.origin[0] - 11.0 - half, y],
            };
            self.canvas.centred_text(text, place, RULER, rgb(Ink::Faint));
        }
    }

    /// A bar of so many `pixels` below the grid, and the length that it stands for.
    fn draw_scale(&mut self, pixels: f32, length: &str) {
        let (left, y) = (self.origin[0], self.canvas.size()[1] - RULER.line);
        let bar = [[left, y - 4.0], [left, y + 2.0], [left + pixels, y + 2.0], [left + pixels, y - 4.0]];
        self.canvas.line(bar, 1.5, rgb(Ink::Text));
        self.canvas.text(length, [left + pixels + 8.0, y], RULER, rgb(Ink::Text));
    }
}

/// As many numbers as have room along a side of so many `cells`, each of so many `pixels`.
fn ticks(ruler: Ruler, axis: usize, cells: usize, pixels: f64) -> Vec<(f64, String)> {
    let spaced =
        |room: f32| ruler.ticks(cells, f64::from(room) * if pixels >= ROOMY { 1.6 } else { 3.0 } / pixels);
    let widest = spaced(RULER.line).map(|(_, text)| RULER.width(&text)).fold(RULER.line, f32::max);
    spaced(if axis == 0 { widest } else { RULER.line }).collect()
}
