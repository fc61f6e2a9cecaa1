//! Grids of `.` and `#` with a start, an exit and a command string.

use super::header::{parse_shape, read_shape, skip_titles, starts_with_number};
use super::row::{Alphabet, Rows, direction};
use crate::formats::{Line, Result, Text};
use crate::repair::Maze;
use crate::{Cell, Direction, Grid, Shape, memory};

const CELLS: Alphabet =
    Alphabet { letters: b".#RESG", name: "`.`, `#`, a start (R or S) or an exit (E or G)" };
const MARKERS: [&str; 2] = ["start (R or S)", "exit (E or G)"];
const COMMANDS: &str = "the commands (L, U, R and D)";

/// A text grid, with the markers and commands that it has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextMap {
    /// The walls.
    pub grid: Grid,
    /// The cell marked `R` or `S`.
    pub start: Option<Cell>,
    /// The cell marked `E` or `G`.
    pub goal: Option<Cell>,
    /// The line of commands below the grid.
    pub commands: Option<Vec<Direction>>,
}

/// Reads `rows columns`, the grid with its start and exit, and the commands, in linear time.
///
/// # Errors
///
/// Points at the first line and column that do not fit, or at the grid's end if a marker is missing.
pub fn read_maze(text: &mut Text) -> Result<Option<Maze>> {
    let Some(shape) = read_shape(text)? else { return Ok(None) };
    let mut builder = GridBuilder::new(shape.slots());
    CELLS.read_rows(text, shape, |rows| {
        builder.push(&rows)?;
        match builder.markers.iter().position(Option::is_none) {
            Some(missing) if builder.height == shape.height() => {
                let (line, marker) = (rows.line(rows.count - 1), MARKERS[missing]);
                Err(line.error(
                    line.bytes.len(),
                    format_args!("expected the {marker} in the grid that ends here"),
                ))
            }
            _ => Ok(()),
        }
    })?;
    let [start, exit] = builder.markers.map(|marker| marker.expect("both were required"));
    let commands = parse_commands(text.require_line(COMMANDS)?)?;
    Ok(Some(Maze { grid: builder.finish(shape), start, exit, commands }))
}

/// Reads a text that holds one grid, in linear time. The header, markers and commands are optional.
///
/// # Errors
///
/// Points at the first line and column that do not fit.
pub fn read_map(text: &mut Text) -> Result<TextMap> {
    let title = skip_titles(text, "a row of `.` and `#`")?;
    let (mut builder, mut spare) = (GridBuilder::new(0), Vec::new());
    let first = text.require_line("a map")?;
    let shape = if starts_with_number(first) {
        let shape = parse_shape(first)?;
        CELLS.read_rows(text, shape, |rows| builder.push(&rows))?;
        shape
    } else {
        let width = first.symbols().count();
        // Such a title is more likely to be a row in an unknown alphabet.
        if let Some(title) =
            title.filter(|title| title.cells.is_some_and(|cells| cells == width || title.has_cell))
        {
            return Err(title.error);
        }
        builder.push(&CELLS.row(first, 0, width, &mut spare)?)?;
        while let Some(line) = text.peek()?.filter(|&line| !builder.is_followed_by_commands(line, width)) {
            Shape::new(width, builder.height + 1).map_err(|error| line.error(0, error))?;
            builder.push(&CELLS.row(line, builder.height, width, &mut spare)?)?;
            text.line()?;
        }
        Shape::new(width, builder.height)?
    };
    let commands = text.line()?.map(parse_commands).transpose()?;
    if let Some(line) = text.line()? {
        return Err(line.first_word().unexpected("the end of the map"));
    }
    let [start, goal] = builder.markers;
    Ok(TextMap { grid: builder.finish(shape), start, goal, commands })
}

fn parse_commands(line: Line) -> Result<Vec<Direction>> {
    let mut commands = memory::with_capacity(line.bytes.len());
    commands.extend(line.bytes.iter().map_while(|&letter| direction(letter)));
    if commands.len() < line.bytes.len() {
        for (offset, symbol) in line.symbols().skip(commands.len()) {
            commands.push(direction(symbol).ok_or_else(|| line.unexpected(offset, COMMANDS))?);
        }
    }
    Ok(commands)
}

/// A grid that grows with its rows, so that a false header cannot claim much memory.
struct GridBuilder {
    /// Whether each slot so far is open.
    open: Vec<bool>,
    height: usize,
    /// The start and the exit.
    markers: [Option<Cell>; 2],
}

impl GridBuilder {
    fn new(expected_slots: usize) -> Self {
        Self { open: Vec::with_capacity(expected_slots.min(1 << 22)), height: 0, markers: [None; 2] }
    }

    #[inline]
    fn push(&mut self, rows: &Rows) -> Result<()> {
        let stride = rows.width + 2;
        self.height += rows.count;
        let more = (self.height + 2) * stride - self.open.len();
        memory::reserve(&mut self.open, more);
        self.open.resize((self.height + 2) * stride, false);
        for index in 0..rows.count {
            let row = &mut self.open[(rows.top + index + 1) * stride + 1..];
            row.iter_mut().zip(rows.get(index)).for_each(|(open, &symbol)| *open = symbol != b'#');
        }

        // Markers are letters, which come after `.`, `#` and line endings in ASCII.
        for (index, chunk) in rows.bytes.chunks(128).enumerate() {
            if chunk.iter().fold(0, |most, &symbol| symbol.max(most)) > b'.' {
                let mut markers = (index * 128..).zip(chunk).filter(|&(_, &symbol)| symbol > b'.');
                markers.try_for_each(|(offset, _)| self.mark(rows, offset))?;
            }
        }
        Ok(())
    }

    /// Notes the marker at `offset` in the bytes of `rows`.
    #[inline]
    fn mark(&mut self, rows: &Rows, offset: usize) -> Result<()> {
        let (x, index) = (offset % rows.pitch, offset / rows.pitch);
        let which = usize::from(matches!(rows.bytes[offset].to_ascii_uppercase(), b'E' | b'G'));
        if self.markers[which].replace(Cell::new(x, rows.top + index)).is_none() {
            return Ok(());
        }
        let line = rows.line(index);
        let offset = line.symbols().nth(x).map_or(0, |(offset, _)| offset);
        Err(line.error(offset, format_args!("expected one {}, found a second", MARKERS[which])))
    }

    /// Whether `line` ends a grid that has no header. In one column, a first `R` is the start.
    fn is_followed_by_commands(&self, line: Line, width: usize) -> bool {
        let is_start = width == 1 && self.markers[0].is_none() && line.symbols().count() == 1;
        !is_start && line.symbols().all(|(_, symbol)| direction(symbol).is_some())
    }

    fn finish(self, shape: Shape) -> Grid {
        Grid::from_slots(shape, self.open)
    }
}
