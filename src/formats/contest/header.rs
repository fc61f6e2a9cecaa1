//! The line that opens a case, and the titles that people paste above it.

use std::collections::HashSet;

use crate::Shape;
use crate::formats::{Error, Line, Result, Text};

/// With more lines of prose than this, the text is taken to be something else.
const MOST_TITLES: usize = 32;

pub(super) const SHAPE: &str = "the numbers of rows and columns";

/// Takes the line that opens the next case, skipping titles such as "Sample Input 1". `expected`
/// describes that line, for the error if there are only titles.
#[inline]
pub fn header<'t>(text: &'t mut Text, expected: &str) -> Result<Option<Line<'t>>> {
    skip_titles(text, expected)?;
    text.line()
}

/// A skipped title.
pub(super) struct Title {
    /// How many cells it would have as a row, if it is not prose.
    pub cells: Option<usize>,
    /// Whether it has any cell of a map.
    pub has_cell: bool,
    /// What to say if it is no title after all.
    pub error: Error,
}

/// Skips titles, which must have something after them, and gives the last. The number below a title
/// such as "Sample Output" is skipped too: it would pass for the header of a shower.
#[inline]
pub(super) fn skip_titles(text: &mut Text, expected: &str) -> Result<Option<Title>> {
    // Most cases have no title, which their first byte shows.
    if text.ready().first().is_some_and(u8::is_ascii_digit) {
        return Ok(None);
    }
    let (mut titles, mut is_output) = (Vec::<Title>::new(), false);
    loop {
        match text.peek()? {
            Some(line) if is_output && starts_with_number(line) && line.words().count() == 1 => {
                (titles, is_output) = (Vec::new(), false);
            }
            Some(line) if !is_title(line) => return Ok(titles.pop()),
            Some(line) if titles.len() < MOST_TITLES => {
                is_output = heads_output(line).unwrap_or(is_output);
                titles.push(Title {
                    cells: (!is_prose(line)).then(|| line.symbols().count()),
                    has_cell: line.bytes.iter().any(|byte| b".#".contains(byte)),
                    error: line.first_word().unexpected(expected),
                });
            }
            _ => return titles.into_iter().next().map_or(Ok(None), |first| Err(first.error)),
        }
        text.line()?;
    }
}

/// Whether the line after these `lines` is an answer that was pasted with its case.
#[cfg(feature = "cli")]
pub(super) fn ends_with_output_title(lines: &[u8]) -> bool {
    let lines = lines.rsplit(|byte| matches!(byte, b'\n' | b'\r')).map(|bytes| Line { number: 0, bytes });
    let mut titles = lines.filter(|line| !line.is_blank()).take_while(|&line| is_title(line));
    titles.find_map(heads_output) == Some(true)
}

/// Whether a title heads an output or an input, if it says. The judges write English, Korean or Chinese.
fn heads_output(line: Line) -> Option<bool> {
    let title = String::from_utf8_lossy(line.bytes).to_lowercase();
    let has = |words: [&str; 3]| words.iter().any(|word| title.contains(word));
    if has(["input", "입력", "输入"]) {
        Some(false)
    } else {
        has(["output", "출력", "输出"]).then_some(true)
    }
}

/// A row in some other alphabet has only one or two letters, many times over.
fn is_prose(line: Line) -> bool {
    let letters = line.bytes.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    letters.collect::<HashSet<_>>().len() > 2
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
