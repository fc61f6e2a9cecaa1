//! A figure as a PNG: strips of words, grids and legend, one below the other.

mod canvas;
mod grid;

pub use canvas::Canvas;

use std::io::Write;

use super::figure::{LegendEntry, Panel, Sample, runs};
use super::palette::{Ink, SHADES};
use super::{Context, Medium, Scene, words};
use canvas::{Font, rgb};
use grid::GridImage;

const HEADLINE: Font = Font { line: 38.0, is_bold: true };
const BODY: Font = Font { line: 24.0, is_bold: false };
const LETTERS: Font = Font { line: 25.0, is_bold: true };
const MARGIN: usize = 32;
/// Grids go side by side up to this width.
const WIDEST: f32 = 2000.0;

/// The strips of one scene, from the top.
pub fn draw(scene: &Scene) -> Vec<Canvas> {
    let context = scene.context(Medium::Picture);
    let figure = scene.view.figure(context);
    let (grids, legends): (Vec<_>, Vec<_>) =
        grids(&figure.panels, context).into_iter().map(|grid| (grid.canvas, grid.legend)).unzip();
    let grids = flow(grids, WIDEST, 24.0);
    let width = grids.iter().map(|strip| strip.size()[0]).fold(760.0, f32::max);

    let mut strips = prose(&scene.title, BODY, Ink::Faint, width);
    strips.extend(prose(&figure.headline, HEADLINE, Ink::Text, width));
    strips.push(gap(6.0));
    strips.extend(prose(&figure.notes.join(" "), BODY, Ink::Text, width.min(1100.0)));
    if !figure.diff.is_empty() {
        strips.push(gap(12.0));
        strips.extend(flow(runs(&figure.diff).into_iter().map(run).collect(), width, 0.0));
    }
    strips.push(gap(18.0));
    strips.extend(grids);
    strips.extend(flow(LegendEntry::merge(legends.concat()).iter().map(legend_entry).collect(), width, 26.0));
    strips
}

/// The strip between two scenes.
pub fn separator() -> Canvas {
    gap(56.0)
}

/// The file, from `strips` and a `footnote` below them.
pub fn encode(strips: &[Canvas], footnote: &str) -> Vec<u8> {
    let margin = [gap(MARGIN as f32 - 6.0)];
    let footnote = prose(footnote, BODY, Ink::Wrong, WIDEST);
    let strips = || [&margin, strips, &footnote, &margin].into_iter().flatten();
    let width = strips().map(|strip| strip.size()[0] as usize).max().unwrap_or(0) + 2 * MARGIN;
    let height = strips().map(|strip| strip.size()[1] as u32).sum();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let write = || -> Result<(), png::EncodingError> {
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for pixels in strips().flat_map(Canvas::rows) {
            let mut row = vec![rgb(Ink::Paper); width];
            row[MARGIN..].iter_mut().zip(pixels).for_each(|(to, &[r, g, b, _])| *to = [r, g, b]);
            stream.write_all(row.as_flattened())?;
        }
        stream.finish()?;
        writer.finish()
    };
    write().expect("whole rows can always be written to memory");
    file
}

/// Each panel, and then a close-up of each whose answer is too small to see.
fn grids(panels: &[Panel], context: Context) -> Vec<GridImage> {
    let (mut wholes, mut close_ups) = (Vec::new(), Vec::new());
    for panel in panels {
        let [width, height] = panel.extent.size;
        let room = if panels.len() == 1 || width > 2 * height { 1000 } else { 640 };
        let whole = GridImage::new(panel, panel.extent, &panel.caption, room, context);
        if let Some(part) = whole.close_up {
            let caption =
                if panels.len() == 1 { "Close-up".into() } else { format!("{}, close-up", panel.caption) };
            close_ups.push(GridImage::new(panel, part, &caption, 600, context));
        }
        wholes.push(whole);
    }
    wholes.extend(close_ups);
    wholes
}

/// Sets `pieces` side by side, `space` apart, in as many strips of `width` as they need.
fn flow(pieces: Vec<Canvas>, width: f32, space: f32) -> Vec<Canvas> {
    let mut lines: Vec<Vec<(f32, Canvas)>> = Vec::new();
    let mut x = 0.0;
    for piece in pieces {
        let piece_width = piece.size()[0];
        match lines.last_mut() {
            Some(line) if x + piece_width <= width => line.push((x, piece)),
            _ => {
                x = 0.0;
                lines.push(vec![(x, piece)]);
            }
        }
        x += piece_width + space;
    }
    let join = |line: Vec<(f32, Canvas)>| {
        let corners = line.iter().map(|(x, piece)| (x + piece.size()[0], piece.size()[1]));
        let (width, height) =
            corners.fold((0.0, 0.0), |(right, bottom), (x, y)| (x.max(right), y.max(bottom)));
        let mut strip = Canvas::new(width, height);
        line.iter().for_each(|(x, piece)| strip.paste(piece, *x as usize));
        strip
    };
    lines.into_iter().map(join).collect()
}

fn gap(height: f32) -> Canvas {
    Canvas::new(1.0, height)
}

fn prose(text: &str, font: Font, ink: Ink, width: f32) -> Vec<Canvas> {
    let strip = |line| {
        let mut strip = Canvas::new(font.width(line) + 1.0, font.line + 3.0);
        strip.text(line, [0.0, font.line / 2.0], font, rgb(ink));
        strip
    };
    words::wrap(text, |line| font.width(line) <= width).into_iter().map(strip).collect()
}

/// A piece of a diff. An edited one stands in a box.
fn run((text, ink): (String, Ink)) -> Canvas {
    let width = LETTERS.width(&text) + 10.0;
    let mut canvas = Canvas::new(width, 32.0);
    let is_edited = matches!(ink, Ink::Inserted | Ink::Wrong);
    if is_edited {
        canvas.rectangle([0.0, 2.0], [width, 28.0], rgb(ink));
    }
    canvas.text(&text, [5.0, 16.0], LETTERS, rgb(if is_edited { Ink::Paper } else { ink }));
    canvas
}

/// A line of the legend.
fn legend_entry(entry: &LegendEntry) -> Canvas {
    const SIDE: f32 = 22.0;
    const STRIPE: f32 = 3.0;
    let (top, middle) = (5.0, 5.0 + SIDE / 2.0);
    let sample_width = match &entry.sample {
        Sample::Ramp(ends) => BODY.width(&ends.concat()) + SHADES as f32 * STRIPE + 12.0,
        _ => SIDE,
    };
    let mut canvas = Canvas::new(sample_width + BODY.width(&entry.meaning) + 12.0, SIDE + 2.0 * top);
    if let Some(stroke) = entry.stroke() {
        canvas.strokes(&[stroke], [2.0, top], [SIDE.into(); 2]);
    } else if let Sample::Ramp([first, last]) = &entry.sample {
        let mut x = canvas.text(first, [0.0, middle], BODY, rgb(Ink::Faint)) + 6.0;
        for shade in 0..SHADES {
            canvas.rectangle([x, top], [STRIPE, SIDE], rgb(entry.ink.at(shade as f64, SHADES as f64)));
            x += STRIPE;
        }
        canvas.text(last, [x + 6.0, middle], BODY, rgb(Ink::Faint));
    } else {
        canvas.rectangle([0.0, top], [SIDE; 2], rgb(entry.ink));
    }
    canvas.text(&entry.meaning, [sample_width + 10.0, middle], BODY, rgb(Ink::Text));
    canvas
}
