//! One line of text, its words, and errors that point into it.

use std::fmt::Display;

use super::{Error, Result, Syntax};

/// How many characters an error shows on each side of a fault, and of a word that it quotes.
const EXCERPT: usize = 36;

/// A line without its ending.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    /// The line as UTF-8, though not checked to be.
    pub bytes: &'a [u8],
}

/// A run of characters with no space in it. At the end of a line it is empty.
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// The line that holds it.
    pub line: Line<'a>,
    /// Where in the line it starts, in bytes.
    pub offset: usize,
    /// The word itself.
    pub bytes: &'a [u8],
}

/// The length of the space that `bytes` starts with, or 0. These count as spaces too: the
/// no-break, typographic and zero-width spaces of web pages, the byte order marks of joined files, and
/// DOS's end-of-file mark.
#[inline]
fn space(bytes: &[u8]) -> usize {
    match bytes {
        [b'!'..0x80, ..] => 0,
        [b' ' | b'\t' | 0x0B | 0x0C | 0x1A, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        [0xE2, 0x80, 0x80..=0x8D | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

impl<'a> Line<'a> {
    /// The first offset from `offset` on that is not in a space.
    #[inline]
    fn skip_spaces(self, mut offset: usize) -> usize {
        while let length @ 1.. = space(&self.bytes[offset..]) {
            offset += length;
        }
        offset
    }

    /// Whether the line holds only spaces, or is one of the fences round a block of Markdown.
    #[inline]
    pub fn is_blank(self) -> bool {
        match &self.bytes[self.skip_spaces(0)..] {
            [b'`', b'`', b'`', language @ ..] => {
                language.trim_ascii().iter().all(|&byte| byte.is_ascii_alphabetic() || b"`+".contains(&byte))
            }
            rest => rest.is_empty(),
        }
    }

    /// The first word from `offset` on.
    #[inline]
    fn word_from(self, offset: usize) -> Word<'a> {
        let offset = self.skip_spaces(offset);
        let rest = &self.bytes[offset..];
        let length = (0..rest.len()).find(|&at| space(&rest[at..]) > 0).unwrap_or(rest.len());
        Word { line: self, offset, bytes: &rest[..length] }
    }

    /// The first word; [`Word::following`] leads to the others.
    #[inline]
    pub fn first_word(self) -> Word<'a> {
        self.word_from(0)
    }

    /// The words, from the left.
    pub fn words(self) -> impl Iterator<Item = Word<'a>> {
        std::iter::successors(Some(self.first_word()), |word| Some(word.following()))
            .take_while(|word| !word.bytes.is_empty())
    }

    /// The bytes outside spaces, each with its offset.
    pub fn symbols(self) -> impl Iterator<Item = (usize, u8)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let offset = self.skip_spaces(next);
            next = (offset + 1).min(self.bytes.len());
            Some((offset, *self.bytes.get(offset)?))
        })
    }

    /// An error that points at the byte at `offset`.
    #[cold]
    pub fn error(self, offset: usize, message: impl Display) -> Error {
        Error::Syntax(self.place(offset, message.to_string()))
    }

    /// The place of the byte at `offset`, with a `message` about it.
    pub(super) fn place(self, offset: usize, message: String) -> Box<Syntax> {
        let (before, after) = self.bytes.split_at(offset);
        let before = String::from_utf8_lossy(before);
        let column = before.chars().count() + 1;
        let first_shown = before.char_indices().nth_back(EXCERPT - 1).map_or(0, |(offset, _)| offset);
        let mut excerpt = before[first_shown..].to_owned();
        let offset = excerpt.len();
        excerpt += &first_characters(after);
        Box::new(Syntax { line: self.number, column, message, excerpt, offset })
    }

    /// An error that says what was `expected` at `offset`, and which character is there.
    #[cold]
    pub fn unexpected(self, offset: usize, expected: impl Display) -> Error {
        match first_characters(&self.bytes[offset..]).chars().next() {
            Some(char::REPLACEMENT_CHARACTER | '\0') => self.error(
                offset,
                format_args!("expected {expected}, found a byte that is not text; save the file as UTF-8"),
            ),
            Some(found) => self.error(offset, format_args!("expected {expected}, found {found:?}")),
            None => self.error(offset, format_args!("expected {expected}, found the end of the line")),
        }
    }
}

impl Word<'_> {
    /// The next word of the line.
    #[inline]
    pub fn following(self) -> Self {
        self.line.word_from(self.offset + self.bytes.len())
    }

    /// The word as a whole number that is not negative. One too large for a `u64` gives the
    /// largest, which is past every limit.
    #[inline]
    pub fn natural(self, expected: impl Display) -> Result<u64> {
        let digits = self.bytes.strip_prefix(b"+").unwrap_or(self.bytes);
        match atoi::FromRadix10Checked::from_radix_10_checked(digits) {
            (value, used) if used > 0 && used == digits.len() => Ok(value.unwrap_or(u64::MAX)),
            _ => Err(self.unexpected(expected)),
        }
    }

    /// Refuses anything after this word.
    #[inline]
    pub fn require_last(self) -> Result<()> {
        let next = self.following();
        if next.bytes.is_empty() { Ok(()) } else { Err(next.unexpected("the end of the line")) }
    }

    /// An error that points at the word.
    pub fn error(self, message: impl Display) -> Error {
        self.line.error(self.offset, message)
    }

    /// An error that says what was `expected` in place of the word.
    #[cold]
    pub fn unexpected(self, expected: impl Display) -> Error {
        let found = first_characters(self.bytes);
        match self.bytes.iter().position(|&byte| byte == 0 || !byte.is_ascii()) {
            Some(odd) if found.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
                self.line.unexpected(self.offset + odd, expected)
            }
            _ if found.is_empty() => self.line.unexpected(self.offset, expected),
            _ => self.error(format_args!("expected {expected}, found {found:?}")),
        }
    }
}

fn first_characters(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(4 * EXCERPT)]).chars().take(EXCERPT).collect()
}
