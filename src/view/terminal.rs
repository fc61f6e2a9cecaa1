//! A figure as text. Every meaning has a symbol of its own, so colour only adds to it.

use std::fmt::{self, Display, Formatter};

use anstyle::Style;

use super::context::{Context, LARGEST_TEXT};
use super::figure::{
    DiffLetter, Extent, Figure, Label, LegendEntry, LineStyle, Panel, Sample, Symbol, Table, Tile,
};
use super::palette::Ink;
use super::words;

/// Prose is wrapped at this column.
const LINE: usize = 80;
/// Of a grid that is too large to draw whole, this many characters and lines are drawn.
const EXCERPT: [usize; 2] = [72, 15];

/// Displays a figure.
pub struct Terminal<'a> {
    pub title: &'a str,
    pub figure: &'a Figure<'a>,
    pub context: Context,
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
        diff.chunks(64).try_for_each(|letters| self.diff(f, letters))?;
        self.table(f, table)?;
        let mut legend = Vec::new();
        panels.iter().try_for_each(|panel| self.panel(f, panel, &mut legend))?;
        self.legend(f, &LegendEntry::merge(legend))
    }
}

impl Terminal<'_> {
    fn styled(&self, style: Style, text: impl Display) -> String {
        if self.in_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    fn inked(&self, ink: Ink, text: impl Display) -> String {
        self.styled(ink.style(), text)
    }

    fn diff(&self, f: &mut Formatter, letters: &[DiffLetter]) -> fmt::Result {
        let row = |symbol: &dyn Fn(char, Option<char>) -> Option<char>| -> String {
            let cells = letters.iter().map(DiffLetter::parts).map(|(letter, sign, ink)| {
                symbol(letter, sign).map_or(" ".into(), |symbol| self.inked(ink, symbol))
            });
            cells.collect()
        };
        let original = row(&|letter, sign| (sign != Some('+')).then_some(letter));
        let repaired = row(&|letter, sign| (sign != Some('-')).then_some(letter));
        writeln!(f, "\n  original  {}\n  repaired  {}", original.trim_end(), repaired.trim_end())?;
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

    /// Draws `panel`, and adds its entries to `legend`.
    fn panel(&self, f: &mut Formatter, panel: &Panel, legend: &mut Vec<LegendEntry>) -> fmt::Result {
        let Some(grid) = TextGrid::fitting(panel) else { return Ok(()) };
        let TextGrid { extent, ref cells, pitch, .. } = grid;
        let caption = match (&panel.caption[..], extent == panel.extent) {
            (caption, true) => caption.into(),
            (_, false) if self.figure.panels.len() == 1 => format!("Part of the grid, {}", extent.describe()),
            (caption, false) => format!("{caption} ({})", extent.describe()),
        };
        writeln!(f)?;
        if !caption.is_empty() {
            writeln!(f, "{caption}:")?;
        }

        if self.context.world.is_some() {
            let [first, last] = [[0, 0], extent.size.map(|side| side - 1)]
                .map(|at| self.context.coordinates(extent.cell(at)));
            writeln!(
                f,
                "{}",
                self.inked(
                    Ink::Faint,
                    format!("From ({first}) at the top left to ({last}), by column and row:")
                )
            )?;
        }

        let margin = (extent.origin[1] + extent.size[1] - 1).to_string().len() + 2;
        writeln!(f, "{:margin$} {}", "", self.inked(Ink::Faint, grid.ruler()))?;
        for (row, cells) in cells.chunks(extent.size[0]).enumerate() {
            let y = self.inked(Ink::Faint, format!("{:margin$}", extent.cell([0, row]).y));
            let cells = cells.iter().map(|(text, ink)| {
                format!("{:1$}{2}", "", pitch - text.chars().count(), self.inked(*ink, text))
            });
            writeln!(f, "{y} {}", cells.collect::<String>().trim_end())?;
        }
        // Markers that a ramp explains have no shades here, so its entry shows their symbol.
        let for_markers = |entry: LegendEntry| {
            let marker = panel
                .markers
                .iter()
                .find(|marker| marker.meaning.is_empty() && marker.tone.ink() == entry.ink);
            LegendEntry {
                sample: marker.map_or(entry.sample, |marker| Sample::Symbol(marker.symbol)),
                ..entry
            }
        };
        let entries = panel.legend_of(extent, |ink| cells.iter().any(|cell| cell.1 == ink));
        legend.extend(entries.into_iter().map(for_markers));
        Ok(())
    }

    fn legend(&self, f: &mut Formatter, legend: &[LegendEntry]) -> fmt::Result {
        if !legend.is_empty() {
            writeln!(f)?;
        }
        legend.iter().filter_map(|entry| Some((sample(entry)?, entry))).try_for_each(|(sample, entry)| {
            writeln!(f, "  {}  {}", self.inked(entry.ink, format!("{:^3}", sample.trim())), entry.meaning)
        })
    }
}

/// The cells of an extent as text.
struct TextGrid {
    extent: Extent,
    /// In row order.
    cells: Vec<(String, Ink)>,
    /// The characters that each takes.
    pitch: usize,
    /// Whether cells bring their own space, in brackets or blanks.
    has_brackets: bool,
}

impl TextGrid {
    /// The whole panel if it fits, or else the part round its focus.
    fn fitting(panel: &Panel) -> Option<Self> {
        let [width, height] = panel.extent.size;
        if width <= LARGEST_TEXT[0] && height <= LARGEST_TEXT[1] {
            let grid = Self::new(panel, panel.extent);
            if grid.pitch * width <= LARGEST_TEXT[0] {
                return Some(grid);
            }
        }
        let (cell, _) = panel.focus?;
        let at_pitch = |pitch| Self::new(panel, panel.extent.excerpt(cell, [EXCERPT[0] / pitch, EXCERPT[1]]));
        Some(at_pitch(at_pitch(2).pitch))
    }

    fn new(panel: &Panel, extent: Extent) -> Self {
        let [width, height] = extent.size;
        let places = (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
        let tiles: Vec<_> = places.map(|place| (panel.tile)(extent.cell(place))).collect();
        let spread = words::spread(tiles.iter().filter_map(|tile| tile.number()));
        let mut cells: Vec<_> =
            tiles.into_iter().map(|tile| (symbol(tile, spread), tile.tone.ink())).collect();
        let mut write = |cell, text: char, ink| {
            if let Some([column, row]) = extent.position(cell) {
                cells[row * width + column] = (text.into(), ink);
            }
        };
        for line in panel.lines.iter().filter(|line| line.style != LineStyle::Outline) {
            for (from, to) in
                line.crossed().zip(line.crossed().skip(1)).filter(|&(from, _)| extent.contains(from))
            {
                let way = [0, 1].map(|axis| (extent.centre(to)[axis] - extent.centre(from)[axis]) as isize);
                write(from, arrow(way[0], way[1], line.ink), line.ink);
            }
        }
        for marker in &panel.markers {
            character(marker.symbol, marker.tone.ink())
                .into_iter()
                .for_each(|letter| write(marker.cell, letter, marker.tone.ink()));
        }
        let widest = cells.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(1);
        let has_brackets = cells.iter().any(|(text, _)| text.ends_with([' ', ')', ']', '}', '>']));
        Self { extent, cells, pitch: widest + usize::from(!has_brackets), has_brackets }
    }

    /// The x of as many columns as have room, each ending over its column.
    fn ruler(&self) -> String {
        let xs = self.extent.origin[0]..self.extent.origin[0] + self.extent.size[0];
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

/// What a cell shows, among numbers with the given `spread`. An arrow's brackets tell where it leads.
fn symbol(Tile { tone, label }: Tile, spread: f64) -> String {
    let ink = tone.ink();
    match (ink, label) {
        (_, Some(Label::Number(number))) if ink.character().is_none() => words::brief(number, spread),
        (_, Some(Label::Arrow(dx, dy) | Label::Outlet(dx, dy))) => {
            let [open, close] = match ink {
                Ink::Loop => ['[', ']'],
                Ink::Trapped => ['(', ')'],
                Ink::ToPit => ['{', '}'],
                Ink::ToNodata => ['<', '>'],
                _ => [' ', ' '],
            };
            [open, arrow(dx, dy, ink), close].iter().collect()
        }
        (Ink::Nodata, _) => " ~ ".into(),
        _ => ink.character().unwrap_or('.').into(),
    }
}

/// An inserted step is drawn double.
fn arrow(dx: isize, dy: isize, ink: Ink) -> char {
    let arrows =
        if ink == Ink::Inserted { "⇖⇑⇗⇐•⇒⇙⇓⇘" } else { "↖↑↗←•→↙↓↘" };
    arrows.chars().nth((3 * (dy + 1) + dx + 1) as usize).unwrap_or('?')
}

/// The character of a marker, unless only pictures show it.
fn character(symbol: Symbol, ink: Ink) -> Option<char> {
    match symbol {
        Symbol::Badge(letter) => Some(letter),
        Symbol::Dot => ink.character().or(Some('*')),
        Symbol::Ring | Symbol::WideRing | Symbol::Bump(_) => None,
    }
}

/// What an entry of the legend stands for here, unless only pictures show it.
fn sample(&LegendEntry { ref sample, ink, .. }: &LegendEntry) -> Option<String> {
    match (sample, ink) {
        (&Sample::Symbol(symbol), _) => character(symbol, ink).map(String::from),
        (Sample::Line, _) => Some(arrow(1, 0, ink).into()),
        _ if ink.character().is_none() => Some("123".into()),
        (_, Ink::ToEdge | Ink::ToNodata | Ink::ToPit | Ink::Trapped | Ink::Loop | Ink::River) => {
            Some(symbol(Tile::labelled(ink, Label::Arrow(1, 0)), 0.0))
        }
        _ => Some(symbol(Tile::plain(ink), 0.0)),
    }
}
