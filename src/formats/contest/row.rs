//! One row of a grid, a letter a cell.

use std::fmt;

use crate::formats::{Error, Line};

/// The letters that a row may hold.
pub(crate) struct Alphabet {
    /// In upper case.
    pub letters: &'static [u8],
    /// How an error names them.
    pub name: &'static str,
}

impl Alphabet {
    /// The `width` cells of `line`, whose letters the caller has still to check. If one is wrong,
    /// [`Self::fault`] says where.
    #[inline]
    pub fn cells<'a>(&self, line: Line<'a>, width: usize, spare: &'a mut Vec<u8>) -> Result<&'a [u8], Error> {
        let mut cells = line.bytes.trim_ascii();
        if cells.len() != width {
            spare.clear();
            spare.extend(line.symbols().map(|(_, symbol)| symbol));
            cells = spare;
        }
        if cells.len() == width { Ok(cells) } else { Err(self.fault(line, width)) }
    }

    /// The first thing wrong with a `line` that is not `width` of these letters.
    #[cold]
    pub fn fault(&self, line: Line, width: usize) -> Error {
        let (mut count, mut end) = (0, 0);
        for (offset, symbol) in line.symbols() {
            if !self.letters.contains(&symbol.to_ascii_uppercase()) {
                return line.unexpected(offset, self.name);
            }
            if count == width {
                return line.unexpected(offset, format_args!("the row to end after column {width}"));
            }
            (count, end) = (count + 1, offset + 1);
        }
        line.error(end, format_args!("expected {width} cells in this row, found {count}"))
    }
}

/// Names the row at `y` of `height` in an error.
pub(crate) struct RowOf {
    pub y: usize,
    pub height: usize,
}

impl fmt::Display for RowOf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {} of {}", self.y + 1, self.height)
    }
}
