//! Numbers and names, as sentences want them.

use crate::{Cell, Direction};

/// `1,234,567`.
pub fn grouped(number: usize) -> String {
    let mut digits = number.to_string();
    for comma in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// `(120,345)`. Without the brackets it would read as a number.
pub fn at(cell: Cell) -> String {
    format!("({cell})")
}

/// `1 step`, `1,200 steps`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A time, to six significant digits or all its whole ones, so without the noise of binary fractions.
pub fn decimal(time: f64) -> String {
    significant(time, 6)
}

/// As [`decimal`] with three digits, to fit in a cell.
pub fn brief(time: f64) -> String {
    if time < 1e6 { significant(time, 3) } else { format!("{:e}", rounded(time, 3)) }
}

fn rounded(time: f64, digits: usize) -> f64 {
    format!("{time:.0$e}", digits - 1).parse().unwrap_or(time)
}

fn significant(time: f64, digits: usize) -> String {
    if time.fract() == 0.0 && time.abs() < 1e15 {
        return (time + 0.0).to_string();
    }
    let rounded = rounded(time, (time.abs().log10() as usize + 1).clamp(digits, 15));
    if (1e-6..1e15).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// `up`, `right`, `down` or `left`.
pub fn way(direction: Direction) -> &'static str {
    ["up", "right", "down", "left"][direction as usize]
}

/// `text` with every character that a terminal would obey, or that reorders a line, spelled out.
pub fn inert(text: &str) -> String {
    let is_obeyed = |symbol: char| {
        symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spell = |symbol: char| {
        if is_obeyed(symbol) { symbol.escape_default().collect() } else { String::from(symbol) }
    };
    text.chars().map(spell).collect()
}

/// Breaks `text` at spaces into lines that `fit`. A word too long for a line is broken too.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let overflows = |&(at, symbol): &(usize, char)| !fits(rest[..at + symbol.len_utf8()].trim_end());
        let end = match rest.char_indices().skip(1).find(overflows) {
            Some((at, _)) => rest[..at].rfind(' ').map_or(at, |space| space + 1),
            None => rest.len(),
        };
        lines.push(rest[..end].trim_end());
        rest = &rest[end..];
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
        let times = [0.1 + 0.2, -0.0, 1e9, 1234.56789, 123_456_789.25, 1e300, 2.5e-9];
        assert_eq!(times.map(decimal), ["0.3", "0", "1000000000", "1234.57", "123456789", "1e300", "2.5e-9"]);
    }

    #[test]
    fn a_cell_gets_a_short_number() {
        assert_eq!(
            [2.346, 128.2, 999_999.0, 1_234_567.0, 1e9].map(brief),
            ["2.35", "128", "999999", "1.23e6", "1e9"]
        );
    }

    #[test]
    fn long_words_are_broken_and_nothing_is_lost() {
        assert_eq!(wrap("ab cd éfghijkl m", |line| line.chars().count() <= 5), ["ab cd", "éfghi", "jkl m"]);
    }
}
