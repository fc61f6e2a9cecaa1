//! The line that opens a case, and the titles that people paste above it.

use std::collections::HashSet;

use atoi::FromRadix10;

use crate::Shape;
use crate::formats::{Error, Line, Result, Text};

/// With more lines of prose than this, the text is taken to be something else.
const MOST_TITLES: usize = 32;

const SHAPE: &str = "the numbers of rows and columns";

/// Takes the line `rows columns` that opens the next case, and any titles above it.
#[inline]
pub(super) fn read_shape(text: &mut Text) -> Result<Option<Shape>> {
    if let Some(([height, width], length)) = plain_numbers(text.ready())
        && let Ok(shape) = Shape::new(width, height)
    {
        text.advance(length, 1);
        return Ok(Some(shape));
    }
    skip_titles(text, SHAPE)?;
    text.line()?.map(parse_shape).transpose()
}

/// Takes the line with one number that opens the next case, and any titles above it. `expected`
/// names the number in an error.
#[inline]
pub(super) fn read_count(text: &mut Text, expected: &str) -> Result<Option<usize>> {
    if let Some(([count], length)) = plain_numbers(text.ready()) {
        text.advance(length, 1);
        return Ok(Some(count));
    }
    skip_titles(text, expected)?;
    let Some(word) = text.line()?.map(Line::first_word) else { return Ok(None) };
    let count = word.natural(expected)?;
    word.require_last()?;
    Ok(Some(count.try_into().unwrap_or(usize::MAX)))
}

/// The numbers of the first of `lines`, and its length, if it is written as a program would write
/// it. For a tiny case, splitting the line into words would take as long as solving it.
#[inline]
fn plain_numbers<const N: usize>(lines: &[u8]) -> Option<([usize; N], usize)> {
    let (mut numbers, mut rest) = ([0; N], lines);
    for (index, number) in numbers.iter_mut().enumerate() {
        // Nine digits cannot overflow.
        let (value, digits @ 1..) = usize::from_radix_10(&rest[..rest.len().min(9)]) else { return None };
        (*number, rest) = match (&rest[digits..], index + 1 == N) {
            ([b' ', rest @ ..], false) | ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..], true) => {
                (value, rest)
            }
            _ => return None,
        };
    }
    Some((numbers, lines.len() - rest.len()))
}

/// A skipped title.
pub(super) struct Title {
    /// How many cells it would have as a row, if it is not prose.
    pub cells: Option<usize>,
    /// Whether it has any cell of a map.
    pub has_cell: bool,
    /// What to say if it is not a title after all.
    pub error: Error,
}

/// Skips titles such as "Sample Input 1", and returns the last. Something must follow them. The
/// number below a title such as "Sample Output" is skipped too: it would be read as a count of meteors.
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
                is_output = is_output_title(line).unwrap_or(is_output);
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
    titles.find_map(is_output_title) == Some(true)
}

/// True above an output, false above an input, and `None` if the title names neither.
/// The judges write English, Korean or Chinese.
fn is_output_title(line: Line) -> Option<bool> {
    let title = String::from_utf8_lossy(line.bytes).to_lowercase();
    let has = |words: [&str; 3]| words.iter().any(|word| title.contains(word));
    if has(["input", "입력", "输入"]) {
        Some(false)
    } else {
        has(["output", "출력", "输出"]).then_some(true)
    }
}

/// Prose has many different letters, while a row in an unknown alphabet has one or two.
fn is_prose(line: Line) -> bool {
    let letters = line.bytes.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    letters.collect::<HashSet<_>>().len() > 2
}

/// A stray row or command string is not a title: skipping it would hide a wrong header.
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
pub(super) fn parse_shape(line: Line) -> Result<Shape> {
    let (rows, columns) = (line.first_word(), line.first_word().following());
    let [height, width] = [rows.natural(SHAPE)?, columns.natural("the number of columns")?]
        .map(|count| usize::try_from(count).unwrap_or(usize::MAX));
    columns.require_last()?;
    let culprit = if height != 0 && (width == 0 || width > height) { columns } else { rows };
    Shape::new(width, height).map_err(|error| culprit.error(error))
}
