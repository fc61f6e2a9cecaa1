//! A vector parser for meteors as a program writes them: three numbers with one space or tab between.
//!
//! One vector comparison finds where a line's numbers end, and three vector multiplications turn
//! all their digits into values. Anything unusual is left to the general parser, which also
//! reports the errors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, i16x16, u8x32, u16x16, u64x4};

use crate::evacuate::Meteor;

/// Holds the longest line that it accepts, and whatever is read past its end.
const LOOKAHEAD: usize = 48;

/// Fills `room` from `lines`, up to the first unusual one. Returns how many bytes and lines it took.
#[inline]
pub(super) fn parse(level: Level, lines: &[u8], room: &mut [[u32; 3]]) -> (usize, usize) {
    dispatch!(level, simd => parse_lines(simd, lines, room))
}

#[inline(always)]
fn parse_lines<S: Simd>(simd: S, lines: &[u8], room: &mut [[u32; 3]]) -> (usize, usize) {
    let (mut rest, mut found, mut padded) = (lines, 0, [0; LOOKAHEAD]);
    for place in room {
        let bytes = rest.first_chunk().unwrap_or_else(|| {
            padded = [0; LOOKAHEAD];
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        });
        let Some((meteor, end)) = parse_line(simd, bytes) else { break };
        // The next line waits for this one's length, which is known soonest from its line feed.
        let feeds = u8x32::from_slice(simd, &bytes[..32]).simd_eq(u8x32::splat(simd, b'\n')).to_bitmask();
        let length = if feeds >> end & 1 == 1 {
            feeds.trailing_zeros() as usize + 1
        } else {
            let Some(ending) = ending(&bytes[end..]) else { break };
            end + ending
        };
        (*place, rest, found) = (meteor, &rest[length..], found + 1);
    }
    (lines.len() - rest.len(), found)
}

/// The length of the spaces and the line ending that `rest` starts with, if it does.
#[inline(always)]
fn ending(rest: &[u8]) -> Option<usize> {
    let spaces = rest.iter().position(|&byte| !is_gap(byte))?;
    match rest[spaces..] {
        [b'\r', b'\n', ..] => Some(spaces + 2),
        [b'\n', ..] | [b'\r', _, ..] => Some(spaces + 1),
        _ => None,
    }
}

#[inline(always)]
fn is_gap(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// The three numbers that `bytes` starts with, and where they end.
#[inline(always)]
fn parse_line<S: Simd>(simd: S, bytes: &[u8; LOOKAHEAD]) -> Option<([u32; 3], usize)> {
    let values = u8x32::from_slice(simd, &bytes[..32]) - u8x32::splat(simd, b'0');
    let stops = values.simd_gt(u8x32::splat(simd, 9)).to_bitmask() as u32;
    let later = stops & stops.wrapping_sub(1);
    let last = later & later.wrapping_sub(1);
    let (x, y, time) =
        (stops.trailing_zeros() as usize, later.trailing_zeros() as usize, last.trailing_zeros() as usize);
    if !(is_gap(bytes[x]) && is_gap(bytes[y])) {
        return None;
    }
    let [a, b, c] = [x.wrapping_sub(1), y.wrapping_sub(x + 2), time.wrapping_sub(y + 2)];
    if a | b | c >= 8 {
        let number = |start, end| long_number(bytes.get(start..end)?);
        return Some(([number(0, x)?, number(x + 1, y)?, number(y + 1, time)?], time));
    }
    // Each number gets eight bytes. The shift drops what follows its digits and leaves zeros before.
    let word = |start: usize, more_digits: usize| {
        Some(u64::from_le_bytes(*bytes[start..].first_chunk()?) << (56 - 8 * more_digits))
    };
    let words = u64x4::from_slice(simd, &[word(0, a)?, word(x + 1, b)?, word(y + 1, c)?, 0]);
    let digits: u16x16<S> = (words & 0x0F0F_0F0F_0F0F_0F0F).bitcast();
    let pairs: i16x16<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    let groups_of_four =
        simd.pairwise_dot_product_i16x16(pairs, i16x16::from_fn(simd, |lane| [100, 1][lane % 2]));
    let (low, high) = simd.split_i32x8(groups_of_four);
    let groups_of_four = simd.saturating_narrow_i32x4(low, high);
    let values =
        simd.pairwise_dot_product_i16x8(groups_of_four, i16x8::from_fn(simd, |lane| [10_000, 1][lane % 2]));
    Some(([values[0] as u32, values[1] as u32, values[2] as u32], time))
}

/// The value of some digits, if there are any and it is within the limit.
#[inline(always)]
fn long_number(digits: &[u8]) -> Option<u32> {
    let value =
        digits.iter().fold(0u64, |value, digit| value.wrapping_mul(10).wrapping_add((digit & 0xF).into()));
    ((1..=10).contains(&digits.len()) && value <= Meteor::LIMIT.into()).then_some(value as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd;

    /// What every vector level makes of `text`.
    fn parsed(text: &str) -> Option<Vec<[u32; 3]>> {
        let mut all = simd::levels().into_iter().map(|(_, level)| {
            let mut room = vec![[0; 3]; text.len()];
            let (used, found) = parse(level, text.as_bytes(), &mut room);
            (used == text.len()).then(|| room[..found].to_vec())
        });
        let first = all.next().unwrap();
        assert!(all.all(|other| other == first), "{text:?}");
        first
    }

    #[test]
    fn reads_numbers_of_every_length_with_every_ending() {
        let mut random = fastrand::Rng::with_seed(1);
        for lines in 0..200 {
            let mut number = || {
                let digits = random.u32(0..=9);
                random.u32(0..=10u32.pow(digits))
            };
            let meteors: Vec<_> = (0..lines % 20).map(|_| [number(), number(), number()]).collect();
            let ending = ["\n", "\r\n", "\r", " \n", "\t \r\n"][lines / 20 % 5];
            let text: String =
                meteors.iter().map(|[x, y, time]| format!("{x} {y}\t{time}{ending}")).collect();
            assert_eq!(parsed(&text), Some(meteors));
        }
        assert_eq!(parsed("1000000000 1000000000 1000000000\n"), Some(vec![[Meteor::LIMIT; 3]]));
    }

    #[test]
    fn leaves_everything_else_to_the_general_parser() {
        let odd =
            ["1 2\n3", "1 2 3 4", "1  2 3", "1 2 -3", "1 2 ", "1 2 3.0", "1 2 1000000001", "1,2,3", "\0", ""];
        for line in odd.into_iter().chain(["1000000000 1000000000 10000000000", &"1".repeat(99)]) {
            assert_eq!(parsed(&format!("{line}\n")), None, "{line:?}");
            assert_eq!(parsed(&format!("{line}\n{}", "1 2 3\n".repeat(20))), None, "{line:?}");
        }
    }
}
