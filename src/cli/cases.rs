//! Answering the cases of a judge's text: on threads, yet in order, and as soon as they are typed.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};

use super::input::Input;
use super::maps::Progress;
use crate::formats::{self, Text};
use crate::parallel;

/// Cases are read this many bytes at a time, and then answered together.
const BATCH_BYTES: u64 = 1 << 20;
/// A thread takes the cases of this many bytes at a time.
const SHARE_BYTES: u64 = 8 << 10;

/// Which case of which file.
#[derive(Debug, Clone, Copy)]
pub struct Label<'a> {
    pub file: &'a str,
    /// From 1.
    pub number: usize,
}

/// Takes each case of `input` with `read`, and prints the text that `answer` appends for it. The
/// answers to the cases before a bad one are still printed.
pub fn answer_all<Case: Send>(
    input: Input,
    mut read: impl FnMut(&mut Text) -> formats::Result<Option<Case>>,
    answer: impl Fn(Case, Label, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    let Input { name, reader, file } = input;
    let length = file.as_ref().and_then(|file| file.metadata().ok()).map(|about| about.len());
    let is_typed = file.is_none() && io::stdin().is_terminal();
    let progress =
        if is_typed { Progress::default() } else { Progress::new(length.filter(|&bytes| bytes > 0)) };
    let mut text = Text::new(reader).backed_by(file);
    let mut labels = (1..).map(|number| Label { file: &name, number });
    let mut next = |text: &mut Text| match (read(text)?, labels.next()) {
        (None, Some(Label { number: 1, .. })) => Err(text.ended_early("a case")),
        (case, label) => Ok(case.zip(label)),
    };
    loop {
        progress.set(text.position(), &name);
        let mut shares = Vec::new();
        let more = read_batch(&mut text, &mut next, &mut shares);
        let answers = parallel::map(shares, |share| {
            let mut printed = Vec::new();
            let result = share.into_iter().try_for_each(|(case, label)| answer(case, label, &mut printed));
            (printed, result)
        });
        for (printed, result) in answers {
            progress.print(&printed)?;
            result?;
        }
        if !more.with_context(|| name.clone())? {
            return Ok(());
        }
    }
}

/// Reads cases into `shares` until the batch is full or reading on might wait for the user.
/// Returns whether there may be more.
fn read_batch<Case>(
    text: &mut Text,
    mut next: impl FnMut(&mut Text) -> formats::Result<Option<Case>>,
    shares: &mut Vec<Vec<Case>>,
) -> formats::Result<bool> {
    let (batch_end, mut share_end) = (text.position() + BATCH_BYTES, 0);
    loop {
        let start = text.position();
        let Some(case) = next(text)? else { return Ok(false) };
        match shares.last_mut() {
            Some(share) if start < share_end => share.push(case),
            _ => {
                shares.push(vec![case]);
                share_end = start + SHARE_BYTES;
            }
        }
        if text.position() >= batch_end || text.is_drained() {
            return Ok(true);
        }
    }
}
