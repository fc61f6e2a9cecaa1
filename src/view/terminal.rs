//! A figure as text. Every meaning has a symbol of its own, so colour only adds to it.

use std::fmt::{self, Display, Formatter};

use anstyle::Style;

use super::figure::{Figure, Glyph, Key, Label, Panel, Sign, Span, Table, Tile, Window};
use super::palette::Ink;
use super::words;

/// Prose is wrapped at this column.
const LINE: usize = 80;
/// A grid is drawn whole if it is no larger than a judge's maze, in characters and lines.
const WHOLE: [usize; 2] = [104, 50];
/// Of a larger one, this much is.
const EXCERPT: [usize; 2] = [72, 15];

/// Displays a figure.
pub struct Terminal<'a> {
    pub title: &'a str,
    pub figure: &'a Figure<'a>,
    pub in_colour: bool,
}

impl Display for Terminal<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Figure { headline, notes, diff, table, panels } = self.figure;
        if !self.title.is_empty() {
            writeln!(f, "{}", self.inked(Ink::Faint, self.title))?;
        }
        wrap(headline)
            .into_iter()
            .try_for_each(|line| writeln!(f, "{}", self.styled(Style::new().bold(), line)))?;
        notes.iter().try_for_each(|note| writeln!(f, "\n{}", wrap(note).join("\n")))?;
        diff.chunks(64).try_for_each(|spans| self.diff(f, spans))?;
        self.table(f, table)?;
        let mut legend = Vec::new();
        panels.iter().try_for_each(|panel| self.panel(f, panel, &mut legend))?;
        self.legend(f, &Key::merge(legend))
    }
}

impl Terminal<'_> {
    fn styled(&self, style: Style, text: impl Display) -> String {
        if self.in_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    fn inked(&self, ink: Ink, text: impl Display) -> String {
        self.styled(ink.style(), text)
    }

    fn diff(&self, f: &mut Formatter, spans: &[Span]) -> fmt::Result {
        let row = |symbol: &dyn Fn(char, Option<char>) -> Option<char>| -> String {
            let cells = spans.iter().map(Span::parts).map(|(letter, sign, ink)| {
                symbol(letter, sign).map_or(" ".into(), |symbol| self.inked(ink, symbol))
            });
            cells.collect()
        };
        let original = row(&|letter, sign| (sign != Some('+')).then_some(letter));
        let mended = row(&|letter, sign| (sign != Some('-')).then_some(letter));
        writeln!(f, "\n  original  {}\n  mended    {}", original.trim_end(), mended.trim_end())?;
        writeln!(f, "{}", format!("            {}", row(&|_, sign| sign)).trim_end())
    }

    fn table(&self, f: &mut Formatter, Table { head, rows }: &Table) -> fmt::Result {
        if rows.is_empty() {
            return Ok(());
        }
        let width = |column: usize| {
            let entries = rows.iter().filter_map(|row| row.get(column));
            entries.map(|entry| entry.chars().count()).fold(head[column].len(), usize::max)
        };
        let line = |entries: &[&str]| -> String {
            entries
                .iter()
                .enumerate()
                .map(|(column, entry)| format!("  {entry:>0$}", width(column)))
                .collect()
        };
        writeln!(f, "\n{}", self.inked(Ink::Faint, line(head)))?;
        let mut rows = rows.iter().map(|row| row.iter().map(String::as_str).collect::<Vec<_>>());
        rows.try_for_each(|row| writeln!(f, "{}", line(&row).trim_end()))
    }

    /// Draws `panel`, and adds its keys to `legend`.
    fn panel(&self, f: &mut Formatter, panel: &Panel, legend: &mut Vec<Key>) -> fmt::Result {
        let Some(sheet) = Sheet::fitting(panel) else { return Ok(()) };
        let Sheet { window, ref cells, pitch, .. } = sheet;
        let caption = match (&panel.caption[..], window == panel.window) {
            (caption, true) => caption.into(),
            (_, false) if self.figure.panels.len() == 1 => format!("Part of the grid, {}", window.extent()),
            (caption, false) => format!("{caption} ({})", window.extent()),
        };
        writeln!(f)?;
        if !caption.is_empty() {
            writeln!(f, "{caption}:")?;
        }

        let margin = (window.origin[1] + window.size[1] - 1).to_string().len() + 2;
        writeln!(f, "{:margin$} {}", "", self.inked(Ink::Faint, sheet.ruler()))?;
        for (row, cells) in cells.chunks(window.size[0]).enumerate() {
            let y = self.inked(Ink::Faint, format!("{:margin$}", window.cell([0, row]).y));
            let cells = cells.iter().map(|(text, ink)| {
                format!("{:1$}{2}", "", pitch - text.chars().count(), self.inked(*ink, text))
            });
            writeln!(f, "{y} {}", cells.collect::<String>().trim_end())?;
        }
        legend.extend(panel.legend(window, |ink| cells.iter().any(|cell| cell.1 == ink)));
        Ok(())
    }

    fn legend(&self, f: &mut Formatter, legend: &[Key]) -> fmt::Result {
        if !legend.is_empty() {
            writeln!(f)?;
        }
        legend.iter().filter_map(|key| Some((sample(key)?, key))).try_for_each(|(sample, key)| {
            writeln!(f, "  {}  {}", self.inked(key.ink, format!("{:^3}", sample.trim())), key.meaning)
        })
    }
}

/// The cells of a window as text.
struct Sheet {
    window: Window,
    /// In row order.
    cells: Vec<(String, Ink)>,
    /// The characters that each takes.
    pitch: usize,
    /// Whether cells bring their own space, in brackets or blanks.
    has_brackets: bool,
}

impl Sheet {
    /// The whole panel if it fits, or else the part round its focus.
    fn fitting(panel: &Panel) -> Option<Self> {
        let [width, height] = panel.window.size;
        if width <= WHOLE[0] && height <= WHOLE[1] {
            let sheet = Self::new(panel, panel.window);
            if sheet.pitch * width <= WHOLE[0] {
                return Some(sheet);
            }
        }
        let (cell, _) = panel.focus?;
        let at_pitch = |pitch| Self::new(panel, panel.window.excerpt(cell, [EXCERPT[0] / pitch, EXCERPT[1]]));
        Some(at_pitch(at_pitch(2).pitch))
    }

    fn new(panel: &Panel, window: Window) -> Self {
        let [width, height] = window.size;
        let places = (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
        let tiles = places.map(|place| (panel.tile)(window.cell(place)));
        let mut cells: Vec<_> = tiles.map(|tile| (symbol(tile), tile.tone.ink())).collect();
        let mut write = |cell, text: char, ink| {
            if let Some([column, row]) = window.place(cell) {
                cells[row * width + column] = (text.into(), ink);
            }
        };
        for walk in &panel.walks {
            for step in walk.cells.windows(2) {
                let [from, to] = [window.centre(step[0]), window.centre(step[1])];
                let way = [0, 1].map(|axis| (to[axis] - from[axis]) as isize);
                write(step[0], arrow(way[0], way[1], walk.ink), walk.ink);
            }
        }
        for mark in &panel.marks {
            if let Sign::Badge(letter) = mark.sign {
                write(mark.cell, letter, mark.ink);
            }
        }
        let widest = cells.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(1);
        let has_brackets = cells.iter().any(|(text, _)| text.ends_with([' ', ')', ']', '}', '>']));
        Self { window, cells, pitch: widest + usize::from(!has_brackets), has_brackets }
    }

    /// The x of as many columns as have room, each ending over its column.
    fn ruler(&self) -> String {
        let xs = self.window.origin[0]..self.window.origin[0] + self.window.size[0];
        let digits = (xs.end - 1).to_string().len();
        let every = [1, 5, 10].into_iter().find(|every| every * self.pitch > digits).unwrap_or(10);
        let mut ruler = String::new();
        for (column, x) in xs.enumerate().filter(|(_, x)| x % every == 0) {
            let room = (column + 1) * self.pitch - usize::from(self.has_brackets) - ruler.len();
            if room >= x.to_string().len() + usize::from(!ruler.is_empty()) {
                ruler += &format!("{x:room$}");
            }
        }
        ruler
    }
}

fn wrap(text: &str) -> Vec<&str> {
    words::wrap(text, |line| line.chars().count() <= LINE)
}

/// What a cell shows. An arrow comes in brackets that tell its fate.
fn symbol(Tile { tone, label }: Tile) -> String {
    let ink = tone.ink();
    match (ink, label) {
        (Ink::Hit, Some(Label::Number(time))) => words::brief(time),
        (_, Some(Label::Arrow(dx, dy))) => {
            let [open, close] = match ink {
                Ink::Loop => ['[', ']'],
                Ink::Trapped => ['(', ')'],
                Ink::ToPit => ['{', '}'],
                Ink::ToVoid => ['<', '>'],
                _ => [' ', ' '],
            };
            [open, arrow(dx, dy, ink), close].iter().collect()
        }
        (Ink::Wall, _) => "#".into(),
        (Ink::Void, _) => " ~ ".into(),
        (Ink::Visited, _) => "o".into(),
        (Ink::Safe, _) => "_".into(),
        _ => ".".into(),
    }
}

/// An inserted step is drawn double.
fn arrow(dx: isize, dy: isize, ink: Ink) -> char {
    let arrows =
        if ink == Ink::Inserted { "⇖⇑⇗⇐•⇒⇙⇓⇘" } else { "↖↑↗←•→↙↓↘" };
    arrows.chars().nth((3 * (dy + 1) + dx + 1) as usize).unwrap_or('?')
}

/// What a key stands for here, unless only pictures show it.
fn sample(&Key { ref glyph, ink, .. }: &Key) -> Option<String> {
    match (glyph, ink) {
        (&Glyph::Sign(Sign::Badge(letter)), _) => Some(letter.into()),
        (Glyph::Sign(_), _) => None,
        (Glyph::Line, _) => Some(arrow(1, 0, ink).into()),
        (_, Ink::Hit) => Some("123".into()),
        (_, Ink::ToEdge | Ink::ToVoid | Ink::ToPit | Ink::Trapped | Ink::Loop | Ink::River) => {
            Some(symbol(Tile::labelled(ink, Label::Arrow(1, 0))))
        }
        _ => Some(symbol(Tile::plain(ink))),
    }
}
