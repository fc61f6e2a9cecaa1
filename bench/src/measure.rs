//! One figure, with the answer that came with it.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Work is repeated for this long, and at least three times unless a run takes over a second.
const BUDGET: Duration = Duration::from_millis(200);

/// A time or an amount of memory.
pub struct Measure {
    /// Who did the work, where a column's title does not say.
    pub label: String,
    /// Seconds or bytes.
    pub value: f64,
    /// A digest of the answer, if it can be compared.
    pub answer: Option<u64>,
    in_bytes: bool,
}

/// The least time that `work` takes. It should take a few microseconds or more.
pub fn time<A: Hash>(mut work: impl FnMut() -> A) -> Measure {
    let (mut runs, mut least, mut spent, mut answer) = (0, Duration::MAX, Duration::ZERO, None);
    while spent < BUDGET || (runs < 3 && least.as_secs() == 0) {
        let start = Instant::now();
        let result = black_box(work());
        let elapsed = start.elapsed();
        answer.get_or_insert_with(|| digest(&result));
        (runs, least, spent) = (runs + 1, least.min(elapsed), spent + elapsed);
    }
    Measure { label: String::new(), value: least.as_secs_f64(), answer, in_bytes: false }
}

/// The time that `work` takes on average over `cases`. Many different small cases keep the
/// processor from learning one by heart.
pub fn time_each<C, A: Hash>(cases: &[C], mut work: impl FnMut(&C) -> A) -> Measure {
    time(|| cases.iter().map(&mut work).collect::<Vec<_>>()).per(cases.len())
}

fn digest(answer: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(answer)
}

impl Measure {
    /// A time that was taken elsewhere.
    pub fn seconds(seconds: f64, answer: &impl Hash) -> Self {
        Self { label: String::new(), value: seconds, answer: Some(digest(answer)), in_bytes: false }
    }

    pub fn bytes(bytes: f64) -> Self {
        Self { label: String::new(), value: bytes, answer: None, in_bytes: true }
    }

    pub fn by(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    pub fn per(self, count: usize) -> Self {
        Self { value: self.value / count as f64, ..self }
    }

    /// For work that answers another question than the rest of its row.
    pub fn unchecked(self) -> Self {
        Self { answer: None, ..self }
    }
}

/// `1.25 ms (pathfinding)`.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (smallest, units) =
            if self.in_bytes { (1.0, ["B", "kB", "MB", "GB"]) } else { (1e-9, ["ns", "µs", "ms", "s"]) };
        let thousands = ((self.value / smallest).log(1000.0) as usize).min(units.len() - 1);
        let scaled = self.value / smallest / 1000f64.powi(thousands as i32);
        write!(f, "{} {}", rounded(scaled), units[thousands])?;
        if self.label.is_empty() { Ok(()) } else { write!(f, " ({})", self.label) }
    }
}

/// Three digits, or more before the point.
pub fn rounded(number: f64) -> String {
    format!("{number:.*}", 2usize.saturating_sub(number.log10() as usize))
}
