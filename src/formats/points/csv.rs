//! CSV as spreadsheets and people save it.

use csv::{ReaderBuilder, StringRecord, Trim};
use serde_json::Value;

use super::header::{self, Pair};
use super::{Axes, Points, PointsError, Row, line_at};

type Result<T> = std::result::Result<T, PointsError>;

/// Commas come last, since the others are used where numbers hold them.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The header is among so many rows that are not empty. Those above it are titles.
const MOST_TITLES: usize = 32;
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16 << 10;

/// Where the table is.
struct Layout {
    separator: u8,
    /// How many rows come before the points.
    skipped: usize,
    names: Vec<String>,
    pair: Pair,
}

pub(super) fn read(text: &str, columns: Option<[&str; 2]>) -> Result<Points> {
    let Layout { separator, skipped, names, pair } = layout(text, columns)?;
    let (mut rows, mut has_decimals, mut has_decimal_commas) = (Vec::new(), false, false);
    for record in records(text, separator).skip(skipped) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = || line_at(text.as_bytes(), text.len() - text[start..].trim_start().len());
        let (found, expected) = (width(&record), names.len());
        let fields = pair.columns.map(|column| record.get(column).unwrap_or_default());
        let position = match fields.map(number) {
            // A comment, or the fence round pasted text. `#N/A` is neither.
            _ if found == 1 && (record[0].starts_with("# ") || record[0].starts_with("```")) => continue,
            _ if found > expected => {
                return Err(PointsError::TooManyValues {
                    line: line(),
                    found,
                    expected,
                    separator: separator.into(),
                });
            }
            _ if has_open_quote(&record, &text[start..]) => return Err(PointsError::OpenQuote(line())),
            [Some(x), Some(y)] => [x, y],
            [x, _] => {
                let axis = usize::from(x.is_some());
                let (column, found) = (names[pair.columns[axis]].clone(), excerpt(fields[axis]));
                return Err(PointsError::NotNumber { line: line(), column, found });
            }
        };
        has_decimals |= fields.iter().any(|field| field.contains(['.', ',']))
            || position.iter().any(|value| value.fract() != 0.0);
        has_decimal_commas |= fields.iter().any(|field| field.contains(','));
        let value = |column| match pair.columns.iter().position(|&coordinate| coordinate == column) {
            Some(axis) => position[axis].into(),
            None => record.get(column).filter(|field| !field.is_empty()).into(),
        };
        rows.push(Row { position, values: (0..expected).map(value).collect() });
    }
    if rows.is_empty() {
        return Err(PointsError::Empty);
    } else if has_decimal_commas {
        rows.iter_mut().flat_map(|row| &mut row.values).for_each(use_decimal_point);
    }
    let axes = if pair.is_degrees { Axes::Degrees } else { Axes::Unknown { has_decimals } };
    Ok(without_blank_columns(Points { axes, columns: names, rows }))
}

/// Finds the first row that names the coordinates under some separator.
fn layout(text: &str, wanted: Option<[&str; 2]>) -> Result<Layout> {
    let mut readers = SEPARATORS.map(|separator| (separator, records(text, separator).peekable()));
    for row in 0..=MOST_TITLES {
        for (separator, records) in &mut readers {
            let Some(record) = records.next() else { continue };
            let names: Vec<_> = record.iter().take(MOST_COLUMNS).collect();
            let pairs = wanted
                .map_or_else(|| header::pairs(&names), |wanted| Vec::from_iter(header::find(&names, wanted)));
            let has_numbers = |record: &StringRecord, pair: Pair| {
                pair.columns.iter().all(|&column| record.get(column).and_then(number).is_some())
            };
            let (separator, is_numbered) =
                (*separator, wanted.is_some_and(|wanted| wanted[0].parse::<usize>().is_ok()));
            match pairs[..] {
                [] => {}
                [pair] if has_numbers(&record, pair) => {
                    let names = (1..=names.len()).map(|number| format!("column_{number}")).collect();
                    return Ok(Layout { separator, skipped: row, names, pair });
                }
                // Any title has numbered columns, but only a header has numbers below them.
                [pair] if is_numbered && !records.peek().is_some_and(|next| has_numbers(next, pair)) => {}
                [pair] => {
                    let names = names.into_iter().map(String::from).collect();
                    return Ok(Layout { separator, skipped: row + 1, names, pair });
                }
                _ => {
                    let spell = |pair: &Pair| pair.columns.map(|column| names[column]).join(",");
                    return Err(PointsError::SeveralPairs(pairs.iter().take(8).map(spell).collect()));
                }
            }
        }
    }
    let first = excerpt(text.trim_start().split(['\n', '\r']).next().unwrap_or_default());
    Err(match wanted {
        _ if first.is_empty() => PointsError::Empty,
        Some(wanted) => PointsError::NoSuchColumns { wanted: wanted.join(","), first },
        None => PointsError::NoCoordinates(first),
    })
}

/// The rows that are not empty.
fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    // Valid text in memory, with rows of any length, gives no errors.
    reader.into_records().flatten().filter(|record| width(record) > 0)
}

/// How many values a row has, up to the last that is not empty.
fn width(record: &StringRecord) -> usize {
    (0..record.len()).rfind(|&column| !record[column].is_empty()).map_or(0, |last| last + 1)
}

/// Whether the last value of `record`, which `rest` begins with, swallowed all the lines after it.
fn has_open_quote(record: &StringRecord, rest: &str) -> bool {
    let last = &record[record.len() - 1];
    last.contains(['\n', '\r'])
        && rest.trim_end().ends_with(last.rsplit('"').next().unwrap_or(last))
        && !rest.trim_end().ends_with('"')
}

/// A finite number, with a decimal point or comma and either kind of minus sign.
fn number(field: &str) -> Option<f64> {
    let rewritten = || field.replacen(',', ".", 1).replace('\u{2212}', "-").trim_end_matches('°').parse();
    field.parse().or_else(|_| rewritten()).ok().filter(|number: &f64| number.is_finite())
}

fn use_decimal_point(value: &mut Value) {
    if let Value::String(text) = value
        && !text.ends_with(',')
        && number(text).is_some()
    {
        *text = text.replace(',', ".");
    }
}

/// Drops the columns with neither a name nor a value, which spreadsheets add at the sides.
fn without_blank_columns(mut points: Points) -> Points {
    for column in (0..points.columns.len()).rev() {
        if points.columns[column].is_empty() && points.rows.iter().all(|row| row.values[column].is_null()) {
            points.columns.remove(column);
            points.rows.iter_mut().for_each(|row| drop(row.values.remove(column)));
        }
    }
    points
}

fn excerpt(text: &str) -> String {
    text.chars().take(100).collect()
}
