//! What the headers of the text formats share.

use super::{Line, Result, Text, Word};
use crate::Shape;

const MOST_TITLES: usize = 32;

/// Whether `line` starts as a row of numbers or of open cells does, and so is no title.
pub(super) fn is_data(line: Line) -> bool {
    matches!(line.first_word().bytes, [b'0'..=b'9' | b'.', ..])
}

/// Skips the titles above a line that `is_header`, or says what was `expected` if none comes.
pub(super) fn skip_titles(text: &mut Text, is_header: fn(Line) -> bool, expected: &str) -> Result<()> {
    let mut first_fault = None;
    for _ in 0..=MOST_TITLES {
        let Some(line) = text.peek()? else { break };
        if is_header(line) {
            return Ok(());
        }
        first_fault.get_or_insert_with(|| line.first_word().unexpected(expected));
        if is_data(line) {
            break;
        }
        text.line()?;
    }
    Err(first_fault.unwrap_or_else(|| text.ended_early(expected)))
}

/// Whether the first word of `line` is one of the `keys`, in any letter case. A key that ends in a
/// colon may run on into its value.
pub(super) fn starts_with_key(line: Line, keys: &[&str]) -> bool {
    let word = line.first_word().bytes;
    let word = word.split_inclusive(|&byte| byte == b':').next().unwrap_or(word);
    keys.iter().any(|key| word.eq_ignore_ascii_case(key.as_bytes()))
}

/// Reads the width (`axis` 0) or height (1) into `size`, and refuses one that makes no [`Shape`].
/// Returns whether it had been given before.
pub(super) fn set_side(size: &mut [Option<usize>; 2], axis: usize, value: Word) -> Result<bool> {
    let old = size[axis].replace(count(value, ["the number of columns", "the number of rows"][axis])?);
    Shape::new(size[0].unwrap_or(1), size[1].unwrap_or(1)).map_err(|error| value.error(error))?;
    Ok(old.is_some())
}

/// A whole number, which may be written as `3.0`.
pub(super) fn count(word: Word, expected: &str) -> Result<usize> {
    let whole = number(word.bytes).filter(|count| count.fract() == 0.0 && *count >= 0.0);
    whole.map(|count| count as usize).ok_or_else(|| word.unexpected(expected))
}

/// A number as GIS programs write one. It may have a decimal comma. Each word for a missing value,
/// and Windows' spellings such as `1.#QNAN` and `-nan(ind)`, are NaN.
pub(super) fn number(word: &[u8]) -> Option<f64> {
    if let Ok(value) = fast_float2::parse(word) {
        return Some(value);
    }
    let mut text = [0; 64];
    let text = text.get_mut(..word.len())?;
    for (plain, byte) in text.iter_mut().zip(word) {
        *plain = if *byte == b',' { b'.' } else { byte.to_ascii_lowercase() };
    }
    let (sign, unsigned) = text.strip_prefix(b"-").map_or((1.0, &*text), |rest| (-1.0, rest));
    match unsigned {
        b"null" | b"na" | b"*" | [b'n', b'a', b'n', b'(', .., b')'] => Some(f64::NAN),
        [b'1', b'.', b'#', name @ ..] if name.starts_with(b"inf") => Some(sign * f64::INFINITY),
        [b'1', b'.', b'#', b'q' | b's' | b'i', ..] => Some(f64::NAN),
        // A comma at either end separates values.
        [b'.', ..] | [.., b'.'] => None,
        _ => fast_float2::parse(&*text).ok(),
    }
}
