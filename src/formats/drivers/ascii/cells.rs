//! The numbers. Blocks of lines are parsed on threads, each into the narrowest type that holds it,
//! and joined only when the text has proved to be as long as its header says.

use super::commas::Commas;
use crate::formats::drivers::values::{Kind, Samples};
use crate::formats::{Block, Error, Line, Result, Text};
use crate::{Shape, parallel, stop};

/// How many blocks are read before they are parsed.
const BATCH: usize = 8;

pub(super) fn read(text: &mut Text, shape: Shape, commas: &mut Commas) -> Result<Samples> {
    let mut workers: [(Block, Vec<f64>); BATCH] = Default::default();
    let (mut parts, mut count) = (Vec::new(), 0);
    loop {
        stop::check();
        let mut batch = Vec::new();
        for worker in &mut workers {
            if text.take_block(usize::MAX, &mut worker.0)? > 0 {
                batch.push(worker);
            }
        }
        if batch.is_empty() {
            break;
        }
        for (block, part) in parallel::map(batch, |(block, numbers)| (&*block, parse(block, numbers))) {
            let ((part, seen), room) = (part?, shape.area() - count);
            commas.merge(seen);
            if part.values().count() > room {
                return Err(surplus(block, room, shape));
            }
            count += part.values().count();
            parts.push(part);
        }
    }
    if count < shape.area() {
        let expected = format_args!("value {} of the {} that {shape} need", count + 1, shape.area());
        return Err(text.ended_early(expected));
    }
    join(parts, count)
}

fn parse(block: &Block, numbers: &mut Vec<f64>) -> Result<(Samples, Commas)> {
    let mut commas = Commas::in_cells(block.bytes());
    numbers.clear();
    // A grid may be one long line, and a number takes two bytes or more.
    if numbers.capacity() < block.bytes().len() / 2 {
        *numbers = crate::memory::with_capacity(block.bytes().len() / 2);
    }
    if parse_plain(block.bytes(), numbers).is_none() {
        numbers.clear();
        for word in block.lines().flat_map(Line::words) {
            numbers.push(commas.number(word, "a number")?);
        }
    }
    let kind = Kind::narrowest(numbers);
    let mut part = Samples::zeroed(kind, numbers.len());
    kind.store(part.bytes_mut(), numbers.iter().copied());
    Ok((part, commas))
}

/// Parses text that has only numbers and ASCII spaces, and ends with a space.
fn parse_plain(bytes: &[u8], numbers: &mut Vec<f64>) -> Option<()> {
    let mut at = 0;
    while let Some(&first) = bytes.get(at) {
        if first.is_ascii_whitespace() {
            at += 1;
            continue;
        }
        let rest = &bytes[at..];
        let (value, length) = short_integer(rest).or_else(|| {
            fast_float2::parse_partial(rest)
                .ok()
                .filter(|&(_, end)| rest.get(end).is_some_and(u8::is_ascii_whitespace))
        })?;
        numbers.push(value);
        at += length + 1;
    }
    Some(())
}

/// An integer of up to seven characters before a space, and its length. It takes eight bytes at
/// once, because a branch on each digit is a guess that the processor often gets wrong.
#[inline]
fn short_integer(bytes: &[u8]) -> Option<(f64, usize)> {
    const EACH: u64 = u64::MAX / 255;
    let is_negative = bytes[0] == b'-';
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let digits = if is_negative { word & !0xFF } else { word };
    let not_digits = (digits | digits.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length = not_digits.trailing_zeros() as usize / 8;
    if length == usize::from(is_negative)
        || length == 8
        || length == 0
        || !bytes[length].is_ascii_whitespace()
    {
        return None;
    }
    // Neighbouring digits are joined into pairs, the pairs into fours, and those into the number.
    let digits = digits << (64 - 8 * length);
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    let value = (fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as i32;
    Some((f64::from(if is_negative { -value } else { value }), length))
}

/// Points at the first value of `block` past the `room` that is left.
#[cold]
fn surplus(block: &Block, room: usize, shape: Shape) -> Error {
    let word = block.lines().flat_map(Line::words).nth(room).expect("the block has more values than that");
    word.unexpected(format_args!("the end of the input after the {} values of {shape}", shape.area()))
}

fn join(parts: Vec<Samples>, count: usize) -> Result<Samples> {
    let kind = parts.iter().map(|part| part.values().kind()).max().unwrap_or(Kind::U8);
    let mut whole = Samples::zeroed(kind, count);
    let mut rest = whole.bytes_mut();
    let places =
        parts.into_iter().map(|part| (rest.split_off_mut(..part.values().count() * kind.size()), part));
    parallel::map(places.collect(), |(place, part)| {
        part.values().copy_as(kind, place.expect("the parts add up to the whole"));
    });
    Ok(whole)
}
