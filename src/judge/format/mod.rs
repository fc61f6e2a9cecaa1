//! Any problem's input, described in a line such as `n=1..1000 m=1..1000; grid n m 01`.
//!
//! Every part of an input is a block of numbers: one line of them, a table, or a grid, whose letters
//! are numbered in the order of the format. Generating, reading and shrinking all go through the
//! parts in turn and keep the values of the names so far, from which each size and bound follows.

mod generate;
mod parse;
mod patterns;
mod read;
mod shrink;

use std::fmt::Write;

/// The most cells and numbers in a generated case.
const MOST_VALUES: usize = 1 << 22;
/// A case with no more cells, letters and listed numbers than this can be followed by hand.
const TINY: usize = 30;

/// The description of a problem's input.
#[derive(Debug)]
pub(crate) struct InputFormat {
    parts: Vec<Part>,
    /// How many names it has.
    names: usize,
}

/// One line of a format.
#[derive(Debug)]
enum Part {
    /// Lines of numbers: a single one, or as many as `repeat` says.
    Numbers {
        repeat: Option<Bound>,
        numbers: Vec<Number>,
    },
    /// A `grid` of letters or a `table` of numbers.
    Cells {
        rows: Bound,
        columns: Bound,
        contents: Contents,
    },
    Word {
        length: Interval,
        letters: Vec<char>,
    },
}

#[derive(Debug)]
struct Number {
    name: Option<Name>,
    interval: Interval,
}

/// What the cells of a grid or table hold.
#[derive(Debug)]
struct Contents {
    /// The values of ordinary cells.
    interval: Interval,
    /// The letter for each value from 0 up. A table has none.
    letters: Vec<char>,
    /// The values that are in exactly one cell each.
    once: Vec<i64>,
    /// The value of all cells on the edge.
    border: Option<i64>,
    /// The value of the first and the last cell.
    ends: Option<i64>,
}

/// A name, by the order in which names first appear.
type Name = usize;

/// Two bounds, both included.
#[derive(Debug, Clone)]
struct Interval(Bound, Bound);

/// A sum of terms, each a number times any names.
#[derive(Debug, Clone)]
struct Bound(Vec<(i64, Vec<Name>)>);

impl Bound {
    fn constant(value: i64) -> Self {
        Self(vec![(value, Vec::new())])
    }

    /// Its value, given those of the names.
    fn get(&self, named: &[i64]) -> i64 {
        let term = |(factor, names): &(i64, Vec<Name>)| {
            names.iter().fold(*factor, |product, &name| product.saturating_mul(named[name]))
        };
        self.0.iter().map(term).fold(0, i64::saturating_add)
    }

    /// Its value as a size, unless it is negative.
    fn size(&self, named: &[i64]) -> Option<usize> {
        self.get(named).try_into().ok()
    }

    fn uses(&self, name: Name) -> bool {
        self.0.iter().any(|(_, names)| names.contains(&name))
    }
}

impl Interval {
    /// Its lowest and highest value, unless it is empty.
    fn get(&self, named: &[i64]) -> Option<(i64, i64)> {
        Some((self.0.get(named), self.1.get(named))).filter(|(low, high)| low <= high)
    }

    fn uses(&self, name: Name) -> bool {
        self.0.uses(name) || self.1.uses(name)
    }
}

/// The values of one part, row by row.
#[derive(Debug, Clone, PartialEq)]
struct Block {
    rows: usize,
    columns: usize,
    values: Vec<i64>,
}

impl Block {
    fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(usize, usize) -> i64) -> Self {
        let values = (0..rows * columns).map(|at| value(at / columns, at % columns)).collect();
        Self { rows, columns, values }
    }

    fn get(&self, row: usize, column: usize) -> i64 {
        self.values[row * self.columns + column]
    }

    fn is_on_edge(&self, at: usize) -> bool {
        let (row, column) = (at / self.columns, at % self.columns);
        row == 0 || column == 0 || row + 1 == self.rows || column + 1 == self.columns
    }
}

/// One case that follows a format.
#[derive(Debug, Clone)]
pub(crate) struct Described<'a> {
    format: &'a InputFormat,
    /// One for each part.
    blocks: Vec<Block>,
}

impl Described<'_> {
    /// The case as a program reads it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (part, block) in self.format.parts.iter().zip(&self.blocks) {
            for row in 0..block.rows {
                for column in 0..block.columns {
                    let (value, space) = (block.get(row, column), if column == 0 { "" } else { " " });
                    match part.letters() {
                        [] => write!(text, "{space}{value}").expect("a string takes any text"),
                        letters => text.push(letters[value as usize]),
                    }
                }
                text.push('\n');
            }
        }
        text
    }

    /// The case with every size and value brought within the format, changing as little as it can.
    /// Gives `None` where that cannot be done, as for two markers in a grid of one cell.
    fn made_legal(mut self) -> Option<Self> {
        let mut named = vec![0; self.format.names];
        for (part, block) in self.format.parts.iter().zip(&mut self.blocks) {
            let (rows, columns) = part.size(&named, block.columns)?;
            if (rows, columns) != (block.rows, block.columns) {
                rows.checked_mul(columns.max(1))
                    .filter(|&area| area <= MOST_VALUES.max(block.values.len()))?;
                let nearest = |row: usize, column: usize| match block.values.is_empty() {
                    true => 0,
                    false => block.get(row.min(block.rows - 1), column.min(block.columns - 1)),
                };
                *block = Block::from_fn(rows, columns, nearest);
            }
            match part {
                Part::Numbers { numbers, .. } => {
                    for (value, number) in block.values.iter_mut().zip(numbers.iter().cycle()) {
                        let (low, high) = number.interval.get(&named)?;
                        *value = (*value).clamp(low, high);
                        number.name.into_iter().for_each(|name| named[name] = *value);
                    }
                }
                Part::Cells { contents, .. } => contents.make_legal(block, &named)?,
                Part::Word { letters, .. } => {
                    block
                        .values
                        .iter_mut()
                        .for_each(|value| *value = (*value).clamp(0, letters.len() as i64 - 1));
                }
            }
        }
        Some(self)
    }
}

impl Part {
    /// The letter for each value, or none if it is written as numbers.
    fn letters(&self) -> &[char] {
        match self {
            Self::Numbers { .. } => &[],
            Self::Cells { contents: Contents { letters, .. }, .. } | Self::Word { letters, .. } => letters,
        }
    }

    /// Its rows and columns. A word is as near to `length` as it may be.
    fn size(&self, named: &[i64], length: usize) -> Option<(usize, usize)> {
        match self {
            Self::Numbers { repeat, numbers } => {
                Some((repeat.as_ref().map_or(Some(1), |count| count.size(named))?, numbers.len()))
            }
            Self::Cells { rows, columns, .. } => Some((rows.size(named)?, columns.size(named)?)),
            Self::Word { length: lengths, .. } => {
                let (low, high) = lengths.get(named)?;
                Some((1, (length as i64).clamp(low, high).try_into().ok()?))
            }
        }
    }
}

impl Contents {
    /// The ordinary value that is nearest to `value`, if there is one.
    fn nearest_ordinary(&self, value: i64, (low, high): (i64, i64)) -> Option<i64> {
        let value = value.clamp(low, high);
        let mut around = (0..=self.once.len() as i64)
            .flat_map(|gap| [value.saturating_sub(gap), value.saturating_add(gap)]);
        around.find(|value| (low..=high).contains(value) && !self.once.contains(value))
    }

    /// The value that the format gives to the cell `at` this index, if any.
    fn fixed(&self, block: &Block, at: usize) -> Option<i64> {
        let is_end = at == 0 || at + 1 == block.values.len();
        self.ends.filter(|_| is_end).or(self.border.filter(|_| block.is_on_edge(at)))
    }

    /// Sets the border and the ends, keeps the first of each marker, and puts in those that are missing.
    fn make_legal(&self, block: &mut Block, named: &[i64]) -> Option<()> {
        let (interval, mut missing) = (self.interval.get(named)?, self.once.clone());
        for at in 0..block.values.len() {
            let value = block.values[at];
            block.values[at] =
                match (self.fixed(block, at), missing.iter().position(|&marker| marker == value)) {
                    (Some(fixed), _) => fixed,
                    (_, Some(index)) => missing.remove(index),
                    _ => self.nearest_ordinary(value, interval)?,
                };
        }
        for marker in missing {
            let is_free =
                |&at: &usize| self.fixed(block, at).is_none() && !self.once.contains(&block.values[at]);
            let at = (0..block.values.len()).find(is_free)?;
            block.values[at] = marker;
        }
        Some(())
    }
}
