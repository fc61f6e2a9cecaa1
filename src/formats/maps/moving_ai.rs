//! The maps and scenarios of the Moving AI benchmarks.

use crate::formats::contest::{Alphabet, RowOf};
use crate::formats::header::{count, set_side, skip_titles};
use crate::formats::{Format, Line, Result, Text, Word};
use crate::{Cell, Grid, Shape};

/// The first four are open. `E` is from the League of Robot Runners, which marks stations with it.
const TERRAIN: Alphabet =
    Alphabet { letters: b".GSE@OTW", name: "ground (`.`, G, S or E) or a wall (`@`, O, T or W)" };

pub(super) fn read_map(text: &mut Text) -> Result<Grid> {
    let shape = header(text)?;
    // The slots grow a row at a time, so that memory follows the text and not the header.
    let (mut open, mut spare) = (Vec::with_capacity(shape.slots().min(1 << 22)), Vec::new());
    for y in 0..shape.height() {
        let line = text.require_line(RowOf { y, height: shape.height() })?;
        let cells = TERRAIN.cells(line, shape.width(), &mut spare)?;
        // With no early exit, both passes become vector code.
        let is_among = |letters: &[u8], cell: u8| {
            letters.iter().fold(false, |any, &letter| any | (letter == cell.to_ascii_uppercase()))
        };
        if !cells.iter().fold(true, |all, &cell| all & is_among(TERRAIN.letters, cell)) {
            return Err(TERRAIN.fault(line, shape.width()));
        }
        open.resize(shape.slot(Cell::new(0, y)) as usize, false);
        open.extend(cells.iter().map(|&cell| is_among(&TERRAIN.letters[..4], cell)));
    }
    if let Some(line) = text.line()? {
        return Err(line
            .first_word()
            .unexpected(format_args!("the end of the map after row {}", shape.height())));
    }
    open.resize(shape.slots(), false);
    Ok(Grid::from_slots(shape, open))
}

fn header(text: &mut Text) -> Result<Shape> {
    skip_titles(text, |line| Format::of_line(line) == Some(Format::MovingAi), "`type octile`")?;
    let mut size = [None; 2];
    loop {
        let expected = match size {
            [_, None] => "`height`",
            [None, _] => "`width`",
            _ => "`map`",
        };
        let key = text.require_line(expected)?.first_word();
        let value = key.following();
        match (&key.bytes.to_ascii_lowercase()[..], size) {
            (b"type", _) => {}
            (b"width", [None, _]) => _ = set_side(&mut size, 0, value)?,
            (b"height", [_, None]) => _ = set_side(&mut size, 1, value)?,
            (b"map", [Some(width), Some(height)]) => {
                return key.require_last().and(Ok(Shape::new(width, height)?));
            }
            _ => return Err(key.unexpected(expected)),
        }
        value.require_last()?;
    }
}

/// The rows of a scenario, each a start and a goal. The map that a row names is often stale and is
/// ignored.
///
/// ```
/// use mazeway::formats::{Text, maps::Scenario};
/// use mazeway::{Cell, Grid};
///
/// let grid: Grid = "..#\n...".parse()?;
/// let text = Text::new("version 1\n0 old.map 3 2 0 0 2 1 2.414".as_bytes());
/// let queries: Vec<_> = Scenario::new(text, &grid)?.collect::<Result<_, _>>()?;
/// assert_eq!(queries, [(Cell::new(0, 0), Cell::new(2, 1))]);
/// # Ok::<(), mazeway::formats::Error>(())
/// ```
pub struct Scenario<'a> {
    text: Text<'a>,
    grid: &'a Grid,
}

impl<'a> Scenario<'a> {
    /// Reads the header. Each row must then have the shape of `grid`, and two of its open cells.
    pub fn new(mut text: Text<'a>, grid: &'a Grid) -> Result<Self> {
        const HEADER: &str = "`version 1`";
        skip_titles(&mut text, |line| Format::of_line(line) == Some(Format::Scenario), HEADER)?;
        let version = text.require_line(HEADER)?.first_word().following();
        if !matches!(version.bytes, b"1" | b"1.0") {
            return Err(version.unexpected("version 1"));
        }
        version.require_last()?;
        Ok(Self { text, grid })
    }

    /// Each row's start, goal and published length, which is that of the shortest eight-way route.
    pub fn with_lengths(mut self) -> impl Iterator<Item = Result<(Cell, Cell, f64)>> {
        std::iter::from_fn(move || self.next_row())
    }

    fn next_row(&mut self) -> Option<Result<(Cell, Cell, f64)>> {
        Some(self.text.line().transpose()?.and_then(|line| query(line, self.grid)))
    }
}

impl Iterator for Scenario<'_> {
    type Item = Result<(Cell, Cell)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_row()?.map(|(start, goal, _)| (start, goal)))
    }
}

fn query(line: Line, grid: &Grid) -> Result<(Cell, Cell, f64)> {
    let mut word = line.first_word();
    word.natural("the bucket, a whole number")?;
    // The map's name may hold spaces, so it is all that the seven numbers after it leave.
    for _ in 0..line.words().count().saturating_sub(8).max(1) {
        word = word.following();
    }
    let mut pair = |first, second| -> Result<(Word, usize, usize)> {
        let place = word.following();
        word = place.following();
        Ok((place, count(place, first)?, count(word, second)?))
    };
    let (place, width, height) = pair("the map's width", "the map's height")?;
    if (width, height) != (grid.shape().width(), grid.shape().height()) {
        let shape = grid.shape();
        return Err(place.error(format_args!(
            "this row is for a map of {height} rows and {width} columns, but the map has {shape}"
        )));
    }
    let mut cell = |role, x_name, y_name| -> Result<Cell> {
        let (place, x, y) = pair(x_name, y_name)?;
        grid.require_open(role, Cell::new(x, y)).map_err(|error| place.error(error))?;
        Ok(Cell::new(x, y))
    };
    let (start, goal) =
        (cell("start", "the start's x", "the start's y")?, cell("goal", "the goal's x", "the goal's y")?);
    let length = word.following();
    Ok((start, goal, fast_float2::parse(length.bytes).map_err(|_| length.unexpected("the length"))?))
}
