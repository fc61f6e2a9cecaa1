//! Pixels, with the few ways to draw on them that a figure needs.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Transform};

use crate::view::figure::{Form, Stroke};
use crate::view::palette::{Ink, Rgb, Theme, Tone};

static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD]
        .map(|face| FontRef::try_from_slice(face).expect("a built-in font"))
});

pub fn rgb(tone: impl Into<Tone>) -> Rgb {
    tone.into().rgb(Theme::Light)
}

/// A size and weight of lettering.
#[derive(Debug, Clone, Copy)]
pub struct Font {
    /// The height of a line, in pixels.
    pub line: f32,
    pub is_bold: bool,
}

impl Font {
    /// Calls `each` with every glyph of `text` and its distance from the first. Returns the width.
    fn set(self, text: &str, mut each: impl FnMut(&FontRef, ab_glyph::Glyph, f32)) -> f32 {
        let face = &FACES[usize::from(self.is_bold)];
        let scaled = face.as_scaled(self.line);
        text.chars().fold(0.0, |x, symbol| {
            let glyph = scaled.scaled_glyph(symbol);
            let advance = scaled.h_advance(glyph.id);
            each(face, glyph, x);
            x + advance
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.set(text, |_, _, _| ())
    }
}

/// A grid of paper.
#[derive(Clone)]
pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        let [width, height] = [width, height].map(|side| side.ceil().max(1.0) as u32);
        let mut pixmap = Pixmap::new(width, height).expect("a picture is a few thousand pixels wide");
        pixmap.fill(Color::WHITE);
        Self(pixmap)
    }

    pub fn size(&self) -> [f32; 2] {
        [self.0.width() as f32, self.0.height() as f32]
    }

    /// Each row of pixels from the top, as red, green, blue and alpha.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.0.data().as_chunks().0.chunks_exact(self.0.width() as usize)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [[u8; 4]]> {
        let width = self.0.width() as usize;
        self.0.data_mut().as_chunks_mut().0.chunks_exact_mut(width)
    }

    /// Copies `other` to the top of this, from column `x` on.
    pub fn paste(&mut self, other: &Self, x: usize) {
        self.rows_mut().zip(other.rows()).for_each(|(to, from)| to[x..][..from.len()].copy_from_slice(from));
    }

    pub fn rectangle(&mut self, [x, y]: [f32; 2], [width, height]: [f32; 2], colour: Rgb) {
        if let Some(rectangle) = Rect::from_xywh(x.round(), y.round(), width, height) {
            self.0.fill_rect(
                rectangle,
                &Paint { anti_alias: false, ..paint(colour) },
                Transform::identity(),
                None,
            );
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = [f32; 2]>, width: f32, colour: Rgb) {
        let mut path = PathBuilder::new();
        for [x, y] in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let pen = tiny_skia::Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Default::default()
        };
        if let Some(path) = path.finish() {
            self.0.stroke_path(&path, &paint(colour), &pen, Transform::identity(), None);
        }
    }

    /// A disc, or with a `rim` only a ring that wide.
    fn circle(&mut self, [x, y]: [f32; 2], diameter: f32, rim: Option<f32>, colour: Rgb) {
        let Some(path) = PathBuilder::from_circle(x, y, diameter / 2.0) else { return };
        match rim.map(|width| tiny_skia::Stroke { width, ..Default::default() }) {
            Some(pen) => self.0.stroke_path(&path, &paint(colour), &pen, Transform::identity(), None),
            None => self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None),
        }
    }

    /// Writes `text` from `x` on, with its capitals centred on `y`. Returns the x where it ends.
    pub fn text(&mut self, text: &str, [x, y]: [f32; 2], font: Font, colour: Rgb) -> f32 {
        let (width, height) = (self.0.width() as i32, self.0.height() as i32);
        let pixels = self.0.data_mut().as_chunks_mut::<4>().0;
        x + font.set(text, |face, glyph, offset| {
            let position = ab_glyph::point(x + offset, (y + 0.262 * font.line).round());
            let Some(outline) = face.outline_glyph(ab_glyph::Glyph { position, ..glyph }) else { return };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, cover| {
                let (x, y) = (corner.x as i32 + column as i32, corner.y as i32 + row as i32);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    for (old, new) in pixels[(y * width + x) as usize].iter_mut().zip(colour) {
                        *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * cover.min(1.0)) as u8;
                    }
                }
            });
        })
    }

    pub fn centred_text(&mut self, text: &str, [x, y]: [f32; 2], font: Font, colour: Rgb) {
        self.text(text, [x - font.width(text) / 2.0, y], font, colour);
    }

    /// Draws `strokes` on a grid whose corner is at `origin` and whose cells have the size `cell`.
    /// Each gets a halo of paper or a dark rim, to stand out on any colour.
    pub fn strokes(&mut self, strokes: &[Stroke], origin: [f32; 2], cell: [f64; 2]) {
        let side = cell[0].min(cell[1]);
        let strokes = || strokes.iter().filter(|stroke| stroke.needs <= side);
        let haloes =
            strokes().filter(|stroke| stroke.form != Form::Dot).map(|stroke| (stroke, 2.0, rgb(Ink::Paper)));
        for (stroke, halo, colour) in haloes.chain(strokes().map(|stroke| (stroke, 0.0, rgb(stroke.tone)))) {
            let size = (stroke.size * side).max(stroke.least) as f32;
            let place =
                |point: &[f64; 2]| [0, 1].map(|axis| origin[axis] + (point[axis] * cell[axis]) as f32);
            match (stroke.form, stroke.points.first().map(place)) {
                (Form::Ring, Some(centre)) => self.circle(centre, size, Some(2.5 + halo), colour),
                (Form::Dot, Some(centre)) => {
                    self.circle(centre, size + 1.5, None, rgb(Ink::Text));
                    self.circle(centre, size, None, rgb(stroke.tone));
                }
                (Form::Badge(letter), Some(centre)) => {
                    self.circle(centre, size + 1.5 * halo, None, colour);
                    let font = Font { line: 0.88 * size, is_bold: true };
                    self.centred_text(&letter.to_string(), centre, font, rgb(Ink::Paper));
                }
                _ => self.line(stroke.points.iter().map(place), size + halo, colour),
            }
        }
    }
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
