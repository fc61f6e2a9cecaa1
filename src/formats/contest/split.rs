//! Splitting a text of many cases at its headers, so that threads can read the parts.

use std::sync::mpsc::{self, Receiver, Sender};

use super::header::{ends_with_output_title, skip_titles, starts_with_number};
use crate::formats::text::split_line;
use crate::formats::{Line, Result, Text};

/// Parts grow from the first size to the second, so that a short text has several too.
const PART_BYTES: [usize; 2] = [8 << 10, 128 << 10];
/// A larger case is never held as text: it is read as it comes.
const LARGEST_CASE: usize = 8 << 20;
/// About how many bytes are searched for a header at a time.
const SCAN_BYTES: usize = 2 << 10;

/// Takes parts of whole cases from the front of a text.
pub(crate) struct Splitter {
    may_read_on: bool,
    /// Where the text stood when the last part was asked for, and how far it is known to have no header.
    asked_at: u64,
    searched_to: u64,
    /// The memory of finished parts. New pages would cost more than the reading does.
    spares: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

impl Splitter {
    /// Unless it `may_read_on`, it takes only what has been read, and so never waits.
    pub(crate) fn new(may_read_on: bool) -> Self {
        Self { may_read_on, asked_at: 0, searched_to: 1, spares: mpsc::channel() }
    }

    /// The next part. There is none for the first case or a large one, which the caller reads itself.
    pub(crate) fn next_part(&mut self, text: &mut Text) -> Result<Option<Part>> {
        let start = text.position();
        if start - std::mem::replace(&mut self.asked_at, start) > LARGEST_CASE as u64
            || start < self.searched_to
        {
            return Ok(None);
        }
        let mut from = usize::try_from(start / 16).unwrap_or(usize::MAX).clamp(PART_BYTES[0], PART_BYTES[1]);
        if !self.may_read_on {
            from = from.min(text.ready().len() / 16 * 15);
        }
        let (length, shown) = loop {
            let held = text.ready().len();
            if let Some(header) = next_header(text.ready(), from) {
                break (header, header + split_line(&text.ready()[header..]).1);
            } else if !self.may_read_on || held > LARGEST_CASE {
                self.searched_to = start + held as u64;
                return Ok(None);
            } else if !text.read_on()? {
                break (held, held);
            }
            from = from.max(held.saturating_sub(1));
        };
        let text = text.split_off(length, shown, self.spares.1.try_recv().unwrap_or_default());
        Ok((length > 0).then(|| Part {
            text,
            length,
            is_last: length == shown,
            spares: self.spares.0.clone(),
        }))
    }
}

/// Some whole cases. The header after them is there too, so that a case that is too short meets
/// the same line as it would in the whole text, and gets the same error.
pub(crate) struct Part {
    text: Text<'static>,
    length: usize,
    is_last: bool,
    spares: Sender<Vec<u8>>,
}

impl Part {
    /// The cases, each taken with `read`.
    pub(crate) fn cases<Case>(
        mut self,
        read: impl Fn(&mut Text) -> Result<Option<Case>>,
    ) -> impl Iterator<Item = Result<Case>> {
        let mut next = move || {
            let Self { text, length, is_last, .. } = &mut self;
            if !*is_last {
                skip_titles(text, "a case")?;
            }
            if text.position() < *length as u64 { read(text) } else { Ok(None) }
        };
        std::iter::from_fn(move || next().transpose())
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        // The splitter may be gone.
        let _ = self.spares.send(self.text.take_memory());
    }
}

/// Where the first header after `from` starts: a line of one or two numbers, as no row or meteor is.
fn next_header(lines: &[u8], from: usize) -> Option<usize> {
    let line_after = |at: usize| Some(at + split_line(lines.get(at..).filter(|rest| !rest.is_empty())?).1);
    let mut start = line_after(from)?;
    while start < lines.len() {
        let end = line_after(start + SCAN_BYTES).unwrap_or(lines.len());
        if !may_hold_header(&lines[start..end]) {
            start = end;
        }
        while start < end {
            let (length, whole) = split_line(&lines[start..]);
            let line = Line { number: 0, bytes: &lines[start..][..length] };
            if starts_with_number(line)
                && line.words().nth(2).is_none()
                && !ends_with_output_title(&lines[..start])
            {
                return Some(start);
            }
            start += whole;
        }
    }
    None
}

/// Rows have no numbers, and meteors three a line. Counting those is far quicker than reading them.
fn may_hold_header(lines: &[u8]) -> bool {
    let (mut numbers, mut feeds) = (0, 0);
    for (bytes, following) in lines.chunks(128).zip(lines[1..].chunks(128)) {
        let (mut more_numbers, mut more_feeds) = (0_u8, 0_u8);
        for (byte, &next) in bytes.iter().zip(following) {
            more_numbers += u8::from(byte.is_ascii_digit() & !next.is_ascii_digit());
            more_feeds += u8::from(next == b'\n');
        }
        (numbers, feeds) = (numbers + usize::from(more_numbers), feeds + usize::from(more_feeds));
    }
    numbers != 0 && numbers != 3 * feeds
}
