//! Reading a case by its format, so that one from a file or a generator can be shrunk.

use super::{Block, Described, InputFormat, Part};
use crate::formats::{Result, Text, Word};

impl InputFormat {
    /// The case that `bytes` hold, or the first place where they do not follow the format.
    pub fn read(&self, bytes: &[u8]) -> Result<Described<'_>> {
        let (mut text, mut named, mut blocks) = (Text::new(bytes), vec![0; self.names], Vec::new());
        for part in &self.parts {
            let Some((rows, columns)) = part.size(&named, 0) else {
                return Err(text.ended_early("sizes that are not negative"));
            };
            let mut block = Block { rows, columns, values: Vec::new() };
            // The reader skips empty lines, so it does not see a word of no letters at the end.
            let is_empty = columns == 0 && (!matches!(part, Part::Word { .. }) || text.peek()?.is_none());
            for _ in 0..if is_empty { 0 } else { rows } {
                let line = text.require_line("another line")?;
                let mut word = line.first_word();
                if part.letters().is_empty() {
                    for column in 0..columns {
                        block.values.push(number(part, column, word, &mut named)?);
                        word = if column + 1 < columns { word.following() } else { word };
                    }
                } else {
                    let row = String::from_utf8_lossy(word.bytes);
                    let length = row.chars().count();
                    block.columns = part.size(&named, length).map_or(0, |(_, columns)| columns);
                    if length != block.columns {
                        return Err(word.unexpected(format_args!("{} letters", block.columns)));
                    }
                    for letter in row.chars() {
                        let value = part.letters().iter().position(|&known| known == letter);
                        block
                            .values
                            .push(value.ok_or_else(|| word.unexpected("only the format's letters"))? as i64);
                    }
                }
                word.require_last()?;
            }
            blocks.push(block);
        }
        if let Some(line) = text.line()? {
            return Err(line.first_word().unexpected("the end of the case"));
        }
        let case = Described { format: self, blocks };
        let legal = case.clone().made_legal().filter(|legal| legal.blocks == case.blocks);
        legal.ok_or_else(|| {
            text.ended_early("each marker once, and the border and the ends, as in the format")
        })
    }
}

/// Reads the number in a `column` of a part, and keeps it if it has a name.
fn number(part: &Part, column: usize, word: Word, named: &mut [i64]) -> Result<i64> {
    let value = str::from_utf8(word.bytes).ok().and_then(|text| text.parse().ok());
    let (interval, name) = match part {
        Part::Numbers { numbers, .. } => (&numbers[column].interval, numbers[column].name),
        Part::Cells { contents, .. } => match value {
            Some(value)
                if contents.once.contains(&value)
                    || [contents.border, contents.ends].contains(&Some(value)) =>
            {
                return Ok(value);
            }
            _ => (&contents.interval, None),
        },
        Part::Word { .. } => unreachable!("a word has letters"),
    };
    let (low, high) = (interval.0.get(named), interval.1.get(named));
    let value = value.filter(|value| (low..=high).contains(value));
    let value = value.ok_or_else(|| word.unexpected(format_args!("a number from {low} to {high}")))?;
    name.into_iter().for_each(|name| named[name] = value);
    Ok(value)
}
