//! The rows of a grid, with one letter for each cell.

use std::fmt;

use crate::formats::{Error, Line, Result, Text};
use crate::{Direction, Shape};

/// Rows are checked and handed on in blocks of about this many bytes, which stay in the cache.
const BLOCK_BYTES: usize = 8 << 10;

/// The letters that a row may hold.
pub(crate) struct Alphabet {
    /// In upper case.
    pub letters: &'static [u8],
    /// How an error names them.
    pub name: &'static str,
}

impl Alphabet {
    /// The `width` cells of `line`. The caller checks their letters, and calls [`Self::fault`] if
    /// one is wrong.
    #[inline]
    pub fn cells<'a>(&self, line: Line<'a>, width: usize, spare: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        let mut cells = line.bytes.trim_ascii();
        if cells.len() != width {
            spare.clear();
            spare.extend(line.symbols().map(|(_, symbol)| symbol).take(width + 1));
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

    /// How many of `bytes` are among these letters. It becomes vector code once the letters are
    /// constants, so it uses plain loops: iterator adapters are not always inlined.
    #[inline(always)]
    fn count_in(&self, bytes: &[u8]) -> usize {
        let mut count = 0;
        for chunk in bytes.chunks(128) {
            let mut in_chunk = 0_u8;
            for &byte in chunk {
                for &letter in self.letters {
                    let case = if letter.is_ascii_alphabetic() { 0x20 } else { 0 };
                    in_chunk += u8::from(byte & !case == letter);
                }
            }
            count += usize::from(in_chunk);
        }
        count
    }

    /// Checks one `line` as the row at `y`. It may have spaces between its cells.
    #[inline(always)]
    pub(super) fn row<'a>(
        &self,
        line: Line<'a>,
        y: usize,
        width: usize,
        spare: &'a mut Vec<u8>,
    ) -> Result<Rows<'a>> {
        let bytes = self.cells(line, width, spare)?;
        if self.count_in(bytes) != width {
            return Err(self.fault(line, width));
        }
        Ok(Rows { top: y, count: 1, width, pitch: width, bytes, first_line: line })
    }

    /// Takes the rows of a grid from `text`, checks them, and hands them to `put` in order.
    ///
    /// Most files have rows with nothing between them but a line ending. Those are taken a block at
    /// a time, so that a short row costs little. Any other line is taken alone.
    #[inline(always)]
    pub(super) fn read_rows(
        &self,
        text: &mut Text,
        shape: Shape,
        mut put: impl FnMut(Rows) -> Result<()>,
    ) -> Result<()> {
        let (width, height) = (shape.width(), shape.height());
        let (mut y, mut spare) = (0, Vec::new());
        while y < height {
            let ready = text.ready();
            let ending = ending_of(ready.get(width..).unwrap_or_default());
            let pitch = width + ending.len();
            let mut count = 0;
            while count < height - y
                && count * pitch < BLOCK_BYTES
                && ready
                    .get(count * pitch + width..(count + 1) * pitch)
                    .is_some_and(|end| is_ending(end, ending))
            {
                count += 1;
            }
            let bytes = &ready[..count * pitch];
            if count > 0 && self.count_in(bytes) == count * width {
                let first_line = Line { number: text.next_number(), bytes: &bytes[..width] };
                put(Rows { top: y, count, width, pitch, bytes, first_line })?;
                text.advance(count * pitch, count);
                y += count;
            } else {
                put(self.row(text.require_line(RowOf { y, height })?, y, width, &mut spare)?)?;
                y += 1;
            }
        }
        Ok(())
    }
}

/// The line ending that `bytes` should start with: CRLF or LF.
#[inline]
pub(super) fn ending_of(bytes: &[u8]) -> &'static [u8] {
    if bytes.first() == Some(&b'\r') { b"\r\n" } else { b"\n" }
}

/// Whether `bytes` equal an `ending` of the same length. Comparing slices would call `memcmp`.
#[inline]
pub(super) fn is_ending(bytes: &[u8], ending: &[u8]) -> bool {
    bytes.first() == ending.first() && bytes.last() == Some(&b'\n')
}

/// Consecutive rows whose letters have been checked.
pub(super) struct Rows<'a> {
    /// The y of the first row, and the number of rows.
    pub top: usize,
    pub count: usize,
    pub width: usize,
    /// A row starts every `pitch` bytes. Between two rows there is only a line ending.
    pub pitch: usize,
    pub bytes: &'a [u8],
    first_line: Line<'a>,
}

impl<'a> Rows<'a> {
    /// The letters of the row at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.pitch..][..self.width]
    }

    /// The line of the row at `index`, for an error.
    pub fn line(&self, index: usize) -> Line<'a> {
        let bytes = if index == 0 { self.first_line.bytes } else { self.get(index) };
        Line { number: self.first_line.number + index, bytes }
    }
}

/// As [`Direction::from_letter`], by a table: on random letters, branches would be mispredicted.
#[inline]
pub(super) fn direction(letter: u8) -> Option<Direction> {
    static TABLE: [Option<Direction>; 256] = {
        let (mut table, mut letter) = ([None; 256], 0);
        while letter < 256 {
            table[letter] = Direction::from_letter(letter as u8 as char);
            letter += 1;
        }
        table
    };
    TABLE[usize::from(letter)]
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
