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

/// `value` as its digits and how many of them follow the point. A whole number keeps all its digits.
/// Any other keeps six, and at least three decimals, so that times since 1970 stay distinct.
pub fn digits(value: f64) -> (i64, i64) {
    if value as i64 as f64 == value && value.abs() < 1e15 {
        return (value as i64, 0);
    }
    let before_point = value.abs().log10().floor() as i32 + 1;
    let decimals = (6 - before_point).max(3).min(15 - before_point).min(300);
    ((value * 10_f64.powi(decimals)).round() as i64, decimals.into())
}

/// A time or a cost in a sentence, with the [`digits`] that matter and no noise of binary fractions.
pub fn decimal(value: f64) -> String {
    if !value.is_finite() {
        return value.to_string();
    }
    let (digits, decimals) = digits(value);
    let value: f64 = format!("{digits}e{}", -decimals).parse().unwrap_or(value);
    if digits == 0 || (1e-6..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// A number that has little room, as in a cell. It keeps three digits, or more if it needs them to
/// differ from others within a range as wide as `spread`.
pub fn brief(value: f64, spread: f64) -> String {
    if !(1e-6..1e15).contains(&value.abs()) {
        return decimal(format!("{value:.2e}").parse().unwrap_or(value));
    }
    let scale = if spread > 0.0 { spread.min(value.abs()) } else { value.abs() };
    decimal(rounded(value, (2.0 - scale.log10().floor()).max(0.0) as usize).parse().unwrap_or(value))
}

/// The greatest of `values` less the least.
pub fn spread(values: impl Iterator<Item = f64>) -> f64 {
    let (least, most) =
        values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    (most - least).max(0.0)
}

/// `value` to at most so many `decimals`.
pub fn rounded(value: f64, decimals: usize) -> String {
    (format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0).to_string()
}

/// The least number from `value` up that is 1, 2 or 5 times a power of ten.
pub fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= value)
        .unwrap_or(10.0 * power)
}

/// `up`, `right`, `down` or `left`.
pub fn direction(direction: Direction) -> &'static str {
    ["up", "right", "down", "left"][direction as usize]
}

/// `text` with every character that a terminal would obey, or that reorders a line, spelled out.
pub fn escape_controls(text: &str) -> String {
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
        assert_eq!(
            times.map(decimal),
            ["0.3", "0", "1000000000", "1234.568", "123456789.25", "1e300", "2.5e-9"]
        );
    }

    #[test]
    fn a_cell_gets_a_short_number() {
        assert_eq!(
            [2.346, 128.2, 0.0, 1e300].map(|value| brief(value, 500.0)),
            ["2.35", "128", "0", "1e300"]
        );
        assert_eq!([1.7e9 + 1.0, 1.7e9 + 2.25].map(|time| brief(time, 3.0)), ["1700000001", "1700000002.25"]);
    }

    #[test]
    fn long_words_are_broken_and_nothing_is_lost() {
        assert_eq!(wrap("ab cd éfghijkl m", |line| line.chars().count() <= 5), ["ab cd", "éfghi", "jkl m"]);
    }
}
