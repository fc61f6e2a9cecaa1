//! Answering the cases of a judge's text: on threads, yet in order, and as soon as they are typed.

use std::io::IsTerminal;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::input::{self, Input};
use super::output::{self, Output};
use super::progress::Progress;
use crate::formats::maps::{Format, Source};
use crate::formats::{self, Text, contest};
use crate::parallel;

/// Cases are read this many bytes at a time, more if they are large, and then answered together.
const BATCH_BYTES: Range<u64> = 1 << 20..64 << 20;
/// A thread takes the cases of this many bytes at a time.
const SHARE_BYTES: u64 = 8 << 10;

/// Which case of which file.
#[derive(Debug, Clone, Copy)]
pub struct Label<'a> {
    pub file: &'a str,
    /// From 1.
    pub number: usize,
}

/// Hands each of the `files` to `answer`, for a subcommand that takes a map or raster after `option`.
pub fn each_file(
    files: &[PathBuf],
    shown: &output::Args,
    option: &str,
    answer: fn(Input, &Output) -> Result<()>,
) -> Result<()> {
    let paths = input::paths(files);
    let output = shown.open(&paths)?;
    let file =
        |path: &PathBuf| answer(Input::open(path)?, &output).map_err(|error| advise(error, path, option));
    let answered = paths.iter().try_for_each(file);
    output.finish(answered)
}

/// In place of an `error` in judge text, says so if the file is of a kind that goes after `option`.
fn advise(error: anyhow::Error, path: &Path, option: &str) -> anyhow::Error {
    let is_read_error = error.is::<formats::Error>() && !formats::is_stdin(path) && path.is_file();
    let format = is_read_error.then(|| Source::open(path).ok()).flatten().map(|source| source.format());
    match format {
        Some(format @ (Format::MovingAi | Format::Ros | Format::EsriAscii | Format::GeoTiff)) => {
            anyhow!(
                "{}: expected judge text, found {}; see {option} in --help",
                path.display(),
                format.name()
            )
        }
        _ => error,
    }
}

/// Takes each case of `input` with `read`, and prints the text that `answer` appends for it. The
/// answers to the cases before a bad one are still printed.
pub fn answer_all<Case: Send>(
    input: Input,
    read: impl Fn(&mut Text) -> formats::Result<Option<Case>> + Sync,
    answer: impl Fn(Case, Label, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    let Input { name, reader, file } = input;
    let length = file.as_ref().and_then(|file| file.metadata().ok()).map(|about| about.len());
    let is_typed = file.as_ref().is_some_and(IsTerminal::is_terminal);
    let progress =
        if is_typed { Progress::default() } else { Progress::new(length.filter(|&bytes| bytes > 0)) };
    let mut batches = Batches { text: Text::new(reader).backed_by(file), read, can_cut: true };
    let mut labels = Label { file: &name, number: 1 };
    loop {
        progress.set(batches.text.position(), &name);
        let mut shares = Vec::new();
        let more = batches.read_into(&mut shares);
        let label_first = |share: Vec<Case>| {
            let first = labels;
            labels.number += share.len();
            (first, share)
        };
        let answers = parallel::map(shares.into_iter().map(label_first).collect(), |(first, share)| {
            let mut printed = Vec::new();
            let mut cases = (first.number..).zip(share);
            let result =
                cases.try_for_each(|(number, case)| answer(case, Label { number, ..first }, &mut printed));
            (printed, result)
        });
        for (printed, result) in answers {
            progress.print(&printed)?;
            result?;
        }
        match (more.with_context(|| name.clone())?, labels.number) {
            (true, _) => {}
            (false, 1) => return Err(batches.text.ended_early("a case")).context(name.clone()),
            (false, _) => return Ok(()),
        }
    }
}

struct Batches<'a, Read> {
    text: Text<'a>,
    read: Read,
    /// Whether threads may read the text in parts, which titles between its cases prevent.
    can_cut: bool,
}

impl<Case: Send, Read: Fn(&mut Text) -> formats::Result<Option<Case>> + Sync> Batches<'_, Read> {
    /// Reads cases into `shares` until the batch is full or reading on might wait for the user.
    /// Returns whether there may be more.
    fn read_into(&mut self, shares: &mut Vec<Vec<Case>>) -> formats::Result<bool> {
        let Self { text, read, can_cut } = self;
        let (batch_start, mut share_end) = (text.position(), 0);
        loop {
            let start = text.position();
            let Some(case) = read(text)? else { return Ok(false) };
            text.read_up_to(BATCH_BYTES.start as usize);
            match shares.last_mut() {
                Some(share) if start < share_end => share.push(case),
                _ => {
                    shares.push(vec![case]);
                    share_end = start + SHARE_BYTES;
                    *can_cut = *can_cut && contest::read_many(text, &*read, shares);
                }
            }
            let bytes = text.position() - batch_start;
            let is_full = bytes >= BATCH_BYTES.end
                || bytes >= BATCH_BYTES.start && shares.len() >= 4 * parallel::threads();
            if is_full || text.is_drained() {
                return Ok(true);
            }
        }
    }
}
