//! Reading many cases at once, on threads.

use crate::formats::{Line, Result, Text};
use crate::parallel;

/// A thread reads the cases of about this many bytes at a time.
const PART_BYTES: usize = 32 << 10;
/// How many lines back to look for a header.
const MOST_LINES: usize = 1024;

/// Cuts the text that is already in memory at headers, reads each part with `read`, and adds its
/// cases to `parts`. What is after the last header is left, and so is everything from a part that
/// does not read as whole cases, in which case this returns false: [`Text`] will then find the fault.
pub fn read_many<Case: Send>(
    text: &mut Text,
    read: impl Fn(&mut Text) -> Result<Option<Case>> + Sync,
    parts: &mut Vec<Vec<Case>>,
) -> bool {
    let mut is_whole = true;
    text.take_ready(|ready| {
        let mut rest = ready;
        let mut cut = Vec::new();
        for stretch in (0..ready.len()).step_by(PART_BYTES).filter(|_| ready.len() >= 2 * PART_BYTES) {
            let (taken, end) = (ready.len() - rest.len(), ready.len().min(stretch + PART_BYTES));
            if let Some(header) = last_header(&ready[stretch..end]) {
                cut.extend(rest.split_off(..stretch + header - taken));
            }
        }
        let read_part = |part: &[u8]| {
            let mut text = Text::new(part);
            let cases = std::iter::from_fn(|| read(&mut text).transpose()).collect::<Result<_>>().ok()?;
            Some((cases, part.len(), text.lines_taken()))
        };
        let (mut bytes, mut lines) = (0, 0);
        for part in parallel::map(cut, read_part) {
            let Some((cases, part_bytes, part_lines)) = part else {
                is_whole = false;
                break;
            };
            parts.push(cases);
            (bytes, lines) = (bytes + part_bytes, lines + part_lines);
        }
        (bytes, lines)
    });
    is_whole
}

/// Where the last whole line of one or two numbers starts. No row or meteor looks like that.
fn last_header(bytes: &[u8]) -> Option<usize> {
    let mut feeds = memchr::memrchr_iter(b'\n', bytes).take(MOST_LINES);
    let mut end = feeds.next()?;
    feeds.map(|feed| feed + 1).find(|&start| {
        let line =
            Line { number: 0, bytes: bytes[start..std::mem::replace(&mut end, start)].trim_ascii_end() };
        matches!(line.bytes, [b'0'..=b'9', ..]) && line.words().nth(2).is_none()
    })
}
