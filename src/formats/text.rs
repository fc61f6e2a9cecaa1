//! Text of any size, read a line or a block of lines at a time.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use super::unread::Unread;
use super::{Error, Line, Result, Syntax};
use crate::{memory, stop};

/// The buffer doubles from the first size to the second, which stays within a core's cache, and
/// past that only to hold a longer line.
const FIRST_READ: usize = 16 << 10;
const FULL_READ: usize = 256 << 10;
/// The limits in MiB on the first line and on the others. The second holds a row of any grid. The
/// first is lower so that a stream that is not made of lines is refused at once.
const LONGEST_LINES: [usize; 2] = [64, 1024];

/// A stream of lines as people save them: UTF-8, or UTF-16 with a byte order mark, with any of the
/// three line endings. Blank lines are skipped. Memory follows the longest line, not the stream.
///
/// Reading fails if the reader does, or at a line of more than 1 GiB (64 MiB for the first line).
pub struct Text<'a> {
    reader: Box<dyn Read + Send + 'a>,
    /// The file under `reader`, if it is known.
    file: Option<File>,
    buffer: Vec<u8>,
    /// The whole lines in `buffer` that are not yet taken.
    lines: Range<usize>,
    /// The end of the data in `buffer`; a line that is not yet whole lies before it.
    filled: usize,
    /// The number of the next line.
    number: usize,
    /// The bytes read so far.
    read: u64,
    ended: bool,
    /// Where the input ends, if that is in the middle of a line.
    end: Option<Box<Syntax>>,
}

impl<'a> Text<'a> {
    /// Text from a file, standard input or a slice.
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self::decoded(decoded)
    }

    fn decoded(reader: impl Read + Send + 'a) -> Self {
        Self {
            reader: Box::new(reader),
            file: None,
            buffer: Vec::new(),
            lines: 0..0,
            filled: 0,
            number: 1,
            read: 0,
            ended: false,
            end: None,
        }
    }

    /// Names the file that the reader reads, by a handle from [`File::try_clone`]. Threads can then
    /// read a large grid in parts.
    pub fn backed_by(self, file: Option<File>) -> Self {
        Self { file, ..self }
    }

    /// Takes the next line that is not blank.
    #[inline]
    pub fn line(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.find_line()?.map(|lengths| self.take_line(lengths)))
    }

    /// The line that [`Self::line`] would take.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>> {
        let found = self.find_line()?;
        Ok(found.map(|(length, _)| Line {
            number: self.number,
            bytes: &self.buffer[self.lines.start..][..length],
        }))
    }

    /// Takes the next line that is not blank, or says what was `expected` where the input ends.
    #[inline]
    pub fn require_line(&mut self, expected: impl Display) -> Result<Line<'_>> {
        match self.find_line()? {
            Some(lengths) => Ok(self.take_line(lengths)),
            None => Err(self.ended_early(expected)),
        }
    }

    /// An error that points at the end of the input, for use once that is reached.
    #[cold]
    pub fn ended_early(&self, expected: impl Display) -> Error {
        let message = format!("expected {expected}, found the end of the input");
        match self.end.clone() {
            Some(end) => Error::Syntax(Box::new(Syntax { line: self.number - 1, message, ..*end })),
            None => Line { number: self.number, bytes: &[] }.error(0, message),
        }
    }

    /// How many bytes have been taken.
    pub fn position(&self) -> u64 {
        self.read.saturating_sub((self.filled - self.lines.start) as u64)
    }

    /// Whether the reader has come to its end.
    pub(crate) fn is_all_read(&self) -> bool {
        self.ended
    }

    /// Whether taking a line might have to wait for the reader.
    #[cfg(feature = "cli")]
    pub(crate) fn is_drained(&self) -> bool {
        self.ready().iter().all(u8::is_ascii_whitespace)
    }

    /// Moves at most `most` lines, blank ones included, into `block`, so that one thread can parse
    /// them while another reads on. Returns how many that was: 0 at the end of the input.
    pub fn take_block(&mut self, most: usize, block: &mut Block) -> Result<usize> {
        if self.lines.is_empty() {
            self.read_on()?;
        }
        let ready = &self.buffer[self.lines.clone()];
        // Each line has a byte or more, and a few lines are not worth counting all the others.
        let count = if most >= ready.len() / 64 { count_lines(ready) } else { usize::MAX };
        block.number = self.number;
        let taken = if count <= most {
            block.lines = std::mem::replace(&mut self.lines, 0..0);
            std::mem::swap(&mut self.buffer, &mut block.buffer);
            self.grow_to(block.buffer.len());
            let rest = &block.buffer[block.lines.end..self.filled];
            self.buffer[..rest.len()].copy_from_slice(rest);
            self.filled = rest.len();
            count
        } else {
            let (mut length, mut count) = (0, 0);
            while count < most && length < ready.len() {
                length += split_line(&ready[length..]).1;
                count += 1;
            }
            block.buffer.clear();
            block.buffer.extend_from_slice(&ready[..length]);
            block.lines = 0..length;
            self.lines.start += length;
            count
        };
        self.number += taken;
        Ok(taken)
    }

    /// The number of the next line, from 1.
    pub(super) fn next_number(&self) -> usize {
        self.number
    }

    /// Takes the first `lines` of those that are [ready](Self::ready), which have so many `bytes`.
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize, lines: usize) {
        self.lines.start += bytes;
        self.number += lines;
    }

    /// The whole lines that are read but not taken.
    #[inline]
    pub(crate) fn ready(&self) -> &[u8] {
        &self.buffer[self.lines.clone()]
    }

    /// Takes the first `length` bytes of those lines, and returns a text of the first `shown` bytes.
    /// That text reuses the memory of `buffer`.
    #[cfg(feature = "cli")]
    pub(crate) fn split_off(&mut self, length: usize, shown: usize, mut buffer: Vec<u8>) -> Text<'static> {
        self.ready()[..shown].clone_into(&mut buffer);
        let part = Text {
            buffer,
            lines: 0..shown,
            filled: shown,
            number: self.number,
            read: shown as u64,
            ended: true,
            end: self.end.clone().filter(|_| shown == self.lines.len()),
            ..Text::decoded(io::empty())
        };
        self.advance(length, count_lines(&self.ready()[..length]));
        part
    }

    /// Gives up the memory of a text that is finished.
    #[cfg(feature = "cli")]
    pub(crate) fn take_memory(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.buffer)
    }

    /// The rest of the file, unless the text is decoded from UTF-16 or is not in a file.
    pub(super) fn unread(&self) -> Option<Unread<'_>> {
        let mut file = self.file.as_ref()?;
        let len = file.metadata().ok().filter(|about| about.is_file())?.len();
        let byte_order_mark =
            file.stream_position().ok()?.checked_sub(self.read).filter(|len| matches!(len, 0 | 3))?;
        let start = byte_order_mark + self.position();
        Some(Unread { file, start, len: len.checked_sub(start)? })
    }

    /// Moves past `lines` lines in `bytes` bytes that were read through [`Self::unread`].
    pub(super) fn skip_unread(&mut self, bytes: u64, lines: usize) -> io::Result<()> {
        let Unread { mut file, start, .. } = self.unread().ok_or(io::ErrorKind::NotSeekable)?;
        file.seek(SeekFrom::Start(start + bytes))?;
        (self.read, self.lines, self.filled) = (self.position() + bytes, 0..0, 0);
        self.number += lines;
        Ok(())
    }

    #[inline]
    fn take_line(&mut self, (length, whole): (usize, usize)) -> Line<'_> {
        self.advance(whole, 1);
        Line { number: self.number - 1, bytes: &self.buffer[self.lines.start - whole..][..length] }
    }

    /// Skips blank lines, and gives the length of the next line without and with its ending.
    #[inline]
    fn find_line(&mut self) -> Result<Option<(usize, usize)>> {
        loop {
            if self.lines.is_empty() && !self.read_on()? {
                return Ok(None);
            }
            let ready = &self.buffer[self.lines.clone()];
            let (length, whole) = split_line(ready);
            if !(Line { number: self.number, bytes: &ready[..length] }).is_blank() {
                return Ok(Some((length, whole)));
            }
            self.advance(whole, 1);
        }
    }

    /// Reads until the buffer holds one more whole line. Returns false at the end of the input.
    pub(crate) fn read_on(&mut self) -> Result<bool> {
        if self.filled == self.buffer.len() && self.filled < FULL_READ && !self.ended {
            self.grow_to((2 * self.filled).max(FIRST_READ));
        }
        let held = self.lines.len();
        if self.lines.start > 0 {
            self.buffer.copy_within(self.lines.start..self.filled, 0);
            (self.filled, self.lines) = (self.filled - self.lines.start, 0..held);
        }
        while self.lines.end == held && !self.ended {
            stop::check();
            if self.filled == self.buffer.len() {
                self.grow_to(self.filled + FULL_READ);
            }
            let searched = self.filled.saturating_sub(1).max(held);
            let read = match self.reader.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.filled += read;
            self.read += read as u64;
            // A CR at the very end may be half of a CRLF.
            let fresh = &self.buffer[searched..self.filled];
            let settled = if read == 0 { fresh } else { fresh.strip_suffix(b"\r").unwrap_or(fresh) };
            match memrchr2(b'\n', b'\r', settled) {
                Some(last) => self.lines.end = searched + last + 1,
                None if read == 0 => self.end_last_line(),
                None => self.require_short_line()?,
            }
        }
        Ok(self.lines.end > held)
    }

    /// At the end of the input, gives the last line an ending if it has none.
    fn end_last_line(&mut self) {
        self.ended = true;
        let last = Line { number: 0, bytes: &self.buffer[self.lines.end..self.filled] };
        if !last.bytes.is_empty() {
            self.end = Some(last.place(last.bytes.len(), String::new()));
            self.buffer[self.filled] = b'\n';
            self.filled += 1;
            self.lines.end = self.filled;
        }
    }

    /// Refuses the line that is being read if it is past the limit.
    fn require_short_line(&self) -> Result<()> {
        let (bytes, is_first) =
            (&self.buffer[self.lines.end..self.filled], self.number == 1 && self.lines.is_empty());
        let (limit, which) = if is_first { (LONGEST_LINES[0], "the first") } else { (LONGEST_LINES[1], "a") };
        if bytes.len() <= limit << 20 {
            return Ok(());
        }
        let line = Line { number: self.number + count_lines(self.ready()), bytes };
        Err(line.error(0, format_args!("this line is too long: the limit for {which} line is {limit} MiB")))
    }

    fn grow_to(&mut self, len: usize) {
        let more = len.saturating_sub(self.buffer.len());
        memory::reserve(&mut self.buffer, more);
        self.buffer.resize(self.buffer.len() + more, 0);
    }
}

/// Whole lines taken from a [`Text`]. Using a block again reuses its memory.
#[derive(Debug, Default)]
pub struct Block {
    buffer: Vec<u8>,
    lines: Range<usize>,
    number: usize,
}

impl Block {
    /// The lines as they stand, each with its ending.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.lines.clone()]
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut rest = self.bytes();
        let all = (self.number..).map_while(move |number| {
            let (length, whole) = (!rest.is_empty()).then(|| split_line(rest))?;
            let line = Line { number, bytes: &rest[..length] };
            rest = &rest[whole..];
            Some(line)
        });
        all.filter(|line| !line.is_blank())
    }
}

/// The length of the first of some whole lines, without and with its ending.
#[inline]
pub(super) fn split_line(lines: &[u8]) -> (usize, usize) {
    // A short line ends before a vector search has got going.
    let short = lines.iter().take(8).position(|byte| matches!(byte, b'\n' | b'\r'));
    let length = short.or_else(|| memchr2(b'\n', b'\r', lines)).unwrap_or(lines.len());
    (length, length + if lines[length..].starts_with(b"\r\n") { 2 } else { 1 })
}

/// How many whole lines there are.
fn count_lines(lines: &[u8]) -> usize {
    let feeds = memchr::memchr_iter(b'\n', lines).count();
    let lone_returns = memchr::memchr_iter(b'\r', lines).filter(|&at| lines.get(at + 1) != Some(&b'\n'));
    feeds + lone_returns.count()
}
