//! Commas in numbers. ArcGIS writes a decimal comma where the system's language has one, and a
//! spreadsheet may group thousands with one. So `1,200` is read only if the file shows which it is.

use crate::formats::header::number;
use crate::formats::{Error, Result, Word};

/// What the numbers so far show of their commas.
#[derive(Default)]
pub(super) struct Commas {
    /// The error for the first number that could be read either way.
    ambiguous: Option<Error>,
    has_decimal_comma: bool,
    has_decimal_point: bool,
}

impl Commas {
    /// For a part of the cells. The header's points prove nothing, since it is often written apart.
    pub(super) fn in_cells(text: &[u8]) -> Self {
        Self { has_decimal_point: memchr::memchr(b'.', text).is_some(), ..Self::default() }
    }

    /// Reads `word`, taking a comma for the decimal mark.
    pub(super) fn number(&mut self, word: Word, expected: &str) -> Result<f64> {
        let Some(comma) = word.bytes.iter().position(|&byte| byte == b',') else {
            return number(word.bytes).ok_or_else(|| word.unexpected(expected));
        };
        let value = number(word.bytes).ok_or_else(|| {
            word.unexpected(format_args!("{expected}, with no comma between values or thousands"))
        })?;
        let whole = word.bytes[..comma].strip_prefix(b"-").unwrap_or(&word.bytes[..comma]);
        match (whole, &word.bytes[comma + 1..]) {
            ([b'1'..=b'9', rest @ ..], group @ [_, _, _])
                if rest.len() < 3 && group.iter().all(u8::is_ascii_digit) =>
            {
                self.ambiguous.get_or_insert_with(|| {
                    word.error(format_args!(
                        "the comma in {} may group thousands or be a decimal mark; save the grid with decimal \
                         points and no commas",
                        word.bytes.escape_ascii()
                    ))
                });
            }
            _ => self.has_decimal_comma = true,
        }
        Ok(value)
    }

    /// Adds what a `later` part shows.
    pub(super) fn merge(&mut self, later: Self) {
        self.ambiguous = self.ambiguous.take().or(later.ambiguous);
        self.has_decimal_comma |= later.has_decimal_comma;
        self.has_decimal_point |= later.has_decimal_point;
    }

    /// Refuses a file in which a comma may group thousands.
    pub(super) fn require_decimal(self) -> Result<()> {
        self.ambiguous.filter(|_| self.has_decimal_point || !self.has_decimal_comma).map_or(Ok(()), Err)
    }
}
