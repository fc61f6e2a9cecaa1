//! The judge's strict format: a file is valid if it is, byte for byte, how its case is written.

use super::{Case, Markers};
use crate::formats::{Error, Line, Result, Text};

/// The one legal case that `bytes` hold, or the first place where a judge's file would differ.
/// It takes time linear in the file.
///
/// # Errors
/// A syntax error with the line and column of that place.
///
/// ```
/// use mazeway::judge::{Markers, Shower, validate};
///
/// assert!(validate::<Shower>(b"1\n0 0 5\n", Markers::default()).is_ok());
/// let fault = validate::<Shower>(b"1\n0 301 5\n", Markers::default()).unwrap_err();
/// assert_eq!(fault.to_string(), "2:3: expected a y from 0 to 300, found 301");
/// ```
pub fn validate<C: Case>(bytes: &[u8], markers: Markers) -> Result<C> {
    let mut text = Text::new(bytes);
    let case = C::read(&mut text)?.ok_or_else(|| text.ended_early("a case"))?;
    let strict = case.text(markers);
    if bytes != strict.as_bytes() {
        return Err(first_difference(bytes, strict.as_bytes()));
    }
    let Some(violation) = case.violation() else { return Ok(case) };
    let line = strict.lines().nth(violation.line).unwrap_or_default();
    let line = Line { number: violation.line + 1, bytes: line.as_bytes() };
    Err(line.error(line.words().nth(violation.word).map_or(0, |word| word.offset), violation.message))
}

fn first_difference(found: &[u8], strict: &[u8]) -> Error {
    let at = found.iter().zip(strict).take_while(|(found, strict)| found == strict).count();
    let start = memchr::memrchr(b'\n', &found[..at]).map_or(0, |end| end + 1);
    let end = memchr::memchr2(b'\n', b'\r', &found[at..]).map_or(found.len(), |length| at + length);
    let line =
        Line { number: memchr::memchr_iter(b'\n', &found[..at]).count() + 1, bytes: &found[start..end] };
    let expected =
        if at == strict.len() { "the end of the file, after one case".into() } else { name(&strict[at..]) };
    line.error(at - start, format_args!("expected {expected}, found {}", name(&found[at..])))
}

/// What `bytes` start with, in words if it cannot be seen.
fn name(bytes: &[u8]) -> String {
    let first = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match (bytes, first) {
        ([], _) => "the end of the file".into(),
        ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], _) => "the byte order mark of UTF-16".into(),
        (_, None) => "a byte that is not text".into(),
        (_, Some('\u{FEFF}')) => "a byte order mark".into(),
        (_, Some('\n')) => "a line feed".into(),
        (_, Some('\r')) => "a carriage return, as in a Windows line ending".into(),
        (_, Some(' ')) => "a space".into(),
        (_, Some(other)) => format!("{other:?}"),
    }
}
