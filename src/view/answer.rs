//! The number that answers a question.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};

/// A count, a cost or a time. A whole number is written as one, in text and in JSON. Any other is
/// displayed with seven to ten significant digits.
///
/// ```
/// use mazeway::view::Answer;
///
/// let shown = [12.0, 2.5, 2f64.sqrt()].map(|number| Answer(number).to_string());
/// assert_eq!(shown, ["12", "2.500000", "1.414213562"]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Answer(pub f64);

impl Answer {
    /// The number as an integer, if it is a whole one that an `f64` holds exactly.
    pub fn whole(self) -> Option<i64> {
        let whole = self.0 as i64;
        (whole as f64 == self.0 && whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(whole)
    }
}

impl From<usize> for Answer {
    fn from(count: usize) -> Self {
        Self(count as f64)
    }
}

impl From<f64> for Answer {
    fn from(number: f64) -> Self {
        Self(number)
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(whole) = self.whole() {
            return write!(f, "{whole}");
        }
        if !(1e-6..1e15).contains(&self.0.abs()) {
            return write!(f, "{:.9e}", self.0);
        }
        let decimals = |digits: i32| (digits - 1 - self.0.abs().log10().floor() as i32).max(0) as usize;
        let text = format!("{:.*}", decimals(10), self.0);
        // The sum of many decimal steps can miss a whole number in its last bits.
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        match fraction.trim_end_matches('0') {
            "" => f.write_str(whole),
            fraction => write!(f, "{whole}.{fraction:0<0$}", decimals(7)),
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}
