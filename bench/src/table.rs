//! Choosing rows, checking their answers, and printing them.

use std::io::{Write, stdout};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use crate::measure::{Measure, rounded};

/// The ratios that a table aims at. Any other is printed in bold.
pub type Goal = RangeInclusive<f64>;
pub const NO_GOAL: Goal = 0.0..=f64::INFINITY;

pub const fn at_least(ratio: f64) -> Goal {
    ratio..=f64::INFINITY
}

/// Markdown tables whose rows each have two figures, and the second over the first.
pub struct Tables {
    words: Vec<String>,
    heading: &'static str,
    /// The column titles, until they are printed.
    columns: Option<[&'static str; 2]>,
    goal: Goal,
}

impl Tables {
    pub fn new(words: Vec<String>) -> Self {
        let words = words.iter().map(|word| word.to_lowercase()).collect();
        Self { words, heading: "", columns: None, goal: NO_GOAL }
    }

    /// Starts a table, which is printed only if a row of it is.
    pub fn begin(&mut self, heading: &'static str, columns: [&'static str; 2], goal: Goal) {
        (self.heading, self.columns, self.goal) = (heading, Some(columns), goal);
    }

    /// If the row is wanted, prints the first of its measures beside the least of the others.
    pub fn row<const N: usize>(
        &mut self,
        name: &str,
        measure: impl FnOnce() -> Result<[Measure; N]>,
    ) -> Result<()> {
        let title = format!("{}: {name}", self.heading).to_lowercase();
        if !self.words.iter().all(|word| title.contains(word)) {
            return Ok(());
        }
        let measures = measure().context(title.clone())?;
        let answers: Vec<u64> = measures.iter().filter_map(|measure| measure.answer).collect();
        ensure!(answers.windows(2).all(|pair| pair[0] == pair[1]), "{title}: the answers differ");

        let second = measures[1..]
            .iter()
            .min_by(|a, b| a.value.total_cmp(&b.value))
            .context("a row has two figures")?;
        let ratio = second.value / measures[0].value;
        let bold = if self.goal.contains(&ratio) { "" } else { "**" };
        if let Some([first, second]) = self.columns.take() {
            writeln!(
                stdout(),
                "\n### {}\n\n| Task | {first} | {second} | Ratio |\n|---|--:|--:|--:|",
                self.heading
            )?;
        }
        Ok(writeln!(stdout(), "| {name} | {} | {second} | {bold}{}×{bold} |", measures[0], rounded(ratio))?)
    }

    /// The words for another program to choose rows by, if its `heading` or everything is wanted.
    pub fn words_besides(&self, heading: &str) -> Option<Vec<&String>> {
        let others: Vec<_> = self.words.iter().filter(|&word| word != heading).collect();
        (self.words.is_empty() || others.len() < self.words.len()).then_some(others)
    }
}
