//! TIFF's LZW. Each new entry of the table is the string just written and the byte after it, so it
//! already lies in the output. Decoding a code is then one copy, and no chain of entries is walked.

const CLEAR: usize = 256;
const END: usize = 257;
const FIRST_ENTRY: usize = 258;
const ENTRIES: usize = 1 << 12;
/// A string of up to this many bytes is copied as this many, which takes no call.
const SHORT: usize = 16;

/// A decoder, which keeps its memory from one block to the next.
pub(super) struct Lzw {
    /// Every byte value in order, so that the codes of single bytes need no case of their own, and
    /// after them the output.
    bytes: Vec<u8>,
    /// Where in `bytes` each code's string starts, times 2¹⁶, plus its length. The last is a spare
    /// that takes what a full table has no room for.
    table: Box<[u64; ENTRIES + 1]>,
}

fn entry(start: usize, length: usize) -> u64 {
    (start as u64) << 16 | length as u64
}

impl Default for Lzw {
    fn default() -> Self {
        Self { bytes: (0..=u8::MAX).collect(), table: Box::new(std::array::from_fn(|code| entry(code, 1))) }
    }
}

impl Lzw {
    /// What `stored` stands for, or as much as shows that to be more than `most` bytes.
    pub(super) fn decode(&mut self, stored: &[u8], most: usize) -> Result<&[u8], String> {
        let (mut bytes, table) = (&mut self.bytes[..], &mut *self.table);
        let (mut bit, mut width, mut next, mut used) = (0, 9, FIRST_ENTRY, CLEAR);
        while bit + width <= 8 * stored.len() && used - CLEAR <= most {
            let code = code_at(stored, bit, width);
            bit += width;
            if code.wrapping_sub(CLEAR) <= END - CLEAR || code >= next {
                match code {
                    CLEAR => (width, next) = (9, FIRST_ENTRY),
                    END => break,
                    // Some writers get the closing code wrong.
                    _ if used - CLEAR == most => break,
                    _ => return Err("LZW: a code is not in the table".into()),
                }
                continue;
            }
            if used + ENTRIES > bytes.len() {
                self.bytes.resize(2 * (used + ENTRIES), 0);
                bytes = &mut self.bytes;
            }
            let (start, length) = ((table[code] >> 16) as usize, table[code] as u16 as usize);
            if length <= SHORT {
                bytes.copy_within(start..start + SHORT, used);
            } else {
                bytes.copy_within(start..start + length, used);
            }
            // The newest entry ends with the first byte of this very string.
            bytes[used + length - 1] = bytes[start + length - 1];
            table[next] = entry(used, length + 1);
            used += length;
            next = (next + 1).min(ENTRIES);
            if next == 1 << width && next < ENTRIES {
                width += 1;
            }
        }
        Ok(&self.bytes[CLEAR..used])
    }
}

/// The `width` bits from `bit` on, the highest first.
#[inline]
fn code_at(stored: &[u8], bit: usize, width: usize) -> usize {
    let rest = &stored[bit / 8..];
    let padded = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
    let word = u32::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded));
    (word << (bit % 8) >> (32 - width)) as usize
}
