//! Comparing and rounding times.

/// The time of what never happens.
pub(super) const NEVER: f64 = f64::INFINITY;
/// Times that differ by less than this share are equal, so 3 × 0.7 is not before 2.1.
pub(super) const TIE: f64 = 1e-9;
/// Sums that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-12;

/// Whether `time` is at most `limit`, but for rounding. Neither is negative.
#[inline(always)]
pub(super) fn at_most(time: f64, limit: f64) -> bool {
    time <= limit * (1.0 + ROUNDING)
}

/// The lesser of two numbers that are not NaN. Unlike [`f64::min`], it is one instruction.
#[inline(always)]
pub(super) fn earlier(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `time` to twelve or thirteen digits, which drops the errors of a long sum: 2.1 − 2 × 0.7 is then 0.7.
#[inline]
pub(super) fn rounded(time: f64) -> f64 {
    const POWERS: [f64; 23] = {
        let (mut powers, mut n) = ([1.0; 23], 1);
        while n < powers.len() {
            (powers[n], n) = (powers[n - 1] * 10.0, n + 1);
        }
        powers
    };
    // 1233 / 4096 is the logarithm of 2. The sign bit puts a negative time out of the table's range.
    let decade = (((time.to_bits() >> 52) as i64 - 1023) * 1233) >> 12;
    POWERS.get((11 - decade) as usize).map_or(time, |scale| (time * scale + 0.5) as i64 as f64 / scale)
}
