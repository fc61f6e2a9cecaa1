//! The line that opens a case, and the titles that people paste above it.

use crate::Shape;
use crate::formats::{Error, Line, Result, Text};

/// With more lines of prose than this, the text is taken to be something else.
const MOST_TITLES: usize = 32;

pub(super) const SHAPE: &str = "the numbers of rows and columns";

/// Takes the line that opens the next case, skipping titles such as "Sample Input 1". `expected`
/// describes that line, for the error if there are only titles.
#[inline]
pub fn header<'t>(text: &'t mut Text, expected: &str) -> Result<Option<Line<'t>>> {
    if !text.ready().first().is_some_and(u8::is_ascii_digit) {
        skip_titles(text, expected)?;
    }
    text.line()
}

/// A skipped title.
pub(super) struct Title {
    /// How many cells it would have as a row.
    pub cells: usize,
    /// What to say if it is no title after all.
    pub error: Error,
}

/// Skips titles, which must have something after them, and gives the last.
pub(super) fn skip_titles(text: &mut Text, expected: &str) -> Result<Option<Title>> {
    let mut titles: Vec<Title> = Vec::new();
    loop {
        match text.peek()? {
            Some(line) if !is_title(line) => return Ok(titles.pop()),
            Some(line) if titles.len() < MOST_TITLES => {
                titles.push(Title {
                    cells: line.symbols().count(),
                    error: line.first_word().unexpected(expected),
                });
                text.line()?;
            }
            _ => return titles.into_iter().next().map_or(Ok(None), |first| Err(first.error)),
        }
    }
}

/// A stray row or command string is no title: skipping it would hide a wrong header.
fn is_title(line: Line) -> bool {
    let count = |wanted: fn(u8) -> bool| line.symbols().filter(|&(_, symbol)| wanted(symbol)).count();
    !starts_with_number(line)
        && count(|symbol| !b".#URDLESG".contains(&symbol.to_ascii_uppercase()))
            > count(|symbol| matches!(symbol, b'.' | b'#'))
}

pub(super) fn starts_with_number(line: Line) -> bool {
    matches!(line.first_word().bytes, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..])
}

/// Reads `rows columns`.
pub(super) fn shape(line: Line) -> Result<Shape> {
    let (rows, columns) = (line.first_word(), line.first_word().following());
    let [height, width] = [rows.natural(SHAPE)?, columns.natural("the number of columns")?]
        .map(|count| usize::try_from(count).unwrap_or(usize::MAX));
    columns.require_last()?;
    let culprit = if height != 0 && (width == 0 || width > height) { columns } else { rows };
    Shape::new(width, height).map_err(|error| culprit.error(error))
}
