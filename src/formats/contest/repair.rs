//! Grids of `.` and `#` with a start, an exit and a command string.

use super::header::{self, SHAPE};
use super::row::{Alphabet, RowOf};
use crate::formats::{Line, Result, Text};
use crate::repair::Maze;
use crate::{Cell, Direction, Grid, Shape};

const CELLS: Alphabet =
    Alphabet { letters: b".#RESG", name: "`.`, `#`, a start (R or S) or an exit (E or G)" };
const COMMANDS: &str = "the commands (L, U, R and D)";

/// A map in text, with as much of a question as it holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextMap {
    /// The walls.
    pub grid: Grid,
    /// The cell marked `R` or `S`.
    pub start: Option<Cell>,
    /// The cell marked `E` or `G`.
    pub exit: Option<Cell>,
    /// The line of commands below the grid.
    pub commands: Option<Vec<Direction>>,
}

/// Reads `rows columns`, the grid with its start and exit, and the commands.
pub fn read_maze(text: &mut Text) -> Result<Option<Maze>> {
    let Some(line) = header::header(text, SHAPE)? else { return Ok(None) };
    let shape = header::shape(line)?;
    let mut rows = Rows::default();
    rows.read(text, shape, true)?;
    let (grid, [Some(start), Some(exit)]) = rows.finish(shape) else { unreachable!("both were required") };
    Ok(Some(Maze { grid, start, exit, commands: commands(text.require_line(COMMANDS)?)? }))
}

/// Reads a text that holds one grid. The header, the markers and the commands are optional.
pub fn read_map(text: &mut Text) -> Result<TextMap> {
    let title = header::skip_titles(text, "a row of `.` and `#`")?;
    let mut rows = Rows::default();
    let first = text.require_line("a map")?;
    let shape = if header::starts_with_number(first) {
        let shape = header::shape(first)?;
        rows.read(text, shape, false)?;
        shape
    } else {
        let width = first.symbols().count();
        if let Some(title) =
            title.filter(|title| title.cells.is_some_and(|cells| cells == width || title.has_cell))
        {
            // More likely a row in some other alphabet.
            return Err(title.error);
        }
        rows.push(first, width)?;
        while let Some(line) = text.peek()?.filter(|&line| !rows.is_followed_by_commands(line, width)) {
            Shape::new(width, rows.height + 1).map_err(|error| line.error(0, error))?;
            rows.push(line, width)?;
            text.line()?;
        }
        Shape::new(width, rows.height)?
    };
    let commands = text.line()?.map(commands).transpose()?;
    if let Some(line) = text.line()? {
        return Err(line.first_word().unexpected("the end of the map"));
    }
    let (grid, [start, exit]) = rows.finish(shape);
    Ok(TextMap { grid, start, exit, commands })
}

fn commands(line: Line) -> Result<Vec<Direction>> {
    let mut commands = Vec::with_capacity(line.bytes.len());
    for (offset, symbol) in line.symbols() {
        commands
            .push(Direction::from_letter(symbol.into()).ok_or_else(|| line.unexpected(offset, COMMANDS))?);
    }
    Ok(commands)
}

/// A grid that grows a row at a time, so that its memory follows the text and not the header.
#[derive(Default)]
struct Rows {
    /// The slots so far.
    open: Vec<bool>,
    height: usize,
    /// The start and the exit.
    markers: [Option<Cell>; 2],
    spare: Vec<u8>,
}

impl Rows {
    const MARKERS: [&str; 2] = ["start (R or S)", "exit (E or G)"];

    fn read(&mut self, text: &mut Text, shape: Shape, needs_markers: bool) -> Result<()> {
        self.open.reserve(shape.slots().min(1 << 22));
        for y in 0..shape.height() {
            let line = text.require_line(RowOf { y, height: shape.height() })?;
            self.push(line, shape.width())?;
            if needs_markers
                && y + 1 == shape.height()
                && let Some(missing) = self.markers.iter().position(Option::is_none)
            {
                let message =
                    format_args!("expected the {} in the grid that ends here", Self::MARKERS[missing]);
                return Err(line.error(line.bytes.len(), message));
            }
        }
        Ok(())
    }

    fn push(&mut self, line: Line, width: usize) -> Result<()> {
        let cells = CELLS.cells(line, width, &mut self.spare)?;
        let stride = width + 2;
        self.open.resize((self.height + 1) * stride + 1, false);
        self.open.extend(cells.iter().map(|&symbol| symbol != b'#'));

        let is_marker = |symbol: u8| (symbol != b'.') & (symbol != b'#');
        // With no early exit, the test of a chunk becomes vector code.
        let has_marker = |chunk: &[u8]| chunk.iter().fold(false, |any, &symbol| any | is_marker(symbol));
        for (index, chunk) in cells.chunks(256).enumerate().filter(|(_, chunk)| has_marker(chunk)) {
            for (x, symbol) in (index * 256..).zip(chunk).filter(|&(_, &symbol)| is_marker(symbol)) {
                let which = match symbol.to_ascii_uppercase() {
                    b'R' | b'S' => 0,
                    b'E' | b'G' => 1,
                    _ => return Err(CELLS.fault(line, width)),
                };
                if self.markers[which].replace(Cell::new(x, self.height)).is_some() {
                    let offset = line.symbols().nth(x).map_or(0, |(offset, _)| offset);
                    let message = format_args!("expected one {}, found a second", Self::MARKERS[which]);
                    return Err(line.error(offset, message));
                }
            }
        }
        self.height += 1;
        Ok(())
    }

    /// Whether `line` ends a grid that has no header. In one column, a first `R` is the start.
    fn is_followed_by_commands(&self, line: Line, width: usize) -> bool {
        let is_start = width == 1 && self.markers[0].is_none() && line.symbols().count() == 1;
        !is_start && line.symbols().all(|(_, symbol)| Direction::from_letter(symbol.into()).is_some())
    }

    fn finish(mut self, shape: Shape) -> (Grid, [Option<Cell>; 2]) {
        self.open.resize(shape.slots(), false);
        (Grid::from_slots(shape, self.open), self.markers)
    }
}
